//! A course at any tick.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Actor, PlacedSolid, Replay, Simulation, TickEvents, Zone, moves::Effort};

use crate::{
    Course,
    hints::{Buttons, Hints, Trials},
    labels::Labels,
    scale::Scale,
    state::{Input, State, bounds_of, gap},
    track::{Moment, Mover, Track},
};

/// How many units around a body the tracks are listed for.
const FOCUS: f32 = 48.0;

pub(crate) struct Timeline {
    pub world: Simulation,
    pub buttons: Buttons,
    pub tracks: Vec<Track>,
    track_of: HashMap<Mover, usize>,
    every_track: Vec<usize>,
    /// An area, and the tracks that matter in it. A world has too many to visit on each tick.
    focus: (Rect, Vec<usize>),
    unit: f32,
    /// In a game, things are noted as they are touched, ways act, and rooms can be fallen out of.
    pub labels: Option<Labels>,
    /// Whether the last tick would send a player back to a checkpoint.
    pub has_died: bool,
    /// Without any, there is no need to ask for hints, which takes a fifth of a tick.
    pub has_moves: bool,
    /// The ticks that have been simulated.
    pub steps: u64,
    /// The zones that the last tick touched.
    pub touched: Vec<usize>,
    /// A body outside this is not coming back.
    pub bounds: Rect,
    /// Whether a route was given up because no replay could hold it.
    pub has_run_out: bool,
    /// The most speed that one press can give.
    burst: f32,
}

impl Timeline {
    pub fn new(course: &Course, scale: &Scale) -> Self {
        let (mut world, tick) = (course.simulation(), course.rules.timestep());
        let mut bounds = bounds_of(&course.actor);
        let mut tracks = Vec::new();
        for placed @ PlacedSolid { entity, solid, position, .. } in course.solids.iter() {
            let shape = solid.bounds();
            bounds = bounds.union(Rect { min: position + shape.min, max: position + shape.max });
            world.move_solid(entity, position, position);
            tracks.extend(Track::of_solid(placed, tick));
        }
        for (index, placed) in course.zones.placed().enumerate() {
            bounds = bounds.union(placed.bounds());
            world.zones.edit(index, |zone| zone.motion = Vec2::ZERO);
            tracks.extend(Track::of_zone(index, placed, tick));
        }
        tracks.sort_by_key(|track| {
            [track.sweep.min, track.sweep.max, track.position(0)]
                .map(|at| at.to_array().map(f32::to_bits))
        });
        for (place, track) in tracks.iter_mut().filter(|track| track.needs_rider()).enumerate() {
            track.clock = Some(place);
        }
        let bounds = tracks.iter().fold(bounds, |bounds, track| bounds.union(track.sweep));
        let can_recover = f32::from(scale.moves.flight > 0.0 || scale.air_jumps > 0);
        let below = vec2(0.5 * scale.range, scale.unit + 0.5 * can_recover * scale.range);
        let throws = course
            .zones
            .iter()
            .map(|(zone, _)| if let Zone::Spring { height, .. } = zone { height } else { 0.0 });
        let throw = throws.fold(0.0, f32::max) / course.actor.modifiers.gravity.clamp(0.01, 1.0);
        let above = vec2(0.5 * scale.range, 4.0 * scale.range + throw.max(scale.jump_height));
        let bounds = scale.gravities.iter().fold(bounds, |all, falls| {
            let Rect { min, max } = falls.rect_to_body(bounds);
            all.union(falls.rect_to_world(Rect { min: min - below, max: max + above }))
        });
        Self {
            world,
            buttons: Buttons::of(&course.rules),
            track_of: tracks.iter().map(|track| track.mover).zip(0..).collect(),
            every_track: (0..tracks.len()).collect(),
            focus: (Rect::EMPTY, Vec::new()),
            unit: scale.unit,
            labels: None,
            has_died: false,
            has_moves: true,
            tracks,
            steps: 0,
            touched: Vec::new(),
            bounds,
            burst: scale.jump_speed.max(scale.moves.top_speed),
            has_run_out: false,
        }
    }

    pub fn first_state(&self, actor: &Actor) -> State {
        let clocks = self.tracks.iter().filter_map(|track| track.clock).map(|_| 0).collect();
        State::new(actor.clone(), self.hints(actor), clocks)
    }

    /// Runs a tick. `None` if the character is lost in it.
    pub fn step(&mut self, state: &mut State, input: Input) -> Option<TickEvents> {
        self.place_shuttles(state);
        input.apply(&mut state.actor.intent, &self.buttons);
        let outcome = self.world.step(&mut state.actor);
        self.touched.clear();
        self.touched.extend(outcome.touched().iter().map(|touch| touch.index));
        self.has_died = match &mut self.labels {
            Some(labels) => labels.end_tick(&self.world, state, &outcome, &mut self.touched),
            None => outcome.is_lost(),
        };
        state.note_tick(input, &outcome.events);
        state.hints = self.hints(&state.actor);
        self.steps += 1;
        let is_lost = self.has_died || !self.bounds.contains(state.actor.position.0);
        let is_too_long = state.tick >= Replay::MAX_TICKS;
        self.has_run_out |= is_too_long;
        (!is_lost && !is_too_long).then_some(outcome.events)
    }

