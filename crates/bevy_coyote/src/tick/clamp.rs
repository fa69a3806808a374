use bevy::prelude::*;

use crate::{
    Body, CarriedBy, Rules, Velocity,
    tuning::rules::{OwnRules, RuleBook},
};

/// Terminal velocity. It limits falling only.
pub(crate) fn clamp(velocity: &mut Vec2, rules: &Rules) {
    let fastest = -rules.tuning.body.max_fall_speed;
    // Unlike `max`, this leaves a NaN in place to be reported.
    if velocity.y < fastest {
        velocity.y = fastest;
    }
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<(&mut Velocity, Option<&OwnRules>), (With<Body>, Without<CarriedBy>)>,
) {
    for (mut velocity, own) in &mut bodies {
        clamp(&mut velocity, book.of(own));
    }
}
