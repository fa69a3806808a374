//! What any move can do, with or without control.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{MovementState, effects::MoveId, mover::Mover, stopwatch::Stopwatch},
    geometry::cardinal::CardinalDir,
    symbol::Symbol,
};

/// A jump that a press would start in this tick.
#[derive(Clone, Copy)]
pub(crate) struct JumpOffer {
    /// `None` for a jump from a floor or in the air.
    pub by: Option<MoveId>,
    pub kind: JumpKind,
    /// `None` is the tuning's.
    pub speed: Option<f32>,
}

/// # Velocity
impl Mover<'_, '_> {
    /// Sets the velocity. Friction, the run input and gravity then act on it, unless a move has
    /// [control](Self::take_control).
    #[inline]
    pub fn set_velocity(&mut self, velocity: Vec2) {
        *self.body.velocity = velocity;
    }

    /// Says which part of the velocity is [carried](Self::carried_velocity). The velocity stays.
    pub fn set_carried_velocity(&mut self, velocity: Vec2) {
        self.body.state.momentum = velocity;
    }

    /// Leaves the floor with its share of that floor's velocity, and with no coyote time.
    pub fn leave_floor(&mut self) {
        self.body.state.leave_floor(self.body.grounded, self.body.velocity, self.rules);
        self.character.since_floor = Stopwatch::NEVER;
    }

    /// Leaves the floor at just this velocity, with nothing carried.
    pub fn fly_at(&mut self, velocity: Vec2) {
        self.leave_floor();
        (*self.body.velocity, self.body.state.momentum) = (velocity, Vec2::ZERO);
    }

    /// Makes it fall this way in the world, from the next tick in which it has room to turn. Tell
    /// the search with [`MoveRange::add_gravity`](crate::moves::MoveRange::add_gravity).
    pub fn fall_towards(&mut self, direction: CardinalDir) {
        self.body.state.waiting_turn = Some(direction);
    }

    /// Sets whether it falls through the one-way that it is on top of.
    pub fn drop_through(&mut self, is_dropping: bool) {
        self.body.state.is_dropping = is_dropping;
    }
}

/// # Effects
impl Mover<'_, '_> {
    /// Multiplies gravity.
    #[inline]
    pub fn scale_gravity(&mut self, factor: f32) {
        self.character.effects.gravity *= factor;
    }

    /// Multiplies the top speed of the run input, on a floor and in the air.
    #[inline]
    pub fn scale_run_speed(&mut self, factor: f32) {
        self.character.effects.run_speed *= factor;
    }

    /// Multiplies the top speed of the run input on a floor only.
    #[inline]
    pub fn scale_ground_speed(&mut self, factor: f32) {
        self.character.effects.ground_speed *= factor;
    }

    /// Falls no faster than this, scaled by the modifiers as the usual cap is.
    pub fn limit_fall(&mut self, speed: f32) {
        self.set_fall_cap(self.fall_cap().min(speed * self.modifiers.max_fall_speed));
    }

    /// The fastest that it may fall, after the modifiers and the moves so far.
    pub fn fall_cap(&self) -> f32 {
        let usual = self.rules.tuning.body.max_fall_speed * self.modifiers.max_fall_speed;
        self.character.effects.max_fall_speed.unwrap_or(usual)
    }

    /// Replaces the [fall cap](Self::fall_cap).
    pub fn set_fall_cap(&mut self, speed: f32) {
        self.character.effects.max_fall_speed = Some(speed);
    }

    /// Lets a rising body, or one in a move's [control](Self::take_control), be moved up to this
    /// far round a corner that it only clips.
    #[inline]
    pub fn slip_past_corners(&mut self, distance: f32) {
        self.body.state.corner_nudge = distance;
    }

    /// Turns left for a negative `side`, and right for a positive one.
    pub fn face(&mut self, side: f32) {
        self.facing.turn_to(side);
    }

    /// Ignores the run input for this many seconds, or until it lands.
    pub fn lock_steering(&mut self, seconds: f32) {
        self.character.steering_lock = self.ticks_in(seconds);
    }

    /// Gives back its air jumps, and what its moves have used up.
    pub fn refill(&mut self) {
        self.character.refill();
    }
}

/// # Jumps
impl Mover<'_, '_> {
    /// Lets a press of jump start the usual jump, and then [`jumped`](crate::moves::Move::jumped)
    /// runs.
    ///
    /// The offer of the move that has control comes first. Then come the floor, the last offer of
    /// any other move, and an air jump.
    pub fn offer_jump(&mut self, kind: JumpKind) {
        self.turn.jump = Some(JumpOffer { by: Some(self.turn.id), kind, speed: None });
    }

    /// [Offers a jump](Self::offer_jump) that starts with this upward speed.
    pub fn offer_jump_at(&mut self, kind: JumpKind, speed: f32) {
        self.turn.jump = Some(JumpOffer { by: Some(self.turn.id), kind, speed: Some(speed) });
    }
}

/// # Telling the game
impl Mover<'_, '_> {
    /// Sets the character's [`MovementState`]. The move that has control comes first, and then the
    /// last move to ask.
    pub fn show(&mut self, state: MovementState) {
        self.turn.shown = Some(state);
    }

    /// Shows `state` if the tick would otherwise end in `plain`, as a glide replaces only a fall.
    pub fn show_in_place_of(&mut self, plain: MovementState, state: MovementState) {
        let effects = &mut self.character.effects;
        effects.replacement = Some((plain, state));
        if state == MovementState::Custom && effects.shown_always().is_none() {
            self.character.shown_move = Symbol(self.turn.name);
        }
    }

    /// Sends a [`MoveUsed`](crate::MoveUsed) message with this move's name. Call it as the move
    /// starts.
    pub fn announce(&mut self) {
        self.body.state.events.announced.set(self.turn.name, true);
    }

    /// Sends a [`Dashed`](crate::Dashed) message.
    pub fn announce_dash(&mut self, direction: Vec2) {
        self.body.state.events.dashed = Some(self.falls().to_world(direction));
    }
}
