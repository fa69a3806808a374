//! What has been taken or opened.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::sense::zone::Zone;

/// Marks a pickup that was taken, or a door that was opened. Its solid blocks nothing, its sensor
/// notices nothing, and with the feature `visibility` it is hidden. An open door that is also a
/// way or a goal goes on being that.
///
/// The entity stays, so that a rollback or a loaded game can bring it back. You may despawn it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(on_add = hide, on_remove = show)]
#[reflect(Component, Default)]
#[doc(alias = "taken", alias = "open")]
pub struct Used;

/// A name that outlives its entity. The entity is [`Used`] whenever [`Progress`] has this name.
/// The pieces of one door share one.
#[derive(
    Component, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize,
)]
#[component(immutable, on_insert = catch_up)]
#[reflect(Component)]
pub struct SaveId(String);

/// The [`SaveId`]s of all that has been used. Mark names of your own in it too, such as for a boss
/// that is beaten. For a new game, replace it with the default.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Resource, Default, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeSet<String>", into = "BTreeSet<String>")]
// Shared, as a rollback copies it on each tick.
pub struct Progress(Arc<BTreeSet<String>>);

impl SaveId {
    /// Any text that no other thing in the game has.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

impl std::ops::Deref for SaveId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Progress {
    /// Whether this name is recorded as used.
    pub fn contains(&self, id: &str) -> bool {
        self.0.contains(id)
    }

    /// Records this name as used: its pickup is taken, or its door is open.
    pub fn mark(&mut self, id: &str) {
        if !self.contains(id) {
            Arc::make_mut(&mut self.0).insert(id.to_owned());
        }
    }

    /// Brings a pickup back, or shuts a door.
    pub fn forget(&mut self, id: &str) {
        Arc::make_mut(&mut self.0).remove(id);
    }

    /// Every name, in alphabetical order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

impl From<BTreeSet<String>> for Progress {
    fn from(ids: BTreeSet<String>) -> Self {
        Self(Arc::new(ids))
    }
}

impl From<Progress> for BTreeSet<String> {
    fn from(progress: Progress) -> Self {
        Arc::unwrap_or_clone(progress.0)
    }
}

/// Whether a thing's zone goes on once that thing is used.
fn outlives_use(zone: Option<&Zone>, is_door: bool) -> bool {
    is_door && zone.is_some_and(|zone| *zone != Zone::Pickup)
}

/// Whether a thing's zone notices anything. What a shut door guards does not, or a body that cuts
/// that door's corner would touch it.
pub(crate) fn is_active(zone: Option<&Zone>, is_door: bool, is_used: bool) -> bool {
    let is_guarded = |zone: &Zone| {
        matches!(zone, Zone::Goal | Zone::Pickup | Zone::Checkpoint | Zone::Way { .. })
    };
    if is_used { outlives_use(zone, is_door) } else { !(is_door && zone.is_some_and(is_guarded)) }
}

fn catch_up(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let both = world.get_resource::<Progress>().zip(world.get::<SaveId>(entity));
    if both.is_some_and(|(progress, id)| progress.contains(id)) {
        world.commands().entity(entity).try_insert(Used);
    }
}

fn hide(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let id = world.get::<SaveId>(entity).cloned();
    if let Some((id, mut progress)) = id.zip(world.get_resource_mut::<Progress>())
        && !progress.contains(&id)
    {
        progress.mark(&id);
    }
    set_hidden(world, entity, true);
}

fn show(world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    set_hidden(world, entity, false);
}

#[cfg(feature = "visibility")]
fn set_hidden(mut world: DeferredWorld, entity: Entity, is_hidden: bool) {
    let stays = outlives_use(world.get(entity), world.get::<super::Door>(entity).is_some());
    if let Some(mut visibility) = world.get_mut::<Visibility>(entity).filter(|_| !stays) {
        *visibility = if is_hidden { Visibility::Hidden } else { Visibility::Inherited };
    }
}

#[cfg(not(feature = "visibility"))]
fn set_hidden(_: DeferredWorld, _: Entity, _: bool) {}
