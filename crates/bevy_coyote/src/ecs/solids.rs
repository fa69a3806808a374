//! Keeps the [`Solids`] index in step with the `World`.

use bevy::{
    ecs::{
        entity::EntityHashSet, entity_disabling::Disabled, query::QueryData, system::SystemParam,
    },
    prelude::*,
};

use crate::{
    body::{Body, carry::CarriedBy, pushable::Crate, state::BodyState},
    ecs::{
        compat::{OnAdd, OnRemove},
        problem::Problems,
        watch::Watch,
    },
    position::{Position, Stride, space::Placement, sync::TransformSync},
    progress::used::Used,
    solid::{
        Solid,
        index::Solids,
        moving::Moving,
        placed::{Mobility, Placed},
        shuttle::Shuttle,
        turning::Turning,
    },
};

type IsStill = (Without<Moving>, Without<Body>, Without<Used>);
type MayPlaceASolid = Or<((With<Solid>, IsStill), With<Children>)>;
/// Bodies move all the time, and few have a still solid under them. Those are kept in a list.
type MayMoveASolid = (MayPlaceASolid, Without<Body>);

/// Solids that have come, gone, or changed in a way that change detection does not show.
#[derive(Resource, Default)]
pub(crate) struct StaleSolids(Vec<Entity>);

#[derive(SystemParam)]
pub(crate) struct Marker<'w, 's> {
    solids: Query<'w, 's, (), (Or<(With<Solid>, With<Children>)>, Allow<Disabled>)>,
    stale: ResMut<'w, StaleSolids>,
}

impl Marker<'_, '_> {
    fn mark(&mut self, entity: Entity) {
        if self.solids.contains(entity) {
            self.stale.0.push(entity);
        }
    }
}

pub(crate) fn mark_on_remove(
    removed: OnRemove<(Solid, Moving, Body, ChildOf, Disabled, Used)>,
    mut marker: Marker,
) {
    marker.mark(removed.entity);
}

pub(crate) fn mark_on_add(added: OnAdd<(Solid, Body, Disabled, Used)>, mut marker: Marker) {
    marker.mark(added.entity);
}

pub(crate) fn any_stale(stale: Res<StaleSolids>) -> bool {
    !stale.0.is_empty()
}

#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    reshaped: Watch<'w, 's, Solid, IsStill>,
    transforms: Watch<'w, 's, Transform, MayMoveASolid>,
    positions: Watch<'w, 's, Position, MayMoveASolid>,
    parents: Watch<'w, 's, ChildOf, MayPlaceASolid>,
    children: Query<'w, 's, &'static Children>,
    /// The bodies that had a still solid under them at the last look.
    holders: Local<'s, Vec<Entity>>,
    stale: ResMut<'w, StaleSolids>,
}

pub(crate) fn index_still_solids(
    mut index: ResMut<Solids>,
    mut changes: Changes,
    solids: Query<Ref<Solid>, IsStill>,
    (placement, links, bodies): (Placement, Query<&ChildOf>, Query<(), With<Body>>),
    mut problems: Problems,
    mut holders: Local<EntityHashSet>,
) {
    for &entity in &changes.stale.0 {
        index.remove(entity);
        problems.forget(entity);
    }
    changes.holders.extend(holders.drain());
    let mut update = |entity: Entity| {
        let Ok(solid) = solids.get(entity) else { return };
        holders.extend(links.iter_ancestors(entity).filter(|&parent| bodies.contains(parent)));
        let position = placement.of(entity);
        let is_current = |placed: &Placed| placed.position == position && placed.is_still();
        if solid.is_changed() || !index.get(entity).is_some_and(is_current) {
            let placed = Placed::new(entity, Solid::clone(&solid), [position; 2], Mobility::Still);
            let result = index.insert(placed);
            problems.check_shape(entity, result);
        }
    };
    let mut moved = |entity: Entity| {
        update(entity);
        changes.children.iter_descendants(entity).for_each(&mut update);
    };
    changes.stale.0.drain(..).for_each(&mut moved);
    changes.holders.drain(..).for_each(&mut moved);
    changes.transforms.for_each_changed(&mut moved);
    changes.positions.for_each_changed(&mut moved);
    changes.parents.for_each_changed(&mut moved);
    changes.reshaped.for_each_changed(update);
}

/// Records this tick's move of all that is [`Moving`].
pub(crate) fn extend_strides(
    mut movers: Query<(&Position, &mut Stride, &mut TransformSync), (With<Moving>, Without<Body>)>,
) {
    for (position, mut stride, mut shown) in &mut movers {
        shown.yield_to(position.0);
        stride.extend_to(position.0);
    }
}

#[derive(QueryData)]
pub(crate) struct Mobile {
    entity: Entity,
    solid: Ref<'static, Solid>,
    position: &'static Position,
    stride: &'static Stride,
    shuttle: Option<&'static Shuttle>,
    turning: Option<&'static Turning>,
    state: Option<&'static BodyState>,
    is_body: Has<Body>,
    is_crate: Has<Crate>,
    is_carried: Has<CarriedBy>,
}

type IsMobile = (Or<(With<Moving>, With<Body>)>, Without<Used>);

pub(crate) fn any_mobile(movers: Query<(), (With<Solid>, IsMobile)>) -> bool {
    !movers.is_empty()
}

/// Works from components alone, so that the index is right again after a rollback.
pub(crate) fn index_moving_solids(
    mut index: ResMut<Solids>,
    movers: Query<Mobile, IsMobile>,
    mut problems: Problems,
) {
    for mover in &movers {
        // What is being carried must not block its carrier.
        if mover.is_carried {
            index.remove(mover.entity);
            continue;
        }
        let (stride, here) = (mover.stride, mover.position.0);
        let (previous, position) = match (mover.is_body, stride.is_known) {
            (true, _) if !here.is_finite() => (stride.to, stride.to),
            (false, true) => (stride.from, stride.to),
            _ => (here, here),
        };
        let mobility = match mover.shuttle {
            _ if mover.is_body => Mobility::Body {
                pushable: mover.is_crate,
                last_carrier: mover.state.and_then(|state| state.last_carrier),
                last_motion: stride.motion_to(here),
            },
            Some(shuttle) => Mobility::Shuttle(shuttle.clone()),
            None => Mobility::MovedByGame,
        };
        let (path, turning) = ([previous, position], mover.turning.filter(|_| !mover.is_body));
        if !mover.solid.is_changed() && index.update(mover.entity, path, &mobility, turning) {
            continue;
        }
        let mut placed = Placed::new(mover.entity, Solid::clone(&mover.solid), path, mobility);
        let turned = turning.map_or(Ok(()), |&turning| placed.set_turning(turning));
        let result = turned.inspect_err(|_| index.remove(mover.entity));
        problems.check_shape(mover.entity, result.and_then(|()| index.insert(placed)));
    }
}

pub(crate) fn fit_solids_to_crates(
    mut crates: Query<(&Body, &BodyState, &mut Solid), With<Crate>>,
) {
    for (body, state, mut solid) in &mut crates {
        let size = state.frame(body).turn_size(body.legal_size());
        if solid.bounds().size() != size {
            solid.fit_to(size);
        }
    }
}
