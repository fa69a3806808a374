use bevy::prelude::*;

use crate::{
    body::Velocity,
    position::{Position, Stride},
    tick::{IsFree, parallel},
    tuning::{
        rule_book::{OwnRules, RuleBook},
        rules::Rules,
    },
};

/// position += velocity × dt. The stride records the move, for the sweep that comes next.
#[inline]
pub(crate) fn integrate(position: &mut Vec2, velocity: Vec2, stride: &mut Stride, rules: &Rules) {
    let target = *position + velocity * rules.dt;
    if target.is_finite() {
        *stride = Stride { from: *position, to: target, is_known: stride.ends_at(*position) };
        *position = target;
    } else {
        stride.from = stride.to;
    }
}

pub(crate) fn system(
    book: RuleBook,
    mut bodies: Query<(&mut Position, &Velocity, &mut Stride, Option<&OwnRules>), IsFree>,
) {
    parallel::for_each(&mut bodies, |(mut position, velocity, mut stride, own)| {
        // A body that stands is put back by its floor, and so has not changed.
        if stride.from != stride.to {
            position.set_changed();
        }
        integrate(position.bypass_change_detection(), velocity.0, &mut stride, book.of(own));
    });
}
