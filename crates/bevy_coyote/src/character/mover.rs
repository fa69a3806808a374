//! A character as a move sees it. This file reads it, and the files below it act and feel.

pub(crate) mod act;
mod control;
pub(crate) mod feel;
pub(crate) mod ladders;
pub(crate) mod resize;

use bevy::prelude::*;

use crate::{
    body::{Grounded, modifiers::Modifiers, view::BodyView},
    character::{
        Facing, MovementState, abilities::Abilities, button::ActionButton, effects::MoveId,
        intent::Intent, mover::act::JumpOffer, state::CharacterState, stopwatch::Stopwatch,
    },
    geometry::cardinal::CardinalDir,
    solid::index::Solids,
    tuning::{jump_phase::JumpPhase, rules::Rules},
};

/// A stick counts as held in a direction beyond this tilt.
const TILT: f32 = 0.5;

/// A character in the `Jump` stage, with all that a [`Move`] can read and do.
///
/// What a move asks for lasts for one tick, so it asks again in each.
///
/// Every point and vector here is in the character's own [frame](CardinalDir), so y is always up, and a
/// move works under any gravity. [`Self::falls`] converts to the world's.
pub struct Mover<'a, 'b> {
    pub(crate) body: &'a mut BodyView<'b>,
    pub(crate) character: &'a mut CharacterState,
    pub(crate) facing: &'a mut Facing,
    pub(crate) intent: &'a Intent,
    pub(crate) abilities: Abilities,
    pub(crate) modifiers: &'a Modifiers,
    pub(crate) rules: &'a Rules,
    pub(crate) solids: &'a Solids,
    pub(crate) turn: Turn,
}

/// What lasts only for the `Jump` stage.
#[derive(Default)]
pub(crate) struct Turn {
    /// The move that is running.
    pub id: MoveId,
    pub name: &'static str,
    pub shown: Option<MovementState>,
    /// Whether the move that has control has asked to keep it.
    pub keeps_control: bool,
    /// The last offer of a move that had control, and of one that did not.
    pub owners_jump: Option<JumpOffer>,
    pub others_jump: Option<JumpOffer>,
    pub jump: Option<JumpOffer>,
    /// As a share of the full size.
    pub size: Option<Vec2>,
}

/// # Input
impl Mover<'_, '_> {
    /// The direction that is held, after auto-run. It is zero while a launch has locked the input.
    #[inline]
    pub fn input(&self) -> Vec2 {
        self.character.input
    }

    /// Whether up is held.
    #[inline]
    pub fn holds_up(&self) -> bool {
        self.input().y > TILT
    }

    /// Whether down is held.
    #[inline]
    pub fn holds_down(&self) -> bool {
        self.input().y < -TILT
    }

    /// Whether left is held, for a `side` of -1, or right, for 1.
    #[inline]
    pub fn holds_towards(&self, side: f32) -> bool {
        self.input().x * side > TILT
    }

    /// Whether a button is held. None is while a launch has locked the input.
    #[inline]
    pub fn is_held(&self, button: ActionButton) -> bool {
        self.intent.held(button) && !self.character.is_locked()
    }

    /// Uses up a press of a button, and says whether there was one. A press waits for the jump
    /// buffer's time, so ask only once the move could start.
    #[inline]
    pub fn take_press(&mut self, button: ActionButton) -> bool {
        let has_press = self.has_press(button);
        if has_press
            && let Some(since) = self.character.presses.of(button, &self.rules.tuning.moves)
        {
            *since = Stopwatch::NEVER;
        }
        has_press
    }

    #[inline]
    pub(crate) fn has_press(&mut self, button: ActionButton) -> bool {
        let has_press = match self.character.presses.of(button, &self.rules.tuning.moves) {
            Some(since) => since.is_within(self.rules.buffer_ticks),
            None => self.intent.pressed(button),
        };
        has_press && !self.character.is_locked()
    }
}

/// # The character
impl<'a> Mover<'a, '_> {
    /// The centre of its box, in its own frame.
    #[inline]
    pub fn position(&self) -> Vec2 {
        *self.body.position
    }

    /// The way that it falls in the world. A point that a move keeps without having
    /// [control](Self::take_control), or that the game reads, is best kept in the world's frame.
    #[inline]
    pub fn falls(&self) -> CardinalDir {
        self.body.frame()
    }

    /// Its full width and height now, after any [resize](Self::resize).
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.body.body.legal_size()
    }

    /// Units a second, in its own frame. On a floor, it is relative to that floor.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        *self.body.velocity
    }

    /// The part of its velocity that it has kept from the last floor, wall or ladder. Steering in
    /// the air is relative to this.
    #[inline]
    pub fn carried_velocity(&self) -> Vec2 {
        self.body.state.momentum
    }

    /// Its velocity, without the [carried](Self::carried_velocity) part.
    #[inline]
    pub fn own_velocity(&self) -> Vec2 {
        self.velocity() - self.carried_velocity()
    }

    /// What it stands on.
    #[inline]
    pub fn grounded(&self) -> &Grounded {
        self.body.grounded
    }

    /// Whether it stands on a floor.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.grounded().is_grounded()
    }

    /// Whether it is still rising from a jump.
    pub fn is_jumping(&self) -> bool {
        self.character.jump != JumpPhase::None && self.velocity().y > 0.0
    }

    /// The way that it faces: -1 for left, and 1 for right.
    #[inline]
    pub fn facing(&self) -> f32 {
        self.facing.sign()
    }

    /// The multipliers that the game has applied to its tuning.
    pub fn modifiers(&self) -> &'a Modifiers {
        self.modifiers
    }

    /// Its tuning, and the speed and the height of its jump.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The downward acceleration of its tuning, with its modifiers.
    pub fn gravity(&self) -> f32 {
        self.rules.tuning.body.gravity * self.modifiers.gravity
    }

    /// The length of a tick, in seconds.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.rules.dt
    }

    /// Converts seconds to a whole number of ticks.
    #[inline]
    pub fn ticks_in(&self, seconds: f32) -> u32 {
        self.rules.ticks_in(seconds)
    }
}
