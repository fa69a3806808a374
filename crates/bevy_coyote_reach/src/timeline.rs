//! A course at any tick. The search leaps about in time, so each shuttle's past is kept.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{Actor, PlacedSolid, Shuttle, Simulation, TickEvents, Zone};

use crate::{
    Course,
    hints::{Buttons, Hints},
    scale::Scale,
    state::{Input, State, bounds_of, gap},
};

/// No route is longer than this.
const LONGEST: f32 = 1800.0;

pub(crate) struct Timeline {
    pub world: Simulation,
    buttons: Buttons,
    pub tracks: Vec<Track>,
    /// The ticks that have been simulated.
    pub steps: u64,
    /// The zones that the last tick touched.
    pub touched: Vec<usize>,
    /// A body outside this is not coming back.
    pub bounds: Rect,
    last_tick: u32,
    /// The most speed that one press can give.
    burst: f32,
}

pub(crate) struct Track {
    pub entity: Entity,
    /// All that the solid ever covers.
    pub sweep: Rect,
    shape: Rect,
    shuttle: Shuttle,
    positions: Vec<Vec2>,
    /// The tick that it stands at in the index.
    placed_at: u32,
    round_trips_a_tick: f64,
    length: f32,
}

impl Track {
    pub fn position(&mut self, tick: u32, length: Duration) -> Vec2 {
        while self.positions.len() <= tick as usize {
            self.positions
                .push(self.shuttle.advance(self.positions[self.positions.len() - 1], length));
        }
        self.positions[tick as usize]
    }

    /// Where it is at a tick that has been worked out.
    pub fn bounds(&self, tick: u32) -> Rect {
        let position = self.positions[(tick as usize).min(self.positions.len() - 1)];
        Rect { min: position + self.shape.min, max: position + self.shape.max }
    }

    pub fn round_trip_ticks(&self) -> u32 {
        self.round_trips_a_tick.recip().ceil() as u32
    }

    /// Which stretch of its round trip it is on, with stretches of about this length.
    pub fn phase(&self, tick: u32, stretch: f32) -> u32 {
        let stretches = f64::from((self.length / stretch).clamp(4.0, 96.0).round());
        ((f64::from(tick) * self.round_trips_a_tick).fract() * stretches) as u32
    }
}

impl Timeline {
    pub fn new(course: &Course, scale: &Scale) -> Self {
        let (mut world, tick) = (course.simulation(), course.rules.timestep());
        let mut bounds = bounds_of(&course.actor);
        let mut tracks = Vec::new();
        for PlacedSolid { entity, solid, position, shuttle, .. } in course.solids.iter() {
            let shape = solid.bounds();
            let at = |position: Vec2| Rect { min: position + shape.min, max: position + shape.max };
            let shuttle =
                shuttle.filter(|shuttle| shuttle.speed > 0.0 && shuttle.round_trip() > 0.0);
            let stops = shuttle.iter().flat_map(|shuttle| {
                shuttle.stops().iter().map(|stop| shuttle.origin(position) + stop)
            });
            let sweep = stops.fold(at(position), |sweep, stop| sweep.union(at(stop)));
            bounds = bounds.union(sweep);
            world.move_solid(entity, position, position);
            tracks.extend(shuttle.map(|shuttle| Track {
                entity,
                sweep,
                shape,
                shuttle: shuttle.clone(),
                positions: vec![position],
                placed_at: 0,
                round_trips_a_tick: f64::from(shuttle.speed) * tick.as_secs_f64()
                    / shuttle.round_trip(),
                length: shuttle.round_trip() as f32,
            }));
        }
        tracks.sort_by_key(|track| {
            [track.sweep.min, track.sweep.max, track.positions[0]]
                .map(|at| at.to_array().map(f32::to_bits))
        });
        bounds = course.zones.iter().fold(bounds, |bounds, (_, area)| bounds.union(area));
        let can_recover = f32::from(scale.moves.flight > 0.0 || scale.air_jumps > 0);
        bounds.min -= vec2(0.5 * scale.range, scale.unit + 0.5 * can_recover * scale.range);
        let throws = course
            .zones
            .iter()
            .map(|(zone, _)| if let Zone::Spring { height, .. } = zone { height } else { 0.0 });
        let throw = throws.fold(0.0, f32::max) / course.actor.modifiers.gravity.clamp(0.01, 1.0);
        bounds.max += vec2(0.5 * scale.range, 4.0 * scale.range + throw.max(scale.jump_height));
        Self {
            world,
            buttons: Buttons::of(&course.rules),
            tracks,
            steps: 0,
            touched: Vec::new(),
            bounds,
            burst: scale.jump_speed.max(scale.moves.top_speed),
            last_tick: course.rules.ticks_in(LONGEST),
        }
    }

    /// Runs a tick. `None` if the character is lost in it.
    pub fn step(&mut self, state: &mut State, input: Input) -> Option<TickEvents> {
        self.place_shuttles(state);
        input.apply(&mut state.actor.intent, &self.buttons);
        let outcome = self.world.step(&mut state.actor);
        self.touched.clear();
        self.touched.extend(outcome.touched().iter().map(|touch| touch.index));
        state.note_tick(input, &outcome.events);
        state.hints = self.hints(&state.actor);
        self.steps += 1;
        let is_lost = outcome.is_lost() || !self.bounds.contains(state.actor.position.0);
        (!is_lost && state.tick < self.last_tick).then_some(outcome.events)
    }

    pub fn hints(&self, actor: &Actor) -> Hints {
        Hints::of(&self.world.search_hints(actor), &self.buttons)
    }

    /// Where a shuttle is some seconds after a state.
    pub fn shuttle_after(&mut self, track: usize, state: &State, seconds: f32) -> Rect {
        let (track, tick) =
            (&mut self.tracks[track], state.tick + self.world.rules.ticks_in(seconds));
        track.position(tick, self.world.rules.timestep());
        track.bounds(tick)
    }

    pub fn position_of(&self, shuttle: Entity, tick: u32) -> Option<Vec2> {
        self.tracks
            .iter()
            .find(|track| track.entity == shuttle)?
            .positions
            .get(tick as usize)
            .copied()
    }

    /// Moving a solid in the index costs more than a step, so those that are far off are left
    /// stale.
    fn place_shuttles(&mut self, state: &State) {
        let (tick, length, body) = (state.tick + 1, self.world.rules.timestep(), state.bounds());
        let travel =
            (state.actor.velocity.0.abs() + state.actor.grounded.velocity().abs()).element_sum();
        let seconds = length.as_secs_f32();
        let reach = body.size().max_element() + 3.0 * (travel + self.burst) * seconds;
        for track in &mut self.tracks {
            let reach = reach + 2.0 * track.shuttle.speed * seconds;
            if gap(track.sweep, body).max_element() >= reach {
                continue;
            }
            let position = track.position(tick, length);
            let is_near = |tick: u32| gap(track.bounds(tick), body).max_element() < reach;
            if track.placed_at != tick && (is_near(tick) || is_near(track.placed_at)) {
                self.world.move_solid(track.entity, track.positions[state.tick as usize], position);
                track.placed_at = tick;
            }
        }
    }
}
