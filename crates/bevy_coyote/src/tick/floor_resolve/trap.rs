//! Bodies that overlap a solid: put there by the game, or crushed.

use bevy::prelude::*;

use crate::{
    body::{
        state::{BodyState, Trap},
        view::BodyView,
    },
    collision::nearby::Nearby,
    solid::placed::Part,
    tick::floor_resolve::press::Crush,
};

/// Pushes a body out of any solid that it is in, with no gain of speed, and says whether it is
/// free. Gather again afterwards.
#[cold]
pub(crate) fn escape(body: &mut BodyView, nearby: &mut Nearby) -> bool {
    let is_embedded = nearby.is_embedded(*body.position);
    let way_out = if is_embedded {
        top_of_floor(body, nearby).or_else(|| nearby.escape(*body.position))
    } else {
        Some(*body.position)
    };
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

/// A crate that grows under a body, as a crouching one does, keeps it on top if there is room.
fn top_of_floor(body: &BodyView, nearby: &Nearby) -> Option<Vec2> {
    let is_floor = |part: &&Part| {
        (part.placed.is_body() && Some(part.placed.entity) == body.grounded.entity())
            && nearby.is_inside(part, *body.position)
    };
    let floor = nearby.parts.iter().find(is_floor)?;
    let rise = vec2(0.0, nearby.face(floor, 0).point.y - body.position.y);
    let mut above = nearby.clone();
    above.gather(*body.position, rise);
    let top = *body.position + rise;
    (!above.is_embedded(top) && above.first_hit(*body.position, rise, |_| true).is_none())
        .then_some(top)
}

/// A carried load blocks nothing, so it may be let go around other bodies. Plain ones pass through
/// it. Solid ones do so only if they have no way out.
#[inline]
pub(super) fn pass_loads(body: &BodyView, nearby: &mut Nearby) {
    let (position, is_let_go) = (*body.position, body.state.last_carrier.is_some());
    let is_around = |nearby: &Nearby, part: &Part| {
        (part.placed.is_let_go() || is_let_go && part.placed.is_body())
            && nearby.overlaps(part, position, 1.0)
            && Some(part.placed.entity) != body.grounded.entity()
    };
    if nearby.parts.iter().any(|part| is_around(nearby, part))
        && (!body.is_solid && !is_let_go || nearby.clone().escape(position).is_none())
    {
        nearby.forget(is_around);
    }
}

/// Marks a body as squeezed by a solid.
pub(crate) fn crush(state: &mut BodyState, crush: Crush) {
    if !state.is_crushed() {
        state.events.crushed_by = Some(crush.by);
    }
    state.trap = Trap::Crushed(crush.axis());
}

/// Holds a crushed body still along the squeeze, until nothing overlaps it. Pushing it out
/// instead could put it through the solid that is crushing it.
#[inline]
pub(super) fn restrain(body: &mut BodyView, motion: &mut Vec2, nearby: &mut Nearby) {
    let Trap::Crushed(axis) = body.state.trap else { return };
    nearby.gather(*body.position, Vec2::ZERO);
    let bottoms = nearby.parts.iter().filter(|part| is_squeezed_by(nearby, part, *body.position));
    let feet = body.position.y - 0.5 * nearby.size.y;
    match bottoms.map(|part| part.bounds.min.y).reduce(f32::min) {
        None => body.state.trap = Trap::Free,
        // It may still fall away from what presses from above.
        Some(lowest) if axis == 1 && motion.y <= 0.0 && lowest > feet + nearby.skin().y => {}
        Some(_) => (motion[axis], body.velocity[axis]) = (0.0, 0.0),
    }
}

pub(super) fn is_squeezed_by(nearby: &Nearby, part: &Part, position: Vec2) -> bool {
    !part.one_way && !part.placed.is_still() && nearby.overlaps(part, position, 1.0)
}
