use bevy::prelude::*;

use crate::{
    body::{Acceleration, Velocity, modifiers::Modifiers},
    character::state::CharacterState,
    tick::{IsFree, Setting, parallel},
    tuning::{
        jump_phase::{JumpPhase, character_scale},
        rule_book::RuleBook,
        rules::Rules,
    },
};

/// velocity += (gravity + acceleration) × dt
#[inline]
pub(crate) fn gravity(
    velocity: &mut Vec2,
    acceleration: Vec2,
    character: Option<&CharacterState>,
    modifiers: &Modifiers,
    rules: &Rules,
) {
    let mut gravity = rules.tuning.body.gravity * modifiers.gravity;
    if let Some(character) = character {
        if character.effects.control.is_some() {
            return;
        }
        gravity *= match character.jump {
            _ if gravity <= 0.0 => 1.0,
            JumpPhase::Held { ticks, .. } if ticks < rules.hold_ticks && velocity.y > 0.0 => 0.0,
            phase => character_scale(velocity.y, phase, gravity * rules.dt, &rules.tuning.jump),
        };
        gravity *= character.effects.gravity;
    }
    *velocity += (acceleration - vec2(0.0, gravity)) * rules.dt;
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<(&mut Velocity, &Acceleration, Setting), IsFree>,
) {
    parallel::for_each(&mut bodies, |(mut velocity, acceleration, setting)| {
        let (character, modifiers, rules) = setting.resolve(&book);
        gravity(&mut velocity, acceleration.0, character, &modifiers, rules);
    });
}
