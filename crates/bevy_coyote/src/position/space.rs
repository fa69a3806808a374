//! Between a parent's space and the world's.

use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};

use crate::position::{Position, sync::RotationSync};

/// From the space of an entity's parent to the world's. `GlobalTransform` would be a frame stale.
pub(crate) fn parent_space(
    parent: Option<Entity>,
    look_up: impl Fn(Entity) -> Option<(Transform, Option<Entity>)>,
) -> Affine3A {
    let ancestors =
        std::iter::successors(parent.and_then(&look_up), |(_, parent)| look_up((*parent)?));
    ancestors.fold(Affine3A::IDENTITY, |space, (transform, _)| transform.compute_affine() * space)
}

pub(crate) fn parent_space_in(world: &World, entity: Entity) -> Affine3A {
    let parent_of = |entity: Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    parent_space(parent_of(entity), |entity| Some((*world.get(entity)?, parent_of(entity))))
}

/// The x and y in `space` that show `position`, at the same z.
pub(crate) fn to_local(space: &Affine3A, translation: Vec3, position: Vec2) -> Vec2 {
    // Only the plane is inverted, as a 2D game may well have a z scale of zero.
    let plane = Mat2::from_cols(space.matrix3.x_axis.xy(), space.matrix3.y_axis.xy());
    plane.inverse() * (position - space.transform_point3(Vec3::Z * translation.z).xy())
}

/// Finds entities in the world as of this tick, not as they are drawn between ticks.
#[derive(SystemParam)]
pub(crate) struct Placement<'w, 's> {
    entities:
        Query<'w, 's, (&'static Transform, Option<&'static ChildOf>, Option<&'static Position>)>,
    rotations: Query<'w, 's, &'static RotationSync>,
}

impl Placement<'_, '_> {
    pub fn of(&self, entity: Entity) -> Vec2 {
        match self.entities.get(entity) {
            Ok((_, _, Some(position))) => position.0,
            _ => self.by_transform(entity),
        }
    }

    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.contains(entity)
    }

    /// The x and y for an entity's `Transform` that put it at `position`.
    pub(crate) fn local_for(&self, entity: Entity, position: Vec2) -> Option<Vec2> {
        let look_up = |entity: Entity| {
            let (transform, child_of, _) = self.entities.get(entity).ok()?;
            Some((*transform, child_of.map(ChildOf::parent)))
        };
        let (Transform { translation, .. }, parent) = look_up(entity)?;
        let space = parent_space(parent, look_up);
        let lag = self.by_transform(entity) - space.transform_point3(translation).xy();
        Some(to_local(&space, translation, position - lag)).filter(|local| local.is_finite())
    }

    /// Where an entity's own `Transform` puts it.
    pub(crate) fn by_transform(&self, entity: Entity) -> Vec2 {
        let Ok((transform, mut parent, _)) = self.entities.get(entity) else { return Vec2::ZERO };
        let mut point = transform.translation;
        // Once past an ancestor that has a `Position`, `point` is an offset from that.
        let mut anchor = None;
        while let Some(ancestor) = parent.map(ChildOf::parent)
            && let Ok((transform, next, position)) = self.entities.get(ancestor)
        {
            anchor = anchor.or(position);
            let rotation = self.rotations.get(ancestor).ok().and_then(|shown| shown.at_tick);
            point = rotation.unwrap_or(transform.rotation) * (transform.scale * point);
            if anchor.is_none() {
                point += transform.translation;
            }
            parent = next;
        }
        point.xy() + anchor.map_or(Vec2::ZERO, |position| position.0)
    }
}
