//! One move at a time may set the velocity by itself.

use bevy::prelude::*;

use crate::{
    character::{
        MovementState,
        effects::{Control, ControlKind},
        mover::Mover,
    },
    symbol::Symbol,
};

/// For this long after a launch, a held direction grabs nothing, or it would undo the launch.
const SECONDS_WITHOUT_GRIP: f32 = 0.2;

/// # Control
///
/// While a move has control, there is no friction, run input, gravity, fall cap or air jump. Solids
/// still stop the body. The move loses control in the first tick that it does not ask for it. It
/// also loses it to a jump, a launch, and any other move that asks.
impl Mover<'_, '_> {
    /// Takes or keeps control, as a dash does. The character does not turn by itself. It can still
    /// jump from its floor.
    pub fn take_control(&mut self) {
        let control = self.control(ControlKind::Steers);
        if self.has_control() {
            self.character.effects.control = control;
        } else {
            let since_floor = self.character.since_floor;
            self.character.switch_to(control);
            self.character.since_floor = since_floor;
        }
        self.turn.keeps_control = true;
    }

    /// Takes or keeps control, as a ladder does: the character rests on something. Only this move
    /// can offer a jump, and down with that jump lets go.
    pub fn hold_on(&mut self) {
        self.character.switch_to(self.control(ControlKind::HoldsOn));
        self.turn.keeps_control = true;
    }

    /// [Holds on](Self::hold_on) to a solid that moves at `solid_velocity`. The body is carried
    /// with it, and moves at `velocity` relative to it.
    pub fn tow(&mut self, velocity: Vec2, solid_velocity: Vec2) {
        self.fly_at(velocity);
        self.body.state.momentum = solid_velocity;
        self.character.switch_to(self.control(ControlKind::IsTowed));
        self.turn.keeps_control = true;
    }

    /// Whether this move has control.
    #[inline]
    pub fn has_control(&self) -> bool {
        self.character.effects.is_controlled_by(self.turn.id)
    }

    /// Whether any move has control.
    #[inline]
    pub fn is_controlled(&self) -> bool {
        self.character.effects.control.is_some()
    }

    /// Whether any move [holds on](Self::hold_on).
    #[inline]
    pub fn is_holding_on(&self) -> bool {
        self.character.is_holding_on()
    }

    /// Whether it may grab something: no move has control, and it has not just been launched.
    pub fn has_free_hands(&self) -> bool {
        !self.is_controlled()
            && !self.character.since_launch.is_within(self.ticks_in(SECONDS_WITHOUT_GRIP))
    }

    /// Ends the control of whichever move has it. The velocity stays.
    pub fn release_control(&mut self) {
        self.character.effects.control = None;
    }

    /// Lets go of what it holds. As from a floor, the body keeps its share of that thing's
    /// velocity.
    pub(crate) fn let_go(&mut self, velocity: Vec2) {
        self.release_control();
        self.body.state.momentum *= self.rules.tuning.ground.keep_velocity;
        *self.body.velocity = velocity + self.body.state.momentum;
    }

    #[inline(always)]
    pub(crate) fn end_turn(&mut self) {
        if self.is_controlled() || self.turn.shown.is_some() || self.turn.jump.is_some() {
            self.file_requests();
        }
    }

    /// Keeps what the running move has asked for, by whether it ended with control.
    fn file_requests(&mut self) {
        if self.has_control() {
            self.end_lapsed_control();
        }
        let (has_control, shown, jump) =
            (self.has_control(), self.turn.shown.take(), self.turn.jump.take());
        let effects = &mut self.character.effects;
        let is_hidden =
            !has_control && effects.control.is_some_and(|control| control.shown.is_some());
        match &mut effects.control {
            Some(control) if has_control => (control.shown, self.turn.owners_jump) = (shown, jump),
            _ => {
                effects.shown = shown.or(effects.shown);
                self.turn.others_jump = jump.or(self.turn.others_jump);
            }
        }
        if shown == Some(MovementState::Custom) && !is_hidden {
            self.character.shown_move = Symbol(self.turn.name);
        }
    }

    #[inline]
    pub(crate) fn end_lapsed_control(&mut self) {
        let Some(control) = self.character.effects.control else { return };
        match control.kind {
            _ if self.turn.keeps_control => {}
            ControlKind::IsTowed => self.let_go(Vec2::ZERO),
            ControlKind::HoldsOn if !self.is_grounded() => {
                self.let_go(self.own_velocity().with_y(0.0))
            }
            _ => self.release_control(),
        }
    }

    fn control(&self, kind: ControlKind) -> Option<Control> {
        Some(Control { owner: self.turn.id, kind, shown: None })
    }
}
