//! One map in every form that Tiled writes, and what the `tiled` crate makes of it.

use std::{collections::BTreeSet, io::Write};

use base64::Engine;

use crate::support::*;

const SIZE: usize = 32;
pub const PACKINGS: [&str; 4] = ["", "zlib", "gzip", "zstd"];

const TILESET_XML: &str = r#"<tileset name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="set.png" width="64" height="16"/>
 <tile id="1"><objectgroup><object id="1" x="2" y="4"><polygon points="0,0 10,2 3,9"/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
</tileset>"#;

fn tileset_json() -> Value {
    let shape = |x, y, points: [[i32; 2]; 3]| json!({ "objects": [{ "x": x, "y": y, "polygon": points.map(|[x, y]| json!({ "x": x, "y": y })) }] });
    json!({ "type": "tileset", "name": "set", "tilewidth": 16, "tileheight": 16, "tiles": [
        { "id": 1, "objectgroup": shape(2, 4, [[0, 0], [10, 2], [3, 9]]) },
        { "id": 2, "objectgroup": shape(0, 16, [[0, 0], [16, -8], [16, 0]]) },
    ]})
}

fn random_cells(seed: u64) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cell = || if random.bool() { 0 } else { random.u32(1..=3) | random.u32(0..8) << 29 };
    (0..SIZE * SIZE).map(|_| cell()).collect()
}

pub fn packed(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let packed = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), default());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), default());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(
            &bytes[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => bytes,
    };
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// The map's four quarters, around the origin.
fn quarters(cells: &[u32]) -> Vec<(i32, i32, Vec<u32>)> {
    let quarter = |x: usize, y: usize| {
        let rows = cells.chunks(SIZE).skip(y).take(16).flat_map(|row| &row[x..x + 16]);
        (x as i32 - 16, y as i32 - 16, rows.copied().collect())
    };
    vec![quarter(0, 0), quarter(16, 0), quarter(0, 16), quarter(16, 16)]
}

fn as_xml(cells: &[u32], form: &str, is_infinite: bool, tileset: &str) -> String {
    let text = |cells: &[u32]| match form {
        "csv" => cells.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
        "xml" => cells.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\n")).collect(),
        compression => packed(cells, compression),
    };
    let attributes = match form {
        "csv" => r#"encoding="csv""#.to_owned(),
        "xml" => String::new(),
        "" => r#"encoding="base64""#.to_owned(),
        _ => format!(r#"encoding="base64" compression="{form}""#),
    };
    let chunk = |(x, y, cells): (i32, i32, Vec<u32>)| {
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, text(&cells))
    };
    let data =
        if is_infinite { quarters(cells).into_iter().map(chunk).collect() } else { text(cells) };
    let (size, infinite) = if is_infinite { (5, 1) } else { (SIZE, 0) };
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{size}" height="{size}" tilewidth="16" tileheight="16" infinite="{infinite}">
<tileset firstgid="1" source="{tileset}"/>
<layer id="1" name="Collision" width="{size}" height="{size}"><data {attributes}>{data}</data></layer></map>"#
    )
}

fn as_json(cells: &[u32], form: &str, is_infinite: bool, tileset: &str) -> String {
    let data =
        |cells: &[u32]| if form == "csv" { json!(cells) } else { json!(packed(cells, form)) };
    let mut layer =
        json!({ "type": "tilelayer", "name": "Collision", "width": SIZE, "height": SIZE });
    if form != "csv" {
        (layer["encoding"], layer["compression"]) = (json!("base64"), json!(form));
    }
    if is_infinite {
        let chunk = |(x, y, cells): (_, _, Vec<u32>)| json!({ "x": x, "y": y, "width": 16, "height": 16, "data": data(&cells) });
        layer["chunks"] = quarters(cells).into_iter().map(chunk).collect();
    } else {
        layer["data"] = data(cells);
    }
    let map = json!({
        "type": "map", "width": SIZE, "height": SIZE, "tilewidth": 16, "tileheight": 16, "infinite": is_infinite,
        "tilesets": [{ "firstgid": 1, "source": tileset }], "layers": [layer],
    });
    format!("{map:#}")
}

fn folder_with_tilesets() -> Folder {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET_XML);
    folder.write("set.tsj", tileset_json().to_string());
    folder
}

