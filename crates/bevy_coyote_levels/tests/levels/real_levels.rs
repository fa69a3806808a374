//! Other people's levels, from the folder that `COYOTE_REAL_LEVELS` names. Each is kept there as
//! `OWNER__REPO/path`. The counts are model-labelled, for each file's first level.

use std::path::{Path, PathBuf};

use bevy_coyote_levels::Role::{Goal, Hazard, Ladder, OneWay, Solid, Spawn};

use crate::{
    drafts::{assert_draft_is_true, draft_of},
    support::*,
};

/// How many tiles or objects a layer has of a role. With `None`, of any role or none. An empty
/// layer name stands for all the layers.
type Count = (&'static str, Option<Role>, usize);

const PLAYER: Count = ("", Some(Spawn), 1);
const EXIT: Count = ("", Some(Goal), 1);

const fn solid(count: usize) -> Count {
    ("", Some(Solid), count)
}

const fn filled(count: usize) -> Count {
    ("", None, count)
}

/// The end of a path, the number of levels, the first one's size in cells, and its counts.
#[rustfmt::skip]
const ROWS: &[(&str, usize, [u32; 2], &[Count])] = &[
    ("samples/Typical_2D_platformer_example.ldtk", 4, [53, 21], &[solid(636), ("", Some(Ladder), 21), PLAYER, ("", Some(Goal), 0)]),
    ("WorldMap_GridVania_layout.ldtk", 21, [32, 16], &[solid(322), ("Collisions", None, 334), PLAYER]),
    ("0.9.3/Typical_2D_platformer_example.ldtk", 3, [53, 21], &[solid(650), ("", Some(Ladder), 22), PLAYER]),
    ("SeparateLevelFiles.ldtk", 3, [15, 15], &[solid(18)]),
    ("Test_file_for_API_showing_all_features.ldtk", 4, [43, 36], &[solid(36)]),
    ("multiWorldsTest.ldtk", 13, [16, 16], &[solid(14)]),
    ("entityLayerOffsets.ldtk", 2, [9, 11], &[solid(4)]),
    ("assets/Typical_2D_platformer_example.ldtk", 3, [53, 21], &[solid(642), ("", Some(Ladder), 22), PLAYER]),
    ("world.ldtk", 10, [43, 30], &[solid(669), PLAYER, EXIT]),
    ("sandbox.tmx", 1, [79, 45], &[solid(18), PLAYER, EXIT]),
    ("sandbox2.tmx", 1, [80, 31], &[solid(32), ("", Some(Hazard), 4), PLAYER, EXIT]),
    ("demo.tmx", 1, [32, 16], &[solid(103), ("Terrain", None, 107), ("", Some(Hazard), 1), PLAYER]),
    ("Level1.tmx", 1, [20, 12], &[solid(3), PLAYER, EXIT]),
    ("Level2.tmx", 1, [30, 12], &[solid(5), PLAYER, EXIT]),
    ("MapTemplate.tmx", 1, [100, 24], &[solid(332), ("", Some(Hazard), 39), ("", Some(Goal), 13), ("", Some(OneWay), 44)]),
    ("map1.tmx", 1, [54, 30], &[solid(13), ("", Some(OneWay), 6), PLAYER, EXIT]),
    ("map1.json", 1, [54, 30], &[solid(13), ("", Some(OneWay), 6), PLAYER, EXIT]),
    ("level1.tmj", 1, [91, 29], &[solid(341), ("", Some(OneWay), 9), ("", Some(Ladder), 11), ("main", Some(Hazard), 18), PLAYER, EXIT]),
    ("level2.tmj", 1, [58, 25], &[solid(243), ("", Some(OneWay), 34), PLAYER, EXIT]),
    ("platformer.tmx", 1, [40, 20], &[solid(147), ("", Some(Hazard), 69), PLAYER]),
    ("level.tmx", 1, [47, 13], &[("Ground", Some(Solid), 198), ("Ground", Some(Hazard), 4), ("Lava", Some(Hazard), 141), PLAYER]),
    ("tiled_csv.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64_external.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64_gzip.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64_zlib.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64_zstandard.tmx", 1, [100, 100], &[filled(161)]),
    ("tiled_base64_zlib_infinite.tmx", 1, [64, 64], &[filled(2304 + 273 + 3)]),
    ("tiled_xml.tmx", 1, [100, 100], &[filled(70)]),
    ("tiled_flipped.tmx", 1, [2, 2], &[filled(4)]),
    ("tiled_group_layers.tmx", 1, [8, 8], &[filled(27)]),
    ("tiled_object_template.tmx", 1, [3, 3], &[filled(9)]),
    ("tiled_object_capsule.tmx", 1, [2, 2], &[filled(0)]),
    ("ldk_tiled_export.tmx", 1, [8, 8], &[filled(12)]),
    ("orthogonal/infinite.tmx", 1, [32, 32], &[("Tile Layer 1", None, 195)]),
    ("orthogonal/group_layers.tmx", 1, [10, 10], &[("Tile Layer 1", None, 56)]),
];

fn level_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_level = |path: &PathBuf| {
        path.extension()
            .is_some_and(|end| ["tmx", "tmj", "json", "ldtk"].map(Some).contains(&end.to_str()))
    };
    paths
        .flat_map(|path| if path.is_dir() { level_files(&path) } else { vec![path] })
        .filter(is_level)
        .collect()
}

