//! The things in a level, as a mapping would list them, and which of them are unsure.

use std::{fmt, sync::Arc};

use bevy::prelude::*;
use bevy_coyote::Caveat;

use crate::{FindingUnit, Ignored, Level, Role, cells::Cells, error::quoted};

/// Tiles or objects of one layer that have the same role, and that one line of a
/// [`Mapping`](crate::Mapping) would decide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelCategory {
    /// The name for that line, such as `Door` or `Pipes/*`.
    pub name: String,
    /// The layer's name.
    pub layer: String,
    /// What they were taken for, if anything.
    pub role: Option<Role>,
    /// Why they have no role, if they have none.
    pub ignored: Option<Ignored>,
    /// What is counted.
    pub unit: FindingUnit,
    /// The class, name or tileset of the first of them, if it has one.
    pub subject: String,
    /// The rule that matched the first of them, or why none did, in words for people.
    pub reason: String,
    /// How many there are.
    pub count: usize,
    /// Why that role may be wrong. It is `None` once a mapping has given the role.
    pub doubt: Option<Doubt>,
    /// How much the doubt matters, from 0 to 100.
    pub(crate) weight: u8,
    /// Whether a mapping or a role's own class has decided it.
    pub(crate) is_told: bool,
    /// Whether it is part of the play in a way that a search does not know.
    pub(crate) is_left_out: bool,
    pub(crate) objects: Vec<Rect>,
    pub(crate) cells: Option<Arc<Cells>>,
    /// In order.
    pub(crate) stamps: Vec<usize>,
}

/// Why a [`LevelCategory`] is unsure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Something in it could not be used, as a warning says.
    Fault,
    /// Its role, or its lack of one, is right in most games and not in all.
    Guess,
    /// Its layer has several values or marks, which may mean different things.
    MixedValues,
    /// Only the name of its layer gives it its role.
    LayerName,
    /// No rule matches it, but its name, shape or place suggests that it matters.
    Unmatched,
}

impl Doubt {
    /// Its word in the JSON that `coyote` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Guess => "guess",
            Self::MixedValues => "mixed_values",
            Self::LayerName => "layer_name",
            Self::Unmatched => "unmatched",
        }
    }
}

impl LevelCategory {
    /// The boxes around its objects and its rows of tiles, in the level, at the start.
    pub fn areas(&self) -> Vec<Rect> {
        let runs = self.cells.iter().flat_map(|cells| cells.runs(|stamp| self.has_stamp(stamp)));
        self.objects.iter().copied().chain(runs).collect()
    }

    /// Its tile or its smallest object at a point. An object counts from `slack` away.
    pub fn area_at(&self, point: Vec2, slack: f32) -> Option<Rect> {
        let tiles = self.cells.iter().flat_map(|cells| {
            let own = cells.at(point).filter(|(_, stamp)| self.has_stamp(*stamp));
            own.map(|(cell, _)| cells.bounds(cell))
        });
        let objects =
            self.objects.iter().copied().filter(|area| area.inflate(slack).contains(point));
        let size = |area: &Rect| area.size().element_product();
        tiles.chain(objects).min_by(|a, b| size(a).total_cmp(&size(b)))
    }

    /// Its [`reason`](Self::reason), with why that is not enough.
    pub fn explanation(&self) -> String {
        let more = match self.doubt {
            Some(Doubt::MixedValues) => "; the layer has several values, which may differ",
            Some(Doubt::LayerName) => ", and nothing else",
            Some(Doubt::Unmatched) if self.ignored == Some(Ignored::Unmatched) => {
                ", and it does not look like art"
            }
            _ => "",
        };
        format!("{}{more}", self.reason)
    }

    /// Describes it as a caveat, to list with a reach verdict.
    pub fn to_caveat(&self) -> Caveat {
        Caveat::new(self.to_string(), self.areas())
    }

    fn has_stamp(&self, stamp: usize) -> bool {
        self.stamps.binary_search(&stamp).is_ok()
    }
}

/// As in `"Door": 2 objects, ignored`.
impl fmt::Display for LevelCategory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, unit, name) = (self.count, self.unit.name(), quoted(&self.name));
        let plural = if count == 1 { "" } else { "s" };
        match self.role {
            Some(role) => write!(f, "{name}: {count} {unit}{plural}, taken as {}", role.name()),
            None => write!(f, "{name}: {count} {unit}{plural}, ignored"),
        }
    }
}

impl Level {
    /// What may have the wrong role, from the most important to the least.
    pub fn unsure(&self) -> &[LevelCategory] {
        &self.categories[..self.categories.partition_point(|category| category.doubt.is_some())]
    }

    /// What a verdict on it may be wrong about: all that is unsure, and then what a search of one
    /// course leaves out: doors, ways, unlocks, and things with no role that are not art, such as
    /// enemies.
    pub fn caveats(&self) -> impl Iterator<Item = &LevelCategory> {
        self.categories.iter().filter(|category| category.doubt.is_some() || category.is_left_out)
    }
}
