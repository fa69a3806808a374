//! Proves edges, by playing them from rest.

use bevy::prelude::*;

use super::Surveyor;
use crate::{
    area::point,
    graph::{Action, Edge, Footing, Place, SpotId},
    scene::mover::Mover,
    trial::{
        leap::Leap,
        pilot::{Attempt, Pilot},
    },
};

/// No walk to the next spot takes more seconds than this.
const LONGEST_WALK: f32 = 2.0;
/// An edge that a mover may be in the way of is tried at this many moments of its period.
const MOMENTS: u32 = 8;
/// A leap from one mover to another is looked for in this many of the first one's periods.
const LAPS: u32 = 8;
/// The share of its period that the wait for a mover is taken to be, before the time is known.
pub(super) const LIKELY_WAIT: f32 = 0.1;

/// What came of playing an action.
pub(super) enum Trial {
    Works(Edge),
    /// It ended at another spot, after this many seconds.
    Strays(SpotId, f32),
    Fails,
}

impl Surveyor<'_> {
    pub(super) fn link_area(&self, spot: SpotId) -> Rect {
        let place = &self.graph[spot].place;
        let reach = if place.ride.is_some() { 5.0 } else { 2.5 };
        point(place.position).inflate(reach * self.graph.profile.gait.unit)
    }

    pub(super) fn link(&mut self, from: SpotId) {
        let (place, old) = (self.graph[from].place, self.graph[from].edges.clone());
        old.iter().for_each(|edge| self.graph.disconnect(from, edge.to));
        self.survey.notes[from as usize].is_calm =
            self.with_pilot(from, true, |pilot| is_calm(pilot, &place));
        let flights = old.into_iter().filter(|edge| edge.action.is_flight());
        let walks = self.neighbours(from).into_iter().map(|to| (to, Action::Walk));
        let ride = self.next_stage(from, &place).map(|to| (to, Action::Ride));
        for (to, action) in walks.chain(ride).chain(flights.map(|edge| (edge.to, edge.action))) {
            if self.graph.edge(from, to).is_none()
                && let Trial::Works(edge) = self.prove(from, &action, to)
            {
                self.connect(from, edge);
            }
        }
    }

    pub(super) fn connect(&mut self, from: SpotId, edge: Edge) {
        self.survey.reach(edge.to);
        self.graph.connect(from, edge);
    }

    /// The spots that a character might walk, climb or swim to directly.
    fn neighbours(&self, spot: SpotId) -> Vec<SpotId> {
        let (place, unit) = (&self.graph[spot].place, self.graph.profile.gait.unit);
        let near = self.graph.spots_in(self.link_area(spot)).filter(|&(id, other)| {
            let offset = place.offset_to(other).abs() / unit;
            let is_held = [place, other].iter().any(|one| one.footing == Footing::Suspended);
            let highest = if is_held { 1.45 } else { 0.3 + 1.5 * offset.x };
            id != spot && place.is_with(other) && offset.x <= 1.6 && offset.y <= highest
        });
        near.map(|(id, _)| id).collect()
    }

    fn next_stage(&self, spot: SpotId, place: &Place) -> Option<SpotId> {
        let (ride, timeline) = (place.ride?, &self.timelines[1]);
        let mover = &timeline.tracks[timeline.track_of(ride.mover)?].mover;
        let next = (ride.mover, (ride.stage + 1) % mover.stages(self.graph.profile.gait.unit));
        let reach = mover.speed * mover.period / mover.stages(self.graph.profile.gait.unit) as f32;
        let later =
            self.graph.spots_in(self.link_area(spot).inflate(reach)).filter(|(_, other)| {
                other.falls == place.falls
                    && other.ride.is_some_and(|ride| (ride.mover, ride.stage) == next)
            });
        later
            .min_by_key(|(id, other)| (place.walk_to(other).length().to_bits(), *id))
            .map(|(id, _)| id)
    }

    pub(super) fn prove(&mut self, from: SpotId, action: &Action, to: SpotId) -> Trial {
        let [source, target] = [from, to].map(|spot| self.graph[spot].place);
        if source.ride.or(target.ride).is_some() {
            return self
                .with_pilot(from, true, |pilot| play_with_movers(pilot, &source, action, to));
        }
        let (trial, area) =
            self.with_pilot(from, false, |pilot| (play(pilot, &source, 0, action, to), pilot.area));
        let reach = 0.5 * self.graph.profile.build.body.size.max_element();
        let (Trial::Works(edge), Some(period)) =
            (&trial, self.timelines[1].period_in(area.inflate(reach)))
        else {
            return trial;
        };
        let blocked = self.with_pilot(from, true, |pilot| {
            let period = pilot.ticks_in(period);
            let ticks = (0..MOMENTS).map(|moment| period * moment / MOMENTS);
            ticks
                .filter(|&tick| !matches!(play(pilot, &source, tick, action, to), Trial::Works(_)))
                .count()
        });
        // A long walk waits once, and not at each of its spots.
        let share = blocked as f32 / MOMENTS as f32;
        let wait = if action.is_flight() {
            0.5 * share * share * period
        } else {
            share * LIKELY_WAIT * period
        };
        if share < 1.0 {
            Trial::Works(Edge { cost: edge.cost + wait, ..edge.clone() })
        } else {
            Trial::Fails
        }
    }
}

