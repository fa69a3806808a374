//! A body goes along with what it stands on, or holds.

use bevy::prelude::*;

use crate::{
    body::{ride::Ride, view::BodyView},
    solid::{index::Solids, placed::Placed},
    tick::floor_resolve::{
        displace::{Displacement, Mode, displace},
        press::Crush,
    },
    tuning::rules::Rules,
};

/// Moves a body that is no solid with the solids, and adjusts its own `motion` to suit.
#[inline]
pub(crate) fn follow_solids(
    body: &mut BodyView,
    motion: &mut Vec2,
    rules: &Rules,
    solids: &Solids,
) -> Option<Crush> {
    check_floor(body, motion, rules, solids);
    if !solids.has_moving() {
        return None;
    }
    if body.state.is_towed && solids.has_bodies() {
        hold_solid_body(body, rules, solids);
    }
    let target = match ridden(body, solids) {
        Some((ride, floor)) if floor.has_moved() => ride_target(body, ride, floor, rules, solids),
        Some(_) => body.stride.from,
        None => tow_target(body, rules),
    };
    let Displacement { position, pushed, drift, crush } =
        displace(body, target, Mode::Free(*motion), rules, solids);
    *body.position = position;
    *motion -= drift;
    take_push(motion, pushed);
    crush
}

/// Lets go of a floor that vanished or was teleported, and adds a conveyor's move to `motion`.
#[inline]
pub(crate) fn check_floor(body: &mut BodyView, motion: &mut Vec2, rules: &Rules, solids: &Solids) {
    if body.state.ride.is_some() && ridden(body, solids).is_none() {
        body.state.ride = None;
        if let Some(floor) = &mut body.grounded.0 {
            (floor.velocity, floor.surface.conveyor) = (Vec2::ZERO, 0.0);
        }
    }
    motion.x += body.grounded.surface().conveyor * rules.dt;
}

/// A push has already taken a body some of the way that it was going.
#[inline]
pub(crate) fn take_push(motion: &mut Vec2, pushed: Vec2) {
    *motion -= pushed.clamp(motion.min(Vec2::ZERO), motion.max(Vec2::ZERO));
}

/// Where what a body holds on to takes it.
#[inline]
pub(crate) fn tow_target(body: &BodyView, rules: &Rules) -> Vec2 {
    let tow = if body.state.is_towed { body.state.momentum * rules.dt } else { Vec2::ZERO };
    body.stride.from + tow
}

/// A body's place and its floor, unless that has vanished or been teleported.
#[inline]
fn ridden<'a>(body: &BodyView, solids: &'a Solids) -> Option<(Ride, &'a Placed)> {
    let (ride, floor) = (body.state.ride?, solids.get(body.grounded.entity()?)?);
    ride.is_on(floor, body.frame()).then_some((ride, floor))
}

/// Where its floor has taken a body. On one that turns, the body stays over the same place, and
/// rests on the floor's new shape.
#[inline]
pub(crate) fn ride_target(
    body: &BodyView,
    ride: Ride,
    floor: &Placed,
    rules: &Rules,
    solids: &Solids,
) -> Vec2 {
    let place = ride.follow(floor, body.frame()).place();
    if floor.turn.is_none() {
        return place;
    }
    let carried = place.with_y(body.position.y + (place.y - ride.place().y));
    let mut nearby = body.nearby(rules, solids);
    nearby.gather(carried, Vec2::ZERO);
    let part = nearby.parts.iter().find(|part| part.placed.entity == floor.entity);
    // A body that is wedged against the part's side must not be put on its top.
    let most = 2.0 * floor.travel() * (1.0 + rules.max_gradient) + 0.5 * nearby.size.x;
    let rest = part.and_then(|part| nearby.rest_on(part, carried));
    rest.filter(|rest| (rest.y - carried.y).abs() <= most + nearby.skin().y).unwrap_or(carried)
}

/// A solid body had yet to move when the character held on to it. Now its real speed is known.
#[cold]
fn hold_solid_body(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let mut nearby = body.nearby(rules, solids);
    nearby.rewound = true;
    nearby.gather(*body.position, Vec2::ZERO);
    let walls = [-1.0, 1.0].into_iter().flat_map(|side| nearby.walls(*body.position, side));
    let held = walls.filter(|part| {
        let expected = part.expected_motion_at(*body.position);
        part.turn().is_none() && expected / rules.dt == body.state.momentum
    });
    let motions = held.map(|part| part.motion());
    if let Some(motion) = motions.min_by(|a, b| a.length().total_cmp(&b.length())) {
        body.state.momentum = motion / rules.dt;
    }
}
