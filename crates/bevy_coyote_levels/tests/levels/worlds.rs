//! Reading worlds.

use crate::rooms::*;

fn places(world: &WorldFile) -> Vec<(&str, [f32; 2])> {
    world.rooms().iter().map(|room| (room.name.as_str(), room.bounds.min.to_array())).collect()
}

fn way_ends(world: &WorldFile) -> Vec<Option<Vec2>> {
    let ways = world.rooms().iter().flat_map(|room| {
        room.level.iter().flat_map(|level| level.objects_with(Role::Way)).map(|way| {
            match way.zone {
                Some(Zone::Way { to, .. }) => Some(room.bounds.min + way.bounds.center() + to.min),
                _ => None,
            }
        })
    });
    ways.collect()
}

fn ldtk_level(name: &str, [x, y, depth]: [i32; 3], entities: Value) -> Value {
    let layers = [
        int_grid("Collisions", [0, 0, 0, 0, 1, 1, 1, 1]),
        ldtk_layer("Things", "Entities", "entityInstances", entities),
    ];
    json!({
        "identifier": name, "iid": format!("{name}-iid"), "pxWid": 64, "pxHei": 32,
        "worldX": x, "worldY": y, "worldDepth": depth, "layerInstances": layers,
    })
}

fn open_ldtk(levels: Value, layout: &str) -> WorldFile {
    let mut project = ldtk(&["rock"], json!([]));
    (project["levels"], project["worldLayout"]) = (levels, json!(layout));
    WorldFile::open(Folder::new().write("game.ldtk", project.to_string())).unwrap()
}

