//! A new parent moves nothing.
//!
//! Bevy's `set_parent_in_place` works from where things are drawn, which is up to two ticks in the
//! past. Its write to a `Transform` must not be taken for a move.

use bevy::{
    ecs::{
        entity::EntityHashMap,
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemParam},
    },
    prelude::*,
};

use crate::{
    ecs::compat::{OnInsert, OnRemove},
    position::{Position, space::Placement, sync::TransformSync},
    solid::{Solid, index::Solids},
};

/// The bodies and solids whose parent has changed since the plugin last looked.
#[derive(Resource, Default)]
pub(crate) struct NewParents(EntityHashMap<Change>);

struct Change {
    /// The translation under the old parent.
    before: Vec2,
    /// The translation that Bevy writes next, if this is a change in place.
    in_place: Vec2,
}

#[derive(SystemParam)]
pub(crate) struct Notes<'w, 's> {
    places: Query<'w, 's, (&'static Transform, &'static GlobalTransform, Has<TransformSync>)>,
    solids: Res<'w, Solids>,
    changes: ResMut<'w, NewParents>,
}

impl Notes<'_, '_> {
    fn note(&mut self, entity: Entity, parent: Option<Entity>) {
        let Ok((transform, drawn, is_shown)) = self.places.get(entity) else { return };
        if is_shown || self.solids.get(entity).is_some() {
            let in_place = match parent.and_then(|parent| self.places.get(parent).ok()) {
                Some((_, parent, _)) => drawn.reparented_to(parent).translation.xy(),
                None => drawn.translation().xy(),
            };
            let before = transform.translation.xy();
            self.changes.0.entry(entity).or_insert(Change { before, in_place }).in_place = in_place;
        }
    }
}

pub(crate) fn note_parent(new: OnInsert<ChildOf>, links: Query<&ChildOf>, mut notes: Notes) {
    notes.note(new.entity, links.get(new.entity).ok().map(ChildOf::parent));
}

pub(crate) fn note_no_parent(removed: OnRemove<ChildOf>, mut notes: Notes) {
    notes.note(removed.entity, None);
}

type Placed = (&'static mut Transform, Option<(&'static mut TransformSync, &'static Position)>);

fn keep_places(
    mut changes: ResMut<NewParents>,
    solids: Res<Solids>,
    mut world: ParamSet<(Placement, Query<Placed, Or<(With<TransformSync>, With<Solid>)>>)>,
) {
    for (entity, change) in changes.0.drain() {
        let mut entities = world.p1();
        let Ok((transform, shown)) = entities.get_mut(entity) else { continue };
        let local = transform.translation.xy();
        // The place to keep, for what its `Transform` leads.
        let place = match shown {
            Some((mut shown, _)) if local == change.before => {
                // A `Transform` that came with the new parent, or just before it, is meant for it.
                if local != shown.local && !shown.is_led_by_transform() {
                    shown.local = Vec2::NAN;
                }
                None
            }
            None if local == change.before => None,
            // A scene has put back both the `Transform` and what the plugin knew of it.
            Some((shown, _)) if local == shown.local && local != change.in_place => None,
            Some((mut shown, _)) if local != change.in_place => {
                // The game chose this place, on both axes: the old numbers meant something else.
                shown.local = Vec2::NAN;
                None
            }
            Some((shown, position)) if shown.is_led_by_transform() => Some(position.0),
            Some((mut shown, _)) => {
                shown.local = local;
                None
            }
            None => solids.position(entity).filter(|_| local == change.in_place),
        };
        let local = place.and_then(|place| world.p0().local_for(entity, place));
        if let (Some(local), Ok((mut transform, _))) = (local, world.p1().get_mut(entity)) {
            transform.translation = local.extend(transform.translation.z);
        }
    }
}

pub(crate) fn keep_places_if_needed() -> ScheduleConfigs<ScheduleSystem> {
    keep_places.run_if(|changes: Res<NewParents>| !changes.0.is_empty())
}
