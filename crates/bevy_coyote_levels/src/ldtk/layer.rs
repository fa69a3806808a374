//! The layers and the fields of one LDtk level.

use std::sync::Arc;

use bevy::{
    math::{DAffine2, DVec2, I64Vec2, dvec2},
    platform::collections::HashMap,
};
use serde_json::Value;

use super::schema::{self, Definitions};
use crate::{
    FindingUnit, Properties, Property,
    draft::{Chunk, Content, Draft, Label, Layer, Object, Stamp, Tiles},
    error::{LevelError, Result, quoted},
    figure::Figure,
    limits::Budget,
};

/// What is needed to find a cell of a `Point` field in the level.
#[derive(Clone, Copy)]
struct Lattice<'a> {
    draft: &'a Draft,
    cell: f64,
    offset: DVec2,
}

pub(super) fn fill(
    draft: &mut Draft,
    level: schema::Level,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<()> {
    let lattice = Lattice { draft, cell: draft.tile_size.x, offset: DVec2::ZERO };
    draft.properties = fields(level.field_instances, lattice);
    let layers =
        level.layer_instances.ok_or_else(|| LevelError::new("it has no `layerInstances`"))?;
    for source in layers {
        let label = Label { name: source.identifier.clone(), ..Label::default() };
        let offset = dvec2(source.offset_x, source.offset_y);
        let lattice = Lattice { draft, cell: source.grid_size, offset };
        let content = content(source, lattice, definitions, budget)
            .map_err(|error| error.at(format_args!("layer {}", quoted(&label.name))))?;
        draft.layers.push(Layer { labels: vec![Arc::new(label)], offset, content });
    }
    Ok(())
}

fn content(
    layer: schema::Layer,
    lattice: Lattice,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Content> {
    if layer.grid_size <= 0.0 {
        return Err(LevelError::new(format!(
            "the grid size must be above 0, not {}",
            layer.grid_size
        )));
    }
    let count = u64::from(layer.columns) * u64::from(layer.rows);
    match layer.kind.to_lowercase().as_str() {
        "intgrid" => budget.spend_cells(count).and_then(|()| int_grid(layer, definitions, budget)),
        "tiles" => budget.spend_cells(count).and_then(|()| tiles(&layer, definitions, budget)),
        "autolayer" => Ok(Content::Other(FindingUnit::AutoLayer)),
        "entities" => {
            let entities = layer.entity_instances.into_iter().enumerate();
            let objects = entities.map(|(index, source)| {
                let object = entity(source, index, lattice, definitions);
                budget.spend_items(2 + object.label.tags.len()).map(|()| object)
            });
            Ok(Content::Objects(objects.collect::<Result<_>>()?))
        }
        _ => Err(LevelError::new(format!("{} is no type of layer", quoted(&layer.kind)))),
    }
}

fn int_grid(
    mut layer: schema::Layer,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Content> {
    let mut cells = std::mem::take(&mut layer.int_grid_csv);
    let (found, columns, rows) = (cells.len(), layer.columns, layer.rows);
    if found != columns as usize * rows as usize {
        let cause = format!("`intGridCsv` has {found} cells, but its size is {columns} × {rows}");
        return Err(LevelError::new(cause));
    }
    let by_uid =
        definitions.layers.iter().find(|d| d.uid.is_some() && d.uid == layer.layer_def_uid);
    let definition =
        by_uid.or_else(|| definitions.layers.iter().find(|d| d.identifier == layer.identifier));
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
    let mut palette = Palette::default();
    for cell in cells.iter_mut().filter(|cell| **cell != 0) {
        *cell = palette.number_of((*cell, 0), layer.grid_size, budget, || label_of(*cell))?;
    }
    Ok(palette.into_content(&layer, cells, true))
}

fn tiles(layer: &schema::Layer, definitions: &Definitions, budget: &mut Budget) -> Result<Content> {
    let tileset = definitions.tilesets.iter().find(|tileset| tileset.uid == layer.tileset);
    let label_of = |id: u32| {
        let tags = tileset.iter().flat_map(|tileset| &tileset.enum_tags);
        let tags =
            tags.filter(|tag| tag.tile_ids.contains(&id)).map(|tag| tag.enum_value_id.clone());
        Label { tags: tags.collect(), ..Label::default() }
    };
    let size = I64Vec2::new(layer.columns.into(), layer.rows.into());
    let (mut cells, mut palette) = (vec![0; size.element_product() as usize], Palette::default());
    for tile in &layer.grid_tiles {
        let cell = (DVec2::from(tile.px) / layer.grid_size).floor().as_i64vec2();
        if cell.cmpge(I64Vec2::ZERO).all() && cell.cmplt(size).all() {
            let key = (tile.id, tile.flips & 3);
            let number = palette.number_of(key, layer.grid_size, budget, || label_of(tile.id))?;
            // Tiles can be stacked, and one with no tag must not hide one that has.
            let slot = &mut cells[(cell.y * size.x + cell.x) as usize];
            if *slot == 0 || !palette.stamps[number as usize - 1].label.tags.is_empty() {
                *slot = number;
            }
        }
    }
    Ok(palette.into_content(layer, cells, false))
}

#[derive(Default)]
struct Palette {
    stamps: Vec<Stamp>,
    /// By value or tile, and flips.
    numbers: HashMap<(u32, u8), u32>,
}

impl Palette {
    fn number_of(
        &mut self,
        key: (u32, u8),
        cell: f64,
        budget: &mut Budget,
        label: impl FnOnce() -> Label,
    ) -> Result<u32> {
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        budget.spend_items(16)?;
        let label = label();
        let flipped = dvec2((key.1 & 1).into(), (key.1 >> 1).into());
        let place = DAffine2::from_scale(DVec2::splat(cell))
            * DAffine2::from_translation(flipped)
            * DAffine2::from_scale(1.0 - 2.0 * flipped);
        let names = [&label.name, &label.alias].into_iter().chain(&label.tags);
        let title = names.filter(|name| !name.is_empty()).take(1).cloned().collect();
        self.stamps.push(Stamp { title, label: Arc::new(label), place, shapes: Arc::default() });
        self.numbers.insert(key, self.stamps.len() as u32);
        Ok(self.stamps.len() as u32)
    }

    fn into_content(self, layer: &schema::Layer, cells: Vec<u32>, is_int_grid: bool) -> Content {
        let size = I64Vec2::new(layer.columns.into(), layer.rows.into());
        Content::Tiles(Tiles {
            cell_size: DVec2::splat(layer.grid_size),
            chunks: vec![Chunk { corner: I64Vec2::ZERO, size, cells }],
            stamps: self.stamps,
            is_int_grid,
        })
    }
}

fn entity(
    source: schema::Entity,
    index: usize,
    lattice: Lattice,
    definitions: &Definitions,
) -> Object {
    let definition = definitions.entities.iter().find(|d| d.identifier == source.identifier);
    let size = dvec2(source.width.into(), source.height.into());
    Object {
        id: source.iid.unwrap_or_else(|| index.to_string()),
        label: Label {
            class: source.identifier,
            tags: definition.map_or(Vec::new(), |definition| definition.tags.clone()),
            properties: fields(source.field_instances, lattice),
            ..Label::default()
        },
        origin: DVec2::from(source.px) - DVec2::from(source.pivot) * size,
        figure: Figure::rectangle(size),
        tile: None,
        is_text: false,
    }
}

fn fields(fields: Vec<schema::Field>, lattice: Lattice) -> Properties {
    let entries = fields.into_iter();
    Properties::new(
        entries.filter_map(|field| Some((field.identifier, value(field.value, lattice)?))),
    )
}

fn value(json: Value, lattice: Lattice) -> Option<Property> {
    if let Value::Array(items) = json {
        return Some(Property::List(
            items.into_iter().filter_map(|item| value(item, lattice)).collect(),
        ));
    }
    if let (Some(x), Some(y)) = (json["cx"].as_f64(), json["cy"].as_f64()) {
        let centre = (dvec2(x, y) + 0.5) * lattice.cell + lattice.offset;
        return Some(Property::Point(lattice.draft.to_level(centre).as_vec2()));
    }
    match json["entityIid"].as_str() {
        Some(id) => Some(Property::Object(id.to_owned())),
        None => Property::from_json(json),
    }
}
