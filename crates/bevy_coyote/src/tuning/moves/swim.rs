use bevy::prelude::*;

use crate::tuning::{
    key::HUGE,
    move_key::{MoveKey, MoveTable},
    unit::Unit,
};

/// The `[swim]` table of a [`Tuning`](crate::Tuning). Water is a
/// [`Zone::Water`](crate::Zone::Water).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SwimTuning {
    /// Whether a character swims in a water zone.
    pub enabled: bool,
    /// The speed up and down.
    pub speed: f32,
    /// The sideways speed, as a share of the run speed.
    pub across: f32,
    /// The downward speed with no input. A negative one floats.
    pub sink: f32,
    /// How quickly the vertical speed becomes the wanted one.
    pub drag: f32,
}

impl SwimTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self =
        Self { enabled: false, speed: 160.0, across: 0.6, sink: 40.0, drag: 6.0 };

    pub(crate) const TABLE: MoveTable<Self> = MoveTable {
        name: "swim",
        label: "Swim",
        help: "In water, up and down swim. At the surface, jump leaves the water.",
        keys: &[
            MoveKey::number("speed", "Swim speed", Unit::Speed, |table: &mut Self| {
                &mut table.speed
            })
            .help("The speed up and down.")
            .usual(0.0..=15.0),
            MoveKey::number("across", "Swim across", Unit::Factor, |table: &mut Self| {
                &mut table.across
            })
            .help("The sideways speed, as a share of the run speed.")
            .usual(0.0..=2.0),
            MoveKey::number("sink", "Sink speed", Unit::Speed, |table: &mut Self| &mut table.sink)
                .help("The downward speed with no input. A negative one floats.")
                .legal(-HUGE..=HUGE)
                .usual(-5.0..=5.0),
            MoveKey::number("drag", "Water drag", Unit::Rate, |table: &mut Self| &mut table.drag)
                .help("How quickly the vertical speed becomes the wanted one."),
        ],
    };
}
