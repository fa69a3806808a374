//! What a character does next. It only plays inputs that it has just tried from its real state.

mod escape;
pub(crate) mod goal;
mod leg;
mod roam;
pub(crate) mod route;
pub(crate) mod safety;
mod take_off;

use bevy::prelude::*;
use bevy_coyote::CharacterState;

use crate::{
    area::touches,
    graph::{Place, SpotId},
    navigator::{Memory, NavStatus, Plan},
    survey::{Reports, Survey},
    trial::{
        pilot::{Attempt, Pilot, Step},
        state::State,
    },
};
use goal::{Order, Trip};
use leg::Setback;
use route::Router;
use safety::Care;

/// On the ground, it thinks again after this many seconds.
const REACTION: f32 = 0.2;
/// It tries an edge that is blocked again after this many seconds.
const RETRY: f32 = 0.04;
/// It gives an edge this many seconds to start working, as a cooldown may be in the way.
const PATIENCE: f32 = 0.4;

pub(crate) struct Agent<'a> {
    pub pilot: Pilot<'a>,
    pub router: Router<'a>,
    pub survey: &'a Survey,
    pub memory: &'a mut Memory,
    pub reports: &'a mut Reports,
    /// The things whose motion cannot be foreseen.
    pub loose: &'a [(Entity, Rect)],
    pub tick: u32,
    pub care: Care,
}

