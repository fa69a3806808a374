//! Tiled's XML, read into the types of its JSON.

use super::{
    classes::table,
    element::{Element, parse_finite},
    schema::*,
    wrong_kind,
};
use crate::{Properties, Property, error::Result};

pub(super) fn map_file(text: &str) -> Result<Map> {
    read(text, "map", map)
}

pub(super) fn tileset_file(text: &str) -> Result<Tileset> {
    read(text, "tileset", tileset)
}

pub(super) fn template_file(text: &str) -> Result<Template> {
    read(text, "template", |root| {
        Ok(Template {
            tileset: root.child("tileset").map(tileset).transpose()?,
            object: object(root.required("object", root.child("object"))?)?,
        })
    })
}

fn read<T>(text: &str, name: &str, convert: impl Fn(&Element) -> Result<T>) -> Result<T> {
    let root = Element::parse(text)?;
    if root.name != name {
        return Err(wrong_kind(&root.name, name));
    }
    convert(&root).map_err(|error| error.located_in(text))
}

fn map(root: &Element) -> Result<Map> {
    let infinite =
        root.parsed("infinite", "1 or 0", |flag| Property::Text(flag.into()).as_bool())?;
    Ok(Map {
        kind: root.name.clone(),
        class: root.string("class").unwrap_or_default(),
        maps: None,
        orientation: root.string("orientation").unwrap_or_else(orthogonal),
        width: root.whole("width")?,
        height: root.whole("height")?,
        tilewidth: root.number("tilewidth")?,
        tileheight: root.number("tileheight")?,
        infinite: infinite.unwrap_or(false),
        layers: Some(layers(root)?),
        tilesets: root.all("tileset").map(tileset).collect::<Result<_>>()?,
        properties: properties(root)?,
    })
}

fn layers(parent: &Element) -> Result<Vec<Layer>> {
    let kinds = ["layer", "objectgroup", "imagelayer", "group"];
    parent.children.iter().filter(|child| kinds.contains(&child.name.as_str())).map(layer).collect()
}

fn layer(element: &Element) -> Result<Layer> {
    let mut layer = Layer {
        kind: if element.name == "layer" { "tilelayer".to_owned() } else { element.name.clone() },
        name: element.string("name").unwrap_or_default(),
        class: element.string("class").unwrap_or_default(),
        offsetx: element.number("offsetx")?.unwrap_or(0.0),
        offsety: element.number("offsety")?.unwrap_or(0.0),
        width: element.whole("width")?.unwrap_or(0),
        height: element.whole("height")?.unwrap_or(0),
        parallaxx: element.number("parallaxx")?,
        parallaxy: element.number("parallaxy")?,
        visible: element.get("visible").and_then(|flag| Property::Text(flag.into()).as_bool()),
        objects: element.all("object").map(object_or_fault).collect(),
        layers: layers(element)?,
        properties: properties(element)?,
        ..Layer::default()
    };
    if let Some(element) = element.child("data") {
        layer.encoding = element.string("encoding").unwrap_or_default();
        layer.compression = element.string("compression").unwrap_or_default();
        let chunks = element.all("chunk").map(chunk).collect::<Result<Vec<_>>>()?;
        // An empty layer of an infinite map has neither.
        let has_cells = !element.tile_ids.is_empty() || !element.text.trim().is_empty();
        layer.data = has_cells.then(|| data(element));
        layer.chunks = (!chunks.is_empty()).then_some(chunks);
    }
    Ok(layer)
}

fn chunk(element: &Element) -> Result<Chunk> {
    Ok(Chunk {
        x: element.required("x", element.whole("x")?)?,
        y: element.required("y", element.whole("y")?)?,
        width: element.required("width", element.whole("width")?)?,
        height: element.required("height", element.whole("height")?)?,
        data: data(element),
    })
}

fn data(element: &Element) -> Data {
    if element.tile_ids.is_empty() {
        Data::Encoded(element.text.clone())
    } else {
        Data::Ids(element.tile_ids.clone())
    }
}

fn object_or_fault(element: &Element) -> Object {
    object(element).unwrap_or_else(|error| Object {
        id: element.whole("id").ok().flatten().unwrap_or(0),
        fault: Some(error.cause),
        ..Object::default()
    })
}

fn object(element: &Element) -> Result<Object> {
    Ok(Object {
        id: element.whole("id")?.unwrap_or(0),
        template: element.string("template"),
        name: element.string("name"),
        class: element.string("class"),
        kind: element.string("type"),
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: element.whole("gid")?,
        point: element.child("point").is_some(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        text: element.child("text").map(|_| serde::de::IgnoredAny),
        polygon: element.child("polygon").map(points).transpose()?,
        polyline: element.child("polyline").map(points).transpose()?,
        properties: properties(element)?,
        fault: None,
    })
}

fn points(element: &Element) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: parse_finite(x)?, y: parse_finite(y)? })
    };
    let all = |text: &str| text.split_whitespace().map(point).collect();
    element.required("points", element.parsed("points", "pairs such as \"0,0 32,-16\"", all)?)
}

fn tileset(element: &Element) -> Result<Tileset> {
    let offset = element.child("tileoffset").map(|offset| -> Result<Point> {
        Ok(Point { x: offset.number("x")?.unwrap_or(0.0), y: offset.number("y")?.unwrap_or(0.0) })
    });
    Ok(Tileset {
        kind: element.name.clone(),
        firstgid: element.whole("firstgid")?,
        source: element.string("source"),
        name: element.string("name").unwrap_or_default(),
        tilewidth: element.number("tilewidth")?.unwrap_or(0.0),
        tileheight: element.number("tileheight")?.unwrap_or(0.0),
        objectalignment: element.string("objectalignment").unwrap_or_default(),
        tilerendersize: element.string("tilerendersize").unwrap_or_default(),
        fillmode: element.string("fillmode").unwrap_or_default(),
        tileproperties: Default::default(),
        tileoffset: offset.transpose()?,
        tiles: element.all("tile").map(tile).collect::<Result<_>>()?,
    })
}

fn tile(element: &Element) -> Result<Tile> {
    let of_image = |name: &str| element.child("image").map_or(Ok(None), |image| image.number(name));
    Ok(Tile {
        id: element.required("id", element.whole("id")?)?,
        class: element.string("class"),
        kind: element.string("type"),
        width: element.number("width")?,
        height: element.number("height")?,
        imagewidth: of_image("width")?,
        imageheight: of_image("height")?,
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
        properties: properties(element)?,
    })
}

fn properties(owner: &Element) -> Result<Properties> {
    let entries = owner.all("properties").flat_map(|list| list.all("property"));
    let entries =
        entries.map(|entry| Ok((entry.required("name", entry.string("name"))?, value(entry)?)));
    Ok(Properties::new(entries.collect::<Result<Vec<_>>>()?))
}

fn value(element: &Element) -> Result<Property> {
    let text = || element.string("value").unwrap_or_else(|| element.text.clone());
    Ok(match element.get("type").unwrap_or_default().to_lowercase().as_str() {
        "int" | "float" => Property::Number(element.number("value")?.unwrap_or(0.0)),
        "bool" => {
            let parse = |text: &str| Property::Text(text.to_owned()).as_bool();
            Property::Bool(element.parsed("value", "true or false", parse)?.unwrap_or(false))
        }
        "object" => Property::Object(text().trim().to_owned()),
        "class" => table(element.get("propertytype").unwrap_or_default(), &properties(element)?),
        "list" => Property::List(element.all("item").map(value).collect::<Result<_>>()?),
        _ => Property::Text(text()),
    })
}
