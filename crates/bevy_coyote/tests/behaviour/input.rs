//! Keys, gamepads, taps between ticks, and pausing.

use std::time::Duration;

use bevy::input::keyboard::KeyboardFocusLost;

use crate::harness::*;

fn player(game: &mut Game) -> Entity {
    let player = game.standing_character();
    game.insert(player, PlayerControls::default());
    player
}

fn pad(game: &mut Game) -> Entity {
    game.spawn(Gamepad::default())
}

fn tilt(game: &mut Game, pad: Entity, x: f32) {
    game.edit::<Gamepad>(pad).analog_mut().set(GamepadAxis::LeftStickX, x);
}

#[test]
fn each_one_frame_press_is_one_jump_at_any_frame_rate() {
    for fps in [15, 144, 240] {
        let mut game = Game::new();
        let player = player(&mut game);
        let frame = Duration::from_secs(1) / fps;
        for presses in 1..=100 {
            game.key(KeyCode::Space, true);
            game.frame(frame);
            game.key(KeyCode::Space, false);
            for _ in 0..fps * 2 / 3 {
                game.frame(frame);
            }
            assert!(game.is_grounded(player));
            assert_eq!(game.messages::<Jumped>().len(), presses, "at {fps} frames a second");
        }
    }
}

#[test]
fn a_tap_between_two_ticks_moves_the_body_for_one_tick() {
    for frames_held in [0, 1] {
        let mut game = Game::new();
        *game.tuning() = Preset::Arcade.tuning();
        let player = player(&mut game);
        game.key(KeyCode::ArrowLeft, true);
        for _ in 0..frames_held {
            game.frame(Duration::from_millis(2));
        }
        game.key(KeyCode::ArrowLeft, false);
        game.frame(Duration::from_millis(2));
        assert_eq!(game.position(player).x, 0.0, "no tick has run");
        game.tick(10);
        assert_near(game.position(player).x, -4.0, 1e-4);
    }
}

#[test]
fn a_press_and_release_within_one_frame_jumps() {
    let mut game = Game::new();
    player(&mut game);
    game.key(KeyCode::Space, true);
    game.key(KeyCode::Space, false);
    game.play(1.0);
    assert_eq!(game.messages::<Jumped>().len(), 1);
}

#[test]
fn a_cutscene_that_clears_the_intent_overrules_every_key() {
    for (steering, expected_sign) in [(0.0, 0.0), (-1.0, -1.0)] {
        let mut game = Game::new();
        game.enable(&["dash"]);
        let player = player(&mut game);
        let cutscene = move |mut intent: Single<&mut Intent>| {
            intent.clear();
            intent.set_movement(vec2(steering, 0.0));
        };
        game.app.add_systems(FixedUpdate, cutscene.in_set(PlatformerSystems::Input));
        for key in [KeyCode::ArrowRight, KeyCode::Space, KeyCode::KeyX] {
            game.key(key, true);
        }
        game.play(0.5);
        assert_eq!(game.position(player).x.clamp(-1.0, 1.0), expected_sign);
        assert!(game.jumps().is_empty() && game.messages::<Dashed>().is_empty());
    }
}

#[test]
fn losing_focus_ends_input_at_the_next_tick() {
    let mut game = Game::new();
    *game.tuning() = Preset::Arcade.tuning();
    let player = player(&mut game);
    game.key(KeyCode::ArrowRight, true);
    game.tick(5);
    game.frame(Duration::from_millis(1));
    assert_eq!(game.velocity(player).x, 240.0);
    game.world().write_message(KeyboardFocusLost);
    game.tick(1);
    assert_eq!(game.velocity(player).x, 0.0);
}

#[derive(Resource, PartialEq)]
struct Paused(bool);

fn pause_by_set(game: &mut Game, is_paused: bool) {
    if !game.world().contains_resource::<Paused>() {
        let tick = PlatformerSystems::Tick.run_if(resource_equals(Paused(false)));
        game.app.configure_sets(FixedUpdate, tick);
    }
    game.app.insert_resource(Paused(is_paused));
}

fn pause_by_time(game: &mut Game, is_paused: bool) {
    let mut time = game.world().resource_mut::<Time<Virtual>>();
    if is_paused { time.pause() } else { time.unpause() }
}

#[test]
fn a_press_while_paused_is_no_jump_on_resuming() {
    for pause in [pause_by_set, pause_by_time] {
        for is_still_held in [false, true] {
            let mut game = Game::new();
            player(&mut game);
            pause(&mut game, true);
            game.tick(3);
            game.key(KeyCode::Space, true);
            game.key(KeyCode::Space, is_still_held);
            game.frame(Duration::from_millis(1));
            pause(&mut game, false);
            game.play(1.0);
            assert!(game.messages::<Jumped>().is_empty());

            game.key(KeyCode::Space, false);
            game.key(KeyCode::Space, true);
            game.tick(1);
            assert_eq!(game.messages::<Jumped>().len(), 1);
        }
    }
}

