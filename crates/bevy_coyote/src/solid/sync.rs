//! Keeps the [`Solids`] index in step with the `World`.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Moving, Shuttle, Solid, Solids,
    index::{Mobility, Placed},
};
use crate::{Body, CarriedBy, Crate, Position, Stride, problem::Problems, transform::Placement};

type IsStill = (Without<Moving>, Without<Body>);

/// Solids whose place or kind changed in a way that change detection does not show.
#[derive(Resource, Default)]
pub(crate) struct StaleSolids(Vec<Entity>);

pub(crate) fn mark_stale(
    removed: On<Remove, (Solid, Moving, Body, ChildOf)>,
    solids: Query<(), Or<(With<Solid>, With<Children>)>>,
    mut stale: ResMut<StaleSolids>,
) {
    if solids.contains(removed.entity) {
        stale.0.push(removed.entity);
    }
}

#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    reshaped: Query<'w, 's, Entity, (Changed<Solid>, IsStill)>,
    moved: Query<
        'w,
        's,
        Entity,
        (
            Or<(With<Solid>, With<Children>)>,
            Or<(Changed<Transform>, Changed<Position>, Changed<ChildOf>)>,
        ),
    >,
    children: Query<'w, 's, &'static Children>,
    stale: ResMut<'w, StaleSolids>,
}

pub(crate) fn index_still_solids(
    mut index: ResMut<Solids>,
    mut changes: Changes,
    solids: Query<Ref<Solid>, IsStill>,
    placement: Placement,
    mut problems: Problems,
) {
    for &entity in &changes.stale.0 {
        index.remove(entity);
        problems.forget(entity);
    }
    let mut update = |entity: Entity| {
        let Ok(solid) = solids.get(entity) else { return };
        let position = placement.of(entity);
        let is_current = |placed: &Placed| placed.position == position && placed.is_still();
        if solid.is_changed() || !index.get(entity).is_some_and(is_current) {
            let result = index.insert(Placed {
                entity,
                solid: Solid::clone(&solid),
                previous: position,
                position,
                mobility: Mobility::Still,
            });
            problems.check_shape(entity, result);
        }
    };
    let moved = changes.stale.0.drain(..).chain(&changes.moved);
    for entity in moved {
        update(entity);
        changes.children.iter_descendants(entity).for_each(&mut update);
    }
    changes.reshaped.iter().for_each(update);
}

pub(crate) fn index_moving_solids(
    mut index: ResMut<Solids>,
    mut movers: Query<
        (Entity, Option<&Solid>, &Position, &mut Stride, Option<&Shuttle>),
        (With<Moving>, Without<Body>),
    >,
    bodies: Query<(Entity, &Solid, &Position, &Stride, Has<Crate>, Has<CarriedBy>), With<Body>>,
    mut problems: Problems,
) {
    for (entity, solid, position, mut stride, shuttle) in &mut movers {
        stride.extend_to(position.0);
        let Some(solid) = solid else { continue };
        let result = index.insert(Placed {
            entity,
            solid: solid.clone(),
            previous: stride.from,
            position: position.0,
            mobility: shuttle.cloned().map_or(Mobility::MovedByGame, Mobility::Shuttle),
        });
        problems.check_shape(entity, result);
    }
    for (entity, solid, position, stride, pushable, is_carried) in &bodies {
        // What is being carried must not block its carrier.
        if is_carried {
            index.remove(entity);
            continue;
        }
        let position = if position.is_finite() { position.0 } else { stride.to };
        let result = index.insert(Placed {
            entity,
            solid: solid.clone(),
            previous: position,
            position,
            mobility: Mobility::Body { pushable },
        });
        problems.check_shape(entity, result);
    }
}
