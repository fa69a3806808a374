use bevy::prelude::*;

use crate::tuning::{
    key::NO_LIMIT,
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[wall_climb]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WallClimbTuning {
    /// Whether holding grab at a wall lets the character hold on and climb.
    pub enabled: bool,
    /// The speed up and down a wall.
    pub speed: f32,
    /// How long a character can hold on to walls between landings.
    pub stamina: f32,
}

impl WallClimbTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 110.0, stamina: 2.0 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "wall_climb",
        label: "Wall climb",
        help: "Holding grab at a wall holds on to it. Up and down climb, and jump leaves it.",
        keys: &[
            MoveKey::number("speed", "Wall climb speed", Unit::Speed, |table: &mut Self| {
                &mut table.speed
            })
            .help("The speed up and down a wall.")
            .usual(0.0..=15.0),
            MoveKey::number("stamina", "Stamina", Unit::Time, |table: &mut Self| {
                &mut table.stamina
            })
            .help("How long a character can hold on to walls between landings.")
            .legal(0.0..=NO_LIMIT)
            .usual(0.0..=10.0),
        ],
    };
}
