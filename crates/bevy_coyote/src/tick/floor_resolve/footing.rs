//! Landing on floors, standing on them and leaving them.

use bevy::prelude::*;

use crate::{
    body::{Floor, state::Ride, view::BodyView},
    collision::{nearby::Nearby, slide::Hit},
    geometry::face::Side,
    solid::placed::Part,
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
        let floor_velocity = velocity_of(&nearby.parts[floor.part], rules);
        let floor_rise = if was_grounded || body.state.is_towed { 0.0 } else { floor_velocity.y };
        let rounding = if floor_rise == 0.0 && !body.state.is_towed {
            0.0
        } else {
            nearby.tolerance.y / rules.dt
        };
        if body.velocity.y <= floor_rise + rounding {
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
    body.velocity.y = 0.0;
    if !body.grounded.is_grounded() {
        body.state.events.landed = Some(landing_speed);
    }
    body.grounded.0 = Some(Floor {
        entity: part.placed.entity,
        cell: part.cell,
        normal: floor.face.normal,
        velocity: velocity_of(part, rules),
        surface: *part.surface,
        is_one_way: part.one_way,
    });

    let state = &mut *body.state;
    (state.momentum, state.is_dropping, state.has_dropped) = (Vec2::ZERO, false, false);
    state.ride = (!part.placed.is_still() || part.surface.conveyor != 0.0).then(|| {
        let solid_at = if nearby.rewound { part.placed.previous } else { part.placed.position };
        let mut offset = *body.position - solid_at;
        // Working it out afresh would round it a little differently on each tick.
        if let Some(ride) = state.ride.filter(|ride| solid_at.x + ride.offset.x == body.position.x)
        {
            offset.x = ride.offset.x;
        }
        Ride { solid_at, offset }
    });
}

#[inline]
fn velocity_of(part: &Part, rules: &Rules) -> Vec2 {
    part.placed.motion() / rules.dt + vec2(part.surface.conveyor, 0.0)
}
