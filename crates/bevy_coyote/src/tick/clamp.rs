use bevy::prelude::*;

use crate::{
    body::Velocity,
    tick::{IsFree, Setting, SettingQuery, parallel},
    tuning::rule_book::RuleBook,
};

/// Terminal velocity. It limits falling only.
#[inline]
pub(crate) fn clamp(velocity: &mut Vec2, Setting { character, modifiers, rules, falls }: &Setting) {
    let usual = rules.tuning.body.max_fall_speed * modifiers.max_fall_speed;
    let fastest = match character.map(|character| &character.effects) {
        Some(effects) if effects.control.is_some() => return,
        Some(effects) => -effects.max_fall_speed.unwrap_or(usual),
        None => -usual,
    };
    let own = falls.to_body(*velocity);
    // Unlike `max`, this leaves a NaN in place to be reported.
    if own.y < fastest {
        *velocity = falls.to_world(own.with_y(fastest));
    }
}

pub(crate) fn system(book: RuleBook, mut bodies: Query<(&mut Velocity, SettingQuery), IsFree>) {
    parallel::for_each(&mut bodies, |(mut velocity, setting)| {
        clamp(&mut velocity, &setting.resolve(&book));
    });
}
