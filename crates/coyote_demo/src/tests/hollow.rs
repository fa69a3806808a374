//! The game's own world.

use std::{collections::BTreeSet, fs};

use bevy_coyote::{
    Carrying,
    progress::{InRoom, Inventory},
};
use bevy_coyote_levels::SpawnedRoom;

use super::*;
use crate::{menu::Item, player::Dying};
use KeyCode::*;

const SAVE: &str = "hollow.save.json";

impl Game {
    fn in_world() -> Self {
        let mut game = Self::in_level("hollow");
        game.hold(ArrowRight, 2);
        game
    }

    /// By a room's place among the others, and a tile's in that room, each from the top left.
    fn put_in(&mut self, room: [f32; 2], tile: [f32; 2]) {
        let tiles = Vec2::from(room) * vec2(32.0, 18.0) + Vec2::from(tile) + 0.5;
        self.put(16.0 * vec2(tiles.x, -tiles.y));
        self.frames(3);
    }

    fn room(&mut self) -> String {
        let room = **self.player::<&InRoom>();
        room.and_then(|room| self.world().get::<SpawnedRoom>(room))
            .map_or(default(), |room| room.name.clone())
    }

    fn start_again(&self) -> Self {
        let mut again = Self::with(|data| _ = fs::copy(self.path(SAVE), data.join(SAVE)).unwrap());
        again.start("hollow", None);
        again.frames(5);
        again
    }

    fn has_dash(&mut self) -> bool {
        self.player::<&Abilities>().has(Ability::Dash)
    }

    fn take_dash(&mut self) {
        self.put_in([0.0, 1.0], [5.0, 14.0]);
        self.put_in([0.0, 1.0], [3.0, 13.0]);
        self.frames(SECOND);
    }
}

#[test]
fn the_stored_run_visits_every_room_and_uses_every_move() {
    let mut game = Game::new();
    let replay = game.stored_replay("hollow");
    game.start("hollow", Some(replay.clone()));
    let (mut rooms, mut states, mut has_turned) = (BTreeSet::new(), Vec::new(), false);
    for _ in 0..replay.ticks() {
        game.frames(1);
        rooms.insert(game.room());
        states.push(*game.player::<&MovementState>());
        has_turned |= game.player::<&Body>().falls == CardinalDir::Up;
    }
    assert!(game.run().is_over && has_turned);
    assert_eq!((rooms.len(), game.heard(Cue::Power), game.heard(Cue::Door)), (10, 3, 1));
    for state in [MovementState::Swim, MovementState::Custom, MovementState::Dash] {
        assert!(states.contains(&state), "{state:?}");
    }
}

#[test]
fn the_command_passes_it_with_the_games_own_move() {
    let world = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels/hollow/hollow.world");
    let (words, mut output) =
        (["coyote", "check", world, "--strict", "--soft-locks", "--json"], Vec::new());
    assert_eq!(coyote_cli::run_with(crate::mechanics::moves(), words, &mut output), 0);
    let report: serde_json::Value = serde_json::from_slice(&output).unwrap();
    let things = report["levels"][0]["things"].as_array().unwrap();
    let goal = things.iter().find(|thing| thing["kind"] == "goal").unwrap();
    assert_eq!(goal["needs"], serde_json::json!([["dash", "wall_jump"]]));
}

#[test]
fn a_game_goes_on_from_where_it_was_left_with_its_score_and_its_flag() {
    let mut game = Game::in_world();
    game.put_in([1.0, 0.0], [26.4, 8.0]);
    game.frames(2);
    game.tap(&[KeyR]);
    game.frames(2 * SECOND);
    game.take_dash();
    game.tap(&[Escape]);
    let place = game.position();

    let mut again = game.start_again();
    assert!(again.position().distance(place) < 0.1 && again.has_dash());
    assert_eq!((again.run().coins, again.run().falls, again.run().time.as_secs()), (1, 1, 3));
    again.tap(&[KeyR]);
    again.frames(SECOND);
    assert_eq!((again.room().as_str(), again.heard(Cue::Power)), ("upside", 0));
}

#[test]
fn a_saved_game_outlasts_other_levels_and_a_watched_run_until_a_new_game_is_confirmed() {
    let mut game = Game::in_world();
    game.take_dash();
    game.tap(&[Escape]);
    game.choose(Item::Watch);
    game.frames(10 * SECOND);
    assert!(!game.has_dash());
    game.start("1", None);
    game.hold(ArrowRight, SECOND);
    assert!(game.start_again().has_dash());
    game.start("hollow", None);
    game.frames(5);
    assert!(game.has_dash());

    game.tap(&[Escape]);
    game.choose(Item::Restart);
    assert_eq!(game.chosen(), Item::Back);
    game.choose(Item::NewGame);
    game.frames(5);
    assert_eq!(
        (game.has_dash(), game.room().as_str(), game.run().time),
        (false, "camp", default())
    );
    assert!(!game.start_again().has_dash());
}

