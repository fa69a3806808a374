use bevy::prelude::*;

use crate::{
    body::{Acceleration, Velocity},
    tick::{IsFree, Setting, SettingQuery, parallel},
    tuning::{
        jump_phase::{JumpPhase, character_scale},
        rule_book::RuleBook,
    },
};

/// velocity += (gravity + acceleration) × dt
#[inline(always)]
pub(crate) fn gravity(velocity: &mut Vec2, acceleration: Vec2, setting: &Setting) {
    let Setting { character, modifiers, rules, falls } = setting;
    let mut gravity = rules.tuning.body.gravity * modifiers.gravity;
    if let Some(character) = character {
        if character.effects.control.is_some() {
            return;
        }
        let rise = falls.to_body(*velocity).y;
        gravity *= match character.jump {
            _ if gravity <= 0.0 => 1.0,
            JumpPhase::Held { ticks, .. } if ticks < rules.hold_ticks && rise > 0.0 => 0.0,
            phase => character_scale(rise, phase, gravity * rules.dt, &rules.tuning.jump),
        };
        gravity *= character.effects.gravity;
    }
    *velocity += (acceleration - falls.to_world(vec2(0.0, gravity))) * rules.dt;
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<(&mut Velocity, &Acceleration, SettingQuery), IsFree>,
) {
    parallel::for_each(&mut bodies, |(mut velocity, acceleration, setting)| {
        gravity(&mut velocity, acceleration.0, &setting.resolve(&book));
    });
}
