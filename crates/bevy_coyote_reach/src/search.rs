//! The search: what it has found, and what it does next.

mod expand;
mod inputs;
mod lattice;
mod plan;
mod refinement;
mod tolerance;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{PlacedZone, Zone};

use crate::{
    Course, Reach, SearchOptions,
    footholds::Footholds,
    open_air::OpenAir,
    reach::is_destination,
    scale::Scale,
    state::State,
    timeline::Timeline,
    trail::{Mark, Trail},
};
use lattice::{Lattice, Resolution};
use plan::Refinements;
use refinement::Refinement;

/// With more than this in memory, the budget counts as spent.
const MOST_BYTES: usize = 400 << 20;

/// A search that can be run a little at a time. The same course and options give the same result.
pub struct Search {
    course: Course,
    options: SearchOptions,
    scale: Scale,
    timeline: Timeline,
    trail: Trail,
    footholds: Footholds,
    found: Found,
    /// For each foothold and then each zone, whether it has yet to be reached, and is not walled
    /// off.
    is_sought: Vec<bool>,
    /// How many are sought.
    open: usize,
    coarse: Lattice,
    /// The coarse pass's states from which a flight can begin.
    anchors: Vec<State>,
    /// With a tolerance, supported states by their marks, to try a flight again from.
    checkpoints: HashMap<Mark, State>,
    refinements: Refinements,
    refinement: Option<Refinement>,
    is_exhausted: bool,
}

/// The first way that was found to each thing.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub footholds: Vec<Option<Mark>>,
    pub zones: Vec<Option<Mark>>,
    pub goals: Vec<(usize, Rect)>,
    pub closest: Option<(f32, Mark)>,
}

impl Found {
    fn has_goal(&self) -> bool {
        self.goals.iter().any(|&(number, _)| self.zones[number].is_some())
    }

    fn wants_goal(&self) -> bool {
        !self.goals.is_empty() && !self.has_goal()
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search")
            .field("options", &self.options)
            .field("ticks_simulated", &self.timeline.steps)
            .finish_non_exhaustive()
    }
}

impl Search {
    /// Gets ready, by finding the course's footholds.
    pub fn new(course: Course, mut options: SearchOptions) -> Self {
        options.tolerance = options.tolerance.min(SearchOptions::MAX_TOLERANCE);
        let scale = Scale::of(&course);
        let timeline = Timeline::new(&course, &scale);
        let around = timeline.bounds.inflate(course.actor.body.size.max_element());
        // A move that says nothing of itself might make the body small enough for any gap.
        let air = if scale.moves.is_unknown {
            None
        } else {
            OpenAir::of(&course, scale.least_size, around)
        };
        let footholds = Footholds::of(&course, &scale, air.as_ref());
        let is_sought = |placed: &PlacedZone| {
            is_destination(placed.zone)
                && air.as_ref().is_none_or(|air| air.touches(placed.range()))
        };
        let is_sought: Vec<bool> = footholds
            .all
            .iter()
            .map(|foothold| !foothold.is_walled_off)
            .chain(course.zones.placed().map(is_sought))
            .collect();
        let goals =
            course.zones.placed().enumerate().filter(|(_, placed)| placed.zone == Zone::Goal);
        let found = Found {
            footholds: vec![None; footholds.all.len()],
            zones: vec![None; course.zones.iter().len()],
            goals: goals.map(|(number, placed)| (number, placed.range())).collect(),
            closest: None,
        };
        let mut search = Self {
            timeline,
            open: is_sought.iter().filter(|&&is_sought| is_sought).count(),
            is_sought,
            coarse: Lattice::new(Resolution::coarse(&scale)),
            refinements: Refinements::new(&found),
            trail: default(),
            anchors: Vec::new(),
            checkpoints: default(),
            refinement: None,
            is_exhausted: false,
            course,
            options,
            scale,
            footholds,
            found,
        };
        search.start();
        search
    }

    /// Simulates about this many more ticks, and returns whether the search is over.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.timeline.steps.saturating_add(ticks);
        while !self.is_over() && self.timeline.steps < until {
            if self.open == 0 && !self.found.wants_goal() {
                self.is_exhausted = true;
            } else if let Some(state) = self.coarse.pop() {
                self.expand(&state, None);
            } else if !self.go_on_refining() {
                self.is_exhausted = true;
            }
        }
        self.is_over()
    }

    /// The share of footholds that have been reached so far.
    pub fn share_reached(&self) -> f32 {
        self.found.footholds.iter().flatten().count() as f32
            / self.found.footholds.len().max(1) as f32
    }

    /// Runs to the end, and plays back every route.
    pub fn finish(mut self) -> Reach {
        self.advance(u64::MAX);
        let Self { course, footholds, found, trail, is_exhausted, timeline, .. } = self;
        let is_complete = is_exhausted && !timeline.has_run_out;
        Reach::verify(course, footholds, found, trail, is_complete, timeline.steps)
    }

    fn is_over(&self) -> bool {
        let states = self.coarse.waiting() + self.anchors.len() + self.checkpoints.len();
        let kept = self.coarse.bytes() + self.trail.bytes() + self.timeline.bytes();
        let bytes = 2 * (states * size_of::<State>() + kept);
        self.is_exhausted
            || self.timeline.steps >= self.options.budget
            || bytes > MOST_BYTES
            || self.options.stops_at_goal && self.found.has_goal()
    }
}