    pub fn bytes(&self) -> usize {
        self.tracks.iter().map(Track::bytes).sum()
    }

    pub fn hints(&self, actor: &Actor) -> Hints {
        if self.has_moves { Hints::of(&self.world.search_hints(actor)) } else { default() }
    }

    pub fn trials(&self, actor: &Actor, effort: Effort) -> Trials {
        let trials = || Trials::of(&self.world.search_hints(actor), effort, &self.buttons);
        if self.has_moves { trials() } else { default() }
    }

    /// Where a track is some seconds after a state.
    pub fn shuttle_after(&mut self, track: usize, state: &State, seconds: f32) -> Rect {
        let track = &mut self.tracks[track];
        let ticks = if track.is_waiting(state) { 0 } else { self.world.rules.ticks_in(seconds) };
        let clock = track.clock_in(state) + ticks;
        track.extend_to(clock);
        track.bounds(clock)
    }

    pub fn track_of(&self, mover: Mover) -> Option<usize> {
        self.track_of.get(&mover).copied()
    }

    /// In order, at least those that ever cross an area.
    pub fn tracks_near(&self, area: Rect) -> &[usize] {
        if self.is_in_focus(area) { &self.focus.1 } else { &self.every_track }
    }

    /// The same, with the tracks to look them up in.
    pub fn tracks_near_mut(&mut self, area: Rect) -> (&[usize], &mut [Track]) {
        (if self.is_in_focus(area) { &self.focus.1 } else { &self.every_track }, &mut self.tracks)
    }

    /// The track that comes nearest to an area, if any comes within a few units.
    pub fn track_by(&self, area: Rect) -> Option<usize> {
        self.tracks_within(area, 5.0 * self.unit).first().copied()
    }

    /// Those that come this near to an area, the nearest first.
    pub fn tracks_within(&self, area: Rect, reach: f32) -> Vec<usize> {
        let distance = |track: usize| gap(self.tracks[track].sweep, area).length();
        let mut near: Vec<usize> =
            (0..self.tracks.len()).filter(|&track| distance(track) < reach).collect();
        near.sort_by_key(|&track| distance(track).to_bits());
        near
    }

    /// All that an area covers as it goes along with a track.
    pub fn swept(&self, area: Rect, track: Option<usize>) -> Rect {
        let Some(track) = track.map(|track| &self.tracks[track]) else { return area };
        Rect {
            min: area.min + track.sweep.min - track.bounds(0).min,
            max: area.max + track.sweep.max - track.bounds(0).max,
        }
    }

    fn is_in_focus(&self, area: Rect) -> bool {
        self.focus.0.contains(area.min) && self.focus.0.contains(area.max)
    }

    fn focus_on(&mut self, area: Rect) {
        if !self.is_in_focus(area) {
            let wide = area.inflate(FOCUS * self.unit);
            let matters = |&index: &usize| {
                let track = &self.tracks[index];
                track.clock.is_some() || gap(track.sweep, wide).max_element() <= 2.0 * track.pace
            };
            self.focus = (wide, (0..self.tracks.len()).filter(matters).collect());
        }
    }

    pub fn position_of(&mut self, shuttle: Entity, state: &State) -> Option<Vec2> {
        let track = self.track_of(Mover::Solid(shuttle)).map(|track| &mut self.tracks[track])?;
        track.extend_to(track.clock_in(state));
        Some(track.position(track.clock_in(state)))
    }

    /// Moving a solid in the index costs more than a step, so those that are far off are left
    /// stale.
    fn place_shuttles(&mut self, state: &mut State) {
        if self.tracks.is_empty() {
            return;
        }
        let (tick, body) = (state.tick + 1, state.bounds());
        let travel =
            (state.actor.velocity.0.abs() + state.actor.grounded.velocity().abs()).element_sum();
        let seconds = self.world.rules.timestep().as_secs_f32();
        let reach = body.size().max_element() + 3.0 * (travel + self.burst) * seconds;
        let running = self.running_clocks(state);
        self.focus_on(body.inflate(reach));
        for &index in &self.focus.1 {
            let track = &mut self.tracks[index];
            let from = track.clock_in(state);
            let to = from + u32::from(track.clock.is_none_or(|place| running[place]));
            if let Some(place) = track.clock {
                state.clocks[place] = to;
                track.extend_to(to);
            }
            let reach = reach + 2.0 * track.pace;
            let is_near = |area: Rect| gap(area, body).max_element() < reach;
            if is_near(track.sweep) {
                track.extend_to(to);
                if is_near(track.bounds(to)) || is_near(track.placed_bounds()) {
                    track.place(Moment { tick, stops: [from, to] }, &mut self.world);
                }
            }
        }
    }

    /// For each shuttle that needs a rider, whether it moves in the next tick.
    fn running_clocks(&self, state: &State) -> Vec<bool> {
        if state.clocks.is_empty() {
            return Vec::new();
        }
        let floor =
            state.actor.grounded.entity().and_then(|floor| self.track_of(Mover::Solid(floor)));
        let is_running = |track: &Track| {
            !track.is_waiting(state)
                || floor.is_some_and(|floor| track.starts_with(&self.tracks[floor], state))
        };
        self.tracks.iter().filter(|track| track.clock.is_some()).map(is_running).collect()
    }
}
