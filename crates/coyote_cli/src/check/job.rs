//! One level or world, ready to be searched under any tuning.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bevy_coyote::{Actor, PlacedZone, Replay, Rules, Simulation, Tuning, Zone};
use bevy_coyote_levels::{Level, Role};
use bevy_coyote_reach::{Checker, Course, Game, ReachMap, Route, Search, SearchOptions};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::Args;
use crate::{
    failure::{Failure, Result, printable},
    project::Scene,
    setup::Setup,
};

/// What a level's own goals become, when `--goal` is given.
const FORMER_GOAL: Zone = Zone::custom("former_goal");

pub struct Job<'a> {
    pub scene: Scene<'a>,
    pub setup: Setup,
    pub start: Vec2,
    pub options: SearchOptions,
    /// Which of how many levels it is.
    pub number: (usize, usize),
    simulation: Simulation,
}

impl<'a> Job<'a> {
    pub fn is_playable(level: &Level) -> bool {
        level.has_solids() && level.objects_with(Role::Spawn).next().is_some()
    }

    pub fn new(args: &Args, scene: Scene<'a>) -> Result<Self> {
        let fault = |cause: &str| Failure::in_file(&scene.project.path, cause);
        if let Some(advice) =
            scene.level.warnings.last().filter(|_| !scene.levels().any(Level::has_solids))
        {
            return Err(fault(advice));
        }
        let setup = args.options.setup(scene, &Replay::default())?;
        let mut simulation = scene.to_simulation(Rules::new(&setup.tuning, setup.tick));
        if let Some(goal) = &args.goal {
            let goals = goal.areas(scene);
            if goals.is_empty() {
                let has_it =
                    |level: &&Arc<Level>| !goal.areas(scene.project.alone(level)).is_empty();
                let hint = scene.project.levels.iter().find(has_it).map(|other| {
                    format!(" in \"{}\"; try `--level \"{}\"`", scene.name(), other.full_name())
                });
                let hint = hint.unwrap_or_default();
                return Err(fault(&format!(
                    "no object has the class or name that `--goal` gives{hint}"
                )));
            }
            let count = simulation.zones.placed().len();
            for index in 0..count {
                let retire = |own: &mut PlacedZone| {
                    own.zone = if own.zone == Zone::Goal { FORMER_GOAL } else { own.zone }
                };
                simulation.zones.edit(index, retire);
            }
            for (placed, door) in goals {
                let index = simulation
                    .zones
                    .add_placed(placed)
                    .map_err(|error| fault(&error.to_string()))?;
                door.into_iter().for_each(|door| simulation.set_zone_interactable(index, door));
            }
        }
        if args.lowest.is_some() && simulation.zones.iter().all(|(zone, _)| zone != Zone::Goal) {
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
        let mut options = SearchOptions::for_rooms(scene.rooms().len());
        (options.tolerance, options.budget) =
            (args.tolerance, args.budget.unwrap_or(options.budget));
        Ok(Self {
            scene,
            start: setup.start_in(scene)?,
            setup,
            options,
            number: (1, 1),
            simulation,
        })
    }

    /// A route's replay, which names its gravity wherever the level would give another.
    pub fn replay_text(&self, route: &Route) -> String {
        let (mut replay, falls) = (route.replay.clone(), self.setup.body.falls);
        replay.falls = replay.falls.or((falls != self.scene.level.falls).then_some(falls));
        replay.to_string()
    }

    pub fn checker(&self, tuning: &Tuning, options: SearchOptions) -> Checker {
        let mut game = Game::new(self.simulation.clone(), self.actor());
        (game.simulation.rules, game.locked) =
            (Rules::new(tuning, self.setup.tick), self.setup.locked);
        let mut checker = Checker::new(game, options);
        let bar = self.bar("{pos}/{len} rooms");
        checker.on_progress(move |searched, rooms| {
            bar.set_length(rooms as u64);
            bar.set_position(searched as u64);
        });
        checker
    }

    /// A plain level needs no graph for this, and its own search keeps more speed from one floor to
    /// the next.
    pub fn search(&self, tuning: &Tuning) -> ReachMap {
        self.search_with(tuning, self.options.clone(), None)
    }

    /// Only as far as a goal. An earlier route makes that quicker.
    pub fn search_for_goal(&self, tuning: &Tuning, earlier: Option<&Route>) -> ReachMap {
        let mut options = self.options.clone();
        options.stops_at_goal = true;
        self.search_with(tuning, options, earlier)
    }

    fn search_with(
        &self,
        tuning: &Tuning,
        options: SearchOptions,
        earlier: Option<&Route>,
    ) -> ReachMap {
        const STEPS: f32 = 1000.0;
        if self.scene.is_game() {
            return ReachMap::of_game(&mut self.checker(tuning, options));
        }
        let Simulation { solids, zones, .. } = self.simulation.clone();
        let course = Course::new(solids, zones, self.actor(), Rules::new(tuning, self.setup.tick));
        let mut search = earlier.into_iter().fold(Search::new(course, options), Search::along);
        let bar = self.bar("{percent:>3}% reached");
        bar.set_length(STEPS as u64);
        while !search.advance(100_000) {
            bar.set_position((search.share_reached() * STEPS) as u64);
        }
        ReachMap::of_course(&search.finish())
    }

    fn actor(&self) -> Actor {
        let mut actor = Actor::character(self.setup.body, self.start);
        actor.abilities = self.setup.abilities;
        actor
    }

    /// It draws only on a terminal, and is cleared when it is dropped.
    fn bar(&self, count: &str) -> ProgressBar {
        let (number, total) = self.number;
        static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
        let bar = BARS
            .add(ProgressBar::no_length())
            .with_message(printable(&format!("{number}/{total} {}", self.scene.title())));
        let template = format!("{{spinner}} {{bar:30}} {count}  {{elapsed:>3}}  {{wide_msg}}");
        ProgressStyle::with_template(&template).into_iter().for_each(|style| bar.set_style(style));
        bar
    }
}
