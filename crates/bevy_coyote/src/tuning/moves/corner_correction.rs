use bevy::prelude::*;

use crate::tuning::{
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[corner_correction]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CornerCorrectionTuning {
    /// Whether a jump or a dash that barely hits a corner is moved past it.
    pub enabled: bool,
    /// The largest nudge, up to half of the body. `None` is a quarter of its width.
    pub distance: Option<f32>,
}

impl CornerCorrectionTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, distance: None };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "corner_correction",
        label: "Corner correction",
        help: "A jump or a dash that only clips an edge is nudged past it.",
        keys: &[MoveKey::number_or_auto(
            "distance",
            "Nudge distance",
            Unit::Distance,
            |table: &mut Self| &mut table.distance,
        )
        .help("The largest nudge, up to half of the body. Auto is a quarter of its width.")
        .usual(0.0..=1.0)],
    };
}
