//! Fleeing and wandering, in which a character picks its own goal.

use bevy::prelude::*;

use super::{Agent, goal::Trip};
use crate::{
    graph::{Edge, Place, SpotId, paths::Spread},
    navigator::NavStatus,
    scene::terrain::Digest,
    trial::state::State,
};

/// One that flees looks this many seconds ahead.
const FLIGHT_TIME: f32 = 3.0;
/// One that wanders rests for between one and three times this many seconds.
const REST: f32 = 0.6;

impl Agent<'_> {
    pub(super) fn flee(
        &mut self,
        state: &State,
        here: SpotId,
        threat: Vec2,
        distance: f32,
    ) -> Trip {
        let (graph, unit) = (self.pilot.graph, self.pilot.gait.unit);
        let away = |spot: SpotId| graph[spot].place.position.distance(threat);
        let now = state.position().distance(threat);
        if now >= distance {
            return self.stay(state, here, NavStatus::Arrived);
        }
        // It may come a little nearer to get round something, but does not run past the threat.
        let least = (0.7 * away(here)).max((3.0 * unit).min(away(here) - 0.3 * unit));
        let price = |edge: &Edge, cost: f32| {
            let is_open = cost < FLIGHT_TIME && away(edge.to) >= least;
            (if is_open { edge.cost } else { f32::INFINITY }, 0.0)
        };
        let (mut spread, old) = (Spread::new(here), self.memory.path.last().copied());
        let (components, speed) = (self.survey.components(), self.pilot.gait.top_speed);
        let is_safe = |spot: SpotId| self.survey.is_calm(spot) && !components.is_trap(spot, here);
        let score = |&(spot, cost): &(SpotId, f32)| {
            away(spot).min(distance + unit) - 0.05 * cost * speed
                + 0.6 * unit * f32::from(old == Some(spot))
        };
        let reached =
            std::iter::from_fn(|| spread.next(graph, price)).filter(|(spot, _)| is_safe(*spot));
        let (best, seconds) =
            reached.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or((here, 0.0));
        let status = match () {
            () if best != here || away(here) >= distance => NavStatus::Moving,
            () if self.survey.knows_all_from(here) => NavStatus::Unreachable,
            () => NavStatus::Searching,
        };
        let seconds = (status == NavStatus::Moving).then_some(seconds);
        Trip { path: spread.path_to(best), end: graph[best].place, seconds, status }
    }

    pub(super) fn wander(
        &mut self,
        state: &State,
        here: SpotId,
        distance: f32,
        was: NavStatus,
    ) -> Trip {
        let home = *self.memory.home.get_or_insert(state.position());
        let luck = Digest(self.memory.goal_tick.into()).with_points([home]).0;
        let rest = REST * (1.0 + (luck % 256) as f32 / 128.0);
        if was == NavStatus::Arrived
            && self.tick.wrapping_sub(self.memory.goal_tick) < self.pilot.ticks_in(rest)
        {
            return self.stay(state, here, was);
        }
        let old = self.memory.goal.filter(|_| was != NavStatus::Arrived);
        let trip = old.and_then(|goal| self.trip_to(state, here, goal, 0.0, was)).or_else(|| {
            self.memory.goal = self.pick_place(here, home, distance, luck >> 8);
            self.trip_to(state, here, self.memory.goal?, 0.0, was)
        });
        let trip = trip.unwrap_or_else(|| self.stay(state, here, NavStatus::Arrived));
        self.memory.goal_tick =
            if trip.status == NavStatus::Arrived { self.tick } else { self.memory.goal_tick };
        trip
    }

    /// A spot in its own group that it can get to without going further from home than this.
    fn pick_place(&mut self, here: SpotId, home: Vec2, distance: f32, luck: u64) -> Option<Place> {
        let graph = self.pilot.graph;
        let is_in = |spot: SpotId| graph[spot].place.position.distance(home) <= distance;
        if !is_in(here) {
            return Some(graph[self.router.nearest(here, home, true, self.survey)].place);
        }
        let (mut spread, components) = (Spread::new(here), self.survey.components());
        let price = |edge: &Edge, _| (if is_in(edge.to) { edge.cost } else { f32::INFINITY }, 0.0);
        let reached =
            std::iter::from_fn(|| spread.next(graph, price)).map(|(spot, _)| spot).skip(1);
        let own = reached.take(2000).filter(|&spot| components.are_joined(spot, here));
        let calm = own.filter(|&spot| self.survey.is_calm(spot));
        let places: Vec<Place> = calm.map(|spot| graph[spot].place).collect();
        places.get(luck.checked_rem(places.len() as u64)? as usize).copied()
    }
}
