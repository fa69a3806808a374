//! Turns the start of a path into inputs.

use bevy::prelude::*;

use super::{Agent, REACTION, RETRY, plan_of};
use crate::{
    graph::{Action, Edge, Footing, Place, SpotId},
    navigator::Plan,
    trial::{leap::Leap, pilot::Attempt, state::State},
};

/// Where it cannot stop, it plans this many legs ahead to somewhere that it can.
const MOST_LEGS: usize = 12;
/// A walk is aimed this many spots ahead at most, and a landing this many beyond its own.
const LONGEST_RUN: usize = 24;
const OVERSHOOT: usize = 4;
/// It leaps from within these shares of a unit of a spot: the sooner, the faster.
const TAKE_OFFS: [f32; 3] = [1.0, 0.5, 0.1];
/// This near, and at rest, it does what the survey did.
const EXACT: f32 = 2e-3;

#[derive(Clone, Copy)]
pub(super) enum Setback {
    /// A mover will be there in this many seconds.
    Early(f32),
    /// With the edge that is to blame, if there is one.
    Blocked(Option<[SpotId; 2]>),
}

struct Leg {
    attempt: Attempt,
    /// Where it would stop afterwards.
    end: Place,
    is_flight: bool,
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

    fn ends_well(&mut self, Leg { attempt, end, is_flight }: &Leg) -> bool {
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
    fn run_end(&self, path: &[SpotId], most: usize) -> usize {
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
        let is_at_wall = state.actor.state.is_against_wall()
            && state.is_grounded()
            && state.input.movement.x.abs() == 1.0
            && state.velocity().x.abs() < 0.05 * self.pilot.gait.top_speed;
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

    /// Takes the flight that a path starts with, from as early as it works.
    fn leap(&mut self, mut attempt: Attempt, edge: &Edge, path: &[SpotId]) -> Result<Leg, Setback> {
        let (graph, dt) = (self.pilot.graph, self.pilot.graph.profile.dt);
        let (source, begun) = (&graph[path[0]].place, attempt.steps.len());
        let approach =
            self.pilot.offset(&attempt.state, source).x.abs() / self.pilot.gait.top_speed;
        let wait = self
            .router
            .wait_for(edge, attempt.state.tick as f32 * dt + approach)
            .filter(|wait| *wait > 0.1);
        let is_there = self.is_at_rest(&attempt.state, source);
        if let Some(wait) = wait.filter(|_| is_there) {
            return Err(Setback::Early(wait - 0.08));
        }
        let (start, blocked) = (attempt.clone(), Setback::Blocked(Some([path[0], edge.to])));
        if is_there {
            return self.fly_on(&start, edge, &path[1..]).ok_or(blocked);
        }
        if let (Action::Leap(leap), None) = (&edge.action, wait) {
            let heading =
                leap.start.run().unwrap_or(source.offset_to(&graph[edge.to].place).x.signum());
            let (mut tried_at, is_run) = (None, leap.start.run().is_some());
            let shares = match () {
                () if is_run => &[f32::MAX, 0.1][..],
                () if source.ride.is_some() => &TAKE_OFFS[1..2],
                () => &TAKE_OFFS,
            };
            for &share in shares {
                if self.approach(&mut attempt, source, heading, share).is_none() {
                    break;
                }
                if tried_at.replace(attempt.steps.len()) != Some(attempt.steps.len())
                    && let Some(leg) = self.fly_on(&attempt, edge, &path[1..])
                {
                    return Ok(leg);
                }
            }
        }
        let (mut attempt, most) = (start, self.pilot.ticks_in(REACTION).max(1) as usize);
        while attempt.steps.len() < begun + most && !self.is_at_rest(&attempt.state, source) {
            let input = self.pilot.steer(&attempt.state, source);
            self.pilot
                .press(&mut attempt, input)
                .filter(|()| attempt.state.air_ticks <= 1)
                .ok_or(blocked)?;
        }
        let is_stuck =
            attempt.steps[begun..].iter().all(|step| step.position == attempt.state.position());
        if is_stuck && attempt.steps.len() == begun + most {
            Err(blocked)
        } else {
            Ok(Leg { attempt, end: *source, is_flight: false })
        }
    }

    fn is_at_rest(&mut self, state: &State, place: &Place) -> bool {
        let is_steady = place.ride.is_none()
            && state.floor_speed == 0.0
            && !state.is_afloat
            && state.actor.acceleration.0 == Vec2::ZERO;
        self.pilot.is_near(state, place, if is_steady { EXACT } else { 0.1 })
            && self.pilot.is_still(state, place)
    }

    /// Goes to within a share of a unit of a take-off, at full speed if that is the way to go on.
    fn approach(
        &mut self,
        attempt: &mut Attempt,
        source: &Place,
        heading: f32,
        share: f32,
    ) -> Option<()> {
        for _ in 0..self.pilot.ticks_in(1.0) {
            let ahead =
                self.pilot.offset(&attempt.state, source).x * heading / self.pilot.gait.unit;
            let is_on_foot = source.footing != Footing::Suspended && attempt.state.is_grounded();
            let runs_through = is_on_foot && ahead > -0.1;
            if runs_through && ahead <= share
                || self.pilot.is_near(&attempt.state, source, share.min(1.0))
            {
                return Some(());
            }
            let mut input = self.pilot.steer(&attempt.state, source);
            input.movement.x = if runs_through { heading } else { input.movement.x };
            self.pilot.press(attempt, input).filter(|()| attempt.state.air_ticks <= 1)?;
        }
        None
    }

    /// Aims a little further along the path first, which keeps its speed through the landing.
    fn fly_on(&mut self, start: &Attempt, edge: &Edge, path: &[SpotId]) -> Option<Leg> {
        let graph = self.pilot.graph;
        let further = path[self.run_end(path, OVERSHOOT)];
        let is_direct = matches!(edge.action, Action::Leap(Leap { detour: 0, .. }));
        let is_on_foot =
            [edge.to, further].iter().all(|&spot| graph[spot].place.footing != Footing::Suspended);
        let is_worth_a_try = further != edge.to && self.memory.blocked.is_none();
        let beyond = (is_worth_a_try && is_direct && is_on_foot).then(|| graph[further].place);
        beyond.map(Some).into_iter().chain([None]).find_map(|beyond| {
            self.pilot.beyond = beyond;
            self.land_on(start.clone(), edge, path)
        })
    }

    /// Plays a flight, which must come down somewhere on a path and be able to stop there.
    fn land_on(&mut self, mut attempt: Attempt, edge: &Edge, path: &[SpotId]) -> Option<Leg> {
        let (graph, target) = (self.pilot.graph, &self.pilot.graph[edge.to].place);
        let landing = self.pilot.fly(&mut attempt, &edge.action, target);
        let beyond = self.pilot.beyond.take();
        let (landing, near) = (landing?, &path[..path.len().min(3 * OVERSHOOT)]);
        let leads_on = |edge: &Edge| !edge.action.is_flight() && near.contains(&edge.to);
        let end = match () {
            _ if near.contains(&landing) => graph[landing].place,
            _ if self.pilot.has_landed_by(&attempt.state, landing, target) => *target,
            _ if graph[landing].edges.iter().any(leads_on) => graph[landing].place,
            _ => return None,
        };
        let end = beyond.filter(|_| near.contains(&landing)).unwrap_or(end);
        let leg = Leg { attempt, end, is_flight: true };
        // In the path of something, it may be the next leg that takes it to safety.
        (self.pilot.is_exposed(&leg.attempt.state) || self.ends_well(&leg)).then_some(leg)
    }
}
