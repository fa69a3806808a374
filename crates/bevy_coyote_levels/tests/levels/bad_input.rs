//! Each fault is told with its file, its place and its cause.

use crate::{
    encodings::{PACKINGS, packed},
    support::*,
};

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let xml = tmx(&layer("Collision", "1,1,1,1, 1,1,1,1"));
    let json = ldtk(&["wall"], json!([int_grid("Grid", [1; 8])])).to_string();
    for (name, text) in [("map.tmx", xml.trim()), ("map.ldtk", &json)] {
        let folder = Folder::new();
        for length in 1..text.len() {
            assert_says(&folder.error(name, &text[..length]), &[name, "line ", "cut off"]);
        }
    }
}

#[test]
fn what_is_no_map_is_named() {
    assert_says(&error_of(""), &["map.tmx", "empty"]);
    assert_says(&error_of("PK\u{3}\u{4}"), &["neither a Tiled map"]);
    assert_says(&error_of(b"<map \xff>"), &["line 1, column 6", "UTF-8"]);
    assert_says(&error_of(tileset("")), &["\"tileset\"", "map is needed"]);
    assert_says(&error_of("{}"), &["no Tiled map"]);
    assert_says(&error_of(r#"{"layerInstances": []}"#), &[".ldtkl"]);
    assert_says(
        &LevelFile::open("nowhere.tmx").unwrap_err().to_string(),
        &["nowhere.tmx", "no such file"],
    );
    assert_says(&LevelFile::open(".").unwrap_err().to_string(), &["not a file"]);
}

#[test]
fn a_map_that_is_not_orthogonal_says_what_to_do() {
    assert_says(
        &error_of(tmx("").replace("orthogonal", "isometric")),
        &["\"isometric\"", "orthogonal", "Map Properties"],
    );
}

#[test]
fn a_missing_or_broken_file_is_named() {
    let folder = Folder::new();
    let map = tmx(r#"<tileset firstgid="1" source="art/set.tsx"/>"#);
    assert_says(
        &folder.error("map.tmx", &map),
        &["/map.tmx: ", "tileset /art/set.tsx", "no such file"],
    );
    folder.write("art/set.tsx", "<tileset>\n<tile id='x'/></tileset>");
    assert_says(&folder.error("map.tmx", &map), &["/art/set.tsx: line 2, column 1: `id`"]);
    folder.write("art/set.tsx", "<tileset source='set.tsx'/>");
    assert_says(&folder.error("map.tmx", &map), &["/art/set.tsx", "itself"]);

    let mut project = ldtk(&[], Value::Null);
    project["levels"][0]["externalRelPath"] = json!("gone.ldtkl");
    assert_says(
        &folder.error("map.ldtk", project.to_string()),
        &["level /gone.ldtkl", "no such file"],
    );
}

#[test]
fn a_template_that_refers_to_itself_is_refused() {
    let folder = Folder::new();
    let template = |next: &str| format!(r#"<template><object template="{next}"/></template>"#);
    folder.write("a.tx", template("kit/b.tx"));
    folder.write("kit/b.tx", template("../kit/../a.tx"));
    let error = folder.error("map.tmx", tmx(&objects("", r#"<object template="a.tx"/>"#)));
    assert_says(&error, &["/a.tx", "refers to itself"]);
}

#[test]
fn a_layer_must_have_just_its_cells() {
    assert_says(&error_of(tmx(&layer("Ground", "1,1,1"))), &["layer \"Ground\"", "only 3 cells"]);
    assert_says(&error_of(tmx(&layer("Ground", ""))), &["only 0 cells"]);
    assert_says(&error_of(tmx(&layer("Ground", "1,1,1,1,1,x,1,1"))), &["cell 6", "\"x\""]);
    for compression in PACKINGS {
        let data = format!(r#"base64" compression="{compression}"#);
        let bomb =
            layer("Ground", &packed(&[0; 100_000], compression)).replace("csv\"", &(data + "\""));
        assert_says(&error_of(tmx(&bomb)), &["layer \"Ground\"", "expands past", "4 × 2"]);
    }
    let mut project = ldtk(&[""], json!([int_grid("Grid", [1; 8])]));
    project["levels"][0]["layerInstances"][0]["__cWid"] = json!(5);
    assert_says(&error_of(project.to_string()), &["level \"First\", layer \"Grid\"", "8 cells"]);
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_made() {
    let vast = layer("Ground", "1")
        .replace(r#"width="4" height="2""#, r#"width="4000000000" height="4000000000""#);
    assert_says(&error_of(tmx(&vast)), &["67108864 cells"]);
    assert_says(&error_of(tmx(&"<group>".repeat(100_000))), &["128 deep"]);
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>"#);
    assert_says(&error_of(tmx(&layer("Ground", &(chunk(-900_000) + &chunk(900_000))))), &["cells"]);
    assert_says(
        &error_of(format!("{{\"layers\": {}", "[{\"layers\":".repeat(100_000))),
        &["recursion limit"],
    );
    let coins = layer("Coins", &"1,".repeat(1100 * 1000))
        .replace(r#"width="4" height="2""#, r#"width="1100" height="1000""#);
    assert_says(&error_of(tmx(&coins)), &["layer \"Coins\"", "objects"]);
    // A zstd frame that asks for a window of a terabyte.
    let greedy = layer("Ground", "KLUv/QDw").replace("\"csv\"", r#""base64" compression="zstd""#);
    assert_says(&error_of(tmx(&greedy)), &["zstd", "too big"]);
}

#[test]
fn a_bad_object_is_named() {
    let object = |attributes: &str, inner: &str| {
        error_of(tmx(&objects(
            "Things",
            &format!(r#"<object id="7" type="solid" {attributes}>{inner}</object>"#),
        )))
    };
    let square = r#"width="8" height="8""#;
    assert_says(
        &object(r#"width="-8" height="8""#, ""),
        &["layer \"Things\", object 7", "negative"],
    );
    assert_says(&object(r#"x="NaN""#, ""), &["line 3", "`x` must be a number"]);
    assert_says(&object(r#"x="1e30" width="8""#, ""), &["object 7", "within"]);
    assert_says(
        &object("", r#"<polygon points="0,0 9,9 9,0 0,20"/>"#),
        &["object 7", "crosses itself"],
    );
    assert_says(&object(square, &properties(&[("move_x", "9")])), &["object 7", "move_speed"]);
    assert_says(
        &object(square, &properties(&[("move_x", "1,5"), ("move_speed", "3")])),
        &["move_x", "\"1,5\""],
    );
    assert_says(
        &error_of(tmx(&properties(&[("character_size", "big")]))),
        &["character_size", "24x32"],
    );
    assert_says(&error_of(tmx(&properties(&[("without", "dash, fly")]))), &["without", "`fly`"]);
}

#[test]
fn a_name_cannot_steer_a_terminal() {
    let map = json!({ "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{ "name": "\u{1b}[2J", "type": "odd" }] });
    assert_says(&error_of(map.to_string()), &["\\u{1b}[2J"]);
}
