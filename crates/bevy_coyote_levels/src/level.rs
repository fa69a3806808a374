//! What a file yields.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Body, CardinalDir, PlacedZone, Rules, SensorPolygon, Shuttle, Simulation, Solid,
    Solids, Tuning, Turning, Zone, Zones, parse::suggest, progress::Interactable,
};

use crate::{
    Finding, LevelCategory, LevelError, Properties, Role, cells::TileLayer, error::quoted,
};

/// A Tiled map, which is one level, or an LDtk project, which has one or more.
#[derive(Asset, TypePath, Clone, Debug)]
#[doc(alias = "Tiled", alias = "LDtk", alias = "tmx")]
pub struct LevelFile {
    pub(crate) path: PathBuf,
    pub(crate) references: Vec<PathBuf>,
    pub(crate) levels: Vec<Arc<Level>>,
}

impl LevelFile {
    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The tilesets, templates, level files and mappings that it refers to.
    pub fn references(&self) -> &[PathBuf] {
        &self.references
    }

    /// Every level of every world. There is at least one.
    pub fn levels(&self) -> &[Arc<Level>] {
        &self.levels
    }

    /// Its path for a message, with the level's name if it has several.
    pub fn title_of(&self, level: &Level) -> String {
        let path = self.path.display();
        if self.levels.len() > 1 {
            format!("{path}, {}", level.full_name())
        } else {
            path.to_string()
        }
    }

    /// The level of this name, or `world/name`, in any letter case. With `None`, the first.
    pub fn level(&self, name: Option<&str>) -> Result<&Arc<Level>, LevelError> {
        let Some(name) = name else { return Ok(&self.levels[0]) };
        let wanted = name.trim().to_lowercase();
        let is_wanted = |level: &&Arc<Level>| {
            level.name.to_lowercase() == wanted || level.full_name().to_lowercase() == wanted
        };
        let list = |levels: &[&Arc<Level>]| {
            levels.iter().map(|level| quoted(&level.full_name())).collect::<Vec<_>>().join(", ")
        };
        let cause = match self.levels.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [level] => return Ok(level),
            [] => {
                let hint = suggest(name, self.levels.iter().map(|level| level.name.as_str()));
                let all = list(&self.levels.iter().collect::<Vec<_>>());
                format!("no level is named {} (there are {all}){hint}", quoted(name))
            }
            ref several => format!("{} could be any of {}", quoted(name), list(several)),
        };
        Err(LevelError::new(cause).in_file(&self.path))
    }
}

/// One level. Its unit is its pixel, y is up, and its origin is its bottom left corner.
///
/// ```no_run
/// use bevy_coyote_levels::{LevelFile, Role};
///
/// let file = LevelFile::open("assets/world.ldtk")?;
/// let level = file.level(Some("Cave"))?;
/// println!("{} pickups", level.objects_with(Role::Pickup).count());
/// println!("the player starts at {:?}", level.spawn_position(level.character_size));
/// # Ok::<(), bevy_coyote_levels::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// An LDtk level's identifier, or a Tiled map's file name without its extension.
    pub name: String,
    /// Its world's name, if its project has several.
    pub world: String,
    /// Where its origin is in that world.
    pub world_position: Vec2,
    /// Its width and height. An infinite map is as large as its chunks.
    pub size: Vec2,
    /// The size of one cell.
    pub tile_size: Vec2,
    /// The map's properties, or the level's fields.
    pub properties: Properties,
    /// The file that its `tuning` property names, as a path like the level file's own.
    pub tuning_file: Option<PathBuf>,
    /// The file that its `mapping` property names, in the same way, unless another was given.
    pub mapping_file: Option<PathBuf>,
    /// What its `character_size` property says, or else three quarters of a tile by one.
    pub character_size: Vec2,
    /// Every move but those that its `without` property names, and its [`unlocks`](Self::unlocks).
    pub abilities: Abilities,
    /// The moves that its pickups and doors give.
    pub unlocks: Abilities,
    /// The way that the character falls at the start: the `gravity` of the first spawn, or its own.
    pub falls: CardinalDir,
    /// Its solids, one-ways and ladders.
    pub solids: Vec<LevelSolid>,
    /// Every object, with a role or not. Tiles that are hazards, goals and the like are here too.
    pub objects: Vec<LevelObject>,
    /// Which rule matched what, and what was ignored.
    pub findings: Vec<Finding>,
    /// Its tiles and objects, grouped as a mapping would list them. The [unsure](Self::unsure) ones
    /// come first.
    pub categories: Vec<LevelCategory>,
    /// What could not be used, and needs a change to the file.
    pub warnings: Vec<String>,
    /// The names in the mapping that match nothing here.
    pub unused_names: Vec<String>,
    pub(crate) tile_layers: Arc<[TileLayer]>,
}

