//! From a destination to a path.

use bevy::prelude::*;

use super::{Agent, route::Goal};
use crate::{
    graph::{Footing, Place, SpotId},
    navigator::NavStatus,
    trial::state::State,
};

/// A target that has been in the air for this many seconds is followed there too.
const LONGEST_JUMP: f32 = 1.5;

/// A destination, as of this tick.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Seek { target: Sighting, distance: f32 },
    Flee { threat: Vec2, distance: f32 },
    Wander { distance: f32 },
    Stay(NavStatus),
}

#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub position: Vec2,
    /// Where the seeker would be to have reached it.
    pub place: Option<Place>,
    pub is_in_flight: bool,
}

pub(super) struct Trip {
    pub path: Vec<SpotId>,
    /// By the last spot.
    pub end: Place,
    pub seconds: Option<f32>,
    pub status: NavStatus,
}

impl Agent<'_> {
    pub(super) fn trip(
        &mut self,
        state: &State,
        here: SpotId,
        order: Order,
        was: NavStatus,
    ) -> Trip {
        match order {
            Order::Seek { target, distance } => self.seek(state, here, target, distance, was),
            Order::Flee { threat, distance } => self.flee(state, here, threat, distance),
            Order::Wander { distance } => self.wander(state, here, distance, was),
            Order::Stay(status) => self.stay(state, here, status),
        }
    }

    pub(super) fn stay(&mut self, state: &State, here: SpotId, status: NavStatus) -> Trip {
        let seconds = (status == NavStatus::Arrived).then_some(0.0);
        Trip { path: vec![here], end: self.stopping_place(state, here), seconds, status }
    }

    /// Where it is, or would be once it had slowed down.
    fn stopping_place(&mut self, state: &State, here: SpotId) -> Place {
        let (mut place, speed) = (self.pilot.place_of(state), state.velocity().x);
        if place.footing == Footing::Suspended || state.floor_speed != 0.0 && place.ride.is_none() {
            return self
                .memory
                .plan
                .end
                .filter(|end| self.pilot.is_near(state, end, 0.5))
                .unwrap_or(self.pilot.graph[here].place);
        }
        let skid = speed * speed.abs() / (2.0 * self.pilot.gait.braking[0]);
        place.position += place.falls.to_world(vec2(skid, 0.0));
        place
    }

    fn seek(
        &mut self,
        state: &State,
        here: SpotId,
        target: Sighting,
        distance: f32,
        was: NavStatus,
    ) -> Trip {
        self.update_goal(target);
        let (graph, goal) = (self.pilot.graph, self.memory.goal);
        let aim =
            goal.filter(|_| target.is_in_flight).map_or(target.position, |goal| goal.position);
        // The goal may be beside the target, as that may be a solid, or stand where there is no room.
        let rest =
            |end: &Place| (distance - end.falls.to_body(aim - end.position).x.abs()).max(0.0);
        if let Some(trip) = goal.and_then(|goal| self.trip_to(state, here, goal, rest(&goal), was))
        {
            return trip;
        }
        let is_known = self.survey.knows_all_from(here);
        let nearest = self.nearest(here, aim, is_known);
        let end = graph[nearest].place;
        let is_enough = (is_known || goal.is_none()) && end.position.distance(aim) <= distance;
        if let Some(trip) = is_enough
            .then(|| self.trip_to(state, here, end, distance - end.position.distance(aim), was))
            .flatten()
        {
            return trip;
        }
        let path = self.router.path(here, Goal::Spot(nearest), &self.memory.path);
        let path = path.map_or(vec![here], |(path, _)| path);
        let status = if is_known { NavStatus::Unreachable } else { NavStatus::Searching };
        Trip { end: graph[path[path.len() - 1]].place, path, seconds: None, status }
    }

    /// Another spot must be clearly nearer than the last, or a target that paces would lead it to
    /// and fro.
    fn nearest(&mut self, here: SpotId, aim: Vec2, may_leave: bool) -> SpotId {
        let (graph, groups) = (self.pilot.graph, self.survey.components());
        let nearest = self.router.nearest(here, aim, may_leave, self.survey);
        let away = |spot: SpotId| graph[spot].place.position.distance(aim);
        let is_as_good = |&old: &SpotId| {
            graph.get(old).is_some()
                && self.survey.is_calm(old)
                && groups.are_joined(old, nearest)
                && away(old) < 1.05 * away(nearest) + 0.3 * self.pilot.gait.unit
        };
        self.memory.path.last().copied().filter(is_as_good).unwrap_or(nearest)
    }

    /// While a target jumps, the floor under it may be any of several. So the goal only moves along
    /// the one that it jumped from.
    fn update_goal(&mut self, target: Sighting) {
        let waited = self.tick.wrapping_sub(self.memory.goal_tick);
        let is_level = |(old, new): (Place, Place)| {
            old.mover() == new.mover() && old.walk_to(&new).y.abs() < 0.5 * self.pilot.gait.unit
        };
        let is_settled = !target.is_in_flight
            || self.memory.goal.is_none()
            || self.memory.goal.zip(target.place).is_some_and(is_level);
        if is_settled || waited > self.pilot.ticks_in(LONGEST_JUMP) {
            self.memory.goal = target.place;
        }
        self.memory.goal_tick = if is_settled { self.tick } else { self.memory.goal_tick };
    }

    /// `None` if no way is known.
    pub(super) fn trip_to(
        &mut self,
        state: &State,
        here: SpotId,
        end: Place,
        distance: f32,
        was: NavStatus,
    ) -> Option<Trip> {
        let (graph, unit) = (self.pilot.graph, self.pilot.gait.unit);
        let (mut path, seconds) =
            self.router.path(here, Goal::at(graph, &end)?, &self.memory.path)?;
        let end = match path[..] {
            [.., last] if path.len() <= 4 => self.nearest_stand(last, end),
            _ => end,
        };
        let offset = self.pilot.offset(state, &end);
        let slack = if was == NavStatus::Arrived { 0.35 } else { 0.1 } * unit;
        let is_near = match distance > slack {
            true => offset.length() <= distance + slack,
            false => self.pilot.is_near(state, &end, slack / unit),
        };
        let is_direct = path.len() as f32 <= 3.0 + 1.5 * distance / unit;
        if is_near && is_direct && graph.is_walk(&path) {
            return Some(self.stay(state, here, NavStatus::Arrived));
        }
        let end = self.stop_short(&mut path, end, distance, offset).unwrap_or(end);
        let seconds =
            seconds.max(offset.x.abs() / self.pilot.gait.top_speed * f32::from(path.len() == 1));
        Some(Trip { path, end, seconds: Some(seconds), status: NavStatus::Moving })
    }

    /// As near to a place as a walk from its spot gets, as a wall or a hazard may be in the way.
    fn nearest_stand(&mut self, spot: SpotId, end: Place) -> Place {
        let start = self.pilot.graph[spot].place;
        let is_plain =
            end.ride.is_none() && end.footing != Footing::Suspended && self.survey.is_calm(spot);
        let Some(mut attempt) = is_plain.then(|| self.pilot.stand(&start, 0)).flatten() else {
            return end;
        };
        match self.pilot.walk(&mut attempt, &end, 0.01, self.pilot.ticks_in(1.0)) {
            Some(_) => end,
            None if attempt.state.is_blocked(self.pilot.gait.top_speed) => {
                Place { position: attempt.state.position(), ..start }
            }
            None => start,
        }
    }

    /// Cuts a path where the rest is a walk of no more than `distance`, and returns that place.
    /// `offset` is from the character to the end.
    fn stop_short(
        &self,
        path: &mut Vec<SpotId>,
        end: Place,
        distance: f32,
        offset: Vec2,
    ) -> Option<Place> {
        let (graph, unit) = (self.pilot.graph, self.pilot.gait.unit);
        let is_within = |spot: SpotId| graph[spot].place.position.distance(end.position) < distance;
        while let [.., from, to] = path[..]
            && is_within(from)
            && graph.is_walk(&[from, to])
        {
            path.pop();
        }
        let last = graph[*path.last()?].place;
        let is_plain = last.ride.is_none() && last.footing != Footing::Suspended;
        let side = match path[..] {
            [.., from, to] if graph.is_walk(&[from, to]) => graph[from].place.offset_to(&end).x,
            [_] => offset.x,
            _ => last.offset_to(&end).x,
        };
        let left = last.offset_to(&end);
        let short = (distance * distance - left.y * left.y).max(0.0).sqrt().min(side.abs());
        let shift = vec2((left.x - short.copysign(side)).clamp(-unit, unit), 0.0);
        let position = last.position + last.falls.to_world(shift);
        (distance > 0.0 && is_plain).then_some(Place { position, ..last })
    }
}
