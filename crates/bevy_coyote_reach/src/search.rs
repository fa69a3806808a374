//! The search: what it has found, and what it does next.

mod findings;
mod plan;

use bevy_coyote::{PlacedZone, Zone};

use crate::{
    Course, Reach, SearchOptions,
    footholds::Footholds,
    open_air::OpenAir,
    probe::{Prober, frontier::Frontier},
    reach::is_destination,
};
use findings::Findings;
pub(crate) use findings::Found;
use plan::Refinements;

/// With more than this in memory, the budget counts as spent.
pub(crate) const MOST_BYTES: usize = 400 << 20;

/// A search that can be run a little at a time. The same course and options give the same result.
pub struct Search {
    course: Course,
    options: SearchOptions,
    prober: Prober,
    findings: Findings,
    refinements: Refinements,
    is_exhausted: bool,
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search")
            .field("options", &self.options)
            .field("ticks_simulated", &self.prober.timeline.steps)
            .finish_non_exhaustive()
    }
}

impl Search {
    /// Gets ready, by finding the course's footholds.
    pub fn new(course: Course, mut options: SearchOptions) -> Self {
        options.tolerance = options.tolerance.min(SearchOptions::MAX_TOLERANCE);
        let mut prober = Prober::new(&course, options.tolerance);
        let Prober { scale, timeline, .. } = &prober;
        let around = timeline.bounds.inflate(course.actor.body.size.max_element());
        let air = OpenAir::of(&course, scale, around, &[]);
        let footholds = Footholds::of(&course, scale, air.as_ref());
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
        let (mut frontier, start) = (Frontier::new(scale), timeline.first_state(&course.actor));
        prober.remember(&start);
        frontier.start_from(&prober, start);
        let open = is_sought.iter().filter(|&&is_sought| is_sought).count();
        Self {
            refinements: Refinements::new(&found),
            findings: Findings { frontier, footholds, found, is_sought, open },
            is_exhausted: false,
            course,
            options,
            prober,
        }
    }

    /// Simulates about this many more ticks, and returns whether the search is over.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.prober.timeline.steps.saturating_add(ticks);
        while !self.is_over() && self.prober.timeline.steps < until {
            if self.findings.open == 0 && !self.findings.found.wants_goal() {
                self.is_exhausted = true;
            } else if let Some(state) = self.findings.frontier.pop_coarse() {
                self.prober.expand(&state, &mut self.findings);
            } else if !self.go_on_refining() {
                self.is_exhausted = true;
            }
        }
        self.is_over()
    }

    /// The share of footholds that have been reached so far.
    pub fn share_reached(&self) -> f32 {
        self.findings.found.footholds.iter().flatten().count() as f32
            / self.findings.found.footholds.len().max(1) as f32
    }

    /// Runs to the end, and plays back every route.
    pub fn finish(mut self) -> Reach {
        self.advance(u64::MAX);
        let Self { course, findings, prober, is_exhausted, .. } = self;
        let (Findings { footholds, found, .. }, Prober { trail, timeline, .. }) =
            (findings, prober);
        let is_complete = is_exhausted && !timeline.has_run_out;
        Reach::verify(course, footholds, found, trail, is_complete, timeline.steps)
    }

    fn is_over(&self) -> bool {
        let bytes = 2 * (self.findings.frontier.bytes() + self.prober.bytes());
        self.is_exhausted
            || self.prober.timeline.steps >= self.options.budget
            || bytes > MOST_BYTES
            || self.options.stops_at_goal && self.findings.found.has_goal()
    }
}