#[test]
fn every_encoding_gives_the_same_geometry() {
    let (folder, cells) = (folder_with_tilesets(), random_cells(1));
    let expected = shapes(&folder.level("map.tmx", as_xml(&cells, "csv", false, "set.tsx")));
    assert_eq!(expected.len(), cells.iter().filter(|&&cell| cell != 0).count());
    for (is_infinite, tileset) in
        [(false, "set.tsx"), (false, "set.tsj"), (true, "set.tsx"), (true, "set.tsj")]
    {
        for form in PACKINGS.into_iter().chain(["csv", "xml"]) {
            let level = folder.level("map.tmx", as_xml(&cells, form, is_infinite, tileset));
            assert_eq!(
                (level.size, shapes(&level)),
                (Vec2::splat(512.0), expected.clone()),
                "{form}"
            );
        }
        for form in PACKINGS.into_iter().chain(["csv"]) {
            let level = folder.level("map.json", as_json(&cells, form, is_infinite, tileset));
            assert_eq!(
                (level.size, shapes(&level)),
                (Vec2::splat(512.0), expected.clone()),
                "{form}"
            );
        }
    }
}

#[test]
fn line_ends_spacing_marks_and_letter_case_change_nothing() {
    let (folder, cells) = (folder_with_tilesets(), random_cells(2));
    for clean in [as_xml(&cells, "csv", false, "set.tsx"), as_json(&cells, "csv", false, "set.tsj")]
    {
        let expected = shapes(&folder.level("map.tmx", &clean));
        let variants = [
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n"),
            clean.replace('\n', "\r\n"),
            clean.replace(',', " ,\r\n\t"),
            clean.replace("Collision", "COLLISION"),
            clean.replace("set.ts", ".\\\\SET.TS"),
            clean
                .replace("tilewidth=\"16\"", "tilewidth = '16.0'")
                .replace("\"tilewidth\": 16", "\"tilewidth\": 1.6e1"),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(shapes(&folder.level("Carte é.TMX", variant)), expected, "variant {index}");
        }
    }
}

/// Each tile's corners, worked out from the `tiled` crate's reading of a file.
fn second_opinion(map: &tiled::Map, first: i32) -> BTreeSet<Vec<[i32; 2]>> {
    let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    let cells = (0..SIZE as i32).flat_map(|y| (0..SIZE as i32).map(move |x| (x, y)));
    let tiles = cells.filter_map(|(x, y)| Some((x, y, layer.get_tile(x + first, y + first)?)));
    let outlines = tiles.map(|(x, y, tile)| {
        let shape = tile
            .get_tile()
            .and_then(|tile| Some(tile.collision.as_ref()?.object_data()[0].clone()));
        let points = match shape.as_ref().map(|object| (object, &object.shape)) {
            Some((at, tiled::ObjectShape::Polygon { points })) => {
                points.iter().map(|p| (at.x + p.0, at.y + p.1)).collect()
            }
            _ => vec![(0.0, 0.0), (16.0, 0.0), (16.0, 16.0), (0.0, 16.0)],
        };
        let corners = points.into_iter().map(|(u, v)| {
            let (u, v) = if tile.flip_d { (v, u) } else { (u, v) };
            let (u, v) =
                (if tile.flip_h { 16.0 - u } else { u }, if tile.flip_v { 16.0 - v } else { v });
            [16 * x + u as i32, 512 - 16 * y - v as i32]
        });
        corners.collect::<BTreeSet<_>>().into_iter().collect()
    });
    outlines.collect()
}

#[test]
fn the_tiled_crate_agrees() {
    let folder = folder_with_tilesets();
    for (seed, form) in (0..).zip(["csv", "", "zlib", "gzip"]) {
        for is_infinite in [false, true] {
            let text = as_xml(&random_cells(seed), form, is_infinite, "set.tsx");
            let map = tiled::Loader::new().load_tmx_map(folder.write("map.tmx", &text)).unwrap();
            let level = folder.level("map.tmx", &text);
            let ours = level.solids.iter().flat_map(|solid| {
                solid.solid.pieces().into_iter().map(|piece| {
                    let corners = piece
                        .corners
                        .iter()
                        .map(|c| (solid.position + c).round().as_ivec2().to_array());
                    corners.collect::<BTreeSet<_>>().into_iter().collect()
                })
            });
            assert_eq!(
                ours.collect::<BTreeSet<_>>(),
                second_opinion(&map, if is_infinite { -16 } else { 0 })
            );
        }
    }
}
