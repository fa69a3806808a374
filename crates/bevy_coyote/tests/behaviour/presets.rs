//! Measures `precise` and `classic` at 60 Hz. docs/reference/tuning.md lists these figures.

use crate::harness::*;

fn standing(tuning: Tuning, width: f32, height: f32) -> (Game, Entity) {
    let mut game = Game::new();
    *game.tuning() = tuning;
    game.floor();
    let character =
        game.spawn((Character, Body::new(width, height), Position(vec2(0.0, 0.5 * height))));
    game.tick(1);
    (game, character)
}

fn precise() -> (Game, Entity) {
    standing(Preset::Precise.tuning(), 8.0, 11.0)
}

fn jump_height(game: &mut Game, character: Entity, is_held: bool) -> f32 {
    let start = game.feet(character);
    game.hold_jump(character, true);
    game.hold_jump(character, is_held);
    let height = game.peak(character, 1.5) - start;
    game.hold_jump(character, false);
    height
}

/// The change of velocity in a second, going by the next tick.
fn rate(game: &mut Game, character: Entity) -> Vec2 {
    let before = game.velocity(character);
    game.tick(1);
    (game.velocity(character) - before) * 60.0
}

#[test]
fn precise_runs_jumps_and_falls_by_its_numbers() {
    let (mut game, character) = precise();
    game.steer(character, 1.0, 0.0);
    assert_near(rate(&mut game, character).x, 1000.0, 0.1);
    assert_near(jump_height(&mut game, character, true), 27.17, 0.01);
    assert_near(jump_height(&mut game, character, false), 7.0, 0.05);
    assert_eq!(game.velocity(character).x, 90.0);

    game.hold_jump(character, true);
    game.until(|game| game.velocity(character).y < 30.0);
    assert_near(rate(&mut game, character).y, -450.0, 0.1);

    game.steer(character, 1.0, 0.0);
    game.command(character, Teleport::to(vec2(0.0, 5000.0)));
    assert!(rate(&mut game, character).abs_diff_eq(vec2(650.0, -900.0), 0.1));
    for (y, cap) in [(0.0, -160.0), (-1.0, -240.0)] {
        game.steer(character, 0.0, y);
        game.play(1.0);
        assert_eq!(game.velocity(character).y, cap);
    }
}

#[test]
fn precise_kicks_dashes_and_forgives_by_its_numbers() {
    let (mut game, character) = precise();
    game.tap_dash(character);
    game.tick(9);
    assert_near(game.position(character).x, 36.0, 0.001);
    game.tick(1);
    assert_ne!(game.state(character), MovementState::Dash);

    game.block([104.0, 0.0, 120.0, 500.0]);
    game.command(character, Teleport::to(vec2(100.0, 300.0)));
    game.tick(1);
    game.hold_jump(character, true);
    game.tick(1);
    assert_eq!(game.velocity(character), vec2(-130.0, 105.0));

    for (covered, is_past) in [(4.0, true), (4.1, false)] {
        let (mut game, character) = precise();
        game.block([4.0 - covered, 16.0, 50.0, 24.0]);
        assert_eq!(jump_height(&mut game, character, true) > 27.0, is_past);
    }

    for (waited, jumps) in [(5, 1), (6, 0)] {
        let (mut game, character) = precise();
        game.edit::<Position>(character).x = 5003.0;
        game.steer(character, 1.0, 0.0);
        game.until(|game| !game.is_grounded(character));
        game.tuning().wall_jump.enabled = false;
        game.tick(waited);
        game.tap_jump(character);
        game.tick(1);
        assert_eq!(game.jumps().len(), jumps);
    }
}

#[test]
fn classic_runs_skids_and_jumps_by_its_numbers() {
    let (mut game, character) = standing(Preset::Classic.tuning(), 12.0, 16.0);
    assert_near(jump_height(&mut game, character, true), 64.0, 0.01);
    game.steer(character, 1.0, 0.0);
    assert_near(rate(&mut game, character).x, 200.0, 0.1);
    game.play(1.0);
    assert_eq!(game.velocity(character).x, 150.0);
    assert_near(jump_height(&mut game, character, true), 80.0, 0.01);
    game.steer(character, -1.0, 0.0);
    assert_near(rate(&mut game, character).x, -400.0, 0.1);

    game.hold_jump(character, true);
    game.tick(2);
    let held = rate(&mut game, character).y;
    game.hold_jump(character, false);
    assert_near(rate(&mut game, character).y / held, 3.5, 0.001);
    let jump = &game.tuning().jump;
    assert_eq!((jump.coyote_time, jump.buffer_time), (0.0, 0.0));
}

#[test]
fn a_preset_scaled_to_other_tiles_flies_the_same_path_in_the_same_time() {
    for &preset in Preset::ALL {
        let [small, large] = [8.0, 48.0].map(|tile| {
            let (mut game, character) = standing(preset.tuning().scaled_to(tile), tile, tile);
            game.steer(character, 1.0, 0.0);
            game.hold_jump(character, true);
            let mut path = game.trace(0.3, |game| game.position(character) / tile);
            game.tap_dash(character);
            path.extend(game.trace(1.0, |game| game.position(character) / tile));
            path
        });
        assert!(
            small.iter().zip(large).all(|(small, large)| small.abs_diff_eq(large, 1e-3)),
            "{preset:?}"
        );
    }
}

#[test]
fn a_preset_parses_from_its_name_and_a_wrong_name_lists_the_right_ones() {
    for &preset in Preset::ALL {
        assert_eq!(preset.name().to_uppercase().parse(), Ok(preset));
    }
    let error = "floatie".parse::<Preset>().unwrap_err().to_string();
    assert!(Preset::ALL.iter().all(|preset| error.contains(preset.name())), "{error}");
}