/// A solid in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelSolid {
    /// Its shape and surface.
    pub solid: Solid,
    /// Where it stands, or starts.
    pub position: Vec2,
    /// Its path, if it moves.
    pub shuttle: Option<Shuttle>,
    /// How it turns about its position, if it does.
    pub turning: Option<Turning>,
    /// Its index in [`Level::objects`], unless it is made of tiles.
    pub object: Option<usize>,
}

/// A Tiled object or an LDtk entity. Once spawned, it is at its [`position`](Self::position).
///
/// ```
/// use {bevy::prelude::*, bevy_coyote_levels::LevelObject};
///
/// #[derive(Component)]
/// struct Walker {
///     speed: f32,
/// }
///
/// fn add_walkers(objects: Query<(Entity, &LevelObject), Added<LevelObject>>, mut commands: Commands) {
///     for (entity, object) in objects.iter().filter(|(_, object)| object.class == "walker") {
///         let speed = object.properties.number("speed").unwrap_or(40.0);
///         commands.entity(entity).insert(Walker { speed });
///     }
/// }
///
/// App::new().add_systems(Update, add_walkers);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct LevelObject {
    /// Tiled's id, or LDtk's iid. It is empty for tiles.
    pub id: String,
    /// The name that Tiled shows.
    pub name: String,
    /// Tiled's class, or LDtk's identifier.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// What it was taken for, if anything.
    pub role: Option<Role>,
    /// What the mapping's `[own_roles]` call it.
    pub own_roles: Vec<String>,
    /// What its sensor means, if it has one.
    pub zone: Option<Zone>,
    /// The upright box around it, in the level.
    pub bounds: Rect,
    /// Its outline or its line in the level, unless that is just its box.
    pub points: Vec<Vec2>,
    /// The shape of its sensor, from its position, unless that is its box.
    pub polygon: Option<SensorPolygon>,
    /// Its path, if it moves.
    pub shuttle: Option<Shuttle>,
    /// How it turns, if it does.
    pub turning: Option<Turning>,
    /// The point in the level that it turns about, if it does.
    pub pivot: Option<Vec2>,
    /// What it gives and needs, and the name that it is saved under.
    pub interactable: Interactable,
    /// Its own, its template's, its tile's and those that the mapping adds.
    pub properties: Properties,
}

impl Level {
    /// Its name, after its world's and a slash if it has one.
    pub fn full_name(&self) -> String {
        if self.world.is_empty() {
            self.name.clone()
        } else {
            format!("{}/{}", self.world, self.name)
        }
    }

    /// The objects that have a role.
    pub fn objects_with(&self, role: Role) -> impl Iterator<Item = &LevelObject> {
        self.objects.iter().filter(move |object| object.role == Some(role))
    }

    /// Whether anything in it can be stood on.
    pub fn has_solids(&self) -> bool {
        self.findings.iter().any(|finding| matches!(finding.role, Some(Role::Solid | Role::OneWay)))
    }

    /// Whether it has a door, a way or an unlock, which only a body with an inventory can use.
    pub fn has_interactions(&self) -> bool {
        let is_one = |object: &LevelObject| {
            object.interactable.door.is_some() || object.role == Some(Role::Way)
        };
        self.unlocks != Abilities::NONE || self.objects.iter().any(is_one)
    }

    /// For a level that names no tuning: the default preset, fitted to its tiles, with ladders on if
    /// it has any.
    pub fn default_tuning(&self) -> Tuning {
        let mut tuning = Tuning::default().scaled_to(self.tile_size.y);
        tuning.ladder.enabled =
            self.findings.iter().any(|finding| finding.role == Some(Role::Ladder));
        tuning
    }

