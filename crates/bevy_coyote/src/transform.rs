//! Between `Position`, which is the truth, and `Transform`, which seeds it and then shows it.

use bevy::{
    ecs::{lifecycle::HookContext, query::QueryFilter, system::SystemParam, world::DeferredWorld},
    math::Affine3A,
    prelude::*,
};

use crate::{Body, Position, Stride, parallel, pause::TickSkipped};

/// How an entity's `Transform` stands with its `Position`.
#[derive(Component, Clone, Debug, Default)]
#[component(on_add = seed_position)]
pub(crate) struct Shown {
    /// The x and y that the plugin last saw or wrote. Any other value is the game's doing.
    local: Vec2,
    /// The position last taken from the `Transform`, which leads for as long as `Position` still
    /// holds it: until a body's first tick, or while the game moves a solid by its `Transform`.
    taken: Option<Vec2>,
}

/// So that `Position` reads right from the moment of the spawn.
fn seed_position(mut world: DeferredWorld, context: HookContext) {
    let entity = context.entity;
    let Some(transform) = world.get::<Transform>(entity).copied() else { return };
    let seed = parent_space_in(&world, entity).transform_point3(transform.translation).xy();
    let mut taken = None;
    if let Some(mut position) = world.get_mut::<Position>(entity).filter(|p| p.0 == Vec2::ZERO) {
        position.0 = seed;
        taken = Some(seed);
    }
    if let Some(mut shown) = world.get_mut::<Shown>(entity) {
        *shown = Shown { local: transform.translation.xy(), taken };
    }
}

/// From the space of an entity's parent to the world's. `GlobalTransform` would be a frame stale.
fn parent_space(
    parent: Option<Entity>,
    look_up: impl Fn(Entity) -> Option<(Transform, Option<Entity>)>,
) -> Affine3A {
    let ancestors =
        std::iter::successors(parent.and_then(&look_up), |(_, parent)| look_up((*parent)?));
    ancestors.fold(Affine3A::IDENTITY, |space, (transform, _)| transform.compute_affine() * space)
}

fn parent_space_in(world: &World, entity: Entity) -> Affine3A {
    let parent_of = |entity: Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    parent_space(parent_of(entity), |entity| Some((*world.get(entity)?, parent_of(entity))))
}

/// The x and y in `space` that show `position`, at the same z.
fn to_local(space: &Affine3A, translation: Vec3, position: Vec2) -> Vec2 {
    let depth = space.transform_point3(translation).z;
    space.inverse().transform_point3(position.extend(depth)).xy()
}

/// Finds entities in the world as of this tick, not as they are drawn between ticks.
#[derive(SystemParam)]
pub(crate) struct Placement<'w, 's> {
    entities:
        Query<'w, 's, (&'static Transform, Option<&'static ChildOf>, Option<&'static Position>)>,
}

impl Placement<'_, '_> {
    pub fn of(&self, entity: Entity) -> Vec2 {
        match self.entities.get(entity) {
            Ok((_, _, Some(position))) => position.0,
            _ => self.by_transform(entity),
        }
    }

