//! Tiled and LDtk levels as collision for [`bevy_coyote`]. The [guide] also covers roles, worlds of
//! rooms, and saved games.
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/levels.md"))]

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
#[cfg(all(doc, not(doctest)))]
pub mod guide;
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