    /// The centre of a body of this size that stands in the first spawn, under [`Self::falls`].
    pub fn spawn_position(&self, body_size: Vec2) -> Option<Vec2> {
        self.spawn_position_for(&Body::new(body_size.x, body_size.y).falling(self.falls))
    }

    /// The centre of this body when it stands in the first spawn, under its own gravity.
    pub fn spawn_position_for(&self, body: &Body) -> Option<Vec2> {
        self.objects_with(Role::Spawn).next().map(|spawn| spawn.standing_position_for(body))
    }

    /// Its solids, for [`step`](bevy_coyote::step).
    pub fn to_solids(&self) -> Solids {
        let mut solids = Solids::default();
        for LevelSolid { solid, position, shuttle, turning, .. } in self.solids.iter().cloned() {
            // Loading has checked each one. If the game has spoilt one since, it is left out.
            let _ = solids.add_moving(solid, position, shuttle, turning);
        }
        solids
    }

    /// The zones of its objects, in the order of those that have one.
    pub fn to_zones(&self) -> Zones {
        let mut zones = Zones::default();
        for zone in self.objects.iter().filter_map(LevelObject::to_zone) {
            // As in `to_solids`, only one that the game has spoilt can fail.
            let _ = zones.add_placed(zone);
        }
        zones
    }

    /// Its solids and zones, with its pickups, doors and ways at work. Those act on an actor that
    /// has an [inventory](bevy_coyote::Actor::with_inventory).
    pub fn to_simulation(&self, rules: Rules) -> Simulation {
        let mut simulation = Simulation::new(rules);
        self.add_to(&mut simulation, Vec2::ZERO);
        simulation
    }

    pub(crate) fn add_to(&self, simulation: &mut Simulation, corner: Vec2) {
        let is_special = |thing: &&Interactable| **thing != Interactable::default();
        simulation.rooms.push(Rect { min: corner, max: corner + self.size });
        for LevelSolid { solid, position, shuttle, turning, object } in self.solids.iter().cloned()
        {
            let added = simulation.solids.add_moving(solid, position + corner, shuttle, turning);
            let thing = object.and_then(|index| Some(&self.objects.get(index)?.interactable));
            if let Some((solid, thing)) = added.ok().zip(thing.filter(is_special)) {
                simulation.set_solid_interactable(solid, thing.clone());
            }
        }
        for object in &self.objects {
            let added =
                object.to_zone_from(corner).and_then(|zone| simulation.zones.add_placed(zone).ok());
            if let Some((zone, thing)) = added.zip(Some(&object.interactable).filter(is_special)) {
                simulation.set_zone_interactable(zone, thing.clone());
            }
        }
    }
}

impl LevelObject {
    /// What to call it: its name, or else its property `name`, or else its class.
    pub fn title(&self) -> Option<&str> {
        let names = [&self.name, self.properties.text("name").unwrap_or_default(), &self.class];
        names.into_iter().find(|name| !name.is_empty())
    }

    /// The centre of a body of this size whose feet are at the middle of this object's bottom.
    pub fn standing_position(&self, body_size: Vec2) -> Vec2 {
        self.standing_position_for(&Body::new(body_size.x, body_size.y))
    }

    /// The centre of this body when it stands in the object, with its feet at the middle of the side
    /// that it falls towards.
    pub fn standing_position_for(&self, body: &Body) -> Vec2 {
        body.standing_in(self.bounds)
    }

    /// The point that it turns about, or else the centre of its `bounds`.
    pub fn position(&self) -> Vec2 {
        self.pivot.unwrap_or(self.bounds.center())
    }

    /// Its zone with that zone's shape and path, if it has one.
    pub fn to_zone(&self) -> Option<PlacedZone> {
        self.to_zone_from(Vec2::ZERO)
    }

    fn to_zone_from(&self, corner: Vec2) -> Option<PlacedZone> {
        let mut placed = PlacedZone::new(self.zone?, self.position() + corner, self.bounds.size());
        (placed.polygon, placed.shuttle) = (self.polygon.clone(), self.shuttle.clone());
        placed.turning = self.turning;
        Some(placed)
    }
}

/// Reads a size written as `24x32`.
pub fn parse_size(text: &str) -> Option<Vec2> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (0.0..=1e6).contains(side));
    Some(vec2(side(width)?, side(height)?))
}
