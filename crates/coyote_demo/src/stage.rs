//! What is being played: one level, or a world of rooms.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{Zone, progress::RoomEntered};
use bevy_coyote_levels::{
    Level, LevelObject, LevelRoot, LevelSpawned, SpawnedLevel, WorldRoot, WorldSpawned,
};

#[derive(Clone)]
pub enum Root {
    Level(LevelRoot),
    World(WorldRoot),
}

#[derive(Resource)]
pub struct Stage {
    /// The level, or the first room. It gives the sizes and the tuning.
    pub start: Arc<Level>,
    pub coins: usize,
    pub is_world: bool,
}

impl Stage {
    /// Whether it is an exported recording. The map of one is a single tile, with all else outside.
    pub fn is_recording(&self) -> bool {
        !self.is_world && self.start.size == self.start.tile_size
    }

    /// The height below which there is no solid.
    pub fn bottom(&self) -> f32 {
        let solids = self.start.solids.iter();
        solids.map(|solid| solid.position.y + solid.solid.bounds().min.y).fold(0.0, f32::min)
    }

    /// Whether the kit's own rules bring the player back, as they do in `coyote check`.
    pub fn has_kit_rules(&self) -> bool {
        self.is_world || self.start.has_interactions()
    }
}

/// There is a new [`Stage`].
#[derive(Event)]
pub struct Staged {
    pub is_reload: bool,
}

/// Marks the level or the room that the player is in.
#[derive(Component)]
pub struct Current;

/// The bottom left corners of the rooms.
#[derive(SystemParam)]
pub struct Corners<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    rooms: Query<'w, 's, &'static Transform>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|spawned: On<LevelSpawned>, mut commands: Commands| {
        let coins = coins_in(&spawned.level);
        commands.insert_resource(Stage { start: spawned.level.clone(), coins, is_world: false });
        commands.entity(spawned.entity).insert(Current);
        commands.trigger(Staged { is_reload: spawned.is_reload });
    })
    .add_observer(|spawned: On<WorldSpawned>, mut commands: Commands| {
        let coins =
            spawned.world.rooms().iter().flat_map(|room| room.level.as_deref()).map(coins_in).sum();
        commands.insert_resource(Stage { start: spawned.start.clone(), coins, is_world: true });
        commands.trigger(Staged { is_reload: spawned.is_reload });
    })
    .add_systems(Update, mark_room);
}

impl Root {
    pub fn spawn(&self, commands: &mut Commands) {
        match self.clone() {
            Self::Level(root) => commands.spawn(root),
            Self::World(root) => commands.spawn(root),
        };
    }

    pub fn as_level(&self) -> Option<&LevelRoot> {
        if let Self::Level(root) = self { Some(root) } else { None }
    }
}

impl Corners<'_, '_> {
    /// Add it to a place in an object's level, for the place in the world.
    pub fn of(&self, object: Entity) -> Vec2 {
        let room = self.parents.get(object).and_then(|room| self.rooms.get(room.parent()));
        room.map_or(Vec2::ZERO, |room| room.translation.xy())
    }
}

/// Any pickup but a power or a key.
pub fn is_coin(object: &LevelObject) -> bool {
    object.zone == Some(Zone::Pickup) && !["power", "key"].contains(&object.class.as_str())
}

fn coins_in(level: &Level) -> usize {
    level.objects.iter().filter(|object| is_coin(object) || object.class == "bonus").count()
}

fn mark_room(
    mut commands: Commands,
    mut entries: MessageReader<RoomEntered>,
    rooms: Query<Entity, With<SpawnedLevel>>,
) {
    if let Some(entered) = entries.read().last().filter(|entered| rooms.contains(entered.room)) {
        rooms
            .iter()
            .filter(|&room| room != entered.room)
            .for_each(|room| _ = commands.entity(room).try_remove::<Current>());
        commands.entity(entered.room).try_insert_if_new(Current);
    }
}
