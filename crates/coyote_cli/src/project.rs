//! A file that the user names, and the part of it that a command works on.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_coyote::{Abilities, Rules, Simulation, moves::MoveSet};
use bevy_coyote_levels::{
    Level, LevelCategory, LevelFile, LevelObject, Mapping, WorldFile, WorldRoom,
};

use crate::failure::{Result, tell};

/// A Tiled map, a Tiled world or an LDtk project.
pub struct Project {
    pub path: PathBuf,
    pub references: Vec<PathBuf>,
    /// Those that could be read.
    pub levels: Vec<Arc<Level>>,
    /// A Tiled world has none.
    file: Option<LevelFile>,
    /// A single level has none, nor has a project of which only one level is wanted.
    world: Option<WorldFile>,
}

/// One level in its own space, or a whole world.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub project: &'a Project,
    /// The level, or the room that the world starts in.
    pub level: &'a Level,
    /// Where the origin of that is.
    pub corner: Vec2,
    pub world: Option<&'a WorldFile>,
}

pub fn is_tiled_world(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("world"))
}

impl Project {
    /// An LDtk project is read again to join its rooms, so that is done only if it `may_be_whole`.
    pub fn open(
        path: &Path,
        mapping: Option<&Mapping>,
        moves: &MoveSet,
        may_be_whole: bool,
    ) -> Result<Self> {
        let file = (!is_tiled_world(path))
            .then(|| LevelFile::open_with(path, mapping, moves))
            .transpose()?;
        let has_rooms = file.as_ref().is_none_or(|file| may_be_whole && file.levels().len() > 1);
        let world = has_rooms.then(|| WorldFile::open_with(path, mapping, moves)).transpose()?;
        let (levels, references) = match &file {
            Some(file) => (file.levels().to_vec(), file.references().to_vec()),
            None => (
                world
                    .iter()
                    .flat_map(WorldFile::rooms)
                    .flat_map(|room| room.level.clone())
                    .collect(),
                world.iter().flat_map(WorldFile::references).cloned().collect(),
            ),
        };
        Ok(Self { path: path.to_owned(), references, levels, file, world })
    }

    /// Whether its rooms are parts of one place.
    pub fn is_joined(&self) -> bool {
        self.world.as_ref().is_some_and(WorldFile::is_joined)
    }

    /// Whether one of its rooms is this map.
    pub fn has_map(&self, map: &Path) -> bool {
        let mut rooms =
            self.world.iter().flat_map(WorldFile::rooms).filter(|_| self.file.is_none());
        rooms.any(|room| room.file.canonicalize().ok() == map.canonicalize().ok())
    }

    /// Its path for a message, with the level's name if it has several.
    pub fn title_of(&self, level: &Level) -> String {
        match &self.file {
            Some(file) => file.title_of(level),
            None => format!("{}, {}", self.path.display(), level.full_name()),
        }
    }

    /// The level of this name. With `None`, a project's first, or the room that a world starts in.
    pub fn level(&self, name: Option<&str>) -> Result<Scene<'_>> {
        let level = match (&self.file, &self.world, name) {
            (Some(file), ..) => file.level(name)?,
            (_, Some(world), Some(name)) => {
                world.room(name)?.level.as_ref().map_err(Clone::clone)?
            }
            _ => self.whole().level,
        };
        Ok(self.alone(level))
    }

    pub fn alone<'a>(&'a self, level: &'a Level) -> Scene<'a> {
        Scene { project: self, level, corner: Vec2::ZERO, world: None }
    }

    pub fn whole(&self) -> Scene<'_> {
        match self.world.as_ref().and_then(WorldFile::start) {
            Some(WorldRoom { level: Ok(level), bounds, .. }) => {
                Scene { project: self, level, corner: bounds.min, world: self.world.as_ref() }
            }
            _ => self.alone(&self.levels[0]),
        }
    }
}

impl<'a> Scene<'a> {
    /// Each level, with where its origin is.
    pub fn rooms(&self) -> Vec<(Vec2, &'a Level)> {
        let Some(world) = self.world else { return vec![(self.corner, self.level)] };
        let rooms = world.rooms().iter();
        rooms.filter_map(|room| Some((room.bounds.min, &**room.level.as_ref().ok()?))).collect()
    }

    pub fn levels(&self) -> impl Iterator<Item = &'a Level> + use<'a> {
        self.rooms().into_iter().map(|(_, level)| level)
    }

    /// Each object, with the origin of its level.
    pub fn objects(&self) -> impl Iterator<Item = (Vec2, &'a LevelObject)> + use<'a> {
        self.rooms()
            .into_iter()
            .flat_map(|(corner, level)| level.objects.iter().map(move |one| (corner, one)))
    }

    /// Each unsure thing, with its level and the origin of that.
    pub fn unsure(&self) -> Vec<(Vec2, &'a Level, &'a LevelCategory)> {
        let rooms = self.rooms().into_iter();
        rooms
            .flat_map(|(corner, level)| level.unsure().iter().map(move |one| (corner, level, one)))
            .collect()
    }

    /// Why each room that could not be read could not.
    pub fn faults(&self) -> Vec<String> {
        let rooms = self.world.into_iter().flat_map(WorldFile::rooms);
        rooms
            .filter_map(|room| {
                Some(format!("\"{}\" is solid, as {}", room.name, room.level.as_ref().err()?))
            })
            .collect()
    }

    pub fn title(&self) -> String {
        match self.world {
            Some(_) => self.project.path.display().to_string(),
            None => self.project.title_of(self.level),
        }
    }

    pub fn name(&self) -> String {
        match self.world {
            Some(_) => {
                self.project.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
            None => self.level.full_name(),
        }
    }

    /// The room that a point is in, if this is a world.
    pub fn room_at(&self, point: Vec2) -> Option<&'a WorldRoom> {
        let mut rooms = self.world?.rooms_near(Rect::from_corners(point, point));
        rooms.find(|room| room.bounds.contains(point))
    }

    /// Whether a character in it needs an inventory, and comes back when it dies.
    pub fn is_game(&self) -> bool {
        self.world.is_some() || self.level.has_interactions()
    }

    pub fn abilities(&self) -> Abilities {
        self.world.map_or(self.level.abilities, WorldFile::abilities)
    }

    pub fn to_simulation(self, rules: Rules) -> Simulation {
        match self.world {
            Some(world) => world.to_simulation(rules),
            None => self.level.to_simulation(rules),
        }
    }

    pub fn tell_warnings(&self) {
        for (level, warning) in
            self.levels().flat_map(|level| level.warnings.iter().map(move |text| (level, text)))
        {
            tell("warning", format_args!("{}: {warning}", self.project.title_of(level)));
        }
        for warning in
            self.faults().iter().chain(self.world.into_iter().flat_map(WorldFile::warnings))
        {
            tell("warning", format_args!("{}: {warning}", self.title()));
        }
    }
}
