//! The run input, which is the last part of the `Friction` stage.

use bevy::prelude::*;

use crate::{
    body::{Grounded, modifiers::Modifiers},
    character::state::CharacterState,
    tuning::rules::Rules,
};

/// The share of a rate that no slope takes away, so that every floor can be climbed.
const LEAST_UPHILL: f32 = 0.1;

/// The sideways speed after a tick of input. `push` is the game's own sideways acceleration.
#[inline(always)]
pub(super) fn run(
    mut speed: f32,
    push: f32,
    character: &CharacterState,
    grounded: &Grounded,
    modifiers: &Modifiers,
    rules: &Rules,
) -> f32 {
    if character.steering_lock > 0 || character.is_locked() {
        return speed;
    }
    let input = character.input.x;
    let (tuning, surface) = (&rules.tuning.run, grounded.surface());
    let control = if grounded.is_grounded() {
        surface.grip
    } else {
        tuning.air_control * modifiers.air_control
    };
    let rate = |full_rate: f32| weaken(full_rate, control, tuning.speed);
    let effects = &character.effects;
    let of_moves =
        effects.run_speed * if grounded.is_grounded() { effects.ground_speed } else { 1.0 };
    let top_speed = tuning.speed * surface.run_speed * modifiers.run_speed * of_moves;
    // Braking leaves a wind this much speed to give, or it could never move a character.
    let drift = push / rules.tuning.friction.overspeed;

    let limit = top_speed + drift.abs();
    if speed.abs() > limit {
        let decayed = speed.abs() * surface.apply_grip(rules.keep.overspeed);
        speed = decayed.max(limit).copysign(speed);
        // A knockback only decays, though input may lean against it.
        let is_leaning = speed * input < 0.0 && rate(tuning.turning).is_finite();
        if decayed > limit && !is_leaning {
            return speed;
        }
    }

    let target = input * top_speed;
    let goal = speed.max(target + drift.min(0.0)).min(target + drift.max(0.0));
    let normal = grounded.normal().unwrap_or(Vec2::Y);
    let gravity = rules.tuning.body.gravity * modifiers.gravity;
    let downhill = tuning.slope * gravity * normal.x * normal.y;
    let on_slope =
        |rate: f32, change: f32| (rate + downhill * change.signum()).max(LEAST_UPHILL * rate);
    let mut time = rules.dt;
    if speed * input < 0.0 {
        let turn_until = if goal * speed > 0.0 { goal } else { 0.0 };
        speed = approach(
            speed,
            turn_until,
            on_slope(rate(tuning.turning), turn_until - speed),
            &mut time,
        );
    }
    let is_slowing = goal.abs() < speed.abs();
    let full_rate = if is_slowing {
        weaken(tuning.braking, modifiers.braking, tuning.speed)
    } else {
        tuning.acceleration
    };
    approach(speed, goal, on_slope(rate(full_rate), goal - speed), &mut time)
}

/// Moves `speed` towards `goal`, using up as much of `time` as that takes.
fn approach(speed: f32, goal: f32, rate: f32, time: &mut f32) -> f32 {
    let gap = goal - speed;
    if *time <= 0.0 || gap == 0.0 {
        return speed;
    }
    let most = rate * *time;
    *time -= gap.abs() / rate;
    if gap.abs() <= most { goal } else { speed + most.copysign(gap) }
}

/// Scales a rate. An instant one becomes a ramp, or ice and air control would mean nothing to it.
fn weaken(rate: f32, control: f32, top_speed: f32) -> f32 {
    const RAMPS_A_SECOND_AT_HALF_CONTROL: f32 = 10.0;
    if rate.is_finite() || control >= 1.0 {
        rate * control
    } else {
        top_speed * RAMPS_A_SECOND_AT_HALF_CONTROL * control / (1.0 - control)
    }
}
