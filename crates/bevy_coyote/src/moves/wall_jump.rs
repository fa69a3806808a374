use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    character::Stopwatch,
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[wall_jump]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct WallJumpTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The speed away from the wall.
    pub across: f32,
    /// The upward speed.
    pub up: f32,
    /// How long a wall jump still works after leaving the wall.
    pub grace_time: f32,
    /// How long the run input is ignored afterwards, so that the kick carries.
    pub lock_time: f32,
}

impl WallJumpTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self =
        Self { enabled: false, across: 320.0, up: 620.0, grace_time: 0.1, lock_time: 0.15 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "wall_jump.enabled",
        "Wall jump",
        "Jump pressed against a wall, in the air, kicks off it.",
        |tuning| &mut tuning.wall_jump.enabled,
    ),
    TuningKey {
        name: "wall_jump.across",
        label: "Kick across",
        help: "The speed away from the wall.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=25.0,
        field: Field::Number(|tuning| &mut tuning.wall_jump.across),
    },
    TuningKey {
        name: "wall_jump.up",
        label: "Kick up",
        help: "The upward speed.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=50.0,
        field: Field::Number(|tuning| &mut tuning.wall_jump.up),
    },
    TuningKey {
        name: "wall_jump.grace_time",
        label: "Wall grace",
        help: "How long a wall jump still works after leaving the wall.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.4,
        field: Field::Number(|tuning| &mut tuning.wall_jump.grace_time),
    },
    TuningKey {
        name: "wall_jump.lock_time",
        label: "Steering lock",
        help: "How long the run input is ignored afterwards, so that the kick carries.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.5,
        field: Field::Number(|tuning| &mut tuning.wall_jump.lock_time),
    },
];

/// Remembers the wall, for the grace time and for a slide.
#[inline]
pub(super) fn update(mover: &mut Mover) {
    let (state, facing) = (&mover.body.state, mover.facing.sign());
    if mover.body.grounded.is_grounded() {
        mover.character.since_wall = Stopwatch::NEVER;
    } else if let Some(side) = [facing, -facing].into_iter().find(|&side| state.has_wall(side)) {
        (mover.character.since_wall, mover.character.wall_side) = (Stopwatch::NOW, side);
        let tuning = &mover.rules.tuning;
        if tuning.wall_jump.enabled || tuning.wall_slide.enabled {
            mover.character.wall_velocity = mover.wall_velocity(side) * tuning.ground.keep_velocity;
        }
    }
}

pub(crate) fn is_available(mover: &Mover) -> bool {
    let tuning = &mover.rules.tuning.wall_jump;
    mover.can(tuning.enabled, Ability::WallJump)
        && mover.character.since_wall.is_within(mover.rules.ticks_in(tuning.grace_time))
}

/// Sends the character away from the wall, and returns the jump's upward speed.
pub(crate) fn kick(mover: &mut Mover) -> f32 {
    let (tuning, away) = (&mover.rules.tuning.wall_jump, -mover.character.wall_side);
    let wall = mover.character.wall_velocity;
    mover.fly_at(mover.body.velocity.with_x(wall.x + away * tuning.across));
    mover.body.state.momentum = wall;
    mover.facing.turn_to(away);
    mover.character.steering_lock = mover.rules.ticks_in(tuning.lock_time);
    tuning.up
}
