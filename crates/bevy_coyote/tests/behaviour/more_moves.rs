//! Sprint, glide, wall climb, ground pound and swimming.

use bevy_coyote::tuning::WallClimbTuning;

use crate::harness::*;

#[test]
fn no_preset_has_them_on() {
    for preset in Preset::ALL {
        let tuning = preset.tuning();
        assert!(
            OTHER_MOVES
                .iter()
                .all(|name| tuning.move_switch(name).unwrap().get(&tuning) == Some(0.0))
        );
    }
}

#[test]
fn a_sprint_is_faster_and_lasts_through_a_jump_but_cannot_start_in_one() {
    every_way(|mut game| {
        game.enable(&["sprint"]);
        let hero = game.standing_character();
        game.steer(hero, 1.0, 0.0);
        game.hold(hero, ActionButton::SPRINT, true);
        game.play(1.0);
        assert_near(game.velocity(hero).x, 300.0, 0.01);
        assert_eq!(game.state(hero), MovementState::Sprint);

        game.hold_jump(hero, true);
        game.tick(1);
        game.hold(hero, ActionButton::SPRINT, false);
        game.until(|game| game.is_grounded(hero));
        assert_near(game.velocity(hero).x, 300.0, 0.01);
        game.play(1.0);
        assert_near(game.velocity(hero).x, 200.0, 0.01);

        game.hold_jump(hero, false);
        game.hold_jump(hero, true);
        game.tick(1);
        game.hold(hero, ActionButton::SPRINT, true);
        game.until(|game| game.is_grounded(hero));
        assert_near(game.velocity(hero).x, 200.0, 0.01);
    });
}

#[test]
fn a_glide_caps_the_fall_while_jump_is_held_and_leaves_the_rise_alone() {
    every_way(|mut game| {
        game.enable(&["glide"]);
        let hero = game.standing_character();
        game.hold_jump(hero, true);
        assert_near(game.peak(hero, 0.9), 64.0, 0.1);
        assert_near(game.velocity(hero).y, -35.0, 0.01);
        assert_eq!(game.state(hero), MovementState::Glide);
        game.hold_jump(hero, false);
        game.play(0.1);
        assert!(game.velocity(hero).y < -100.0 && game.state(hero) == MovementState::Fall);
    });
}

/// Stands against a wall of this height, with 2 s of stamina at 55 a second, and starts to climb.
fn climber(game: &mut Game, height: f32) -> Entity {
    game.enable(&["wall_climb"]);
    let hero = game.standing_character();
    game.block([10.0, 0.0, 90.0, height]);
    game.steer(hero, 1.0, 0.0);
    game.play(0.3);
    game.steer(hero, 0.0, 1.0);
    game.hold(hero, ActionButton::GRAB, true);
    hero
}

#[test]
fn a_wall_climb_pulls_up_at_the_top() {
    every_way(|mut game| {
        let hero = climber(&mut game, 90.0);
        game.play(1.0);
        assert_near(game.feet(hero), 55.0, 0.1);
        assert_eq!(game.state(hero), MovementState::Climb);
        game.until(|game| game.is_grounded(hero));
        game.play(0.5);
        assert_near(game.feet(hero), 90.0, 0.01);
        assert_near(game.position(hero).x, 13.0, 1.0);
    });
}

#[test]
fn stamina_runs_out_and_comes_back_on_a_floor() {
    every_way(|mut game| {
        let hero = climber(&mut game, 500.0);
        game.play(1.0);
        let used = game.get::<CharacterState>(hero).memory::<WallClimbTuning>().stamina_used;
        assert_near(used, 1.0, 0.01);
        game.steer(hero, 0.0, 0.0);
        game.play(0.9);
        assert_near(game.feet(hero), 55.0, 0.1);
        game.until(|game| game.is_grounded(hero));
        game.steer(hero, 0.0, 1.0);
        assert_near(game.peak(hero, 2.3), 110.0, 2.0);
    });
}

#[test]
fn jumping_up_a_wall_uses_stamina_and_jumping_away_leaves_it() {
    every_way(|mut game| {
        let hero = climber(&mut game, 900.0);
        let jump_when_holding = |game: &mut Game| {
            if game.state(hero) == MovementState::Climb {
                game.hold_jump(hero, false);
                game.hold_jump(hero, true);
            }
            game.feet(hero)
        };
        let highest = game.trace(1.5, jump_when_holding).into_iter().fold(0.0, f32::max);
        assert!((110.0..110.0 + 64.0).contains(&highest), "{highest}");

        game.until(|game| game.is_grounded(hero));
        game.hold_jump(hero, false);
        game.play(0.5);
        game.steer(hero, -1.0, 0.0);
        game.hold_jump(hero, true);
        game.tick(1);
        assert_near(game.velocity(hero).x, -200.0, 0.01);
        assert_eq!(game.jumps().last(), Some(&JumpKind::Wall));
    });
}

