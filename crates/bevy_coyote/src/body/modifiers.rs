//! What changes in play is laid over the tuning, so that the sliders still reach the body.

use std::ops::Mul;

use bevy::prelude::*;

use crate::body::modifier_stack::ModifierStack;

/// Scales a body's tuning for as long as it has this component: water, a power-up, a bullet.
/// For several that come and go, use a [`ModifierStack`].
///
/// ```
/// # use bevy_coyote::prelude::*;
/// const WATER: Modifiers = Modifiers::NONE.with_gravity(0.3).with_drag(3.0);
/// const BOOTS: Modifiers = Modifiers::NONE.with_run_speed(1.5);
/// let both = WATER * BOOTS;
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[non_exhaustive]
#[doc(alias = "PowerUp")]
pub struct Modifiers {
    /// Multiplies gravity. The launch speed stays, so low gravity raises a jump.
    #[doc(alias = "GravityScale", alias = "gravity_scale")]
    pub gravity: f32,
    /// Multiplies the fall cap.
    pub max_fall_speed: f32,
    /// Multiplies the top speed.
    pub run_speed: f32,
    /// Multiplies the launch speed of jumps. Their height is multiplied by the square of this.
    pub jump_speed: f32,
    /// A rate of decay, per second, that is added on both axes.
    #[doc(alias = "LinearDamping")]
    pub drag: f32,
    /// Multiplies the air control.
    pub air_control: f32,
    /// Multiplies the rate of losing speed when no direction is held.
    pub braking: f32,
}

impl Modifiers {
    /// Changes nothing.
    pub const NONE: Self = Self {
        gravity: 1.0,
        max_fall_speed: 1.0,
        run_speed: 1.0,
        jump_speed: 1.0,
        drag: 0.0,
        air_control: 1.0,
        braking: 1.0,
    };
    /// No gravity.
    pub const WEIGHTLESS: Self = Self::NONE.with_gravity(0.0).with_max_fall_speed(f32::INFINITY);

    /// Multiplies gravity by this factor. The default is 1.
    #[must_use]
    pub const fn with_gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// Multiplies the highest speed of a fall by this factor. The default is 1.
    #[must_use]
    pub const fn with_max_fall_speed(self, max_fall_speed: f32) -> Self {
        Self { max_fall_speed, ..self }
    }

    /// Multiplies the top running speed by this factor. The default is 1.
    #[must_use]
    pub const fn with_run_speed(self, run_speed: f32) -> Self {
        Self { run_speed, ..self }
    }

    /// Multiplies the launch speed of jumps by this factor. The default is 1.
    #[must_use]
    pub const fn with_jump_speed(self, jump_speed: f32) -> Self {
        Self { jump_speed, ..self }
    }

    /// Slows the body on both axes, at this rate of decay per second. The default is 0.
    #[must_use]
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Multiplies the tuning's `run.air_control` by this factor. The default is 1.
    #[must_use]
    pub const fn with_air_control(self, air_control: f32) -> Self {
        Self { air_control, ..self }
    }

    /// Multiplies the tuning's `run.braking` by this factor. The default is 1.
    #[must_use]
    pub const fn with_braking(self, braking: f32) -> Self {
        Self { braking, ..self }
    }

    /// All that is laid over a body with these components.
    #[inline]
    pub(crate) fn of(own: Option<&Self>, stack: Option<&ModifierStack>) -> Self {
        let own = own.copied().unwrap_or(Self::NONE);
        stack.map_or(own, |stack| own * stack.combined())
    }
}

impl Default for Modifiers {
    fn default() -> Self {
        Self::NONE
    }
}

impl Mul for Modifiers {
    type Output = Self;

    /// Both at once.
    fn mul(self, other: Self) -> Self {
        Self {
            gravity: self.gravity * other.gravity,
            max_fall_speed: self.max_fall_speed * other.max_fall_speed,
            run_speed: self.run_speed * other.run_speed,
            jump_speed: self.jump_speed * other.jump_speed,
            drag: self.drag + other.drag,
            air_control: self.air_control * other.air_control,
            braking: self.braking * other.braking,
        }
    }
}

/// Stops time for one body, for a hit-stop or while its room loads. It keeps its velocity and continues
/// when this is removed.
///
/// Moving solids still carry and push it. A press is remembered for the jump buffer's time, and a
/// [`Launch`](crate::Launch) waits.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "HitStop", alias = "HitPause", alias = "freeze")]
pub struct Frozen;
