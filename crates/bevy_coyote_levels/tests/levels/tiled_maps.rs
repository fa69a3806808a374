use crate::support::*;

#[test]
fn the_origin_is_at_the_bottom_left_and_a_layer_is_one_grid() {
    let level = load(tmx(&layer("Collision", "1,0,0,0, 0,0,0,1")));
    assert_eq!(shapes(&level), ["solid 0,16 0,32 16,16 16,32", "solid 48,0 48,16 64,0 64,16"]);
    assert_eq!((level.size, level.solids.len(), level.solid_area()), (vec2(64.0, 32.0), 1, 512.0));
}

#[test]
fn group_offsets_add_up_and_hidden_layers_collide() {
    let inner =
        layer("Tiles", "0,0,0,0, 1,0,0,0").replace("<layer", r#"<layer visible="0" offsetx="1""#);
    let body = format!(
        r#"<group name="Collision" offsetx="10" offsety="-4"><group offsetx="0.5">{inner}</group></group>"#
    );
    assert_eq!(shapes(&load(tmx(&body))), ["solid 11.5,4 11.5,20 27.5,4 27.5,20"]);
}

#[test]
fn a_slope_tile_flips_diagonally_then_across_then_down() {
    let slope = r#"<tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>"#;
    let with_flags = |flags: u32| {
        let cells = format!("0,0,0,0, {},0,0,0", flags << 29 | 1);
        load(tmx(&(tileset(slope) + &layer("Collision", &cells))))
    };
    assert_eq!(shapes(&with_flags(0b000)), ["solid 0,0 16,0 16,8"]);
    assert_eq!(shapes(&with_flags(0b100)), ["solid 0,0 0,8 16,0"]);
    assert_eq!(shapes(&with_flags(0b010)), ["solid 0,16 16,8 16,16"]);
    assert_eq!(shapes(&with_flags(0b101)), ["solid 0,0 0,16 8,0"]);
    assert_eq!(
        with_flags(0).solids[0].solid.as_grid().unwrap().get(UVec2::ZERO),
        Some(Tile::slope(0.0, 0.5))
    );
}

#[test]
fn a_tile_larger_than_the_grid_stands_on_its_cell() {
    let set = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"><tileoffset x="2" y="0"/></tileset>"#;
    let level = load(tmx(&(set.to_owned() + &layer("Collision", "0,0,0,0, 0,1,0,0"))));
    assert_eq!(shapes(&level), ["solid 18,0 18,32 50,0 50,32"]);
}

#[test]
fn each_shape_of_a_tile_can_have_its_own_role() {
    let tile = r#"<tile id="0" type="solid"><objectgroup><object y="8" width="16" height="8"/>
        <object type="hazard" width="16" height="8"/></objectgroup></tile>"#;
    let level = load(tmx(&(tileset(tile) + &layer("Tiles", "0,0,0,0, 1,1,0,0"))));
    assert_eq!(
        (level.solid_area(), boxes(&level, Role::Hazard)),
        (256.0, vec![[0.0, 8.0, 32.0, 16.0]])
    );
}

#[test]
fn an_object_turns_clockwise_about_its_origin() {
    let level = load(tmx(&objects(
        "",
        r#"<object type="solid" x="20" y="2" width="10" height="4" rotation="90"/>"#,
    )));
    assert_eq!(shapes(&level), ["solid 16,20 16,30 20,20 20,30"]);
    let level =
        load(tmx(&objects("", r#"<object class="solid" width="10" height="4" rotation="30"/>"#)));
    assert!((level.solid_area() - 40.0).abs() < 1e-3);
    assert!(level.objects[0].bounds.min.abs_diff_eq(vec2(-2.0, 32.0 - 5.0 - 3.464), 1e-3));
}

#[test]
fn a_tile_object_scales_and_flips_about_its_anchor() {
    let tile = r#"<tile id="0" type="solid"><objectgroup><object y="8" width="4" height="8"/></objectgroup></tile>"#;
    let object = objects("", r#"<object gid="2147483649" x="8" y="32" width="32" height="16"/>"#);
    assert_eq!(shapes(&load(tmx(&(tileset(tile) + &object)))), ["solid 32,0 32,8 40,0 40,8"]);
    let centred = tileset(tile).replace("name=", r#"objectalignment="center" name="#);
    assert_eq!(shapes(&load(tmx(&(centred + &object)))), ["solid 16,-8 16,0 24,-8 24,0"]);
}

#[test]
fn concave_polygons_lines_and_curves_are_solid() {
    let area_of = |shape: &str| {
        load(tmx(&objects(
            "Collision",
            &format!(r#"<object width="40" height="20">{shape}</object>"#),
        )))
        .solid_area()
    };
    assert_eq!(area_of(r#"<polygon points="0,0 20,0 20,20 10,10 0,20"/>"#), 300.0);
    let circle = std::f64::consts::PI * 100.0;
    assert!((area_of("<ellipse/>") / (2.0 * circle) - 1.0).abs() < 0.03);
    assert!((area_of("<capsule/>") / (400.0 + circle) - 1.0).abs() < 0.03);
    let line = load(tmx(&objects(
        "",
        r#"<object type="one_way" y="8"><polyline points="0,0 9,0 20,4"/></object>"#,
    )));
    assert_eq!(shapes(&line), ["one_way 0,24 9,24", "one_way 9,24 20,20"]);
}

#[test]
fn the_solid_area_counts_overlaps_once_and_one_ways_never() {
    let body = layer("Collision", "0,0,0,0, 1,1,0,1")
        + &layer("Solid", "0,0,0,0, 0,1,1,0")
        + &layer("One way", "1,1,1,1, 0,0,0,0")
        + &objects("", r#"<object type="solid" x="8" y="8" width="16" height="16"/>"#);
    assert_eq!(load(tmx(&body)).solid_area(), 4.0 * 256.0 + 128.0);
}

#[test]
fn a_template_in_either_syntax_gives_class_size_properties_and_its_own_tile() {
    let folder = Folder::new();
    folder.write(
        "art/props.tsx",
        r#"<tileset tilewidth="16" tileheight="16"><tile id="2" type="spikes"/></tileset>"#,
    );
    folder.write("kits/a.tx", format!(
        r#"<template><tileset firstgid="7" source="../art/props.tsx"/><object gid="9" width="32" height="8">{}</object></template>"#,
        properties(&[("damage", "1"), ("sound", "ouch")])
    ));
    folder.write(
        "kits/b.tj",
        json!({ "object": { "type": "Crab", "width": 6, "height": 4 } }).to_string(),
    );
    let own = properties(&[("damage", "3")]);
    let level = folder.level("map.tmx", tmx(&(tileset("") + &objects("Things", &format!(
        r#"<object id="1" template="kits\a.tx" y="32">{own}</object><object id="2" template="kits/b.tj" name="Pinchy" width="10"/>"#
    )))));
    let [spikes, crab] = &level.objects[..] else { panic!() };
    assert_eq!(
        (spikes.class.as_str(), boxes(&level, Role::Hazard)),
        ("spikes", vec![[0.0, 0.0, 32.0, 8.0]])
    );
    assert_eq!(spikes.properties.get("Damage").unwrap().as_number(), Some(3.0));
    assert_eq!(spikes.properties.get("sound").unwrap().as_text(), Some("ouch"));
    assert_eq!((crab.class.as_str(), crab.name.as_str(), crab.role), ("Crab", "Pinchy", None));
    assert_eq!((crab.bounds, crab.layer.as_str()), (Rect::new(0.0, 28.0, 10.0, 32.0), "Things"));
}

#[test]
fn a_shuttle_travels_from_the_first_tick_with_y_up() {
    let way = properties(&[("move_x", "30"), ("move_y", "40"), ("move_speed", "50")]);
    let level = load(tmx(&objects(
        "",
        &format!(r#"<object type="one_way" width="16" height="4">{way}</object>"#),
    )));
    let mut solids = level.to_solids();
    let mut after = |seconds| {
        solids.advance(std::time::Duration::from_secs_f32(seconds));
        solids.iter().next().unwrap().position
    };
    assert_eq!(
        [after(0.5), after(0.5), after(1.0)],
        [vec2(23.0, 50.0), vec2(38.0, 70.0), vec2(8.0, 30.0)]
    );
}

#[test]
fn a_shuttle_can_follow_another_object() {
    let way = r#"<properties><property name="move_path" type="object" value="2"/><property name="move_speed" type="float" value="9"/></properties>"#;
    let level = load(tmx(&objects(
        "",
        &format!(
            r#"<object type="solid" width="4" height="4">{way}</object><object id="2" x="50"><polygon points="1,1 11,1 11,-9"/></object>"#
        ),
    )));
    assert_eq!(
        level.solids[0].shuttle,
        Some(Shuttle::along([vec2(10.0, 0.0), vec2(10.0, 10.0)], 9.0).looped())
    );
}

#[test]
fn properties_give_surfaces_and_springs() {
    let tiles = format!(
        r#"<tile id="0" type="ice"/><tile id="1">{}</tile>"#,
        properties(&[("conveyor", "-40")])
    );
    let springs = format!(
        r#"<object type="spring" width="8" height="8">{}</object><object name="Trampoline"><point/></object>"#,
        properties(&[("height", "70")])
    );
    let level = load(tmx(&(tileset(&tiles)
        + &layer("Collision", "0,0,0,0, 1,2,3,0")
        + &objects("", &springs))));
    let surfaces: Vec<_> =
        level.solids[0].solid.pieces().iter().map(|piece| piece.surface).collect();
    assert_eq!(surfaces, [Surface::ICE, Surface::DEFAULT.with_conveyor(-40.0), Surface::DEFAULT]);
    let zones: Vec<_> = level.to_zones().iter().map(|(zone, area)| (zone, area.width())).collect();
    assert_eq!(zones, [(Zone::spring(70.0), 8.0), (Zone::spring(96.0), 16.0)]);
}

#[test]
fn a_level_names_its_tuning_its_character_and_its_mapping() {
    let folder = Folder::new();
    let tuning = folder.write("hero.tuning.toml", "");
    folder.write("maps/names.toml", "[names]\nrock = 'solid'");
    let named = properties(&[
        ("tuning", "..\\Hero.tuning.toml"),
        ("Character Size", "10 x 14"),
        ("mapping", "names.toml"),
    ]);
    let spawn = objects("", r#"<object type="spawn" x="20" y="16"><point/></object>"#);
    let level =
        folder.level("maps/map.tmx", tmx(&(named + &layer("rock", "1,0,0,0, 0,0,0,0") + &spawn)));
    assert_eq!(
        level.tuning_file.as_ref().map(|file| file.canonicalize().unwrap()),
        tuning.canonicalize().ok()
    );
    assert_eq!(
        (level.spawn_position(level.character_size), level.solid_area()),
        (Some(vec2(20.0, 23.0)), 256.0)
    );
}

#[test]
fn a_layers_name_can_give_a_surface_and_a_large_ladder_tile_keeps_its_size() {
    let icy = load(tmx(&layer("Ice Collision", "1,0,0,0, 0,0,0,0")));
    assert_eq!(icy.solids[0].solid.pieces()[0].surface, Surface::ICE);
    let set = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"/>"#.to_owned();
    assert_eq!(
        shapes(&load(tmx(&(set + &layer("Ladders", "0,0,0,0, 1,0,0,0"))))),
        ["ladder 0,0 0,32 32,0 32,32"]
    );
}

#[test]
fn the_solid_area_holds_where_slanted_edges_cross() {
    let triangle = |points: &str| format!(r#"<object><polygon points="{points}"/></object>"#);
    let star = triangle("0,0 60,0 30,-45") + &triangle("0,-30 60,-30 30,15");
    let area = load(tmx(&objects("Collision", &star))).solid_area();
    assert!((area - 1350.0 * 4.0 / 3.0).abs() < 1e-3, "{area}");
}
