//! Roles that follow from a level's structure as well as its words.

use crate::support::*;

fn roles_in(layer: &str, things: &[&str]) -> Vec<Option<Role>> {
    let things = things.iter().enumerate().map(|(at, own)| square(&format!(r#"x="{at}0" {own}"#)));
    let level = load(tmx(&(floor() + &objects(layer, &things.collect::<String>()))));
    level.objects.iter().map(|object| object.role).collect()
}

#[test]
fn an_objects_own_class_beats_the_name_of_its_layer() {
    let mixed = [r#"type="Player""#, r#"type="Goal""#, r#"type="Enemy""#, r#"type="Turret""#];
    let expected = [Some(Role::Spawn), Some(Role::Goal), None, None];
    assert_eq!(roles_in("Player + Enemies + Goal", &mixed), expected);
    let others = [r#"type="Slime""#, r#"type="CameraTrigger""#, r#"type="slope""#];
    assert_eq!(roles_in("Collision", &others), [None, None, Some(Role::Solid)]);
    assert_eq!(roles_in("Exits", &[r#"type="Door""#]), [Some(Role::Goal)]);

    let enemy = format!(
        r#"<object type="Enemy" width="8" height="8">{}</object>"#,
        properties(&[("solid", "true")])
    );
    assert_eq!(load(tmx(&(floor() + &objects("", &enemy)))).objects[0].role, None);
}

#[test]
fn the_usual_hazards_goals_and_one_ways_are_known() {
    let known = [
        (
            Role::Hazard,
            &["Saw", "Mine", "Acid", "Fire", "Thorns", "Damage", "Hurt", "KillTrigger"][..],
        ),
        (Role::Goal, &["Flag", "LevelEnd", "Victory", "End"]),
        (Role::OneWay, &["passthrough", "DropThrough"]),
    ];
    for (role, classes) in known {
        for class in classes {
            assert_eq!(roles_in("", &[&format!(r#"type="{class}""#)]), [Some(role)], "{class}");
        }
    }
    assert_eq!(roles_in("colliders", &[r#"type="passthrough""#]), [Some(Role::OneWay)]);
    assert_eq!(roles_in("", &[r#"type="Flag""#, r#"type="Exit""#]), [None, Some(Role::Goal)]);
}

#[test]
fn a_trigger_is_not_its_trap() {
    let triggers = [r#"type="Falling_Spike_Sensor""#, r#"name="trap trigger""#];
    assert_eq!(roles_in("", &triggers), [None, None]);
}

#[test]
fn an_entrance_is_not_a_goal() {
    let doors = [r#"name="Entrance""#, r#"name="exit to previous""#, r#"name="north""#];
    assert_eq!(roles_in("Exits", &doors), [Some(Role::Spawn), None, Some(Role::Goal)]);
    let things =
        square(r#"type="Exit""#) + &square(r#"type="Player""#) + &square(r#"type="Exit" x="40""#);
    let level = load(tmx(&(floor() + &objects("", &things))));
    assert_eq!(boxes(&level, Role::Goal), [[40.0, 24.0, 48.0, 32.0]]);
}

#[test]
fn platforms_are_one_way_beside_solids_and_solid_alone_and_art_over_colliders() {
    let platforms = layer("Platforms", "1,1,0,0, 0,0,0,0");
    let colliders = objects("Colliders", r#"<object width="32" height="16"/>"#);
    for (others, role) in
        [(floor(), Some(Role::OneWay)), (String::new(), Some(Role::Solid)), (colliders, None)]
    {
        let level = load(tmx(&(platforms.clone() + &others)));
        assert_eq!(unsure(&level), [("Platforms/*", role, Doubt::Guess)]);
        assert!(level.warnings.is_empty());
    }
    let project = ldtk(&["dirt", "Platform"], json!([int_grid("Grid", [2, 0, 0, 0, 1, 1, 1, 1])]));
    let level = load(project.to_string());
    assert_eq!((with_role(&level, Role::Solid), with_role(&level, Role::OneWay)), (4, 1));
}

#[test]
fn a_ground_layer_over_colliders_is_their_picture() {
    let colliders = objects("Collision", r#"<object y="16" width="48" height="8"/>"#);
    assert_eq!(load(tmx(&(layer("Ground", "0,0,0,0, 1,1,1,0") + &colliders))).solid_area(), 384.0);
    assert_eq!(load(tmx(&(layer("Ground", "1,1,1,0, 0,0,0,0") + &colliders))).solid_area(), 1152.0);
}

#[test]
fn a_parallax_layer_is_art_in_both_editors() {
    let far = layer("Far walls", "1,1,0,0, 0,0,0,0");
    for far in [
        far.replace("<layer", r#"<layer parallaxx="0.5""#),
        format!(r#"<group parallaxy="2">{far}</group>"#),
    ] {
        assert_eq!(load(tmx(&(floor() + &far))).solid_area(), 1024.0);
    }
    let mut project = ldtk(&["wall"], json!([int_grid("Grid", [1; 8])]));
    project["defs"]["layers"][0]["parallaxFactorX"] = json!(0.3);
    assert_eq!(load(project.to_string()).solid_area(), 0.0);
}

#[test]
fn unmarked_tiles_among_marked_ones_are_art_whatever_the_layers_name() {
    let marks = tileset(&(tile(0, &[("solid", "true")]) + &tile(1, &[("spike", "true")])));
    let layers = layer("Solids + Shade", "3,3,3,0, 1,0,0,0") + &layer("Spikes", "0,0,0,3, 0,2,1,0");
    let level = load(tmx(&(marks.clone() + &layers)));
    assert_eq!((with_role(&level, Role::Solid), with_role(&level, Role::Hazard)), (2, 1));
    assert_eq!(load(tmx(&(marks + &layer("Collision", "3,0,0,0, 1,1,1,0")))).solid_area(), 768.0);
}

#[test]
fn text_has_no_role_from_its_name() {
    let label = r#"<object name="Spikes" width="8" height="8"><text>Mind these</text></object>"#;
    assert_eq!(load(tmx(&(floor() + &objects("", label)))).objects[0].role, None);
}

#[test]
fn a_platform_layer_that_is_thick_is_ground() {
    let thick = layer("Platforms", "1,1,0,0, 1,1,0,0") + &layer("Walls", "0,0,0,1, 0,0,0,1");
    assert_eq!(unsure(&load(tmx(&thick)))[0], ("Platforms/*", Some(Role::Solid), Doubt::Guess));
}

#[test]
fn a_tile_that_collides_may_say_that_it_is_a_platform_or_which_way_its_spike_points() {
    let solid = ("collidable", "true");
    let tiles = tile(0, &[solid])
        + &tile(1, &[solid, ("platform", "true")])
        + &tile(2, &[solid, ("spike", "up")]);
    let level = load(tmx(&(tileset(&tiles) + &layer("World", "2,2,0,3, 1,1,1,1"))));
    assert_eq!(
        [Role::Solid, Role::OneWay, Role::Hazard].map(|role| with_role(&level, role)),
        [4, 2, 1]
    );
}
