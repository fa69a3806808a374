//! Rooms in their places.

mod layout;
mod links;
pub(crate) mod load;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_coyote::{Abilities, Body, Rules, Simulation, Solid, Tuning, parse::suggest};

use crate::{Level, LevelError, Role, error::quoted};
use layout::RoomIndex;

/// Every room of an LDtk project or of a Tiled `.world`, in one space. A single Tiled map is a
/// world of one room.
///
/// ```no_run
/// use bevy_coyote_levels::WorldFile;
///
/// let world = WorldFile::open("assets/castle.world")?;
/// for room in world.rooms() {
///     match &room.level {
///         Ok(level) => println!("{} has {} objects", room.name, level.objects.len()),
///         Err(error) => println!("{error}"),
///     }
/// }
/// # Ok::<(), bevy_coyote_levels::LevelError>(())
/// ```
#[derive(Asset, TypePath, Clone, Debug, Default)]
pub struct WorldFile(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    path: PathBuf,
    references: Vec<PathBuf>,
    rooms: Vec<WorldRoom>,
    warnings: Vec<String>,
    index: RoomIndex,
}

/// One level of a [`WorldFile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldRoom {
    /// Its level's [full name](Level::full_name).
    pub name: String,
    /// LDtk's iid, or else its file and its name. No other room of its world has it.
    pub id: String,
    /// Its Tiled map, or its LDtk project.
    pub file: PathBuf,
    /// Where it is. That is where the editor has it, with y up, unless it has another
    /// [`depth`](Self::depth) or another of LDtk's worlds than the first room. Each of those
    /// is moved to the right of the rest.
    pub bounds: Rect,
    /// LDtk's world depth.
    pub depth: i32,
    /// What is in it, or why that could not be read.
    pub level: Result<Arc<Level>, LevelError>,
    /// Whether it is one solid block, as it could not be read and no other room is in its place.
    pub(crate) is_blocked: bool,
}

impl WorldRoom {
    /// What stands in for a room that could not be read, with its position in the room.
    pub(crate) fn block(&self) -> Option<(Solid, Vec2)> {
        let size = self.bounds.size();
        self.is_blocked.then(|| (Solid::rectangle(size.x, size.y), 0.5 * size))
    }

    /// The body as it starts here, with its position in the world. With no spawn, that is the
    /// middle of the room.
    pub(crate) fn start_for(&self, body: Body) -> (Body, Vec2) {
        let level = self.level.as_ref().ok();
        let body = level.map_or(body, |level| body.falling(level.falls));
        let spawn = level.and_then(|level| level.spawn_position_for(&body));
        (body, spawn.map_or(self.bounds.center(), |spawn| spawn + self.bounds.min))
    }
}

impl WorldFile {
    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The maps, tilesets, templates, level files and mappings that it refers to.
    pub fn references(&self) -> &[PathBuf] {
        &self.0.references
    }

    /// Every room, in the file's order. At least one could be read.
    pub fn rooms(&self) -> &[WorldRoom] {
        &self.0.rooms
    }

    /// What is wrong between its rooms, such as a way to nowhere, or a door with no key. Each
    /// room's level has its own warnings too.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The room of this name or id, in any letter case.
    pub fn room(&self, name: &str) -> Result<&WorldRoom, LevelError> {
        self.index_of(name).map(|index| &self.rooms()[index])
    }

    /// The first room that has a spawn, or else the first that could be read.
    pub fn start(&self) -> Option<&WorldRoom> {
        self.start_index(None).ok().map(|index| &self.rooms()[index])
    }

    /// The rooms that touch an area, or that have something which does, in the file's order.
    pub fn rooms_near(&self, area: Rect) -> impl Iterator<Item = &WorldRoom> {
        let mut found: Vec<_> = self.indices_near(area).collect();
        found.sort_unstable();
        found.into_iter().map(|index| &self.rooms()[index])
    }

