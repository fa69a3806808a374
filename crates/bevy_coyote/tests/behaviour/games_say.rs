//! Launches, abilities, modifiers, freezing, and what an animation reads.

use crate::harness::*;

#[test]
fn a_spring_gives_its_full_height_whatever_the_character_was_doing() {
    let doings: [fn(&mut Game, Entity); 6] = [
        |_, _| {},
        |game, character| game.hold_jump(character, true),
        |game, character| game.tap_jump(character),
        |game, character| game.tap_dash(character),
        |game, character| game.steer(character, 0.0, 1.0),
        // Off the edge of the floor, and so in coyote time.
        |game, character| game.edit::<Position>(character).0 = game.view.point(100.0, STANDING),
    ];
    for doing in doings {
        every_way(|mut game| {
            game.enable(&["dash", "ladder"]);
            game.tuning().jump.release_gravity = 3.0;
            game.block([-50.0, -8.0, 50.0, 0.0]);
            game.grid(-8.0, 0.0, 1, "H");
            let character = game.character(0.0, 0.0);
            game.tick(1);
            doing(&mut game, character);
            game.tick(1);

            let (start, jumps) = (game.feet(character), game.jumps().len());
            game.steer(character, 0.0, 0.0);
            game.command(character, Launch::height(40.0 * game.view.scale));
            game.hold_jump(character, false);
            game.tap_jump(character);
            game.tick(1);
            game.tap_jump(character);
            assert_near(game.peak(character, 0.4) - start, 40.0, 0.02);
            assert_eq!(game.jumps().len(), jumps);
        });
    }
}

#[test]
fn a_knockback_carries_against_held_input_and_then_control_returns() {
    for falls in CardinalDir::ALL {
        for preset in [Preset::Default, Preset::Arcade] {
            let mut game = Game::falling(falls);
            *game.tuning() = preset.tuning();
            let character = game.standing_character();
            game.steer(character, 1.0, 0.0);
            game.command(
                character,
                Launch::velocity(game.view.vector(-200.0, 100.0)).locking_for(0.3),
            );
            for _ in 0..18 {
                game.tap_jump(character);
                game.tick(1);
                assert_eq!(game.velocity(character).x, -200.0);
            }
            assert!(game.jumps().is_empty() && game.get::<CharacterState>(character).is_locked());
            game.tick(1);
            assert!(game.velocity(character).x > -200.0);
            game.play(0.5);
            assert_eq!(game.velocity(character).x, preset.tuning().run.speed);
        }
    }
}

#[test]
fn a_launch_refills_only_if_asked_and_throws_plain_bodies_too() {
    for falls in CardinalDir::ALL {
        for (launch, used) in [(Launch::height(9.0), 1), (Launch::height(9.0).refilling(), 0)] {
            let mut game = Game::falling(falls);
            game.tuning().jump.air_jumps = 1;
            let (character, plain) =
                (game.character(0.0, 0.0), game.spawn(game.view.body(1.0, 1.0)));
            game.tap_jump(character);
            game.tick(1);
            for body in [character, plain] {
                game.command(body, launch.across(30.0));
            }
            game.tick(1);
            assert_eq!(game.get::<CharacterState>(character).air_jumps_used(), used);
            assert!(game.velocity(plain).x == 30.0 && game.velocity(plain).y > 100.0);
        }
    }
}

#[test]
fn a_move_needs_both_its_tuning_and_its_ability() {
    for falls in CardinalDir::ALL {
        use MovementState::*;
        // Each starts in the air, on a ladder, against a wall with a ledge at head height.
        let moves: [(&str, Ability, Vec2, fn(&Game, Entity) -> bool); 8] = [
            ("dash", Ability::Dash, Vec2::NEG_X, |game, one| game.state(one) == Dash),
            ("wall_slide", Ability::WallSlide, Vec2::X, |game, one| game.state(one) == WallSlide),
            ("wall_jump", Ability::WallJump, Vec2::X, |game, _| {
                game.jumps().contains(&JumpKind::Wall)
            }),
            ("ledge_grab", Ability::LedgeGrab, Vec2::X, |game, one| game.state(one) == Hang),
            ("ladder", Ability::Ladder, Vec2::Y, |game, one| game.state(one) == Climb),
            ("crouch", Ability::Crouch, Vec2::NEG_Y, |game, one| game.state(one) == Crouch),
            ("fast_fall", Ability::FastFall, Vec2::NEG_Y, |game, one| {
                game.velocity(one).y < -451.0
            }),
            ("air_jump", Ability::AirJump, Vec2::ZERO, |game, _| {
                game.jumps().contains(&JumpKind::Air)
            }),
        ];
        for (name, ability, held, is_happening) in moves {
            for (is_tuned, is_unlocked) in [(true, true), (true, false), (false, true)] {
                let mut game = Game::falling(falls);
                match name {
                    "air_jump" => game.tuning().jump.air_jumps = u32::from(is_tuned),
                    _ if is_tuned => game.enable(&[name]),
                    _ => {}
                }
                game.floor();
                game.block([6.0, 0.0, 50.0, 220.0]);
                game.grid(-8.0, 200.0, 1, "H");
                let character = game.character(0.0, 200.0);
                game.insert(character, Abilities::ALL.without(ability));
                game.edit::<Abilities>(character).set(ability, is_unlocked);
                game.steer(character, held.x, held.y);
                game.tap_jump(character);
                game.tap_dash(character);
                let happened =
                    game.trace(1.0, |game| is_happening(game, character)).contains(&true);
                assert_eq!(happened, is_tuned && is_unlocked, "{name}");
            }
        }
    }
}