#[test]
fn a_tiled_world_places_listed_maps_and_those_that_a_pattern_finds() {
    let folder = Folder::new();
    for name in
        ["maps/top.tmx", "cave_0_1.tmx", "cave_-1_2.tmx", "cave_0_1.tmx.meta", "other_1_1.tmx"]
    {
        folder.write(name, corridor(""));
    }
    folder.write(
        "endless.tmx",
        tmx(&layer("Ground", r#"<chunk x="-16" y="16" width="1" height="1">1</chunk>"#))
            .replace("<map ", r#"<map infinite="1" "#),
    );
    let pattern = json!({ "regexp": r"cave_(-?\d+)_(\d+)\.tmx", "multiplierX": 320, "multiplierY": 64, "offsetX": 5 });
    let maps = json!([{ "fileName": r"Maps\top.tmx", "x": 10, "y": -64 }, { "fileName": "endless.tmx", "x": 1000, "y": 0 }]);
    let world = WorldFile::open(
        folder.write("a.json", json!({ "maps": maps, "patterns": [pattern] }).to_string()),
    )
    .unwrap();
    let expected = [
        ("top", [10.0, 0.0]),
        ("endless", [744.0, -272.0]),
        ("cave_-1_2", [-315.0, -192.0]),
        ("cave_0_1", [5.0, -128.0]),
    ];
    assert_eq!(places(&world), expected);
    assert!(world.warnings().is_empty());
}

#[test]
fn a_bad_world_says_why() {
    let cases = [
        (r#"{ "type": "world" }"#, "no maps"),
        (r#"{ "maps": [{ "fileName": "gone.tmx" }] }"#, "gone.tmx: there is no such file"),
        (r#"{ "maps": [{ "fileName": "a.world" }] }"#, "this is a Tiled world"),
        (r#"{ "maps": [{ "x": "left" }] }"#, "expected a whole number"),
        (r#"{ "maps": ["#, "cut off"),
        (r#"{ "patterns": [{ "regexp": "a(\\d+)" }] }"#, "two numbers"),
        (r#"{ "patterns": [{ "regexp": "a(" }] }"#, "unclosed group"),
        (r#"{ "patterns": [{ "regexp": "(1)(2)" }] }"#, "matches no file"),
    ];
    for (text, cause) in cases {
        assert_says(
            &WorldFile::open(Folder::new().write("a.world", text)).unwrap_err().to_string(),
            &["a.world", cause],
        );
    }
}

#[test]
fn a_missing_or_bad_room_is_its_own_error_and_a_solid_block() {
    let folder = Folder::new();
    let path = write_row(&folder, &["", "", "", ""]);
    std::fs::remove_file(folder.0.path().join("r1.tmx")).unwrap();
    folder.write("r2.tmx", "<map");
    let world = WorldFile::open(path).unwrap();
    let errors: Vec<_> = world
        .rooms()
        .iter()
        .filter_map(|room| Some(room.level.as_ref().err()?.to_string()))
        .collect();
    assert_eq!(errors.len(), 2);
    assert_says(&errors[0], &["r1.tmx", "no such file"]);
    assert_says(&errors[1], &["r2.tmx", "cut off"]);
    let mut game = Game::new(&folder);
    assert_eq!(game.run_to(900.0), 314.0);
    game.put(1100.0);
    assert_eq!(game.run_to(0.0), 966.0);

    let mut levels =
        json!([ldtk_level("A", [0; 3], json!([])), ldtk_level("B", [64, 0, 0], json!([]))]);
    (levels[0]["layerInstances"], levels[0]["externalRelPath"]) =
        (Value::Null, json!("game/A.ldtkl"));
    let world = open_ldtk(levels, "Free");
    assert_says(&world.rooms()[0].level.as_ref().unwrap_err().to_string(), &["A.ldtkl"]);
    assert_eq!(world.start().unwrap().name, "B");
}

#[test]
fn every_ldtk_layout_is_placed_and_depths_are_set_apart() {
    let levels =
        || json!([ldtk_level("A", [0; 3], json!([])), ldtk_level("B", [64, 32, 0], json!([]))]);
    for (layout, second) in [
        ("Free", [64.0, -64.0]),
        ("GridVania", [64.0, -64.0]),
        ("LinearHorizontal", [64.0, -32.0]),
        ("LinearVertical", [0.0, -64.0]),
    ] {
        assert_eq!(
            places(&open_ldtk(levels(), layout)),
            [("A", [0.0, -32.0]), ("B", second)],
            "{layout}"
        );
    }
    let door = |own: &str, other: &str| {
        let fields = json!([{ "__identifier": "destination", "__value": { "entityIid": other } }]);
        json!([{ "__identifier": "Teleport", "iid": own, "px": [16, 0], "width": 16, "height": 16, "fieldInstances": fields }])
    };
    let world = open_ldtk(
        json!([
            ldtk_level("A", [0; 3], door("a", "b")),
            ldtk_level("Behind", [0, 0, 1], door("b", "a"))
        ]),
        "Free",
    );
    assert_eq!(places(&world), [("A", [0.0, -32.0]), ("Behind", [192.0, -32.0])]);
    assert_eq!(way_ends(&world), [Some(vec2(208.0, -16.0)), Some(vec2(16.0, -16.0))]);
    assert!(world.warnings().is_empty() && world.is_joined());
    assert_eq!(
        unsure(world.rooms()[0].level.as_ref().unwrap()),
        [("Teleport", Some(Role::Way), Doubt::Guess)]
    );
    let world = open_ldtk(
        json!([ldtk_level("A", [0; 3], json!([])), ldtk_level("B", [8, 0, 0], json!([]))]),
        "Free",
    );
    assert_says(&world.warnings().concat(), &[r#""A" and "B" overlap"#]);
}

#[test]
fn a_way_finds_an_object_or_a_room_by_name_or_says_why_not() {
    let folder = Folder::new();
    let ways = ["well", "r2/gate", "R0.tmx", "gate", "nowhere", "r1"].iter().zip(1..);
    let ways: String = ways.map(|(to, id)| thing(id, "", 100, &[("leads_to", to)])).collect();
    let named = |name: &str| format!(r#"<object id="1" name="{name}" x="8" y="48"/>"#);
    let door = thing(2, "", 0, &[("needs", "kye")]) + &thing(3, "", 0, &[("gives", "key")]);
    let world = WorldFile::open(write_row(
        &folder,
        &[&ways, &(named("gate") + &named("Well")), &(named("gate") + &door)],
    ))
    .unwrap();
    assert_eq!(
        way_ends(&world),
        [
            Some(vec2(328.0, 16.0)),
            Some(vec2(648.0, 16.0)),
            Some(vec2(16.0, 16.0)),
            None,
            None,
            None
        ]
    );
    let causes = [
        "2 objects have that name",
        "no room or object has",
        "that room has no spawn",
        r#"needs "kye", which nothing"#,
    ];
    assert_says(&world.warnings().concat(), &causes);
}

#[test]
fn a_map_that_is_listed_twice_has_its_own_coins_each_time() {
    let folder = Folder::new();
    folder.write("a.tmx", room(&["    ", "    ", " o  ", "####"], &thing(1, "gem", 32, &[])));
    let world = WorldFile::open(write_world(&folder, &[("a", 0, -64), ("a", 64, -64)])).unwrap();
    let (mut simulation, mut actor) = (
        world.to_simulation(rules()),
        Actor::character(BODY, vec2(4.0, 24.0)).with_inventory(default()),
    );
    actor.intent.set_movement(Vec2::X);
    (0..64).for_each(|_| drop(simulation.tick_with(&mut actor)));
    assert_eq!(actor.inventory().unwrap().iter().collect::<Vec<_>>(), [("coin", 2), ("gem", 2)]);
    assert_ne!(world.rooms()[0].id, world.rooms()[1].id);
}

#[test]
fn the_examples_world_is_whole() {
    let world = WorldFile::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../assets/examples/fort/fort.world"
    ))
    .unwrap();
    assert!(world.warnings().is_empty() && world.is_joined());
    for room in world.rooms() {
        let level = room.level.as_ref().unwrap();
        assert!(level.warnings.is_empty() && level.unsure().is_empty(), "{}", room.name);
    }
    assert_eq!(world.abilities(), Abilities::ALL.without(Ability::AirJump));
}