    /// Whether its rooms seem to be parts of one place, and not levels to play one after another.
    /// That is so if two rooms touch or have a way between them, unless each has its own spawn
    /// and all but one have a goal, or most have both.
    pub fn is_joined(&self) -> bool {
        let lacking = |roles: &[Role]| {
            let has_all =
                |level: &Level| roles.iter().all(|&role| level.objects_with(role).next().is_some());
            self.levels().filter(|(_, level)| !has_all(level)).count()
        };
        let is_a_list = lacking(&[Role::Spawn]) == 0 && lacking(&[Role::Goal]) <= 1
            || 2 * lacking(&[Role::Spawn, Role::Goal]) < self.levels().count()
                && self.levels().count() > 1;
        let joins = |room: &WorldRoom| {
            let mut areas = room.ways().map(|[_, end]| end).chain([room.bounds]);
            areas.any(|area| self.rooms_near(area).any(|other| other.id != room.id))
        };
        !is_a_list && self.rooms().iter().any(joins)
    }

    /// The moves that a character starts with: all but those that anything gives, and those that
    /// the `without` of the [first room](Self::start) names.
    pub fn abilities(&self) -> Abilities {
        let first = self.start().and_then(|room| room.level.as_ref().ok());
        let own = first.map_or(Abilities::ALL, |level| level.abilities);
        self.levels().fold(own, |abilities, (_, level)| abilities & !level.unlocks)
    }

    /// The [default tuning](Level::default_tuning) of the first room, with ladders on if any room
    /// has them.
    pub fn default_tuning(&self) -> Tuning {
        let first = self.start().and_then(|room| room.level.as_deref().ok());
        let mut tuning = first.map(Level::default_tuning).unwrap_or_default();
        tuning.ladder.enabled =
            self.levels().any(|(_, level)| level.default_tuning().ladder.enabled);
        tuning
    }

    /// Every room at once, as [`Level::to_simulation`] gives one.
    pub fn to_simulation(&self, rules: Rules) -> Simulation {
        simulation_of(self.rooms(), rules)
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = (&WorldRoom, &Level)> {
        self.rooms().iter().filter_map(|room| Some((room, &**room.level.as_ref().ok()?)))
    }

    pub(crate) fn room_at(&self, point: Vec2) -> Option<&WorldRoom> {
        self.rooms_near(Rect::from_corners(point, point)).find(|room| room.bounds.contains(point))
    }

    pub(crate) fn indices_near(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.0.index.near(area)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn start_index(&self, name: Option<&str>) -> Result<usize, LevelError> {
        let first = |is_fit: fn(&Level) -> bool| {
            self.rooms().iter().position(|room| room.level.as_deref().is_ok_and(is_fit))
        };
        match name {
            Some(name) => self.index_of(name),
            None => first(|level| level.objects_with(Role::Spawn).next().is_some())
                .or_else(|| first(|_| true))
                .ok_or_else(|| LevelError::new("the world has no rooms")),
        }
    }

    /// This world, with the older copy of each room that can no longer be read.
    pub(crate) fn or_rooms_of(&self, older: &Self) -> Self {
        let mut rooms = self.rooms().to_vec();
        for room in rooms.iter_mut().filter(|room| room.level.is_err()) {
            if let Some(old) =
                older.rooms().iter().find(|old| old.id == room.id && old.level.is_ok())
            {
                room.clone_from(old);
            }
        }
        Self::new(
            self.path().to_owned(),
            self.references().to_vec(),
            rooms,
            self.warnings().to_vec(),
        )
    }

    fn new(
        path: PathBuf,
        references: Vec<PathBuf>,
        rooms: Vec<WorldRoom>,
        warnings: Vec<String>,
    ) -> Self {
        Self(Arc::new(Contents { index: RoomIndex::of(&rooms), path, references, rooms, warnings }))
    }

    fn index_of(&self, name: &str) -> Result<usize, LevelError> {
        let cause = match links::rooms_named(self.rooms(), name)[..] {
            [index] => return Ok(index),
            [] => {
                let hint = suggest(name, self.rooms().iter().map(|room| room.name.as_str()));
                format!("no room is named {}{hint}", quoted(name))
            }
            ref several => format!("{} rooms are named {}", several.len(), quoted(name)),
        };
        Err(LevelError::new(cause).in_file(self.path()))
    }
}

pub(crate) fn simulation_of<'a>(
    rooms: impl IntoIterator<Item = &'a WorldRoom>,
    rules: Rules,
) -> Simulation {
    let mut simulation = Simulation::new(rules);
    for room in rooms {
        if let Ok(level) = &room.level {
            level.add_to(&mut simulation, room.bounds.min);
        } else if let Some((block, position)) = room.block() {
            // Loading has checked each room's box.
            let _ = simulation.solids.add(block, position + room.bounds.min);
        }
    }
    simulation
}
