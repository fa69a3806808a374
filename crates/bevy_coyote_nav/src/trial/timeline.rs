//! A level at any tick to come.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{Simulation, Snapshot, Solids, Turning, Zone, Zones, moves::SearchHints};

use super::{
    profile::Profile,
    state::{Input, State},
};
use crate::{
    area::touches,
    scene::{Scene, mover::Mover, terrain::Digest},
};

/// How many units around a body the tracks are listed for.
const FOCUS: f32 = 16.0;

pub(crate) struct Timeline {
    pub profile: Arc<Profile>,
    pub world: Simulation,
    /// In the order of their ids.
    pub tracks: Vec<Track>,
    /// The ticks that have been simulated.
    pub steps: u64,
    /// The entity of each zone.
    zones: Vec<Entity>,
    had_loose_zones: bool,
    /// Whether shuttles that need a rider stay at their start for anyone else.
    is_survey: bool,
    /// An area, and the tracks that cross it.
    focus: (Rect, Vec<usize>),
}

/// A mover, and its poses as far ahead as anything has asked.
pub(crate) struct Track {
    pub mover: Mover,
    pub entity: Entity,
    zone: Option<usize>,
    poses: Vec<(Vec2, Option<Turning>)>,
    /// The two poses between which it moves in the simulation.
    placed: Option<[u32; 2]>,
}

/// Whether a move might keep a character up in such a zone.
pub(crate) fn may_float(zone: Zone) -> bool {
    matches!(zone, Zone::Water | Zone::Custom { .. })
}

impl Track {
    fn pose(&mut self, clock: u32, profile: &Profile) -> (Vec2, Option<Turning>) {
        while self.poses.len() <= clock as usize {
            let (mut position, mut turning) = self.poses[self.poses.len() - 1];
            if let Some(shuttle) = &mut self.mover.shuttle {
                position = shuttle.advance(position, profile.rules.timestep());
            }
            turning.iter_mut().for_each(|turning| turning.advance(profile.rules.timestep()));
            self.poses.push((position, turning));
        }
        self.poses[clock as usize]
    }
}

impl Timeline {
    /// All that is in the level now.
    pub fn live(profile: &Arc<Profile>, scene: &Scene, solids: &Solids) -> Self {
        let mut timeline = Self::of(profile, scene, solids.clone(), |_| true);
        timeline.set_tracks(scene.movers.iter().cloned());
        timeline
    }

    /// What stands still, and these movers as they were when they were copied.
    pub fn for_survey(
        profile: &Arc<Profile>,
        scene: &Scene,
        solids: &Solids,
        movers: &[Mover],
    ) -> Self {
        let entities = scene.movers.iter().map(|(_, entity)| *entity);
        let mut left_out: Vec<Entity> = scene.loose.iter().map(|(entity, _)| *entity).collect();
        left_out.extend(entities.clone().skip(movers.len()));
        let mut solids = solids.clone();
        left_out.iter().for_each(|&entity| solids.remove(entity));
        left_out.sort_unstable();
        let is_kept = |entity: Entity| left_out.binary_search(&entity).is_err();
        let mut timeline = Self { is_survey: true, ..Self::of(profile, scene, solids, is_kept) };
        timeline.set_tracks(movers.iter().cloned().zip(entities));
        timeline
    }

    fn of(
        profile: &Arc<Profile>,
        scene: &Scene,
        solids: Solids,
        is_kept: impl Fn(Entity) -> bool,
    ) -> Self {
        let layers = profile.build.body.layers;
        let mut found: Vec<_> = scene.zones.iter().collect();
        found.retain(|(_, zone)| zone.detects.intersects(layers) && is_kept(zone.entity));
        found.sort_unstable_by_key(|(digest, _)| *digest);
        let mut zones = Zones::default();
        // The core reports a sensor with a bad box, and leaves it out too.
        found.retain(|(_, zone)| zones.add_placed(zone.placed.clone()).is_ok());
        Self {
            profile: profile.clone(),
            world: Simulation::of(profile.rules.clone(), solids, zones),
            tracks: Vec::new(),
            steps: 0,
            zones: found.iter().map(|(_, zone)| zone.entity).collect(),
            had_loose_zones: scene.has_loose_zones,
            is_survey: false,
            focus: (Rect::EMPTY, Vec::new()),
        }
    }

    /// Makes a live one start from the present tick. The terrain must be the same as before.
    pub fn catch_up(&mut self, scene: &Scene, solids: &Solids) {
        self.world.restore(&Snapshot::of_solids(solids, Rect { min: Vec2::MIN, max: Vec2::MAX }));
        self.set_tracks(scene.movers.iter().cloned());
    }

    /// Whether it has to be made again on each tick, for zones that the game moves.
    pub fn has_loose_zones(&self, scene: &Scene) -> bool {
        self.had_loose_zones || scene.has_loose_zones
    }

    fn set_tracks(&mut self, movers: impl Iterator<Item = (Mover, Entity)>) {
        let tracks = movers.filter_map(|(mover, entity)| {
            let zone = match mover.is_solid {
                true => None,
                false => Some(self.zones.iter().position(|&zone| zone == entity)?),
            };
            let poses = vec![(mover.position, mover.turning)];
            Some(Track { mover, entity, zone, poses, placed: None })
        });
        self.tracks = tracks.collect();
        self.focus.0 = Rect::EMPTY;
    }

