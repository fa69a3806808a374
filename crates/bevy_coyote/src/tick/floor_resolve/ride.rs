//! A body goes along with what it stands on, or holds.

use bevy::prelude::*;

use crate::{
    body::view::BodyView,
    solid::{index::Solids, placed::rounding_slack},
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
    let target = ride_target(body, solids).unwrap_or_else(|| tow_target(body, rules));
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
    if body.state.ride.is_some() && ride_target(body, solids).is_none() {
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

fn ride_target(body: &BodyView, solids: &Solids) -> Option<Vec2> {
    let ride = body.state.ride?;
    let floor = solids.get(body.grounded.entity()?)?;
    let target =
        if floor.motion() == Vec2::ZERO { body.stride.from } else { floor.position + ride.offset };
    // A crate that settles after its rider does shifts by a rounding error, which is no teleport.
    let slack = rounding_slack(ride.solid_at.abs() + ride.offset.abs());
    (floor.previous - ride.solid_at).abs().cmple(slack).all().then_some(target)
}

/// A solid body had yet to move when the character held on to it. Now its real speed is known.
#[cold]
fn hold_solid_body(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let mut nearby = body.nearby(rules, solids);
    nearby.rewound = true;
    nearby.gather(*body.position, Vec2::ZERO);
    let walls = [-1.0, 1.0].into_iter().flat_map(|side| nearby.walls(*body.position, side));
    let held = walls.filter(|part| part.placed.expected_motion() / rules.dt == body.state.momentum);
    let motions = held.map(|part| part.placed.motion());
    if let Some(motion) = motions.min_by(|a, b| a.length().total_cmp(&b.length())) {
        body.state.momentum = motion / rules.dt;
    }
}
