use bevy::prelude::*;

use crate::Intent;

/// Marks a [`Body`](crate::Body) that runs and jumps as its [`Intent`] asks.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Intent, CharacterState)]
pub struct Character;

/// What a [`Character`] remembers between ticks. Clone it to save or roll back a game.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct CharacterState {
    /// Ticks since the character stood on a floor, unless it has jumped since.
    pub(crate) since_floor: Option<u32>,
    /// Ticks since a press that has not yet led to a jump.
    pub(crate) since_press: Option<u32>,
    pub(crate) air_jumps_used: u32,
    /// The launch speed of the jump in progress, while its button stays down.
    pub(crate) held_jump: Option<f32>,
}