#[test]
fn a_saved_game_that_cannot_be_read_is_kept_aside() {
    for text in ["", "{", r#"{"version": 2}"#] {
        let mut game = Game::with(|data| fs::write(data.join(SAVE), text).unwrap());
        game.start("hollow", None);
        game.hold(ArrowRight, 2);
        game.take_dash();
        assert_eq!(fs::read_to_string(game.path("hollow.save.damaged-1.json")).unwrap(), text);
        assert!(game.start_again().has_dash());
    }
}

#[test]
fn a_crate_is_carried_to_the_shelf_and_is_the_step_that_reaches_it() {
    let mut game = Game::in_world();
    game.put_in([3.0, 0.0], [5.0, 12.0]);
    game.tap(&[KeyC]);
    assert!(game.player::<Has<Carrying>>());
    let load = game.player::<&Carrying>()[0];
    game.put_in([3.0, 0.0], [18.0, 13.0]);
    game.hold(Space, SECOND);
    assert_eq!(game.run().coins, 0);

    game.key(ArrowDown, ButtonState::Pressed);
    game.tap(&[KeyC]);
    game.hold(ArrowDown, SECOND);
    let top = game.place_of(load) + vec2(0.0, 15.0);
    game.put(top);
    game.frames(5);
    game.hold(Space, SECOND);
    assert!(game.player::<&Inventory>().count("coin") > 0 && game.run().falls == 0);
}

#[test]
fn roots_hold_the_player_until_down_or_jump_and_plain_rock_does_not() {
    for (column, key, clings) in
        [(27.0, ArrowDown, true), (27.0, Space, true), (30.0, Space, false)]
    {
        let mut game = Game::in_world();
        game.put_in([2.0, 1.0], [column, 8.0]);
        game.hold(Space, SECOND / 2);
        game.frames(SECOND);
        assert_eq!(*game.player::<&MovementState>() == MovementState::Custom, clings);
        game.tap(&[key]);
        game.frames(SECOND);
        assert!(game.player::<&Grounded>().is_grounded());
    }
}

#[test]
fn the_bobcat_climbs_after_the_player_in_its_own_room_only() {
    let mut game = Game::in_world();
    game.put_in([3.0, 2.0], [2.0, 10.0]);
    let (bobcat, _) = game.objects("bobcat").remove(0);
    let home = game.place_of(bobcat);
    game.frames(5 * SECOND);
    assert!(game.place_of(bobcat).distance(home) < 8.0);

    game.put_in([2.0, 2.0], [3.0, 5.0]);
    game.until(15 * SECOND, |game| game.player::<Has<Dying>>());
    game.frames(SECOND);
    assert!(game.room() == "grotto" && game.place_of(bobcat).distance(home) < 8.0);

    game.put(home + vec2(0.0, 16.0));
    game.until(SECOND, |game| game.heard(Cue::Stomp) == 1);
    assert!(game.world().entity(bobcat).contains::<Frozen>() && game.run().falls == 1);
}

#[test]
fn a_game_is_never_saved_in_the_air_or_on_a_lift() {
    for (room, tile) in [([0.0, 0.0], [17.0, 6.0]), ([2.0, 1.0], [7.0, 6.0])] {
        let mut game = Game::in_world();
        game.put_in(room, tile);
        game.frames(SECOND / 4);
        game.tap(&[Escape]);
        assert_eq!(game.run().coins, 1);
        let mut again = game.start_again();
        again.frames(2 * SECOND);
        assert_eq!((again.room().as_str(), again.run().falls), ("camp", 0));
    }
}

#[test]
fn an_edited_room_leaves_the_checkpoint_where_it_was() {
    let folder = "assets/levels/hollow";
    let mut game = Game::with(|data| fs::create_dir(data.join(folder)).unwrap());
    game.start("hollow", None);
    game.frames(2);
    game.take_dash();
    let room = include_str!("../../../../assets/levels/hollow/summit.tmx");
    fs::write(game.path(folder).join("summit.tmx"), room.replace("The Summit", "The Top")).unwrap();
    game.wait_for(|game| game.run().is_practice);
    game.tap(&[KeyR]);
    game.frames(SECOND);
    assert_eq!(game.room(), "upside");
}
