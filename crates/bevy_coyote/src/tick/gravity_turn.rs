//! A body starts to fall another way. It keeps its place and its velocity in the world.

use bevy::prelude::*;

use crate::{
    body::{state::Trap, view::BodyView},
    geometry::cardinal::CardinalDir,
    solid::index::Solids,
    tuning::rules::Rules,
};

/// Turns a body that has been asked to, if its box has room. Otherwise the request waits.
#[cold]
pub(crate) fn turn(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let old = body.frame();
    body.state.falls = Some(old);
    if body.body.falls != old {
        body.state.waiting_turn = Some(std::mem::replace(&mut body.body.falls, old));
    }
    let Some(new) = body.state.waiting_turn.take().filter(|&new| new != old) else { return };
    let Some(shift) = shift_for(new, body, rules, solids) else {
        body.state.waiting_turn = Some(new);
        return;
    };

    body.state.leave_floor(body.grounded, body.velocity, rules);
    let state = &mut *body.state;
    if std::mem::take(&mut state.is_towed) {
        *body.velocity += state.momentum;
    }
    let convert = |vector: Vec2| new.to_body(old.to_world(vector));
    (state.walls, state.is_dropping, state.has_dropped) = ([false; 2], false, false);
    state.carrier_at = state.carrier_at.map(|(carrier, at)| (carrier, convert(at)));
    (state.momentum, state.last_speed) = (convert(state.momentum), convert(*body.velocity).x);
    if let (Trap::Crushed(axis), CardinalDir::Left | CardinalDir::Right) =
        (state.trap, new.seen_by(old))
    {
        state.trap = Trap::Crushed(1 - axis);
    }
    (state.falls, state.events.turned_from, body.body.falls) = (Some(new), Some(old), new);
    body.convert(convert);
    if shift != Vec2::ZERO {
        (*body.position, body.stride.to) = (*body.position + shift, body.stride.to + shift);
    }
}

/// How far the centre must move for the turned box to be free, in the new frame.
fn shift_for(new: CardinalDir, body: &BodyView, rules: &Rules, solids: &Solids) -> Option<Vec2> {
    let size = body.body.legal_size();
    // A body that has been teleported is freed as it settles.
    if new.turn_size(size) == body.frame().turn_size(size) || !body.stride.ends_at(*body.position) {
        return Some(Vec2::ZERO);
    }
    let position = new.to_body(body.frame().to_world(*body.position));
    let mut nearby = body.nearby(rules, solids);
    (nearby.filter.frame, nearby.filter.blind_from, nearby.rewound) = (new, f32::INFINITY, true);
    // The new box still covers the old centre, so the body cannot come out in another room.
    let limit = Vec2::splat(0.5 * size.max_element());
    nearby.gather(position, limit);
    nearby.close_one_ways(position, size.yx());
    if !nearby.parts.iter().any(|part| nearby.overlaps(part, position, 1.0)) {
        return Some(Vec2::ZERO);
    }
    let centre = nearby.for_a_point();
    let is_in_sight =
        |place: Vec2| centre.first_hit(position, place - position, |_| true).is_none();
    Some(nearby.nearest_free(position, limit, position, is_in_sight)? - position)
}
