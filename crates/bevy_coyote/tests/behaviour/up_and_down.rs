//! The moves that up and down start: crouch, fast fall and ladders.

use crate::harness::*;

fn height(game: &Game, body: Entity) -> f32 {
    game.get::<Body>(body).size.y / game.view.scale
}

fn soles(game: &Game, body: Entity) -> f32 {
    game.position(body).y - 0.5 * height(game, body)
}

/// A ladder 64 high at x = 24, through a hole one tile wide in an upper floor: of tiles, or a box.
const LADDERS: [fn(&mut Game) -> Entity; 2] = [
    |game| game.grid(0.0, 0.0, 3, "#H#\n H\n H\n H"),
    |game| {
        game.grid(0.0, 48.0, 3, "# #");
        game.spawn((game.view.ladder(16.0, 64.0), game.view.at(24.0, 32.0)))
    },
];

fn at_a_ladder(game: &mut Game, ladder: fn(&mut Game) -> Entity) -> Entity {
    game.enable(&["ladder", "crouch", "fast_fall"]);
    game.floor();
    ladder(game);
    game.character(18.0, 0.0)
}

#[test]
fn crouching_keeps_the_feet_planted_even_on_a_lift() {
    every_way(|mut game| {
        game.enable(&["crouch"]);
        let lift = game.shuttle([-30.0, -8.0, 30.0, 0.0], 20.0, 90.0, 200.0);
        let character = game.character(0.0, 0.0);
        for (y, expected) in [(-1.0, 12.0), (0.0, 24.0), (-1.0, 12.0), (0.0, 24.0)] {
            game.steer(character, 0.0, y);
            game.trace(0.3, |game| {
                assert_near(height(game, character), expected, 1e-4);
                assert_near(soles(game, character), game.position(lift).y + 4.0, 0.002);
                assert!(game.is_grounded(character));
            });
        }
        assert_eq!(game.messages::<Landed>().len(), 1);
    });
}

#[test]
fn a_character_stays_crouched_until_there_is_room() {
    every_way(|mut game| {
        game.enable(&["crouch"]);
        let character = game.standing_character();
        game.block([20.0, 12.0, 100.0, 40.0]);
        game.block([100.0, 24.0, 900.0, 40.0]);
        game.steer(character, 1.0, -1.0);
        game.play(0.5);
        assert_near(game.velocity(character).x, 80.0, 0.001);
        game.steer(character, 1.0, 0.0);
        game.until(|game| game.state(character) != MovementState::Crouch);
        assert_near(game.position(character).x, 110.0, 4.01);
        assert_near(soles(&game, character), 0.0, 0.002);
        assert!(game.messages::<Problem>().is_empty());
    });
}

#[test]
fn a_respawn_stands_a_character_up() {
    every_frame(|mut game| {
        game.enable(&["crouch"]);
        let character = game.standing_character();
        game.steer(character, 0.0, -1.0);
        game.tick(2);
        game.steer(character, 0.0, 0.0);
        game.command(character, Teleport::to(game.view.point(50.0, STANDING)));
        game.tick(2);
        assert_eq!((height(&game, character), game.feet(character)), (24.0, 0.0));
    });
}

#[test]
fn down_raises_the_fall_cap_and_does_not_shorten_a_rise() {
    every_frame(|mut game| {
        game.enable(&["fast_fall"]);
        game.block([-20.0, -8.0, 20.0, 0.0]);
        let (jumper, faller) = (game.character(0.0, 0.0), game.character(100.0, 0.0));
        game.hold_jump(jumper, true);
        for character in [jumper, faller] {
            game.steer(character, 0.0, -1.0);
        }
        assert_near(game.peak(jumper, 1.0), 64.0, 0.01);
        assert_eq!(game.velocity(faller).y, -650.0);
        game.steer(faller, 0.0, 0.0);
        game.tick(1);
        assert_eq!(game.velocity(faller).y, -450.0);
    });
}

#[test]
fn a_ladder_is_climbed_through_its_hole_stood_on_and_climbed_down() {
    for ladder in LADDERS {
        every_way(|mut game| {
            let character = at_a_ladder(&mut game, ladder);
            game.steer(character, 0.0, 1.0);
            game.play(0.3);
            assert_eq!(game.state(character), MovementState::Climb);
            assert!(game.velocity(character).abs_diff_eq(vec2(0.0, 75.0), 0.1));
            assert_near(game.peak(character, 1.0), 64.0, 0.005);
            assert_eq!(game.state(character), MovementState::Idle);

            game.steer(character, 0.0, -1.0);
            game.play(0.4);
            game.steer(character, 0.0, 0.0);
            let place = game.position(character);
            game.trace(0.3, |game| assert_eq!(game.position(character), place));
            assert_near(game.feet(character), 34.0, 0.5);

            game.steer(character, 0.0, -1.0);
            game.until(|game| game.is_grounded(character));
            assert_near(game.feet(character), 0.0, 0.002);
            game.tick(1);
            assert_eq!(game.state(character), MovementState::Crouch);
        });
    }
}

#[test]
fn a_ladder_is_left_by_jumping_dropping_or_stepping_off() {
    for (x, y, jumps) in [(0.0, 1.0, true), (0.0, -1.0, true), (1.0, 0.0, false)] {
        every_way(|mut game| {
            game.enable(&["ladder"]);
            game.grid(-8.0, -400.0, 1, &"H\n".repeat(50));
            let character = game.character(0.0, 0.0);
            game.steer(character, 0.0, 1.0);
            game.tick(1);
            game.steer(character, x, y);
            game.hold_jump(character, jumps);
            game.play(0.2);
            let (state, kinds) = if y > 0.0 {
                (MovementState::Rise, &[JumpKind::Ladder][..])
            } else {
                (MovementState::Fall, &[][..])
            };
            assert_eq!((game.state(character), &game.jumps()[..]), (state, kinds));
        });
    }
}

