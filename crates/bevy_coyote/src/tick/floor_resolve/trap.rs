//! Bodies that overlap a solid: put there by the game, or crushed.

use bevy::prelude::*;

use crate::{
    body::{
        state::{BodyState, Trap},
        view::BodyView,
    },
    collision::nearby::Nearby,
    solid::placed::Part,
};

/// Pushes a body out of any solid that it is in, with no gain of speed, and says whether it is
/// free. Gather again afterwards.
#[cold]
pub(crate) fn escape(body: &mut BodyView, nearby: &mut Nearby) -> bool {
    let is_embedded = nearby.is_embedded(*body.position);
    let way_out = if is_embedded { nearby.escape(*body.position) } else { Some(*body.position) };
    if let Some(place) = way_out {
        *body.position = place;
        body.state.trap = Trap::Free;
    } else {
        *body.velocity = Vec2::ZERO;
        body.state.events.got_stuck |= !body.state.is_stuck();
        body.state.trap = Trap::Stuck;
    }
    way_out.is_some()
}

/// Marks a body as squeezed by a solid, along an axis.
pub(crate) fn crush(state: &mut BodyState, by: Entity, axis: usize) {
    if !state.is_crushed() {
        state.events.crushed_by = Some(by);
    }
    state.trap = Trap::Crushed(axis);
}

/// Holds a crushed body still along the squeeze, until nothing overlaps it. Pushing it out
/// instead could put it through the solid that is crushing it.
#[inline]
pub(super) fn restrain(body: &mut BodyView, motion: &mut Vec2, nearby: &mut Nearby) {
    let Trap::Crushed(axis) = body.state.trap else { return };
    nearby.gather(*body.position, Vec2::ZERO);
    if nearby.parts.iter().any(|part| is_squeezed_by(nearby, part, *body.position)) {
        (motion[axis], body.velocity[axis]) = (0.0, 0.0);
    } else {
        body.state.trap = Trap::Free;
    }
}

pub(super) fn is_squeezed_by(nearby: &Nearby, part: &Part, position: Vec2) -> bool {
    !part.one_way && !part.placed.is_still() && nearby.overlaps(part, position, 1.0)
}
