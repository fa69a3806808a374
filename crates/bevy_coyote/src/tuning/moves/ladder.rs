use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[ladder]` table of a [`Tuning`](crate::Tuning). A ladder is a
/// [`Solid::ladder`](crate::Solid::ladder) or a [`Tile::LADDER`](crate::Tile::LADDER).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LadderTuning {
    /// Whether holding up or down at a ladder climbs it.
    pub enabled: bool,
    /// The speed on a ladder.
    pub speed: f32,
}

impl LadderTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 150.0 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "ladder",
        label: "Ladders",
        help: "Up grabs a ladder, and down grabs one from its top. Jump leaves it.",
        keys: &[MoveKey::number("speed", "Climb speed", Unit::Speed, |table: &mut Self| {
            &mut table.speed
        })
        .help("The speed on a ladder.")
        .usual(0.0..=15.0)],
    };
}
