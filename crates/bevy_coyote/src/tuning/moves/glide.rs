use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[glide]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GlideTuning {
    /// Whether holding jump makes a fall slow.
    pub enabled: bool,
    /// The fall cap while gliding.
    pub speed: f32,
}

impl GlideTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 70.0 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "glide",
        label: "Glide",
        help: "Hold jump while falling to fall slowly.",
        keys: &[MoveKey::number("speed", "Glide speed", Unit::Speed, |table: &mut Self| {
            &mut table.speed
        })
        .help("The fall cap while gliding.")
        .usual(0.0..=15.0)],
    };
}
