use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::geometry::error::{FARTHEST, ShapeError};

/// What a solid or a tile is like to stand on and to hit.
///
/// ```
/// # use bevy_coyote::prelude::*;
/// let icy_belt = Surface::ICE.with_conveyor(80.0);
/// let rubber = Surface::DEFAULT.with_bounce(0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "PhysicsMaterial")]
pub struct Surface {
    /// Multiplies acceleration, braking, turning and friction.
    #[doc(alias = "Friction")]
    pub grip: f32,
    /// Multiplies the top speed.
    pub run_speed: f32,
    /// Carries whatever stands on it at this speed: to that body's right, or its left if negative.
    #[doc(alias = "SurfaceEffector2D", alias = "belt")]
    pub conveyor: f32,
    /// The share of an impact's speed that comes back.
    #[doc(alias = "Restitution", alias = "bounciness")]
    pub bounce: f32,
}

impl Surface {
    /// Ordinary ground.
    pub const DEFAULT: Self = Self { grip: 1.0, run_speed: 1.0, conveyor: 0.0, bounce: 0.0 };
    /// Slow to start on and slow to stop on.
    pub const ICE: Self = Self::DEFAULT.with_grip(0.12);
    /// Slow to cross.
    pub const MUD: Self = Self::DEFAULT.with_run_speed(0.45);

    /// Multiplies acceleration, braking, turning and friction on it. Ordinary ground is 1, and ice
    /// 0.12.
    #[must_use]
    pub const fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Multiplies the top running speed on it. Ordinary ground is 1, and mud 0.45.
    #[must_use]
    pub const fn with_run_speed(self, run_speed: f32) -> Self {
        Self { run_speed, ..self }
    }

    /// Carries a body that stands on it at this many units a second. A negative speed goes left.
    #[must_use]
    pub const fn with_conveyor(self, conveyor: f32) -> Self {
        Self { conveyor, ..self }
    }

    /// Returns this share of an impact's speed. The default is 0, which is no bounce.
    #[must_use]
    pub const fn with_bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// The share of speed that is left after a tick here, given the share on ordinary ground.
    pub(crate) fn apply_grip(&self, keep: f32) -> f32 {
        if self.grip == 1.0 { keep } else { libm::powf(keep, self.grip) }
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        let values = [
            ("grip", self.grip, 0.0),
            ("run_speed", self.run_speed, 0.0),
            ("conveyor", self.conveyor, -FARTHEST),
            ("bounce", self.bounce, 0.0),
        ];
        for (field, value, least) in values {
            if !(least..=FARTHEST).contains(&value) {
                return Err(ShapeError::Surface { field, value });
            }
        }
        Ok(())
    }

    /// An order that does not depend on entities, for solids that coincide.
    pub(crate) fn sort_key(&self) -> [u32; 4] {
        [self.grip, self.run_speed, self.conveyor, self.bounce].map(f32::to_bits)
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::DEFAULT
    }
}
