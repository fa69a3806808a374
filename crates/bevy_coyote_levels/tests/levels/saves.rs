//! Saved games.

use std::fs;

use crate::rooms::*;

pub const VERSION_1: &str = include_str!("../samples/version-1.save.json");

fn second_room() -> String {
    [
        thing(1, "", 50, &[("gives", "key, key, dash")]),
        thing(2, "", 150, &[("needs", "key"), ("spends", "1")]),
        thing(3, "checkpoint", 250, &[]),
    ]
    .concat()
}

fn castle() -> Folder {
    let folder = Folder::new();
    write_row(&folder, &["", &second_room(), ""]);
    folder
}

/// As a game does at its start, before anything has been read.
fn resumed(folder: &Folder, text: &str) -> Game {
    let mut game = Game::unloaded(folder);
    game.command(SavedGame::from_json(text).unwrap());
    game.wait_for_rooms();
    game
}

#[test]
fn a_game_is_saved_and_loaded_in_one_call_each() {
    let folder = castle();
    let (path, mut game) = (folder.0.path().join("saves/slot.json"), Game::new(&folder));
    game.command(LoadGame::from(&path));
    game.run_to(700.0);
    game.command(SaveGame::to(&path));

    let mut later = Game::unloaded(&folder);
    later.command(LoadGame::from(&path));
    later.command(SaveGame::to(&path));
    later.wait_for_rooms();
    assert_eq!((later.position(), later.rooms()), (game.position(), game.rooms()));
    assert_eq!(SavedGame::of(later.world()), SavedGame::of(game.world()));
    assert_eq!(SavedGame::open(&path).unwrap(), SavedGame::of(game.world()));
}

#[test]
fn loading_in_play_shuts_what_was_opened_since() {
    let folder = castle();
    let mut game = Game::new(&folder);
    game.run_to(330.0);
    let saved = SavedGame::of(game.world());
    game.run_to(500.0);
    game.command(saved);
    assert_eq!(
        (game.get::<Inventory>(), game.get::<Abilities>().has(Ability::Dash)),
        (&default(), false)
    );
    game.put(440.0);
    assert_eq!(game.run_to(600.0), 464.0);
}

