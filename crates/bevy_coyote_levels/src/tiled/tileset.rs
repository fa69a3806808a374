//! From a tile's id and its flags to its shapes, in their place.

use std::{path::Path, sync::Arc};

use bevy::{
    math::{DAffine2, DVec2, Vec2Swizzles, dvec2},
    platform::collections::HashMap,
};

use super::{library::Library, object, schema};
use crate::{
    Properties,
    draft::{Label, Stamp},
    error::{LevelError, Result, quoted},
    figure::Figure,
    limits::{Budget, NUMBERED_TILES},
};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The fourth flag is for hexagons.
const FLAGS: u32 = 0xf << 28;

#[derive(Default)]
pub(super) struct Tileset {
    name: String,
    offset: DVec2,
    /// Where a tile object's origin is, as a share of its box.
    anchor: Option<DVec2>,
    fits_grid: bool,
    keeps_aspect: bool,
    plain: Tile,
    tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
struct Tile {
    size: Option<DVec2>,
    label: Arc<Label>,
    shapes: Arc<[(Label, Figure)]>,
}

impl Tileset {
    /// `file` is the one that it is in.
    pub fn new(
        source: &schema::Tileset,
        file: &Path,
        library: &Library,
        budget: &mut Budget,
    ) -> Result<Self> {
        let legal = |size: DVec2| Some(size).filter(|size| size.cmpgt(DVec2::ZERO).all());
        let size = dvec2(source.tilewidth, source.tileheight);
        let mut tiles = HashMap::new();
        for tile in &source.tiles {
            let width = tile.width.or(tile.imagewidth).unwrap_or(size.x);
            let size = legal(dvec2(width, tile.height.or(tile.imageheight).unwrap_or(size.y)));
            let place = || format!("tileset {}, tile {}", quoted(&source.name), tile.id);
            let read = Tile::new(tile, size, file, library, budget);
            tiles.insert(tile.id, read.map_err(|error| error.at(place()))?);
        }
        for (&id, properties) in &source.tileproperties {
            let tile = tiles.entry(id).or_insert(Tile { size: legal(size), ..Tile::default() });
            Arc::make_mut(&mut tile.label).properties = schema::old_properties(properties.clone());
        }
        Ok(Self {
            name: source.name.clone(),
            offset: source.tileoffset.map_or(DVec2::ZERO, |point| dvec2(point.x, point.y)),
            anchor: anchor(&source.objectalignment.to_lowercase()),
            fits_grid: source.tilerendersize.eq_ignore_ascii_case("grid"),
            keeps_aspect: source.fillmode.eq_ignore_ascii_case("preserve-aspect-fit"),
            plain: Tile { size: legal(size), ..Tile::default() },
            tiles,
        })
    }

    fn stamp(&self, id: u32, place: impl FnOnce(&Tile) -> DAffine2) -> Stamp {
        let (title, tile) = match self.tiles.get(&id) {
            Some(tile) if !tile.label.class.is_empty() => (tile.label.class.clone(), tile),
            tile => (self.name.clone(), tile.unwrap_or(&self.plain)),
        };
        let (label, shapes) = (tile.label.clone(), tile.shapes.clone());
        Stamp { title, number: format!("{}={id}", self.name), label, place: place(tile), shapes }
    }

    /// How large a picture is drawn in a frame, and how far it is from the frame's centre.
    fn fit(&self, picture: DVec2, frame: DVec2) -> (DVec2, DVec2) {
        let scale = frame / picture;
        if self.keeps_aspect {
            (picture * scale.min_element(), self.offset * scale.min_element())
        } else {
            (frame, self.offset * scale)
        }
    }
}

impl Tile {
    fn new(
        source: &schema::Tile,
        size: Option<DVec2>,
        file: &Path,
        library: &Library,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (mut shapes, none) = (Vec::new(), Properties::default());
        for shape in source.objectgroup.iter().flat_map(|layer| &layer.objects) {
            if let Some(fault) = &shape.fault {
                return Err(LevelError::new(format!("in a shape, {fault}")));
            }
            let mut shape = shape.clone();
            for (template, _) in library.lineage(file, &shape)? {
                object::inherit(&mut shape, template);
            }
            let size = size.ok_or_else(|| LevelError::new("it has shapes, but no size"))?;
            let place = DAffine2::from_scale(size.recip())
                * DAffine2::from_translation(dvec2(shape.x, shape.y));
            let (label, figure) =
                (object::label_of(&shape, library, &none), object::figure_of(&shape));
            budget.spend_items(label.properties.weight() + figure.points.len() / 4)?;
            // A point on a tile marks a muzzle or a pivot.
            shapes.extend((!figure.is_point()).then(|| (label, figure.moved(place))));
        }
        let class = object::class_of(&source.class, &source.kind);
        let properties = library.classes.fill(&class, &source.properties, &none);
        budget.spend_items(properties.weight())?;
        let label = Arc::new(Label { class, properties, ..Label::default() });
        Ok(Self { size, label, shapes: shapes.into() })
    }
}

fn anchor(alignment: &str) -> Option<DVec2> {
    let share = |low: &str, high: &str| match () {
        () if alignment.contains(low) => 0.0,
        () if alignment.contains(high) => 1.0,
        () => 0.5,
    };
    let anchor = dvec2(share("left", "right"), share("top", "bottom"));
    (alignment == "center" || anchor != DVec2::splat(0.5)).then_some(anchor)
}

/// The flips of the unit square that an id's flags ask for, in Tiled's order.
fn flips(gid: u32) -> DAffine2 {
    let flips = [
        (FLIPPED_DIAGONALLY, DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO)),
        (FLIPPED_ACROSS, DAffine2::from_cols(DVec2::NEG_X, DVec2::Y, DVec2::X)),
        (FLIPPED_DOWN, DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::Y)),
    ];
    let wanted = flips.into_iter().filter(|(flag, _)| gid & flag != 0);
    wanted.fold(DAffine2::IDENTITY, |so_far, (_, flip)| flip * so_far)
}

