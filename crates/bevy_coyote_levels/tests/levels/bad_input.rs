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
fn an_odd_object_costs_a_warning_and_not_the_map() {
    let odd = |attributes: &str, inner: &str, area: f64, parts: &[&str]| {
        let object = format!(r#"<object id="7" type="solid" {attributes}>{inner}</object>"#);
        let level = load(tmx(&(floor() + &objects("Things", &object))));
        assert_eq!(level.solid_area(), 1024.0 + area, "{object}");
        assert_says(&level.warnings[0], &["object 7 in \"Things\""]);
        assert_says(&level.warnings[0], parts);
        assert_eq!(level.unsure()[0].doubt, Some(Doubt::Fault));
        level
    };
    let square = r#"width="8" height="8""#;
    odd(r#"x="NaN""#, "", 0.0, &["left out", "`x` must be a number"]);
    odd(r#"x="1e30" width="8""#, "", 0.0, &["left out", "within"]);
    odd(square, &properties(&[("moveX", "9")]), 64.0, &["move_speed"]);
    odd(square, &properties(&[("move_x", "1,5"), ("move_speed", "3")]), 64.0, &["\"1,5\""]);
    let belt = properties(&[("conveyor", "left"), ("grip", "0.5")]);
    assert_eq!(odd(square, &belt, 64.0, &["conveyor"]).solids[1].solid.surface().grip, 0.5);
    let bowtie = odd("", r#"<polygon points="0,0 9,9 9,0 0,20"/>"#, 0.0, &["crosses itself"]);
    assert_eq!(bowtie.solids.len(), 1 + 4);

    let things = json!([{ "id": 7, "x": "far" }, { "type": "solid", "width": -8, "height": 8 }]);
    let layers = json!([{ "type": "objectgroup", "objects": things }]);
    let map = json!({ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers });
    let level = load(map.to_string());
    assert_eq!(boxes(&level, Role::Solid), [[-8.0, 0.0, 0.0, 8.0]]);
    assert_says(&level.warnings[0], &["object 7", "expected a number"]);
}

#[test]
fn a_world_and_a_simplified_export_say_which_file_to_give() {
    let world = json!({ "type": "world", "maps": [{ "fileName": "cave.tmx", "x": 0, "y": 0 }] });
    assert_says(&error_of(world.to_string()), &["Tiled world", "cave.tmx"]);
    let export = json!({ "neighbourLevels": [], "customFields": {}, "layers": ["Walls.png"] });
    assert_says(&error_of(export.to_string()), &["give the .ldtk file"]);
}

#[test]
fn a_bad_setting_of_the_level_is_named() {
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
