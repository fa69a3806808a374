use bevy::prelude::*;

use crate::{
    body::{Body, Grounded},
    character::{
        MovementState,
        button::Presses,
        definition::Move,
        effects::{Control, ControlKind, Effects},
        memory::GameMemory,
        mover::{feel::Wall, resize::Resized},
        moves::BuiltInMemory,
        stopwatch::Stopwatch,
    },
    sense::zone::FeltZones,
    symbol::Symbol,
    tuning::jump_phase::JumpPhase,
};

/// What a [`Character`](crate::Character) remembers between ticks. Clone it to save or roll back a
/// game.
#[derive(Component, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
// The order is kept, so that what every stage reads is together in memory.
#[repr(C)]
pub struct CharacterState {
    /// The direction that this tick obeys, after auto-run and locks.
    pub(crate) input: Vec2,
    pub(crate) effects: Effects,
    pub(crate) jump: JumpPhase,
    /// The ticks left, with this one, in which the run input does nothing.
    pub(crate) steering_lock: u32,
    /// The ticks left, with this one, in which no input does anything.
    pub(crate) control_lock: u32,
    /// A bit for each of the game's moves that has yet to hear of a refill.
    pub(crate) refills_due: u16,
    /// False if `built_in` is the default, which saves reading it.
    pub(crate) has_built_in_memory: bool,

    /// Since it stood on a floor, unless it has jumped since.
    pub(crate) since_floor: Stopwatch,
    /// Since it was against a wall in the air, unless it has jumped since.
    pub(crate) since_wall: Stopwatch,
    pub(crate) since_launch: Stopwatch,
    pub(crate) air_jumps_used: u32,
    pub(crate) resized: Option<Resized>,
    pub(crate) felt: FeltZones,
    pub(crate) presses: Presses,
    pub(crate) last_wall: Wall,
    pub(crate) built_in: BuiltInMemory,
    pub(crate) shown_move: Symbol,
    pub(crate) game: GameMemory,
}

/// One copy of memory. The derived one goes field by field, and a search makes millions.
impl Clone for CharacterState {
    #[inline]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl CharacterState {
    /// How many air jumps it has made since it last landed or was refilled.
    pub fn air_jumps_used(&self) -> u32 {
        self.air_jumps_used
    }

    /// How many dashes it has made since it last landed or was refilled.
    pub fn dashes_used(&self) -> u32 {
        self.built_in.dash.used
    }

    /// Gives back its air jumps, dashes and stamina, as a pickup might. A game's own move gets
    /// [its refill](Move::refill) in the next tick.
    #[inline]
    pub fn refill(&mut self) {
        (self.air_jumps_used, self.refills_due) = (0, u16::MAX);
        if self.has_built_in_memory {
            self.built_in.refill();
        }
    }

    /// Whether a [`Launch`](crate::Launch) has taken control away.
    pub fn is_locked(&self) -> bool {
        self.control_lock > 0
    }

    /// Whether it [holds on](crate::moves::Mover::hold_on) to something, such as a ladder or a
    /// ledge.
    pub fn is_holding_on(&self) -> bool {
        self.effects.control.is_some_and(|control| control.kind != ControlKind::Steers)
    }

    /// What a move remembers for this character. Use it to draw a rope, or a bar of stamina.
    pub fn memory<M: Move>(&self) -> M::Memory {
        self.built_in.of::<M>().unwrap_or_else(|| self.game.load::<M>())
    }

    /// The name of the move that [`MovementState::Custom`] stands for.
    pub fn shown_move(&self) -> Option<&'static str> {
        self.effects.shows_custom().then_some(self.shown_move.0)
    }

    /// A body as it is once no move, such as a crouch, makes it smaller.
    pub fn at_full_size(character: Option<&Self>, body: Body) -> Body {
        let resized = character.and_then(|character| character.resized);
        Body { size: resized.map_or(body.size, |resized| resized.full), ..body }
    }

    /// Ends a move's control, or starts one. No jump, and no grace for one, outlives that.
    pub(crate) fn switch_to(&mut self, control: Option<Control>) {
        (self.effects.control, self.jump, self.steering_lock) = (control, JumpPhase::None, 0);
        (self.since_floor, self.since_wall) = (Stopwatch::NEVER, Stopwatch::NEVER);
    }

    /// Ends whatever it was doing or about to do, as the game takes hold of it.
    pub(crate) fn interrupt(&mut self) {
        self.switch_to(None);
        (self.presses, self.effects, self.felt) = default();
        self.effects.shown = self.resized.and_then(Resized::pose);
    }

    #[inline]
    pub(crate) fn count_tick(&mut self, is_grounded: bool) {
        self.since_floor.tick();
        self.since_wall.tick();
        self.since_launch.tick();
        self.steering_lock = self.steering_lock.saturating_sub(1);
        self.control_lock = self.control_lock.saturating_sub(1);
        if is_grounded {
            (self.since_floor, self.jump, self.steering_lock) =
                (Stopwatch::NOW, JumpPhase::None, 0);
            self.refill();
        }
    }

    #[inline]
    pub(crate) fn movement_state(&self, velocity: Vec2, grounded: &Grounded) -> MovementState {
        let plain = match (grounded.is_grounded(), velocity) {
            (true, Vec2 { x: 0.0, .. }) => MovementState::Idle,
            (true, Vec2 { x, .. }) if x * self.input.x < 0.0 => MovementState::Skid,
            (true, _) => MovementState::Run,
            (false, Vec2 { y, .. }) if y > 0.0 => MovementState::Rise,
            (false, _) => MovementState::Fall,
        };
        self.effects.shown_for(plain)
    }
}
