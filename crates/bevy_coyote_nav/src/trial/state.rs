//! A character in a trial, and what it presses.

use bevy::prelude::*;
use bevy_coyote::{ActionButton, Actor, Intent};

use crate::scene::terrain::Digest;

/// The bit of the jump button. The others follow in the order of `MoveSet::buttons`.
pub(crate) const JUMP: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Input {
    pub movement: Vec2,
    pub buttons: u32,
}

impl Input {
    pub fn new(x: f32, y: f32, buttons: u32) -> Self {
        Self { movement: vec2(x, y), buttons }
    }

    pub fn write(self, intent: &mut Intent, buttons: &[ActionButton]) {
        intent.set_movement(self.movement);
        for (place, &button) in buttons.iter().enumerate() {
            intent.set_button(button, self.buttons >> place & 1 != 0);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub actor: Actor,
    /// From the start of its timeline.
    pub tick: u32,
    /// The mover that it set out from, which runs even if it needs a rider.
    pub ridden: Option<Digest>,
    /// What it held in the last tick.
    pub input: Input,
    /// Whether a move keeps it up with nothing to hold, as in water.
    pub is_afloat: bool,
    /// The ticks since it was supported.
    pub air_ticks: u32,
    /// The sideways speed of its last floor.
    pub floor_speed: f32,
}

impl State {
    pub fn new(actor: Actor) -> Self {
        let (tick, ridden, input, is_afloat, air_ticks, floor_speed) = default();
        Self { actor, tick, ridden, input, is_afloat, air_ticks, floor_speed }
    }

    pub fn position(&self) -> Vec2 {
        self.actor.position.0
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(self.position(), self.actor.body.world_size())
    }

    /// In its own frame.
    pub fn velocity(&self) -> Vec2 {
        self.actor.body.falls.to_body(self.actor.velocity.0)
    }

    /// In its own frame.
    pub fn offset_to(&self, place: Vec2) -> Vec2 {
        self.actor.body.falls.to_body(place - self.position())
    }

    pub fn is_grounded(&self) -> bool {
        self.actor.grounded.is_grounded()
    }

    /// On a floor, and kept from running on. A body knows its walls only if it has a wall move.
    pub fn is_blocked(&self, top_speed: f32) -> bool {
        self.is_grounded()
            && self.input.movement.x != 0.0
            && self.velocity().x.abs() < 1e-3 * top_speed
    }

    /// On a ladder or a ledge, or in water.
    pub fn is_suspended(&self) -> bool {
        let holds_on = self.actor.character_state().is_some_and(|state| state.is_holding_on());
        !self.is_grounded() && (holds_on || self.is_afloat)
    }

    /// Whether it could stay where it is.
    pub fn is_supported(&self) -> bool {
        let body = &self.actor.state;
        (self.is_grounded() || self.is_suspended())
            && !body.is_about_to_launch()
            && body.waiting_turn().is_none()
    }
}
