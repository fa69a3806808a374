//! One object, with its template filled in.

use std::path::Path;

use bevy::math::{DAffine2, DVec2, dvec2};

use super::{library::Library, schema, tileset::Tilesets};
use crate::{
    Properties,
    draft::{Label, Object},
    error::Result,
    figure::{Figure, rotation},
    limits::Budget,
};

pub(super) fn read<'a>(
    mut source: schema::Object,
    map: &Path,
    mut tilesets: &'a Tilesets,
    library: &'a Library,
    budget: &mut Budget,
) -> Result<Object> {
    let origin = dvec2(source.x, source.y);
    if let Some(fault) = source.fault {
        budget.spend_items(1)?;
        return Ok(Object::unreadable(source.id.to_string(), origin, fault));
    }
    for (template, numbering) in library.lineage(map, &source)? {
        tilesets = numbering.filter(|_| source.gid.is_none()).unwrap_or(tilesets);
        inherit(&mut source, template);
    }
    let mut figure = figure_of(&source);
    let mut tile = source.gid.map(|gid| tilesets.for_object(gid, source.width, source.height));
    let mut weight = figure.points.len() / 4;
    if let Some(tile) = &mut tile {
        tile.place = rotation(source.rotation.unwrap_or(0.0)) * tile.place;
        figure = Figure::rectangle(DVec2::ONE).moved(tile.place);
        weight += tile.label.properties.weight() + tile.shapes.len();
    }
    let of_tile = tile.as_ref().map(|tile| tile.label.properties.clone()).unwrap_or_default();
    let label = label_of(&source, library, &of_tile);
    weight += label.properties.weight();
    budget.spend_items(1 + weight + (label.name.len() + label.class.len()) / 64)?;
    Ok(Object {
        id: source.id.to_string(),
        label,
        origin,
        figure,
        tile,
        is_text: source.text.is_some(),
        fault: None,
    })
}

pub(super) fn inherit(object: &mut schema::Object, template: &schema::Object) {
    object.name = object.name.take().or_else(|| template.name.clone());
    if class_of(&object.class, &object.kind).is_empty() {
        (object.class, object.kind) = (template.class.clone(), template.kind.clone());
    }
    object.width = object.width.or(template.width);
    object.height = object.height.or(template.height);
    object.rotation = object.rotation.or(template.rotation);
    object.gid = object.gid.or(template.gid);
    object.text = object.text.or(template.text);
    object.properties = object.properties.over(&template.properties);
    let has_points = object.polygon.is_some() || object.polyline.is_some();
    if !(has_points || object.point || object.ellipse || object.capsule) {
        (object.polygon, object.polyline) = (template.polygon.clone(), template.polyline.clone());
        (object.point, object.ellipse, object.capsule) =
            (template.point, template.ellipse, template.capsule);
    }
}

/// Tiled 1.9 writes `class`, and the other versions `type`.
pub(super) fn class_of(class: &Option<String>, kind: &Option<String>) -> String {
    class.iter().chain(kind).find(|name| !name.is_empty()).cloned().unwrap_or_default()
}

/// A tile's properties come before the defaults of its object's class.
pub(super) fn label_of(object: &schema::Object, library: &Library, of_tile: &Properties) -> Label {
    let class = class_of(&object.class, &object.kind);
    Label {
        name: object.name.clone().unwrap_or_default(),
        properties: library.classes.fill(&class, &object.properties, of_tile),
        class,
        ..Label::default()
    }
}

/// The object's shape, turned about its origin. A negative size goes back from the origin.
pub(super) fn figure_of(object: &schema::Object) -> Figure {
    let given = dvec2(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    let (size, back) = (given.abs(), DAffine2::from_translation(given.min(DVec2::ZERO)));
    let figure = match object.polygon.as_ref().or(object.polyline.as_ref()) {
        Some(points) => Figure {
            points: points.iter().map(|point| dvec2(point.x, point.y)).collect(),
            is_closed: object.polygon.is_some(),
            is_rectangle: false,
        },
        None if object.point => Figure::rectangle(DVec2::ZERO),
        None if object.ellipse => Figure::rounded(size, 0.5 * size).moved(back),
        None if object.capsule => {
            Figure::rounded(size, DVec2::splat(0.5 * size.min_element())).moved(back)
        }
        None => Figure::rectangle(size).moved(back),
    };
    figure.moved(rotation(object.rotation.unwrap_or(0.0)))
}
