//! From a saved game to a running one, whose rooms may have been edited since.

use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Actor, Body, CardinalDir, Position, Rules, Solid, Teleport, Tuning,
    moves::MoveSet,
    progress::{Inventory, Progress, Respawn, SaveId},
};

use super::{Place, Player, SavedGame, players};
use crate::{
    Explorer, SpawnedWorld, WorldRoot, ecs::explorer::found_moves, error::quoted,
    world::simulation_of,
};

/// A game that was loaded before its world or its players were there. It is kept until the next
/// frame starts, in case the same frame changes the world.
#[derive(Resource)]
pub(crate) struct Waiting {
    saved: SavedGame,
    is_applied: bool,
}

impl Waiting {
    pub(super) fn game(world: &World) -> Option<&SavedGame> {
        world.get_resource::<Self>().filter(|own| !own.is_applied).map(|own| &own.saved)
    }

    pub fn apply_again(world: &mut World) {
        world.get_resource_mut::<Self>().into_iter().for_each(|mut own| own.is_applied = false);
    }
}

type Spot = (Vec2, CardinalDir);

impl Command for SavedGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.insert_resource(Progress::from(self.0.used.clone()));
        let is_applied = try_to_restore(world, &self);
        world.insert_resource(Waiting { saved: self, is_applied });
    }
}

pub(crate) fn restore_when_ready(world: &mut World) {
    let Some(Waiting { saved, is_applied }) = world.remove_resource() else { return };
    let is_done = if is_applied { !is_loading(world) } else { try_to_restore(world, &saved) };
    if !is_done {
        world.insert_resource(Waiting { saved, is_applied: false });
    }
}

fn is_loading(world: &mut World) -> bool {
    let mut roots = world.query::<(&WorldRoot, Option<&SpawnedWorld>)>();
    roots.iter(world).any(|(root, rooms)| rooms.is_none_or(|rooms| !rooms.is_of(root)))
        || awaits_world(world)
            && world.query::<&Explorer>().iter(world).any(|one| !one.has_started())
}

/// An explorer that plays on solids of another kind, such as a single level's, never starts.
pub(super) fn awaits_world(world: &mut World) -> bool {
    world.query::<&WorldRoot>().iter(world).next().is_some()
        || world.query::<&Solid>().iter(world).next().is_none()
}

fn try_to_restore(world: &mut World, SavedGame(saved): &SavedGame) -> bool {
    let mut players = players(world);
    if is_loading(world) || players.is_empty() {
        return false;
    }
    let rooms = world.query::<&SpawnedWorld>().iter(world).next().cloned();
    for player in &saved.players {
        if let Some(index) = players.iter().position(|(id, _)| *id == player.id) {
            restore(world.entity_mut(players.remove(index).1), player, rooms.as_ref());
        } else {
            let name = player.id.as_deref().map_or("with no SaveId".to_owned(), quoted);
            warn!("the saved player {name} has no body in this game, so it is left out");
        }
    }
    true
}

fn restore(mut entity: EntityWorldMut, saved: &Player, rooms: Option<&SpawnedWorld>) {
    let moves = entity.world().get_resource::<MoveSet>().cloned().unwrap_or_default();
    let mut inventory = Inventory::default();
    saved.items.iter().for_each(|(item, &count)| inventory.add(item, count));
    // The room that gives a move may not have been there when the game was saved.
    let mut abilities =
        rooms.map_or(Abilities::ALL, |rooms| rooms.abilities()) | found_moves(&inventory, &moves);
    for (names, is_unlocked) in [(&saved.unlocked, true), (&saved.locked, false)] {
        names
            .iter()
            .flat_map(|name| moves.ability(name))
            .for_each(|name| abilities.set_move(name, is_unlocked));
    }
    entity.insert((abilities, inventory));

    // This gives a body that crouches its full size.
    let Some(&Position(position)) = entity.get() else { return };
    entity.reborrow_scope(|entity| Teleport::to(position).apply(entity));
    let Some(&body) = entity.get::<Body>() else { return };
    let (respawn, checkpoint, place) = match rooms {
        Some(rooms) => Search { rooms, body, progress: entity.resource() }.spots(saved),
        None => {
            let spot = |place: &Option<Place>| {
                place.as_ref().filter(|place| place.room.is_none()).map(Place::spot)
            };
            (spot(&saved.respawn), saved.checkpoint.as_deref(), spot(&saved.place))
        }
    };
    if let Some(((position, falls), mut own)) = respawn.zip(entity.get_mut::<Respawn>()) {
        *own = Respawn::at(position, falls);
        own.checkpoint = checkpoint.map(SaveId::new);
    }
    if let Some((position, falls)) = place.or(respawn) {
        entity.insert(body.falling(falls));
        Teleport::to(position).apply(entity);
    }
}

impl Place {
    fn spot(&self) -> Spot {
        (self.position.into(), self.falls)
    }
}

/// Finds a save's places in the world as it is now.
struct Search<'a> {
    rooms: &'a SpawnedWorld,
    progress: &'a Progress,
    body: Body,
}

impl Search<'_> {
    /// Where the body respawns, the checkpoint if that is one, and where the body is.
    fn spots<'a>(&self, saved: &'a Player) -> (Option<Spot>, Option<&'a str>, Option<Spot>) {
        let falls = saved.respawn.as_ref().map_or(self.body.falls, |place| place.falls);
        let checkpoint =
            saved.checkpoint.as_deref().and_then(|id| Some((id, self.checkpoint(id, falls)?)));
        let start = self.rooms.start_room().map(|room| room.start_for(self.body));
        let respawn = (checkpoint.map(|(_, spot)| spot))
            .or_else(|| self.safe_spot(saved.respawn.as_ref()?))
            .or(start.map(|(body, position)| (position, body.falls)));
        let place = saved.place.as_ref().and_then(|place| self.safe_spot(place));
        let in_game = |(position, falls): Spot| (position + self.rooms.origin(), falls);
        (respawn.map(in_game), checkpoint.map(|(id, _)| id), place.map(in_game))
    }

    fn checkpoint(&self, id: &str, falls: CardinalDir) -> Option<Spot> {
        self.rooms.levels().find_map(|(room, level)| {
            let found = level
                .objects
                .iter()
                .find(|object| object.interactable.id.as_deref() == Some(id))?;
            Some((found.standing_position_for(&self.body.falling(falls)) + room.bounds.min, falls))
        })
    }

    /// It is none if its room is gone, or if a body would be lost there at once.
    fn safe_spot(&self, place: &Place) -> Option<Spot> {
        let (rooms, position) = (self.rooms, Vec2::from(place.position));
        let (room, position) = match &place.room {
            Some(saved) => {
                let room = rooms.room(&saved.id).or_else(|_| rooms.room(&saved.name)).ok()?;
                (room, position + room.bounds.min)
            }
            // It was saved after its world was despawned.
            None => (rooms.room_at(position - rooms.origin())?, position - rooms.origin()),
        };
        room.bounds.contains(position).then_some(())?;
        let near =
            self.rooms.rooms_near(Rect::from_center_half_size(position, self.body.size.abs()));
        let mut tuning = Tuning::default();
        tuning.body.gravity = 0.0;
        let mut simulation =
            simulation_of(near, Rules::new(&tuning, Time::<Fixed>::default().timestep()));
        simulation.set_progress(self.progress.clone());
        let is_lost = simulation
            .tick_with(&mut Actor::new(self.body.falling(place.falls), position))
            .is_lost();
        (!is_lost).then_some((position, place.falls))
    }
}
