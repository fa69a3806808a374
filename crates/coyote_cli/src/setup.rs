//! The options that every command takes, and what they come to for one level.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Body, CardinalDir, ParseErrorKind, Replay, Tuning, moves::MoveSet, tuning::Preset,
};
use bevy_coyote_levels::{Mapping, WorldFile, parse_size};

use crate::{
    failure::{Failure, Result, advice},
    files,
    project::{Project, Scene, is_tiled_world},
    unsure,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Level and character")]
pub struct Options {
    /// The level to use, in an LDtk project or a world
    #[arg(id = "level_name", long = "level", value_name = "NAME")]
    pub level: Option<String>,
    /// Takes all the levels of an LDtk project as one world, even if they do not seem to join
    #[arg(long, conflicts_with = "level_name")]
    world: bool,
    /// A TOML file of the game's own names and slope codes [default: the level's `mapping`]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// A tuning file [default: the level's `tuning`, else the default preset fitted to its tiles]
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// A preset, as it is: default, runner, textbook, slippery, arcade, earth, precise or classic
    #[arg(long, value_name = "NAME", conflicts_with = "tuning")]
    preset: Option<Preset>,
    /// Ticks a second [default: 64]
    #[arg(long, value_name = "N", value_parser = tick, allow_hyphen_values = true)]
    hz: Option<Duration>,
    /// The character's box [default: the level's `character_size`, else 3/4 by 1 tile]
    #[arg(long, value_name = "WxH", value_parser = size, allow_hyphen_values = true)]
    pub size: Option<Vec2>,
    /// Where the centre of that box starts [default: standing on the level's first spawn]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub spawn: Option<Vec2>,
    /// The way that the character falls at the start: down, up, left or right [default: the level's
    /// `gravity`, else down]
    #[arg(long, value_name = "DIRECTION")]
    gravity: Option<CardinalDir>,
    /// Locks moves, even if a pickup gives them: air_jump, wall_slide, wall_jump, dash, crouch, fast_fall, ladder, ledge_grab,
    /// sprint, glide, wall_climb, ground_pound, swim, or a game's own
    #[arg(long, value_name = "MOVES", value_delimiter = ',')]
    without: Vec<String>,
    /// Turns moves on, where the tuning or the level has them off
    #[arg(long, value_name = "MOVES", value_delimiter = ',')]
    with: Vec<String>,
    /// Exits with 2 if the role of anything in the level is unsure
    #[arg(long)]
    pub strict: bool,
    #[arg(skip)]
    pub moves: MoveSet,
    /// What `with` and `without` name.
    #[arg(skip)]
    named: [Vec<&'static str>; 2],
}

/// A level's character: first as the options say, then the replay, and then the level.
#[derive(Clone)]
pub struct Setup {
    pub tuning: Tuning,
    /// Where the tuning is from, in words.
    pub tuning_source: String,
    pub tick: Duration,
    pub body: Body,
    pub start: Option<Vec2>,
    pub abilities: Abilities,
    /// The moves that no pickup unlocks.
    pub locked: Abilities,
}

impl Options {
    /// Takes the command's moves, which the options' names are then checked against.
    pub fn adopt(&mut self, moves: MoveSet) -> Result<()> {
        let find = |option: &str, names: &[String]| -> Result<Vec<&'static str>> {
            let found: std::result::Result<_, _> =
                names.iter().map(|name| moves.ability(name)).collect();
            found.map_err(|error| {
                Failure::BadInput(format!(
                    "in `{option}`, {error}{}",
                    advice(ParseErrorKind::UnknownMove)
                ))
            })
        };
        self.named = [find("--with", &self.with)?, find("--without", &self.without)?];
        self.moves = moves;
        Ok(())
    }

    pub fn open(&self, path: &Path) -> Result<Project> {
        let mapping = self.mapping.as_ref().map(Mapping::open).transpose()?;
        Project::open(path, mapping.as_ref(), &self.moves, self.level.is_none())
    }

    /// Whether the options, or the kind of file, ask for all of its rooms as one.
    pub fn asks_for_world(&self, project: &Project) -> bool {
        self.level.is_none() && (self.world || is_tiled_world(&project.path))
    }

    pub fn be_strict<'a>(&self, scenes: impl IntoIterator<Item = Scene<'a>>) -> Result<()> {
        if self.strict { unsure::refuse(scenes) } else { Ok(()) }
    }

    /// The files that a command on this scene reads, and so must not write.
    pub fn inputs<'a>(&'a self, scene: Scene<'a>) -> Vec<&'a Path> {
        let others = [&self.mapping, &self.tuning, &scene.level.tuning_file];
        let others = others.into_iter().flatten().chain(&scene.project.references);
        others.chain([&scene.project.path]).map(PathBuf::as_path).collect()
    }

    pub fn read_tuning(&self, file: &Path) -> Result<Tuning> {
        Tuning::from_toml_with(files::read(file, Tuning::MAX_FILE_BYTES)?, &self.moves)
            .map_err(|error| Failure::unparsed(file, &error))
    }

    pub fn turn_moves_on(&self, tuning: Tuning) -> Tuning {
        let mut tuning = tuning.with_moves(&self.moves);
        for name in &self.named[0] {
            match tuning.move_switch(name) {
                Some(switch) => switch.set_nearest(&mut tuning, 1.0),
                None => tuning.jump.air_jumps = tuning.jump.air_jumps.max(1),
            }
        }
        tuning
    }

    pub fn setup(&self, scene: Scene, replay: &Replay) -> Result<Setup> {
        let level = scene.level;
        let (tuning, tuning_source) =
            match (self.preset, self.tuning.as_ref().or(level.tuning_file.as_ref())) {
                (Some(preset), _) => (preset.tuning(), format!("the preset {}", preset.name())),
                (None, Some(file)) => (self.read_tuning(file)?, file.display().to_string()),
                (None, None) => fitted_default(scene),
            };
        let size = self.size.or(replay.size).unwrap_or(level.character_size);
        let body =
            Body::new(size.x, size.y).falling(self.gravity.or(replay.falls).unwrap_or(level.falls));
        let abilities = replay.abilities & scene.abilities();
        let [with, without] = &self.named;
        let abilities = with.iter().copied().fold(abilities, Abilities::with_move);
        Ok(Setup {
            tuning: self.turn_moves_on(tuning),
            abilities: without.iter().copied().fold(abilities, Abilities::without_move),
            locked: without.iter().copied().fold(Abilities::NONE, Abilities::with_move),
            tuning_source,
            tick: self.hz.or(replay.timestep).unwrap_or(Time::<Fixed>::default().timestep()),
            body,
            start: self
                .spawn
                .or(replay.start)
                .or(level.spawn_position_for(&body).map(|at| at + scene.corner)),
        })
    }
}

