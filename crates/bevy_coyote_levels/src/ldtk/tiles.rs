//! The cells of one LDtk layer: IntGrid values, and tiles with their enum tags.

use std::sync::Arc;

use bevy::{
    math::{DAffine2, DVec2, I64Vec2, dvec2},
    platform::collections::{HashMap, HashSet},
};

use super::schema::{self, Definitions, GridTile, TilesetDefinition};
use crate::{
    draft::{Chunk, Label, Stamp, TileSource, Tiles},
    error::{LevelError, Result},
    limits::Budget,
};

pub(super) fn int_grid(
    layer: &mut schema::Layer,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Tiles> {
    let size = spend_cells(layer, budget)?;
    let mut cells = std::mem::take(&mut layer.int_grid_csv);
    let (found, columns, rows) = (cells.len(), layer.columns, layer.rows);
    if found != columns as usize * rows as usize {
        let cause = format!("`intGridCsv` has {found} cells, but its size is {columns} × {rows}");
        return Err(LevelError::new(cause));
    }
    let definition = definitions.of(layer);
    let label_of = |value: u32| {
        let known = definition.and_then(|d| d.int_grid_values.iter().find(|v| v.value == value));
        let groups = definition.iter().flat_map(|definition| &definition.int_grid_values_groups);
        let groups = groups.filter(|group| known.and_then(|v| v.group_uid) == Some(group.uid));
        Label {
            name: known.and_then(|known| known.identifier.clone()).unwrap_or_default(),
            alias: format!("{}={value}", layer.identifier),
            tags: groups.filter_map(|group| group.identifier.clone()).collect(),
            ..Label::default()
        }
    };
    let (mut palette, place) =
        (Palette::default(), DAffine2::from_scale(DVec2::splat(layer.grid_size)));
    for cell in cells.iter_mut().filter(|cell| **cell != 0) {
        *cell = palette.number_of(*cell, place, budget, || label_of(*cell))?;
    }
    let chunks = vec![Chunk { corner: I64Vec2::ZERO, size, cells }];
    Ok(palette.into_tiles(layer, chunks, TileSource::IntGrid))
}

pub(super) fn painted(
    layer: &schema::Layer,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Tiles> {
    place_all(layer.grid_tiles.iter(), TileSource::Painted, layer, definitions, budget)
}

pub(super) fn by_rules(
    layer: &schema::Layer,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Option<Tiles>> {
    if layer.auto_layer_tiles.is_empty() {
        return Ok(None);
    }
    let tags = tileset_of(layer, definitions).into_iter().flat_map(|tileset| &tileset.enum_tags);
    let tagged: HashSet<_> = tags.flat_map(|tag| &tag.tile_ids).collect();
    budget.spend_items(tagged.len() / 16)?;
    let mut tiles =
        layer.auto_layer_tiles.iter().filter(|tile| tagged.contains(&tile.id)).peekable();
    let has_any = tiles.peek().is_some();
    has_any.then(|| place_all(tiles, TileSource::Rules, layer, definitions, budget)).transpose()
}

fn place_all<'a>(
    tiles: impl Iterator<Item = &'a GridTile>,
    source: TileSource,
    layer: &schema::Layer,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Tiles> {
    let (size, tileset) = (spend_cells(layer, budget)?, tileset_of(layer, definitions));
    let label_of = |id: u32| {
        let tags = tileset.iter().flat_map(|tileset| &tileset.enum_tags);
        let tags =
            tags.filter(|tag| tag.tile_ids.contains(&id)).map(|tag| tag.enum_value_id.clone());
        Label { tags: tags.collect(), ..Label::default() }
    };
    let side = tileset.and_then(|tileset| tileset.tile_grid_size).filter(|&side| side > 0.0);
    let side = side.unwrap_or(layer.grid_size);
    let pivot =
        definitions.of(layer).map_or(DVec2::ZERO, |d| dvec2(d.tile_pivot_x, d.tile_pivot_y));

    let (mut cells, mut palette) = (vec![0; size.element_product() as usize], Palette::default());
    let mut stacked = Vec::new();
    for tile in tiles {
        // A rule may draw a tile between cells.
        let cell = (DVec2::from(tile.px) / layer.grid_size).round();
        let corner =
            DVec2::from(tile.px) - cell * layer.grid_size + pivot * (layer.grid_size - side);
        let cell = cell.as_i64vec2();
        if cell.cmplt(I64Vec2::ZERO).any() || cell.cmpge(size).any() {
            continue;
        }
        let flipped = dvec2((tile.flips & 1).into(), (tile.flips >> 1 & 1).into());
        let place = DAffine2::from_translation(corner + flipped * side)
            * DAffine2::from_scale((1.0 - 2.0 * flipped) * side);
        let number = palette.number_of(tile.id, place, budget, || label_of(tile.id))?;
        let slot = &mut cells[(cell.y * size.x + cell.x) as usize];
        let tags = |number: u32| &palette.stamps[number as usize - 1].label.tags;
        if *slot == 0 {
            *slot = number;
        } else if tags(*slot) != tags(number) {
            budget.spend_items(2)?;
            stacked.push(Chunk { corner: cell, size: I64Vec2::ONE, cells: vec![number] });
        }
    }
    stacked.insert(0, Chunk { corner: I64Vec2::ZERO, size, cells });
    Ok(palette.into_tiles(layer, stacked, source))
}

fn tileset_of<'a>(
    layer: &schema::Layer,
    definitions: &'a Definitions,
) -> Option<&'a TilesetDefinition> {
    definitions.tilesets.iter().find(|tileset| tileset.uid == layer.tileset)
}

fn spend_cells(layer: &schema::Layer, budget: &mut Budget) -> Result<I64Vec2> {
    budget.spend_cells(u64::from(layer.columns) * u64::from(layer.rows))?;
    Ok(I64Vec2::new(layer.columns.into(), layer.rows.into()))
}

#[derive(Default)]
struct Palette {
    stamps: Vec<Stamp>,
    /// By value or tile, and by its place in its cell.
    numbers: HashMap<(u32, [u64; 6]), u32>,
}

impl Palette {
    fn number_of(
        &mut self,
        id: u32,
        place: DAffine2,
        budget: &mut Budget,
        label: impl FnOnce() -> Label,
    ) -> Result<u32> {
        let key = (id, place.to_cols_array().map(f64::to_bits));
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        budget.spend_items(16)?;
        let label = label();
        let names = [&label.name, &label.alias].into_iter().chain(&label.tags);
        let title = names.filter(|name| !name.is_empty()).take(1).cloned().collect();
        let (label, number) = (Arc::new(label), id.to_string());
        self.stamps.push(Stamp { title, number, label, place, shapes: Arc::default() });
        self.numbers.insert(key, self.stamps.len() as u32);
        Ok(self.stamps.len() as u32)
    }

    fn into_tiles(self, layer: &schema::Layer, chunks: Vec<Chunk>, source: TileSource) -> Tiles {
        let cell_size = DVec2::splat(layer.grid_size);
        Tiles { cell_size, chunks: chunks.into(), stamps: self.stamps, source }
    }
}
