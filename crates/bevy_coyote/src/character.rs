//! A character, what it remembers, and what an animation needs to know of it.

pub(crate) mod abilities;
pub(crate) mod button;
pub(crate) mod definition;
pub(crate) mod dispatch;
pub(crate) mod effects;
pub(crate) mod hints;
pub(crate) mod intent;
pub(crate) mod memory;
pub(crate) mod mover;
pub(crate) mod moves;
pub(crate) mod registry;
pub(crate) mod state;
pub(crate) mod stopwatch;

use bevy::prelude::*;

use crate::character::{intent::Intent, state::CharacterState};

/// Marks a [`Body`](crate::Body) that runs and jumps as its [`Intent`] asks. With no `Body`, it
/// does nothing.
///
/// ```
/// # use bevy_coyote::prelude::*;
/// let player = (Character, Body::new(24.0, 32.0), PlayerControls::default());
/// let enemy_for_an_ai = (Character, Body::new(24.0, 16.0));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Intent, CharacterState, Facing, MovementState)]
#[doc(alias = "CharacterController")]
#[doc(alias = "KinematicCharacterController", alias = "CharacterBody2D")]
#[doc(alias = "TnuaController")]
pub struct Character;

/// The way that a [`Character`] last steered. A dash with no direction goes this way. The game may
/// write it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "flip_x")]
pub enum Facing {
    /// Towards negative x, in its own [frame](crate::CardinalDir).
    Left,
    /// Towards positive x, in that frame.
    #[default]
    Right,
}

impl Facing {
    /// -1 for left, and 1 for right.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub(crate) fn turn_to(&mut self, x: f32) {
        if x != 0.0 {
            *self = if x < 0.0 { Self::Left } else { Self::Right };
        }
    }
}

/// What a [`Character`] is doing, for choosing an animation. It is marked as changed only when it
/// changes. For the pace of a run, read [`Velocity`](crate::Velocity), which is relative to the
/// floor.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[non_exhaustive]
#[doc(alias = "AnimationState", alias = "TnuaAnimatingState")]
pub enum MovementState {
    /// Standing still on its floor.
    #[default]
    Idle,
    /// Moving along its floor.
    Run,
    /// Moving along its floor, against the input.
    Skid,
    /// In the air, going up.
    Rise,
    /// In the air, going down.
    Fall,
    /// Sliding down a wall.
    WallSlide,
    /// In a dash, on a floor or in the air.
    Dash,
    /// Crouched, moving or not.
    Crouch,
    /// On a ladder or a wall, or climbing up from a ledge.
    Climb,
    /// Hanging from a ledge.
    Hang,
    /// Moving along its floor, in a sprint.
    Sprint,
    /// Falling slowly, with jump held.
    Glide,
    /// In a ground pound, or recovering from one.
    GroundPound,
    /// In water, and off the floor.
    Swim,
    /// In a game's own move, which [`CharacterState::shown_move`] names.
    Custom,
}

impl MovementState {
    /// Its name in lower case, such as `wall_slide`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Skid => "skid",
            Self::Rise => "rise",
            Self::Fall => "fall",
            Self::WallSlide => "wall_slide",
            Self::Dash => "dash",
            Self::Crouch => "crouch",
            Self::Climb => "climb",
            Self::Hang => "hang",
            Self::Sprint => "sprint",
            Self::Glide => "glide",
            Self::GroundPound => "ground_pound",
            Self::Swim => "swim",
            Self::Custom => "custom",
        }
    }
}
