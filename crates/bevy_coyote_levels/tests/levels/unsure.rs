//! What is listed as unsure, and what is not.

use crate::support::*;

#[test]
fn a_level_that_names_its_roles_has_nothing_unsure_and_art_is_not_listed() {
    let things = ["Player", "Goal", "Coin", "Torch", "Enemy"]
        .map(|class| format!(r#"type="{class}" x="{}0""#, class.len()));
    let art = layer("Clouds", "1,2,0,0, 0,0,0,0")
        + &layer("Tile Layer 1", "0,0,0,0, 1,2,3,4")
        + &layer("Scene", "5,5,5,5, 5,5,5,5")
        + &objects("Dressing", &square(r#"gid="1""#));
    let level =
        load(tmx(&(floor() + &art + &objects("Things", &things.map(|own| square(&own)).concat()))));
    assert_eq!(unsure(&level), []);
    assert_eq!(level.caveats().map(|category| &category.name).collect::<Vec<_>>(), ["Enemy"]);
}

#[test]
fn what_may_change_a_route_is_listed_and_the_weightiest_is_first() {
    let things = square(r#"type="Gizmo""#) + &square(r#"type="LockedDoor""#);
    let level = load(tmx(&(layer("Ground", "0,0,0,0, 1,1,1,1")
        + &objects("Things", &things)
        + &objects("Pipes", &square(""))
        + &objects("Coins", &square("")))));
    let expected = [
        ("LockedDoor", None, Doubt::Unmatched),
        ("Pipes/*", None, Doubt::Unmatched),
        ("Ground/*", Some(Role::Solid), Doubt::LayerName),
        ("Coins/*", Some(Role::Pickup), Doubt::LayerName),
        ("Gizmo", None, Doubt::Unmatched),
    ];
    assert_eq!(unsure(&level), expected);
    assert_eq!(level.unsure()[2].areas(), [Rect::new(0.0, 0.0, 64.0, 16.0)]);
}

#[test]
fn a_tile_layer_with_no_role_is_listed_if_it_stands_apart_from_the_solids() {
    let level = load(tmx(&(floor() + &layer("Extra", "0,1,1,0, 0,0,0,0"))));
    assert_eq!(unsure(&level), [("Extra/*", None, Doubt::Unmatched)]);
    let alone = load(tmx(&layer("Foreground", "0,0,0,0, 1,1,1,1")));
    assert_eq!(unsure(&alone), [("Foreground/*", None, Doubt::Unmatched)]);
}

#[test]
fn mixed_values_are_asked_about_one_by_one() {
    let kinds = tileset(&(tile(0, &[("Collider", "1")]) + &tile(1, &[("Collider", "2")])));
    let level = load(tmx(&(kinds + &layer("Collisions", "0,2,0,0, 1,1,1,1"))));
    let expected = [
        ("Collisions/Collider=2", None, Doubt::MixedValues),
        ("Collisions/Collider=1", Some(Role::Solid), Doubt::MixedValues),
    ];
    assert_eq!(unsure(&level), expected);

    let markers = load(tmx(&(tileset("") + &layer("Collision", "0,2,0,0, 1,1,1,1"))));
    assert_eq!(unsure(&markers), [("Collision/set=1", Some(Role::Solid), Doubt::MixedValues)]);

    let grid = int_grid("Walls", [0, 2, 0, 0, 1, 3, 1, 1]);
    let expected = [
        ("Walls/Grass", Some(Role::Solid), Doubt::MixedValues),
        ("Walls/Water", Some(Role::Water), Doubt::Guess),
    ];
    assert_eq!(
        unsure(&load(ldtk(&["Wall", "Grass", "Water"], json!([grid])).to_string())),
        expected
    );
}

#[test]
fn a_marked_tile_in_a_layer_of_art_is_asked_about() {
    let marked = tileset(&tile(0, &[("solid", "true")])) + &layer("Decoration", "1,2,0,0, 0,0,0,0");
    assert_eq!(
        unsure(&load(tmx(&(marked + &floor())))),
        [("Decoration/solid=true", None, Doubt::Guess)]
    );
}

#[test]
fn numbered_names_are_one_row_and_slight_doubts_do_not_crowd_the_list() {
    let gates: String = (1..30).map(|number| square(&format!(r#"name="gate {number}""#))).collect();
    let oddments: String =
        ('a'..='z').map(|end| square(&format!(r#"type="Thing{end}""#))).collect();
    let level = load(tmx(&(floor() + &objects("", &(gates + &oddments)))));
    assert_eq!((level.unsure()[0].name.as_str(), level.unsure()[0].count), ("gate#", 29));
    assert_eq!((level.unsure().len(), level.caveats().count()), (10, 27));
}

#[test]
fn a_word_that_keeps_a_thing_from_blocking_or_hurting_is_asked_about() {
    let cases = [
        ("Collision", r#"name="back wall""#),
        ("Collision", r#"name="item block""#),
        ("Collision", r#"name="boss""#),
        ("Hazards", r#"type="Water""#),
        ("Things", r#"type="LockedDoorFront""#),
        ("Things", r#"type="GateToBossRoom""#),
    ];
    for (layer, own) in cases {
        assert_eq!(
            load(tmx(&(floor() + &objects(layer, &square(own))))).unsure().len(),
            1,
            "{own}"
        );
    }
    let spider = load(tmx(&(floor() + &objects("Hazards", &square(r#"type="Spider""#)))));
    assert_eq!(spider.objects[0].role, Some(Role::Hazard));
}

#[test]
fn values_and_shapes_are_not_taken_for_art_by_their_names_or_their_places() {
    let layers = json!([
        int_grid("Foreground", [0, 2, 0, 0, 3, 3, 0, 0]),
        int_grid("Level", [0, 0, 0, 0, 1, 1, 1, 1])
    ]);
    let level = load(ldtk(&["wall", "grass", "charged"], layers).to_string());
    assert_eq!(
        unsure(&level).iter().map(|row| row.0).collect::<Vec<_>>(),
        ["Foreground/grass", "Foreground/charged"]
    );
    let shaped =
        tileset(r#"<tile id="0"><objectgroup><object width="9" height="9"/></objectgroup></tile>"#);
    let level = load(tmx(&(shaped + &floor() + &layer("Clouds", "1,2,0,0, 0,0,0,0"))));
    assert_eq!(unsure(&level), [("Clouds/*shapes", None, Doubt::Unmatched)]);
}

#[test]
fn a_name_or_a_tag_in_a_collision_layer_is_unsure_and_so_is_a_picture_in_the_open() {
    let tagged = format!(r#"<object width="8" height="8">{}</object>"#, properties(&[("owl", "")]));
    let walls = objects("Collision", &(square("") + &square(r#"name="flask""#) + &tagged));
    let door = format!(r#"<object gid="1">{}</object>"#, properties(&[("type", "door")]));
    let picture = |x: u32, y: u32| square(&format!(r#"gid="1" x="{x}" y="{y}""#));
    let pictures = objects("Fragile", &picture(40, 16))
        + &objects("Things", &door)
        + &objects("Decor", &picture(40, 16))
        + &objects("Stalactites", &picture(0, 24));
    let map = tmx(&(tileset("") + &walls + &pictures));
    let level = load(&map);
    let names: Vec<_> = level.unsure().iter().map(|category| category.name.as_str()).collect();
    assert_eq!(names, ["Collision/owl", "Things/type=door", "flask", "Fragile/*"]);
    let answers: String = names.iter().map(|name| format!("{name:?} = 'ignore'\n")).collect();
    let level = load_mapped(&map, &format!("[names]\n{answers}"));
    assert_eq!((level.unsure().len(), level.solids.len()), (0, 1));
}