impl Setup {
    pub fn start_in(&self, scene: Scene) -> Result<Vec2> {
        let cause =
            "the level has no spawn; give `--spawn X,Y`, or add an object of the class \"spawn\"";
        self.start.ok_or_else(|| Failure::in_file(&scene.project.path, cause))
    }

    pub fn describe(&self) -> String {
        let (Vec2 { x, y }, rate) = (self.body.size, 1.0 / self.tick.as_secs_f64());
        let locked = self.tuning.moves().abilities().filter(|name| !self.abilities.has_move(name));
        let locked: String = locked.map(|name| format!(", without {name}")).collect();
        let falls = Some(self.body.falls).filter(|&falls| falls != CardinalDir::Down);
        let falls = falls.map(|falls| format!(", falling {falls}")).unwrap_or_default();
        format!(
            "{x}x{y} at {} Hz{falls}, tuned by {}{locked}",
            (rate * 100.0).round() / 100.0,
            self.tuning_source
        )
    }
}

fn fitted_default(scene: Scene) -> (Tuning, String) {
    let level = scene.level;
    let tuning = scene.world.map_or_else(|| level.default_tuning(), WorldFile::default_tuning);
    let ladders = if tuning.ladder.enabled { ", with ladders on" } else { "" };
    (tuning, format!("the default preset, fitted to tiles of {}{ladders}", level.tile_size.y))
}

type Parsed<T> = std::result::Result<T, String>;

fn tick(rate: &str) -> Parsed<Duration> {
    let rate = rate.trim().parse().ok().filter(|rate| Replay::RATES.contains(rate));
    let expected =
        || format!("expected a number from {} to {}", Replay::RATES.start(), Replay::RATES.end());
    rate.map(|rate: f64| Duration::from_secs_f64(1.0 / rate)).ok_or_else(expected)
}

fn size(text: &str) -> Parsed<Vec2> {
    parse_size(text).ok_or_else(|| "expected a width and a height, such as 24x32".to_owned())
}

pub fn point(text: &str) -> Parsed<Vec2> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e8);
    let point = text.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
    point.ok_or_else(|| "expected two numbers, such as 100,48.5".to_owned())
}
