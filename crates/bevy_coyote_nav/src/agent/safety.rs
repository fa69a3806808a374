//! What it takes for a plan to end safely.
//!
//! Where nothing moves, the character must be able to stop. In the path of something, it must have
//! a way out, which it takes as soon as no other plan leaves it one.

use bevy::prelude::*;

use super::Agent;
use crate::{
    graph::{Action, Edge, Place, SpotId, paths::Spread},
    scene::mover::MOST_STAGES,
    trial::{
        leap::{Leap, Start},
        pilot::Attempt,
        state::State,
    },
};

/// On a mover, or with no way out, a place counts as safe if it is for this many seconds.
const FORESIGHT: f32 = 0.75;
/// A way out takes this many seconds at most, and this many jumps over things.
const LONGEST_WAY_OUT: f32 = 8.0;
const MOST_HOPS: u32 = 4;

/// It tries the ways to this many spots, and stays in one place for this many seconds at most.
const MOST_HAVENS: usize = 3;
const LONGEST_STAY: f32 = 12.0;

/// How much a plan must leave in hand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// A way out.
    Full,
    /// Room to stop. This is for the legs of a way out.
    Stop,
    /// A while, as nothing better was found.
    Desperate,
}

impl Agent<'_> {
    /// Whether a character would be safe, if it then made for a place.
    pub(super) fn is_safe(&mut self, state: &State, place: &Place) -> bool {
        if place.ride.is_some() && self.care == Care::Full && self.is_on_bad_ride(state) {
            return self.way_out(state).is_some();
        }
        if place.ride.is_some() || self.care == Care::Desperate {
            return self.pilot.stop(state, place, FORESIGHT).is_some();
        }
        let stopped = self.pilot.stop(state, place, 0.0);
        match stopped.as_ref().unwrap_or(state) {
            end if self.care == Care::Full && self.pilot.is_exposed(end) => {
                self.way_out(state).is_some() || self.endures(state, place)
            }
            _ => stopped.is_some(),
        }
    }

    /// Whether staying on a mover for a whole period would crush a character, or wipe it off.
    fn is_on_bad_ride(&mut self, state: &State) -> bool {
        let (graph, here) = (self.pilot.graph, self.pilot.locate(state));
        let next = |&spot: &SpotId| {
            let mut rides =
                graph[spot].edges.iter().filter(|edge| matches!(edge.action, Action::Ride));
            rides.next().map(|edge| edge.to)
        };
        std::iter::successors(here, next).nth(MOST_STAGES as usize).is_none()
    }

    /// Whether all that comes by in one period only pushes it about.
    fn endures(&mut self, state: &State, place: &Place) -> bool {
        let around = state.bounds().inflate(self.pilot.gait.unit);
        let seconds = self.pilot.timeline.period_in(around).unwrap_or(0.0) + FORESIGHT;
        let mut attempt = Attempt::from(state.clone());
        let is_alive = (0..self.pilot.ticks_in(seconds.min(LONGEST_STAY))).all(|_| {
            let input = self.pilot.steer(&attempt.state, place);
            self.pilot.press(&mut attempt, input).is_some()
        });
        is_alive && self.pilot.locate(&attempt.state).is_some()
    }

    /// Inputs that end at a spot which nothing ever comes to, and that spot.
    pub(super) fn way_out(&mut self, state: &State) -> Option<(Attempt, Place)> {
        let graph = self.pilot.graph;
        let here = self.pilot.locate(state)?;
        let care = std::mem::replace(&mut self.care, Care::Stop);
        let way = self.ways_to_havens(here).into_iter().find_map(|path| {
            let place = graph[*path.last()?].place;
            let attempt = match graph.is_walk(&path) {
                true => self.run_to(state, &place),
                false => self.follow(state, &path),
            };
            Some((attempt?, place))
        });
        self.care = care;
        way
    }

    /// They all begin differently. One that goes where the character was going comes first.
    fn ways_to_havens(&mut self, here: SpotId) -> Vec<Vec<SpotId>> {
        let (graph, mut spread) = (self.pilot.graph, Spread::new(here));
        let price = |edge: &Edge, cost: f32| {
            let boards = graph[edge.to].place.ride.is_some() && edge.action.is_flight();
            let is_open = !boards && cost < LONGEST_WAY_OUT;
            (if is_open { edge.cost } else { f32::INFINITY }, 0.0)
        };
        let (mut paths, mut first) = (Vec::<Vec<SpotId>>::new(), f32::INFINITY);
        while let Some((spot, cost)) = spread.next(graph, price)
            && cost < 2.0 * first + 1.0
            && paths.len() < MOST_HAVENS
        {
            let path = self.survey.is_calm(spot).then(|| spread.path_to(spot));
            if let Some(path) =
                path.filter(|path| paths.iter().all(|known| known.get(1) != path.get(1)))
            {
                paths.push(path);
                first = first.min(cost);
            }
        }
        paths.sort_by_key(|path| {
            path.get(1).is_some_and(|next| self.memory.path.get(1) != Some(next))
        });
        paths
    }

    /// Runs to a place, and jumps over what it would meet.
    fn run_to(&mut self, state: &State, place: &Place) -> Option<Attempt> {
        let lead = self.pilot.ticks_in(0.8 * self.pilot.gait.rise_time) as usize;
        let hop = Action::Leap(Leap { start: Start::Jump, is_full: true, ..default() });
        let mut attempt = Attempt::from(state.clone());
        for _ in 0..MOST_HOPS {
            let mut walked = attempt.clone();
            let ticks = self.pilot.ticks_in(LONGEST_WAY_OUT);
            if self.pilot.walk(&mut walked, place, 0.05, ticks) == Some(true) {
                return self.pilot.stop(&walked.state, place, 0.0).map(|_| walked);
            }
            let run_up = attempt.steps.len()..walked.steps.len().saturating_sub(lead);
            for step in walked.steps.get(run_up).unwrap_or_default() {
                self.pilot.press(&mut attempt, step.input)?;
            }
            let ahead = self.pilot.offset(&attempt.state, place).x;
            let length = ahead.abs().min(self.pilot.gait.span(0.0)).copysign(ahead);
            let mut landing = self.pilot.place_of(&attempt.state);
            landing.position += landing.falls.to_world(vec2(length, 0.0));
            self.pilot.fly(&mut attempt, &hop, &landing)?;
        }
        None
    }
}
