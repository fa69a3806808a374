//! Between `Position`, which is the truth, and `Transform`, which seeds it and then shows it.

pub(crate) mod pixels;
pub(crate) mod reparent;
pub(crate) mod rewrites;
pub(crate) mod show;

use bevy::{ecs::query::QueryFilter, prelude::*};

use pixels::PixelGrid;

use crate::{
    body::Body,
    ecs::compat::OnRemove,
    position::{
        Position, Stride,
        space::{Placement, parent_space_in, to_local},
        sync::{TransformSync, same},
    },
    solid::moving::Moving,
};

/// Moves solids that their `Transform` leads, and seeds bodies before their first tick. Returns
/// whether the game has moved any other body by its `Transform`.
pub(crate) fn follow_transforms<F: QueryFilter>(
    mut entities: Query<(Entity, &mut TransformSync, &Transform, &mut Stride, Has<Body>), F>,
    mut world: ParamSet<(Placement, Query<&mut Position>)>,
) -> bool {
    let mut has_teleports = false;
    for (entity, mut shown, transform, mut stride, is_body) in &mut entities {
        let is_written = transform.translation.xy() != shown.local;
        let is_moved = is_written && !is_body;
        if shown.taken.is_none() && !is_moved {
            has_teleports |= is_written;
            continue;
        }
        let (position, led_to) = (world.p0().of(entity), world.p0().by_transform(entity));
        // A rollback changes a solid's position, but its stride along with it.
        let is_restored = !is_body && position == stride.to;
        let is_led =
            is_moved || shown.taken.is_some_and(|taken| same(taken, position) || is_restored);
        shown.local = transform.translation.xy();
        shown.taken = (is_led && !is_body).then_some(led_to);
        if shown.taken.is_some() && !stride.is_known {
            stride.rest_at(led_to);
        }
        if let (true, Ok(mut position)) = (is_led, world.p1().get_mut(entity)) {
            position.set_if_neq(Position(led_to));
        }
    }
    has_teleports
}

pub(crate) fn show_at_once(entity: &mut EntityWorldMut, position: Vec2) {
    let (world, id) = (entity.world(), entity.id());
    let mut space = parent_space_in(world, id);
    // An ancestor that moves is drawn up to a tick behind where it is.
    let ancestors =
        std::iter::successors(Some(id), |&child| Some(world.get::<ChildOf>(child)?.parent()));
    let lag = ancestors.skip(1).find_map(|ancestor| {
        let drawn = parent_space_in(world, ancestor)
            .transform_point3(world.get::<Transform>(ancestor)?.translation);
        Some(world.get::<Position>(ancestor)?.0 - drawn.xy())
    });
    space.translation += Vec3A::from(lag.unwrap_or_default().extend(0.0));

    let is_body = entity.contains::<Body>();
    let is_drawn_by_plugin =
        entity.get::<TransformSync>().is_some_and(|shown| shown.taken.is_none());
    let pixels = world.get_resource::<PixelGrid>().filter(|_| is_body || is_drawn_by_plugin);
    let place = pixels.map_or(position, |grid| grid.nearest(position, entity.get(), entity.get()));

    let Some(mut transform) = entity.get_mut::<Transform>() else { return };
    let local = to_local(&space, transform.translation, place);
    if local.is_finite() {
        transform.translation = local.extend(transform.translation.z);
        if let Some(mut shown) = entity.get_mut::<TransformSync>() {
            shown.local = local;
            shown.taken = shown.taken.filter(|_| !is_body).map(|_| position);
        }
    }
}

/// What has stopped being a body or moving must not be drawn along its last stride for ever.
pub(crate) fn end_stride(removed: OnRemove<(Body, Moving)>, mut strides: Query<&mut Stride>) {
    if let Ok(mut stride) = strides.get_mut(removed.entity) {
        stride.is_known = false;
    }
}