#[test]
fn modifiers_scale_the_tuning_and_the_sliders_still_reach_the_body() {
    for falls in CardinalDir::ALL {
        let jump = |modifiers: Modifiers, height: f32| {
            let mut game = Game::with_view(View { hz: 240.0, falls, ..View::PLAIN });
            let character = game.standing_character();
            game.insert(character, modifiers);
            game.tuning().jump.power = JumpPower::Height(height);
            game.hold_jump(character, true);
            game.peak(character, 2.0)
        };
        assert_near(jump(Modifiers::NONE.with_gravity(0.5), 64.0), 128.0, 1.0);
        assert_near(jump(Modifiers::NONE.with_gravity(0.5), 32.0), 64.0, 1.0);
        assert_near(jump(Modifiers::NONE.with_jump_speed(0.5), 64.0), 16.0, 0.3);

        let mut game = Game::falling(falls);
        let diver = game.character(0.0, 0.0);
        game.insert(
            diver,
            Modifiers::NONE.with_max_fall_speed(0.1) * Modifiers::NONE.with_run_speed(0.5),
        );
        game.steer(diver, 1.0, 0.0);
        let velocity = Velocity(game.view.vector(500.0, -900.0));
        let bullet = game.spawn((game.view.body(1.0, 1.0), velocity, Modifiers::WEIGHTLESS));
        let feather =
            game.spawn((game.view.body(1.0, 1.0), velocity, Modifiers::WEIGHTLESS.with_drag(2.0)));
        game.play(1.0);
        assert_eq!(
            (game.velocity(diver), game.velocity(bullet)),
            (vec2(100.0, -45.0), vec2(500.0, -900.0))
        );
        assert!(game.velocity(feather).abs_diff_eq(vec2(500.0, -900.0) * (-2.0_f32).exp(), 0.01));
    }
}

#[test]
fn a_frozen_body_waits_and_then_flies_the_same_path() {
    let mut game = Game::new();
    let (frozen, free) = (game.standing_character(), game.character(0.0, 0.0));
    for character in [frozen, free] {
        game.steer(character, 1.0, 0.0);
        game.hold_jump(character, true);
    }
    game.tick(5);
    game.insert(frozen, Frozen);
    let place = game.position(frozen);
    let path = game.trace(1.0, |game| {
        assert_eq!(
            (game.position(frozen), game.get::<Transform>(frozen).translation.xy()),
            (place, place)
        );
        game.position(free)
    });
    game.world().entity_mut(frozen).remove::<Frozen>();
    assert_eq!(game.trace(1.0, |game| game.position(frozen)), path);
}

#[test]
fn a_frozen_body_rides_its_lift_and_remembers_a_press_for_the_buffer_time() {
    for falls in CardinalDir::ALL {
        for (ticks_frozen, jumps) in [(7, 1), (8, 0)] {
            let mut game = Game::falling(falls);
            let lift = game.shuttle([-30.0, -8.0, 30.0, 0.0], 100.0, 100.0, 100.0);
            let character = game.character(0.0, 0.0);
            game.insert(character, Frozen);
            game.tap_jump(character);
            game.tick(ticks_frozen);
            assert!(
                (game.position(character) - game.position(lift))
                    .abs_diff_eq(vec2(0.0, 16.0), 0.001)
            );
            game.world().entity_mut(character).remove::<Frozen>();
            game.tick(1);
            assert_eq!(game.jumps().len(), jumps);
        }
    }
}

#[test]
fn the_movement_state_and_facing_follow_a_run_a_skid_and_a_jump() {
    for falls in CardinalDir::ALL {
        use MovementState::*;
        let mut game = Game::falling(falls);
        let character = game.standing_character();
        let mut seen = Vec::new();
        for (x, jump) in [(0.0, false), (1.0, false), (-1.0, false), (0.0, true)] {
            game.steer(character, x, 0.0);
            game.hold_jump(character, jump);
            seen.extend(
                game.trace(1.0, |game| (game.state(character), *game.get::<Facing>(character))),
            );
        }
        seen.dedup();
        let (left, right) = (Facing::Left, Facing::Right);
        assert_eq!(
            seen,
            [
                (Idle, right),
                (Run, right),
                (Skid, left),
                (Run, left),
                (Rise, left),
                (Fall, left),
                (Idle, left)
            ]
        );
    }
}
