//! A level as either editor drew it, before anything has a role. Here, y is down.

use std::{path::PathBuf, sync::Arc};

use bevy::math::{DAffine2, DVec2, I64Vec2, Vec2};

use crate::{LevelError, Properties, figure::Figure};

#[derive(Default)]
pub(crate) struct Draft {
    /// The file that its paths are relative to.
    pub file: PathBuf,
    pub name: String,
    /// LDtk's, if it has one.
    pub iid: String,
    /// Whether its objects keep their ids when it is edited.
    pub has_lasting_ids: bool,
    /// How many times its world has had the same map before.
    pub copy: usize,
    pub world: String,
    pub depth: i32,
    pub world_position: Vec2,
    pub top_left: DVec2,
    pub size: DVec2,
    pub tile_size: DVec2,
    pub properties: Properties,
    pub layers: Vec<Layer>,
    pub warnings: Vec<String>,
    /// The names under the mapping's `[properties]` that match nothing here.
    pub unused_names: Vec<String>,
    /// Why it could not be read, in which case only its name and place are known.
    pub fault: Option<LevelError>,
}

impl Draft {
    /// Tells it from the other levels of its file, and lasts as well as anything does.
    pub fn key(&self) -> String {
        format!("{}{}", self.copy_mark(), if self.iid.is_empty() { &self.name } else { &self.iid })
    }

    pub fn copy_mark(&self) -> String {
        if self.copy == 0 { String::new() } else { format!("{}:", self.copy + 1) }
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| {
            let objects = if let Content::Objects(all) = &layer.content { &all[..] } else { &[] };
            objects.iter().map(move |object| (layer, object))
        })
    }

    /// The least and the greatest corner of an object, in the level.
    pub fn bounds_of(&self, layer: &Layer, object: &Object) -> (DVec2, DVec2) {
        let (min, max) = object.figure.bounds();
        let [a, b] = [min, max].map(|corner| self.to_level(corner + object.origin + layer.offset));
        (a.min(b), a.max(b))
    }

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
    pub is_hidden: bool,
    /// Whether it scrolls at a speed of its own.
    pub is_parallax: bool,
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
    /// They overlap where tiles are stacked.
    pub chunks: Arc<[Chunk]>,
    pub stamps: Vec<Stamp>,
    pub source: TileSource,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TileSource {
    Painted,
    /// LDtk's values, which are no pictures.
    IntGrid,
    /// The tagged tiles that LDtk's rules have drawn.
    Rules,
}

impl Tiles {
    /// How many cells have another right under them, in their chunk.
    pub fn stacked(&self) -> usize {
        let pairs = self.chunks.iter().flat_map(|chunk| {
            chunk.cells.iter().zip(chunk.cells.iter().skip(chunk.size.x as usize))
        });
        pairs.filter(|(cell, below)| **cell != 0 && **below != 0).count()
    }

    /// How many cells each stamp has.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.stamps.len() + 1];
        let cells = self.chunks.iter().flat_map(|chunk| &chunk.cells);
        cells.for_each(|&number| counts[number as usize] += 1);
        counts.split_off(1)
    }
}

#[derive(Debug)]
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
    /// What a mapping calls this one tile or value, within its layer.
    pub number: String,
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
    /// What is wrong with it, if it could not be read.
    pub fault: Option<String>,
}

impl Object {
    pub fn unreadable(id: String, origin: DVec2, fault: String) -> Self {
        let (label, figure) = (Label::default(), Figure::rectangle(DVec2::ZERO));
        Self { id, label, origin, figure, tile: None, is_text: false, fault: Some(fault) }
    }
}

/// The first cell of these chunks, and the one past their last.
pub(crate) fn span<'a>(chunks: impl Iterator<Item = &'a Chunk>) -> Option<(I64Vec2, I64Vec2)> {
    let spans = chunks.map(|chunk| (chunk.corner, chunk.corner + chunk.size));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
