//! A world under an entity.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_coyote::progress::Room;

use super::{
    blueprint,
    explorer::Explorer,
    movers::Movers,
    parts::{LevelPart, Log, SpawnedLevel, clear, clear_later, fill, insert_if_any},
    relocate::follow_rooms,
};
use crate::{Level, WorldFile, WorldRoom, error::quoted, save::restore::Waiting};

/// Spawns a world of rooms as this entity's children. The rooms near each [`Explorer`] are spawned
/// and despawned by themselves. With no explorer, those near the start are.
///
/// It starts again when its file or its start is set. With Bevy's `file_watcher`, its rooms are
/// spawned afresh when one of its files is saved. What was taken or opened stays so.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_levels::*};
///
/// fn start(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(WorldRoot::new(assets.load("castle.ldtk")));
///     commands.spawn((Character, PlayerControls::default(), Body::new(12.0, 16.0), Explorer::default()));
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[component(on_remove = clear_later)]
#[reflect(Component)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(Visibility))]
#[non_exhaustive]
#[doc(alias = "LevelStreaming")]
pub struct WorldRoot {
    /// The Tiled world, the LDtk project or the Tiled map.
    pub file: Handle<WorldFile>,
    /// The room that explorers start in. `None` is the [first with a spawn](WorldFile::start).
    pub start: Option<String>,
    /// Whether every room is there all the time, as a rollback needs.
    pub has_all_rooms: bool,
}

impl WorldRoot {
    /// The whole file.
    pub fn new(file: Handle<WorldFile>) -> Self {
        Self { file, start: None, has_all_rooms: false }
    }

    /// Starts explorers in the room of this name, instead of the first that has a spawn.
    #[must_use]
    pub fn starting_in(self, room: impl Into<String>) -> Self {
        Self { start: Some(room.into()), ..self }
    }

    /// Keeps every room spawned all the time, as a rollback needs.
    #[must_use]
    pub fn with_all_rooms(self) -> Self {
        Self { has_all_rooms: true, ..self }
    }
}

/// The world that is now under a [`WorldRoot`]. In a scene that has just been loaded, it is empty
/// until its file has been read.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct SpawnedWorld {
    pub(super) ticks: u64,
    pub(super) timestep: Duration,
    #[reflect(ignore)]
    pub(super) live: Live,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    /// The asset, and the file as it was read.
    source: Option<(AssetId<WorldFile>, WorldFile)>,
    /// The same file, with the last good copy of each bad room.
    pub file: WorldFile,
    pub start: usize,
    /// As the root last had it.
    has_all_rooms: bool,
    /// Where the root is.
    pub corner: Vec2,
    pub spawned: BTreeMap<usize, Entity>,
    pub movers: Vec<Movers>,
}

/// A room of a world. It has a [`Room`], and a [`SpawnedLevel`] if it could be read.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(LevelPart)]
#[non_exhaustive]
pub struct SpawnedRoom {
    /// Its level's full name, as in [`WorldRoom::name`].
    pub name: String,
    /// An id that no other room of its world has, as in [`WorldRoom::id`].
    pub id: String,
}

/// Triggered on a [`WorldRoot`] once its file has been read, before any room is spawned.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct WorldSpawned {
    /// The entity that has the [`WorldRoot`].
    pub entity: Entity,
    /// The file that was read, with all of its rooms.
    pub world: WorldFile,
    /// The level that explorers start in.
    pub start: Arc<Level>,
    /// Whether it takes the place of an older copy of the same world, or came from a scene.
    pub is_reload: bool,
}

/// Triggered on a room each time that its entities have been spawned. What you add to it as a
/// child, such as its art, goes when it does.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RoomSpawned {
    /// The room, which is at its bottom left corner.
    pub entity: Entity,
    /// Its name, id and file.
    pub room: WorldRoom,
    /// What is in it.
    pub level: Arc<Level>,
}

impl std::ops::Deref for SpawnedWorld {
    type Target = WorldFile;

    fn deref(&self) -> &WorldFile {
        &self.live.file
    }
}

impl SpawnedWorld {
    /// The room that explorers start in.
    pub fn start_room(&self) -> Option<&WorldRoom> {
        self.rooms().get(self.live.start)
    }

    /// Whether this is the world that its root names now.
    pub(crate) fn is_of(&self, root: &WorldRoot) -> bool {
        self.live.source.as_ref().is_some_and(|(id, _)| *id == root.file.id())
    }

    /// Where the world's origin is.
    pub fn origin(&self) -> Vec2 {
        self.live.corner
    }

    pub(super) fn spawn_room(&mut self, index: usize, root: Entity, commands: &mut Commands) {
        let (room, movers) = (self.live.file.rooms()[index].clone(), &mut self.live.movers[index]);
        movers.catch_up(self.ticks, self.timestep);
        let (movers, path) = (movers.clone(), self.live.file.path().display().to_string());
        let mut entity = commands.spawn((
            SpawnedRoom { name: room.name.clone(), id: room.id.clone() },
            Name::new(room.name.clone()),
            Transform::from_translation(room.bounds.min.extend(0.0)),
            ChildOf(root),
        ));
        self.live.spawned.insert(index, entity.id());
        entity.queue_silenced(move |mut entity: EntityWorldMut| match room.level.clone() {
            Ok(level) => {
                let title = format!("{}, room {}", room.file.display(), quoted(&room.name));
                entity.resource_mut::<Log>().tell_of(&path, &title, &level);
                fill(&mut entity, SpawnedLevel { level: level.clone(), file: None }, &movers);
                entity.trigger(|entity| RoomSpawned { entity, room, level });
            }
            Err(_) => {
                if let Some((block, centre)) = room.block() {
                    let place = Transform::from_translation(centre.extend(0.0));
                    entity.insert(Room::new(room.bounds.width(), room.bounds.height()));
                    entity.with_child((LevelPart, block, place));
                }
            }
        });
    }
}

