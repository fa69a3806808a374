//! The few fields of Tiled's JSON that matter here. XML is read into the same types.

use std::fmt;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::{Properties, Property};

#[derive(Deserialize)]
pub(crate) struct Map {
    #[serde(rename = "type", default)]
    pub kind: String,
    #[serde(default = "orthogonal")]
    pub orientation: String,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    #[serde(default)]
    pub infinite: bool,
    pub layers: Option<Vec<Layer>>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default, deserialize_with = "properties")]
    pub properties: Properties,
}

pub(super) fn orthogonal() -> String {
    "orthogonal".to_owned()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(crate) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(crate) enum Data {
    Ids(Vec<u32>),
    Encoded(String),
}

/// What is absent comes from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    pub class: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<de::IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

/// A tileset's own file, one that is embedded, or a reference to a file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Tileset {
    #[serde(rename = "type")]
    pub kind: String,
    pub firstgid: Option<u32>,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub tileoffset: Option<Point>,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Tile {
    pub id: u32,
    pub class: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub objectgroup: Option<Layer>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(crate) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    value: Value,
}

fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Properties, D::Error> {
    let entries = Vec::<Entry>::deserialize(deserializer)?.into_iter();
    Ok(Properties::new(entries.filter_map(|Entry { name, kind, value }| {
        Some(match Property::from_json(value)? {
            id if kind == "object" => (name, Property::Object(id.to_string())),
            value => (name, value),
        })
    })))
}

/// Written out, as an untagged enum would first copy every id into a much larger form.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an array of tile ids, or a base64 string")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Encoded(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
