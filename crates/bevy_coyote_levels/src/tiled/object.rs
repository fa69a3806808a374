//! One object, with its template filled in.

use std::path::Path;

use bevy::math::{DVec2, dvec2};

use super::{library::Library, schema, tileset::Tilesets};
use crate::{
    draft::{Label, Object},
    error::{LevelError, Result},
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
    for template in library.lineage(map, &source)? {
        if source.gid.is_none() {
            tilesets = &template.tilesets;
        }
        inherit(&mut source, &template.object);
    }
    let mut figure = figure_of(&source)?;
    let mut tile = source.gid.map(|gid| tilesets.for_object(gid, source.width, source.height));
    let mut weight = figure.points.len() / 4 + source.properties.weight();
    if let Some(tile) = &mut tile {
        tile.place = rotation(source.rotation.unwrap_or(0.0)) * tile.place;
        figure = Figure::rectangle(DVec2::ONE).moved(tile.place);
        weight += tile.label.properties.weight() + tile.shapes.len();
    }
    let label = label_of(&source);
    budget.spend_items(1 + weight + (label.name.len() + label.class.len()) / 64)?;
    let origin = dvec2(source.x, source.y);
    Ok(Object {
        id: source.id.to_string(),
        label,
        origin,
        figure,
        tile,
        is_text: source.text.is_some(),
    })
}

fn inherit(object: &mut schema::Object, template: &schema::Object) {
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

pub(super) fn label_of(object: &schema::Object) -> Label {
    Label {
        name: object.name.clone().unwrap_or_default(),
        class: class_of(&object.class, &object.kind),
        properties: object.properties.clone(),
        ..Label::default()
    }
}

/// The object's shape, turned about its origin.
pub(super) fn figure_of(object: &schema::Object) -> Result<Figure> {
    let size = dvec2(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    if size.min_element() < 0.0 {
        return Err(LevelError::new(format!("its size is negative: {} × {}", size.x, size.y)));
    }
    let figure = match object.polygon.as_ref().or(object.polyline.as_ref()) {
        Some(points) => Figure {
            points: points.iter().map(|point| dvec2(point.x, point.y)).collect(),
            is_closed: object.polygon.is_some(),
            is_rectangle: false,
        },
        None if object.point => Figure::rectangle(DVec2::ZERO),
        None if object.ellipse => Figure::rounded(size, 0.5 * size),
        None if object.capsule => Figure::rounded(size, DVec2::splat(0.5 * size.min_element())),
        None => Figure::rectangle(size),
    };
    Ok(figure.moved(rotation(object.rotation.unwrap_or(0.0))))
}
