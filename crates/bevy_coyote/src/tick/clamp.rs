use bevy::prelude::*;

use crate::{
    body::{Velocity, modifiers::Modifiers},
    character::state::CharacterState,
    tick::{IsFree, Setting, parallel},
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// Terminal velocity. It limits falling only.
#[inline]
pub(crate) fn clamp(
    velocity: &mut Vec2,
    character: Option<&CharacterState>,
    modifiers: &Modifiers,
    rules: &Rules,
) {
    let usual = rules.tuning.body.max_fall_speed * modifiers.max_fall_speed;
    let fastest = match character.map(|character| &character.effects) {
        Some(effects) if effects.control.is_some() => return,
        Some(effects) => -effects.max_fall_speed.unwrap_or(usual),
        None => -usual,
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
