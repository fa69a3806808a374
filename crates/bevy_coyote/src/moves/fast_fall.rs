use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[fast_fall]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct FastFallTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The fall cap while down is held, where that is above the usual one.
    pub speed: f32,
    /// Multiplies gravity while down is held.
    pub gravity: f32,
}

impl FastFallTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 1300.0, gravity: 1.6 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "fast_fall.enabled",
        "Fast fall",
        "Holding down while falling falls faster.",
        |tuning| &mut tuning.fast_fall.enabled,
    ),
    TuningKey {
        name: "fast_fall.speed",
        label: "Fast fall cap",
        help: "The fall cap while down is held, where that is above the usual one.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=80.0,
        field: Field::Number(|tuning| &mut tuning.fast_fall.speed),
    },
    TuningKey {
        name: "fast_fall.gravity",
        label: "Fast fall gravity",
        help: "Multiplies gravity while down is held.",
        unit: Unit::Factor,
        legal: 0.0..=100.0,
        usual: 1.0..=4.0,
        field: Field::Number(|tuning| &mut tuning.fast_fall.gravity),
    },
];

/// The `Gravity` and `Clamp` stages do the rest.
#[inline]
pub(super) fn update(mover: &mut Mover) {
    mover.character.is_fast_falling = mover
        .can(mover.rules.tuning.fast_fall.enabled, Ability::FastFall)
        && mover.holds_down()
        && mover.body.velocity.y < 0.0;
}
