use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[fast_fall]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FastFallTuning {
    /// Whether holding down makes a fall faster.
    pub enabled: bool,
    /// The fall cap while down is held, where that is above the usual one.
    pub speed: f32,
    /// Multiplies gravity while down is held.
    pub gravity: f32,
}

impl FastFallTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 1300.0, gravity: 1.6 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "fast_fall",
        label: "Fast fall",
        help: "Hold down while falling to fall faster.",
        keys: &[
            MoveKey::number("speed", "Fast fall cap", Unit::Speed, |table: &mut Self| {
                &mut table.speed
            })
            .help("The fall cap while down is held, where that is above the usual one.")
            .usual(0.0..=80.0),
            MoveKey::number("gravity", "Fast fall gravity", Unit::Factor, |table: &mut Self| {
                &mut table.gravity
            })
            .help("Multiplies gravity while down is held.")
            .usual(1.0..=4.0),
        ],
    };
}
