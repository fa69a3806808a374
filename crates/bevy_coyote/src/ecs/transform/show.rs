//! Writes `Transform`s, and takes in the game's writes to them.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    math::Affine3A,
    prelude::*,
};

use crate::{
    body::Body,
    ecs::{
        pause::TickSkipped,
        transform::{pixels::PixelGrid, rewrites::Rewritten},
    },
    position::{
        Position, Stride,
        space::{parent_space, to_local},
        sync::{TransformSync, same},
    },
    tick::parallel,
};

/// Whether things are drawn between their last two ticks, or at the last.
#[derive(Resource)]
pub(crate) struct Interpolates(pub bool);

#[derive(SystemParam)]
pub(crate) struct Progress<'w> {
    interpolates: Res<'w, Interpolates>,
    time: Res<'w, Time<Fixed>>,
    skipped: Res<'w, TickSkipped>,
}

impl Progress<'_> {
    /// How far along its last stride to draw each thing, from 0 to 1.
    pub fn get(&self) -> f32 {
        // The fixed clock runs on while the tick is skipped, and would shake a paused body.
        if self.interpolates.0 && !self.skipped.0 { self.time.overstep_fraction() } else { 1.0 }
    }
}

#[derive(SystemParam)]
pub(crate) struct Shows<'w, 's> {
    roots: Query<'w, 's, (Showing, &'static mut Transform), Without<ChildOf>>,
    children: Query<'w, 's, (Showing, &'static ChildOf)>,
    child_transforms: Query<'w, 's, (&'static mut Transform, &'static ChildOf)>,
    other_roots: Query<'w, 's, &'static Transform, (Without<ChildOf>, Without<TransformSync>)>,
    links: Query<'w, 's, &'static ChildOf>,
    pixels: Option<Res<'w, PixelGrid>>,
    rewritten: Res<'w, Rewritten>,
    clock: Res<'w, Time<Real>>,
    /// Children and their depths. It is kept only for its memory.
    order: Local<'s, Vec<(usize, Entity)>>,
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Showing {
    entity: Entity,
    shown: &'static mut TransformSync,
    position: &'static mut Position,
    stride: &'static Stride,
    is_body: Has<Body>,
}

/// What is the same for each entity in one pass.
struct Pass<'a> {
    progress: Option<f32>,
    pixels: Option<&'a PixelGrid>,
    rewritten: &'a Rewritten,
    now: f32,
}

impl Shows<'_, '_> {
    /// Takes in the game's writes to bodies' `Transform`s. Given how far the frame is through the
    /// next tick, also shows each entity that far along its stride.
    fn sync(&mut self, progress: Option<f32>) {
        let (pixels, now) = (self.pixels.as_deref(), self.clock.elapsed_secs());
        let pass = &Pass { progress, pixels, rewritten: &self.rewritten, now };
        parallel::for_each(&mut self.roots, |(thing, transform)| pass.sync(thing, transform, None));

        // Parents go first, as a child is placed by where its parent is drawn.
        let depth_of = |entity: Entity| (self.links.iter_ancestors(entity).count(), entity);
        self.order.extend(self.children.iter().map(|(child, _)| depth_of(child.entity)));
        self.order.sort_unstable_by_key(|&(depth, _)| depth);
        for (_, entity) in self.order.drain(..) {
            let Ok((child, child_of)) = self.children.get_mut(entity) else { continue };
            let space = parent_space(Some(child_of.parent()), |entity| {
                if let Ok((transform, child_of)) = self.child_transforms.get(entity) {
                    return Some((*transform, Some(child_of.parent())));
                }
                let root = self.roots.get(entity).map(|(_, transform)| transform);
                Some((*root.or(self.other_roots.get(entity)).ok()?, None))
            });
            if let Ok((transform, _)) = self.child_transforms.get_mut(entity) {
                pass.sync(child, transform, Some(&space));
            }
        }
    }
}

impl Pass<'_> {
    #[inline]
    fn sync(&self, thing: ShowingItem, mut transform: Mut<Transform>, space: Option<&Affine3A>) {
        let ShowingItem { entity, mut shown, mut position, stride, is_body } = thing;
        let translation = transform.translation;
        let is_moved = translation.xy() != shown.local;
        if shown.taken.is_some_and(|taken| same(taken, position.0)) || is_moved && !is_body {
            return;
        }
        if is_moved {
            // The axis that the game left alone shows the past, so it must not be read back.
            let in_world = |local: Vec2| match space {
                Some(space) => space.transform_point3(local.extend(translation.z)).xy(),
                None => local,
            };
            let (old, new) = (in_world(shown.local), in_world(translation.xy()));
            position.0 = Vec2::select(new.cmpeq(old), position.0, new);
            // The tick reports a NaN in `Position`. Left here too, it would come back on each tick.
            let finite = [translation.xy(), shown.local].into_iter().find(|xy| xy.is_finite());
            shown.local = finite.unwrap_or_default();
            transform.translation = shown.local.extend(translation.z);
            if shown.writes.add(self.now) {
                self.rewritten.add(entity);
            }
        }

        let Some(progress) = self.progress else { return };
        let snapped = self.pixels.and_then(|pixels| pixels.place_of(entity));
        let place = snapped.unwrap_or(between_ticks(position.0, stride, is_body, progress));
        let local = space.map_or(place, |space| to_local(space, translation, place));
        if local != shown.local && local.is_finite() {
            transform.translation = local.extend(translation.z);
            shown.local = local;
        }
    }
}

/// Where something is, `progress` of the way along its last stride.
#[inline]
pub(super) fn between_ticks(position: Vec2, stride: &Stride, is_body: bool, progress: f32) -> Vec2 {
    let is_on_stride = stride.ends_at(position) || stride.is_known && !is_body;
    match is_on_stride {
        true if progress < 1.0 => stride.from + (stride.to - stride.from) * progress,
        false if position.is_finite() => position,
        _ => stride.to,
    }
}

/// Turns the game's writes to bodies' `Transform`s into teleports.
pub(crate) fn read_transforms(In(has_any): In<bool>, mut shows: Shows) {
    if has_any {
        shows.sync(None);
    }
}

pub(crate) fn write_transforms(mut shows: Shows, progress: Progress) {
    shows.sync(Some(progress.get()));
}
