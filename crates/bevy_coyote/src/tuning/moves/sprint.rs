use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[sprint]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SprintTuning {
    /// Whether holding sprint makes the character run faster.
    pub enabled: bool,
    /// Multiplies the run speed.
    pub speed: f32,
}

impl SprintTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 1.5 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "sprint",
        label: "Sprint",
        help: "Holding sprint on a floor runs faster. The speed lasts through a jump.",
        keys: &[MoveKey::number("speed", "Sprint speed", Unit::Factor, |table: &mut Self| {
            &mut table.speed
        })
        .help("Multiplies the run speed.")
        .usual(1.0..=3.0)],
    };
}