#[test]
fn version_1_opens_whole_however_its_text_was_saved() {
    let folder = castle();
    let mut game = resumed(&folder, &format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")));
    assert_eq!(
        (game.position(), game.get::<Respawn>().position),
        (vec2(740.0, 24.0), Some(vec2(578.0, 24.0)))
    );
    assert_eq!(*game.get::<Abilities>(), Abilities::ALL.without(Ability::Glide));
    assert_eq!(SavedGame::of(game.world()), SavedGame::from_json(VERSION_1).unwrap());
    assert!(game.run_to(330.0) < 330.0);
    assert_eq!(game.get::<Inventory>().count("key"), 1);
}

#[test]
fn a_save_still_opens_after_its_rooms_were_edited() {
    let place_after = |edit: &dyn Fn(&Folder)| {
        let folder = castle();
        edit(&folder);
        let game = resumed(&folder, VERSION_1);
        assert_eq!(game.get::<Inventory>().count("key"), 1);
        game.position().x
    };
    assert_eq!(
        place_after(&|folder| _ =
            write_world(folder, &[("r2", -320, -64), ("r0", 0, -64), ("r1", 320, -64)])),
        -220.0
    );
    assert_eq!(
        place_after(&|folder| _ = folder.write("r2.tmx", room(&vec!["#".repeat(20); 4], ""))),
        578.0
    );
    assert_eq!(
        place_after(&|folder| _ = folder.write("r2.tmx", corridor(&thing(1, "hazard", 96, &[])))),
        578.0
    );
    assert_eq!(
        place_after(&|folder| _ = write_row(folder, &["", &thing(3, "checkpoint", 10, &[])])),
        338.0
    );
    assert_eq!(place_after(&|folder| _ = write_row(folder, &[""])), 24.0);
}

#[test]
fn two_players_get_their_own_things_back_with_no_world() {
    let new_game = |names: [&str; 2]| {
        let mut app = crate::in_a_game::game(&Folder::new(), default());
        let players = names.map(|name| {
            app.world_mut().spawn((BODY, Inventory::default(), SaveId::new(name))).id()
        });
        (app, players)
    };
    let (mut app, [red, _]) = new_game(["red", "blue"]);
    app.world_mut()
        .entity_mut(red)
        .insert(Position(vec2(7.5, -9.0)))
        .get_mut::<Inventory>()
        .unwrap()
        .add("\"ключ\"", 3);
    let text = SavedGame::of(app.world_mut()).to_json();
    let (mut app, [blue, red]) = new_game(["blue", "red"]);
    SavedGame::from_json(text).unwrap().apply(app.world_mut());
    let read = |player| {
        (
            app.world().get::<Position>(player).unwrap().0,
            app.world().get::<Inventory>(player).unwrap().count("\"ключ\""),
        )
    };
    assert_eq!([red, blue].map(read), [(vec2(7.5, -9.0), 3), (Vec2::ZERO, 0)]);
}

#[test]
fn a_file_that_cannot_be_read_changes_nothing_and_is_not_lost() {
    let folder = castle();
    let mut game = Game::new(&folder);
    let cases = [
        (VERSION_1.replace(r#""version": 1"#, r#""version": 2"#), "version"),
        (VERSION_1[..99].to_owned(), "cut off"),
        ("7".to_owned(), "a saved game"),
    ];
    for ((text, cause), number) in cases.into_iter().zip(1..) {
        let path = folder.write("slot.json", &text);
        assert_says(&SavedGame::open(&path).unwrap_err().to_string(), &["slot.json", cause]);
        game.command(LoadGame::from(&path));
        assert_eq!(game.position().x, 24.0);
        game.command(SaveGame::to(&path));
        assert!(SavedGame::open(&path).is_ok());
        assert_eq!(
            fs::read_to_string(folder.0.path().join(format!("slot.json.unreadable-{number}")))
                .unwrap(),
            text
        );
    }
}

fn has_dash(game: &Game) -> bool {
    game.get::<Abilities>().has(Ability::Dash)
}

fn root_of(game: &mut Game) -> Entity {
    let world = game.world();
    world.query_filtered::<Entity, With<WorldRoot>>().single(world).unwrap()
}

#[test]
fn a_found_move_outlasts_a_save_without_its_room_and_a_move_that_was_taken_away_stays_so() {
    let folder = castle();
    folder.write("r1.tmx", "<map");
    let saved = SavedGame::of(resumed(&folder, VERSION_1).world()).to_json();
    let mut game = resumed(&castle(), &saved);
    assert!(has_dash(&game));
    game.app.world_mut().entity_mut(game.hero).insert(Abilities::NONE);
    assert!(!has_dash(&resumed(&castle(), &SavedGame::of(game.world()).to_json())));
}

#[test]
fn a_save_after_the_world_or_the_player_is_despawned_loses_nothing() {
    let folder = castle();
    let (path, mut game) = (folder.0.path().join("slot.json"), resumed(&folder, VERSION_1));
    for entity in [root_of(&mut game), game.hero] {
        game.world().despawn(entity);
        game.command(SaveGame::to(&path));
        let later = resumed(&folder, &fs::read_to_string(&path).unwrap());
        assert_eq!((later.position().x, has_dash(&later)), (740.0, true));
    }
}

#[test]
fn rooms_whose_names_differ_by_a_minus_are_told_apart() {
    let folder = Folder::new();
    folder.write("map_1.tmx", corridor(&thing(1, "spawn", 16, &[])));
    folder.write("map_-1.tmx", corridor(""));
    write_world(&folder, &[("map_1", 0, -64), ("map_-1", 320, -64)]);
    let mut game = Game::new(&folder);
    game.put(500.0);
    assert_eq!(resumed(&folder, &SavedGame::of(game.world()).to_json()).position().x, 500.0);
}

#[test]
fn an_explorer_in_a_single_level_is_loaded_and_saved() {
    let folder = castle();
    let mut app = crate::in_a_game::game(&folder, default());
    let level = LevelRoot::new(app.world().load_asset("r0.tmx"));
    app.world_mut().spawn(level);
    let hero = app.world_mut().spawn((BODY, Explorer::default())).id();
    let text = r#"{ "version": 1, "used": [], "players": [
        { "items": { "key": 1 }, "place": { "position": [99, 24], "falls": "down" } }] }"#;
    SavedGame::from_json(text).unwrap().apply(app.world_mut());
    until(&mut app, |world| world.get::<Inventory>(hero).unwrap().count("key") == 1);
    assert_eq!(app.world().get::<Position>(hero).unwrap().0, vec2(99.0, 24.0));
    app.world_mut().get_mut::<Inventory>(hero).unwrap().add("gem", 1);
    assert_says(&SavedGame::of(app.world_mut()).to_json(), &["gem", "99"]);
}

#[test]
fn a_new_game_starts_with_nothing_in_play_or_while_a_save_waits() {
    let folder = castle();
    let mut waiting = Game::unloaded(&folder);
    waiting.command(SavedGame::from_json(VERSION_1).unwrap());
    let after_a_tick = |mut game: Game| {
        game.wait_for_rooms();
        game.app.update();
        SavedGame::of(game.world())
    };
    let fresh = after_a_tick(Game::new(&folder));
    for mut game in [waiting, resumed(&folder, VERSION_1)] {
        game.command(NewGame);
        assert_eq!(after_a_tick(game), fresh);
    }
}

#[test]
fn a_game_may_be_loaded_in_the_frame_that_changes_the_world() {
    let folder = castle();
    fs::copy(folder.0.path().join("game.world"), folder.0.path().join("other.world")).unwrap();
    for file in ["game.world", "other.world"] {
        let mut game = Game::new(&folder);
        let (old, new) = (root_of(&mut game), WorldRoot::new(game.world().load_asset(file)));
        game.command(SavedGame::from_json(VERSION_1).unwrap());
        game.world().entity_mut(old).insert(new);
        until(&mut game.app, |world| {
            world
                .get::<SpawnedWorld>(old)
                .is_some_and(|world| WorldFile::path(world).ends_with(file))
        });
        assert_eq!(game.position().x, 740.0);
    }
}
