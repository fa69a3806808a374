//! Settles solid bodies that were spawned, teleported or resized. They go from the bottom up, and
//! each raises what is on top of it, so that a stack stays a stack.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    body::carry::CarriedBy,
    solid::{Solid, index::Solids},
    tick::{
        bodies::{Bodies, Kind, WorldBodies},
        body_query::BodyQueryReadOnly,
        gravity_turn, prepare,
        solver::order::Place,
    },
};

pub(crate) fn settle_solid_bodies(bodies: &mut impl Bodies, solids: &mut Solids) {
    let mut waiting = BTreeSet::new();
    bodies.for_each(Kind::Solid, |entity, body, _| {
        if !prepare::is_ready(body) {
            waiting.insert(Place::of(entity, *body.position, body.body.legal_size()));
        }
    });
    // No body is settled twice, so this ends.
    let mut settled = bevy::ecs::entity::EntityHashSet::new();
    while let Some(entity) = waiting.pop_first().map(|place| place.entity()) {
        if !settled.insert(entity) {
            continue;
        }
        let result = bodies.with(entity, |body, rules| {
            let is_raised = prepare::is_ready(body);
            if body.state.may_turn(body.body) {
                gravity_turn::turn(body, rules, solids);
            }
            body.blind_from = body.position.y;
            if is_raised {
                prepare::settle(body, rules, solids);
            } else {
                prepare::take_in_edits(body, rules, solids);
            }
            body.blind_from = f32::INFINITY;
            let mut nearby = body.nearby(rules, solids);
            nearby.gather(*body.position, Vec2::ZERO);
            let overlapped = nearby.parts.iter().filter(|part| {
                part.placed.is_body() && !part.one_way && nearby.overlaps(part, *body.position, 0.0)
            });
            let above = overlapped.filter(|part| part.bounds.min.y >= body.position.y);
            waiting.extend(above.map(|part| {
                Place::of(part.placed.entity, part.bounds.center(), part.bounds.size())
            }));
            (body.frame().to_world(*body.position), body.world_size())
        });
        if let Some((position, size)) = result {
            solids.fit_crate(entity, size);
            solids.set_motion(entity, position, position);
        }
    }
}

pub(crate) fn system(
    mut bodies: ParamSet<(
        Query<BodyQueryReadOnly, (With<Solid>, Without<CarriedBy>)>,
        WorldBodies,
    )>,
    mut solids: ResMut<Solids>,
) {
    if !bodies.p0().iter().all(|body| {
        prepare::needs_nothing(
            body.body,
            body.stride,
            body.state,
            [body.position.0, body.velocity.0, body.acceleration.0],
        )
    }) {
        settle_solid_bodies(&mut bodies.p1(), &mut solids);
    }
}
