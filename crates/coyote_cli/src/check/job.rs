//! One level, ready to be searched under any tuning.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{Actor, Replay, Rules, Tuning, Zone, Zones};
use bevy_coyote_levels::{Level, LevelFile, LevelObject, Role};
use bevy_coyote_reach::{Course, Reach, Route, Search, SearchOptions};
use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::{
    failure::{Failure, Result, printable},
    setup::Setup,
};

pub struct Job<'a> {
    pub file: &'a LevelFile,
    pub level: &'a Level,
    pub setup: Setup,
    pub start: Vec2,
    pub options: SearchOptions,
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
        let goals = args.goal.as_ref().map(|goal| goal.areas(level));
        if goals.as_ref().is_some_and(Vec::is_empty) {
            let has_it =
                |level: &&Arc<Level>| args.goal.iter().any(|goal| !goal.areas(level).is_empty());
            let hint = file.levels().iter().find(has_it).map(|other| {
                format!(" in \"{}\"; try `--level \"{}\"`", level.full_name(), other.full_name())
            });
            let hint = hint.unwrap_or_default();
            return Err(fault(&format!(
                "no object has the class or name that `--goal` gives{hint}"
            )));
        }
        let own = level.objects.iter().filter_map(LevelObject::to_zone);
        let own = own.filter(|placed| placed.zone != Zone::Goal || goals.is_none());
        let mut zones = Zones::default();
        for placed in own.chain(goals.iter().flatten().cloned()) {
            zones.add_placed(placed).map_err(|error| fault(&error.to_string()))?;
        }
        if args.lowest.is_some() && zones.iter().all(|(zone, _)| zone != Zone::Goal) {
            return Err(fault("`--lowest` needs a goal, and the level has none; give `--goal`"));
        }
        let switch = args
            .lowest_key()?
            .and_then(|key| setup.tuning.move_switch(key.table()).filter(|switch| *switch != key));
        if let Some(switch) = switch.filter(|switch| switch.get(&setup.tuning) == Some(0.0)) {
            return Err(fault(&format!(
                "`--lowest` asks about a move that is off; set `{}`",
                switch.name()
            )));
        }
        let mut options = SearchOptions::default();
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
        self.file.title_of(self.level)
    }

    /// A route's replay, which names its gravity wherever the level would give another.
    pub fn replay_text(&self, route: &Route) -> String {
        let (mut replay, falls) = (route.replay.clone(), self.setup.body.falls);
        replay.falls = replay.falls.or((falls != self.level.falls).then_some(falls));
        replay.to_string()
    }

    pub fn search(&self, tuning: &Tuning, stops_at_goal: bool) -> Reach {
        const STEPS: f32 = 1000.0;
        let mut actor = Actor::character(self.setup.body, self.start);
        actor.abilities = self.setup.abilities;
        let course = Course::new(
            self.level.to_solids(),
            self.zones.clone(),
            actor,
            Rules::new(tuning, self.setup.tick),
        );
        let mut options = self.options.clone();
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
            bar.set_position((search.share_reached() * STEPS) as u64);
        }
        bar.finish_and_clear();
        search.finish()
    }
}
