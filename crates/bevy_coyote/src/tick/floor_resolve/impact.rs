//! What hitting a face does to a body's velocity.

use bevy::prelude::*;

use crate::{
    body::{contacts::Contact, view::BodyView},
    collision::{
        nearby::Nearby,
        slide::{Hit, Hits},
    },
    geometry::face::Side,
    tuning::rules::Rules,
};

/// `arrival` is the velocity that the body had before it hit anything in this tick.
#[inline]
pub(super) fn respond(
    body: &mut BodyView,
    hits: &mut Hits,
    arrival: Vec2,
    nearby: &Nearby,
    rules: &Rules,
) {
    if hits.faces.len() > 1 {
        // Of two tiles hit at once, the one under most of the body says whether it bounces.
        hits.faces.sort_by(|a, b| nearby.overlap(b).total_cmp(&nearby.overlap(a)));
    }
    let mut has_bounced = false;
    for hit in &hits.faces {
        record(body, hit, arrival, nearby, rules);
        if bounce(body, hit, nearby, rules) {
            has_bounced = true;
        } else {
            stop(body, hit, nearby, rules);
        }
    }
    if hits.wedged && !has_bounced {
        // Slants can stop a body on an axis that neither of them would stop alone.
        let is_wall = |hit: &Hit| nearby.side(&hit.face) == Side::Wall;
        let solid = hits.faces.first().map(|hit| solid_velocity(body, hit, nearby, rules));
        let solid = solid.unwrap_or_default();
        if !hits.faces.iter().any(is_wall) {
            // A crate that is pushed by its underside is followed, as a wall would be.
            let mut crates = nearby.parts.iter().filter(|part| part.placed.is_pushable());
            let pushed = crates.find(|part| {
                nearby.face(part, 3).gap(*body.position).abs() <= nearby.skin().y
                    && nearby.touched_faces(part, *body.position) != 0
            });
            let pace = pushed.map(|part| part.motion().x / rules.dt - body.grounded.velocity().x);
            body.velocity.x = match pace.filter(|pace| pace * body.velocity.x > 0.0) {
                Some(pace) => body.velocity.x.clamp(-pace.abs(), pace.abs()),
                None => body.state.shared_speed(solid.x),
            };
        }
        if hits.faces.iter().all(is_wall) {
            let rise = || nearby.wedge_motion(*body.position).map_or(solid.y, |by| by.y / rules.dt);
            body.velocity.y = if body.grounded.is_grounded() { 0.0 } else { rise() };
        }
    }
}

/// The velocity of the solid that was hit, in the frame that the body's velocity is in.
#[inline]
fn solid_velocity(body: &BodyView, hit: &Hit, nearby: &Nearby, rules: &Rules) -> Vec2 {
    let frame = if body.state.is_towed { body.state.momentum } else { body.grounded.velocity() };
    nearby.motion_at(hit) / rules.dt - frame
}

fn is_underfoot(body: &BodyView, hit: &Hit, nearby: &Nearby) -> bool {
    body.grounded.is_grounded() && nearby.side(&hit.face) == Side::Floor
}

#[inline]
pub(super) fn record(
    body: &mut BodyView,
    hit: &Hit,
    arrival: Vec2,
    nearby: &Nearby,
    rules: &Rules,
) {
    if body.contacts.is_none() {
        return;
    }
    let closing = (solid_velocity(body, hit, nearby, rules) - arrival).dot(hit.face.normal);
    let part = &nearby.parts[hit.part];
    let contact = Contact {
        entity: part.placed.entity,
        cell: part.cell,
        normal: hit.face.normal,
        speed: if is_underfoot(body, hit, nearby) { 0.0 } else { closing.max(0.0) },
        overlap: nearby.overlap(hit),
    };
    let frame = body.frame();
    if let Some(contacts) = &mut body.contacts {
        contacts.record(contact, frame);
    }
}

/// Bounces the body off a springy surface, and says whether it did.
#[inline]
pub(super) fn bounce(body: &mut BodyView, hit: &Hit, nearby: &Nearby, rules: &Rules) -> bool {
    let mut bounce = nearby.parts[hit.part].surface.bounce;
    if bounce == 0.0 || is_underfoot(body, hit, nearby) {
        return false;
    }
    let mut gravity = rules.tuning.body.gravity.abs();
    if body.is_character && nearby.side(&hit.face) == Side::Floor {
        // A character falls harder than it rises, and would otherwise gain height each time.
        bounce /= rules.tuning.jump.fall_gravity.max(1.0).sqrt();
        gravity *= rules.tuning.jump.fall_gravity.max(1.0);
    }
    let normal = hit.face.normal;
    let solid = solid_velocity(body, hit, nearby, rules);
    let closing = (solid - *body.velocity).dot(normal);
    // A bounce that gravity would undo within two ticks is only jitter.
    let is_bounce = closing * bounce > 2.0 * gravity * normal.y.abs() * rules.dt;
    if is_bounce {
        *body.velocity += normal * closing * (1.0 + bounce);
        body.state.momentum = vec2(body.state.shared_speed(solid.x), 0.0);
    }
    is_bounce
}

#[inline]
fn stop(body: &mut BodyView, hit: &Hit, nearby: &Nearby, rules: &Rules) {
    let solid = solid_velocity(body, hit, nearby, rules);
    let (velocity, normal) = (&mut *body.velocity, hit.face.normal);
    match nearby.side(&hit.face) {
        Side::Floor => velocity.y = velocity.y.max(solid.y.min(body.state.momentum.y.max(0.0))),
        Side::Ceiling => velocity.y = velocity.y.min(solid.y),
        Side::Wall => {
            // A body may follow a wall that moves or leans away, but gains no speed from one.
            let into = -normal.x.signum();
            let lean = ((velocity.y - solid.y) * normal.y).max(0.0) / normal.x.abs();
            let shared = body.state.shared_speed(solid.x);
            let fastest = (solid.x * into).max((shared * into).min(0.0)) + lean;
            if velocity.x * into > fastest {
                velocity.x = fastest * into + 0.0;
                if !body.state.is_towed {
                    body.state.momentum.x = shared;
                }
            }
        }
    }
}
