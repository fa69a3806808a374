//! Finds a route along an earlier one, which is quick while the tuning is nearly the same.

use bevy::prelude::*;
use bevy_coyote::moves::Effort;

use super::Search;
use crate::{
    Course,
    probe::{
        Finding, Pass, Prober,
        lattice::{Claim, Key, Lattice, Resolution},
        tolerance::Aim,
    },
    state::{Input, State},
    trail::{Leg, inputs_of},
};

/// It gives up after this many ticks in which it gets no further.
const PATIENCE: u64 = 40_000;
/// A state can get this many points further than the one that it came from, at most.
const LOOK_AHEAD: usize = 512;

/// It has its own attempts and its own count of ticks, so that it changes nothing for the search.
pub(super) struct Follower {
    prober: Prober,
    pursuit: Pursuit,
}

struct Pursuit {
    path: Vec<Vec2>,
    goals: Vec<usize>,
    lattice: Lattice,
    /// The furthest point so far, and the tick count when it was reached.
    furthest: (u32, u64),
    found: Option<Leg>,
}

impl Search {
    /// Gives the follower up to about so many ticks, and returns how many it took.
    pub(super) fn follow(&mut self, ticks: u64) -> u64 {
        let Some(follower) = &mut self.follower else { return 0 };
        let began = follower.ticks();
        let mut goes_on = true;
        while goes_on && follower.ticks() - began < ticks {
            goes_on = follower.go_on() && follower.ticks() < self.options.budget;
        }
        let spent = follower.ticks() - began;
        if let Some(inputs) = self.follower.take_if(|_| !goes_on).and_then(Follower::into_inputs) {
            self.route = self.played_back(&inputs);
            self.followed = self.route.is_some().then_some(inputs);
        }
        spent
    }
}

impl Follower {
    /// `None` for an empty path.
    pub fn new(course: &Course, tolerance: u32, path: &[Vec2], goals: Vec<usize>) -> Option<Self> {
        path.first()?;
        let mut prober = Prober::new(course, tolerance);
        let lattice = Lattice::new(Resolution::coarse(&prober.scale));
        let mut pursuit =
            Pursuit { path: path.into(), goals, lattice, furthest: (0, 0), found: None };
        // It may be standing, and the first tick will show whether a jump works.
        let start = State { since_floor: 0, ..prober.timeline.first_state(&course.actor) };
        prober.remember(&start);
        let key = prober.key(&start, &pursuit.lattice);
        pursuit.push(&prober, key, start);
        Some(Self { prober, pursuit })
    }

    fn ticks(&self) -> u64 {
        self.prober.timeline.steps
    }

    /// Goes on from one state. False once it has found a goal, or given up.
    fn go_on(&mut self) -> bool {
        let has_time = self.ticks() - self.pursuit.furthest.1
            <= PATIENCE * u64::from(1 + self.prober.tolerance.min(3));
        let node = self.pursuit.lattice.pop().filter(|_| has_time && self.pursuit.found.is_none());
        node.map(|node| self.prober.expand(&node, &mut self.pursuit)).is_some()
    }

    fn into_inputs(self) -> Option<Vec<Input>> {
        self.pursuit.found.map(|leg| inputs_of(self.prober.trail.back_from(Some(leg))))
    }
}

impl Pursuit {
    fn push(&mut self, prober: &Prober, key: Key, mut state: State) {
        let last = (state.tag as usize + LOOK_AHEAD).min(self.path.len() - 1);
        let left = prober.advance_along(&self.path, last, &mut state);
        if state.tag > self.furthest.0 {
            self.furthest = (state.tag, prober.timeline.steps);
        }
        // Any route will do, so the way that was come counts for little.
        let priority = left.saturating_add(state.cost / 4);
        self.lattice.push(key, state.into(), priority, &prober.scale);
    }
}

impl Pass for Pursuit {
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    fn claim_move(&mut self, claim: Claim) -> bool {
        self.lattice.claim_move(claim)
    }

    fn effort(&self) -> Effort {
        Effort::Coarse
    }

    fn note(&mut self, prober: &mut Prober, state: &State, leg: Leg, zones: &[usize]) -> Finding {
        let Some(&goal) = zones.iter().find(|zone| self.goals.contains(zone)) else {
            return Finding::Nothing;
        };
        if state.is_supported() || prober.is_fair(leg, state, Aim::Zone(goal)) {
            self.found.get_or_insert(leg);
        }
        Finding::End
    }

    fn is_on_new_ground(&self, _: &mut Prober, _: &State) -> bool {
        false
    }

    fn offer(&mut self, prober: &mut Prober, state: &State, key: Key, leg: Leg, _: bool) {
        if self.lattice.is_new(key, state, &prober.scale) {
            let state = State { mark: prober.trail.add(leg), ..state.clone() };
            prober.remember(&state);
            self.push(prober, key, state);
        }
    }
}