#[test]
fn a_paused_body_is_drawn_still_and_then_carries_on() {
    for pause in [pause_by_set, pause_by_time] {
        let mut game = Game::new();
        let faller = game.character(0.0, 0.0);
        game.tick(10);
        pause(&mut game, true);
        game.tick(1);
        let (drawn, velocity) = (*game.get::<Transform>(faller), game.velocity(faller));
        for _ in 0..20 {
            game.frame(Duration::from_millis(7));
            assert_eq!((*game.get::<Transform>(faller), game.velocity(faller)), (drawn, velocity));
        }
        pause(&mut game, false);
        game.tick(1);
        assert!(game.velocity(faller).y < velocity.y);
    }
}

#[test]
fn two_players_each_have_their_own_keys_and_pad() {
    let mut game = Game::new();
    let (one, two) = (game.standing_character(), game.character(0.0, 0.0));
    game.insert(one, PlayerControls::wasd().with_gamepad(GamepadChoice::Nth(0)));
    game.insert(two, PlayerControls::arrows().with_gamepad(GamepadChoice::Nth(1)));
    let speeds = |game: &mut Game| {
        game.play(1.0);
        [one, two].map(|player| game.velocity(player).x)
    };

    game.key(KeyCode::KeyA, true);
    assert_eq!(speeds(&mut game), [-200.0, 0.0]);
    game.key(KeyCode::KeyA, false);
    game.key(KeyCode::ArrowRight, true);
    assert_eq!(speeds(&mut game), [0.0, 200.0]);
    game.key(KeyCode::ArrowRight, false);

    let (first_pad, second_pad) = (pad(&mut game), pad(&mut game));
    tilt(&mut game, second_pad, -1.0);
    assert_eq!(speeds(&mut game), [0.0, -200.0]);
    game.world().entity_mut(first_pad).remove::<Gamepad>();
    assert_eq!(speeds(&mut game), [0.0, -200.0], "unplugging one does not renumber the other");
}

#[test]
fn a_stick_is_analog_beyond_its_dead_zone() {
    let mut game = Game::new();
    let (player, pad) = (player(&mut game), pad(&mut game));
    for (x, speed) in [(0.19, 0.0), (1.0, 200.0), (0.55, 100.0), (-0.55, -100.0), (-0.1, 0.0)] {
        tilt(&mut game, pad, x);
        game.play(1.0);
        assert_near(game.velocity(player).x, speed, 0.01);
    }
}

#[test]
fn with_no_stick_bound_only_buttons_move() {
    let mut game = Game::new();
    let (player, pad) = (player(&mut game), pad(&mut game));
    game.edit::<PlayerControls>(player).stick = None;
    tilt(&mut game, pad, 1.0);
    game.play(0.5);
    assert_eq!(game.position(player).x, 0.0);
    game.key(KeyCode::ArrowLeft, true);
    game.play(1.0);
    assert_near(game.velocity(player).x, -200.0, 0.01);
}

#[test]
fn a_gamepad_button_jumps() {
    use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
    let mut game = Game::new();
    let (player, pad) = (player(&mut game), pad(&mut game));
    let press = RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, 1.0);
    game.world().write_message(RawGamepadEvent::Button(press));
    assert_near(game.peak(player, 1.0), 64.0, 0.01);
}

#[test]
fn bindings_can_be_changed_in_play() {
    let mut game = Game::new();
    let player = player(&mut game);
    game.edit::<PlayerControls>(player).jump = Binding::new(&[KeyCode::KeyZ], &[]);
    for (key, jumps) in [(KeyCode::Space, 0), (KeyCode::KeyZ, 1)] {
        game.key(key, true);
        game.tick(2);
        assert_eq!(game.messages::<Jumped>().len(), jumps);
    }
}

#[test]
fn a_captured_keyboard_does_nothing_even_as_it_is_released() {
    let mut game = Game::new();
    let player = player(&mut game);
    game.app.insert_resource(KeyboardCaptured(true));
    game.key(KeyCode::KeyD, true);
    game.key(KeyCode::Space, true);
    game.tick(5);
    assert_eq!(game.position(player), vec2(0.0, STANDING));
    game.app.insert_resource(KeyboardCaptured(false));
    game.tick(5);
    assert!(game.position(player).x > 0.0 && game.messages::<Jumped>().is_empty());
}

#[test]
fn removing_the_controls_lets_go_of_the_keys() {
    let mut game = Game::new();
    let player = player(&mut game);
    game.key(KeyCode::KeyD, true);
    game.play(0.5);
    game.world().entity_mut(player).remove::<PlayerControls>();
    game.play(0.5);
    assert_eq!(game.velocity(player).x, 0.0);
}
