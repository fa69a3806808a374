//! Wall slide, wall jump and ledge grab.

use crate::harness::*;

/// A character in the air, against the left face of a tall wall of many boxes.
fn at_a_wall(game: &mut Game) -> Entity {
    game.enable(&["wall_slide", "wall_jump"]);
    for row in -20..20 {
        game.block([6.0, 16.0 * row as f32, 22.0, 16.0 * (row + 1) as f32]);
    }
    let character = game.character(0.0, 0.0);
    game.tick(1);
    character
}

/// A character that hangs from a ledge whose corner is at (6, 0).
fn hanging(game: &mut Game) -> (Entity, Entity) {
    game.enable(&["ledge_grab"]);
    let ledge = game.block([6.0, -200.0, 100.0, 0.0]);
    let character = game.character(0.0, -5.0);
    game.steer(character, 1.0, 0.0);
    game.until(|game| game.state(character) == MovementState::Hang);
    game.steer(character, 0.0, 0.0);
    (character, ledge)
}

#[test]
fn steering_into_a_wall_caps_the_fall() {
    every_way(|mut game| {
        let character = at_a_wall(&mut game);
        game.steer(character, 1.0, 0.0);
        game.play(0.2);
        game.trace(1.0, |game| {
            assert_near(game.velocity(character).y, -60.0, 0.001);
            assert_eq!(game.state(character), MovementState::WallSlide);
        });
        game.steer(character, 0.0, 0.0);
        game.play(0.2);
        assert!(game.velocity(character).y < -300.0);
    });
}

#[test]
fn a_wall_jump_kicks_away_and_locks_steering_for_its_ticks() {
    every_way(|mut game| {
        let character = at_a_wall(&mut game);
        game.steer(character, 1.0, 0.0);
        game.hold_jump(character, true);
        game.tick(1);
        assert_near(game.velocity(character).y, 310.0 - 1100.0 / game.view.hz as f32, 0.01);
        assert_eq!(game.get::<Facing>(character).sign(), -game.view.mirror);
        game.tick(game.ticks_in(0.15) - 1);
        assert_near(game.velocity(character).x, -160.0, 0.001);
        game.tick(1);
        assert!(game.velocity(character).x > -159.0);
        assert_eq!(game.jumps(), [JumpKind::Wall]);
    });
}

#[test]
fn wall_grace_lasts_its_number_of_ticks() {
    for falls in CardinalDir::ALL {
        for ticks_away in 1..9 {
            let mut game = Game::falling(falls);
            let character = at_a_wall(&mut game);
            game.steer(character, -1.0, 0.0);
            game.tick(ticks_away);
            game.hold_jump(character, true);
            game.tick(1);
            assert_eq!(game.jumps().len(), usize::from(ticks_away <= 6), "{ticks_away}");
        }
    }
}

#[test]
fn mashing_after_a_wall_jump_gives_no_second_one_from_the_same_grace() {
    every_way(|mut game| {
        let character = at_a_wall(&mut game);
        for _ in 0..game.ticks_in(0.2) {
            game.tap_jump(character);
            game.tick(1);
        }
        assert_eq!(game.jumps(), [JumpKind::Wall]);
    });
}

#[test]
fn a_jump_from_the_floor_by_a_wall_is_an_ordinary_one_and_a_steep_slope_is_no_wall() {
    every_frame(|mut game| {
        game.enable(&["wall_jump"]);
        let (by_wall, on_slope) = (game.standing_character(), game.character(344.0, 150.0));
        game.block([6.0, 0.0, 20.0, 200.0]);
        game.spawn(
            Solid::polygon([vec2(300.0, 0.0), vec2(400.0, 0.0), vec2(400.0, 300.0)]).unwrap(),
        );
        game.tick(3);
        for character in [by_wall, on_slope] {
            game.hold_jump(character, true);
        }
        game.tick(3);
        assert_eq!(game.jumps(), [JumpKind::Ground]);
    });
}

#[test]
fn a_falling_character_hangs_with_its_head_at_the_ledge_from_any_speed() {
    for height in [0.0, 13.7, 300.0] {
        every_way(|mut game| {
            game.enable(&["ledge_grab"]);
            game.grid(6.0, -160.0, 1, &"#\n".repeat(10));
            let character = game.character(0.0, height);
            game.until(|game| game.feet(character) < -0.1);
            game.steer(character, 1.0, 0.0);
            game.play(1.0);
            assert_eq!(game.state(character), MovementState::Hang);
            assert_near(game.feet(character), -24.0, 0.005);
        });
    }
}

#[test]
fn seams_in_a_wall_are_not_ledges_and_nor_is_one_that_is_not_steered_into() {
    every_way(|mut game| {
        let (pressing, passing) = (at_a_wall(&mut game), game.character(0.0, 330.0));
        game.enable(&["ledge_grab"]);
        game.steer(pressing, 1.0, 0.0);
        game.trace(1.0, |game| {
            assert!([pressing, passing].iter().all(|&one| game.state(one) != MovementState::Hang))
        });
    });
}

#[test]
fn up_climbs_onto_the_ledge_in_the_climb_time() {
    every_way(|mut game| {
        let (character, ledge) = hanging(&mut game);
        game.steer(character, 0.0, 1.0);
        game.tick(game.ticks_in(0.25));
        assert_eq!(game.state(character), MovementState::Climb);
        assert_near(game.position(character).x, 12.0, 0.005);
        game.play(0.1);
        assert_eq!(game.get::<Grounded>(character).entity(), Some(ledge));
        assert_near(game.position(character).x, 12.0, 0.005);
    });
}

#[test]
fn a_ledge_with_no_room_on_top_is_not_climbed() {
    every_frame(|mut game| {
        let (character, _) = hanging(&mut game);
        game.block([6.0, 16.0, 100.0, 32.0]);
        game.steer(character, 0.0, 1.0);
        game.play(0.5);
        assert_eq!(game.state(character), MovementState::Hang);
    });
}

#[test]
fn a_hang_ends_by_jumping_by_letting_go_or_with_its_ledge() {
    for falls in CardinalDir::ALL {
        let mut game = Game::falling(falls);
        let (character, _) = hanging(&mut game);
        game.hold_jump(character, true);
        assert_near(game.peak(character, 0.5), 40.0, 0.05);
        assert_eq!(game.jumps(), [JumpKind::Ledge]);

        let ways: [fn(&mut Game, Entity, Entity); 3] = [
            |game, character, _| game.steer(character, 0.0, -1.0),
            |game, character, _| game.steer(character, -1.0, 0.0),
            |game, _, ledge| assert!(game.world().despawn(ledge)),
        ];
        for let_go in ways {
            let mut game = Game::falling(falls);
            let (character, ledge) = hanging(&mut game);
            let_go(&mut game, character, ledge);
            assert!(game.peak(character, 0.3) < -24.0);
            assert_eq!(game.state(character), MovementState::Fall);
        }
    }
}

#[test]
fn a_character_hangs_from_a_moving_ledge_and_climbs_it() {
    for (x, y) in [(60.0, 40.0), (-60.0, -40.0)] {
        every_way(|mut game| {
            let (character, ledge) = hanging(&mut game);
            game.insert(ledge, Shuttle::new(game.view.vector(x, y), 100.0 * game.view.scale));
            game.trace(2.0, |game| {
                let offset = game.position(character) - game.position(ledge);
                assert!(offset.abs_diff_eq(vec2(-53.0, 88.0), 0.05), "{offset}");
            });
            game.steer(character, 0.0, 1.0);
            game.play(0.5);
            assert_eq!(game.get::<Grounded>(character).entity(), Some(ledge));
        });
    }
}
