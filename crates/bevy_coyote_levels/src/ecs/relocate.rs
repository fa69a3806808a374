//! Takes explorers and their checkpoints along when their rooms are moved.

use bevy::prelude::*;
use bevy_coyote::{Position, Teleport, progress::Respawn};

use super::explorer::Explorer;
use crate::WorldFile;

/// A world's rooms, and where its origin is.
pub(super) type Layout<'a> = (&'a WorldFile, Vec2);

/// After a reload. One whose own room or whose checkpoint's room is gone starts again.
pub(super) fn follow_rooms(world: &mut World, old: Layout, new: Layout) {
    let moved = |point: Vec2| {
        let Some(room) = old.0.room_at(point - old.1) else { return Some(point) };
        let now = new.0.rooms().iter().find(|now| now.id == room.id)?;
        Some(point + ((now.bounds.min - room.bounds.min) + (new.1 - old.1)))
    };
    let mut explorers = world.query::<(Entity, &mut Explorer, &Position, Option<&mut Respawn>)>();
    let mut teleports = Vec::new();
    for (entity, mut explorer, &Position(position), respawn) in explorers.iter_mut(world) {
        let has_checkpoint = respawn.is_none_or(|respawn| move_respawn(respawn, moved));
        match moved(position).filter(|_| has_checkpoint) {
            Some(to) => teleports.extend((to != position).then_some((entity, to))),
            None => explorer.restart(),
        }
    }
    for (entity, to) in teleports {
        Teleport::to(to).apply(world.entity_mut(entity));
    }
}

/// After the game has moved the root. The bodies themselves are the game's to move.
pub(super) fn follow_root(world: &mut World, offset: Vec2) {
    for respawn in world.query_filtered::<&mut Respawn, With<Explorer>>().iter_mut(world) {
        move_respawn(respawn, |point| Some(point + offset));
    }
}

/// Says whether its place is still there.
fn move_respawn(mut respawn: Mut<Respawn>, moved: impl Fn(Vec2) -> Option<Vec2>) -> bool {
    let Some(from) = respawn.position else { return true };
    respawn.position = moved(from);
    respawn.position.is_some()
}
