use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    geometry::error::{FARTHEST, ShapeError, check_point},
    solid::moving::Moving,
};

/// Moves a [`Solid`](super::Solid) or a [`Sensor`](crate::Sensor) along a path, for ever.
///
/// The path is relative to where the solid stands at its first tick. Teleporting the solid takes
/// the path along.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let lift = (Solid::rectangle(96.0, 16.0), Shuttle::new(vec2(0.0, 200.0), 80.0));
/// let circuit = Shuttle::along([vec2(200.0, 0.0), vec2(200.0, 100.0)], 80.0).looped();
/// let ferry = Shuttle::new(vec2(400.0, 0.0), 80.0).eased().pausing(1.5).starting_when_stood_on();
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[require(Moving)]
#[doc(alias = "MovingPlatform", alias = "elevator", alias = "lift")]
#[doc(alias = "waypoints")]
pub struct Shuttle {
    /// Units a second. Change it at any time; zero waits.
    pub speed: f32,
    stops: Stops,
    is_looped: bool,
    is_eased: bool,
    needs_rider: bool,
    pause: f32,
    pause_left: f64,
    stage: Stage,
    order: Option<Order>,
    /// Along the round trip. An f64 keeps its precision however long the game runs.
    travelled: f64,
    origin: Vec2,
    ticks: u32,
}

/// Shared, as the index copies each shuttle on each tick.
#[derive(Clone, Debug, PartialEq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Vec2>", into = "Vec<Vec2>")]
struct Stops(Arc<[Vec2]>);

impl From<Vec<Vec2>> for Stops {
    fn from(stops: Vec<Vec2>) -> Self {
        Self(stops.into())
    }
}

impl From<Stops> for Vec<Vec2> {
    fn from(stops: Stops) -> Self {
        stops.to_vec()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    Running,
    /// It will wait once it is back at its start, and its pause there is over.
    LastTrip,
    Waiting,
}

/// What the game has asked for since the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
enum Order {
    GoBack,
    Reset,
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
            stops: Stops([Vec2::ZERO].into_iter().chain(offsets).collect()),
            is_looped: false,
            is_eased: false,
            needs_rider: false,
            pause: 0.0,
            pause_left: 0.0,
            stage: Stage::Running,
            order: None,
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

    /// Stops for this many seconds each time that it comes to an end. A loop's only end is its start.
    #[must_use]
    pub fn pausing(self, seconds: f32) -> Self {
        Self { pause: seconds, ..self }
    }

    /// Speeds up from each end, and slows down to the next. A trip takes as long as before, so its top
    /// speed is 1.5 times its `speed`.
    #[must_use]
    pub fn eased(self) -> Self {
        Self { is_eased: true, ..self }
    }

    /// Waits at its start until a character stands on it, and then makes one round trip. Shuttles
    /// that wait at one position with the same path start together, as pieces of one platform must.
    #[must_use]
    pub fn starting_when_stood_on(self) -> Self {
        Self { needs_rider: true, stage: Stage::Waiting, ..self }
    }

    /// Ends its wait, or cancels [`Self::send_back`].
    pub fn start(&mut self) {
        self.order.take_if(|order| *order == Order::GoBack);
        self.stage =
            if self.needs_rider && self.travelled > 0.0 { Stage::LastTrip } else { Stage::Running };
    }

    /// Travels back to its start, and waits there for [`Self::start`] or a rider. On a loop it
    /// continues forwards, and on any other path it reverses.
    pub fn send_back(&mut self) {
        self.order = self.order.or(Some(Order::GoBack));
    }

    /// Teleports to its start at the next tick, and begins again. Use it when the player respawns.
    pub fn reset(&mut self) {
        self.order = Some(Order::Reset);
    }

    /// The seconds that it stops for at each end.
    pub fn pause_time(&self) -> f32 {
        self.pause
    }

    /// Whether it is [eased](Self::eased).
    pub fn is_eased(&self) -> bool {
        self.is_eased
    }

    /// Whether it [starts when stood on](Self::starting_when_stood_on).
    pub fn starts_when_stood_on(&self) -> bool {
        self.needs_rider
    }

    /// Whether it waits at its start, for a rider or for [`Self::start`].
    pub fn is_waiting(&self) -> bool {
        self.stage == Stage::Waiting
    }

    /// Whether this one, at `position`, starts when a character stands on `ridden`, which is `at`
    /// there.
    pub fn starts_with(&self, position: Vec2, ridden: &Self, at: Vec2) -> bool {
        self.awaits_rider() && ridden.awaits_rider() && position == at && self.stops == ridden.stops
    }

    pub(crate) fn awaits_rider(&self) -> bool {
        self.needs_rider && self.is_waiting()
    }

    /// A copy as it was before its first tick.
    #[must_use]
    pub fn at_start(&self) -> Self {
        let stage = if self.needs_rider { Stage::Waiting } else { Stage::Running };
        let origin = Vec2::ZERO;
        Self {
            pause_left: 0.0,
            stage,
            order: None,
            travelled: 0.0,
            origin,
            ticks: 0,
            ..self.clone()
        }
    }

