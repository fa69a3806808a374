use bevy::prelude::*;

use crate::{
    BodyState, CarriedBy, Character, CharacterState, Grounded, Intent, JumpKind, Rules, Velocity,
    tuning::rules::{OwnRules, RuleBook},
};

/// Starts and cuts jumps.
pub(crate) fn jump(
    character: &mut CharacterState,
    intent: &Intent,
    velocity: &mut Vec2,
    grounded: &mut Grounded,
    state: &mut BodyState,
    rules: &Rules,
) {
    count_ticks(character, intent, grounded, rules);
    cut(character, intent, velocity, state, rules);
    if character.since_press.is_none() {
        return;
    }

    if intent.is_down() && grounded.floor().is_some_and(|floor| floor.is_one_way) {
        state.leave_floor(grounded, velocity, rules);
        state.is_dropping = true;
    } else if let Some(kind) = available_jump(character, rules) {
        state.leave_floor(grounded, velocity, rules);
        if kind == JumpKind::Air {
            character.air_jumps_used += 1;
            state.momentum.y = 0.0;
        }
        // A body that something else has thrown faster keeps that speed, and is not cut.
        let launch = rules.launch_speed + state.momentum.y;
        character.held_jump = (launch >= velocity.y).then_some(rules.launch_speed);
        velocity.y = velocity.y.max(launch);
        state.events.jumped = Some(kind);
    } else {
        return;
    }
    (character.since_press, character.since_floor) = (None, None);
}

/// Counting up lets a changed coyote time or buffer apply in mid-air.
fn count_ticks(
    character: &mut CharacterState,
    intent: &Intent,
    grounded: &Grounded,
    rules: &Rules,
) {
    let later = |ticks: Option<u32>| ticks.map(|ticks| ticks.saturating_add(1));
    character.since_floor = later(character.since_floor);
    character.since_press = later(character.since_press).filter(|&age| age <= rules.buffer_ticks);
    if intent.jump_pressed() {
        character.since_press = Some(0);
    }
    if grounded.is_grounded() {
        character.since_floor = Some(0);
        character.air_jumps_used = 0;
        character.held_jump = None;
    }
}

fn available_jump(character: &CharacterState, rules: &Rules) -> Option<JumpKind> {
    match character.since_floor {
        Some(0) => Some(JumpKind::Ground),
        Some(ticks) if ticks <= rules.coyote_ticks => Some(JumpKind::Coyote),
        _ => (character.air_jumps_used < rules.tuning.jump.air_jumps).then_some(JumpKind::Air),
    }
}

/// Ends the held jump once its button is up or its apex is past.
fn cut(
    character: &mut CharacterState,
    intent: &Intent,
    velocity: &mut Vec2,
    state: &BodyState,
    rules: &Rules,
) {
    let Some(launch) = character.held_jump else { return };
    let tuning = &rules.tuning.jump;
    if !intent.jump_held() && tuning.cut < 1.0 {
        velocity.y = velocity.y.min(launch * tuning.cut + state.momentum.y);
    }
    if !intent.jump_held() || velocity.y <= -launch * tuning.apex_zone {
        character.held_jump = None;
    }
}

pub(crate) fn system(
    book: RuleBook,
    mut characters: Query<
        (
            &mut CharacterState,
            &Intent,
            &mut Velocity,
            &mut Grounded,
            &mut BodyState,
            Option<&OwnRules>,
        ),
        (With<Character>, Without<CarriedBy>),
    >,
) {
    for (mut character, intent, mut velocity, mut grounded, mut state, own) in &mut characters {
        let was_grounded = grounded.is_grounded();
        let floor = grounded.bypass_change_detection();
        jump(&mut character, intent, &mut velocity, floor, &mut state, book.of(own));
        if grounded.is_grounded() != was_grounded {
            grounded.set_changed();
        }
    }
}
