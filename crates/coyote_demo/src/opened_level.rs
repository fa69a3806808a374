//! A Tiled or LDtk file that was named on the command line.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{
    input::common_conditions::input_just_pressed, prelude::*,
    time::common_conditions::on_real_timer,
};
use bevy_coyote::{KeyboardCaptured, prelude::*};
use bevy_coyote_levels::*;

use crate::{
    player::{Player, player},
    stage::Stage,
};

const OWN_TUNING: &str = include_str!("../../../assets/player.tuning.toml");

#[derive(clap::Args, Resource, Clone)]
pub struct Source {
    /// A Tiled map or an LDtk project to play, in place of the playground
    #[arg(value_name = "LEVEL")]
    pub path: Option<PathBuf>,
    /// The level to start in, in an LDtk project with several
    #[arg(long, value_name = "NAME", requires = "path")]
    level: Option<String>,
    /// A TOML file of the game's own names and slope codes
    #[arg(long, value_name = "FILE", requires = "path")]
    mapping: Option<PathBuf>,
}

impl Source {
    pub fn open(&self, path: &Path) -> Result<LevelFile, LevelError> {
        let file = match &self.mapping {
            Some(mapping) => LevelFile::open_with(path, &Mapping::open(mapping)?)?,
            None => LevelFile::open(path)?,
        };
        file.level(self.level.as_deref())?;
        Ok(file)
    }
}

pub(super) fn plugin(source: Source, file: LevelFile) -> impl Plugin {
    move |app: &mut App| {
        let first = file.level(source.level.as_deref()).ok();
        app.add_plugins(LevelPlugin::default())
            .insert_resource(source.clone())
            .add_observer(enter)
            .add_systems(Update, (reach_goal, skip.run_if(input_just_pressed(KeyCode::KeyN))))
            .add_systems(Update, reload.run_if(on_real_timer(Duration::from_millis(300))))
            .add_observer(go_on);
        let mut root = LevelRoot::new(app.world_mut().add_asset(file.clone()));
        root.level = first.map(|level| level.full_name());
        app.world_mut().spawn(root);
    }
}

fn enter(spawned: On<LevelSpawned>, mut commands: Commands, players: Query<Entity, With<Player>>) {
    let (level, size) = (&spawned.level, spawned.level.body_size());
    commands.insert_resource(Stage { size: level.size, unit: size.y.max(level.tile_size.y) });
    if spawned.is_reload {
        return;
    }
    players.iter().for_each(|old| commands.entity(old).despawn());
    commands.spawn(player(level.start(size).unwrap_or_else(|| any_floor(level, size)), size));
    match tuning_for(level) {
        Ok(tuning) => commands.insert_resource(DefaultTuning(tuning)),
        Err(error) => error!("{error}"),
    }
}

fn tuning_for(level: &Level) -> Result<Tuning, String> {
    let Some(path) = &level.tuning_file else {
        let own = Tuning::from_toml(OWN_TUNING).map_err(|error| error.to_string())?;
        return Ok(own.scaled_to(level.tile_size.y));
    };
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    Tuning::from_toml(std::fs::read(path).map_err(|error| in_file(&error))?)
        .map_err(|error| in_file(&error))
}

/// For a level with no spawn: the leftmost floor that has room above it.
fn any_floor(level: &Level, size: Vec2) -> Vec2 {
    const MOST_TRIED: usize = 200;
    let pieces = level.solids.iter().flat_map(|solid| {
        let bounds = solid.solid.joined_pieces().into_iter().map(|piece| piece.bounds());
        bounds.map(|bounds| Rect::from_center_size(solid.position + bounds.center(), bounds.size()))
    });
    let mut pieces: Vec<Rect> = pieces.collect();
    pieces.sort_by(|a, b| a.center().x.total_cmp(&b.center().x));
    let has_room = |place: &Vec2| {
        let body = Rect::from_center_size(*place, 0.99 * size);
        body.max.y < level.size.y && pieces.iter().all(|piece| piece.intersect(body).is_empty())
    };
    let places = pieces.iter().map(|piece| piece.center().with_y(piece.max.y + 0.5 * size.y));
    places.take(MOST_TRIED).find(has_room).unwrap_or(0.5 * level.size)
}

/// Goes to the project's next level, and from the last to the first.
#[derive(Event)]
struct GoOn;

fn go_on(
    _: On<GoOn>,
    files: Res<Assets<LevelFile>>,
    root: Single<(&mut LevelRoot, &SpawnedLevel)>,
) {
    let (mut root, current) = root.into_inner();
    let Some(file) = files.get(&root.file).filter(|file| file.levels().len() > 1) else { return };
    let names = file.levels().iter().map(|level| level.full_name());
    let mut later = names.skip_while(|name| *name != current.full_name()).skip(1);
    root.level = later.next();
}

fn reach_goal(mut commands: Commands, mut entries: MessageReader<Entered>, zones: Query<&Zone>) {
    if entries.read().filter(|entry| zones.get(entry.sensor) == Ok(&Zone::Goal)).count() > 0 {
        info!("reached the goal");
        commands.trigger(GoOn);
    }
}

fn skip(mut commands: Commands, typing: Res<KeyboardCaptured>) {
    if !typing.0 {
        commands.trigger(GoOn);
    }
}

/// The file may be anywhere, and Bevy's watcher would have to watch its whole folder.
fn reload(
    source: Res<Source>,
    root: Single<&LevelRoot>,
    mut files: ResMut<Assets<LevelFile>>,
    mut saved_at: Local<Option<SystemTime>>,
) -> Result {
    let Some(path) = &source.path else { return Ok(()) };
    let references = files.get(&root.file).map_or(&[][..], LevelFile::references);
    let times = source
        .mapping
        .iter()
        .chain([path])
        .chain(references)
        .filter_map(|file| file.metadata().ok()?.modified().ok());
    let latest = times.max();
    if std::mem::replace(&mut *saved_at, latest).is_some_and(|known| Some(known) != latest) {
        match source.open(path) {
            Ok(file) => files.insert(&root.file, file)?,
            Err(error) => error!("{error}"),
        }
    }
    Ok(())
}