#[test]
fn a_climber_goes_with_a_moving_wall_frozen_or_not() {
    for (x, y) in [(300.0, 0.0), (-300.0, 0.0), (0.0, 300.0), (200.0, -200.0)] {
        every_way(|mut game| {
            game.enable(&["wall_climb"]);
            let wall = game.shuttle([6.0, -100.0, 40.0, 100.0], x, y, 40.0);
            let hero = game.character(-1.0, 0.0);
            game.steer(hero, 1.0, 0.0);
            game.hold(hero, ActionButton::GRAB, true);
            game.until(|game| game.state(hero) == MovementState::Climb);
            game.steer(hero, 0.0, 0.0);
            let offset = game.position(hero) - game.position(wall);
            game.play(0.7);
            game.insert(hero, Frozen);
            game.play(0.7);
            assert!((game.position(hero) - game.position(wall)).abs_diff_eq(offset, 0.1));
        });
    }
}

fn pounder(game: &mut Game) -> Entity {
    game.enable(&["ground_pound"]);
    let hero = game.character(0.0, 200.0);
    game.steer(hero, 1.0, -1.0);
    game.play(0.1);
    game.tap_jump(hero);
    game.tick(1);
    hero
}

#[test]
fn a_ground_pound_hangs_drops_straight_and_recovers() {
    every_way(|mut game| {
        game.floor();
        let hero = pounder(&mut game);
        let start = game.position(hero);
        game.play(0.08);
        assert_eq!((game.position(hero), game.state(hero)), (start, MovementState::GroundPound));
        game.until(|game| game.is_grounded(hero));
        assert_near(game.messages::<Landed>()[0].speed / game.view.scale, 550.0, 0.1);
        game.play(0.15);
        assert_eq!(game.position(hero).x, start.x);
        game.play(0.3);
        assert_eq!((game.state(hero), game.messages::<MoveUsed>().len()), (MovementState::Run, 1));
    });
}

#[test]
fn a_jump_out_of_a_ground_pound_is_higher() {
    every_way(|mut game| {
        game.floor();
        let hero = pounder(&mut game);
        game.until(|game| game.is_grounded(hero));
        game.steer(hero, 0.0, 0.0);
        game.hold_jump(hero, true);
        let rules = Rules::new(&game.tuning().clone(), game.tick_length());
        game.tuning().jump.power = JumpPower::Speed(1.25 * rules.jump_speed());
        let stronger = Rules::new(&game.tuning().clone(), game.tick_length());
        *game.tuning() = rules.tuning().clone();
        assert_near(game.peak(hero, 1.0), stronger.jump_height() / game.view.scale, 0.1);
        assert_eq!(game.jumps(), [JumpKind::Rebound]);
    });
}

#[test]
fn a_ground_pound_goes_on_through_a_floor_that_breaks_and_ends_on_one_that_bounces() {
    every_frame(|mut game| {
        let block = game.block([-50.0, 90.0, 50.0, 100.0]);
        let (mat, place) = game.view.block([-50.0, -10.0, 50.0, 0.0]);
        game.spawn((mat.with_surface(Surface::DEFAULT.with_bounce(0.8)), place));
        let hero = pounder(&mut game);
        game.until(|game| game.is_grounded(hero));
        game.world().despawn(block);
        game.tick(3);
        assert_eq!(game.velocity(hero), vec2(0.0, -550.0));
        game.until(|game| game.velocity(hero).y > 0.0);
        game.tick(1);
        assert_eq!(game.state(hero), MovementState::Rise);
    });
}

/// Under water, in a pool whose surface is at 200, and which has a bank 30 above that.
fn swimmer(game: &mut Game) -> Entity {
    game.enable(&["swim", "wall_jump", "wall_slide", "ground_pound", "glide"]);
    game.floor();
    game.block([100.0, 0.0, 900.0, 230.0]);
    game.zone(Zone::Water, [-300.0, 0.0, 100.0, 120.0]);
    game.zone(Zone::Water, [-300.0, 120.0, 100.0, 200.0]);
    game.character(0.0, 100.0)
}

#[test]
fn a_swimmer_sinks_slowly_and_swims_each_way() {
    every_way(|mut game| {
        let hero = swimmer(&mut game);
        for (x, y, velocity) in [
            (0.0, 0.0, vec2(0.0, -20.0)),
            (-1.0, 1.0, vec2(-120.0, 80.0)),
            (1.0, -1.0, vec2(120.0, -80.0)),
        ] {
            game.steer(hero, x, y);
            game.play(1.0);
            assert!(game.velocity(hero).abs_diff_eq(velocity, 0.5), "{}", game.velocity(hero));
            assert_eq!(game.state(hero), MovementState::Swim);
        }
    });
}

