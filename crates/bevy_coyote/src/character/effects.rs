//! All that the six stages know of the moves.

use bevy::prelude::*;

use crate::character::MovementState;

/// What the moves ask of this tick.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Effects {
    pub control: Option<Control>,
    pub gravity: f32,
    /// Replaces the tuning's cap. The modifiers are in it already.
    pub max_fall_speed: Option<f32>,
    pub run_speed: f32,
    /// Multiplies the run speed too, if the body is still on its floor at the `Friction` stage.
    pub ground_speed: f32,
    pub shown: Option<MovementState>,
    /// The second is shown in place of the first.
    pub replacement: Option<(MovementState, MovementState)>,
}

/// A move that sets the velocity by itself, in place of friction and gravity.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Control {
    pub owner: MoveId,
    pub kind: ControlKind,
    pub shown: Option<MovementState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ControlKind {
    Steers,
    HoldsOn,
    /// Holds on, with a velocity that is relative to what it holds.
    IsTowed,
}

/// A hash of a move's name. Unlike a place in a list, it is the same in every tuning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MoveId(pub u32);

impl MoveId {
    /// FNV-1a, with its low byte cleared for [`GameMemory`] to use.
    pub const fn of(name: &str) -> Self {
        let (mut hash, mut rest) = (0x811c_9dc5_u32, name.as_bytes());
        while let [byte, later @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), later);
        }
        Self((hash ^ hash << 24) & !0xff)
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            control: None,
            gravity: 1.0,
            max_fall_speed: None,
            run_speed: 1.0,
            ground_speed: 1.0,
            shown: None,
            replacement: None,
        }
    }
}

impl Effects {
    /// A jump starts with the usual gravity, whatever the moves asked for before it.
    pub fn end_fall(&mut self) {
        (self.gravity, self.max_fall_speed, self.replacement) = (1.0, None, None);
    }

    #[inline]
    pub fn is_controlled_by(&self, id: MoveId) -> bool {
        self.control.is_some_and(|control| control.owner == id)
    }

    #[inline]
    pub fn is_steered(&self) -> bool {
        self.control.is_some_and(|control| control.kind == ControlKind::Steers)
    }

    #[inline]
    pub fn is_towed(&self) -> bool {
        self.control.is_some_and(|control| control.kind == ControlKind::IsTowed)
    }

    /// What a move has asked to show, whatever the body does.
    #[inline]
    pub fn shown_always(&self) -> Option<MovementState> {
        self.control.and_then(|control| control.shown).or(self.shown)
    }

    #[inline]
    pub fn shown_for(&self, plain: MovementState) -> MovementState {
        let replaced = self.replacement.filter(|(old, _)| *old == plain).map(|(_, new)| new);
        self.shown_always().or(replaced).unwrap_or(plain)
    }

    pub fn shows_custom(&self) -> bool {
        let plain = self.replacement.map(|(old, _)| old).unwrap_or_default();
        self.shown_for(plain) == MovementState::Custom
    }
}
