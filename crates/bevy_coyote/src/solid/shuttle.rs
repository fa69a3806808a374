use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use crate::{
    geometry::error::{FARTHEST, ShapeError, check_point},
    solid::moving::Moving,
};

/// Moves a [`Solid`](super::Solid) along a path at a steady speed, for ever.
///
/// The path is relative to where the solid stands at its first tick. Teleporting the solid takes
/// the path along.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let lift = (Solid::rectangle(96.0, 16.0), Shuttle::new(vec2(0.0, 200.0), 80.0));
/// let circuit = Shuttle::along([vec2(200.0, 0.0), vec2(200.0, 100.0)], 80.0).looped();
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Moving)]
pub struct Shuttle {
    /// Units a second. Change it at any time; zero waits.
    pub speed: f32,
    stops: Arc<[Vec2]>,
    is_looped: bool,
    /// Along the round trip. An f64 keeps its precision however long the game runs.
    travelled: f64,
    origin: Vec2,
    ticks: u32,
}

impl Shuttle {
    /// Travels to this offset and back.
    pub fn new(offset: Vec2, speed: f32) -> Self {
        Self::along([offset], speed)
    }

    /// Travels through these offsets, and back the same way.
    pub fn along(offsets: impl IntoIterator<Item = Vec2>, speed: f32) -> Self {
        Self {
            speed,
            stops: [Vec2::ZERO].into_iter().chain(offsets).collect(),
            is_looped: false,
            travelled: 0.0,
            origin: Vec2::ZERO,
            ticks: 0,
        }
    }

    /// Goes straight from the last offset to the start, instead of turning back.
    #[must_use]
    pub fn looped(self) -> Self {
        Self { is_looped: true, ..self }
    }

    /// The offsets that it travels through, starting with zero.
    pub fn stops(&self) -> &[Vec2] {
        &self.stops
    }

    /// Whether it goes straight from the last stop to the first.
    pub fn is_looped(&self) -> bool {
        self.is_looped
    }

    /// The length of a round trip.
    pub fn round_trip(&self) -> f64 {
        self.legs().map(|(from, to)| f64::from(from.distance(to))).sum()
    }

    /// For how many ticks it has run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Where the path starts, given where the solid stands now.
    pub fn origin(&self, position: Vec2) -> Vec2 {
        // Working from a fixed origin never drifts, as adding up moves would.
        let offset = self.offset();
        if self.origin + offset == position { self.origin } else { position - offset }
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        if !(0.0..=FARTHEST).contains(&self.speed) {
            return Err(ShapeError::ShuttleSpeed(self.speed));
        }
        self.stops.iter().copied().try_for_each(check_point)
    }

    /// Where a shuttle that stands at `position` is one tick later.
    pub fn advance(&mut self, position: Vec2, timestep: Duration) -> Vec2 {
        let round_trip = self.round_trip();
        self.ticks = self.ticks.saturating_add(1);
        if self.check().is_err() || round_trip == 0.0 {
            return position;
        }
        self.origin = self.origin(position);
        self.travelled = (self.travelled
            + f64::from(self.speed) * f64::from(timestep.as_secs_f32()))
            % round_trip;
        self.origin + self.offset()
    }

    fn offset(&self) -> Vec2 {
        let mut left = self.travelled;
        for (from, to) in self.legs() {
            let length = f64::from(from.distance(to));
            if left < length {
                return from + (to - from) * (left / length) as f32;
            }
            left -= length;
        }
        Vec2::ZERO
    }

    fn legs(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let skipped = if self.is_looped { usize::MAX } else { 1 };
        let way_back = self.stops.iter().rev().skip(skipped);
        let stops = self.stops.iter().chain(way_back).chain([&Vec2::ZERO]).copied();
        stops.clone().zip(stops.skip(1))
    }
}
