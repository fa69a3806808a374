use std::{
    f32::consts::{FRAC_PI_4, PI, TAU},
    time::Duration,
};

use bevy::prelude::*;

use crate::{geometry::error::ShapeError, position::sync::RotationSync, solid::moving::Moving};

/// The largest angle, speed or swing.
pub(crate) const LARGEST: f32 = 1e6;

/// Turns a [`Solid`](super::Solid) or a [`Sensor`](crate::Sensor) about its position: a wheel, a
/// see-saw, a bar of fire. Angles are in radians, and anticlockwise.
///
/// A solid carries its riders, and pushes and crushes as any that is [`Moving`] does. Bodies stay
/// upright. A grid or a ladder cannot turn.
///
/// To turn it yourself, write `angle` in
/// [`PlatformerSystems::MoveSolids`](crate::PlatformerSystems::MoveSolids), and its `Transform`
/// follows smoothly. Writing the `Transform`'s rotation works too. More than an eighth of a turn in
/// one tick is a teleport.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let wheel = (Solid::circle(64.0), Turning::new(-0.5));
/// let see_saw = (Solid::rectangle(200.0, 12.0), Turning::swinging(0.4, 0.5));
/// let tilted_by_the_game = (Solid::rectangle(200.0, 12.0), Turning::default());
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Moving, RotationSync)]
#[doc(alias = "rotate", alias = "spin")]
pub struct Turning {
    /// How far it is turned. Under parents that turn, their angles are added.
    pub angle: f32,
    /// Radians a second. In a swing, that is the speed at the middle. Change it at any time.
    pub speed: f32,
    /// Zero if it goes round and round.
    swing: f32,
    middle: f32,
    phase: f64,
    first_angle: f32,
    ticks: u32,
    /// Its angle before and after the last tick. `None` before the first, and after a teleport.
    stride: Option<[f32; 2]>,
    /// The same for its parents, added up.
    pub(crate) inherited: [f32; 2],
}

impl Turning {
    /// Turns continuously, at this many radians a second.
    pub fn new(speed: f32) -> Self {
        Self { speed, ..default() }
    }

    /// Swings this far to each side of where it starts, as a pendulum does. With a positive
    /// `speed`, it goes anticlockwise first.
    pub fn swinging(swing: f32, speed: f32) -> Self {
        Self { swing: swing.abs(), ..Self::new(speed) }
    }

    /// Starts at this angle.
    #[must_use]
    pub fn from_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// How far it swings to each side, in radians. `None` if it turns continuously.
    pub fn swing(&self) -> Option<f32> {
        (self.swing != 0.0).then_some(self.swing)
    }

    /// The seconds after which it repeats itself. With no speed, that is infinite.
    pub fn period(&self) -> f32 {
        TAU * self.swing().unwrap_or(1.0) / self.speed.abs()
    }

    /// The share of its [period](Self::period) that has passed since it was at its first angle.
    pub fn phase(&self) -> f32 {
        let turned = self.swing().map_or(self.angle - self.at_start().angle, |_| self.phase as f32);
        (turned * self.speed.signum() / TAU).rem_euclid(1.0)
    }

    /// Its angle in the world, as of its last tick.
    pub fn world_angle(&self) -> f32 {
        self.world_stride()[1]
    }

    /// For how many ticks it has run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// A copy as it was before its first tick, with the speed that it has now.
    #[must_use]
    pub fn at_start(&self) -> Self {
        let angle = if self.ticks == 0 { self.angle } else { self.first_angle };
        Self::swinging(self.swing, self.speed).from_angle(angle)
    }

    /// Runs one tick. Any change of `angle` since the last one is part of this tick's turn.
    pub fn advance(&mut self, timestep: Duration) {
        self.inherited = [self.inherited[1]; 2];
        (self.first_angle, self.ticks) = (self.at_start().angle, self.ticks.saturating_add(1));
        if self.check().is_err() {
            return self.stop();
        }
        let (from, step) = (self.own_stride()[1], self.speed * timestep.as_secs_f32());
        self.turn(step, 1);
        self.stride = Some([from, self.angle]);
    }

    /// Runs many ticks. The result is exactly that of repeating [`Self::advance`], but much faster.
    pub fn advance_by(&mut self, timestep: Duration, ticks: u64) {
        let Some(between) = ticks.checked_sub(2) else {
            return (0..ticks).for_each(|_| self.advance(timestep));
        };
        self.advance(timestep);
        self.ticks = self.ticks.saturating_add(between.try_into().unwrap_or(u32::MAX));
        if self.check().is_ok() {
            self.turn(self.speed * timestep.as_secs_f32(), between);
            self.stop();
        }
        self.advance(timestep);
    }

    fn turn(&mut self, step: f32, ticks: u64) {
        const CYCLE: f64 = std::f64::consts::TAU;
        if self.swing != 0.0 {
            let offset = |phase: f64| self.swing * libm::sin(phase) as f32;
            // Working from a fixed middle never drifts, as adding up turns would.
            if self.middle + offset(self.phase) != self.angle {
                self.middle = self.angle - offset(self.phase);
            }
            let step = f64::from(step) / f64::from(self.swing);
            let within_cycle = |phase: f64| if phase.abs() < CYCLE { phase } else { phase % CYCLE };
            self.phase = (0..ticks).fold(self.phase, |phase, _| within_cycle(phase + step));
            self.angle = self.middle + offset(self.phase);
        } else if step != 0.0 {
            self.angle = (0..ticks).fold(self.angle, |angle, _| wrap(angle + step));
        }
    }

    /// Makes its next angle a teleport.
    pub(crate) fn stop(&mut self) {
        self.stride = None;
    }

    pub(crate) fn own_stride(&self) -> [f32; 2] {
        self.stride.unwrap_or([self.angle; 2])
    }

    /// Its own angle, `progress` of the way through the last tick.
    pub(crate) fn between_ticks(&self, progress: f32) -> f32 {
        let [from, to] = without_teleport(self.own_stride());
        to - wrap(to - from) * (1.0 - progress)
    }

    /// The cosine and sine of its angle in the world, before and after the last tick.
    pub(crate) fn rotations(&self) -> [Vec2; 2] {
        self.world_stride().map(rotation)
    }

    /// How far it turned in the world in the last tick.
    pub(crate) fn step(&self) -> f32 {
        let [from, to] = self.world_stride();
        wrap(to - from)
    }

    fn world_stride(&self) -> [f32; 2] {
        let [from, to] = self.own_stride();
        without_teleport([from + self.inherited[0], to + self.inherited[1]])
    }

    pub(crate) fn check(&self) -> Result<(), ShapeError> {
        let mut values = [self.angle, self.speed, self.swing].into_iter().chain(self.inherited);
        let bad = values.find(|value| !(-LARGEST..=LARGEST).contains(value));
        bad.map_or(Ok(()), |value| Err(ShapeError::Turning(value)))
    }
}

fn without_teleport([from, to]: [f32; 2]) -> [f32; 2] {
    if wrap(to - from).abs() <= FRAC_PI_4 { [from, to] } else { [to, to] }
}

/// The same direction, within half a turn of zero.
fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}

/// A cosine and a sine. At a right angle they are exact, so that a box is then a box.
pub(crate) fn rotation(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    if sin.abs().min(cos.abs()) < 1e-6 { vec2(cos, sin).round() + 0.0 } else { vec2(cos, sin) }
}
