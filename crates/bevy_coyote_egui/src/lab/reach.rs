//! The reach check: when to search, and what was found.

pub(crate) mod comparison;
pub(crate) mod findings;
pub(crate) mod limit;
pub(crate) mod search;
pub(crate) mod selection;
pub(crate) mod source;
pub(crate) mod survey;
mod worker;

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, prelude::*};
use bevy_coyote_reach::Route;

use comparison::Comparison;
use findings::Finding;
use search::{Question, Trip};
use selection::Selection;
use source::{Levels, Scenery, Source};
use survey::{Answer, News, Progress};
use worker::Worker;

/// A browser has no threads, so what cannot pause stops the page.
pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

#[derive(Default)]
pub(crate) struct ReachCheck {
    pub is_on: bool,
    pub tolerance: u32,
    /// Whether the user will let a browser's page stand still.
    pub may_wait: bool,
    pub answer: Option<Answer>,
    pub fault: Option<String>,
    pub comparison: Comparison,
    pub selection: Option<Selection>,
    /// Whether the answer's own route is shown, while nothing is selected.
    pub shows_route: bool,
    /// When the ghost set off, by egui's clock.
    pub ghost_left_at: Option<f64>,
    /// Whether the game's view goes with that ghost, or to the selected place.
    pub is_followed: bool,
    /// Whether a level's file is there to be searched.
    pub has_file: bool,
    /// Whether that is searched, and not the world as it is. `None` until it is decided.
    uses_file: Option<bool>,
    /// Where the character stood, and its size, when the check was turned on.
    start: Option<(Vec2, Body)>,
    /// The floor that it stood on. Once that is gone, this is another level.
    floor: Option<Entity>,
    asked: Option<Asked>,
    /// While the answer is stale.
    progress: Option<Progress>,
    /// It is kept after its end, as its checker is still asked for routes.
    worker: Option<Worker<News>>,
    /// The last route to a goal, for the next search to go along.
    last_route: Option<Route>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    tuning: Tuning,
    setting: Setting,
    /// A change of this waits for the search in hand. A world that never rests would otherwise never
    /// get an answer.
    scenery: Option<Scenery>,
}

/// What two maps must share, to be compared.
#[derive(Clone, PartialEq)]
struct Setting {
    file: Option<Source>,
    /// In a file, the level gives them.
    abilities: Option<Abilities>,
    tolerance: u32,
    is_thorough: bool,
}

impl ReachCheck {
    /// That of the search in hand, while the answer is stale.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// Whether it is still looking for obstacles or soft locks.
    pub fn is_looking_deeper(&self) -> bool {
        self.progress.is_none() && self.worker.as_ref().is_some_and(Worker::is_busy)
    }

    pub fn is_waiting(&self) -> bool {
        self.start.is_none() && self.fault.is_none()
    }

    pub fn uses_file(&self) -> bool {
        self.has_file && self.uses_file == Some(true)
    }

    /// Forgets all that was found. With `None`, it uses a file if that has all of the level.
    pub fn restart(&mut self, uses_file: Option<bool>) {
        let Self { is_on, tolerance, may_wait, .. } = *self;
        *self = Self { is_on, tolerance, may_wait, uses_file, ..default() };
    }

    pub fn select(&mut self, finding: Option<Finding>) {
        (self.is_followed, self.shows_route, self.ghost_left_at) = (finding.is_some(), false, None);
        self.selection = finding.map(Selection::new);
    }

    /// The route that the ghost runs.
    pub fn trip(&self) -> Option<&Trip> {
        match &self.selection {
            Some(selection) => selection.finding.trip.as_ref(),
            None => self.answer.as_ref().filter(|_| self.shows_route)?.trip.as_ref(),
        }
    }