pub(super) fn spawn_worlds(
    mut commands: Commands,
    files: Res<Assets<WorldFile>>,
    mut roots: Query<(Entity, Ref<WorldRoot>, Option<&mut SpawnedWorld>)>,
    mut log: ResMut<Log>,
) {
    for (entity, root, mut old) in &mut roots {
        let is_only_an_option = old.as_mut().is_some_and(|old| {
            let live = &mut old.bypass_change_detection().live;
            std::mem::replace(&mut live.has_all_rooms, root.has_all_rooms) != root.has_all_rooms
                && live.file.start_index(root.start.as_deref()).ok() == Some(live.start)
        });
        let (old, is_set) = (old.as_deref(), root.is_changed() && !is_only_an_option);
        let (id, source) = (root.file.id(), old.and_then(|old| old.live.source.as_ref()));
        let is_news =
            |file: &&WorldFile| is_set || source.is_none_or(|(_, old)| !old.is_same(file));
        let Some(read) = files.get(id).filter(is_news) else { continue };
        report(read, &mut log);
        let older = old.filter(|_| source.is_some_and(|(old, _)| *old == id));
        let file = older.map_or_else(|| read.clone(), |older| read.or_rooms_of(older));
        let start = file
            .start_index(root.start.as_deref())
            .and_then(|index| file.rooms()[index].level.clone().map(|_| index));
        let start = start.or_else(|error| {
            error!("cannot start there: {error}");
            file.start_index(None)
        });
        let Ok(start) = start else { continue };
        let live = Live {
            source: Some((id, read.clone())),
            movers: Vec::new(),
            spawned: BTreeMap::new(),
            corner: Vec2::ZERO,
            start,
            has_all_rooms: root.has_all_rooms,
            file,
        };
        let is_from_scene = old.is_some() && source.is_none();
        let is_reload = is_from_scene || older.is_some() && !is_set;
        let (ticks, timestep) =
            old.filter(|_| is_reload).map_or(default(), |old| (old.ticks, old.timestep));
        let spawned = SpawnedWorld { ticks, timestep, live };
        commands.entity(entity).queue_silenced(move |root: EntityWorldMut| {
            install(root, spawned, is_from_scene, is_reload);
        });
    }
}

fn report(file: &WorldFile, log: &mut Log) {
    for room in file.rooms() {
        if let Err(error) = &room.level {
            error!("the room {} cannot be read: {error}", quoted(&room.name));
        }
    }
    log.tell(&file.path().to_string_lossy(), file.warnings());
}

fn install(
    mut root: EntityWorldMut,
    mut spawned: SpawnedWorld,
    is_from_scene: bool,
    is_reload: bool,
) {
    let (world, live) = (spawned.live.file.clone(), &mut spawned.live);
    let lineage = std::iter::successors(Some(root.id()), |&one| {
        Some(root.world().get::<ChildOf>(one)?.parent())
    });
    live.corner = corner_of(lineage.filter_map(|one| root.world().get(one)));
    let movers = |room: &WorldRoom| {
        room.level
            .as_ref()
            .map_or(default(), |level| Movers::of(level, [room.bounds.min, live.corner]))
    };
    live.movers = world.rooms().iter().map(movers).collect();
    let old = root.get::<SpawnedWorld>().map(|old| (old.live.file.clone(), old.origin()));
    if is_from_scene {
        adopt_rooms(&mut root, live);
    } else {
        clear(&mut root);
    }
    let own = root.id();
    root.world_scope(|all| match old.filter(|_| is_reload) {
        Some((old, corner)) => follow_rooms(all, (&old, corner), (&world, live.corner)),
        None => start_afresh(all, own),
    });
    let start = world.rooms()[live.start].level.clone().unwrap_or_default();
    insert_if_any(&mut root, &blueprint::of_world(world.clone(), live.start));
    root.insert(spawned);
    root.trigger(|entity| WorldSpawned { entity, world, start, is_reload });
}

/// A world that comes beside another takes nobody out of that one.
fn start_afresh(world: &mut World, root: Entity) {
    if world.query_filtered::<Entity, With<SpawnedWorld>>().iter(world).all(|other| other == root) {
        world.query::<&mut Explorer>().iter_mut(world).for_each(|mut explorer| explorer.restart());
        Waiting::apply_again(world);
    }
}

/// The rooms of a scene go on as they were saved.
fn adopt_rooms(root: &mut EntityWorldMut, live: &mut Live) {
    let children = root.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
    root.world_scope(|world| {
        for child in children {
            let Some(saved) = world.get::<SpawnedRoom>(child) else { continue };
            let Some(index) = live.file.rooms().iter().position(|room| room.id == saved.id) else {
                world.despawn(child);
                continue;
            };
            live.spawned.insert(index, child);
            if let Ok(level) = live.file.rooms()[index].level.clone() {
                world.entity_mut(child).insert(SpawnedLevel { level, file: None });
            }
        }
    });
}

/// From an entity's `Transform` and those of its ancestors. `GlobalTransform` would be a frame stale.
pub(super) fn corner_of<'a>(lineage: impl Iterator<Item = &'a Transform>) -> Vec2 {
    lineage.fold(Vec3::ZERO, |point, transform| transform.transform_point(point)).xy()
}
