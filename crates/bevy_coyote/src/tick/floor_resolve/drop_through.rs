//! Dropping through a one-way.

use bevy::prelude::*;

use crate::{
    body::view::BodyView,
    collision::nearby::{DEEP, Nearby},
    solid::placed::Part,
    tuning::rules::Rules,
};

/// Whether a body is at the top of this one-way, or was before the one-way moved.
pub(super) fn is_at_top(nearby: &Nearby, part: &Part, position: Vec2) -> bool {
    let touches = |position: Vec2| nearby.touched_faces(part, position) != 0;
    part.is_shelf() && (touches(position) || touches(nearby.start_by(part, position)))
}

/// Whether a body that began the tick at `start` was passing through this one-way. Solids move
/// first, so it may be under the body by now.
pub(super) fn was_inside(nearby: &Nearby, part: &Part, start: Vec2) -> bool {
    part.one_way && part.placed.has_moved() && {
        let start = nearby.start_by(part, start);
        nearby.overlaps(part, start, DEEP) && nearby.touched_faces(part, start) == 0
    }
}

/// Forgets the one-ways that a dropping body is at the top of.
#[inline]
pub(super) fn open_floor(body: &mut BodyView, nearby: &mut Nearby) {
    if body.state.is_dropping {
        let (count, position) = (nearby.parts.len(), *body.position);
        nearby.forget(|nearby, part| is_at_top(nearby, part, position));
        body.state.is_dropping = nearby.parts.len() < count;
        body.state.has_dropped |= body.state.is_dropping;
    }
}

/// A slope can fall away faster than a body that runs down it starts to fall. So that the body does
/// not come out on top again, it keeps the downward speed that following the slope would give it.
#[cold]
pub(super) fn stay_under_slopes(
    body: &mut BodyView,
    motion: &mut Vec2,
    nearby: &mut Nearby,
    rules: &Rules,
) {
    let (position, start) = (*body.position, body.stride.from);
    nearby.gather(position, motion.abs());
    let is_passing =
        |part: &&Part| part.is_shelf() && nearby.overlaps(part, nearby.start_by(part, start), -1.0);
    let (mut is_inside, mut descent) = (false, 0.0_f32);
    for part in nearby.parts.iter().filter(is_passing).filter(|_| motion.y < 0.0) {
        is_inside = true;
        for top in nearby.tops(part) {
            if top.gap(position + *motion) >= -top.normal.abs().dot(nearby.skin()) {
                let across = position.x + motion.x - (start.x + part.motion().x);
                descent = descent.min(across * top.gradient());
            }
        }
    }
    body.state.has_dropped &= is_inside;
    motion.y += descent;
    body.velocity.y += descent / rules.dt;
}
