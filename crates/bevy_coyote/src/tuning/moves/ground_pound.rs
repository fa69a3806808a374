use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[ground_pound]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "slam")]
pub struct GroundPoundTuning {
    /// Whether down with jump, in the air, drops the character straight down.
    pub enabled: bool,
    /// The speed of the drop.
    pub speed: f32,
    /// How long the character stops before it drops.
    pub hang_time: f32,
    /// How long it cannot run after it lands.
    pub recovery_time: f32,
    /// Multiplies the launch speed of a jump in that time.
    pub rebound: f32,
}

impl GroundPoundTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self =
        Self { enabled: false, speed: 1100.0, hang_time: 0.12, recovery_time: 0.2, rebound: 1.25 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "ground_pound",
        label: "Ground pound",
        help: "Down with jump, in the air, stops the character and then drops it straight down.",
        keys: &[
            MoveKey::number("speed", "Pound speed", Unit::Speed, |table: &mut Self| {
                &mut table.speed
            })
            .help("The speed of the drop.")
            .usual(0.0..=80.0),
            MoveKey::number("hang_time", "Pound hang", Unit::Time, |table: &mut Self| {
                &mut table.hang_time
            })
            .help("How long the character stops before it drops.")
            .usual(0.0..=0.5),
            MoveKey::number("recovery_time", "Pound recovery", Unit::Time, |table: &mut Self| {
                &mut table.recovery_time
            })
            .help("How long it cannot run after it lands.")
            .usual(0.0..=1.0),
            MoveKey::number("rebound", "Pound rebound", Unit::Factor, |table: &mut Self| {
                &mut table.rebound
            })
            .help("Multiplies the launch speed of a jump in that time.")
            .usual(1.0..=2.0),
        ],
    };
}
