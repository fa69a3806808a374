//! [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io) levels as collision for
//! [`bevy_coyote`].
//!
//! Spawn a [`LevelRoot`], and put the player in when the level is there:
//!
//! ```no_run
//! use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_levels::*};
//!
//! fn load(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(LevelRoot::new(assets.load("cave.tmx"))).observe(spawn_player);
//! }
//!
//! fn spawn_player(spawned: On<LevelSpawned>, mut commands: Commands) {
//!     let body = Body::new(24.0, 32.0);
//!     if let (false, Some(start)) = (spawned.is_reload, spawned.level.spawn_position(body.size)) {
//!         commands.spawn((Character, PlayerControls::default(), body, Position(start)));
//!     }
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, PlatformerPlugin::default(), LevelPlugin::default()))
//!     .add_systems(Startup, load)
//!     .run();
//! ```
//!
//! For rooms that join, spawn a [`WorldRoot`], and give the player an [`Explorer`]. [`SaveGame`] and
//! [`LoadGame`] keep its progress.
//!
//! [`LevelFile::open`] reads a file with no `App`. A level's unit is its pixel, y is up, and its
//! origin is its bottom left corner.
//!
//! What is solid follows from the names in the file, or from a [`Mapping`]. Each [`Level`] lists
//! its [`Finding`]s: which rule matched what, and what was ignored. [`Level::unsure`] has the few
//! that may be wrong, and [`Level::tiles_at`] says what is at a cell.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `visibility` (default) | `Visibility` on spawned entities, so that a game can add sprites |
//! | `serialize` | `Serialize` and `Deserialize` on the components that hold no asset |

mod area;
mod asset;
mod build;
mod category;
mod cells;
mod cover;
mod draft;
mod ecs;
mod error;
mod figure;
mod files;
mod interaction;
mod ldtk;
mod level;
mod limits;
mod load;
mod mapping;
mod property;
mod report;
mod roles;
mod save;
mod tiled;
mod world;

pub use {
    asset::LevelSettings,
    category::{Doubt, LevelCategory},
    cells::LevelTile,
    ecs::{
        explorer::Explorer,
        level_root::{LevelRoot, LevelSpawned},
        parts::{LevelPart, SpawnedLevel},
        plugin::LevelPlugin,
        world_root::{RoomSpawned, SpawnedRoom, SpawnedWorld, WorldRoot, WorldSpawned},
    },
    error::LevelError,
    level::{Level, LevelFile, LevelObject, LevelSolid, parse_size},
    mapping::{Mapping, MappingText},
    property::{Properties, Property},
    report::{Finding, FindingUnit, Ignored},
    roles::Role,
    save::{LoadGame, NewGame, SaveGame, SavedGame},
    world::{WorldFile, WorldRoom},
};