    /// Runs a tick, and says whether the character lived through it.
    pub fn step(&mut self, state: &mut State, input: Input) -> bool {
        self.place_tracks(state);
        input.write(&mut state.actor.intent, &self.profile.buttons);
        let outcome = self.world.step(&mut state.actor);
        self.steps += 1;
        (state.tick, state.input) = (state.tick + 1, input);
        state.is_afloat = outcome.touched().iter().any(|touch| may_float(touch.zone))
            && self.hints(state).is_resting;
        state.air_ticks = if state.is_supported() { 0 } else { state.air_ticks.saturating_add(1) };
        if let Some(floor) = state.actor.grounded.floor() {
            state.floor_speed = state.actor.body.falls.to_body(floor.velocity).x;
        }
        !outcome.is_lost()
    }

    pub fn hints(&self, state: &State) -> SearchHints {
        self.world.search_hints(&state.actor)
    }

    pub fn track_of(&self, mover: Digest) -> Option<usize> {
        self.tracks.binary_search_by_key(&mover, |track| track.mover.id).ok()
    }

    /// The track of a solid, if that moves.
    pub fn track_of_solid(&self, solid: Entity) -> Option<usize> {
        self.tracks.iter().position(|track| track.entity == solid && track.mover.is_solid)
    }

    /// The longest period, in seconds, of the movers that cross an area.
    pub fn period_in(&self, area: Rect) -> Option<f32> {
        let movers = self.tracks.iter().map(|track| &track.mover);
        movers.filter(|mover| touches(mover.sweep, area)).map(|mover| mover.period).reduce(f32::max)
    }

    /// Whether the box around a track touches an area, at any tick of its period.
    pub fn ever_touches(&mut self, track: usize, area: Rect) -> bool {
        let track = &mut self.tracks[track];
        let (shape, ticks) = (track.mover.shape, self.profile.ticks_in(track.mover.period));
        touches(track.mover.sweep, area)
            && (0..=ticks)
                .any(|clock| touches(shape.translate(track.pose(clock, &self.profile).0), area))
    }

    /// Where a track is, this many ticks after a state.
    pub fn position_of(&mut self, track: usize, state: &State, later: u32) -> Vec2 {
        let clock = self.clock(track, state, later);
        self.tracks[track].pose(clock, &self.profile).0
    }

    /// The share of a track's period that has passed by the time of a state.
    pub fn phase_of(&self, track: usize, state: &State) -> f32 {
        let Mover { period, phase, .. } = self.tracks[track].mover;
        let passed = self.clock(track, state, 0) as f32 * self.profile.dt / period;
        match self.tracks[track].mover.needs_rider() {
            true if phase == 0.0 && !self.is_survey || phase + passed >= 1.0 => 0.0,
            _ => (phase + passed).fract(),
        }
    }

    fn clock(&self, track: usize, state: &State, later: u32) -> u32 {
        let mover = &self.tracks[track].mover;
        let is_ridden = || {
            let ridden = state.ridden.and_then(|id| self.track_of(id));
            // The pieces of one platform start together.
            ridden.map(|ridden| &self.tracks[ridden].mover).is_some_and(|ridden| {
                (ridden.position, ridden.period) == (mover.position, mover.period)
            })
        };
        if self.is_survey && mover.needs_rider() && !is_ridden() { 0 } else { state.tick + later }
    }

    /// Moving a solid costs as much as a step, so those that are far off are left where they were.
    fn place_tracks(&mut self, state: &State) {
        if self.tracks.is_empty() {
            return;
        }
        let (unit, dt) = (self.profile.gait.unit, self.profile.dt);
        let travel = (state.actor.velocity.abs() + state.actor.grounded.velocity().abs()) * dt;
        let near = state.bounds().inflate(1.5 * unit + 2.0 * travel.max_element());
        if !(self.focus.0.contains(near.min) && self.focus.0.contains(near.max)) {
            let wide = near.inflate(FOCUS * unit);
            let crosses = |&index: &usize| touches(self.tracks[index].mover.sweep, wide);
            self.focus = (wide, (0..self.tracks.len()).filter(crosses).collect());
        }
        for place in 0..self.focus.1.len() {
            let index = self.focus.1[place];
            if touches(self.tracks[index].mover.sweep, near) {
                let clocks = [0, 1].map(|later| self.clock(index, state, later));
                self.place(index, clocks, near);
            }
        }
    }

    /// Has a track go from one pose to another in the simulation, if it matters to an area.
    pub fn place(&mut self, track: usize, clocks: [u32; 2], area: Rect) {
        let track = &mut self.tracks[track];
        let [(from, _), (to, turning)] = clocks.map(|clock| track.pose(clock, &self.profile));
        let area = area.inflate(2.0 * track.mover.speed * self.profile.dt);
        let is_near = |at: Vec2| touches(track.mover.shape.translate(at), area);
        let was_near = track.placed.is_none_or(|[_, clock]| is_near(track.poses[clock as usize].0));
        if track.placed == Some(clocks) || !(was_near || is_near(to)) {
            return;
        }
        track.placed = Some(clocks);
        if let Some(zone) = track.zone {
            return self.world.zones.edit(zone, |zone| {
                (zone.position, zone.motion, zone.turning) = (to, to - from, turning);
            });
        }
        self.world.move_solid(track.entity, from, to);
        turning.inspect(|turning| self.world.turn_solid(track.entity, turning));
    }
}
