//! Assets that are edited in play, and the command line.

use std::fs;

use clap::Parser;

use super::*;
use crate::{assets::EMBEDDED, cli::Cli};

fn built_in(path: &str) -> &'static str {
    EMBEDDED.get_file(path).unwrap().contents_utf8().unwrap()
}

#[test]
fn an_edited_level_reloads_around_the_player() {
    let mut game = Game::in_level("1");
    game.hold(KeyCode::ArrowRight, 10);
    game.frames(SECOND);
    let (place, level) = (game.position(), built_in("levels/1-dunes.tmx"));
    let edit =
        r#"<objectgroup name="more"><object id="9999" type="beetle" x="900" y="9"/></objectgroup>"#;
    let beetles = game.objects("beetle").len();
    let edited = level.replace("</map>", &format!("{edit}</map>"));
    fs::write(game.path("assets/levels/1-dunes.tmx"), edited).unwrap();
    game.wait_for(|game| game.objects("beetle").len() == beetles + 1);
    assert_eq!(game.position(), place);
    game.finish_level();
    assert!(game.resource::<Save>().best_times.is_empty(), "the run was in two different levels");
}

#[test]
fn a_saved_tuning_applies_from_the_first_tick_and_reloads() {
    let with_speed = |speed| built_in("player.tuning.toml").replace("speed = 130", speed);
    let file = "assets/player.tuning.toml";
    let mut game = Game::with(|data| fs::write(data.join(file), with_speed("speed = 90")).unwrap());
    game.start("1", None);
    assert_eq!(game.resource::<DefaultTuning>().run.speed, 90.0);
    fs::write(game.path(file), with_speed("speed = 200")).unwrap();
    game.wait_for(|game| game.resource::<DefaultTuning>().run.speed == 200.0);
}

#[test]
fn a_damaged_tuning_leaves_the_built_in_one() {
    let mut game =
        Game::with(|data| fs::write(data.join("assets/player.tuning.toml"), "[").unwrap());
    game.start("1", None);
    game.frames(10);
    assert_eq!(game.resource::<DefaultTuning>().run.speed, 130.0);
}

#[test]
fn a_level_that_is_broken_at_the_start_plays_once_it_is_mended() {
    let file = "assets/levels/1-dunes.tmx";
    let mut game = Game::with(|data| fs::write(data.join(file), "<map").unwrap());
    game.world().trigger(Play::level(0));
    let level = game.resource::<Levels>()[0].root.as_level().unwrap().file.id();
    game.wait_for(|game| game.resource::<AssetServer>().load_state(level).is_failed());
    fs::write(game.path(file), built_in("levels/1-dunes.tmx")).unwrap();
    game.wait_for(|game| game.count::<With<Player>>() == 1);
}

#[test]
fn the_command_line_finds_the_level() {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
    let resolve = |words: &[&str]| {
        let words = ["demo"].iter().chain(words).map(|word| word.replace("ASSETS", assets));
        let start = Cli::parse_from(words).resolve(&AssetFolder(assets.into()))?;
        Ok::<_, String>((start.play.level, start.own_level.is_some()))
    };
    assert_eq!(resolve(&[]), Ok((0, false)));
    assert_eq!(resolve(&["--level", "2"]), Ok((1, false)));
    assert_eq!(resolve(&["--level", "Canyon"]), Ok((3, false)));
    assert_eq!(resolve(&["--replay", "ASSETS/replays/3-river.replay"]), Ok((2, false)));
    assert_eq!(resolve(&["ASSETS/levels/5-home.tmx"]), Ok((4, false)));
    assert_eq!(resolve(&["--level", "hollow"]), Ok((6, false)));
    assert_eq!(resolve(&["ASSETS/levels/hollow/hollow.world"]), Ok((6, false)));
    assert_eq!(resolve(&["ASSETS/levels/hollow/hollow.world", "--level", "lair"]), Ok((0, true)));
    assert_eq!(resolve(&["ASSETS/examples/mesa.tmx"]), Ok((0, true)));
    assert_eq!(resolve(&["ASSETS/examples/mesa.ldtk"]), Ok((2, true)), "its two rooms join");
    assert_eq!(resolve(&["ASSETS/examples/mesa.ldtk", "--level", "Gorge"]), Ok((1, true)));
    assert_eq!(resolve(&["ASSETS/examples/fort/fort.world", "--level", "well"]), Ok((0, true)));
    assert!(resolve(&["--level", "9"]).unwrap_err().contains("1-dunes, 2-slopes"));
    assert!(resolve(&["--replay", "nowhere.replay"]).unwrap_err().starts_with("nowhere.replay: "));
}

#[test]
fn a_role_that_is_picked_is_saved_and_is_there_at_the_next_start() {
    use bevy_coyote_levels::Role;

    use crate::own_level::OwnLevel;
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let map = |extra: &str| {
        let door = r#"<objectgroup><object type="Door" width="8" height="8"/></objectgroup>"#;
        format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{extra}{door}</map>"#)
    };
    write("bare.tmx", &map(""));
    write(
        "named.tmx",
        &map(r#"<properties><property name="mapping" value="ours.toml"/></properties>"#),
    );
    write("ours.toml", "# Ours\n[names]\nKey = 'pickup'\n");
    for (level, mapping) in [("bare.tmx", "bare.mapping.toml"), ("named.tmx", "ours.toml")] {
        let open = || OwnLevel::open(folder.path().join(level), None).unwrap();
        let (mut own, before) = (open(), open().levels().next().unwrap().clone());
        own.edit_mapping(&before, |text| text.set(&before.unsure()[0].name, Some(Role::Solid)))
            .unwrap();
        for own in [own, open()] {
            assert_eq!(own.levels().next().unwrap().solid_area(), 64.0);
        }
        assert!(folder.path().join(mapping).exists());
    }
    assert!(fs::read_to_string(folder.path().join("ours.toml")).unwrap().contains("# Ours"));
}
