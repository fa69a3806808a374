//! Shuttles, solids that the game moves, and carrying.

use crate::harness::*;

fn platform(game: &mut Game, x: f32, y: f32, speed: f32) -> Entity {
    game.shuttle([-30.0, -8.0, 30.0, 0.0], x, y, speed)
}

#[test]
fn a_rider_holds_its_place_and_is_grounded_on_each_tick() {
    for (x, y, speed) in [
        (0.0, 100.0, 200.0),
        (0.0, -100.0, 200.0),
        (77.0, 0.0, 300.0),
        (50.0, -70.0, 300.0),
        (0.0, 300.0, 3000.0),
    ] {
        every_way(|mut game| {
            let lift = platform(&mut game, x, y, speed);
            let rider = game.character(7.0, 0.0);
            for _ in 0..300 {
                game.frame(2 * game.tick_length());
                let offset = game.position(rider) - game.position(lift);
                assert!(offset.abs_diff_eq(vec2(7.0, 16.0), 0.01), "{offset}");
                let drawn = game.get::<Transform>(rider).translation
                    - game.get::<Transform>(lift).translation;
                assert!(game.view.back(drawn.xy()).abs_diff_eq(vec2(7.0, 16.0), 0.01));
                assert_eq!(game.get::<Grounded>(rider).entity(), Some(lift));
            }
            assert_eq!(game.messages::<Landed>().len(), 1);
        });
    }
}

#[test]
fn a_shuttle_follows_its_path_back_or_round() {
    for falls in CardinalDir::ALL {
        let path = Shuttle::along(
            [vec2(30.0, 0.0), vec2(30.0, 40.0)].map(|stop| falls.to_world(stop)),
            10.0,
        );
        for (shuttle, after_9_seconds) in
            [(path.clone(), vec2(30.0, 20.0)), (path.looped(), vec2(18.0, 24.0))]
        {
            let mut game = Game::with_view(View { hz: 64.0, falls, ..View::PLAIN });
            let platform =
                game.spawn((game.view.rectangle(1.0, 1.0), shuttle, game.view.at(100.0, 0.0)));
            for (seconds, offset) in [
                (1.0 / 64.0, vec2(10.0 / 64.0, 0.0)),
                (5.0 - 1.0 / 64.0, vec2(30.0, 20.0)),
                (4.0, after_9_seconds),
            ] {
                game.play(seconds);
                assert!(game.position(platform).abs_diff_eq(vec2(100.0, 0.0) + offset, 1e-4));
            }
        }
    }
}

#[test]
fn the_game_can_move_a_solid_by_position_by_transform_or_by_its_parent() {
    let ways: [fn(&mut Game, Entity, Entity, Vec2); 3] = [
        |game, solid, _, step| game.edit::<Position>(solid).0 += step,
        |game, solid, _, step| game.edit::<Transform>(solid).translation += step.extend(0.0),
        |game, _, parent, step| game.edit::<Transform>(parent).translation += step.extend(0.0),
    ];
    for nudge in ways {
        every_way(|mut game| {
            let parent = game.spawn(Transform::default());
            let solid =
                game.spawn((game.view.block([-30.0, -8.0, 30.0, 0.0]), Moving, ChildOf(parent)));
            let rider = game.character(0.0, 0.0);
            game.tick(1);
            for _ in 0..50 {
                let step = game.view.vector(2.0, -1.0);
                nudge(&mut game, solid, parent, step);
                game.tick(1);
                assert!(game.is_grounded(rider));
            }
            assert!(game.position(rider).abs_diff_eq(vec2(100.0, STANDING - 50.0), 0.02));
        });
    }
}

#[test]
fn a_moving_grid_carries_a_runner_over_its_seams() {
    every_way(|mut game| {
        let raft = game.grid(0.0, -16.0, 30, &"#".repeat(30));
        game.insert(raft, Shuttle::new(game.view.vector(-40.0, 60.0), 150.0 * game.view.scale));
        let runner = game.character(10.0, 0.0);
        game.steer(runner, 1.0, 0.0);
        game.play(0.3);
        game.trace(1.8, |game| {
            assert!(game.is_grounded(runner));
            assert_near(game.velocity(runner).x, 200.0, 0.001);
        });
    });
}

#[test]
fn a_rider_whose_platform_is_teleported_or_despawned_falls_with_no_speed() {
    let ways: [fn(&mut Game, Entity); 2] = [
        |game, lift| {
            Teleport::to(game.view.point(900.0, 900.0)).apply(game.world().entity_mut(lift))
        },
        |game, lift| assert!(game.world().despawn(lift)),
    ];
    for remove in ways {
        every_way(|mut game| {
            let lift = platform(&mut game, 400.0, 300.0, 300.0);
            let rider = game.character(0.0, 0.0);
            game.play(0.5);
            let place = game.position(rider);
            remove(&mut game, lift);
            assert!(game.peak(rider, 0.3) <= place.y - STANDING);
            assert_eq!((game.position(rider).x, game.velocity(rider).x), (place.x, 0.0));
            assert!(game.position(rider).y < place.y - 30.0);
        });
    }
}