fn is_calm(pilot: &mut Pilot, place: &Place) -> bool {
    let around = pilot.graph.body_at(place).inflate(0.1 * pilot.gait.unit);
    let tracks = 0..pilot.timeline.tracks.len();
    place.ride.is_none()
        && !tracks.into_iter().any(|track| pilot.timeline.ever_touches(track, around))
}

/// Plays an edge at a tick. A long flight that fails is tried a little sooner and later in that stage.
fn play_around(
    pilot: &mut Pilot,
    source: &Place,
    (tick, mover): (u32, &Mover),
    action: &Action,
    to: SpotId,
) -> Trial {
    let period = pilot.ticks_in(mover.period);
    let third = period / mover.stages(pilot.gait.unit) / 3;
    let trial = play(pilot, source, tick, action, to);
    let sooner =
        if mover.needs_rider() { tick.saturating_sub(third) } else { tick + period - third };
    let (gait, offset) = (pilot.gait, source.offset_to(&pilot.graph[to].place));
    let is_marginal =
        offset.y > gait.jump_height - gait.unit || offset.x.abs() > 0.7 * gait.span(offset.y);
    let is_longest = matches!(action, Action::Leap(Leap { is_full: true, .. }));
    let others = [sooner, tick + third].into_iter().filter(|_| is_marginal && is_longest);
    others.fold(trial, |trial, tick| match trial {
        Trial::Works(_) => trial,
        _ => play(pilot, source, tick, action, to),
    })
}

/// Plays an edge that starts or ends on a mover, at the time when both ends are there.
fn play_with_movers(pilot: &mut Pilot, source: &Place, action: &Action, to: SpotId) -> Trial {
    let (target, profile) = (&pilot.graph[to].place, &pilot.graph.profile);
    let [leaves, arrives] = [source, target].map(|place| {
        let ride = place.ride?;
        let track = pilot.timeline.track_of(ride.mover)?;
        Some((pilot.tick_of(track, ride.stage), pilot.timeline.tracks[track].mover.clone()))
    });
    let flight = profile.ticks_in(pilot.gait.travel_time(source.offset_to(target)));
    let boards =
        arrives.filter(|(_, mover)| source.mover() != Some(mover.id) && !mover.needs_rider());
    let Some((arrival, mover)) = boards else {
        let is_at_start =
            source.mover() == target.mover() || target.ride.is_none_or(|ride| ride.stage == 0);
        return match leaves {
            _ if !is_at_start => Trial::Fails,
            Some((tick, own)) => play_around(pilot, source, (tick, &own), action, to),
            None => play(pilot, source, 0, action, to),
        };
    };
    let period = profile.ticks_in(mover.period);
    let best = (arrival + period - flight % period) % period;
    let Some((first, own)) = leaves else {
        let Trial::Works(edge) = play(pilot, source, best, action, to) else { return Trial::Fails };
        let cue = (mover.phase + best as f32 * profile.dt / mover.period).fract();
        return Trial::Works(Edge {
            cue: Some(cue),
            cost: edge.cost + LIKELY_WAIT * mover.period,
            ..edge
        });
    };
    let leeway = period / mover.stages(pilot.gait.unit) / 2;
    let laps = 0..if own.needs_rider() { 1 } else { LAPS };
    let mut ticks = laps.map(|lap| first + profile.ticks_in(lap as f32 * own.period));
    let Some(tick) = ticks.find(|tick| (tick + period + leeway - best) % period <= 2 * leeway)
    else {
        return Trial::Fails;
    };
    let Trial::Works(edge) = play(pilot, source, tick, action, to) else { return Trial::Fails };
    let wait = if own.period == mover.period { 0.0 } else { own.period };
    Trial::Works(Edge { cost: edge.cost + wait, ..edge })
}

