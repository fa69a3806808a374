//! Small levels, written to a folder of their own. Tiles are 16 units.

use std::{path::PathBuf, sync::Arc};

pub use {
    bevy::prelude::*,
    bevy_coyote::{prelude::*, *},
    bevy_coyote_levels::*,
    serde_json::{Value, json},
};

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn level(&self, name: &str, contents: impl AsRef<[u8]>) -> Arc<Level> {
        let file = LevelFile::open(self.write(name, contents));
        file.unwrap_or_else(|error| panic!("{error}")).levels()[0].clone()
    }

    /// The message, with the folder left out of its paths.
    pub fn error(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let error = LevelFile::open(self.write(name, contents)).unwrap_err().to_string();
        error.replace(self.0.path().to_str().unwrap(), "").replace(std::path::MAIN_SEPARATOR, "/")
    }
}

pub fn load(text: impl AsRef<[u8]>) -> Arc<Level> {
    Folder::new().level("map.tmx", text)
}

pub fn load_mapped(text: &str, mapping: &str) -> Arc<Level> {
    let (folder, mapping) = (Folder::new(), Mapping::from_toml(mapping).unwrap());
    LevelFile::open_with_mapping(folder.write("map.tmx", text), &mapping).unwrap().levels()[0]
        .clone()
}

pub fn error_of(text: impl AsRef<[u8]>) -> String {
    Folder::new().error("map.tmx", text)
}

/// A map of 4 × 2 tiles.
pub fn tmx(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map orientation=\"orthogonal\" width=\"4\" \
         height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{body}\n</map>\n"
    )
}

pub fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub fn properties(entries: &[(&str, &str)]) -> String {
    let entries =
        entries.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", entries.collect::<String>())
}

/// Every piece, as its kind and its sorted corners in the level.
pub fn shapes(level: &Level) -> Vec<String> {
    let pieces = level.solids.iter().flat_map(|solid| {
        solid.solid.pieces().into_iter().map(|piece| {
            let kind = match (piece.is_ladder, piece.is_one_way) {
                (true, _) => "ladder",
                (_, true) => "one_way",
                _ => "solid",
            };
            let mut corners: Vec<_> =
                piece.corners.iter().map(|c| solid.position + c + 0.0).collect();
            corners.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
            corners.iter().fold(kind.to_owned(), |text, c| format!("{text} {},{}", c.x, c.y))
        })
    });
    let mut shapes: Vec<_> = pieces.collect();
    shapes.sort();
    shapes
}

pub fn boxes(level: &Level, role: Role) -> Vec<[f32; 4]> {
    let edges = |Rect { min, max }: Rect| [min.x, min.y, max.x, max.y];
    level.objects_with(role).map(|object| edges(object.bounds)).collect()
}

pub fn count(level: &Level, is_wanted: impl Fn(&Finding) -> bool) -> usize {
    level.findings.iter().filter(|finding| is_wanted(finding)).map(|finding| finding.count).sum()
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

/// An LDtk project with one level of 4 × 2 cells, and these names for the values of its IntGrids.
pub fn ldtk(values: &[&str], layers: Value) -> Value {
    // The definitions are out of order, as they can be.
    let values = values.iter().enumerate().rev().map(|(index, name)| {
        json!({ "value": index + 1, "identifier": Some(name).filter(|name| !name.is_empty()) })
    });
    json!({
        "jsonVersion": "1.5.3",
        "defaultGridSize": 16,
        "defs": { "layers": [{ "uid": 1, "intGridValues": values.collect::<Vec<_>>() }] },
        "levels": [{ "identifier": "First", "pxWid": 64, "pxHei": 32, "layerInstances": layers }],
    })
}

pub fn ldtk_layer(name: &str, kind: &str, field: &str, content: Value) -> Value {
    json!({
        "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 16,
        "layerDefUid": 1, field: content,
    })
}

pub fn int_grid(name: &str, cells: [u32; 8]) -> Value {
    ldtk_layer(name, "IntGrid", "intGridCsv", json!(cells))
}

/// A square object of 8, with these attributes.
pub fn square(attributes: &str) -> String {
    format!(r#"<object {attributes} width="8" height="8"/>"#)
}

/// A tile of a tileset, with these properties.
pub fn tile(id: u32, entries: &[(&str, &str)]) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(entries))
}

pub fn floor() -> String {
    layer("Collision", "0,0,0,0, 9,9,9,9")
}

pub fn unsure(level: &Level) -> Vec<(&str, Option<Role>, Doubt)> {
    level.unsure().iter().map(|c| (c.name.as_str(), c.role, c.doubt.unwrap())).collect()
}

pub fn with_role(level: &Level, role: Role) -> usize {
    count(level, |finding| finding.role == Some(role))
}

/// All that a character can touch.
pub fn geometry(level: &Level) -> (Vec<String>, Vec<(Option<Role>, Rect)>) {
    let objects = level.objects.iter().filter(|object| object.role.is_some());
    (shapes(level), objects.map(|object| (object.role, object.bounds)).collect())
}