    /// The seconds that a round trip takes, with its pauses.
    pub fn period(&self) -> f64 {
        self.round_trip() / f64::from(self.speed) + f64::from(self.pause) * self.ends()
    }

    /// The share of its [period](Self::period) that has passed since it left its start.
    pub fn phase(&self) -> f32 {
        let (pause, run) = (f64::from(self.pause), self.round_trip() / self.ends());
        let paused = (self.travelled / run).floor() * pause - self.pause_left;
        let phase =
            ((self.travelled / f64::from(self.speed) + paused) / self.period()).rem_euclid(1.0);
        if phase.is_finite() { phase as f32 } else { 0.0 }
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

    pub(crate) fn check(&self) -> Result<(), ShapeError> {
        if !(0.0..=FARTHEST).contains(&self.speed) {
            return Err(ShapeError::ShuttleSpeed(self.speed));
        }
        if !(0.0..=FARTHEST).contains(&self.pause) {
            return Err(ShapeError::ShuttlePause(self.pause));
        }
        self.stops.iter().copied().try_for_each(check_point)
    }

    /// Where a shuttle that stands at `position` is one tick later.
    pub fn advance(&mut self, position: Vec2, timestep: Duration) -> Vec2 {
        self.stride(position, timestep)[1]
    }

    /// Runs a tick, and returns where its move starts and ends.
    pub(crate) fn stride(&mut self, mut position: Vec2, timestep: Duration) -> [Vec2; 2] {
        let (round_trip, seconds) = (self.round_trip(), f64::from(timestep.as_secs_f32()));
        self.ticks = self.ticks.saturating_add(1);
        if self.check().is_err() || round_trip == 0.0 {
            return [position; 2];
        }
        self.origin = self.origin(position);
        match self.order.take() {
            Some(Order::Reset) => {
                *self = Self { origin: self.origin, ticks: self.ticks, ..self.at_start() };
                position = self.origin;
            }
            Some(Order::GoBack) if !self.is_waiting() => {
                if !self.is_looped && self.travelled > 0.0 {
                    self.travelled = self.travelled.max(round_trip - self.travelled) % round_trip;
                }
                (self.stage, self.pause_left) = (Stage::LastTrip, 0.0);
            }
            _ => {}
        }
        self.travel(seconds, round_trip);
        [position, self.origin + self.offset()]
    }

    /// Runs many ticks. The result is exactly that of repeating [`Self::advance`], but much faster.
    pub fn advance_by(&mut self, position: Vec2, timestep: Duration, ticks: u64) -> Vec2 {
        let Some(more) = ticks.checked_sub(1) else { return position };
        let (position, round_trip) = (self.advance(position, timestep), self.round_trip());
        self.ticks = self.ticks.saturating_add(more.try_into().unwrap_or(u32::MAX));
        if self.check().is_err() || round_trip == 0.0 {
            return position;
        }
        let seconds = f64::from(timestep.as_secs_f32());
        (0..more).for_each(|_| self.travel(seconds, round_trip));
        self.origin + self.offset()
    }

    #[inline]
    fn travel(&mut self, seconds: f64, round_trip: f64) {
        if self.stage == Stage::Running && self.pause == 0.0 && !self.needs_rider {
            self.travelled += f64::from(self.speed) * seconds;
            if self.travelled >= round_trip {
                self.travelled %= round_trip;
            }
        } else {
            self.travel_with_stops(seconds, round_trip);
        }
    }

    /// It reaches two ends at most in one tick.
    fn travel_with_stops(&mut self, mut seconds: f64, round_trip: f64) {
        let (speed, run) = (f64::from(self.speed), round_trip / self.ends());
        for _ in 0..2 {
            let paused = self.pause_left.min(seconds);
            (self.pause_left, seconds) = (self.pause_left - paused, seconds - paused);
            if self.stage == Stage::LastTrip && self.travelled == 0.0 && self.pause_left == 0.0 {
                self.stage = Stage::Waiting;
            }
            if self.is_waiting() || speed * seconds <= 0.0 {
                return;
            }
            if self.needs_rider {
                self.stage = Stage::LastTrip;
            }
            let end = if self.travelled < run { run } else { round_trip };
            if self.travelled + speed * seconds < end {
                return self.travelled += speed * seconds;
            }
            seconds = (seconds - (end - self.travelled) / speed).max(0.0);
            (self.travelled, self.pause_left) = (end % round_trip, self.pause.into());
        }
    }

    fn ends(&self) -> f64 {
        if self.is_looped { 1.0 } else { 2.0 }
    }

    fn offset(&self) -> Vec2 {
        let mut left = self.travelled;
        if self.is_eased && left > 0.0 {
            let run = self.round_trip() / self.ends();
            let share = (left / run).fract();
            left = run * ((left / run).floor() + share * share * (3.0 - 2.0 * share));
        }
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
