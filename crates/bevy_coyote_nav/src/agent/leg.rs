//! Turns the start of a path into inputs.

use bevy::prelude::*;

use super::{Agent, REACTION, RETRY, plan_of};
use crate::{
    graph::{Footing, Place, SpotId},
    navigator::Plan,
    trial::{pilot::Attempt, state::State},
};

/// Where it cannot stop, it plans this many legs ahead to somewhere that it can.
const MOST_LEGS: usize = 12;
/// A walk is aimed this many spots ahead at most.
const LONGEST_RUN: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Setback {
    /// A mover will be there in this many seconds.
    Early(f32),
    /// With the edge that is to blame, if there is one.
    Blocked(Option<[SpotId; 2]>),
}

pub(super) struct Leg {
    pub attempt: Attempt,
    /// Where it would stop afterwards.
    pub end: Place,
    pub is_flight: bool,
}

impl Agent<'_> {
    pub(super) fn travel(
        &mut self,
        state: &State,
        mut path: &[SpotId],
        end: &Place,
    ) -> Result<Plan, Setback> {
        let (mut attempt, first) = (Attempt::from(state.clone()), path.first_chunk().copied());
        let mut is_flight = false;
        for count in 0..MOST_LEGS {
            let leg = self.leg(attempt, path, end).map_err(|setback| match setback {
                Setback::Early(_) if count > 0 => Setback::Early(0.0),
                _ => setback,
            })?;
            is_flight |= leg.is_flight;
            if self.ends_well(&leg) {
                return Ok(plan_of(leg.attempt, leg.end, is_flight || count > 0));
            }
            attempt = leg.attempt;
            let here = self.pilot.locate(&attempt.state);
            let Some(at) = path.iter().position(|&spot| Some(spot) == here) else { break };
            path = &path[at..];
        }
        Err(Setback::Blocked(first))
    }

    /// Plays a whole path, if nothing holds it up.
    pub(super) fn follow(&mut self, state: &State, mut path: &[SpotId]) -> Option<Attempt> {
        let (end, mut attempt) =
            (self.pilot.graph[*path.last()?].place, Attempt::from(state.clone()));
        for _ in 0..2 * MOST_LEGS {
            let place = self.pilot.graph[path[0]].place;
            attempt = match self.leg(attempt.clone(), path, &end) {
                Ok(leg) => leg.attempt,
                Err(_) if place.ride.is_some() => {
                    self.hold(attempt, &place, self.pilot.ticks_in(RETRY).max(1))?
                }
                Err(_) => return None,
            };
            let here = self.pilot.locate(&attempt.state)?;
            if self.pilot.is_near(&attempt.state, &end, 0.1) {
                return self.pilot.stop(&attempt.state, &end, 0.0).map(|_| attempt);
            }
            let is_now = |&spot: &SpotId| {
                self.pilot.graph[spot].place.is_with(&self.pilot.graph[here].place)
            };
            let at = path
                .iter()
                .position(|&spot| spot == here)
                .or_else(|| path.iter().position(is_now))?;
            path = &path[at..];
        }
        None
    }

    pub(super) fn ends_well(&mut self, Leg { attempt, end, is_flight }: &Leg) -> bool {
        let (state, gait) = (&attempt.state, self.pilot.gait);
        let grip = state.actor.grounded.floor().map_or(0.0, |floor| floor.surface.grip);
        let skid = state.velocity().x * state.velocity().x / (2.0 * gait.braking[0] * grip);
        let ahead = self.pilot.offset(state, end).x * state.velocity().x.signum();
        let has_room = ahead > skid + gait.unit
            && self.pilot.timeline.period_in(state.bounds().inflate(skid + gait.unit)).is_none();
        // The graph has walked the floor ahead, so there is no need to try a stop on it.
        if !is_flight && has_room && self.survey.is_complete && self.loose.is_empty() {
            return true;
        }
        state.is_supported() && self.is_safe(state, end)
    }

    /// The index of the last spot that a path gets to by going straight on.
    pub(super) fn run_end(&self, path: &[SpotId], most: usize) -> usize {
        let (graph, mut heading) = (self.pilot.graph, Vec2::ZERO);
        let goes_on = |pair: &&[SpotId]| {
            let [from, to] = [pair[0], pair[1]].map(|spot| &graph[spot].place);
            let step = from.walk_to(to) / self.pilot.gait.unit;
            let is_held = [from, to].iter().any(|place| place.footing == Footing::Suspended);
            let sign = |part: f32| if part.abs() < 0.1 { 0.0 } else { part.signum() };
            let way = vec2(sign(step.x), if is_held { 2.0 + sign(step.y) } else { 0.0 });
            heading = if heading == Vec2::ZERO { way } else { heading };
            let is_walk = graph.edge(pair[0], pair[1]).is_some_and(|edge| !edge.action.is_flight());
            is_walk && (way == heading || way == Vec2::ZERO)
        };
        path.windows(2).take(most).take_while(goes_on).count()
    }

    fn leg(&mut self, start: Attempt, path: &[SpotId], end: &Place) -> Result<Leg, Setback> {
        let (graph, gait) = (self.pilot.graph, self.pilot.gait);
        let last = self.run_end(path, LONGEST_RUN);
        let (first, stop) = (&graph[path[0]].place, &graph[path[last]].place);
        let next = path.get(last + 1).and_then(|&next| graph.edge(path[last], next));
        let flight = next.filter(|edge| edge.action.is_flight());
        let gap = self.pilot.offset(&start.state, stop).length() / gait.unit;
        let near = 2.0 + gait.run_up / gait.unit;
        if let Some(edge) = flight.filter(|_| first.is_with(stop) && gap <= near) {
            return self.leap(start, edge, &path[last..]);
        }
        let mut ticks = self.pilot.ticks_in(REACTION).max(1);
        let (ends, share) = match next {
            None => ([end, stop], None),
            Some(_) if first.is_with(stop) => ([stop; 2], Some(flight.map_or(0.3, |_| near - 0.5))),
            Some(_) => {
                ticks = ticks.min(self.ticks_to_next_stage(&start.state, first));
                ([stop; 2], None)
            }
        };
        let tries = gait.lunge.map(|_| (true, ends[0])).into_iter().chain([(false, ends[0])]);
        let mut tries = tries.chain((ends[0] != ends[1]).then_some((false, ends[1])));
        let leg = tries.find_map(|(hurries, end)| {
            self.pilot.hurries = hurries;
            let attempt = self.walk(start.clone(), end, share, ticks);
            self.pilot.hurries = false;
            let leg = Leg { attempt: attempt?, end: *end, is_flight: false };
            (!hurries || self.ends_well(&leg)).then_some(leg)
        });
        leg.ok_or(Setback::Blocked(path.first_chunk().copied()))
    }

    /// Steers for a place, until it is within a share of a unit. `None` if something is in the way.
    fn walk(
        &mut self,
        mut attempt: Attempt,
        to: &Place,
        share: Option<f32>,
        ticks: u32,
    ) -> Option<Attempt> {
        let from = attempt.state.position();
        if let Some(share) = share {
            let input = self.pilot.steer(&attempt.state, to);
            self.pilot.press(&mut attempt, input)?;
            self.pilot.walk(&mut attempt, to, share, ticks - 1)?;
        } else {
            attempt = self.hold(attempt, to, ticks)?;
        }
        let (state, left) =
            (&attempt.state, self.pilot.offset(&attempt.state, to) / self.pilot.gait.unit);
        let is_at_wall =
            state.input.movement.x.abs() == 1.0 && state.is_blocked(self.pilot.gait.top_speed);
        let has_stood_still = state.position() == from && to.ride.is_none();
        (left.abs().max_element() <= 0.5 || !(is_at_wall || has_stood_still)).then_some(attempt)
    }

    fn ticks_to_next_stage(&self, state: &State, place: &Place) -> u32 {
        let timeline = &*self.pilot.timeline;
        let Some(track) = place.mover().and_then(|id| timeline.track_of(id)) else { return 1 };
        let mover = &timeline.tracks[track].mover;
        let stages = mover.stages(self.pilot.gait.unit) as f32;
        let left = 1.0 - (timeline.phase_of(track, state) * stages + 0.5).fract();
        1 + self.pilot.ticks_in(left * mover.period / stages)
    }
}
