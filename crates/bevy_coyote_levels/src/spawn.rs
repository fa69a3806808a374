//! A level as entities.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote::{Caveats, Sensor, Shuttle, Turning, moves::MoveSet};

use crate::{Level, LevelCategory, LevelFile, LevelSolid, asset::LevelLoader, error::escaped};

/// Loads [`LevelFile`]s, and spawns each [`LevelRoot`]'s level. Add it after `DefaultPlugins`.
#[derive(Clone, Debug, Default)]
pub struct LevelPlugin {
    mapping: Option<PathBuf>,
}

impl LevelPlugin {
    /// Reads every level with the mapping file at this asset path.
    #[must_use]
    pub fn with_mapping(self, path: impl Into<PathBuf>) -> Self {
        Self { mapping: Some(path.into()) }
    }
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
            return error!("LevelPlugin needs Bevy's AssetPlugin, so add it after DefaultPlugins");
        };
        let assets = app.get_added_plugins::<AssetPlugin>();
        let outside_paths = assets.first().map(|assets| assets.unapproved_path_mode.clone());
        let (mapping, outside_paths) = (self.mapping.clone(), outside_paths.unwrap_or_default());
        let moves = GameMoves::default();
        app.insert_resource(moves.clone())
            .init_asset::<LevelFile>()
            .register_asset_loader(LevelLoader { server, mapping, moves: moves.0, outside_paths })
            .add_systems(PreUpdate, spawn_levels)
            .add_observer(clear_on_remove);
        self.finish(app);
    }

    /// Again, for an app that adds `PlatformerPlugin` after this plugin.
    fn finish(&self, app: &mut App) {
        let world = app.world();
        if let Some((shared, moves)) =
            world.get_resource::<GameMoves>().zip(world.get_resource::<MoveSet>())
        {
            shared.0.get_or_init(|| moves.clone());
        }
    }
}

/// Shared with the loader.
#[derive(Resource, Clone, Default)]
struct GameMoves(Arc<OnceLock<MoveSet>>);

/// Spawns a level as this entity's children, with its bottom left corner at this entity.
///
/// The level is spawned afresh when this component changes, and, with Bevy's `file_watcher`, when
/// its file is saved. A bad file is logged as an error, and the last good level stays.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote_levels::LevelRoot};
///
/// fn enter(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(LevelRoot::new(assets.load("world.ldtk")).with_level("Cave"));
/// }
///
/// fn move_on(mut root: Single<&mut LevelRoot>) {
///     root.level = Some("Summit".to_owned());
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(Visibility))]
#[non_exhaustive]
pub struct LevelRoot {
    /// The Tiled map or the LDtk project.
    pub file: Handle<LevelFile>,
    /// Which of a project's levels it is. `None` is the first.
    pub level: Option<String>,
}

impl LevelRoot {
    /// The file's first level.
    pub fn new(file: Handle<LevelFile>) -> Self {
        Self { file, level: None }
    }

    /// The level of this name.
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }
}

/// The level that is now under a [`LevelRoot`].
#[derive(Component, Clone, Debug)]
pub struct SpawnedLevel {
    level: Arc<Level>,
    file: AssetId<LevelFile>,
}

impl std::ops::Deref for SpawnedLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

/// Marks the children of a [`LevelRoot`] that go when its level does. Others stay.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(Visibility))]
pub struct LevelPart;

/// Triggered on a [`LevelRoot`] once its level's entities exist.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The root.
    pub entity: Entity,
    /// The level.
    pub level: Arc<Level>,
    /// Whether it takes the place of an older copy of the same level.
    pub is_reload: bool,
}

