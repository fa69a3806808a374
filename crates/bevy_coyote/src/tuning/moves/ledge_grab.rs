use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[ledge_grab]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "mantle")]
pub struct LedgeGrabTuning {
    /// Whether a character catches the top of a wall that it steers into.
    pub enabled: bool,
    /// How far above its head a character can catch a ledge. `None` is a quarter of its height.
    pub reach: Option<f32>,
    /// How long it takes to get from hanging to standing on top.
    pub climb_time: f32,
}

impl LedgeGrabTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, reach: None, climb_time: 0.25 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "ledge_grab",
        label: "Ledge grab",
        help: "Falling past a ledge while steering into it hangs on. Up climbs, jump \
               jumps, and down or away lets go.",
        keys: &[
            MoveKey::number_or_auto("reach", "Grab reach", Unit::Distance, |table: &mut Self| {
                &mut table.reach
            })
            .help(
                "How far above its head a character can catch a ledge. Auto is a quarter of \
                     its height.",
            )
            .usual(0.0..=1.0),
            MoveKey::number("climb_time", "Climb-up time", Unit::Time, |table: &mut Self| {
                &mut table.climb_time
            })
            .help("How long it takes to get from hanging to standing on top.")
            .usual(0.0..=1.0),
        ],
    };
}
