//! Which room a body is in.

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::{position::Position, progress::room::Rooms};

/// Add this to a body to learn which [`Room`](crate::progress::Room) its centre is in, or was last
/// in.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
pub struct InRoom(#[entities] Option<Entity>);

impl MapEntities for InRoom {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0.map_entities(mapper);
    }
}

/// A body that has [`InRoom`] came into a room, or started in it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomEntered {
    /// The body that entered.
    pub entity: Entity,
    /// The room that it is in now.
    pub room: Entity,
    /// The room that it was in before, which may have been despawned.
    pub from: Option<Entity>,
}

pub(crate) fn track_rooms(
    rooms: Rooms,
    mut bodies: Query<(Entity, &Position, &mut InRoom)>,
    mut entered: MessageWriter<RoomEntered>,
) {
    for (entity, position, mut known) in &mut bodies {
        let from = known.0;
        if let Some(room) = rooms.at(position.0, from).filter(|&room| Some(room) != from) {
            known.0 = Some(room);
            entered.write(RoomEntered { entity, room, from });
        }
    }
}
