use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[wall_slide]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WallSlideTuning {
    /// Whether steering into a wall slows a fall.
    pub enabled: bool,
    /// The fall cap while sliding down a wall.
    pub speed: f32,
}

impl WallSlideTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 120.0 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "wall_slide",
        label: "Wall slide",
        help: "Steering into a wall slows a fall.",
        keys: &[MoveKey::number("speed", "Slide speed", Unit::Speed, |table: &mut Self| {
            &mut table.speed
        })
        .help("The fall cap while sliding down a wall.")
        .usual(0.0..=15.0)],
    };
}
