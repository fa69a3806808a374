//! No damage to a file makes a parser panic or hang. `COYOTE_MUTATIONS` sets how many are tried.

use crate::{drafts::draft_of, encodings::packed, mappings::VERSION_1, support::*};

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "0.5",
    "1e-40",
    "1e39",
    "1e308",
    "NaN",
    "null",
    "2147483647",
    "-2147483648",
    "4294967295",
    "4294967296",
    "99999999",
];

fn mutate(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..bytes.len());
        let end = (start + random.usize(1..30)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes[start] = random.u8(..),
            1 if end - start < bytes.len() => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            3 => bytes[start] = random.alphanumeric() as u8,
            _ => {
                let Some(first) = (start..bytes.len()).find(|&at| bytes[at].is_ascii_digit())
                else {
                    continue;
                };
                let digits = bytes[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(first..first + digits, NUMBERS[random.usize(..NUMBERS.len())].bytes());
            }
        }
    }
    bytes
}

/// Damages a sample many times over. Both outcomes must come up, or the damage proves little.
fn survive(sample: &str, mut is_read: impl FnMut(&[u8]) -> bool) {
    assert!(is_read(sample.as_bytes()));
    let rounds = std::env::var("COYOTE_MUTATIONS").map_or(1000, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(5);
    let read = (0..rounds).filter(|_| is_read(&mutate(sample, &mut random))).count();
    assert!(read > 0 && read < rounds, "{read} of {rounds} were read");
}

/// Whatever loads must be fit to play.
fn plays(path: &std::path::Path) -> bool {
    let Ok(file) = LevelFile::open(path) else { return false };
    let tick = Time::<Fixed>::default().timestep();
    for level in file.levels() {
        let (mut solids, zones) = (level.to_solids(), level.to_zones());
        assert!(level.solid_area().is_finite());
        assert!(level.caveats().all(|category| category.to_caveat().areas.len() <= category.count));
        assert_eq!(solids.iter().count(), level.solids.len());
        let mut actor = Actor::character(
            Body::new(12.0, 16.0),
            level.spawn_position(Vec2::ONE).unwrap_or_default(),
        );
        solids.advance(tick);
        step(&mut actor, &Rules::new(&default(), tick), &solids);
        zones.sense(&mut actor, |_| {});
    }
    assert_eq!(Mapping::from_toml(draft_of(&file).to_string()), Ok(Mapping::default()));
    true
}

const TILESET: &str = r#"<tileset name="a" tilewidth="16" tileheight="16"><tileoffset x="0" y="0"/>
<tile id="0" type="solid"><image width="16" height="16"/><objectgroup><object x="0" y="16" rotation="0"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
<tile id="1" type="spikes"><objectgroup><object y="8" width="16" height="8"><ellipse/></object></objectgroup></tile></tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="a.tsx"/><object gid="1" width="16" height="8" rotation="10"/></template>"#;

fn xml_map() -> String {
    let lift = properties(&[("move_x", "16"), ("move_speed", "20"), ("grip", "0.5")]);
    let things = format!(
        r#"<object id="1" type="solid" x="3" y="4" width="9" height="5">{lift}</object><object id="2" template="a.tx" x="5" y="9"/>
        <object id="3" type="spawn" x="8" y="8"/><object type="solid" x="1" y="2"><polygon points="0,0 20,0 20,20 10,10 0,20"/></object>"#
    );
    let layers = ["zlib", "gzip", "zstd"].map(|form| {
        layer("Collision", &packed(&[1, 2, 3, 0, 0, 3, 2, 1], form))
            .replace("\"csv\"", &format!(r#""base64" compression="{form}""#))
    });
    let chunked = layer(
        "Walls",
        r#"<chunk x="-2" y="0" width="2" height="1">3,1</chunk><chunk x="4" y="2" width="1" height="1"><tile gid="3"/></chunk>"#,
    );
    let group = format!(r#"<group offsetx="1">{}{chunked}</group>"#, layers.concat());
    tmx(&(r#"<tileset firstgid="1" source="a.tsx"/>"#.to_owned() + &group + &objects("", &things)))
}

fn survive_as(name: &str, sample: &str, opened: &str) {
    let folder = Folder::new();
    folder.write("a.tsx", TILESET);
    folder.write("a.tx", TEMPLATE);
    folder.write("map.tmx", xml_map());
    survive(sample, |bytes| {
        folder.write(name, bytes);
        plays(&folder.0.path().join(opened))
    });
}

#[test]
fn tiled_xml() {
    survive_as("map.tmx", &xml_map(), "map.tmx");
}

#[test]
fn tilesets_and_templates() {
    survive_as("a.tsx", TILESET, "map.tmx");
    survive_as("a.tx", TEMPLATE, "map.tmx");
}

#[test]
fn tiled_projects() {
    let members = json!([{ "name": "grip", "type": "float", "value": 2 },
        { "name": "body", "type": "class", "propertyType": "solid", "value": { "bounce": 1 } }]);
    let sample = json!({ "propertyTypes": [{ "name": "solid", "members": members }] }).to_string();
    let folder = Folder::new();
    let map = folder.write("map.tmx", tmx(&objects("", &square(r#"type="solid""#))));
    survive(&sample, |bytes| {
        folder.write("game.tiled-project", bytes);
        plays(&map) && LevelFile::open(&map).unwrap().levels()[0].warnings.is_empty()
    });
}

#[test]
fn tiled_json() {
    let map = json!({
        "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": true,
        "tilesets": [{ "firstgid": 1, "source": "a.tsx" }],
        "layers": [
            { "type": "tilelayer", "name": "Ground", "offsety": 2, "chunks": [{ "x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 2, 3, 0] }] },
            { "type": "objectgroup", "objects": [
                { "id": 1, "type": "ladder", "x": 1, "y": 2, "width": 3, "height": 4, "rotation": 5, "properties": [
                    { "name": "move_path", "type": "object", "value": 2 }, { "name": "move_speed", "value": 5 }] },
                { "id": 2, "type": "one_way", "polyline": [{ "x": 0, "y": 0 }, { "x": 5, "y": 1 }] },
                { "id": 3, "gid": 2, "x": 7, "y": 7, "width": 8, "height": 8 },
            ]},
        ],
    });
    survive_as("map.tmj", &map.to_string(), "map.tmj");
}

#[test]
fn ldtk_json() {
    let fields = json!([{ "__identifier": "move_path", "__value": [{ "cx": 1, "cy": 1 }] }, { "__identifier": "move_speed", "__value": 3 }]);
    let lift = json!({ "__identifier": "Solid", "__pivot": [0.5, 1], "px": [8, 8], "width": 8, "height": 4, "fieldInstances": fields });
    let layers = json!([
        int_grid("Collisions", [1, 2, 0, 0, 1, 1, 1, 1]),
        ldtk_layer("Entities", "Entities", "entityInstances", json!([lift])),
        ldtk_layer("Spikes", "Tiles", "gridTiles", json!([{ "px": [16, 16], "t": 5, "f": 1 }])),
    ]);
    survive_as("map.ldtk", &ldtk(&["rock", "ladder"], layers).to_string(), "map.ldtk");
}

#[test]
fn mappings_tunings_and_replays() {
    survive(VERSION_1, |bytes| Mapping::from_toml(bytes).is_ok());
    survive(&Tuning::default().to_toml(), |bytes| Tuning::from_toml(bytes).is_ok());
    let replay = "version 1\nhz 60\nstart 1 2\nsize 3 4\nelapsed 5\nwithout dash\n30 right # é\n2 x=0.5 jump tap_dash\n20\n";
    survive(replay, |bytes| {
        Replay::from_text(bytes)
            .inspect(|replay| {
                assert_eq!(Replay::from_text(replay.to_string()).as_ref(), Ok(replay))
            })
            .is_ok()
    });
}

#[test]
fn worlds_and_saved_games() {
    let folder = Folder::new();
    let way = crate::rooms::thing(1, "", 8, &[("leads_to", "r0"), ("needs", "key")]);
    let path = crate::rooms::write_row(&folder, &["", &way]);
    let mut game = crate::rooms::Game::new(&folder);
    survive(crate::saves::VERSION_1, |bytes| {
        let saved = SavedGame::from_json(bytes).map(|saved| game.command(saved));
        game.app.update();
        assert!(game.position().is_finite());
        saved.is_ok()
    });
    drop(game);

    let pattern = json!({ "regexp": r"(\d)?r(\d)\.tmx", "multiplierX": 320, "offsetY": 9 });
    let maps = json!([{ "fileName": "r0.tmx", "x": 5, "y": 7, "width": 320, "height": 64 }, { "fileName": "r1.tmx", "x": 325 }]);
    folder.write("4r1.tmx", crate::rooms::corridor(""));
    survive(&json!({ "maps": maps, "patterns": [pattern] }).to_string(), |bytes| {
        folder.write("game.world", bytes);
        let tick = |world: WorldFile| world.to_simulation(crate::rooms::rules()).tick().len();
        WorldFile::open(&path).map(tick).is_ok()
    });
}
