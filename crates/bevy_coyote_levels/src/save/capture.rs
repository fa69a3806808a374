//! From a running game to a saved one.

use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Body, CardinalDir, Position,
    moves::MoveSet,
    progress::{Inventory, Progress, Respawn},
};

use super::{
    Contents, Place, Player, RoomName, SavedGame, VERSION, players,
    restore::{Waiting, awaits_world},
};
use crate::{Explorer, SpawnedWorld, WorldRoom, ecs::explorer::found_moves};

impl SavedGame {
    /// The game as it is now. While a loaded game waits for its world, it is that one.
    pub fn of(world: &mut World) -> Self {
        if let Some(waiting) = Waiting::game(world) {
            return waiting.clone();
        }
        let is_playing = !awaits_world(world);
        let (players, mut worlds) = (players(world), world.query::<&SpawnedWorld>());
        let rooms = worlds.iter(world).next();
        let moves = world.get_resource::<MoveSet>().cloned().unwrap_or_default();
        let player = |(id, entity): (Option<String>, Entity)| Player {
            id,
            ..capture(world.entity(entity), rooms, &moves, is_playing)
        };
        let used = world.get_resource::<Progress>().cloned().unwrap_or_default();
        Self(Contents {
            version: VERSION,
            players: players.into_iter().map(player).collect(),
            used: used.into(),
        })
    }
}

fn capture(
    player: EntityRef,
    rooms: Option<&SpawnedWorld>,
    moves: &MoveSet,
    is_playing: bool,
) -> Player {
    let at_first = rooms.map_or(Abilities::ALL, |rooms| rooms.abilities());
    // One that has yet to start has no place, and has not lost the moves that it must find.
    let has_started = is_playing || player.get::<Explorer>().is_none_or(Explorer::has_started);
    let due = at_first | player.get().map_or(Abilities::NONE, |items| found_moves(items, moves));
    let abilities = if has_started { player.get().copied().unwrap_or_default() } else { due };
    let names = |set: Abilities| {
        moves.abilities().filter(|name| set.has_move(name)).map(str::to_owned).collect()
    };
    let (here, respawn) =
        (player.get::<Position>().zip(player.get::<Body>()), player.get::<Respawn>());
    let items = player.get::<Inventory>().into_iter().flat_map(Inventory::iter);
    Player {
        id: None,
        place: here
            .filter(|_| has_started)
            .and_then(|(position, body)| place(position.0, body.falls, rooms)),
        checkpoint: respawn.and_then(|respawn| Some(respawn.checkpoint.as_ref()?.to_string())),
        respawn: respawn.and_then(|respawn| place(respawn.position?, respawn.falls, rooms)),
        items: items.map(|(item, count)| (item.to_owned(), count)).collect(),
        unlocked: names(abilities & !at_first),
        locked: names(due & !abilities),
    }
}

/// In a world, a place that is in no room is not worth coming back to.
fn place(mut position: Vec2, falls: CardinalDir, rooms: Option<&SpawnedWorld>) -> Option<Place> {
    let mut room = None;
    if let Some(rooms) = rooms {
        position -= rooms.origin();
        let WorldRoom { id, name, bounds, .. } = rooms.room_at(position)?;
        position -= bounds.min;
        room = Some(RoomName { id: id.clone(), name: name.clone() });
    }
    position.is_finite().then(|| Place { room, position: position.into(), falls })
}
