//! One level, ready to be searched under any tuning.

use bevy::prelude::*;
use bevy_coyote::{Actor, Body, Replay, Rules, Tuning, Zone, Zones, tuning::TuningKey};
use bevy_coyote_levels::{Finding, Level, LevelFile, Role};
use bevy_coyote_reach::{Course, Options, Reach, Search};
use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::{
    failure::{Failure, Result, printable},
    setup::Setup,
};

#[derive(Clone)]
pub enum Goal {
    Point(Vec2),
    Area(Rect),
    Named(String),
}

impl Goal {
    pub fn parse(text: &str) -> std::result::Result<Self, String> {
        if !text.trim().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            return Ok(Self::Named(text.trim().to_lowercase()));
        }
        let number =
            |part: &str| part.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e8);
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y]) => Ok(Self::Point(vec2(x, y))),
            Some(&[x, y, width, height]) if width.min(height) >= 0.0 => {
                Ok(Self::Area(Rect::from_center_size(vec2(x, y), vec2(width, height))))
            }
            _ => Err("expected X,Y or X,Y,W,H, or the class or name of an object".to_owned()),
        }
    }

    fn areas(&self, level: &Level) -> Vec<Rect> {
        let sized = |area: Rect| {
            if area.size() == Vec2::ZERO {
                Rect::from_center_size(area.min, level.tile_size)
            } else {
                area
            }
        };
        match self {
            Self::Point(point) => vec![Rect::from_center_size(*point, level.tile_size)],
            Self::Area(area) => vec![*area],
            Self::Named(name) => {
                let named = level.objects.iter().filter(|object| {
                    [&object.class, &object.name].iter().any(|own| own.to_lowercase() == *name)
                });
                named.map(|object| sized(object.bounds)).collect()
            }
        }
    }
}

pub struct Job<'a> {
    pub file: &'a LevelFile,
    pub level: &'a Level,
    pub setup: Setup,
    pub start: Vec2,
    pub options: Options,
    /// Which of how many levels it is.
    pub number: (usize, usize),
    zones: Zones,
}

impl<'a> Job<'a> {
    pub fn is_playable(level: &Level) -> bool {
        level.has_solids() && level.objects_with(Role::Spawn).next().is_some()
    }

    pub fn new(args: &Args, file: &'a LevelFile, level: &'a Level) -> Result<Self> {
        let fault = |cause: &str| Failure::in_file(file.path(), cause);
        if let Some(advice) = level.warnings.last().filter(|_| !level.has_solids()) {
            return Err(fault(advice));
        }
        let setup = args.options.setup(level, &Replay::default())?;
        let mut zones = Zones::default();
        for (zone, area) in
            level.objects.iter().filter_map(|object| Some((object.zone?, object.bounds)))
        {
            if zone != Zone::Goal || args.goal.is_none() {
                zones.add(zone, area.size(), area.center());
            }
        }
        match args.goal.as_ref().map(|goal| goal.areas(level)) {
            Some(areas) if areas.is_empty() => {
                return Err(fault("no object has the class or name that `--goal` gives"));
            }
            areas => areas
                .into_iter()
                .flatten()
                .for_each(|area| _ = zones.add(Zone::Goal, area.size(), area.center())),
        }
        if args.lowest.is_some() && zones.iter().all(|(zone, _)| zone != Zone::Goal) {
            return Err(fault("`--lowest` needs a goal, and the level has none; give `--goal`"));
        }
        let switch = args.lowest.and_then(|key| {
            TuningKey::named(&format!("{}.enabled", key.table()))
                .filter(|switch| switch.name() != key.name())
        });
        if let Some(switch) = switch.filter(|switch| switch.get(&setup.tuning) == Some(0.0)) {
            return Err(fault(&format!(
                "`--lowest` asks about a move that is off; set `{}`",
                switch.name()
            )));
        }
        let mut options = Options::default();
        (options.tolerance, options.budget) = (args.tolerance, args.budget);
        Ok(Self {
            file,
            level,
            start: setup.start_in(file)?,
            setup,
            options,
            number: (1, 1),
            zones,
        })
    }

    /// The file, and the level too in a project with several.
    pub fn title(&self) -> String {
        let path = self.file.path().display();
        if self.file.levels().len() > 1 {
            format!("{path}, {}", self.level.full_name())
        } else {
            path.to_string()
        }
    }

    pub fn search(&self, tuning: &Tuning, stops_at_goal: bool) -> Reach {
        const STEPS: f32 = 1000.0;
        let mut actor =
            Actor::character(Body::new(self.setup.size.x, self.setup.size.y), self.start);
        actor.abilities = self.setup.abilities;
        let course = Course::new(
            self.level.to_solids(),
            self.zones.clone(),
            actor,
            Rules::new(tuning, self.setup.tick),
        );
        let mut options = self.options;
        options.stops_at_goal = stops_at_goal;
        let mut search = Search::new(course, options);

        // It draws only on a terminal.
        let bar = ProgressBar::new(STEPS as u64).with_message(printable(&format!(
            "{}/{} {}",
            self.number.0,
            self.number.1,
            self.title()
        )));
        if let Ok(style) = ProgressStyle::with_template(
            "{spinner} {bar:30} {percent:>3}% reached  {elapsed:>3}  {wide_msg}",
        ) {
            bar.set_style(style);
        }
        while !search.advance(100_000) {
            bar.set_position((search.progress() * STEPS) as u64);
        }
        bar.finish_and_clear();
        search.finish()
    }

    /// What the level has that the search knows nothing of.
    pub fn not_modelled(&self) -> Vec<String> {
        let mut counts = std::collections::BTreeMap::<String, usize>::new();
        for Finding { layer, unit, subject, reason, count, .. } in
            self.level.findings.iter().filter(|f| f.role.is_none())
        {
            let name = match *unit {
                "object" if !subject.is_empty() => subject.clone(),
                "object" if !reason.contains("is art") => format!("unnamed in \"{layer}\""),
                "tile" if reason.contains("water") || reason.contains("slope") => {
                    format!("{subject} tiles")
                }
                _ => continue,
            };
            *counts.entry(name).or_default() += count;
        }
        let has_ladders =
            self.level.findings.iter().any(|finding| finding.role == Some(Role::Ladder));
        let ladders = (has_ladders && !self.setup.tuning.ladder.enabled)
            .then(|| "ladders, which the tuning has off".to_owned());
        counts.into_iter().map(|(name, count)| format!("{count} {name}")).chain(ladders).collect()
    }
}