    pub fn update(&mut self, live: Option<&Actor>, rules: &Rules, levels: &Levels) {
        if let Err(fault) = self.collect() {
            (self.answer, self.progress, self.fault) = (None, None, Some(fault));
        }
        let Some(live) = live else { return };
        let is_settled =
            live.grounded.is_grounded() && live.movement_state() != Some(MovementState::Crouch);
        if self.floor.is_some_and(|floor| !self.uses_file() && !levels.has_solid(floor)) {
            return self.restart(None);
        }
        if rules.tuning().body.gravity <= 0.0 {
            self.make_stale();
            (self.answer, self.progress, self.asked) = (None, None, None);
            return self.fault =
                Some("Nothing is checked, as with this gravity nothing lands.".into());
        }
        if self.start.is_none() && is_settled {
            (self.start, self.floor) = (Some((live.position.0, live.body)), live.grounded.entity());
        }
        let Some((position, body)) = self.start else { return };
        let file = levels.file(body);
        self.has_file = file.is_some();
        let uses_file = *self.uses_file.get_or_insert_with(|| levels.is_all_in_file());
        // Between two levels, there is none.
        if uses_file && file.is_none() {
            return self.restart(None);
        }
        let setting = Setting {
            file: file.filter(|_| uses_file),
            abilities: (!uses_file).then_some(live.abilities),
            tolerance: self.tolerance,
            is_thorough: HAS_THREADS || self.may_wait,
        };
        let scenery = (!uses_file).then(|| levels.scenery());
        let wanted = Asked { tuning: rules.tuning().clone(), setting, scenery };
        let old = self.asked.as_ref();
        if old.is_some_and(|old| old.setting.file != wanted.setting.file) {
            return self.restart(self.uses_file);
        }
        let is_new_setting = old.is_none_or(|old| old.setting != wanted.setting);
        let is_urgent = is_new_setting || old.is_some_and(|old| old.tuning != wanted.tuning);
        let is_new_scenery = old.is_some_and(|old| old.scenery != wanted.scenery);
        // Once a search is cancelled, there must be another, even for the same question.
        let is_cancelled =
            self.progress.is_some() && self.worker.as_ref().is_some_and(Worker::is_cancelled);
        if !(is_urgent || is_cancelled || is_new_scenery && self.progress.is_none()) {
            return;
        }
        self.make_stale();
        if self.worker.as_ref().is_some_and(Worker::is_busy) {
            return;
        }
        if is_new_setting || is_new_scenery {
            self.comparison.forget_maps();
        }
        let source = wanted.setting.file.clone().unwrap_or_else(|| {
            let mut actor = Actor::character(body, position);
            actor.abilities = live.abilities;
            levels.live(actor, live.entity(), rules)
        });
        let Setting { tolerance, is_thorough, .. } = wanted.setting;
        let question = Question { source, rules: rules.clone(), tolerance, is_thorough };
        let earlier = self.last_route.clone();
        self.worker = Some(Worker::start(|post| survey::run(question, earlier, post)));
        (self.asked, self.fault) = (Some(wanted), None);
    }

    fn make_stale(&mut self) {
        self.worker.iter().for_each(Worker::cancel);
        self.progress = Some(default());
        self.comparison.stop();
        self.selection = self.selection.take().and_then(Selection::renewed);
    }

    fn collect(&mut self) -> Result<(), String> {
        for news in self.worker.as_mut().map(Worker::poll).transpose()?.unwrap_or_default() {
            match (news, &mut self.answer) {
                (News::Progress(progress), _) => self.progress = self.progress.and(Some(progress)),
                // A slider that is dragged lets no search end, but each passes its route on.
                (News::Route(route), _) => self.last_route = Some(route),
                (News::Answer(answer), _) => self.take_answer(*answer),
                (News::Obstacles(found), Some(answer)) => answer.obstacles = found,
                (News::Locks(found), Some(answer)) => answer.locks = Some(found),
                (_, None) => {}
            }
        }
        let Some(answer) = self.answer.as_ref().filter(|_| self.progress.is_none()) else {
            return Ok(());
        };
        self.comparison.advance(answer)?;
        if let Some(selection) = &mut self.selection
            && selection.advance(answer, &self.comparison)?
        {
            self.ghost_left_at = None;
        }
        Ok(())
    }

    fn take_answer(&mut self, answer: Answer) {
        self.last_route = answer.map.route.clone().or(self.last_route.take());
        self.comparison.stop();
        self.comparison.remember(answer.rules.tuning(), answer.map.clone());
        // Zones are numbered afresh when one of them is taken.
        let is_there = |selection: &Selection| {
            let area = selection.finding.target.and_then(|target| target.area(&answer.map));
            let old = self.answer.as_ref().zip(selection.finding.target);
            area.is_some() && area == old.and_then(|(old, target)| target.area(&old.map))
        };
        self.selection = self.selection.take().and_then(Selection::renewed).filter(is_there);
        (self.answer, self.progress, self.fault) = (Some(answer), None, None);
    }
}
