//! A level as either editor drew it, before anything has a role. Here, y is down.

use std::{path::PathBuf, sync::Arc};

use bevy::math::{DAffine2, DVec2, I64Vec2, Vec2};

use crate::{Properties, figure::Figure};

pub(crate) struct Draft {
    /// The file that its paths are relative to.
    pub file: PathBuf,
    pub name: String,
    pub world: String,
    pub world_position: Vec2,
    pub top_left: DVec2,
    pub size: DVec2,
    pub tile_size: DVec2,
    pub properties: Properties,
    pub layers: Vec<Layer>,
}

impl Draft {
    /// From the editor's coordinates to the level's.
    pub fn to_level(&self, point: DVec2) -> DVec2 {
        DVec2::new(point.x - self.top_left.x, self.top_left.y + self.size.y - point.y)
    }
}

/// All that may hint at a thing's role.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    /// A name that only a mapping can use, such as `Layer=2` for an IntGrid value.
    pub alias: String,
    pub properties: Properties,
}

pub(crate) struct Layer {
    /// The layer's own, and then each of its groups', innermost first.
    pub labels: Vec<Arc<Label>>,
    pub offset: DVec2,
    pub content: Content,
}

impl Layer {
    pub fn name(&self) -> &str {
        self.labels.first().map_or("", |label| &label.name)
    }
}

pub(crate) enum Content {
    Tiles(Tiles),
    Objects(Vec<Object>),
    /// Nothing that could collide, of this kind.
    Other(crate::FindingUnit),
}

pub(crate) struct Tiles {
    pub cell_size: DVec2,
    pub chunks: Vec<Chunk>,
    pub stamps: Vec<Stamp>,
    /// Whether the cells are LDtk's IntGrid values, and so cannot be art.
    pub is_int_grid: bool,
}

pub(crate) struct Chunk {
    /// The top left cell.
    pub corner: I64Vec2,
    pub size: I64Vec2,
    /// Row by row: 0 for empty, else one more than the index of a stamp.
    pub cells: Vec<u32>,
}

/// A tile, flipped and sized as it is used.
#[derive(Clone)]
pub(crate) struct Stamp {
    /// What to call it in a finding.
    pub title: String,
    pub label: Arc<Label>,
    /// From a unit square to the tile's picture, relative to the top left of its cell or to its
    /// object's origin.
    pub place: DAffine2,
    /// Its collision shapes, in that unit square.
    pub shapes: Arc<[(Label, Figure)]>,
}

pub(crate) struct Object {
    pub id: String,
    pub label: Label,
    pub origin: DVec2,
    /// Relative to the origin.
    pub figure: Figure,
    pub tile: Option<Stamp>,
    /// Whether it is text, which no layer makes solid.
    pub is_text: bool,
}

/// The first cell of these chunks, and the one past their last.
pub(crate) fn span<'a>(chunks: impl Iterator<Item = &'a Chunk>) -> Option<(I64Vec2, I64Vec2)> {
    let spans = chunks.map(|chunk| (chunk.corner, chunk.corner + chunk.size));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
