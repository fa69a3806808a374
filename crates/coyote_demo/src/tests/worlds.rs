//! The routes of `coyote check`, played in the game.

use clap::Parser;

use super::*;
use crate::cli::Cli;

/// How many times the player fell on the way to the goal.
fn falls_on_route_of(level: &str) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("route.replay");
    let words = [level, "--replay", replay.to_str().unwrap()];
    let check = ["coyote", "check"].iter().chain(&words);
    assert_eq!(coyote_cli::run_with(default(), check, &mut Vec::new()), 0);

    let start =
        Cli::parse_from(["demo"].iter().chain(&words)).resolve(&AssetFolder(default())).unwrap();
    let ticks = start.play.replay.as_ref().unwrap().ticks();
    let mut game = Game::of(game::own_level(start.own_level.unwrap()), |_| {});
    game.world().trigger(start.play);
    game.wait_for(|game| game.count::<With<Player>>() == 1);
    game.until(ticks + 2, |game| game.run().is_over);
    game.run().falls
}

#[test]
fn the_route_through_a_world_finishes_it_with_no_fall() {
    for level in ["fort/fort.world", "mesa.ldtk"] {
        let path = format!("{}/../../assets/examples/{level}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(falls_on_route_of(&path), 0);
    }
}

#[test]
fn so_does_one_that_needs_a_death_and_then_a_ferry() {
    let level = r#"<map width="60" height="20" tilewidth="16" tileheight="16"><objectgroup name="Things">
        <object id="1" type="solid" x="64" y="96" width="256" height="224"/>
        <object id="2" type="solid" x="0" y="304" width="64" height="16"/>
        <object id="3" type="hazard" x="0" y="300" width="8" height="4"/>
        <object id="4" type="pickup" x="40" y="290" width="8" height="8">
          <properties><property name="gives" value="key"/></properties></object>
        <object id="5" type="spawn" x="250" y="96"/>
        <object id="6" type="checkpoint" x="100" y="16" width="16" height="80"/>
        <object id="7" type="solid" x="280" y="0" width="16" height="96">
          <properties><property name="needs" value="key"/></properties></object>
        <object id="8" type="solid" x="330" y="96" width="48" height="8">
          <properties><property name="move_x" value="250"/><property name="move_speed" value="70"/></properties></object>
        <object id="9" type="solid" x="640" y="96" width="100" height="16"/>
        <object id="10" type="goal" x="700" y="80" width="16" height="16"/>
        </objectgroup></map>"#;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pit.tmx");
    std::fs::write(&path, level).unwrap();
    assert_eq!(falls_on_route_of(path.to_str().unwrap()), 1);
}
