//! The names that people use, and the traps among them.

use crate::support::*;

fn role_of(attributes: &str, entries: &[(&str, &str)], layer: &str) -> Option<Role> {
    let object =
        format!(r#"<object {attributes} width="8" height="8">{}</object>"#, properties(entries));
    let floor = objects("", r#"<object type="solid" width="8" height="8"/>"#);
    load(tmx(&(objects(layer, &object) + &floor))).objects[0].role
}

fn tile_role(entries: &[(&str, &str)], layer_name: &str) -> Option<Role> {
    let tiles = tileset(&format!(r#"<tile id="0">{}</tile>"#, properties(entries)));
    load(tmx(&(tiles + &layer(layer_name, "1,0,0,0, 0,0,0,0")))).findings[0].role
}

#[test]
fn each_role_has_a_class() {
    for &role in Role::ALL.iter().filter(|&&role| role != Role::Water) {
        assert_eq!(
            role_of(&format!(r#"class="{}" name="spike exit""#, role.name()), &[], "Collision"),
            Some(role)
        );
    }
}

#[test]
fn water_is_what_is_called_just_that_and_does_not_kill() {
    let in_collision = |attributes| role_of(attributes, &[], "Collision");
    assert_eq!(in_collision(r#"class="water""#), Some(Role::Water));
    assert_eq!(in_collision(r#"name="Water""#), Some(Role::Water));
    assert_eq!(in_collision(r#"class="water" name="kill zone""#), Some(Role::Hazard));
    assert_eq!(role_of(r#"class="water""#, &[("hazard", "true")], "Things"), Some(Role::Hazard));
    assert_eq!(role_of(r#"name="water bottle""#, &[], "Things"), None);
    assert_eq!(role_of("", &[], "Water"), Some(Role::Water));
    assert_eq!(role_of(r#"class="Fish""#, &[], "Water"), None);
}

#[test]
fn tiles_of_water_are_joined_into_one_zone() {
    let level =
        load(tmx(&(layer("Walls", "1,0,0,0, 1,0,0,0") + &layer("Water", "0,1,1,1, 0,1,1,1"))));
    let zones: Vec<_> =
        level.to_zones().iter().map(|(zone, area)| (zone, area.size() / level.tile_size)).collect();
    assert_eq!(zones, [(bevy_coyote::Zone::Water, bevy::math::vec2(3.0, 2.0))]);
}

#[test]
fn names_are_split_into_words_whatever_their_case() {
    let names = [
        (
            Role::Solid,
            &["COLLIDER", "leftWall", "wall_2", "Solids", "Terrain", "Walls and Floors"][..],
        ),
        (Role::OneWay, &["oneWay", "One Way Platform", "ONE-WAY", "unisolid"]),
        (Role::Ladder, &["Ladders", "ladder top"]),
        (Role::Hazard, &["KillZone", "spike wall", "Lava pit", "player killzone", "death"]),
        (Role::Spawn, &["mainPlayer", "Spawn Point", "HERO", "PlayerStart"]),
        (
            Role::Goal,
            &[
                "Exit",
                "next_level",
                "finish line",
                "ExitDoor",
                "win",
                "Exit_North",
                "GoalPost",
                "Exit to cave",
            ],
        ),
        (Role::Checkpoint, &["Check Point 2", "Checkpoint_A"]),
    ];
    for (role, names) in names {
        for name in names {
            assert_eq!(role_of(&format!(r#"name="{name}""#), &[], ""), Some(role), "{name}");
        }
    }
}

#[test]
fn a_word_inside_another_name_is_no_match() {
    for name in [
        "WallText",
        "EnemySpawn",
        "exit sign",
        "window",
        "Background wall",
        "non solid",
        "TrapDoor",
        "LavaLamp",
        "CameraCollider",
        "ForeGround",
        "Back Wall",
        "ledge_to_exit",
        "Door",
        "SeeSaw",
        "saw path",
    ] {
        assert_eq!(role_of(&format!(r#"name="{name}""#), &[], ""), None, "{name}");
    }
    assert_eq!(role_of("", &[("spikeDamage", "1"), ("ExitDir", "North")], ""), None);
}

#[test]
fn properties_count_by_name_or_by_value() {
    assert_eq!(role_of("", &[("isLethal", "TRUE")], ""), Some(Role::Hazard));
    assert_eq!(role_of("", &[("tag", "next_level")], ""), Some(Role::Goal));
    assert_eq!(role_of("", &[("collision", "one way")], ""), Some(Role::OneWay));
    assert_eq!(role_of(r#"type="solid""#, &[("one_way", "true")], ""), Some(Role::OneWay));
    assert_eq!(role_of("", &[("bodyType", "static")], ""), Some(Role::Solid));
}

#[test]
fn hazard_beats_solid_and_an_explicit_false_counts() {
    assert_eq!(
        tile_role(&[("collides", "true"), ("isSpike", "true")], "Ground"),
        Some(Role::Hazard)
    );
    assert_eq!(
        tile_role(&[("collides", "true"), ("isSpike", "false")], "Ground"),
        Some(Role::Solid)
    );
    assert_eq!(tile_role(&[("collides", "true")], "Lava"), Some(Role::Hazard));
    assert_eq!(tile_role(&[("collides", "false")], "Collision"), None);
    assert_eq!(tile_role(&[("collides", "true")], "Background"), None);
    assert_eq!(role_of("", &[("solid", "false")], "Collision"), None);
}

#[test]
fn a_layer_that_says_no_overrules_its_tiles() {
    let quiet = layer("Ground", "1,1,1,1, 1,1,1,1")
        .replace("<data", &(properties(&[("collision", "false")]) + "<data"));
    assert_eq!(load(tmx(&(tileset(r#"<tile id="0" type="solid"/>"#) + &quiet))).solid_area(), 0.0);
}

#[test]
fn a_ground_layer_gives_way_to_tiles_that_are_marked_and_a_collision_layer_does_not() {
    let area_in = |name| {
        load(tmx(&(tileset(r#"<tile id="0" type="solid"/>"#) + &layer(name, "2,0,0,0, 1,0,0,0"))))
            .solid_area()
    };
    assert_eq!((area_in("Ground"), area_in("Collision")), (256.0, 512.0));
}

#[test]
fn unmarked_tiles_among_marked_ones_are_art() {
    let marked = tileset(r#"<tile id="0" type="solid"/>"#);
    let level = load(tmx(&(marked + &layer("Ground", "2,0,0,0, 1,0,0,0"))));
    let told: Vec<_> = level.findings.iter().filter_map(|finding| finding.ignored).collect();
    assert_eq!(told, [bevy_coyote_levels::Ignored::Art]);
}

#[test]
fn a_layer_of_spawn_points_gives_only_the_players() {
    let (nameless, others) =
        (r#"<object x="1"/>"#, r#"<object x="2" type="Bat"/><object x="3" type="Player"/>"#);
    let spawns = |all: &str| boxes(&load(tmx(&objects("SpawnPoints", all))), Role::Spawn);
    assert_eq!(spawns(&(nameless.to_owned() + others)), [[3.0, 32.0, 3.0, 32.0]]);
    assert_eq!(spawns(nameless), [[1.0, 32.0, 1.0, 32.0]]);
}

#[test]
fn tile_shapes_alone_are_solid_only_as_a_last_resort() {
    let shaped = tileset(
        r#"<tile id="0"><objectgroup><object width="16" height="8"/></objectgroup></tile>"#,
    ) + &layer("Tiles", "1,0,0,0, 0,0,0,0");
    let shelf = objects("", r#"<object type="one_way" width="4" height="4"/>"#);
    assert_eq!(load(tmx(&(shaped.clone() + &shelf))).solid_area(), 128.0);
    assert_eq!(load(tmx(&(shaped + &layer("Collision", "0,0,0,0, 2,0,0,0")))).solid_area(), 256.0);
}

#[test]
fn hazard_tiles_join_into_boxes_and_coins_do_not() {
    let level =
        load(tmx(&(layer("Lava", "1,1,0,1, 1,1,0,0") + &layer("Coins", "0,0,0,0, 0,0,1,1"))));
    assert_eq!(boxes(&level, Role::Hazard), [[0.0, 0.0, 32.0, 32.0], [48.0, 16.0, 64.0, 32.0]]);
    assert_eq!(boxes(&level, Role::Pickup).len(), 2);
}

#[test]
fn why_a_thing_was_ignored_does_not_depend_on_words_in_the_reason() {
    use bevy_coyote_levels::Ignored::*;
    let cells = "1,0,0,0, 0,0,0,0";
    let names = ["Walls", "Water foam", "Background", "Things", "Background slope"];
    let level = load(tmx(&names.map(|name| layer(name, cells)).concat()));
    let told: Vec<_> = level.findings.iter().map(|finding| finding.ignored).collect();
    assert_eq!(told, [None, Some(Water), Some(Art), Some(Unmatched), Some(Art)]);
}

#[test]
fn a_flag_is_read_as_an_editor_may_write_it() {
    let level = load(tmx(&properties(&[("Dark", "true"), ("windy", "0"), ("music", "calm")])));
    let flags = ["dark", "windy", "music", "absent"].map(|name| level.properties.flag(name));
    assert_eq!(flags, [Some(true), Some(false), None, None]);
}

#[test]
fn findings_say_which_rule_matched_and_what_was_ignored() {
    let level = load(tmx(&(layer("Walls", "1,1,0,0, 0,0,0,0")
        + &objects("Life", r#"<object type="Bat"/><object type="Bat"/>"#))));
    let told: Vec<_> = level
        .findings
        .iter()
        .map(|f| (f.layer.as_str(), f.role, f.count, f.subject.as_str(), f.reason.as_str()))
        .collect();
    assert_eq!(
        told,
        [
            ("Walls", Some(Role::Solid), 2, "", "the layer's name \"Walls\""),
            ("Life", None, 2, "Bat", "no rule matches")
        ]
    );
    assert!(level.warnings.is_empty());
}

#[test]
fn a_level_with_no_solids_says_so_and_what_to_do() {
    assert_says(
        &load(tmx(&layer("Tile Layer 1", "1,1,1,1, 1,1,1,1"))).warnings[0],
        &["no solids", "collision", "mapping"],
    );
}

#[test]
fn a_property_that_only_describes_a_thing_does_not_change_what_it_is() {
    assert_eq!(role_of(r#"type="solid""#, &[("coins", "1")], ""), Some(Role::Solid));
    assert_eq!(role_of(r#"type="spawn""#, &[("respawn", "true")], ""), Some(Role::Spawn));
    assert_eq!(tile_role(&[("solid", "true"), ("coin", "true")], "Tiles"), Some(Role::Solid));
    assert_eq!(tile_role(&[("coin", "true")], "Collision"), Some(Role::Solid));
    assert_eq!(tile_role(&[("coin", "true")], "Tiles"), Some(Role::Pickup));
}

#[test]
fn a_named_spawn_leaves_no_room_for_vaguer_ones() {
    let mob = format!(
        r#"<object type="Mob" width="4" height="4">{}</object>"#,
        properties(&[("spawn", "true")])
    );
    let level = load(tmx(&(layer("Player", "1,1,0,0, 0,0,0,0")
        + &objects("", &(mob + r#"<object type="Hero" x="9"/>"#)))));
    assert_eq!(boxes(&level, Role::Spawn), [[9.0, 32.0, 9.0, 32.0]]);
}

#[test]
fn a_name_that_takes_a_floor_out_of_a_collision_layer_is_unsure() {
    let named = |name: &str| format!(r#"<object name="{name}" width="4" height="4"/>"#);
    let level =
        load(tmx(&objects("Collision", &(named("bridge over water") + &named("lava_pit_wall")))));
    assert_eq!(level.solid_area(), 16.0);
    assert_eq!(unsure(&level), [("lava_pit_wall", Some(Role::Hazard), Doubt::Guess)]);
}

#[test]
fn one_low_tile_that_is_stacked_like_a_wall_marks_whole_cells() {
    let low = tileset(
        r#"<tile id="0"><objectgroup><object width="16" height="4"/></objectgroup></tile>"#,
    );
    let with = |cells| load(tmx(&(low.clone() + &layer("Collision", cells))));
    assert_eq!(with("0,0,0,0, 1,1,1,0").solid_area(), 3.0 * 64.0);
    assert_eq!(with("1,0,0,0, 1,1,0,0").solid_area(), 3.0 * 256.0);
    assert_says(&with("1,0,0,0, 1,1,0,0").warnings[0], &["whole cells"]);
}
