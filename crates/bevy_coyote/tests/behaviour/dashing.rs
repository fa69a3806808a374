//! The dash, and corner correction.

use crate::harness::*;

fn dasher(game: &mut Game, feet: f32) -> Entity {
    game.enable(&["dash"]);
    game.character(0.0, feet)
}

fn dashes(game: &Game) -> usize {
    game.messages::<Dashed>().len()
}

#[test]
fn a_dash_goes_straight_at_its_speed_for_its_ticks_in_eight_directions() {
    for eighth in 0..8 {
        every_way(|mut game| {
            let character = dasher(&mut game, -STANDING);
            let direction = Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4);
            let sloppy = direction.rotate(Vec2::from_angle(0.3));
            game.steer(character, sloppy.x, sloppy.y);
            game.tap_dash(character);
            let ticks = game.ticks_in(0.15);
            game.tick(ticks);
            assert_eq!(game.state(character), MovementState::Dash);
            let travel = direction * 380.0 * ticks as f32 / game.view.hz as f32;
            assert!(game.position(character).abs_diff_eq(travel, 0.02));
            assert!(
                game.messages::<Dashed>()[0]
                    .direction
                    .abs_diff_eq(game.view.direction(direction.x, direction.y), 1e-6)
            );
            game.tick(1);
            assert!(
                game.state(character) != MovementState::Dash
                    && game.velocity(character).length() < 220.0
            );
        });
    }
}

#[test]
fn a_flat_or_unaimed_dash_goes_the_way_the_character_faces() {
    for falls in CardinalDir::ALL {
        for (eight_way, y) in [(false, 1.0), (true, 0.0)] {
            let mut game = Game::falling(falls);
            let character = dasher(&mut game, 0.0);
            game.tuning().dash.eight_way = eight_way;
            game.steer(character, -1.0, 0.0);
            game.tick(1);
            game.steer(character, 0.0, y);
            game.tap_dash(character);
            game.tick(1);
            assert_eq!(game.velocity(character), vec2(-380.0, 0.0));
        }
    }
}

#[test]
fn charges_run_out_in_the_air_and_come_back_on_landing() {
    every_frame(|mut game| {
        let character = dasher(&mut game, 900.0);
        game.tuning().dash.charges = 2;
        game.floor();
        for _ in 0..3 {
            game.tap_dash(character);
            game.play(0.5);
        }
        assert_eq!((dashes(&game), game.get::<CharacterState>(character).dashes_used()), (2, 2));
        game.until(|game| game.is_grounded(character));
        game.tap_dash(character);
        game.tick(1);
        assert_eq!(dashes(&game), 3);
    });
}

#[test]
fn the_cooldown_lasts_its_number_of_ticks_after_the_dash() {
    for falls in CardinalDir::ALL {
        for waited in 10..15 {
            let mut game = Game::falling(falls);
            let character = dasher(&mut game, 0.0);
            game.tuning().jump.buffer_time = 0.0;
            game.floor();
            game.tap_dash(character);
            game.tick(9 + waited);
            game.tap_dash(character);
            game.tick(1);
            assert_eq!(dashes(&game), 1 + usize::from(waited >= 12), "{waited}");
        }
    }
}

#[test]
fn a_dash_follows_the_ground_and_a_jump_out_of_it_keeps_its_speed() {
    every_way(|mut game| {
        let character = dasher(&mut game, 16.0);
        game.floor();
        game.grid(-8.0, 0.0, 2, "#\\");
        game.steer(character, 1.0, 0.0);
        game.tap_dash(character);
        game.trace(0.1, |game| assert!(game.is_grounded(character)));
        game.hold_jump(character, true);
        game.tick(1);
        assert!(game.velocity(character).x > 340.0 && game.state(character) == MovementState::Rise);
    });
}

/// Whether a jump gets past a block that covers this much of the head, and where it ends up.
fn jump_under(game: &mut Game, covered: f32, input: f32) -> (bool, f32) {
    let character = game.standing_character();
    game.block([6.0 - covered, 26.0, 22.0 - covered, 42.0]);
    game.set_velocity(character, input, 0.0);
    game.steer(character, input / 200.0, 0.0);
    game.hold_jump(character, true);
    (game.peak(character, 0.4) > 63.0, game.position(character).x)
}

#[test]
fn a_jump_that_clips_a_corner_is_nudged_past_it_but_a_square_hit_is_not() {
    for (covered, is_past) in [(0.5, true), (3.0, true), (3.1, false), (12.0, false)] {
        every_way(|mut game| {
            let (went_past, x) = jump_under(&mut game, covered, 0.0);
            assert_eq!(went_past, is_past, "{covered}");
            assert_near(x, if is_past { -covered } else { 0.0 }, 0.002);
        });
    }
}

#[test]
fn no_nudge_goes_against_the_input_into_a_wall_or_off_a_block_however_far_it_may_go() {
    every_way(|mut game| assert!(!jump_under(&mut game, 1.0, 20.0).0));
    every_way(|mut game| {
        game.block([-20.0, 0.0, -7.0, 100.0]);
        assert!(!jump_under(&mut game, 2.0, 0.0).0);
    });
    every_way(|mut game| {
        game.tuning().corner_correction.distance = Some(100.0);
        assert!(!jump_under(&mut game, 7.0, 0.0).0);
    });
    every_way(|mut game| {
        game.tuning().corner_correction.enabled = false;
        assert!(!jump_under(&mut game, 0.5, 0.0).0);
    });
}

#[test]
fn a_dash_that_clips_an_edge_is_nudged_over_or_under_it() {
    for (bottom, top, feet) in
        [(-50.0, 2.0, Some(2.0)), (22.0, 70.0, Some(-2.0)), (-50.0, 5.0, None)]
    {
        every_way(|mut game| {
            let character = dasher(&mut game, 0.0);
            game.block([20.0, bottom, 200.0, top]);
            game.steer(character, 1.0, 0.0);
            game.tap_dash(character);
            game.play(0.13);
            assert_eq!(game.position(character).x > 40.0, feet.is_some());
            assert_near(game.feet(character), feet.unwrap_or(0.0), 0.002);
        });
    }
}
