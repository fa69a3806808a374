//! The search: what it has found, and what it does next.

mod findings;
mod follower;
mod plan;
mod wave;

use bevy_coyote::{PlacedZone, Zone};

use crate::{
    Course, Foothold, Reach, Route, SearchOptions, Verdict,
    footholds::Footholds,
    open_air::OpenAir,
    probe::{Prober, frontier::Frontier},
    reach::is_destination,
    state::Input,
    trail::inputs_of,
};
use findings::Findings;
pub(crate) use findings::Found;
use follower::Follower;
use plan::Refinements;

/// The most states in a wave of the coarse pass.
const WIDEST: usize = 256;
/// With more than this in memory, the budget counts as spent.
pub(crate) const MOST_BYTES: usize = 400 << 20;

/// A search that can be run a little at a time. The same course and options give the same result.
#[doc(alias = "reachability")]
pub struct Search {
    course: Course,
    options: SearchOptions,
    prober: Prober,
    /// One for each thread.
    scouts: Vec<Prober>,
    findings: Findings,
    refinements: Refinements,
    follower: Option<Follower>,
    /// What that found, until the search needs it.
    followed: Option<Vec<Input>>,
    route: Option<Route>,
    /// Whether the coarse pass has ever had nothing left to do.
    has_stopped: bool,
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
        frontier.start_from(&mut prober, start);
        let open = is_sought.iter().filter(|&&is_sought| is_sought).count();
        Self {
            refinements: Refinements::new(&found),
            findings: Findings { frontier, footholds, found, is_sought, open },
            follower: None,
            followed: None,
            route: None,
            has_stopped: false,
            is_exhausted: false,
            course,
            options,
            prober,
            scouts: Vec::new(),
        }
    }

    /// Tries first to get to a goal along an earlier route. After a small change to the tuning or the
    /// level, that soon gives a [verdict](Self::verdict_so_far).
    ///
    /// The search then goes on as it would have, and ends with the same answer. Only if it finds no
    /// route by itself does it use the one that it got this way.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::*, bevy_coyote_reach::*};
    /// fn quick_verdict(course: Course, earlier: &Route) -> Verdict {
    ///     let mut search = Search::new(course, default()).along(earlier);
    ///     loop {
    ///         search.advance(1_000);
    ///         if let Some(verdict) = search.verdict_so_far() {
    ///             return verdict;
    ///         }
    ///     }
    /// }
    /// ```
    #[must_use]
    pub fn along(self, earlier: &Route) -> Self {
        let goals: Vec<_> = self.findings.found.goals.iter().map(|&(number, _)| number).collect();
        let is_wanted = self.findings.found.wants_goal();
        let follow = || Follower::new(&self.course, self.options.tolerance, &earlier.path, goals);
        Self { follower: is_wanted.then(follow).flatten(), ..self }
    }

    /// The verdict, if there is one to show yet. [`Verdict::NoRoute`] comes when the first pass has
    /// found none, and a closer look may still change it. The others are final.
    pub fn verdict_so_far(&self) -> Option<Verdict> {
        match () {
            () if self.route.is_some() => Some(Verdict::Completable),
            () if self.is_over() && !self.is_complete() => Some(Verdict::OutOfBudget),
            () if self.findings.found.goals.is_empty() => self.is_over().then_some(Verdict::NoGoal),
            () => self.has_stopped.then_some(Verdict::NoRoute),
        }
    }

    /// The first route to a goal that was found. It has been played back.
    pub fn route_so_far(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The footholds that it has got to. Their routes are played back only at the end.
    pub fn footholds_so_far(&self) -> impl Iterator<Item = Foothold> {
        let all = self.findings.footholds.all.iter().zip(&self.findings.found.footholds);
        all.filter_map(|(foothold, mark)| mark.map(|_| Foothold { is_reached: true, ..*foothold }))
    }

    /// The index of each zone that it has reached. Their routes are played back only at the end.
    pub fn zones_so_far(&self) -> impl Iterator<Item = usize> {
        let marks = self.findings.found.zones.iter().enumerate();
        marks.filter_map(|(index, mark)| mark.map(|_| index))
    }

    /// Simulates about this many more ticks, and returns whether the search is over.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let ticks = ticks.saturating_sub(self.follow(ticks));
        let until = self.prober.timeline.steps.saturating_add(ticks);
        // Inside the pool, work is handed over with no thread put to sleep.
        rayon::scope(|_| {
            while !self.is_over() && self.prober.timeline.steps < until {
                self.is_exhausted = !self.go_on();
                if (self.is_over() || self.options.stops_at_goal)
                    && let Some(inputs) = self.followed.take()
                    && self.findings.found.wants_goal()
                {
                    self.adopt(&inputs);
                    self.is_exhausted = false;
                }
            }
        });
        if let Some(mark) = self.findings.found.goal_mark().filter(|_| self.route.is_none()) {
            let trail = &self.prober.trail;
            self.route = self.played_back(&inputs_of(trail.back_from(trail.leg(mark))));
        }
        self.is_over()
    }

    fn played_back(&self, inputs: &[Input]) -> Option<Route> {
        let (route, has_won) = self.course.play_back(inputs);
        has_won.then_some(route)
    }

    /// Does the next piece of work. False if there is none left.
    fn go_on(&mut self) -> bool {
        if self.findings.open == 0 && !self.findings.found.wants_goal() {
            return false;
        }
        self.go_on_spreading() || {
            self.has_stopped = true;
            self.go_on_refining()
        }
    }

    /// Runs a wave of the coarse pass. False if that has no state left.
    ///
    /// A wave's states all have one cost. A dearer one could take a cell out of turn, which loses routes.
    fn go_on_spreading(&mut self) -> bool {
        let frontier = &mut self.findings.frontier;
        let Some(first) = frontier.coarse.first_priority() else { return false };
        let next = || {
            frontier.coarse.first_priority().filter(|&next| next == first)?;
            frontier.pop_coarse()
        };
        let wave: Vec<_> = std::iter::from_fn(next).take(WIDEST).collect();
        self.run_wave(&wave);
        true
    }

    /// The share of footholds that have been reached so far.
    pub fn share_reached(&self) -> f32 {
        self.findings.found.footholds.iter().flatten().count() as f32
            / self.findings.found.footholds.len().max(1) as f32
    }

    /// Runs to the end, and plays back every route.
    pub fn finish(mut self) -> Reach {
        self.advance(u64::MAX);
        let is_complete = self.is_complete();
        let Self { course, findings, prober, .. } = self;
        let (Findings { footholds, found, .. }, Prober { trail, timeline, .. }) =
            (findings, prober);
        Reach::verify(course, footholds, found, trail, is_complete, timeline.steps)
    }

    fn is_complete(&self) -> bool {
        self.is_exhausted && !self.prober.timeline.has_run_out
    }

    fn is_over(&self) -> bool {
        let bytes = 2 * (self.findings.frontier.bytes() + self.prober.bytes());
        self.is_exhausted
            || self.prober.timeline.steps >= self.options.budget
            || bytes > MOST_BYTES
            || self.options.stops_at_goal && self.findings.found.has_goal()
    }
}
