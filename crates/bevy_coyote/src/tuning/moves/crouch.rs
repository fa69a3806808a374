use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[crouch]` table of a [`Tuning`](crate::Tuning). It changes the [`Body`](crate::Body)'s height,
/// and moves its centre so that its feet stay in place.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "duck")]
pub struct CrouchTuning {
    /// Whether holding down on a floor makes the body shorter.
    pub enabled: bool,
    /// The crouched height, as a share of the standing one.
    pub height: f32,
    /// The top speed while crouched, as a share of the run speed.
    pub speed: f32,
}

impl CrouchTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, height: 0.5, speed: 0.4 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "crouch",
        label: "Crouch",
        help: "Holding down on a floor makes the body shorter, until there is room to \
               stand.",
        keys: &[
            MoveKey::number("height", "Crouch height", Unit::Factor, |table: &mut Self| {
                &mut table.height
            })
            .help("The crouched height, as a share of the standing one.")
            .legal(0.05..=1.0)
            .usual(0.1..=1.0),
            MoveKey::number("speed", "Crawl speed", Unit::Factor, |table: &mut Self| {
                &mut table.speed
            })
            .help("The top speed while crouched, as a share of the run speed.")
            .legal(0.0..=1.0)
            .usual(0.0..=1.0),
        ],
    };
}
