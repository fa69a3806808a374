use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    character::Action,
    tuning::{
        Unit,
        key::{Field, TuningKey},
    },
};

/// The `[crouch]` table of a [`Tuning`](crate::Tuning). It changes the [`Body`](crate::Body)'s
/// height, and moves its centre so that its feet stay put.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct CrouchTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The crouched height, as a share of the standing one.
    pub height: f32,
    /// The top speed while crouched, as a share of the run speed.
    pub speed: f32,
}

impl CrouchTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, height: 0.5, speed: 0.4 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "crouch.enabled",
        "Crouch",
        "Holding down on a floor makes the body shorter, until there is room to stand.",
        |tuning| &mut tuning.crouch.enabled,
    ),
    TuningKey {
        name: "crouch.height",
        label: "Crouch height",
        help: "The crouched height, as a share of the standing one.",
        unit: Unit::Factor,
        legal: 0.05..=1.0,
        usual: 0.1..=1.0,
        field: Field::Number(|tuning| &mut tuning.crouch.height),
    },
    TuningKey {
        name: "crouch.speed",
        label: "Crawl speed",
        help: "The top speed while crouched, as a share of the run speed.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        field: Field::Number(|tuning| &mut tuning.crouch.speed),
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Crouch {
    pub standing_height: f32,
    crouched_height: f32,
}

#[inline]
pub(super) fn update(mover: &mut Mover) {
    let tuning = &mover.rules.tuning.crouch;
    let is_wanted = mover.can(tuning.enabled, Ability::Crouch)
        && mover.holds_down()
        && mover.character.action != Action::Ladder;
    match mover.character.crouch {
        None if is_wanted && mover.body.grounded.is_grounded() => {
            let standing_height = mover.body.body.legal_size().y;
            let crouched_height = standing_height * tuning.height;
            resize(mover, crouched_height);
            mover.character.crouch = Some(Crouch { standing_height, crouched_height });
        }
        // The game has given the body another size, which is now its standing one.
        Some(crouch) if mover.body.body.size.y != crouch.crouched_height => {
            mover.character.crouch = None
        }
        Some(Crouch { standing_height, crouched_height }) if !is_wanted => {
            let centre =
                *mover.body.position + vec2(0.0, 0.5 * (standing_height - crouched_height));
            if mover.has_room(centre, mover.body.body.legal_size().with_y(standing_height)) {
                resize(mover, standing_height);
                mover.character.crouch = None;
            }
        }
        _ => {}
    }
}

fn resize(mover: &mut Mover, height: f32) {
    let body = &mut *mover.body;
    let shift = 0.5 * (height - body.body.legal_size().y);
    body.body.size.y = height;
    body.fit_size(shift);
}
