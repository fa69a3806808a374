use bevy::prelude::*;

use crate::{
    Acceleration, CarriedBy, Character, CharacterState, Rules, Velocity,
    tuning::{
        JumpTuning,
        rules::{OwnRules, RuleBook},
    },
};

/// velocity += (gravity + acceleration) × dt
pub(crate) fn gravity(
    velocity: &mut Vec2,
    acceleration: Vec2,
    character: Option<&CharacterState>,
    rules: &Rules,
) {
    let mut gravity = rules.tuning.body.gravity;
    if let Some(character) = character.filter(|_| gravity > 0.0) {
        let tuning = &rules.tuning.jump;
        gravity *= character_scale(velocity.y, character.held_jump, gravity * rules.dt, tuning);
    }
    *velocity += (acceleration - vec2(0.0, gravity)) * rules.dt;
}

/// A character falls harder than it rises, and hangs at the top of a held jump.
pub(crate) fn character_scale(
    rise_speed: f32,
    held_jump: Option<f32>,
    speed_lost_in_a_tick: f32,
    tuning: &JumpTuning,
) -> f32 {
    let scale = if rise_speed < 0.0 { tuning.fall_gravity } else { 1.0 };
    let Some(launch_speed) = held_jump else { return scale };
    // The tick that enters the apex zone hangs for its share only. A jump's height then grows
    // smoothly with its speed, so that any height can be solved for.
    let above_zone = rise_speed - launch_speed * tuning.apex_zone;
    let hanging = (1.0 - above_zone / speed_lost_in_a_tick).clamp(0.0, 1.0);
    scale * (1.0 + hanging * (tuning.apex_gravity - 1.0))
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<
        (&mut Velocity, &Acceleration, Option<(&Character, &CharacterState)>, Option<&OwnRules>),
        Without<CarriedBy>,
    >,
) {
    for (mut velocity, acceleration, character, own) in &mut bodies {
        let character = character.map(|(_, state)| state);
        gravity(&mut velocity, acceleration.0, character, book.of(own));
    }
}
