use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[wall_slide]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct WallSlideTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The fall cap while sliding down a wall.
    pub speed: f32,
}

impl WallSlideTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 120.0 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "wall_slide.enabled",
        "Wall slide",
        "Steering into a wall slows a fall.",
        |tuning| &mut tuning.wall_slide.enabled,
    ),
    TuningKey {
        name: "wall_slide.speed",
        label: "Slide speed",
        help: "The fall cap while sliding down a wall.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=15.0,
        field: Field::Number(|tuning| &mut tuning.wall_slide.speed),
    },
];

/// The `Clamp` stage applies the cap.
#[inline]
pub(super) fn update(mover: &mut Mover) {
    mover.character.is_wall_sliding = mover
        .can(mover.rules.tuning.wall_slide.enabled, Ability::WallSlide)
        && mover.pressed_wall().is_some();
}
