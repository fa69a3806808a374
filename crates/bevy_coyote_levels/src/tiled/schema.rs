//! The few fields of Tiled's JSON that matter here. XML is read into the same types.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::classes::table;
use crate::{Properties, Property, error::plain_cause};

#[derive(Deserialize)]
pub(crate) struct Map {
    #[serde(rename = "type", default)]
    pub kind: String,
    #[serde(default)]
    pub class: String,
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
    /// A world has these, and a map does not.
    pub maps: Option<Vec<WorldMap>>,
}

#[derive(Deserialize)]
pub(crate) struct WorldMap {
    #[serde(rename = "fileName", default)]
    pub file_name: String,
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
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub visible: Option<bool>,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    #[serde(deserialize_with = "objects")]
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
    /// Why it could not be read.
    #[serde(skip)]
    pub fault: Option<String>,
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
    pub fillmode: String,
    pub tileoffset: Option<Point>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Before version 1.2, each tile's properties are here, by its id.
    pub tileproperties: BTreeMap<u32, Value>,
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

/// A property, an item of a list or a member of a class.
#[derive(Deserialize)]
pub(crate) struct Entry {
    #[serde(default)]
    name: String,
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(alias = "propertyType", default)]
    propertytype: String,
    #[serde(default)]
    value: Value,
}

impl Entry {
    fn into_value(self) -> Option<Property> {
        let item = |item: Value| match Self::deserialize(&item) {
            Ok(entry) if item.is_object() && !entry.kind.is_empty() => entry.into_value(),
            _ => Property::from_json(item),
        };
        Some(match (self.kind.as_str(), self.value) {
            ("list", Value::Array(items)) => {
                Property::List(items.into_iter().filter_map(item).collect())
            }
            (kind, value) => match Property::from_json(value)? {
                Property::Table(members) => table(&self.propertytype, &members),
                id if kind == "object" => Property::Object(id.to_string()),
                value => value,
            },
        })
    }
}

pub(super) fn by_name(entries: Vec<Entry>) -> Properties {
    let named = |entry: Entry| Some((entry.name.clone(), entry.into_value()?));
    Properties::new(entries.into_iter().filter_map(named))
}

/// Before version 1.2, these are an object, and not an array.
pub(super) fn old_properties(value: Value) -> Properties {
    if let Some(Property::Table(all)) = Property::from_json(value) {
        all
    } else {
        Properties::default()
    }
}

fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Properties, D::Error> {
    match Value::deserialize(deserializer)? {
        old @ Value::Object(_) => Ok(old_properties(old)),
        entries => Vec::deserialize(entries).map(by_name).map_err(de::Error::custom),
    }
}

fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let tiles = match Value::deserialize(deserializer)? {
        old @ Value::Object(_) => BTreeMap::<u32, Tile>::deserialize(old)
            .map(|by_id| by_id.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect()),
        tiles => Vec::deserialize(tiles),
    };
    tiles.map_err(de::Error::custom)
}

/// One that cannot be read keeps its place in the list, with its fault.
fn objects<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Object>, D::Error> {
    #[derive(Deserialize)]
    #[serde(from = "Value")]
    struct Lenient(Object);

    impl From<Value> for Lenient {
        fn from(value: Value) -> Self {
            Self(Object::deserialize(&value).unwrap_or_else(|error| Object {
                id: u32::deserialize(&value["id"]).unwrap_or_default(),
                fault: Some(plain_cause(&error)),
                ..Object::default()
            }))
        }
    }

    Ok(Vec::<Lenient>::deserialize(deserializer)?.into_iter().map(|object| object.0).collect())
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