/// A file's tilesets, each with the id of its first tile.
pub(super) struct Tilesets(Vec<(u32, Arc<Tileset>)>);

impl Tilesets {
    /// An id that no tileset claims is a plain tile.
    pub fn new(mut listed: Vec<(u32, Arc<Tileset>)>) -> Self {
        listed.insert(0, (0, Arc::default()));
        listed.sort_by_key(|(first, _)| *first);
        Self(listed)
    }

    fn find(&self, gid: u32) -> (u32, &Tileset) {
        let id = gid & !FLAGS;
        let (first, tileset) = &self.0[self.0.partition_point(|(first, _)| *first <= id) - 1];
        (id - first, tileset)
    }

    /// A tile stretched over an object, relative to the object's origin and before its rotation.
    pub fn for_object(&self, gid: u32, width: Option<f64>, height: Option<f64>) -> Stamp {
        let (id, tileset) = self.find(gid);
        tileset.stamp(id, |tile| {
            let own_size = tile.size.unwrap_or(DVec2::ONE);
            let given = |side: Option<f64>| side.filter(|&side| side != 0.0);
            let frame =
                dvec2(given(width).unwrap_or(own_size.x), given(height).unwrap_or(own_size.y));
            let (size, shift) = tileset.fit(own_size, frame);
            let corner = shift - tileset.anchor.unwrap_or(DVec2::Y) * frame + 0.5 * (frame - size);
            DAffine2::from_translation(corner) * DAffine2::from_scale(size) * flips(gid)
        })
    }

    /// A tile that stands on the bottom left corner of a cell.
    fn for_cell(&self, gid: u32, cell: DVec2) -> Stamp {
        let (id, tileset) = self.find(gid);
        tileset.stamp(id, |tile| {
            let own_size = tile.size.unwrap_or(cell);
            let frame = if tileset.fits_grid { cell } else { own_size };
            let (size, shift) = tileset.fit(own_size, frame);
            let [frame, size] = [frame, size]
                .map(|size| if gid & FLIPPED_DIAGONALLY == 0 { size } else { size.yx() });
            let corner = shift + dvec2(0.0, cell.y - frame.y) + 0.5 * (frame - size);
            DAffine2::from_translation(corner) * DAffine2::from_scale(size) * flips(gid)
        })
    }
}

/// Numbers the different tiles of one layer.
pub(super) struct Palette<'a> {
    pub stamps: Vec<Stamp>,
    tilesets: &'a Tilesets,
    cell: DVec2,
    numbers: HashMap<(u32, bool), u32>,
    last: (u32, u32),
}

impl<'a> Palette<'a> {
    pub fn new(tilesets: &'a Tilesets, cell: DVec2) -> Self {
        Self { stamps: Vec::new(), tilesets, cell, numbers: HashMap::new(), last: (0, 0) }
    }

    pub fn number_of(&mut self, gid: u32) -> u32 {
        if gid & !FLAGS == 0 {
            return 0;
        }
        if gid != self.last.0 {
            let (id, tileset) = self.tilesets.find(gid);
            let is_numbered = tileset.tiles.contains_key(&id)
                || self.stamps.len() < NUMBERED_TILES
                || self.numbers.contains_key(&(gid, true));
            let key = if is_numbered { (gid, true) } else { (gid - id, false) };
            let number = self.numbers.entry(key).or_insert_with(|| {
                let stamp = self.tilesets.for_cell(gid, self.cell);
                self.stamps.push(if is_numbered {
                    stamp
                } else {
                    Stamp { number: String::new(), ..stamp }
                });
                self.stamps.len() as u32
            });
            self.last = (gid, *number);
        }
        self.last.1
    }
}
