//! Files are read as Tiled and LDtk draw them.

use crate::support::*;

#[test]
fn a_class_has_its_defaults_from_the_project_file() {
    let member = |name: &str, value: bool| json!({ "name": name, "type": "bool", "value": value });
    let nested = |class: &str| json!({ "name": "body", "type": "class", "propertyType": class, "value": {} });
    let types = json!([
        { "name": "Keg", "members": [member("solid", true)] },
        { "name": "Urchin", "members": [member("hazard", true)] },
        { "name": "Cart", "members": [nested("Keg")] },
        { "name": "Loop", "members": [nested("Loop")] },
        { "name": "Mood", "type": "enum", "values": ["calm"] },
    ]);
    let folder = Folder::new();
    folder.write("game.tiled-project", json!({ "propertyTypes": types }).to_string());
    let blunt = format!(r#"<object type="Urchin">{}</object>"#, properties(&[("hazard", "false")]));
    let things =
        ["Keg", "Urchin", "Cart", "Loop"].map(|class| square(&format!(r#"type="{class}""#)));
    let map = tmx(&(tileset(r#"<tile id="0" type="Keg"/>"#)
        + &layer("", "0,0,0,0, 0,0,0,1")
        + &objects("", &(things.concat() + &blunt))));
    let level = folder.level("maps/one/map.tmx", &map);
    let roles: Vec<_> = level.objects.iter().map(|object| object.role).collect();
    assert_eq!(roles, [Some(Role::Solid), Some(Role::Hazard), Some(Role::Solid), None, None]);
    assert_eq!(level.solid_area(), 64.0 + 256.0);

    folder.write("game.tiled-project", "{ cut");
    assert_says(&folder.level("map.tmx", &map).warnings[0], &["game.tiled-project", "line 1"]);
}

#[test]
fn lists_and_classes_read_alike_in_json_and_xml() {
    let xml = r#"<properties><property name="without" type="list"><item value="dash"/></property>
        <property name="keys" type="list"><item type="int" value="10"/><item type="object" value="1"/>
        <item type="list"><item type="bool" value="true"/></item>
        <item type="class" propertytype="Lock"><properties><property name="type" value="iron"/></properties></item>
        </property></properties>"#;
    let item = |kind: &str, value: Value| json!({ "type": kind, "value": value });
    let keys = [
        item("int", json!(10)),
        item("object", json!(1)),
        item("list", json!([item("bool", json!(true))])),
        item("class", json!({ "type": "iron" })),
    ];
    let properties = json!([
        { "name": "without", "type": "list", "value": [item("string", json!("dash"))] },
        { "name": "keys", "type": "list", "value": keys },
    ]);
    let map = json!({ "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [], "properties": properties });
    let level = load(map.to_string());
    assert_eq!(level.properties, load(tmx(xml)).properties);
    assert!(!level.abilities.has_move("dash"));
    let Some(Property::List(keys)) = level.properties.get("keys") else { panic!() };
    let Property::Table(lock) = &keys[3] else { panic!() };
    assert_eq!((&keys[1], lock.iter().count()), (&Property::Object("1".into()), 1));
}

#[test]
fn json_from_before_tiled_1_2_has_its_properties_and_shapes() {
    let half = json!({ "objectgroup": { "objects": [{ "y": 8, "width": 16, "height": 8 }] } });
    let set = json!({ "firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": { "1": half },
        "tileproperties": { "0": { "collides": true }, "1": { "collides": "true" } } });
    let layer = json!({ "type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3], "properties": {} });
    let map = json!({ "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": [layer], "properties": { "music": "calm" } });
    let level = load(map.to_string());
    assert_eq!((level.solid_area(), level.properties.text("music")), (384.0, Some("calm")));
}

#[test]
fn a_tile_has_the_same_shapes_and_roles_as_an_object_and_in_a_layer() {
    let spiked = tileset(
        r#"<tile id="0"><objectgroup><object type="solid" y="8" width="16" height="8"/>
        <object type="hazard"><polygon points="0,8 8,0 16,8"/></object></objectgroup></tile>"#,
    );
    let placed = [
        layer("Things", "0,0,0,0, 0,1,0,0"),
        objects("Things", r#"<object gid="1" name="Urchin" x="16" y="32"/>"#),
    ];
    for level in placed.map(|placed| load(tmx(&(spiked.clone() + &placed)))) {
        assert_eq!(shapes(&level), ["solid 16,0 16,8 32,0 32,8"]);
        assert_eq!(boxes(&level, Role::Hazard), [[16.0, 8.0, 32.0, 16.0]]);
        let touches =
            |x: f32| level.to_zones().any_in(Rect::from_center_size(vec2(x, 15.0), Vec2::ONE));
        assert_eq!([touches(17.0), touches(24.0)], [false, true]);
        assert!(level.objects.iter().filter(|object| object.name == "Urchin").count() <= 1);
    }
}

#[test]
fn a_tiles_shape_may_be_a_template() {
    let folder = Folder::new();
    folder.write("art/kit/half.tx", r#"<template><object width="16" height="8"/></template>"#);
    folder.write("art/set.tsx", tileset(r#"<tile id="0"><objectgroup><object template="kit/half.tx" y="8"/></objectgroup></tile>"#));
    let map = tmx(&(r#"<tileset firstgid="1" source="art/set.tsx"/>"#.to_owned()
        + &layer("Collision", "0,0,0,0, 1,1,1,1")));
    assert_eq!(folder.level("map.tmx", map).solid_area(), 512.0);
}

#[test]
fn a_tile_that_keeps_its_aspect_is_centred_and_its_offset_is_scaled_with_it() {
    let fitted = tileset("").replace("<tileset", r#"<tileset fillmode="preserve-aspect-fit""#);
    let wide = objects("Collision", r#"<object gid="1" y="32" width="64" height="16"/>"#);
    assert_eq!(shapes(&load(tmx(&(fitted + &wide)))), ["solid 24,0 24,16 40,0 40,16"]);

    let large = r#"<tileset firstgid="1" tilewidth="32" tileheight="32" tilerendersize="grid"><tileoffset x="16" y="0"/></tileset>"#;
    let level = load(tmx(&(large.to_owned() + &layer("Collision", "0,0,0,0, 1,0,0,0"))));
    assert_eq!(shapes(&level), ["solid 8,0 8,16 24,0 24,16"]);
}

#[test]
fn the_members_of_a_class_property_count() {
    let role_with = |name: &str, member: (&str, &str)| {
        let class =
            format!(r#"<property name="{name}" type="class">{}</property>"#, properties(&[member]));
        let bush =
            format!(r#"<object width="8" height="8"><properties>{class}</properties></object>"#);
        load(tmx(&(floor() + &objects("", &bush)))).objects[0].role
    };
    assert_eq!(role_with("collider", ("solid", "false")), None);
    assert_eq!(role_with("collider", ("enabled", "false")), None);
    assert_eq!(role_with("collider", ("friction", "2")), Some(Role::Solid));
    assert_eq!(role_with("physics", ("one_way", "true")), Some(Role::OneWay));
}

#[test]
fn an_infinite_map_that_is_all_above_zero_has_its_origin_where_its_art_does() {
    let chunk =
        format!(r#"<chunk x="0" y="-16" width="16" height="16">{}1</chunk>"#, "0,".repeat(255));
    let level = load(tmx(&layer("Collision", &chunk)).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!(shapes(&level), ["solid 240,256 240,272 256,256 256,272"]);
}

/// Tile 1 is tagged as solid, 2 as grass and 3 as a ladder.
fn tagged(mut layer: Value, tile_size: u32) -> Value {
    layer["__tilesetDefUid"] = json!(9);
    let mut project = ldtk(&["Stuff"], json!([layer]));
    let tags = ["Solid", "Grass", "Ladder"].into_iter().zip(1..);
    let tags: Vec<_> =
        tags.map(|(tag, id)| json!({ "enumValueId": tag, "tileIds": [id] })).collect();
    project["defs"]["tilesets"] =
        json!([{ "uid": 9, "tileGridSize": tile_size, "enumTags": tags }]);
    project
}

fn tiles(places: &[(u32, u32, u32)]) -> Value {
    places.iter().map(|(id, x, y)| json!({ "px": [x, y], "t": id })).collect()
}

#[test]
fn the_tags_of_tiles_that_rules_draw_count_and_the_layers_name_does_not_reach_them() {
    let drawn = tiles(&[(1, 0, 16), (1, 16, 16), (2, 0, 0), (7, 16, 0)]);
    let auto = ldtk_layer("Look", "AutoLayer", "autoLayerTiles", drawn.clone());
    assert_eq!(load(tagged(auto, 16).to_string()).solid_area(), 512.0);
    for name in ["Shape", "Walls"] {
        let mut grid = int_grid(name, [0, 0, 0, 0, 1, 1, 0, 0]);
        grid["autoLayerTiles"] = drawn.clone();
        let level = load(tagged(grid, 16).to_string());
        assert_eq!((level.solid_area(), with_role(&level, Role::Solid)), (512.0, 2), "{name}");
    }
}

#[test]
fn a_tile_that_is_larger_than_the_grid_is_held_by_its_pivot() {
    let mut project =
        tagged(ldtk_layer("Collision", "Tiles", "gridTiles", tiles(&[(7, 16, 0)])), 32);
    assert_eq!(shapes(&load(project.to_string())), ["solid 16,0 16,32 48,0 48,32"]);
    project["defs"]["layers"][0]["tilePivotX"] = json!(1);
    assert_eq!(shapes(&load(project.to_string())), ["solid 0,0 0,32 32,0 32,32"]);
}

#[test]
fn a_stacked_tile_erases_nothing() {
    let stack = tiles(&[(1, 0, 16), (2, 0, 16), (3, 0, 16), (1, 0, 16)]);
    let level = load(tagged(ldtk_layer("Art", "Tiles", "gridTiles", stack), 16).to_string());
    assert_eq!(shapes(&level), ["ladder 0,0 0,16 16,0 16,16", "solid 0,0 0,16 16,0 16,16"]);
    assert_eq!(level.tiles_at(vec2(8.0, 8.0)).count(), 3);
}

#[test]
fn water_stays_water_and_settings_that_cannot_apply_are_told() {
    let with = |class: &str, entry| {
        let object = format!(
            r#"<object type="{class}" width="8" height="8">{}</object>"#,
            properties(&[entry])
        );
        load(tmx(&(floor() + &objects("", &object))))
    };
    let pool = with("water", ("gravity", "up"));
    assert_eq!(pool.objects[0].role, Some(Role::Water));
    assert_says(&pool.warnings[0], &["`gravity` is not used"]);
    assert_says(
        &with("solid", ("one_way_side", "left")).warnings[0],
        &["`one_way_side` is not used"],
    );
    let turned =
        objects("Wheels", &(properties(&[("turn_speed", "9")]) + &square(r#"type="solid""#)));
    assert_says(&load(tmx(&turned)).warnings[0], &["\"Wheels\" cannot move or turn"]);
}