#[test]
fn a_jump_from_a_shuttle_comes_down_on_the_same_spot() {
    for (x, y) in [(2000.0, 0.0), (0.0, 2000.0), (2000.0, -1000.0)] {
        every_way(|mut game| {
            let lift = platform(&mut game, x, y, 300.0);
            let rider = game.character(0.0, 0.0);
            game.play(0.2);
            game.hold_jump(rider, true);
            let offsets = game.trace(2.0, |game| game.position(rider) - game.position(lift));
            assert!(offsets.iter().all(|offset| offset.x.abs() < 0.1));
            assert!(offsets.iter().any(|offset| offset.y > 16.0 + 55.0) && game.is_grounded(rider));
        });
    }
}

#[test]
fn jumping_or_walking_off_keeps_the_platforms_velocity_unless_tuned_off() {
    for (keep, expected) in [(1.0, 300.0), (0.0, 0.0)] {
        for input in [0.0, -1.0] {
            every_way(|mut game| {
                game.tuning().ground.keep_velocity = keep;
                platform(&mut game, 2000.0, 0.0, 300.0);
                let rider = game.character(-20.0, 0.0);
                game.steer(rider, input, 0.0);
                game.hold_jump(rider, input == 0.0);
                game.until(|game| !game.is_grounded(rider));
                game.play(0.2);
                assert_near(game.velocity(rider).x, expected + 200.0 * input, 0.1);
            });
        }
    }
}

#[test]
fn a_body_that_a_wall_pushes_still_falls_freely() {
    every_way(|mut game| {
        let wall = game.shuttle([-30.0, -900.0, -20.0, 100.0], 2000.0, 0.0, 150.0);
        let (pushed, free) = (game.character(0.0, 0.0), game.character(-100.0, 0.0));
        game.trace(1.0, |game| assert_eq!(game.position(pushed).y, game.position(free).y));
        assert_near(game.position(pushed).x, game.position(wall).x + 11.0, 0.002);
    });
}

#[test]
fn a_thin_fast_wall_takes_a_body_along_instead_of_passing_through() {
    every_way(|mut game| {
        let character = game.standing_character();
        let wall = game.shuttle([-41.0, 0.0, -40.0, 100.0], 4000.0, 0.0, 9000.0);
        game.play(0.3);
        assert_near(game.position(character).x, game.position(wall).x + 6.5, 0.005);
        assert!(game.is_grounded(character));
    });
}

