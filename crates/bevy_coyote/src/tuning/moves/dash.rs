use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[dash]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "TnuaBuiltinDash", alias = "dodge")]
pub struct DashTuning {
    /// Whether pressing dash gives a burst of speed in a straight line.
    pub enabled: bool,
    /// The speed throughout a dash.
    pub speed: f32,
    /// How long a dash lasts.
    pub time: f32,
    /// The share of its velocity that is left when a dash ends.
    pub exit: f32,
    /// How many dashes there are between landings.
    pub charges: u32,
    /// The wait between the end of one dash and the next.
    pub cooldown: f32,
    /// Aims the dash with the direction that is held. Otherwise it is flat.
    pub eight_way: bool,
}

impl DashTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self {
        enabled: false,
        speed: 760.0,
        time: 0.15,
        exit: 0.4,
        charges: 1,
        cooldown: 0.2,
        eight_way: true,
    };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "dash",
        label: "Dash",
        help: "A burst of speed in a straight line, with no gravity.",
        keys: &[
            MoveKey::number("speed", "Dash speed", Unit::Speed, |table: &mut Self| {
                &mut table.speed
            })
            .help("The speed throughout a dash."),
            MoveKey::number("time", "Dash time", Unit::Time, |table: &mut Self| &mut table.time)
                .help("How long a dash lasts.")
                .usual(0.0..=0.5),
            MoveKey::number("exit", "Dash exit", Unit::Factor, |table: &mut Self| &mut table.exit)
                .help("The share of its velocity that is left when a dash ends.")
                .legal(0.0..=1.0)
                .usual(0.0..=1.0),
            MoveKey::count("charges", "Dash charges", |table: &mut Self| &mut table.charges)
                .help("How many dashes there are between landings."),
            MoveKey::number("cooldown", "Dash cooldown", Unit::Time, |table: &mut Self| {
                &mut table.cooldown
            })
            .help("The wait between the end of one dash and the next."),
            MoveKey::switch("eight_way", "Dash eight ways", |table: &mut Self| {
                &mut table.eight_way
            })
            .help("Aims the dash with the direction that is held. Otherwise it is flat."),
        ],
    };
}