fn real_files() -> Vec<LevelFile> {
    let folder = std::env::var_os("COYOTE_REAL_LEVELS").expect("COYOTE_REAL_LEVELS is not set");
    level_files(folder.as_ref()).iter().map(|path| LevelFile::open(path).unwrap()).collect()
}

/// The end of a path, the lines of its draft that are answered, and the counts that it has then.
type Answered = (&'static str, &'static [(&'static str, Role)], &'static [(Role, usize)]);

#[rustfmt::skip]
const ANSWERS: &[Answered] = &[
    ("LDtkMonogameExample.ldtk", &[("Level/Shelf", OneWay)], &[(Solid, 70), (OneWay, 7), (Spawn, 1), (Goal, 0)]),
    ("level-1.json", &[], &[(Solid, 6), (OneWay, 0), (Hazard, 0), (Spawn, 1), (Goal, 1)]),
    ("level_easy.tmx", &[("Decoration 2/solid=true", Solid), ("Decoration 1/spike=true", Hazard)], &[(Solid, 2147), (Hazard, 448), (Spawn, 1), (Goal, 1)]),
    ("Level_1.tmx", &[("Collisions/Collider=2", Hazard)], &[(Solid, 1091), (Hazard, 118)]),
    ("level.tmx", &[("Celebration", Goal)], &[(Spawn, 1), (Goal, 1)]),
];

#[test]
#[ignore = "needs COYOTE_REAL_LEVELS"]
fn every_real_level_has_few_doubts_and_a_few_lines_of_its_draft_answer_them() {
    let files = real_files();
    for file in &files {
        assert_draft_is_true(file);
        for level in file.levels() {
            assert!(level.unsure().len() <= 14, "{} {:?}", file.title_of(level), unsure(level));
        }
    }
    for &(end, answers, counts) in ANSWERS {
        let file = files.iter().find(|file| file.path().ends_with(end)).expect(end);
        let mut draft = draft_of(file);
        for &(name, role) in answers {
            assert!(unsure(&file.levels()[0]).iter().any(|row| row.0 == name), "{end} {name}");
            draft.set(name, Some(role));
        }
        let mapping = Mapping::from_toml(draft.to_string()).unwrap();
        let file = LevelFile::open_with_mapping(file.path(), &mapping).unwrap();
        for &(role, count) in counts {
            assert_eq!(with_role(&file.levels()[0], role), count, "{end} {role:?}");
        }
    }
}

#[test]
#[ignore = "needs COYOTE_REAL_LEVELS"]
fn every_real_level_loads_with_its_counts() {
    let files = real_files();
    let find = |end: &str| files.iter().find(|file| file.path().ends_with(end)).expect(end);
    for &(end, levels, cells, counts) in ROWS {
        let level = &find(end).levels()[0];
        assert_eq!(
            (find(end).levels().len(), (level.size / level.tile_size).ceil().as_uvec2()),
            (levels, cells.into()),
            "{end}"
        );
        for &(layer, role, expected) in counts {
            let has_role = |f: &Finding| {
                if role.is_some() {
                    f.role == role
                } else {
                    f.unit == bevy_coyote_levels::FindingUnit::Tile
                }
            };
            assert_eq!(
                count(level, |f| has_role(f) && ["", &f.layer].contains(&layer)),
                expected,
                "{end} {layer} {role:?}"
            );
        }
    }

    let levels_with = |role| {
        find("world.ldtk")
            .levels()
            .iter()
            .filter(|level| level.objects_with(role).count() > 0)
            .count()
    };
    assert_eq!((levels_with(Spawn), levels_with(Goal)), (10, 8));
    assert_eq!(shapes(&find("map1.tmx").levels()[0]), shapes(&find("map1.json").levels()[0]));
    assert_eq!(find("MapTemplate.tmx").levels()[0].solid_area(), 332.0 * 32.0 * 32.0);
    let sunny = LevelFile::open_with_mapping(
        find("level1.tmj").path(),
        &Mapping::from_toml(
            draft_of(find("level1.tmj")).to_string().replace("# slopes =", "slopes ="),
        )
        .unwrap(),
    )
    .unwrap();
    assert_eq!(count(&sunny.levels()[0], |finding| finding.role == Some(Solid)), 341 + 12);
}