impl Agent<'_> {
    /// Makes a new plan, and returns the new status.
    pub fn think(&mut self, state: State, order: Order, was: NavStatus) -> NavStatus {
        if self.memory.plan.is_flight && self.resume(&state) {
            return was;
        }
        let Some(here) = self.locate(&state) else { return self.recover(&state) };
        if state.actor.character_state().is_some_and(CharacterState::is_locked) {
            self.memory.plan = self.give_up(&state, RETRY);
            return NavStatus::Recovering;
        }
        let trip = self.trip(&state, here, order, was);
        self.show(&trip);
        if let Some(status) = self.go(&state, here, &trip) {
            return status;
        }
        if let Some((attempt, haven)) =
            self.way_out(&state).filter(|(way, _)| !way.steps.is_empty())
        {
            self.memory.plan = plan_of(attempt, haven, true);
            return NavStatus::Recovering;
        }
        self.care = Care::Desperate;
        self.go(&state, here, &trip).unwrap_or_else(|| self.recover(&state))
    }

    /// Goes on along a path, or waits. `None` if neither is safe.
    fn go(&mut self, state: &State, here: SpotId, trip: &Trip) -> Option<NavStatus> {
        let setback = match self.travel(state, &trip.path, &trip.end) {
            Ok(plan) => {
                let far = 8.0 * self.pilot.gait.unit;
                let is_past = |(at, _): &mut (Vec2, f32)| at.distance(state.position()) > far;
                self.memory
                    .blocked
                    .take_if(|block| plan.is_flight || trip.path.len() == 1 || is_past(block));
                self.memory.plan = plan;
                return Some(trip.status);
            }
            Err(setback) => setback,
        };
        let waited = self.memory.blocked.map_or(0.0, |(_, seconds)| seconds);
        let is_riding = self.pilot.graph[here].place.ride.is_some();
        let (seconds, loss) = match setback {
            Setback::Early(seconds) => {
                (seconds.min(REACTION), (seconds > 1.5 * REACTION).then_some(-REACTION))
            }
            Setback::Blocked(_) if is_riding => (RETRY, None),
            // A crowd that waits must not cost much more than one that runs.
            Setback::Blocked(_) => {
                ((0.5 * waited).clamp(RETRY, 0.6 * REACTION), Some(1.0 + waited))
            }
        };
        let is_due = self.tick.wrapping_sub(self.memory.improvised_at)
            >= self.pilot.ticks_in(2.0 * REACTION);
        let loss = loss.filter(|_| is_due).inspect(|_| self.memory.improvised_at = self.tick);
        if let Some(plan) = loss.and_then(|loss| self.improvise(state, trip, loss)) {
            self.memory.plan = plan;
            return Some(trip.status);
        }
        if let Setback::Blocked(Some(edge)) = setback {
            self.note_block(state, edge, seconds);
        }
        self.memory.plan = self.wait(state, here, seconds)?;
        Some(if trip.status == NavStatus::Moving { NavStatus::Waiting } else { trip.status })
    }

    /// Tells the survey where the character is, if it does not know.
    pub fn locate(&mut self, state: &State) -> Option<SpotId> {
        let here = self.pilot.locate(state);
        match here {
            Some(spot) if !self.survey.is_reached(spot) => self.reports.visits.push(spot),
            None if !self.knows_surroundings(state) => self.reports.strays.push(state.position()),
            _ => {}
        }
        here
    }

    fn knows_surroundings(&self, state: &State) -> bool {
        let around = state.bounds().inflate(2.0 * self.pilot.gait.unit);
        self.survey.is_charted(self.pilot.graph, around)
    }

    /// Keeps the rest of a flight that something has disturbed, if it still ends well.
    fn resume(&mut self, state: &State) -> bool {
        let (plan, mut attempt) = (self.memory.plan.clone(), Attempt::from(state.clone()));
        let Some(end) = plan.end.filter(|_| !plan.rest().is_empty()) else { return false };
        let works =
            plan.rest().iter().all(|step| self.pilot.press(&mut attempt, step.input).is_some())
                && attempt.state.is_supported()
                && attempt
                    .state
                    .position()
                    .abs_diff_eq(plan.steps[plan.steps.len() - 1].position, self.pilot.gait.unit)
                && self.is_safe(&attempt.state, &end);
        if works {
            self.memory.plan = plan_of(attempt, end, true);
        }
        works
    }

    fn show(&mut self, trip: &Trip) {
        let (graph, memory) = (self.pilot.graph, &mut *self.memory);
        memory.path.clone_from(&trip.path);
        memory.points.clear();
        memory.points.extend(trip.path.iter().map(|&spot| graph[spot].place.position));
        memory.points.last_mut().into_iter().for_each(|last| *last = trip.end.position);
        memory.seconds = trip.seconds;
        if !self.survey.is_complete {
            self.reports
                .visits
                .extend(trip.path.iter().filter(|&&spot| self.survey.is_stale(spot)));
        }
    }

    /// Stays about where it is, if that is safe.
    fn wait(&mut self, state: &State, here: SpotId, seconds: f32) -> Option<Plan> {
        let ticks = self.pilot.ticks_in(seconds).max(1);
        let places = [self.pilot.place_of(state), self.pilot.graph[here].place];
        places.into_iter().find_map(|place| {
            let attempt = self.hold(state.clone().into(), &place, ticks)?;
            self.is_safe(&attempt.state, &place).then(|| plan_of(attempt, place, false))
        })
    }

    /// Steers for a place for this many ticks. `None` if it is lost, or falls.
    fn hold(&mut self, mut attempt: Attempt, place: &Place, ticks: u32) -> Option<Attempt> {
        for left in (0..ticks).rev() {
            let (input, before) =
                (self.pilot.steer(&attempt.state, place), attempt.state.position());
            self.pilot.press(&mut attempt, input).filter(|()| attempt.state.air_ticks <= 1)?;
            let position = attempt.state.position();
            if position == before
                && input.movement == Vec2::ZERO
                && !self.pilot.is_exposed(&attempt.state)
            {
                attempt.steps.extend((0..left).map(|_| Step { input, position }));
                attempt.state.tick += left;
                break;
            }
        }
        Some(attempt)
    }

    /// Reports an edge that has not worked for longer than anything that moves could explain.
    fn note_block(&mut self, state: &State, edge: [SpotId; 2], seconds: f32) {
        let (_, waited) = self.memory.blocked.get_or_insert((state.position(), 0.0));
        *waited += seconds;
        let [from, to] = edge.map(|spot| self.pilot.graph[spot].place);
        let area =
            Rect::from_corners(from.position, to.position).inflate(2.0 * self.pilot.gait.unit);
        let period = self.pilot.timeline.period_in(area);
        let patience =
            PATIENCE + if from.ride.is_some() { 0.25 } else { 1.2 } * period.unwrap_or(0.0);
        if *waited > patience && !self.loose.iter().any(|(_, bounds)| touches(*bounds, area)) {
            self.reports.failures.push((edge[0], edge[1], period.is_some()));
            self.memory.blocked = None;
        }
    }
}

fn plan_of(attempt: Attempt, end: Place, is_flight: bool) -> Plan {
    Plan { steps: attempt.steps.into(), done: 0, is_flight, end: Some(end) }
}
