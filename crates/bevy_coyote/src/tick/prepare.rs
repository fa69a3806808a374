//! Before the six stages: recovering from bad numbers, and settling after a spawn, a teleport or a
//! change of size or of gravity.

use std::sync::Mutex;

use bevy::prelude::*;

use crate::{
    body::{
        Acceleration, Body, Grounded, Velocity,
        carry::CarriedBy,
        state::{BodyState, Trap},
        view::BodyView,
    },
    position::{Position, Stride},
    solid::{Solid, index::Solids},
    tick::{
        body_query::BodyQuery,
        floor_resolve::{footing, trap},
        gravity_turn, parallel,
    },
    tuning::{rule_book::RuleBook, rules::Rules},
};

#[inline]
pub(crate) fn prepare(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    if body.state.may_turn(body.body) {
        gravity_turn::turn(body, rules, solids);
    }
    take_in_edits(body, rules, solids);
}

/// The part of that which can be done in the middle of a tick too.
#[inline]
pub(crate) fn take_in_edits(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    if !is_finite(*body.position, *body.velocity, *body.acceleration) {
        recover(body);
    }
    take_in_moves(body, rules, solids);
}

/// The same, for a body whose numbers are finite.
#[inline]
pub(super) fn take_in_moves(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    if !body.stride.ends_at(*body.position) {
        settle(body, rules, solids);
    } else if body.body.legal_size() != body.state.size {
        let rise = rise_to_fit(body, rules, solids);
        body.fit_size(vec2(0.0, rise));
    }
}

/// Whether [`prepare`] has nothing to do.
#[inline]
pub(crate) fn is_ready(body: &BodyView) -> bool {
    needs_nothing(
        body.body,
        body.stride,
        body.state,
        [*body.position, *body.velocity, *body.acceleration],
    )
}

/// The same, with no view to make.
#[inline]
pub(crate) fn needs_nothing(
    body: &Body,
    stride: &Stride,
    state: &BodyState,
    [position, velocity, acceleration]: [Vec2; 3],
) -> bool {
    is_finite(position, velocity, acceleration)
        && stride.ends_at(position)
        && body.legal_size() == state.size
        && !state.may_turn(body)
}

#[inline]
pub(crate) fn is_finite(position: Vec2, velocity: Vec2, acceleration: Vec2) -> bool {
    // Only NaN and infinity give anything but zero here, and this takes no branches.
    let nothing = Vec4::from((position, velocity)) * 0.0 + acceleration.xyxy() * 0.0;
    nothing == Vec4::ZERO
}

#[cold]
pub(super) fn recover(body: &mut BodyView) {
    if !body.position.is_finite() {
        *body.position = body.stride.to;
    }
    if !body.acceleration.is_finite() {
        *body.acceleration = Vec2::ZERO;
    }
    *body.velocity = Vec2::ZERO;
    body.state.momentum = Vec2::ZERO;
    body.state.events.went_non_finite |= !body.state.has_been_non_finite;
    body.state.has_been_non_finite = true;
}

/// Frees a body that was put inside a solid, and grounds one that was put on a floor.
#[cold]
pub(crate) fn settle(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let mut nearby = body.nearby(rules, solids);
    // The game placed it against the solids as they stood before this tick moved them.
    nearby.rewound = true;
    nearby.gather(*body.position, Vec2::ZERO);

    (body.state.ride, body.state.walls) = (None, [false; 2]);
    (body.state.is_dropping, body.state.has_dropped) = (false, false);
    if body.state.is_crushed() {
        body.state.trap = Trap::Free;
    }
    let is_free = trap::escape(body, &mut nearby);
    nearby.gather(*body.position, Vec2::ZERO);
    match nearby.floor(*body.position, 0.0).filter(|_| is_free && body.velocity.y <= 0.0) {
        Some(floor) => footing::stand(body, &nearby, &floor, 0.0, rules),
        None => *body.grounded = Grounded::default(),
    }
    body.stride.rest_at(*body.position);
    (body.state.size, body.state.newly_placed) = (nearby.size, 2);
}

/// How far up the centre of a resized body goes. On a floor the feet stay. In the air the centre
/// does, unless the feet would then be through a floor.
#[cold]
fn rise_to_fit(body: &BodyView, rules: &Rules, solids: &Solids) -> f32 {
    let growth = 0.5 * (body.body.legal_size() - body.state.size);
    let is_grounded = body.grounded.is_grounded();
    // A body stands on a slope by one corner, which a new width moves up or down that slope.
    let leeway = growth.x.abs() * rules.max_gradient;
    let highest = growth.y + if growth.x > 0.0 { leeway } else { 0.0 };
    let (usual, lowest) = if is_grounded { (growth.y, highest - leeway) } else { (0.0, 0.0) };
    if highest <= lowest {
        return usual;
    }
    let mut nearby = body.nearby(rules, solids);
    nearby.rewound = true;
    let from = *body.position + vec2(0.0, highest);
    nearby.gather(from, vec2(0.0, highest - lowest));
    let fall = vec2(0.0, lowest - highest - if is_grounded { nearby.skin().y } else { 0.0 });
    nearby
        .first_hit(from, fall, |_| true)
        .map_or(usual, |(_, hit)| hit.position.y - body.position.y)
}

type IsPlain = (Without<Solid>, Without<CarriedBy>);
type Motion = (&'static Position, &'static Velocity, &'static Acceleration);

/// Bodies that are also solids have been [settled](super::solver::settle) by now.
pub(crate) fn system(
    book: RuleBook,
    solids: Res<Solids>,
    mut bodies: ParamSet<(
        Query<(Entity, &Body, &Stride, &BodyState, Motion), IsPlain>,
        Query<BodyQuery, IsPlain>,
    )>,
    mut due: Local<Mutex<Vec<Entity>>>,
) {
    // Few need anything, and finding those borrows much less.
    let list = &*due;
    parallel::for_each(&mut bodies.p0(), |(entity, body, stride, state, motion)| {
        if !needs_nothing(body, stride, state, [motion.0.0, motion.1.0, motion.2.0])
            && let Ok(mut list) = list.lock()
        {
            list.push(entity);
        }
    });
    let mut bodies = bodies.p1();
    for entity in due.get_mut().into_iter().flat_map(|list| list.drain(..)) {
        if let Ok(mut body) = bodies.get_mut(entity) {
            let rules = book.of(body.own_rules);
            body.with_view(|body| prepare(body, rules, &solids));
        }
    }
}
