//! One level under an entity.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    blueprint,
    movers::Movers,
    parts::{Log, SpawnedLevel, clear, clear_later, fill, insert_if_any},
};
use crate::{Level, LevelFile};

/// Spawns a level as this entity's children, with its bottom left corner at this entity.
///
/// It is a [`Room`](bevy_coyote::progress::Room). For several that join, see
/// [`WorldRoot`](crate::WorldRoot).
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
#[derive(Component, Clone, Debug, Reflect)]
#[component(on_remove = clear_later)]
#[reflect(Component)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(Visibility))]
#[non_exhaustive]
#[doc(alias = "LdtkWorldBundle", alias = "TiledMap")]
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

/// Triggered on a [`LevelRoot`] once its level's entities exist.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The entity that has the [`LevelRoot`].
    pub entity: Entity,
    /// The data that the entities were spawned from.
    pub level: Arc<Level>,
    /// Whether it takes the place of an older copy of the same level, or came from a scene.
    pub is_reload: bool,
}

pub(super) fn spawn_levels(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<LevelFile>>,
    files: Res<Assets<LevelFile>>,
    roots: Query<(Entity, Ref<LevelRoot>, Option<&SpawnedLevel>)>,
    mut log: ResMut<Log>,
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
        let title = file.title_of(&level);
        log.tell_of(&title, &title, &level);
        let is_from_scene = old.is_some_and(|old| old.file.is_none());
        let is_reload = is_from_scene
            || old.is_some_and(|old| old.file == Some(id) && old.full_name() == level.full_name());
        commands.entity(entity).queue_silenced(move |mut root: EntityWorldMut| {
            let spawned = SpawnedLevel { level: level.clone(), file: Some(id) };
            if is_from_scene {
                root.insert(spawned);
            } else {
                clear(&mut root);
                fill(&mut root, spawned, &Movers::default());
            }
            insert_if_any(&mut root, &blueprint::of_level(level.clone()));
            root.trigger(|entity| LevelSpawned { entity, level, is_reload });
        });
    }
}
