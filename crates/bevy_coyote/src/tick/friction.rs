use bevy::prelude::*;

use super::run::run;
use crate::{
    Acceleration, BodyState, CarriedBy, Character, Grounded, Intent, Rules, Velocity,
    tuning::rules::{OwnRules, RuleBook},
};

/// Friction, the clean stop, and then the run input. A plain body has no `intent`.
pub(crate) fn friction(
    velocity: &mut Vec2,
    acceleration: Vec2,
    grounded: &Grounded,
    state: &BodyState,
    intent: Option<&Intent>,
    rules: &Rules,
) {
    let (keep, momentum) = match (intent, grounded.is_grounded()) {
        (None, false) => return *velocity *= rules.keep.plain_air,
        (None, true) => (rules.keep.plain_ground, 0.0),
        (Some(_), true) => (rules.keep.ground, 0.0),
        // Working relative to the last floor is what keeps a platform's speed through a jump.
        (Some(_), false) => (rules.keep.air, state.momentum.x),
    };
    let input = intent.map_or(0.0, |intent| run_input(intent, rules));

    let mut speed = (velocity.x - momentum) * grounded.surface().apply_grip(keep);
    if input == 0.0 && acceleration.x == 0.0 && speed.abs() < rules.tuning.friction.stop_speed {
        speed = 0.0;
    }
    if intent.is_some() {
        speed = run(speed, input, acceleration.x, grounded, rules);
    }
    velocity.x = speed + momentum;
}

pub(crate) fn run_input(intent: &Intent, rules: &Rules) -> f32 {
    match rules.tuning.run.auto_run {
        0.0 => intent.movement().x,
        auto_run => auto_run,
    }
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<
        (
            (&mut Velocity, &Acceleration, &Grounded, &BodyState),
            Option<(&Character, &Intent)>,
            Option<&OwnRules>,
        ),
        Without<CarriedBy>,
    >,
) {
    for ((mut velocity, acceleration, grounded, state), character, own) in &mut bodies {
        let intent = character.map(|(_, intent)| intent);
        friction(&mut velocity, acceleration.0, grounded, state, intent, book.of(own));
    }
}
