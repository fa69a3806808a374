//! A saved game in a file.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_coyote::disk;

use super::SavedGame;
use crate::{LevelError, load::read_from_disk};

/// A command that writes the [`SavedGame`] to a file. A failure is logged as an error.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote_levels::*};
/// fn save(mut commands: Commands) {
///     commands.queue(SaveGame::to("saves/slot-1.json"));
/// }
///
/// fn load(mut commands: Commands) {
///     commands.queue(LoadGame::from("saves/slot-1.json"));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SaveGame(PathBuf);

/// A command that puts the game back as a file has it. With no such file it does nothing, so it
/// can run at `Startup`. A bad file is logged as an error, and changes nothing.
#[derive(Clone, Debug)]
pub struct LoadGame(PathBuf);

impl SaveGame {
    /// Saves to this path. Its folder is created if it does not exist.
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }
}

impl<P: AsRef<Path>> From<P> for LoadGame {
    fn from(path: P) -> Self {
        Self(path.as_ref().to_owned())
    }
}

impl Command for SaveGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        if let Err(error) = SavedGame::of(world).write(&self.0) {
            error!("cannot save the game: {error}");
        }
    }
}

impl Command for LoadGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self.0.exists().then(|| SavedGame::open(&self.0)) {
            Some(Ok(saved)) => saved.apply(world),
            Some(Err(error)) => error!("cannot load the game: {error}"),
            None => {}
        }
    }
}

impl SavedGame {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::from_json(read_from_disk(path.as_ref())?)
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes a file, as [`disk::replace`] does. If the file that is there cannot be read, as when a later
    /// version wrote it, it is kept, with `.unreadable-1` after its name. A game with no player does
    /// not replace one that has any, as their items would be lost.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), LevelError> {
        self.replace(path.as_ref()).map_err(|error| LevelError::new(error).in_file(path.as_ref()))
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        let path = &disk::writable(path)?;
        let beside =
            |end: &str| PathBuf::from(OsString::from_iter([path.as_os_str(), end.as_ref()]));
        let old = Self::open(path);
        if self.0.players.is_empty() && old.as_ref().is_ok_and(|old| !old.0.players.is_empty()) {
            return Err(io::Error::other("it has a player, and now no body has an Inventory"));
        }
        if path.is_file() && old.is_err() {
            let mut names = (1..).map(|number| beside(&format!(".unreadable-{number}")));
            names.find(|name| !name.exists()).map_or(Ok(()), |free| fs::rename(path, free))?;
        }
        disk::replace(path, self.to_json())
    }
}