fn play(pilot: &mut Pilot, source: &Place, tick: u32, action: &Action, to: SpotId) -> Trial {
    let Some(mut attempt) = pilot.stand(source, tick) else { return Trial::Fails };
    let (target, dt) = (&pilot.graph[to].place, pilot.graph.profile.dt);
    let seconds = match action {
        Action::Walk => walk(pilot, &mut attempt, source, target),
        Action::Ride => ride(pilot, &mut attempt, target),
        Action::Leap(_) | Action::Script(_) => {
            let Some(landing) = pilot.fly(&mut attempt, action, target) else {
                return Trial::Fails;
            };
            let (flight, miss) =
                (attempt.steps.len() as f32 * dt, pilot.offset(&attempt.state, target));
            if !pilot.has_landed_by(&attempt.state, landing, target) {
                return Trial::Strays(landing, flight);
            }
            let rest = pilot.walk(&mut attempt, target, 0.3, pilot.ticks_in(LONGEST_WALK));
            let is_safe = rest == Some(true) && pilot.stop(&attempt.state, target, 0.0).is_some();
            let rest = match target.footing {
                Footing::Suspended => attempt.steps.len() as f32 * dt - flight,
                _ => miss.x.abs() / pilot.gait.cruise_speed,
            };
            is_safe.then_some(flight + rest)
        }
    };
    let Some(seconds) = seconds.map(|seconds| seconds.max(0.1 * dt)) else { return Trial::Fails };
    Trial::Works(Edge {
        to,
        action: action.clone(),
        seconds,
        cue: None,
        cost: seconds,
        failures: 0,
    })
}

/// Returns the seconds that it takes on the way to somewhere else, with no start and no stop.
fn walk(pilot: &mut Pilot, attempt: &mut Attempt, source: &Place, target: &Place) -> Option<f32> {
    pilot.walk(attempt, target, 0.1, pilot.ticks_in(LONGEST_WALK)).filter(|&is_there| is_there)?;
    let (state, across) = (&attempt.state, source.offset_to(target).x);
    let is_on_foot = source.footing != Footing::Suspended && !state.is_afloat;
    let running = state.actor.grounded.floor().filter(|_| is_on_foot).map(|floor| {
        let belt = floor.surface.conveyor * across.signum();
        across.abs() / (pilot.gait.cruise_speed * floor.surface.run_speed + belt)
    });
    let length = source.offset_to(target).length();
    let share = 1.0 - pilot.offset(state, target).length() / length;
    let measured = attempt.steps.len() as f32 * pilot.graph.profile.dt / share.max(0.5);
    Some(running.filter(|seconds| *seconds > 0.0).unwrap_or(measured))
}

fn ride(pilot: &mut Pilot, attempt: &mut Attempt, target: &Place) -> Option<f32> {
    let mover = &pilot.timeline.tracks[pilot.timeline.track_of(target.mover()?)?].mover;
    let seconds = mover.period / mover.stages(pilot.gait.unit) as f32;
    for _ in 0..pilot.ticks_in(seconds) {
        let input = pilot.steer(&attempt.state, target);
        pilot.press(attempt, input)?;
    }
    let is_aboard = pilot.place_of(&attempt.state).mover() == target.mover();
    (is_aboard && pilot.is_near(&attempt.state, target, 1.0)).then_some(seconds)
}
