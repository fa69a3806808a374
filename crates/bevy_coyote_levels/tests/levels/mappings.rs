use crate::support::*;

pub const VERSION_1: &str = include_str!("../samples/version-1.mapping.toml");

#[test]
fn a_version_1_mapping_opens_whole() {
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="1" type="Drip"/><tile id="2" type="solid"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#,
        properties(&[("slope", "0_2")])
    );
    let things = format!(
        r#"<object type="platform" x="48" width="8" height="8"/><object x="56" width="8" height="8">{}</object>"#,
        properties(&[("BodyType", "Kinematic")])
    );
    let body = tileset(&tiles)
        + &layer("Tiles", "2,3,0,0, 2147483649,0,0,0")
        + &layer("Foreground", "3,3,3,3, 3,3,3,3")
        + &objects("", &things);
    let expected = [
        "one_way 48,24 48,32 56,24 56,32",
        "solid 0,0 0,8 16,0",
        "solid 0,16 0,32 16,32",
        "solid 16,16 16,32 32,16 32,32",
        "solid 56,24 56,32 64,24 64,32",
    ];
    assert_eq!(shapes(&load_mapped(&tmx(&body), VERSION_1)), expected);
    let project = ldtk(&["", ""], json!([int_grid("Mask", [0, 0, 0, 0, 2, 0, 0, 0])]));
    assert_eq!(
        boxes(&load_mapped(&project.to_string(), VERSION_1), Role::Hazard),
        [[0.0, 0.0, 16.0, 16.0]]
    );
}

#[test]
fn a_slope_code_with_no_mapping_is_ignored_with_a_warning() {
    let tiles = tileset(&format!(r#"<tile id="0">{}</tile>"#, properties(&[("slope", "0_1")])));
    let level = load(tmx(&(tiles + &layer("Collision", "0,0,0,0, 1,2,0,0"))));
    assert_eq!(level.solid_area(), 256.0);
    assert_says(&level.warnings[0], &["slope", "[slopes]"]);
}

#[test]
fn built_in_names_can_be_turned_off() {
    let map = tmx(&(layer("Collision", "1,0,0,0, 0,0,0,0") + &layer("Fels", "0,0,0,0, 1,1,0,0")));
    assert_eq!(
        load_mapped(&map, "built_in_names = false\n[names]\nfels = 'solid'").solid_area(),
        512.0
    );
}

#[test]
fn ordinary_variations_read_the_same() {
    let variants = [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace(" = ", "\t=").replace("[0, 0.5]", "[ 0.0, 5e-1, ]"),
        VERSION_1.replace("\"one_way\"", "'One Way'").replace("ignore", "Ignore"),
    ];
    for variant in variants {
        assert_eq!(Mapping::from_toml(&variant), Mapping::from_toml(VERSION_1), "{variant}");
    }
}

#[test]
fn a_bad_mapping_is_refused_with_the_place_and_the_cause() {
    let cases = [
        ("[names]\nrock = 'soild'", "line 2, column 8", "did you mean `solid`"),
        ("[name]", "line 1", "did you mean `names`"),
        ("rock = 'solid'", "line 1", "under `[names]`"),
        ("[names]\nme.Trigger = 'goal'", "line 2", "in quotes"),
        ("[names]\nRock = 'solid'\nrock = 'hazard'", "line 3", "two roles"),
        ("[slopes]\na = [0, 2]", "line 2", "from 0 to 1"),
        ("version = 2", "line 1", "newer"),
    ];
    for (text, place, cause) in cases {
        assert_says(&Mapping::from_toml(text).unwrap_err().to_string(), &[place, cause]);
    }
}

#[test]
fn a_mapping_comes_before_the_built_in_words_and_tells_of_names_that_match_nothing() {
    let tiles = tileset(r#"<tile id="0" type="lava"/><tile id="1" type="rock"/>"#);
    let things = objects("Entry", r#"<object name="A"/><object type="goal" x="8"/>"#);
    let map = tmx(&(tiles
        + &layer("Cooled", "1,0,0,0, 0,0,0,0")
        + &layer("Background", "0,2,0,0, 0,0,0,0")
        + &things));
    let level = load_mapped(
        &map,
        "[names]\nCooled = 'solid'\nrock = 'solid'\nEntry = 'spawn'\nPlatfrom = 'one_way'",
    );
    assert_eq!(
        (level.solid_area(), boxes(&level, Role::Spawn).len(), boxes(&level, Role::Goal).len()),
        (512.0, 1, 1)
    );
    assert_eq!(level.unused_names, ["Platfrom"]);
}
