use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;
use bevy_coyote::{PlatformerPlugin, PlatformerSystems, moves::MoveSet};

use super::{
    explorer::{self, Explorer},
    hold::{self, Held},
    level_root::{self, LevelRoot},
    parts::{LevelPart, Log, SpawnedLevel},
    stream,
    world_root::{self, SpawnedRoom, SpawnedWorld, WorldRoot},
};
use crate::{
    LevelFile, LevelObject, WorldFile,
    asset::{LevelLoader, WorldLoader},
    save::restore::{self, Waiting},
};

/// Loads [`LevelFile`]s and [`WorldFile`]s, and spawns what each [`LevelRoot`] and [`WorldRoot`]
/// names. Add it after `DefaultPlugins`.
#[derive(Clone, Debug, Default)]
pub struct LevelPlugin {
    mapping: Option<PathBuf>,
}

/// Shared with the loaders.
#[derive(Resource, Clone, Default)]
struct GameMoves(Arc<OnceLock<MoveSet>>);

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
        let loader = LevelLoader { server, mapping, moves: moves.0.clone(), outside_paths };
        let each_frame = (
            level_root::spawn_levels,
            world_root::spawn_worlds,
            explorer::start_explorers,
            restore::restore_when_ready.run_if(resource_exists::<Waiting>),
            stream::stream_rooms,
        );
        app.insert_resource(moves)
            .init_resource::<Log>()
            .init_asset::<LevelFile>()
            .init_asset::<WorldFile>()
            .register_asset_loader(WorldLoader(loader.clone()))
            .register_asset_loader(loader)
            .register_type::<(LevelRoot, SpawnedLevel, LevelPart, LevelObject)>()
            .register_type::<(WorldRoot, SpawnedWorld, SpawnedRoom, Explorer, Held)>()
            .add_systems(PreUpdate, each_frame.chain());
        self.finish(app);
    }

    /// Again, for an app that adds `PlatformerPlugin` after this plugin.
    fn finish(&self, app: &mut App) {
        let schedule =
            app.get_added_plugins::<PlatformerPlugin>().first().map(|plugin| plugin.schedule());
        let (shared, moves) =
            (app.world().get_resource::<GameMoves>(), app.world().get_resource::<MoveSet>());
        if let (Some(schedule), Some(shared), Some(moves)) = (schedule, shared, moves)
            && shared.0.set(moves.clone()).is_ok()
        {
            // A body may be teleported or thrown in any tick, so each tick looks for its rooms.
            let each_tick = (stream::stream_rooms, hold::hold_bodies, stream::count_tick)
                .chain()
                .run_if(any_match_filter::<Or<(With<WorldRoot>, With<Held>)>>)
                .in_set(PlatformerSystems::Tick)
                .after(PlatformerSystems::MoveSolids)
                .before(PlatformerSystems::Prepare)
                .ambiguous_with_all();
            app.add_systems(schedule, each_tick);
        }
    }
}
