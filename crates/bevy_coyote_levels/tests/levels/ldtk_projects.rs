use crate::support::*;

#[test]
fn values_are_found_by_number_and_all_but_water_and_ladders_are_solid() {
    let project = ldtk(
        &["dirt", "ladder", "water", "oneWay", ""],
        json!([int_grid("Collisions", [2, 3, 4, 0, 1, 0, 0, 5])]),
    );
    let expected = [
        "ladder 0,16 0,32 16,16 16,32",
        "one_way 32,16 32,32 48,16 48,32",
        "solid 0,0 0,16 16,0 16,16",
        "solid 48,0 48,16 64,0 64,16",
    ];
    assert_eq!(shapes(&load(project.to_string())), expected);
}

#[test]
fn not_every_int_grid_is_collision() {
    let layers =
        json!([int_grid("Pipes", [1; 8]), int_grid("Collisions", [0, 0, 0, 0, 1, 0, 0, 0])]);
    let level = load(ldtk(&["thin"], layers).to_string());
    assert_eq!(
        (level.solid_area(), count(&level, |f| f.layer == "Pipes" && f.role.is_none())),
        (256.0, 8)
    );
}

#[test]
fn the_only_int_grid_is_taken_as_solid_and_the_guess_is_told() {
    let level =
        load(ldtk(&[""], json!([int_grid("IntGrid", [1, 1, 0, 0, 0, 0, 0, 0])])).to_string());
    assert_eq!(level.solid_area(), 512.0);
    assert_says(&level.findings[0].reason, &["guess"]);
}

#[test]
fn grid_size_and_offset_belong_to_the_layer() {
    let mut layer = int_grid("Walls", [0, 1, 0, 0, 0, 0, 0, 0]);
    (layer["__gridSize"], layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]) =
        (json!(8), json!(3), json!(2));
    assert_eq!(
        shapes(&load(ldtk(&[""], json!([layer])).to_string())),
        ["solid 11,22 11,30 19,22 19,30"]
    );
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_keeps_its_fields() {
    let field = |name: &str, value: Value| json!({ "__identifier": name, "__value": value });
    let fields = [
        field("patrol", json!([{ "cx": 3, "cy": 0 }])),
        field("friend", json!({ "entityIid": "b" })),
        field("angry", json!(true)),
        field("unset", Value::Null),
    ];
    let mob = json!({ "__identifier": "Mob", "__pivot": [0.5, 1], "iid": "a", "px": [24, 32], "width": 10, "height": 12, "fieldInstances": fields });
    let level = load(
        ldtk(&[], json!([ldtk_layer("Entities", "Entities", "entityInstances", json!([mob]))]))
            .to_string(),
    );
    let mob = &level.objects[0];
    assert_eq!(
        (mob.id.as_str(), mob.class.as_str(), mob.bounds),
        ("a", "Mob", Rect::new(19.0, 0.0, 29.0, 12.0))
    );
    let expected = [
        ("angry", &Property::Bool(true)),
        ("friend", &Property::Object("b".into())),
        ("patrol", &Property::List(vec![Property::Point(vec2(56.0, 24.0))])),
    ];
    assert_eq!(mob.properties.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_tile_has_the_role_of_its_enum_tag() {
    let tiles =
        json!([{ "px": [16, 16], "t": 5 }, { "px": [16, 16], "t": 6 }, { "px": [32, 16], "t": 6 }]);
    let mut project = ldtk(&[], json!([ldtk_layer("Art", "Tiles", "gridTiles", tiles)]));
    project["levels"][0]["layerInstances"][0]["__tilesetDefUid"] = json!(9);
    project["defs"]["tilesets"] =
        json!([{ "uid": 9, "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }] }]);
    assert_eq!(shapes(&load(project.to_string())), ["solid 16,0 16,16 32,0 32,16"]);
}

#[test]
fn levels_may_be_in_worlds_and_in_files_of_their_own() {
    let (folder, mut project) = (Folder::new(), ldtk(&["wall"], json!([int_grid("Grid", [1; 8])])));
    let first = project["levels"].take()[0].take();
    folder.write("world/Far.ldtkl", first.to_string());
    let far = json!({ "identifier": "Far", "pxWid": 64, "pxHei": 32, "worldX": -1, "externalRelPath": "world\\Far.ldtkl" });
    project["levels"] = json!([]);
    project["worlds"] = json!([
        { "identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [first, far] },
        { "identifier": "Night", "levels": [first] },
    ]);
    let file = LevelFile::open(folder.write("game.LDTK", project.to_string())).unwrap();
    let far = file.level(Some("far")).unwrap();
    assert_eq!((far.solid_area(), far.world_position), (2048.0, vec2(64.0, -32.0)));
    assert_eq!(file.level(None).unwrap().full_name(), "Day/First");
    assert_eq!(file.level(Some("night/first")).unwrap().world, "Night");
    assert_says(&file.level(Some("First")).unwrap_err().to_string(), &["Day/First", "Night/First"]);
    assert_says(
        &file.level(Some("Fat")).unwrap_err().to_string(),
        &["game.LDTK", "did you mean `Far`"],
    );
}
