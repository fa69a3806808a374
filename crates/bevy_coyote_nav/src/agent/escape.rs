//! Getting back to a safe spot: after a knockback, or when something comes.

use bevy::prelude::*;

use super::{Agent, REACTION, RETRY, goal::Trip, plan_of, route::Goal, safety::Care};
use crate::{
    area::point,
    graph::{Action, SpotId},
    navigator::{NavStatus, Plan},
    trial::{
        flood::Flood,
        leap::{Leap, Start, Tricks},
        pilot::Attempt,
        state::{Input, State},
    },
};

/// It tries this many of the most useful spots, and as many of the nearest.
const CANDIDATES: usize = 4;
/// If none of them works, it searches for this many steps.
const SEARCH: u64 = 5000;
/// No fall is followed for more seconds than this.
const LONGEST_FALL: f32 = 4.0;

impl Agent<'_> {
    pub(super) fn recover(&mut self, state: &State) -> NavStatus {
        let floor = state.actor.grounded.entity();
        if self.loose.iter().any(|(entity, _)| Some(*entity) == floor) {
            self.memory.plan =
                self.get_off(state).unwrap_or_else(|| self.give_up(state, 2.0 * RETRY));
            return NavStatus::Waiting;
        }
        let is_new_here = !self.knows_surroundings(state);
        let plan = if is_new_here { None } else { self.find_way_back(state) };
        self.care = Care::Desperate;
        let plan = plan.or_else(|| self.come_down(state));
        self.memory.plan = plan.unwrap_or_else(|| self.give_up(state, REACTION));
        self.memory.seconds = None;
        if is_new_here { NavStatus::Searching } else { NavStatus::Recovering }
    }

    /// With as much care as it can afford.
    fn find_way_back(&mut self, state: &State) -> Option<Plan> {
        if self.care != Care::Desperate
            && let Some(plan) = self.aim_back(state)
        {
            return Some(plan);
        }
        self.care = Care::Desperate;
        self.aim_back(state).or_else(|| self.search_back(state))
    }

    /// From a floor whose motion cannot be foreseen, it only takes a short jump that starts at once.
    fn get_off(&mut self, state: &State) -> Option<Plan> {
        let (graph, target) = (self.pilot.graph, self.memory.order.map(|order| order.place));
        let is_useful = |agent: &mut Self, spot: SpotId| {
            let is_nearer =
                |to: Vec2| graph[spot].place.position.distance(to) < state.position().distance(to);
            agent.goal().is_some_and(|goal| {
                agent.memory.seconds.is_some() && agent.router.cost(spot, goal).is_finite()
            }) || target.is_none_or(is_nearer)
        };
        let hop = Action::Leap(Leap { start: Start::Jump, is_full: true, ..default() });
        self.candidates(state).into_iter().find_map(|spot| {
            let (place, mut attempt) = (graph[spot].place, Attempt::from(state.clone()));
            let offset = state.offset_to(place.position);
            let is_easy = offset.x.abs() < 0.6 * self.pilot.gait.span(offset.y);
            let landing = (is_easy && is_useful(self, spot))
                .then(|| self.pilot.fly(&mut attempt, &hop, &place))??;
            let is_good = landing == spot && self.is_safe(&attempt.state, &place);
            is_good.then(|| plan_of(attempt, place, true))
        })
    }

    fn aim_back(&mut self, state: &State) -> Option<Plan> {
        let (graph, gait) = (self.pilot.graph, self.pilot.gait);
        // One that has just been pushed off a ledge can still jump.
        let starts =
            (!state.is_supported()).then_some(Start::Falling).into_iter().chain([Start::Jump]);
        let tricks = [default()].into_iter().chain(Tricks::all_of(gait).last());
        let leaps = tricks.flat_map(|tricks| {
            starts
                .clone()
                .map(move |start| Action::Leap(Leap { start, is_full: true, detour: 0, tricks }))
        });
        let walk = state.is_supported().then_some(Action::Walk);
        let (candidates, mut fallback) = (self.candidates(state), None);
        for action in walk.into_iter().chain(leaps) {
            for &spot in &candidates {
                let (place, mut attempt) = (&graph[spot].place, Attempt::from(state.clone()));
                let landing = match action {
                    Action::Walk => {
                        let walked =
                            self.pilot.walk(&mut attempt, place, 0.3, self.pilot.ticks_in(1.0));
                        (walked == Some(true) && !attempt.steps.is_empty()).then_some(spot)
                    }
                    _ => self.pilot.fly(&mut attempt, &action, place),
                };
                let Some(landing) = landing else { continue };
                let is_meant = self.pilot.has_landed_by(&attempt.state, landing, place);
                if (is_meant || fallback.is_none())
                    && self.is_safe(&attempt.state, &graph[landing].place)
                {
                    fallback = Some(plan_of(attempt, graph[landing].place, true));
                    if is_meant {
                        return fallback;
                    }
                }
            }
        }
        fallback
    }

    /// Jumps over or onto whatever is in the way, if that gains on its path, and arrives no
    /// more than `loss` seconds later than that would have.
    pub(super) fn improvise(&mut self, state: &State, trip: &Trip, loss: f32) -> Option<Plan> {
        let (graph, goal) = (self.pilot.graph, self.goal()?);
        let cost = self.router.cost(trip.path[0], goal);
        let now = cost - 0.5 * self.pilot.gait.unit / self.pilot.gait.cruise_speed;
        let limit = self.router.times(&trip.path).last()? + loss;
        let mut candidates = self.candidates(state);
        candidates.retain(|&spot| {
            let flight = self.pilot.gait.travel_time(state.offset_to(graph[spot].place.position));
            let cost = self.router.cost(spot, goal);
            cost < now && flight + 0.8 * cost <= limit
        });
        let hops = [false, true].map(|is_full| Leap { start: Start::Jump, is_full, ..default() });
        let tries = candidates.into_iter().flat_map(|spot| hops.map(|hop| (spot, hop)));
        tries.into_iter().find_map(|(spot, hop)| {
            let mut attempt = Attempt::from(state.clone());
            let landing = self.pilot.fly(&mut attempt, &Action::Leap(hop), &graph[spot].place)?;
            let (place, seconds) =
                (graph[landing].place, attempt.steps.len() as f32 * graph.profile.dt);
            let is_good = self.router.cost(landing, goal) < now
                && self.router.timed_path(landing, goal, seconds)?.1 <= limit
                && self.is_safe(&attempt.state, &place);
            is_good.then(|| plan_of(attempt, place, true))
        })
    }

    /// The end of its path.
    fn goal(&self) -> Option<Goal> {
        let last = *self.memory.path.last()?;
        Some(self.pilot.graph.get(last)?.place.mover().map_or(Goal::Spot(last), Goal::Mover))
    }

    /// The spots that it might get to in one flight.
    fn candidates(&mut self, state: &State) -> Vec<SpotId> {
        let (graph, gait) = (self.pilot.graph, self.pilot.gait);
        let goal = self.goal();
        let (velocity, falls) = (state.velocity(), state.actor.body.falls);
        let grace = gait.gravity * gait.coyote_ticks as f32 * graph.profile.dt;
        let may_jump = state.is_supported() || (-grace..=0.0).contains(&velocity.y);
        let rise =
            if may_jump { (2.0 * gait.gravity * gait.jump_height).sqrt() } else { velocity.y };
        let mut ranked = Vec::new();
        for (spot, place) in graph.spots_in(point(state.position()).inflate(12.0 * gait.unit)) {
            let offset = state.offset_to(place.position);
            let peak = rise.max(0.0) * rise / (2.0 * gait.gravity) + gait.extra.y;
            let seconds = gait.fall_time(rise, gait.extra.y - offset.y);
            let drift = 0.5 * (velocity.x * offset.x.signum() - gait.top_speed);
            let range = (gait.top_speed + drift.max(-0.3 * gait.top_speed)) * seconds
                + gait.extra.x
                + gait.unit;
            let is_now = self
                .pilot
                .where_is(place, state, self.pilot.ticks_in(seconds.min(1.0)))
                .abs_diff_eq(place.position, gait.unit);
            if place.falls == falls
                && is_now
                && offset.y <= peak + 0.2 * gait.unit
                && offset.x.abs() <= range
            {
                let time = offset.length() / gait.top_speed;
                let onward = goal.map_or(0.0, |goal| self.router.cost(spot, goal).min(1e3));
                ranked.push([(onward + 1.5 * time, spot), (time, spot)]);
            }
        }
        let mut best: Vec<SpotId> = Vec::new();
        for way in 0..2 {
            ranked.sort_unstable_by_key(|ranks| (ranks[way].0.to_bits(), ranks[way].1));
            let new = ranked.iter().map(|ranks| ranks[way].1).filter(|spot| !best.contains(spot));
            best.extend(new.take(CANDIDATES).collect::<Vec<_>>());
        }
        best
    }

    fn search_back(&mut self, state: &State) -> Option<Plan> {
        let (graph, mut flood) = (self.pilot.graph, Flood::default());
        let bounds = point(state.position()).inflate(24.0 * self.pilot.gait.unit);
        let until = self.pilot.timeline.steps + SEARCH;
        flood.start_from(state.clone(), 0, false);
        while self.pilot.timeline.steps < until {
            let node = flood.pop()?;
            for (landed, spot) in flood.expand(&node, &mut self.pilot, bounds, |_| true) {
                let (place, mut attempt) = (graph[spot].place, Attempt::from(state.clone()));
                if self.is_safe(&landed.state, &place) {
                    self.pilot.fly(&mut attempt, &Action::Script(flood.script(&landed)), &place)?;
                    return Some(plan_of(attempt, place, true));
                }
            }
        }
        None
    }

    /// Holds one direction until it is on any floor, whether or not the graph has a spot there.
    fn come_down(&mut self, state: &State) -> Option<Plan> {
        [0.0, -1.0, 1.0].into_iter().find_map(|x| {
            let mut attempt = Attempt::from(state.clone());
            for _ in 0..self.pilot.ticks_in(LONGEST_FALL) {
                self.pilot.press(&mut attempt, Input::new(x, 0.0, 0))?;
                if attempt.state.is_supported() {
                    let place = self.pilot.place_of(&attempt.state);
                    let is_safe = self.is_safe(&attempt.state, &place);
                    let plan =
                        plan_of(self.hold(attempt, &place, self.pilot.ticks_in(0.1))?, place, true);
                    return is_safe.then_some(plan);
                }
            }
            None
        })
    }

    /// Presses nothing for a moment, as a search on every tick would be wasted.
    pub(super) fn give_up(&mut self, state: &State, seconds: f32) -> Plan {
        let mut attempt = Attempt::from(state.clone());
        for _ in 0..self.pilot.ticks_in(seconds).max(1) {
            self.pilot.press(&mut attempt, default());
        }
        Plan { steps: attempt.steps.into(), done: 0, is_flight: true, end: None }
    }
}
