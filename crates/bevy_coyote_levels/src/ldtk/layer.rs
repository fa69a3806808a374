//! The layers and the fields of one LDtk level.

use std::sync::Arc;

use bevy::math::{DVec2, dvec2};
use serde_json::Value;

use super::{
    schema::{self, Definitions},
    tiles,
};
use crate::{
    FindingUnit, Properties, Property,
    draft::{Content, Draft, Label, Layer, Object},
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
        let (labels, is_hidden) = (vec![Arc::new(label)], source.visible == Some(false));
        let is_parallax = definitions
            .of(&source)
            .is_some_and(|known| [known.parallax_factor_x, known.parallax_factor_y] != [0.0; 2]);
        let contents = contents(source, lattice, definitions, budget)
            .map_err(|error| error.at(format_args!("layer {}", quoted(&labels[0].name))))?;
        draft.layers.extend(contents.into_iter().map(|content| Layer {
            labels: labels.clone(),
            offset,
            is_hidden,
            is_parallax,
            content,
        }));
    }
    Ok(())
}

/// What is in a layer, and then the tiles that its rules draw, if any has a tag.
fn contents(
    mut layer: schema::Layer,
    lattice: Lattice,
    definitions: &Definitions,
    budget: &mut Budget,
) -> Result<Vec<Content>> {
    if layer.grid_size <= 0.0 {
        return Err(LevelError::new(format!(
            "the grid size must be above 0, not {}",
            layer.grid_size
        )));
    }
    let by_rules = tiles::by_rules(&layer, definitions, budget)?;
    let own = match layer.kind.to_lowercase().as_str() {
        "intgrid" => tiles::int_grid(&mut layer, definitions, budget).map(Content::Tiles),
        "tiles" => tiles::painted(&layer, definitions, budget).map(Content::Tiles),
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
    };
    Ok([own?].into_iter().chain(by_rules.map(Content::Tiles)).collect())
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
        fault: None,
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