    /// Where an entity's own `Transform` puts it.
    fn by_transform(&self, entity: Entity) -> Vec2 {
        let Ok((transform, mut parent, _)) = self.entities.get(entity) else { return Vec2::ZERO };
        let mut point = transform.translation;
        // Once past an ancestor that has a `Position`, `point` is an offset from that.
        let mut anchor = None;
        while let Some(Ok((transform, next, position))) =
            parent.map(|p| self.entities.get(p.parent()))
        {
            anchor = anchor.or(position);
            point = transform.rotation * (transform.scale * point);
            if anchor.is_none() {
                point += transform.translation;
            }
            parent = next;
        }
        point.xy() + anchor.map_or(Vec2::ZERO, |position| position.0)
    }
}

/// Moves solids that their `Transform` leads, and seeds bodies before their first tick.
pub(crate) fn follow_transforms<F: QueryFilter>(
    mut entities: Query<(Entity, &mut Shown, &Transform, Has<Body>), F>,
    mut world: ParamSet<(Placement, Query<&mut Position>)>,
) {
    for (entity, mut shown, transform, is_body) in &mut entities {
        let is_moved = !is_body && transform.translation.xy() != shown.local;
        if shown.taken.is_none() && !is_moved {
            continue;
        }
        let (position, led_to) = (world.p0().of(entity), world.p0().by_transform(entity));
        let is_led = is_moved || shown.taken.is_some_and(|taken| same(taken, position));
        shown.local = transform.translation.xy();
        shown.taken = (is_led && !is_body).then_some(led_to);
        if let (true, Ok(mut position)) = (is_led, world.p1().get_mut(entity)) {
            position.set_if_neq(Position(led_to));
        }
    }
}

fn same(a: Vec2, b: Vec2) -> bool {
    a.to_array().map(f32::to_bits) == b.to_array().map(f32::to_bits)
}

#[derive(SystemParam)]
pub(crate) struct Shows<'w, 's> {
    roots: Query<'w, 's, (Showing, &'static mut Transform), Without<ChildOf>>,
    children: Query<'w, 's, (Entity, Showing, &'static ChildOf)>,
    child_transforms: Query<'w, 's, (&'static mut Transform, &'static ChildOf)>,
    other_roots: Query<'w, 's, &'static Transform, (Without<ChildOf>, Without<Shown>)>,
}

type Showing = (&'static mut Shown, &'static mut Position, &'static Stride, Has<Body>);

impl Shows<'_, '_> {
    /// Takes in the game's writes to bodies' `Transform`s. Given how far the frame is through the
    /// next tick, also shows each entity that far along its stride.
    fn sync(&mut self, progress: Option<f32>) {
        parallel::for_each(&mut self.roots, |((shown, position, stride, is_body), transform)| {
            sync(shown, position, stride, is_body, transform, None, progress);
        });
        for (entity, (shown, position, stride, is_body), child_of) in &mut self.children {
            let space = parent_space(Some(child_of.parent()), |entity| {
                if let Ok((transform, child_of)) = self.child_transforms.get(entity) {
                    return Some((*transform, Some(child_of.parent())));
                }
                let root = self.roots.get(entity).map(|(_, transform)| transform);
                Some((*root.or(self.other_roots.get(entity)).ok()?, None))
            });
            if let Ok((transform, _)) = self.child_transforms.get_mut(entity) {
                sync(shown, position, stride, is_body, transform, Some(&space), progress);
            }
        }
    }
}

#[inline]
fn sync(
    mut shown: Mut<Shown>,
    mut position: Mut<Position>,
    stride: &Stride,
    is_body: bool,
    mut transform: Mut<Transform>,
    space: Option<&Affine3A>,
    progress: Option<f32>,
) {
    let translation = transform.translation;
    let is_moved = translation.xy() != shown.local;
    if shown.taken.is_some_and(|taken| same(taken, position.0)) || is_moved && !is_body {
        return;
    }
    if is_moved {
        // The axis that the game left alone shows the past, so it must not be read back.
        let in_world = |local: Vec2| {
            space.map_or(local, |space| space.transform_point3(local.extend(translation.z)).xy())
        };
        let (old, new) = (in_world(shown.local), in_world(translation.xy()));
        position.0 = Vec2::select(new.cmpeq(old), position.0, new);
        // The tick reports a NaN in `Position`. Left here too, it would come back on each tick.
        let mut finite = [translation.xy(), shown.local].into_iter().filter(|xy| xy.is_finite());
        shown.local = finite.next().unwrap_or_default();
        transform.translation = shown.local.extend(translation.z);
    }

    let Some(progress) = progress else { return };
    let is_on_stride = stride.ends_at(position.0) || stride.is_known && !is_body;
    let place = match is_on_stride {
        true if progress < 1.0 => stride.from + (stride.to - stride.from) * progress,
        false if position.is_finite() => position.0,
        _ => stride.to,
    };
    let local = space.map_or(place, |space| to_local(space, translation, place));
    if local != shown.local && local.is_finite() {
        transform.translation = local.extend(translation.z);
        shown.local = local;
    }
}

/// Turns the game's writes to bodies' `Transform`s into teleports.
pub(crate) fn read_transforms(mut shows: Shows) {
    shows.sync(None);
}

pub(crate) fn show_last_tick(mut shows: Shows) {
    shows.sync(Some(1.0));
}

pub(crate) fn show_between_ticks(
    mut shows: Shows,
    time: Res<Time<Fixed>>,
    skipped: Res<TickSkipped>,
) {
    // The fixed clock runs on while the tick is skipped, and would shake a paused body.
    shows.sync(Some(if skipped.0 { 1.0 } else { time.overstep_fraction() }));
}

pub(crate) fn show_at_once(entity: &mut EntityWorldMut, position: Vec2) {
    let space = parent_space_in(entity.world(), entity.id());
    let Some(mut transform) = entity.get_mut::<Transform>() else { return };
    let local = to_local(&space, transform.translation, position);
    if local.is_finite() {
        transform.translation = local.extend(transform.translation.z);
        if let Some(mut shown) = entity.get_mut::<Shown>() {
            *shown = Shown { local, taken: None };
        }
    }
}
