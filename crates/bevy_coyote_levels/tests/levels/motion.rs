//! Gravity, one-way sides, platforms, things that turn, and the shapes of zones.

use crate::support::*;

fn thing(attributes: &str, settings: &[(&str, &str)], shape: &str) -> String {
    format!(r#"<object id="1" {attributes}>{}{shape}</object>"#, properties(settings))
}

fn level_of(things: &[String]) -> std::sync::Arc<Level> {
    load(tmx(&(layer("Ground", "0,0,0,0, 1,1,1,1") + &objects("Things", &things.concat()))))
}

const BOX: &str = r#"x="16" y="4" width="32" height="8""#;

fn boxed(class: &str, settings: &[(&str, &str)]) -> String {
    thing(&format!(r#"type="{class}" {BOX}"#), settings, "")
}

#[test]
fn a_gravity_zone_is_named_by_a_property_a_class_a_tile_or_a_mapping() {
    let level = level_of(&[
        boxed("", &[("Gravity", " Up")]),
        boxed("GravityLeft", &[]),
        boxed("Balloon", &[("gravity", "9.8")]),
    ]);
    let zones: Vec<_> = level.objects.iter().map(|object| object.zone).collect();
    assert_eq!(
        zones,
        [Some(Zone::gravity(CardinalDir::Up)), Some(Zone::gravity(CardinalDir::Left)), None]
    );
    assert_eq!(level.warnings, [""; 0]);

    let set = tileset(&format!(r#"<tile id="0">{}</tile>"#, properties(&[("gravity", "right")])));
    assert_eq!(
        boxes(&load(tmx(&(set + &layer("Tiles", "0,1,1,0, 0,0,0,0")))), Role::GravityRight),
        [[16.0, 16.0, 48.0, 32.0]]
    );
    let mapped =
        load_mapped(&tmx(&objects("", &boxed("Flipper", &[]))), "names.flipper = \"gravity_up\"");
    assert_eq!(mapped.objects[0].zone, Some(Zone::gravity(CardinalDir::Up)));
}

#[test]
fn the_spawn_or_the_map_gives_the_first_gravity_and_the_body_stands_on_that_side() {
    let start = |map: &[(&str, &str)], spawn: &[(&str, &str)]| {
        let level = load(tmx(&(properties(map) + &objects("", &boxed("spawn", spawn)))));
        (level.falls, level.spawn_position(vec2(2.0, 4.0)).unwrap())
    };
    assert_eq!(start(&[("gravity", "900")], &[]), (CardinalDir::Down, vec2(32.0, 22.0)));
    assert_eq!(start(&[("gravity", "up")], &[]), (CardinalDir::Up, vec2(32.0, 26.0)));
    assert_eq!(
        start(&[("gravity", "up")], &[("gravity", "left")]),
        (CardinalDir::Left, vec2(18.0, 24.0))
    );
}

#[test]
fn a_one_way_faces_its_side_and_a_flipped_tile_takes_that_along() {
    let level = level_of(&[boxed("one_way", &[("one_way_side", "left")]), boxed("one_way", &[])]);
    let sides: Vec<_> = level.solids[1..].iter().map(|one| one.solid.one_way_side()).collect();
    assert_eq!(sides, [Some(CardinalDir::Left), Some(CardinalDir::Up)]);

    let tile = format!(
        r#"<tile id="0" type="one_way">{}</tile>"#,
        properties(&[("one_way_side", "left")])
    );
    let cells = [0, 0x8000_0000_u32, 0x4000_0000, 0x2000_0000].map(|flip| (flip + 1).to_string());
    let level =
        load(tmx(&(tileset(&tile) + &layer("Tiles", &format!("0,0,0,0, {}", cells.join(","))))));
    let sides: Vec<_> =
        level.solids[0].solid.pieces().iter().map(|piece| piece.one_way_side.unwrap()).collect();
    assert_eq!(sides, [CardinalDir::Left, CardinalDir::Right, CardinalDir::Left, CardinalDir::Up]);
}

#[test]
fn solids_and_zones_take_the_same_path_and_timing() {
    let settings =
        [("move_x", "40"), ("move_speed", "20"), ("move_pause", "1.5"), ("move_ease", "true")];
    let expected = Shuttle::new(vec2(40.0, 0.0), 20.0).pausing(1.5).eased();
    let ridden = [&settings[..], &[("move_start", "Stood On")]].concat();
    let level = level_of(&[boxed("solid", &ridden), boxed("hazard", &settings)]);
    assert_eq!(level.solids[1].shuttle, Some(expected.clone().starting_when_stood_on()));
    assert_eq!(level.to_zones().placed().next().unwrap().shuttle, Some(expected));
    assert_eq!(level.warnings, [""; 0]);
}

#[test]
fn an_object_turns_about_its_centre_or_its_pivot_in_all_its_pieces() {
    let turn = [("turn_speed", "90")];
    let hook = r#"<polygon points="0,0 32,0 32,16 24,16 24,8 0,8"/>"#;
    let level = level_of(&[
        boxed("solid", &[("turn_speed", "-90"), ("turn_swing", "30"), ("pivot_y", "100")]),
        thing(r#"type="solid" width="16" height="16""#, &turn, "<ellipse/>"),
        thing(r#"type="solid""#, &turn, hook),
    ]);
    let [_, swing, wheel, pieces @ ..] = &level.solids[..] else { panic!() };
    assert_eq!(
        (swing.position, swing.solid.bounds().center()),
        (vec2(32.0, 124.0), vec2(0.0, -100.0))
    );
    assert_eq!(swing.turning, Some(Turning::swinging(30_f32.to_radians(), -90_f32.to_radians())));
    assert!(wheel.solid.is_circle() && wheel.position == vec2(8.0, 24.0));
    assert!(pieces.len() > 1 && pieces.iter().all(|piece| piece.position == vec2(16.0, 24.0)));
    let still = level_of(&[thing(r#"type="solid""#, &[], hook)]);
    assert!(shapes(&still).iter().all(|shape| shapes(&level).contains(shape)));
}

#[test]
fn a_convex_zone_keeps_its_shape_and_a_concave_one_is_its_box() {
    let zone = |points: &str| {
        level_of(&[thing(r#"type="hazard""#, &[], &format!(r#"<polygon points="{points}"/>"#))])
    };
    let is_at = |level: &Level, x, y| {
        level.to_zones().any_in(Rect::from_center_size(vec2(x, y), Vec2::ONE))
    };
    let (spike, notch) = (zone("0,16 16,16 8,0"), zone("0,16 16,16 16,0 8,12 0,0"));
    assert!(is_at(&spike, 8.0, 30.0) && !is_at(&spike, 2.0, 30.0) && is_at(&notch, 8.0, 30.0));
    let boxed = |level: &Level| count(level, |finding| finding.reason.contains("bounding box"));
    assert_eq!((boxed(&spike), boxed(&notch)), (0, 1));
}

#[test]
fn a_setting_that_cannot_be_used_is_a_warning_that_names_it() {
    let path = [("move_x", "40"), ("move_speed", "20")];
    let with_path = |name, value| [&path[..], &[(name, value)]].concat();
    let cases = [
        ("solid", vec![("turn_speed", "fast")], "`turn_speed` must be a number"),
        ("solid", vec![("turn_swing", "30")], "no `turn_speed`"),
        ("ladder", vec![("turn_speed", "30")], "a ladder, which cannot turn"),
        ("one_way", vec![("one_way_side", "north")], "`north` is not one of"),
        ("hazard", vec![("move_x", "40")], "no `move_speed`"),
        ("pickup", vec![("gravity", "up")], "its `gravity` is not used"),
        ("spawn", path.to_vec(), "a spawn, which cannot move"),
        ("solid", with_path("move_pause", "-1"), "`move_pause` must be a number from 0"),
        ("solid", with_path("move_start", "later"), "\"stood_on\" or \"at_once\""),
        ("spring", with_path("move_start", "stood_on"), "cannot be stood on"),
    ];
    for (class, settings, words) in cases {
        assert_says(
            &level_of(&[boxed(class, &settings)]).warnings.join("\n"),
            &["object 1 in \"Things\"", words],
        );
    }
}