#[test]
fn a_jump_into_a_descending_platform_falls_away_with_no_overlap() {
    every_way(|mut game| {
        let character = game.standing_character();
        let lid = game.shuttle([-30.0, 80.0, 30.0, 88.0], 0.0, -50.0, 150.0);
        game.hold_jump(character, true);
        game.until(|game| game.velocity(character).y < 0.0);
        assert!(game.velocity(character).y < -149.0);
        game.trace(1.0, |game| {
            assert!(game.feet(character) + 24.0 <= game.position(lid).y - 4.0 + 0.002)
        });
        assert!(game.is_grounded(character) && game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_gap_that_closes_to_20_crushes_once_and_never_through_the_floor() {
    for (gap, crushes) in [(24.0, 0), (20.0, 1), (-30.0, 1)] {
        every_way(|mut game| {
            game.block([-100.0, -1.0, 100.0, 0.0]);
            let character = game.character(0.0, 0.0);
            let press = game.shuttle([-30.0, 60.0, 30.0, 160.0], 0.0, gap - 60.0, 60.0 - gap);
            game.trace(2.0, |game| {
                assert!(game.position(character).abs_diff_eq(vec2(0.0, STANDING), 0.002))
            });
            let crushed: Vec<_> =
                game.messages::<Crushed>().iter().map(|crush| (crush.entity, crush.by)).collect();
            assert_eq!(crushed, [(character, press)].repeat(crushes));
            assert!(!game.get::<BodyState>(character).is_crushed());
        });
    }
}

#[test]
fn a_wall_crushes_sideways_and_a_lift_upwards() {
    every_way(|mut game| {
        let (squeezed, lifted) = (game.standing_character(), game.character(300.0, 8.0));
        game.block([20.0, 0.0, 21.0, 100.0]);
        game.shuttle([-60.0, 0.0, -20.0, 100.0], 35.0, 0.0, 35.0);
        game.block([250.0, 60.0, 350.0, 61.0]);
        game.shuttle([270.0, 0.0, 330.0, 8.0], 0.0, 35.0, 35.0);
        game.play(1.0);
        assert_near(game.position(squeezed).x, 14.0, 0.002);
        assert_near(game.feet(lifted), 36.0, 0.002);
        game.play(0.9);
        assert_eq!(game.messages::<Crushed>().len(), 2);
        assert!(game.feet(lifted) > 8.0, "it is still on its lift");
    });
}

#[test]
fn a_wall_scrapes_a_rider_off_without_a_crush() {
    every_way(|mut game| {
        platform(&mut game, 400.0, 0.0, 100.0);
        game.block([40.0, 4.0, 50.0, 100.0]);
        let rider = game.character(0.0, 0.0);
        game.play(0.6);
        assert_near(game.position(rider).x, 34.0, 0.002);
        game.play(1.0);
        assert!(game.feet(rider) < -100.0 && game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_load_stays_on_its_carriers_side_of_a_wall_and_leaves_with_its_velocity() {
    every_way(|mut game| {
        let carrier = game.standing_character();
        let hold = CarriedBy::new(carrier, game.view.hold(20.0, 10.0));
        let load = game.spawn((Crate, game.view.body(10.0, 10.0), hold));
        let wall = game.block([100.0, 0.0, 101.0, 100.0]);
        game.steer(carrier, 1.0, 0.0);
        game.play(0.3);
        assert!(
            (game.position(load) - game.position(carrier)).abs_diff_eq(vec2(20.0, 10.0), 0.002)
        );
        game.play(1.0);
        assert_near(game.position(carrier).x, 94.0, 0.002);
        assert_near(game.position(load).x, 95.0, 0.002);

        game.world().despawn(wall);
        game.play(1.0);
        game.world().despawn(carrier);
        game.tick(2);
        assert_near(game.velocity(load).x, 200.0, 0.001);
        assert!(game.velocity(load).y < 0.0);
    });
}

#[test]
fn a_carrier_needs_only_a_transform() {
    let mut game = Game::at_rate(50.0);
    let hook = game.spawn(Transform::default());
    let load = game.spawn((Body::new(1.0, 1.0), CarriedBy::new(hook, Vec2::NEG_Y)));
    for _ in 0..3 {
        game.edit::<Transform>(hook).translation.x += 2.0;
        game.tick(1);
    }
    assert_eq!((game.position(load), game.velocity(load)), (vec2(6.0, -1.0), vec2(100.0, 0.0)));
}

#[test]
fn a_jump_from_a_sinking_lift_has_its_full_height_and_the_lifts_sideways_speed() {
    for sinking in [30.0, 200.0, 400.0] {
        for is_coyote in [false, true] {
            every_way(|mut game| {
                let speed = vec2(50.0, sinking).length();
                let lift = game.shuttle([-30.0, -8.0, 30.0, 0.0], 500.0, -10.0 * sinking, speed);
                let character = game.character(0.0, 0.0);
                game.play(0.2);
                if is_coyote {
                    game.steer(character, 1.0, 0.0);
                    game.until(|game| !game.is_grounded(character));
                    game.steer(character, 0.0, 0.0);
                }
                let start = game.feet(character);
                game.hold_jump(character, true);
                assert_near(game.peak(character, 0.5) - start, 64.0, 0.05);
                assert_near(game.velocity(character).x, 50.0, 0.1);
                if !is_coyote {
                    assert_near(game.position(character).x, game.position(lift).x, 0.1);
                }
            });
        }
    }
}

#[test]
fn a_tuning_can_ask_that_a_jump_loses_a_sinking_lifts_speed() {
    every_way(|mut game| {
        game.tuning().ground.keep_sinking = 1.0;
        game.shuttle([-30.0, -8.0, 30.0, 0.0], 0.0, -2000.0, 200.0);
        game.block([100.0, -8.0, 160.0, 0.0]);
        let (rider, other) = (game.character(0.0, 0.0), game.character(130.0, 0.0));
        game.play(0.2);
        for character in [rider, other] {
            game.hold_jump(character, true);
        }
        game.tick(1);
        assert_near(game.velocity(rider).y, game.velocity(other).y - 200.0, 0.2);
    });
}

#[test]
fn a_body_that_is_pushed_into_the_way_of_a_faster_solid_is_not_pushed_through_a_far_wall() {
    let mut game = Game::new();
    game.block([200.0, -100.0, 201.0, 100.0]);
    let body = game.spawn((Body::new(12.0, 12.0), Modifiers::WEIGHTLESS, Position(Vec2::ZERO)));
    let press = game.spawn((game.view.block([-10.0, 6.0, 10.0, 16.0]), Moving));
    let ram = game.spawn((game.view.block([-20.0, -30.0, -10.0, -6.1]), Moving));
    game.tick(2);
    game.edit::<Position>(press).y -= 8.0;
    game.edit::<Position>(ram).x += 209.0;
    game.tick(1);
    assert_eq!(game.position(body).x, 194.0);
    assert_eq!(game.messages::<Crushed>().len(), 1);
}

/// Far from the origin, a slow press overlaps a point by each depth in turn, down to rounding errors.
#[test]
fn a_crushed_point_is_never_pressed_into_the_wall_behind_it() {
    for speed in [0.2, 0.3, 0.5, 0.7, 1.0] {
        let view = View { origin: vec2(-4000.0, 4096.0), ..View::PLAIN };
        let mut game = Game::with_view(view);
        game.floor();
        game.block([0.0, 0.0, 1.0, 100.0]);
        game.shuttle([-20.0, -20.0, -0.2, 100.0], 10.0, 0.0, speed);
        let point = game.spawn((Body::new(0.0, 0.0), view.at(-0.1, 0.1)));
        game.trace(4.0, |game| assert!(game.position(point).x < 0.0, "at {speed} a second"));
        assert_eq!(game.messages::<Crushed>().len(), 1);
    }
}