fn spawn_levels(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<LevelFile>>,
    files: Res<Assets<LevelFile>>,
    roots: Query<(Entity, Ref<LevelRoot>, Option<&SpawnedLevel>)>,
    mut told: Local<HashSet<String>>,
) {
    let loaded: Vec<_> = events.read().collect();
    for (entity, root, old) in &roots {
        let id = root.file.id();
        let is_news =
            root.is_changed() || loaded.iter().any(|e| e.is_added(id) || e.is_modified(id));
        let Some(file) = files.get(id).filter(|_| is_news) else { continue };
        let level = match file.level(root.level.as_deref()) {
            Ok(level) => level.clone(),
            Err(error) => {
                error!("{error}");
                continue;
            }
        };
        // An asset's event comes a frame after the asset does.
        if !root.is_changed() && old.is_some_and(|old| Arc::ptr_eq(&old.level, &level)) {
            continue;
        }
        let news = news(file, &level);
        if !news.is_empty() && told.insert(news.clone()) {
            warn!("{news}");
        }
        let is_reload =
            old.is_some_and(|old| old.file == id && old.full_name() == level.full_name());
        commands.entity(entity).queue_silenced(move |mut root: EntityWorldMut| {
            clear(&mut root);
            let caveats = Caveats(level.caveats().map(LevelCategory::to_caveat).collect());
            root.insert((SpawnedLevel { level: level.clone(), file: id }, caveats));
            root.with_children(|children| spawn_parts(children, &level));
            root.trigger(|entity| LevelSpawned { entity, level, is_reload });
        });
    }
}

/// What the log says of a level, once. It is empty if all is well.
fn news(file: &LevelFile, level: &Level) -> String {
    const MOST_UNSURE: usize = 12;
    let unsure = level.unsure();
    let mut lines = level.warnings.clone();
    lines.extend(unsure.iter().take(MOST_UNSURE).map(|category| format!("unsure of {category}")));
    if !unsure.is_empty() {
        lines.push(format!("`coyote mapping` lists all {}, for you to answer", unsure.len()));
    }
    let lines: String = lines.iter().map(|line| format!("\n  {line}")).collect();
    if lines.is_empty() { lines } else { format!("{}:{lines}", escaped(&file.title_of(level))) }
}

fn spawn_parts(children: &mut ChildSpawner, level: &Level) {
    let at = |position: Vec2| (LevelPart, Transform::from_translation(position.extend(0.0)));
    let mut solids_of = vec![Vec::new(); level.objects.len()];
    let mut loose = Vec::new();
    for solid in &level.solids {
        solid.object.and_then(|index| solids_of.get_mut(index)).unwrap_or(&mut loose).push(solid);
    }
    for (object, mut solids) in level.objects.iter().zip(solids_of) {
        let (position, size) = (object.position(), object.bounds.size());
        let is_centred = |solid: &LevelSolid| {
            solid.turning.is_some() || solid.solid.bounds().center() == Vec2::ZERO
        };
        let is_whole = matches!(solids[..], [solid] if is_centred(solid));
        let mut entity = children.spawn(at(if is_whole { solids[0].position } else { position }));
        match solids.first() {
            Some(solid) => add_motion(&mut entity, &solid.shuttle, solid.turning),
            None => add_motion(&mut entity, &object.shuttle, object.turning),
        }
        if let Some(solid) = solids.pop_if(|_| is_whole) {
            entity.insert(solid.solid.clone());
        }
        if let Some(zone) = object.zone {
            entity.insert((Sensor::rectangle(size.x, size.y), zone));
        }
        if let Some(polygon) = &object.polygon {
            entity.insert(polygon.clone());
        }
        // Last, so that a game's observer of it sees all the rest.
        entity.insert(object.clone());
        loose.extend(solids);
    }
    for LevelSolid { solid, position, shuttle, turning, .. } in loose {
        add_motion(&mut children.spawn((at(*position), solid.clone())), shuttle, *turning);
    }
}

fn add_motion(entity: &mut EntityWorldMut, shuttle: &Option<Shuttle>, turning: Option<Turning>) {
    if let Some(shuttle) = shuttle {
        entity.insert(shuttle.clone());
    }
    if let Some(turning) = turning {
        entity.insert(turning);
    }
}

fn clear(root: &mut EntityWorldMut) {
    let children = root.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
    root.world_scope(|world| {
        // From the end, each is quick to take out of its parent's list.
        for child in children.into_iter().rev() {
            if world.get::<LevelPart>(child).is_some() {
                world.despawn(child);
            }
        }
    });
    root.remove::<(SpawnedLevel, Caveats)>();
}

fn clear_on_remove(removed: On<Remove, LevelRoot>, mut commands: Commands) {
    commands.entity(removed.entity).queue_silenced(|mut root: EntityWorldMut| clear(&mut root));
}
