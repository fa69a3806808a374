//! A solid or a zone that moves. The search leaps about in time, so its past is kept.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{PlacedSolid, PlacedZone, Shuttle, Simulation, Turning};

use crate::state::State;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mover {
    Solid(Entity),
    Zone(usize),
}

pub(crate) struct Track {
    pub mover: Mover,
    /// All that it ever covers.
    pub sweep: Rect,
    /// From its position. If it turns, this covers every angle.
    shape: Rect,
    /// As of the last of `stops`.
    shuttle: Option<Shuttle>,
    /// After each tick that it has run.
    stops: Vec<Stop>,
    /// After each tick. It is empty if it does not turn.
    turnings: Vec<Turning>,
    /// If it waits for a rider, each attempt has a clock for it, at this place in [`State::clocks`].
    pub clock: Option<usize>,
    /// The move that it has made in the simulation.
    placed_at: Moment,
    tick: Duration,
    /// Its path, and its turning, unless that changes nothing.
    cycles: [Option<Cycle>; 2],
    /// The farthest that any point of it goes in a tick.
    pub pace: f32,
}

#[derive(Clone, Copy)]
struct Stop {
    position: Vec2,
    /// The ticks since it last waited.
    ticks_out: u32,
    is_waiting: bool,
}

/// One tick, and the stops that it goes between.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    pub tick: u32,
    pub stops: [u32; 2],
}

#[derive(Clone, Copy)]
struct Cycle {
    laps_a_tick: f64,
    length: f32,
}

impl Track {
    pub fn of_solid(placed: PlacedSolid, tick: Duration) -> Option<Self> {
        let PlacedSolid { entity, solid, position, shuttle, turning, .. } = placed;
        let corners = || solid.pieces().into_iter().flat_map(|piece| piece.corners);
        let shape = turning.map_or_else(|| solid.bounds(), |_| around_every_angle(corners()));
        let mut track = Self::new(Mover::Solid(entity), shape, position, shuttle, turning, tick)?;
        track.cycles[1].take_if(|_| solid.is_circle());
        Some(track)
    }

