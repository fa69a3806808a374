//! The mapping that is drafted for a level, and what its lines do.

use std::{path::Path, sync::Arc};

use crate::support::*;

fn open(path: &Path, text: &MappingText) -> Vec<Arc<Level>> {
    let mapping = Mapping::from_toml(text.to_string()).unwrap_or_else(|e| panic!("{e}\n{text}"));
    LevelFile::open_with_mapping(path, &mapping).unwrap().levels().to_vec()
}

pub fn draft_of(file: &LevelFile) -> MappingText {
    let mut text = MappingText::default();
    text.list(file.levels().iter().map(|level| &**level));
    text
}

/// Unedited, a draft changes nothing. A line that confirms a role changes only the doubt.
pub fn assert_draft_is_true(file: &LevelFile) {
    let (draft, level, path) = (draft_of(file), &file.levels()[0], file.path());
    for (new, old) in open(path, &draft).iter().zip(file.levels()) {
        assert_eq!((geometry(new), unsure(new)), (geometry(old), unsure(old)), "{path:?}");
    }
    for category in level.unsure() {
        let mut text = draft.clone();
        text.set(&category.name, category.role);
        let answered = &open(path, &text)[0];
        assert!(answered.unsure().iter().all(|c| c.name != category.name), "{path:?} {category}");
        assert!(geometry(answered) == geometry(level), "{path:?} {category}");
    }
}

fn untidy_levels() -> Vec<String> {
    let shaped =
        r#"<tile id="3"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;
    let tiles = tileset(&(tile(0, &[("Collider", "1")]) + &tile(1, &[("Collider", "2")]) + shaped));
    let things = square(r#"type="Door""#)
        + &square(r#"name="vent 1""#)
        + &square("")
        + &square(r#"type="Player""#);
    let exit = square(r#"name="exit" x="40""#) + &square("");
    let platforms = layer("Platforms", "3,3,0,0, 0,0,0,0");
    let doors = square(r#"type="Door""#)
        + &square(r#"type="Door" name="exit""#)
        + &square(r#"name="gate1""#)
        + &square(r#"type="goal" name="gate2""#);
    let signed = tileset(&(tile(0, &[("Collider", "1")]) + &tile(1, &[("Collider", "-1")])));
    let grouped = |group: &str| {
        format!(r#"<group name="{group}">{}</group>"#, layer("Tiles", "3,0,0,0, 0,0,0,0"))
    };
    vec![
        tmx(&(floor() + &objects("Things", &doors) + &grouped("Background") + &grouped("Play"))),
        tmx(&(signed
            + &layer("Collision", "0,2,0,0, 1,1,1,1")
            + &objects("&#x9b;2J", &square("")))),
        tmx(&(tiles.clone()
            + &layer("Collisions", "0,2,0,0, 1,1,1,3")
            + &platforms
            + &objects("Door", &things))),
        tmx(&(tiles.clone()
            + &layer("Main", "0,3,0,0, 4,4,4,4")
            + &platforms
            + &objects("Things", &things))),
        tmx(&(tiles + &layer("Terrain", "0,0,0,3, 4,4,4,4") + &objects("Walls", &exit))),
        tmx(&(floor()
            + &objects("a.b &quot;&#10;[c]#", &(square("") + &square(r#"type="x = '1'&#10;y""#))))),
        ldtk(&["", "", "Platform"], json!([int_grid("Grid", [3, 0, 2, 0, 1, 1, 1, 1])]))
            .to_string(),
    ]
}

#[test]
fn a_draft_changes_nothing_and_each_of_its_lines_decides_just_its_own_things() {
    for text in untidy_levels() {
        let folder = Folder::new();
        let file = LevelFile::open(folder.write("map.tmx", text)).unwrap();
        assert_draft_is_true(&file);
        let level = &file.levels()[0];
        assert!(!level.unsure().is_empty() && !draft_of(&file).to_string().contains('\u{9b}'));
        for category in level.unsure() {
            let mut draft = draft_of(&file);
            draft.set(&category.name, Some(Role::Ladder));
            let ladders = with_role(&open(file.path(), &draft)[0], Role::Ladder);
            assert_eq!(ladders, category.count, "{category}");
        }
    }
}

#[test]
fn a_draft_has_the_unsure_names_first_with_their_counts_and_the_choices() {
    let things = square(r#"type="Player""#) + &square(r#"type="Door""#).repeat(2);
    let folder = Folder::new();
    let file =
        LevelFile::open(folder.write("map.tmx", tmx(&(floor() + &objects("Things", &things)))));
    let text = draft_of(&file.unwrap()).to_string();
    let parts = [
        "version = 1",
        "one_way",
        "ignore",
        "# 2 objects in \"Things\"",
        "\nDoor = \"auto\"",
        "\nPlayer = ",
    ];
    assert!(parts.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
}

#[test]
fn what_is_in_a_mapping_stays_when_it_is_added_to() {
    let level = load(tmx(
        &(floor() + &objects("", &(square(r#"type="Door""#) + &square(r#"type="Key""#))))
    ));
    let old = "# Ours\n[names]\ndoor = 'solid' # heavy\n\n[slopes]\na = [0, 1]\n";
    for old in [
        old,
        &format!("\u{feff}{}", old.replace('\n', "\r\n")),
        "# Ours\nnames = { door = 'solid' } # heavy\nslopes.a = [0, 1]",
        "names.door = 'solid'",
    ] {
        let mut text = MappingText::from_toml(old).unwrap();
        text.list([&*level]);
        assert_eq!(Mapping::from_toml(text.to_string()), Mapping::from_toml(old), "{text}");
        text.set("KEY", Some(Role::Pickup));
        text.reset("Door");
        let text = text.to_string();
        assert_says(&text, &["Key = \"pickup\"", "door = \"auto\""]);
        assert_eq!(
            ["# Ours", "# heavy", "a = [0, 1]"].map(|part| text.contains(part)),
            [old.contains('#'); 3]
        );
    }
}

#[test]
fn slope_codes_are_offered_in_one_line() {
    let slopes = tileset(&(tile(0, &[("slope", "0_2")]) + &tile(1, &[("slope", "2_1")])));
    let map = tmx(&(slopes + &layer("Collision", "0,0,0,0, 1,2,3,0")));
    let mut text = MappingText::default();
    text.list([&*load(&map)]);
    let level = load_mapped(&map, &text.to_string().replace("# slopes =", "slopes ="));
    assert_eq!((level.solid_area(), unsure(&level)), (512.0, vec![]));
}
