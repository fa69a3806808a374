use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[wall_jump]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WallJumpTuning {
    /// Whether pressing jump beside a wall jumps away from it.
    pub enabled: bool,
    /// The speed away from the wall.
    pub across: f32,
    /// The upward speed.
    pub up: f32,
    /// How long a wall jump still works after leaving the wall.
    pub grace_time: f32,
    /// How long the run input is ignored afterwards, so that the character gets away from the wall.
    pub lock_time: f32,
}

impl WallJumpTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self =
        Self { enabled: false, across: 320.0, up: 620.0, grace_time: 0.1, lock_time: 0.15 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "wall_jump",
        label: "Wall jump",
        help: "Jump pressed against a wall, in the air, kicks off it.",
        keys: &[
            MoveKey::number("across", "Kick across", Unit::Speed, |table: &mut Self| {
                &mut table.across
            })
            .help("The speed away from the wall.")
            .usual(0.0..=25.0),
            MoveKey::number("up", "Kick up", Unit::Speed, |table: &mut Self| &mut table.up)
                .help("The upward speed."),
            MoveKey::number("grace_time", "Wall grace", Unit::Time, |table: &mut Self| {
                &mut table.grace_time
            })
            .help("How long a wall jump still works after leaving the wall.")
            .usual(0.0..=0.4),
            MoveKey::number("lock_time", "Steering lock", Unit::Time, |table: &mut Self| {
                &mut table.lock_time
            })
            .help("How long the run input is ignored afterwards, so that the kick carries.")
            .usual(0.0..=0.5),
        ],
    };
}
