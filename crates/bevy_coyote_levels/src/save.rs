//! Saved games.

mod capture;
mod disk;
mod new_game;
pub(crate) mod restore;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_coyote::{
    CardinalDir,
    parse::{check_version, decode},
    progress::{Inventory, SaveId},
};
use serde::{Deserialize, Serialize};

use crate::error::{LevelError, from_json};
pub use {
    disk::{LoadGame, SaveGame},
    new_game::NewGame,
};

const VERSION: i64 = 1;

/// A game's [`Progress`](bevy_coyote::progress::Progress), and the place, items, moves and
/// checkpoint of each body that has an [`Inventory`].
///
/// [`SaveGame`] and [`LoadGame`] keep one in a file. Use this to keep it elsewhere, such as in a
/// browser. As a command, it puts the game back, once the world and its players are there.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote_levels::SavedGame};
/// # let mut world = World::new();
/// let text = SavedGame::of(&mut world).to_json();
/// world.commands().queue(SavedGame::from_json(text)?);
/// # Ok::<(), bevy_coyote_levels::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "SaveFile", alias = "persistence")]
pub struct SavedGame(Contents);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    version: i64,
    players: Vec<Player>,
    used: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Player {
    id: Option<String>,
    place: Option<Place>,
    checkpoint: Option<String>,
    respawn: Option<Place>,
    items: BTreeMap<String, u32>,
    /// Its moves are kept as they differ from the world's, which an edit may change.
    unlocked: Vec<String>,
    locked: Vec<String>,
}

/// Measured from its room, which an edit may move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Place {
    room: Option<RoomName>,
    position: [f32; 2],
    #[serde(with = "direction")]
    falls: CardinalDir,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RoomName {
    id: String,
    name: String,
}

impl SavedGame {
    /// The size of the largest file that is read.
    pub const MAX_FILE_BYTES: usize = 64 << 20;

    /// Reads a saved game's text or bytes.
    pub fn from_json(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a saved game")]
        struct Header {
            version: serde_json::Value,
        }
        let text = decode(contents.as_ref(), Self::MAX_FILE_BYTES, "a saved game")?;
        let Header { version } = from_json(text)?;
        check_version(version.as_i64(), VERSION).map_err(LevelError::new)?;
        from_json(text).map(Self)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        // Only a map whose keys are not text could fail.
        serde_json::to_string_pretty(&self.0).unwrap_or_default() + "\n"
    }
}

/// The bodies that are saved, in the order that matches them up when they have no [`SaveId`].
fn players(world: &mut World) -> Vec<(Option<String>, Entity)> {
    let mut query = world.query_filtered::<(Option<&SaveId>, Entity), With<Inventory>>();
    let mut players: Vec<_> =
        query.iter(world).map(|(id, entity)| (id.map(|id| id.to_string()), entity)).collect();
    players.sort_by_key(|(id, entity)| (id.clone(), entity.index()));
    players
}

mod direction {
    use bevy_coyote::CardinalDir;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(direction: &CardinalDir, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(direction.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<CardinalDir, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
