use bevy::prelude::*;

use super::{IsFree, Setting};
use crate::{
    Acceleration, CharacterState, Modifiers, Rules, Velocity,
    character::JumpPhase,
    parallel,
    tuning::{JumpTuning, rule_book::RuleBook},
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
    match character {
        Some(character) if character.is_acting() => return,
        Some(character) if gravity > 0.0 => {
            gravity *= match character.jump {
                JumpPhase::Held { ticks, .. } if ticks < rules.hold_ticks && velocity.y > 0.0 => {
                    0.0
                }
                phase => character_scale(velocity.y, phase, gravity * rules.dt, &rules.tuning.jump),
            };
            if character.is_fast_falling {
                gravity *= rules.tuning.fast_fall.gravity;
            }
        }
        _ => {}
    }
    *velocity += (acceleration - vec2(0.0, gravity)) * rules.dt;
}

/// A character falls harder than it rises, and hangs at the top of a held jump.
#[inline]
pub(crate) fn character_scale(
    rise_speed: f32,
    phase: JumpPhase,
    speed_lost_in_a_tick: f32,
    tuning: &JumpTuning,
) -> f32 {
    let scale = if rise_speed < 0.0 { tuning.fall_gravity } else { 1.0 };
    match phase {
        JumpPhase::None => scale,
        JumpPhase::Released => tuning.release_gravity,
        JumpPhase::Held { launch_speed, .. } => {
            // The tick that enters the apex zone hangs for its share only. A jump's height then
            // grows smoothly with its speed, so that any height can be solved for.
            let above_zone = rise_speed - launch_speed * tuning.apex_zone;
            let hanging = (1.0 - above_zone / speed_lost_in_a_tick).clamp(0.0, 1.0);
            scale * (1.0 + hanging * (tuning.apex_gravity - 1.0))
        }
    }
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
