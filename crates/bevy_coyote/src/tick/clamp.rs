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
    let limit = |cap: f32| -cap * modifiers.max_fall_speed;
    let fastest = match character {
        Some(character) if character.is_acting() => return,
        Some(character) if character.is_fast_falling => limit(usual.max(tuning.fast_fall.speed)),
        Some(character) if character.is_wall_sliding => {
            limit(usual).max(limit(tuning.wall_slide.speed) + character.wall_velocity.y)
        }
        _ => limit(usual),
    };
    // Unlike `max`, this leaves a NaN in place to be reported.
    if velocity.y < fastest {
        velocity.y = fastest;
    }
}

pub(crate) fn system(book: RuleBook, mut bodies: Query<(&mut Velocity, Setting), IsFree>) {
    parallel::for_each(&mut bodies, |(mut velocity, setting)| {
        let (character, modifiers, rules) = setting.resolve(&book);
        clamp(&mut velocity, character, &modifiers, rules);
    });
}
