//! The leg that ends a walk with a flight.

use bevy::prelude::*;

use super::{
    Agent, REACTION,
    leg::{Leg, Setback},
};
use crate::{
    graph::{Action, Edge, Footing, Place, SpotId},
    trial::{leap::Leap, pilot::Attempt, state::State},
};

/// A landing is aimed this many spots beyond its own at most.
const OVERSHOOT: usize = 4;
/// It leaps from within these shares of a unit of a spot: the sooner, the faster.
const TAKE_OFFS: [f32; 3] = [1.0, 0.5, 0.1];
/// This near, and at rest, it does what the survey did.
const EXACT: f32 = 2e-3;

impl Agent<'_> {
    /// Takes the flight that a path starts with, from as early as it works.
    pub(super) fn leap(
        &mut self,
        mut attempt: Attempt,
        edge: &Edge,
        path: &[SpotId],
    ) -> Result<Leg, Setback> {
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
            () if near.contains(&landing) => graph[landing].place,
            () if self.pilot.has_landed_by(&attempt.state, landing, target) => *target,
            () if graph[landing].edges.iter().any(leads_on) => graph[landing].place,
            () => return None,
        };
        let end = beyond.filter(|_| near.contains(&landing)).unwrap_or(end);
        let leg = Leg { attempt, end, is_flight: true };
        // In the path of something, it may be the next leg that takes it to safety.
        (self.pilot.is_exposed(&leg.attempt.state) || self.ends_well(&leg)).then_some(leg)
    }
}