#[test]
fn a_ladder_blocks_nothing_but_at_its_top() {
    for ladder in LADDERS {
        every_way(|mut game| {
            let walker = at_a_ladder(&mut game, ladder);
            let (inside, above) = (game.character(24.0, 20.0), game.character(24.0, 90.0));
            game.steer(walker, 1.0, 0.0);
            game.play(1.0);
            assert!(game.position(walker).x > 150.0);
            assert_near(game.feet(inside), 0.0, 0.002);
            assert_near(game.feet(above), 64.0, 0.002);
        });
    }
}

#[test]
fn a_climb_down_stops_on_a_one_way_at_the_ladders_foot() {
    every_way(|mut game| {
        game.enable(&["ladder"]);
        game.grid(-8.0, -16.0, 1, "H\nH\n-");
        let character = game.character(0.0, 32.0);
        game.steer(character, 0.0, -1.0);
        game.play(1.0);
        assert_near(game.feet(character), 0.0, 0.002);
    });
}

#[test]
fn a_moving_ladder_takes_its_climber_along() {
    every_way(|mut game| {
        game.enable(&["ladder"]);
        let ladder = game.grid(-8.0, -32.0, 1, &"H\n".repeat(6));
        game.insert(ladder, Shuttle::new(game.view.vector(70.0, 50.0), 200.0 * game.view.scale));
        let character = game.character(0.0, 0.0);
        game.steer(character, 0.0, 1.0);
        game.tick(1);
        game.steer(character, 0.0, 0.0);
        let offset = game.position(character) - game.position(ladder);
        game.trace(2.0, |game| {
            assert!((game.position(character) - game.position(ladder)).abs_diff_eq(offset, 0.05))
        });
        game.steer(character, 0.0, 1.0);
        game.play(1.5);
        assert_eq!(game.get::<Grounded>(character).entity(), Some(ladder));
    });
}

#[test]
fn down_beside_a_hole_lines_up_with_its_ladder_and_climbs_down() {
    for ladder in LADDERS {
        every_way(|mut game| {
            game.enable(&["ladder", "crouch"]);
            game.floor();
            ladder(&mut game);
            let climbers = [-7.0, -5.5, -3.0, 0.0, 2.1, 3.0, 5.0, 7.9]
                .map(|offset| game.character(24.0 + offset, 64.0));
            game.tick(1);
            climbers.iter().for_each(|&climber| game.steer(climber, 0.0, -1.0));
            game.play(0.4);
            for climber in climbers {
                assert_eq!(game.state(climber), MovementState::Climb);
                assert!(game.feet(climber) < 45.0);
                assert_near(game.position(climber).x, 24.0, 0.01);
            }
            assert_eq!(game.messages::<Landed>().len(), climbers.len(), "only those of the spawns");
        });
    }
}

#[test]
fn down_on_a_floor_with_no_hole_crouches_though_a_ladder_crosses_it() {
    every_way(|mut game| {
        game.enable(&["ladder", "crouch"]);
        let character = game.standing_character();
        game.grid(-4.0, -32.0, 1, "H\nH\nH\nH");
        game.steer(character, 0.0, -1.0);
        game.play(0.2);
        assert_eq!(game.state(character), MovementState::Crouch);
        assert_near(game.position(character).x, 0.0, 0.002);
    });
}

#[test]
fn a_jump_straight_up_from_a_moving_ladder_keeps_its_share_of_the_ladders_speed() {
    for keep in [1.0, 0.5, 0.0] {
        every_way(|mut game| {
            game.enable(&["ladder"]);
            game.tuning().ground.keep_velocity = keep;
            let scale = game.view.scale;
            let path = Shuttle::new(game.view.vector(900.0, 0.0), 100.0 * scale);
            let ladder = (game.view.ladder(16.0, 400.0), game.view.at(0.0, 0.0), path);
            let (ladder, character) = (game.spawn(ladder), game.character(0.0, 0.0));
            game.steer(character, 0.0, 1.0);
            game.play(0.2);
            game.steer(character, 0.0, 0.0);
            game.hold_jump(character, true);
            game.play(0.5);
            let behind = game.position(ladder).x - game.position(character).x;
            assert_near(behind, 50.0 * (1.0 - keep), 0.1);
            assert_eq!(game.jumps(), [JumpKind::Ladder]);
        });
    }
}

#[test]
fn a_short_sideways_jump_leaves_a_ladder_though_up_is_still_held() {
    for preset in [Preset::Classic, Preset::Default, Preset::Slippery] {
        for (steering, ticks) in [(1.0, 1), (1.0, 5), (-1.0, 5), (1.0, 12), (0.0, 5)] {
            every_way(|mut game| {
                *game.tuning() = preset.tuning().scaled_to(16.0 * game.view.scale);
                game.enable(&["ladder"]);
                game.grid(-8.0, -400.0, 1, &"H\n".repeat(50));
                let character = game.character(0.0, 0.0);
                game.steer(character, 0.0, 1.0);
                game.tick(3);
                game.steer(character, steering, 1.0);
                game.hold_jump(character, true);
                game.tick(ticks);
                game.hold_jump(character, false);
                game.play(1.0);
                assert_eq!(game.state(character) == MovementState::Climb, steering == 0.0);
                assert_eq!(game.position(character).x * steering > 14.0, steering != 0.0);
            });
        }
    }
}
