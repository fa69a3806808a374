use bevy::prelude::*;

use crate::{
    body::{Acceleration, Grounded, Velocity, state::BodyState},
    geometry::cardinal::CardinalDir,
    tick::{IsFree, Setting, SettingQuery, parallel, run::run},
    tuning::rule_book::RuleBook,
};

/// Friction, the clean stop, and then the run input.
#[inline(always)]
pub(crate) fn friction(
    velocity: &mut Vec2,
    acceleration: Vec2,
    grounded: &Grounded,
    state: &mut BodyState,
    setting: &Setting,
) {
    if setting.falls == CardinalDir::Down {
        return in_own_frame(velocity, acceleration, grounded, state, setting);
    }
    let to_body = |vector: Vec2| setting.falls.to_body(vector);
    let mut own = to_body(*velocity);
    in_own_frame(&mut own, to_body(acceleration), &grounded.converted(to_body), state, setting);
    *velocity = setting.falls.to_world(own);
}

#[inline(always)]
fn in_own_frame(
    velocity: &mut Vec2,
    acceleration: Vec2,
    grounded: &Grounded,
    state: &mut BodyState,
    Setting { character, modifiers, rules, .. }: &Setting,
) {
    if character.is_some_and(|character| character.effects.control.is_some()) {
        return;
    }
    if modifiers.drag != 0.0 {
        let keep = libm::expf(-modifiers.drag * rules.dt);
        *velocity *= keep;
        state.momentum *= keep;
    }
    let (keep, momentum) = match (character, grounded.is_grounded()) {
        (None, false) => return *velocity *= rules.keep.plain_air,
        (None, true) => (rules.keep.plain_ground, 0.0),
        (Some(_), true) => (rules.keep.ground, 0.0),
        // Working relative to the last floor is what keeps a platform's speed through a jump.
        (Some(_), false) => (rules.keep.air, state.momentum.x),
    };

    let mut speed = (velocity.x - momentum) * grounded.surface().apply_grip(keep);
    let is_driven =
        acceleration.x != 0.0 || character.is_some_and(|character| character.input.x != 0.0);
    if !is_driven && speed.abs() < rules.tuning.friction.stop_speed {
        speed = 0.0;
    }
    if let Some(character) = character {
        speed = run(speed, acceleration.x, character, grounded, modifiers, rules);
    }
    velocity.x = speed + momentum;
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<
        (&mut Velocity, &Acceleration, &Grounded, &mut BodyState, SettingQuery),
        IsFree,
    >,
) {
    parallel::for_each(
        &mut bodies,
        |(mut velocity, acceleration, grounded, mut state, setting)| {
            friction(&mut velocity, acceleration.0, grounded, &mut state, &setting.resolve(&book));
        },
    );
}