#[test]
fn a_swimmer_rests_at_the_surface_and_jumps_out_there_only() {
    every_way(|mut game| {
        let hero = swimmer(&mut game);
        game.play(0.1);
        game.hold_jump(hero, true);
        game.steer(hero, 1.0, 0.0);
        game.play(3.0);
        let heights = game.trace(0.5, |game| game.feet(hero));
        assert!(heights.iter().all(|feet| (feet - 184.4).abs() < 0.01), "{heights:?}");
        assert_eq!(game.jumps(), []);

        game.hold_jump(hero, false);
        game.hold_jump(hero, true);
        assert_near(game.peak(hero, 1.5), 184.4 + 64.0, 0.1);
        assert_near(game.feet(hero), 230.0, 0.01);
        assert_eq!(game.jumps(), [JumpKind::Water]);
    });
}

#[test]
fn water_does_nothing_to_a_character_that_cannot_swim() {
    every_frame(|mut game| {
        let (hero, dry) = (swimmer(&mut game), game.character(-500.0, 100.0));
        game.insert(hero, Abilities::ALL.without(Ability::Swim));
        game.play(0.3);
        assert_eq!(game.feet(hero), game.feet(dry));
    });
}

#[test]
fn down_with_jump_lets_go_of_a_wall_while_grab_is_still_held() {
    every_frame(|mut game| {
        let hero = climber(&mut game, 500.0);
        game.play(1.5);
        game.steer(hero, 0.0, -1.0);
        game.tap_jump(hero);
        let states = game.trace(0.2, |game| game.state(hero));
        assert!(states.iter().all(|state| *state == MovementState::Fall), "{states:?}");
    });
}

#[test]
fn a_climber_that_cannot_rise_stays_on_its_floor() {
    for falls in CardinalDir::ALL {
        for is_roofed in [true, false] {
            let mut game = Game::falling(falls);
            let hero = climber(&mut game, 500.0);
            if is_roofed {
                game.block([-50.0, 24.0, 10.0, 40.0]);
            } else {
                game.tuning().wall_climb.speed = 0.0;
            }
            game.clear_messages();
            game.play(0.5);
            assert_eq!(
                (game.messages::<Landed>().len(), game.state(hero)),
                (0, MovementState::Idle)
            );
        }
    }
}

#[test]
fn a_climber_waits_where_its_wall_becomes_a_steep_slope_and_falls_if_the_wall_goes() {
    every_way(|mut game| {
        let hero = climber(&mut game, 40.0);
        let corners =
            [(10.0, 40.0), (40.0, 40.0), (40.0, 140.0)].map(|(x, y)| game.view.point(x, y));
        game.spawn(Solid::polygon(corners).unwrap());
        let states = game.trace(1.5, |game| game.state(hero));
        assert!(states.iter().all(|state| *state == MovementState::Climb), "{states:?}");

        let world = game.world();
        let solids: Vec<_> = world.query_filtered::<Entity, With<Solid>>().iter(world).collect();
        solids.into_iter().for_each(|solid| assert!(world.despawn(solid)));
        game.play(0.3);
        assert_near(game.position(hero).x, 4.0, 0.1);
        assert_eq!(game.state(hero), MovementState::Fall);
    });
}

#[test]
fn a_jump_in_a_pull_up_is_not_lost() {
    every_frame(|mut game| {
        let hero = climber(&mut game, 40.0);
        game.until(|game| game.position(hero).x > 4.5);
        game.tap_jump(hero);
        game.tick(1);
        assert_eq!(game.jumps(), [JumpKind::Wall]);
    });
}

#[test]
fn a_diver_that_presses_jump_makes_no_air_jump() {
    every_frame(|mut game| {
        let hero = swimmer(&mut game);
        game.tuning().jump.air_jumps = 1;
        game.steer(hero, 0.0, -1.0);
        game.play(0.3);
        game.tap_jump(hero);
        game.play(0.2);
        assert!(game.jumps().is_empty() && game.velocity(hero).y < -70.0);
    });
}

#[test]
fn in_water_a_sprint_follows_its_button() {
    every_frame(|mut game| {
        let hero = swimmer(&mut game);
        game.enable(&["sprint"]);
        game.steer(hero, -1.0, 0.0);
        for (is_held, speed) in [(true, -180.0), (false, -120.0)] {
            game.hold(hero, ActionButton::SPRINT, is_held);
            game.play(0.7);
            assert_near(game.velocity(hero).x, speed, 0.01);
        }
    });
}

#[test]
fn water_that_only_touches_the_head_or_a_side_is_not_swum_in() {
    for falls in CardinalDir::ALL {
        for edges in [[-50.0, 23.0, 50.0, 90.0], [5.0, 0.0, 50.0, 90.0]] {
            let mut game = Game::falling(falls);
            game.enable(&["swim"]);
            let hero = game.standing_character();
            game.zone(Zone::Water, edges);
            game.tick(2);
            game.tap_jump(hero);
            game.tick(1);
            assert_eq!(game.jumps(), [JumpKind::Ground]);
        }
    }
}
