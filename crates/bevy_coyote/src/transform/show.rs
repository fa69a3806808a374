//! Writes `Transform`s, and takes in the game's writes to them.

use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};

use super::{
    Shown, same,
    space::{parent_space, to_local},
};
use crate::{Body, Position, Stride, parallel, pause::TickSkipped};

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
pub(crate) fn read_transforms(In(has_any): In<bool>, mut shows: Shows) {
    if has_any {
        shows.sync(None);
    }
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