    pub fn of_zone(index: usize, placed: &PlacedZone, tick: Duration) -> Option<Self> {
        let (PlacedZone { position, shuttle, turning, .. }, now) = (placed, placed.bounds());
        let shape = match turning {
            Some(_) => around_every_angle(placed.corners().into_iter()),
            None => Rect { min: now.min - position, max: now.max - position },
        };
        Self::new(Mover::Zone(index), shape, *position, shuttle.as_ref(), turning.as_ref(), tick)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stops[..]) + size_of_val(&self.turnings[..])
    }

    /// `None` if it never moves.
    fn new(
        mover: Mover,
        shape: Rect,
        position: Vec2,
        shuttle: Option<&Shuttle>,
        turning: Option<&Turning>,
        tick: Duration,
    ) -> Option<Self> {
        let shuttle = shuttle.filter(|shuttle| shuttle.speed > 0.0 && shuttle.round_trip() > 0.0);
        if shuttle.is_none() && turning.is_none() {
            return None;
        }
        let at = |position: Vec2| Rect { min: position + shape.min, max: position + shape.max };
        let stops = shuttle
            .iter()
            .flat_map(|path| path.stops().iter().map(|stop| path.origin(position) + stop));
        let (seconds, radius) = (tick.as_secs_f64(), shape.max.x);
        let cycle = |period: f64, length: f32| Cycle { laps_a_tick: seconds / period, length };
        let spin = turning.filter(|turning| turning.speed != 0.0);
        let speed = shuttle.map_or(0.0, |shuttle| shuttle.speed)
            + spin.map_or(0.0, |spin| spin.speed.abs() * radius);
        Some(Self {
            mover,
            sweep: stops.fold(at(position), |sweep, stop| sweep.union(at(stop))),
            shape,
            stops: vec![Stop {
                position,
                ticks_out: 0,
                is_waiting: shuttle.is_some_and(Shuttle::is_waiting),
            }],
            shuttle: shuttle.cloned(),
            turnings: turning.into_iter().copied().collect(),
            clock: None,
            placed_at: Moment { tick: 0, stops: [0; 2] },
            tick,
            cycles: [
                shuttle.map(|shuttle| cycle(shuttle.period(), shuttle.round_trip() as f32)),
                spin.map(|spin| {
                    cycle(spin.period().into(), radius * spin.period() * spin.speed.abs())
                }),
            ],
            pace: speed * tick.as_secs_f32(),
        })
    }

    pub fn needs_rider(&self) -> bool {
        self.shuttle.as_ref().is_some_and(Shuttle::starts_when_stood_on)
    }

    /// Whether it sets off when the character stands on `ridden`, if both are waiting.
    pub fn starts_with(&self, ridden: &Self, state: &State) -> bool {
        let waiting = |track: &Self| {
            let stop = Some(track.stop(track.clock_in(state))).filter(|stop| stop.is_waiting)?;
            Some((track.shuttle.as_ref()?.at_start(), stop.position))
        };
        let both = waiting(self).zip(waiting(ridden));
        both.is_some_and(|((own, position), (other, at))| own.starts_with(position, &other, at))
    }

    /// For how many ticks it has run, in one attempt.
    pub fn clock_in(&self, state: &State) -> u32 {
        self.clock.map_or(state.tick, |place| state.clocks[place])
    }

    pub fn is_waiting(&self, state: &State) -> bool {
        self.stop(self.clock_in(state)).is_waiting
    }

    /// Works out its path up to this many ticks of running.
    pub fn extend_to(&mut self, clock: u32) {
        let Some(shuttle) = &mut self.shuttle else { return };
        while self.stops.len() <= clock as usize {
            let last = self.stops[self.stops.len() - 1];
            if last.is_waiting && shuttle.starts_when_stood_on() {
                shuttle.start();
            }
            let position = shuttle.advance(last.position, self.tick);
            let ticks_out = if last.is_waiting { 1 } else { last.ticks_out + 1 };
            self.stops.push(Stop { position, ticks_out, is_waiting: shuttle.is_waiting() });
        }
    }

    /// Where it is at a time that has been worked out.
    pub fn position(&self, clock: u32) -> Vec2 {
        self.stop(clock).position
    }

    pub fn bounds(&self, clock: u32) -> Rect {
        let position = self.position(clock);
        Rect { min: position + self.shape.min, max: position + self.shape.max }
    }

    pub fn placed_bounds(&self) -> Rect {
        self.bounds(self.placed_at.stops[1])
    }

    /// The ticks of its longest cycle.
    pub fn round_trip_ticks(&self) -> u32 {
        let ticks =
            self.cycles.iter().flatten().map(|cycle| cycle.laps_a_tick.recip().ceil() as u32);
        ticks.max().unwrap_or(0)
    }

    /// Which stretch of its round trip it is on, with stretches of about this length. `None` if
    /// standing by would change nothing.
    pub fn phase(&self, state: &State, stretch: f32) -> Option<u32> {
        let stop = self.stop(self.clock_in(state));
        let run = if self.clock.is_some() { stop.ticks_out } else { state.tick };
        let cycles = [self.cycles[0].filter(|_| !stop.is_waiting), self.cycles[1]];
        let phases = cycles.into_iter().zip([run, state.tick]).filter_map(|(cycle, ticks)| {
            let stretches = f64::from((cycle?.length / stretch).clamp(4.0, 96.0).round());
            Some(((f64::from(ticks) * cycle?.laps_a_tick).fract() * stretches) as u32)
        });
        phases.reduce(|along, round| along + 211 * round)
    }

    /// Has it make one tick's move in the simulation.
    pub fn place(&mut self, moment: Moment, world: &mut Simulation) {
        if std::mem::replace(&mut self.placed_at, moment) == moment {
            return;
        }
        while let Some(&(mut next)) =
            self.turnings.last().filter(|_| self.turnings.len() <= moment.tick as usize)
        {
            next.advance(self.tick);
            self.turnings.push(next);
        }
        let turning = self.turnings.get(moment.tick as usize);
        let [from, to] = moment.stops.map(|clock| self.position(clock));
        match self.mover {
            Mover::Solid(entity) => {
                world.move_solid(entity, from, to);
                turning.inspect(|turning| world.turn_solid(entity, turning));
            }
            Mover::Zone(index) => world.zones.edit(index, |zone| {
                (zone.position, zone.motion, zone.turning) = (to, to - from, turning.copied());
            }),
        }
    }

    fn stop(&self, clock: u32) -> Stop {
        self.stops[(clock as usize).min(self.stops.len() - 1)]
    }
}

fn around_every_angle(corners: impl Iterator<Item = Vec2>) -> Rect {
    let radius = corners.map(Vec2::length).fold(0.0, f32::max);
    Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(radius))
}
