//! One level, ready to be searched under any tuning.

use bevy::prelude::*;
use bevy_coyote::{Actor, Replay, Rules, Tuning, Zone, Zones};
use bevy_coyote_levels::{Finding, FindingUnit, Ignored, Level, LevelFile, LevelObject, Role};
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
            return Err(fault("no object has the class or name that `--goal` gives"));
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
        let path = self.file.path().display();
        if self.file.levels().len() > 1 {
            format!("{path}, {}", self.level.full_name())
        } else {
            path.to_string()
        }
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

    /// What the level has that the search knows nothing of.
    pub fn not_modelled(&self) -> Vec<String> {
        let mut counts = std::collections::BTreeMap::<String, usize>::new();
        for Finding { layer, unit, subject, ignored, count, .. } in &self.level.findings {
            let name = match (unit, ignored) {
                (FindingUnit::Object, Some(_)) if !subject.is_empty() => subject.clone(),
                (FindingUnit::Object, Some(why)) if *why != Ignored::Art => {
                    format!("unnamed in \"{layer}\"")
                }
                (FindingUnit::Tile, Some(Ignored::Water | Ignored::UnknownSlope)) => {
                    format!("{subject} tiles")
                }
                _ => continue,
            };
            *counts.entry(name).or_default() += count;
        }
        let tuning = &self.setup.tuning;
        let unused = [
            (Role::Ladder, tuning.ladder.enabled, "ladders, which the tuning has off"),
            (Role::Water, tuning.swim.enabled, "water, as the tuning has swimming off"),
        ];
        let has = |role: Role| self.level.findings.iter().any(|finding| finding.role == Some(role));
        let unused = unused.into_iter().filter(|&(role, is_on, _)| has(role) && !is_on);
        let counted = counts.into_iter().map(|(name, count)| format!("{count} {name}"));
        counted.chain(unused.map(|(.., words)| words.to_owned())).collect()
    }
}
