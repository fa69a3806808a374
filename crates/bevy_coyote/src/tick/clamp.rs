use bevy::prelude::*;

use super::{IsFree, Setting};
use crate::{CharacterState, Modifiers, Rules, Velocity, parallel, tuning::rule_book::RuleBook};

/// Terminal velocity. It limits falling only.
#[inline]
pub(crate) fn clamp(
    velocity: &mut Vec2,
    character: Option<&CharacterState>,
    modifiers: &Modifiers,
    rules: &Rules,
) {
    let (tuning, usual) = (&rules.tuning, rules.tuning.body.max_fall_speed);
    let cap = match character {
        Some(character) if character.is_acting() => return,
        Some(character) if character.is_fast_falling => usual.max(tuning.fast_fall.speed),
        Some(character) if character.is_wall_sliding => usual.min(tuning.wall_slide.speed),
        _ => usual,
    };
    let fastest = -cap * modifiers.max_fall_speed;
    // Unlike `max`, this leaves a NaN in place to be reported.
    if velocity.y < fastest {
        velocity.y = fastest;
    }
}

pub(crate) fn system(book: RuleBook, mut bodies: Query<(&mut Velocity, Setting), IsFree>) {
    parallel::for_each(&mut bodies, |(mut velocity, setting)| {
        let (character, modifiers, rules) = setting.resolve(&book);
        clamp(&mut velocity, character, modifiers, rules);
    });
}
