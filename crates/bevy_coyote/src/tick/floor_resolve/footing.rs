//! Landing on floors, standing on them and leaving them.

use bevy::prelude::*;

use crate::{
    body::{Floor, ride::Ride, view::BodyView},
    collision::{nearby::Nearby, slide::Hit},
    geometry::face::Side,
    tick::floor_resolve::impact,
    tuning::rules::Rules,
};

/// Ends a sweep on `floor`, unless there is none or the body is leaving it.
#[inline]
pub(super) fn finish(
    body: &mut BodyView,
    floor: Option<Hit>,
    arrival: Vec2,
    nearby: &Nearby,
    rules: &Rules,
) {
    if let Some(floor) = floor {
        let was_grounded = body.grounded.is_grounded();
        let floor_velocity = velocity_of(&floor, nearby, rules);
        let floor_rise = if was_grounded || body.state.is_towed { 0.0 } else { floor_velocity.y };
        let rounding = if floor_rise == 0.0 && !body.state.is_towed {
            0.0
        } else {
            nearby.tolerance.y / rules.dt
        };
        // Each place on a turning floor has its own speed, and the body has that of where it hit.
        let part = &nearby.parts[floor.part];
        let is_uneven = part.turn().is_some() && part.surface.bounce == 0.0;
        let rise = if is_uneven { body.velocity.y.min(arrival.y) } else { body.velocity.y };
        if rise <= floor_rise + rounding {
            impact::record(body, &floor, arrival, nearby, rules);
            if !impact::bounce(body, &floor, nearby, rules) {
                if !was_grounded {
                    // Only speed that the floor shares is taken, so a landing never skids
                    // backwards.
                    let (speed, kept) = (body.velocity.x, body.state.momentum.x);
                    let (least, most) = (speed.min(kept).min(0.0), speed.max(kept).max(0.0));
                    body.velocity.x -= floor_velocity.x.clamp(least, most);
                }
                return stand(body, nearby, &floor, (floor_rise - arrival.y).max(0.0), rules);
            }
        }
    }
    body.state.leave_floor(body.grounded, body.velocity, rules);
}

/// Grounds the body. If it was in the air, it has landed at `landing_speed`.
#[inline]
pub(crate) fn stand(
    body: &mut BodyView,
    nearby: &Nearby,
    floor: &Hit,
    landing_speed: f32,
    rules: &Rules,
) {
    let part = &nearby.parts[floor.part];
    *body.position = floor.face.place(*body.position, Side::Floor);
    let floor = &Hit { position: *body.position, ..*floor };
    body.velocity.y = 0.0;
    if !body.grounded.is_grounded() {
        body.state.events.landed = Some(landing_speed);
    }
    let is_same_floor = body.grounded.entity() == Some(part.placed.entity);
    body.grounded.0 = Some(Floor::on(part, floor.face.normal, velocity_of(floor, nearby, rules)));

    let state = &mut *body.state;
    (state.momentum, state.is_dropping, state.has_dropped) = (Vec2::ZERO, false, false);
    let is_ride = !part.placed.is_still() || part.surface.conveyor != 0.0;
    state.ride = is_ride.then(|| {
        let is_kept =
            |ride: &Ride| is_same_floor || ride.rotation.is_none() && part.placed.turn.is_none();
        Ride::new(floor, state.ride.filter(is_kept), nearby)
    });
}

#[inline(always)]
fn velocity_of(floor: &Hit, nearby: &Nearby, rules: &Rules) -> Vec2 {
    let is_made_up = floor.face.point == floor.position;
    let of_wedge = is_made_up.then(|| nearby.wedge_motion(floor.position)).flatten();
    of_wedge.unwrap_or_else(|| nearby.motion_at(floor)) / rules.dt
        + vec2(nearby.parts[floor.part].surface.conveyor, 0.0)
}
