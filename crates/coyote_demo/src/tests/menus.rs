//! Pausing, and going from level to level.

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};

use super::*;
use crate::menu::{Item, Menu, Page};
use KeyCode::*;

impl Game {
    pub(super) fn chosen(&self) -> Item {
        let menu = self.resource::<Menu>();
        menu.items(self.resource(), self.run())[menu.cursor]
    }

    fn go_to(&mut self, item: Item) {
        let found = (0..10).any(|_| {
            self.tap(&[ArrowDown]);
            self.chosen() == item
        });
        assert!(found, "the menu has no {item:?}");
    }

    pub(super) fn choose(&mut self, item: Item) {
        self.go_to(item);
        self.tap(&[Enter]);
    }
}

#[test]
fn a_pause_stops_the_world_and_the_clock_and_resuming_is_no_jump() {
    let mut game = Game::in_level("1");
    game.hold(ArrowRight, 10);
    game.tap(&[Escape]);
    let (lift, _) = game.objects("lift").remove(0);
    let state = |game: &mut Game| (game.position(), game.place_of(lift), game.run().time);
    let paused = state(&mut game);
    game.hold(ArrowRight, SECOND);
    assert_eq!(state(&mut game), paused);

    game.hold(Space, 6);
    assert!(game.run().time > paused.2);
    assert!(game.player::<&Grounded>().is_grounded());
}

#[test]
fn each_goal_leads_to_the_next_level_and_the_last_ends_the_game() {
    let mut game = Game::in_level("1");
    for level in 0..4 {
        game.finish_level();
        assert_eq!(game.chosen(), Item::Next(level + 1));
        game.tap(&[Enter]);
        game.wait_for(|game| game.count::<With<Player>>() == 1);
        assert_eq!((game.run().level, game.run().is_over), (level + 1, false));
        assert_eq!(game.objects("goal").len(), 1);
    }
    game.finish_level();
    assert_eq!((game.resource::<Menu>().page, game.chosen()), (Page::Results, Item::Level(6)));
    assert_eq!(Save::open(game.path("save.toml")).best_times.len(), 5);
}

#[test]
fn restart_puts_everything_back() {
    let mut game = Game::in_level("1");
    let (start, entities) = (game.position(), game.count::<With<Transform>>());
    for class in ["coin", "checkpoint"] {
        game.put_at(class, Vec2::ZERO);
        game.hold(ArrowRight, 2);
    }
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.tap(&[Escape]);
    game.choose(Item::Restart);
    assert!(!game.resource::<Time<Virtual>>().is_paused());
    assert_eq!((game.position(), game.count::<With<Transform>>()), (start, entities));
    assert_eq!((game.run().coins, game.run().time), default());
}

#[test]
fn the_menu_picks_a_level_plays_its_replay_keeps_the_volume_and_quits() {
    let mut game = Game::in_level("1");
    game.tap(&[Escape]);
    game.choose(Item::Levels);
    game.choose(Item::Level(5));
    game.wait_for(|game| game.objects("ruler").len() >= 2);

    game.tap(&[Escape]);
    game.choose(Item::Watch);
    let start = game.position();
    game.frames(2 * SECOND);
    assert!(game.run().is_replay && game.position().x > start.x);

    game.tap(&[Escape]);
    game.choose(Item::Options);
    game.go_to(Item::Volume);
    game.tap(&[ArrowLeft, ArrowLeft]);
    game.go_to(Item::Music);
    game.tap(&[ArrowRight, Escape]);
    let save = Save::open(game.path("save.toml"));
    assert_eq!((save.volume, save.music, game.chosen()), (5, 6, Item::Options));
    game.choose(Item::Quit);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn a_gamepad_works_the_menu() {
    let mut game = Game::in_level("1");
    let pad = game.world().spawn(Gamepad::default()).id();
    let press = |game: &mut Game, button| {
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(pad, button, value);
            game.world().write_message(RawGamepadEvent::Button(change));
            game.frames(1);
        }
    };
    press(&mut game, GamepadButton::Start);
    (0..2).for_each(|_| press(&mut game, GamepadButton::DPadDown));
    let mut gamepad = game.world().get_mut::<Gamepad>(pad).unwrap();
    gamepad.analog_mut().set(GamepadAxis::LeftStickY, -1.0);
    game.frames(10);
    assert_eq!(game.chosen(), Item::Levels);
    press(&mut game, GamepadButton::South);
    assert_eq!(game.resource::<Menu>().page, Page::Levels);
    (0..2).for_each(|_| press(&mut game, GamepadButton::East));
    assert!(!game.world().contains_resource::<Menu>());
}

#[test]
fn one_press_leaves_the_title() {
    for key in [Enter, Space, ArrowRight, ArrowLeft, Escape] {
        let mut game = Game::in_level("1");
        game.app.insert_resource(Menu::at(Page::Title));
        game.frames(2);
        game.tap(&[key]);
        let start = game.position();
        game.hold(ArrowRight, 10);
        assert!(game.position().x > start.x && game.player::<&Grounded>().is_grounded(), "{key:?}");
    }
}

#[test]
fn the_menu_has_a_retry_for_a_player_with_no_keys() {
    let mut game = Game::in_level("1");
    let start = game.position();
    game.hold(ArrowRight, 20);
    game.tap(&[Escape]);
    game.choose(Item::Retry);
    game.until(SECOND, |game| game.position() == start);
}
