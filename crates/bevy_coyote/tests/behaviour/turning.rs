//! Solids that turn.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::harness::*;

/// A plank of 200 by 10, whose top is level with its pivot at the origin.
fn plank(game: &mut Game, turning: Turning) -> Entity {
    let solid = game.view.rectangle(200.0, 10.0).moved_by(game.view.vector(0.0, -5.0));
    game.spawn((solid, mirrored(game, turning), game.view.at(0.0, 0.0)))
}

fn wheel(game: &mut Game, speed: f32) -> Entity {
    let turning = mirrored(game, Turning::new(speed));
    game.spawn((Solid::circle(100.0 * game.view.scale), turning, game.view.at(0.0, -100.0)))
}

fn mirrored(game: &Game, mut turning: Turning) -> Turning {
    (turning.speed, turning.angle) =
        (turning.speed * game.view.mirror, turning.angle * game.view.mirror);
    turning
}

fn angle(game: &Game, solid: Entity) -> f32 {
    game.get::<Turning>(solid).angle * game.view.mirror
}

#[test]
fn a_see_saw_carries_its_riders_with_one_landing_each_and_no_drift() {
    every_way(|mut game| {
        let solid = plank(&mut game, Turning::swinging(0.6, 1.5));
        let hero = game.character(70.0, 0.0);
        let plain = game.spawn((game.view.body(8.0, 8.0), game.view.at(-30.0, 4.0)));
        let load = game.spawn((Crate, game.view.body(16.0, 16.0), game.view.at(-70.0, 8.0)));
        let point = game.spawn((game.view.body(0.0, 0.0), game.view.at(20.0, 0.0)));
        game.trace(8.0, |game| {
            for (rider, along) in [(hero, 70.0), (plain, -30.0), (load, -70.0), (point, 20.0)] {
                assert!(game.is_grounded(rider));
                assert_near(game.position(rider).x, along * angle(game, solid).cos(), 0.02);
            }
        });
        assert_eq!(game.messages::<Landed>().len(), 4);
    });
}

#[test]
fn a_character_runs_to_and_fro_on_a_see_saw_and_never_leaves_it() {
    every_way(|mut game| {
        plank(&mut game, Turning::swinging(0.6, 1.5));
        let hero = game.character(0.0, 0.0);
        let mut way = 1.0;
        game.trace(6.0, |game| {
            way = if game.position(hero).x.abs() > 40.0 {
                -game.position(hero).x.signum()
            } else {
                way
            };
            game.steer(hero, way, 0.0);
            assert!(game.is_grounded(hero));
        });
        assert_eq!(game.messages::<Landed>().len(), 1);
    });
}

#[test]
fn riders_are_shed_at_the_slope_limit_and_do_not_land_again() {
    for limit in [30.0_f32, 50.0] {
        every_way(|mut game| {
            game.tuning().ground.max_slope = limit;
            let solid = plank(&mut game, Turning::new(0.5));
            let riders = [-60.0, 60.0].map(|x| game.character(x, 0.0));
            game.until(|game| !riders.iter().any(|&rider| game.is_grounded(rider)));
            assert_near(angle(&game, solid).to_degrees(), limit + 0.55, 0.55);
            game.play(1.0);
            assert_eq!(game.messages::<Landed>().len(), 2);
            assert!(game.messages::<Crushed>().is_empty() && game.messages::<Problem>().is_empty());
        });
    }
}

#[test]
fn a_wheel_carries_a_rider_with_its_rim_and_then_sheds_it() {
    every_way(|mut game| {
        let solid = wheel(&mut game, -0.5);
        let hero = game.character(0.0, 0.0);
        game.trace(1.2, |game| {
            assert!(game.is_grounded(hero));
            assert_near(game.position(hero).x, -100.0 * angle(game, solid).sin(), 0.02);
        });
        game.play(2.0);
        assert!(game.feet(hero) < -200.0);
        assert_eq!(game.messages::<Landed>().len(), 1);
    });
}

#[test]
fn a_jump_leaves_with_the_speed_of_that_point() {
    for along in [20.0, 80.0] {
        every_way(|mut game| {
            plank(&mut game, Turning::new(1.0));
            let (rider, other) = (game.character(along, 0.0), game.character(500.0, 0.0));
            game.block([400.0, -16.0, 600.0, 0.0]);
            game.play(0.3);
            let rim = game.view.back(game.get::<Grounded>(rider).velocity());
            assert!(rim.abs_diff_eq(along * Vec2::from_angle(0.3).perp(), 0.03 * along), "{rim}");
            game.hold_jump(rider, true);
            game.hold_jump(other, true);
            game.tick(1);
            assert!((game.velocity(rider) - game.velocity(other)).abs_diff_eq(rim, 0.1));
        });
    }
}

#[test]
fn a_paddle_pushes_a_body_along_the_floor_however_thin_and_fast_it_is() {
    for speed in [1.0, 12.0] {
        every_way(|mut game| {
            game.floor();
            let hero = game.character(-20.0, 0.0);
            let paddle = game.view.rectangle(0.5, 99.0).moved_by(game.view.vector(0.0, -49.5));
            let turning = mirrored(&game, Turning::swinging(0.8, speed).from_angle(-0.4));
            game.spawn((paddle, turning, game.view.at(0.0, 100.0)));
            game.play(1.3 / speed);
            assert!(game.position(hero).x > 35.0, "{}", game.position(hero));
            assert!(game.messages::<Crushed>().is_empty());
        });
    }
}

#[test]
fn a_plank_crushes_a_body_only_once_it_has_no_room() {
    every_way(|mut game| {
        let hero = game.standing_character();
        let turning = mirrored(&game, Turning::new(-0.1));
        let lid = game.view.rectangle(200.0, 4.0).moved_by(game.view.vector(100.0, 2.0));
        let lid = game.spawn((lid, turning, game.view.at(-94.0, 34.0)));
        game.until(|game| !game.messages::<Crushed>().is_empty());
        assert_eq!(
            (game.messages::<Crushed>()[0].entity, game.messages::<Crushed>()[0].by),
            (hero, lid)
        );
        assert_near(angle(&game, lid), -0.1, 0.01);
        assert_near(game.feet(hero), 0.0, 0.01);
    });
}

#[test]
fn the_game_turns_a_solid_by_its_angle_or_its_transform_and_only_if_it_has_opted_in() {
    let ways: [fn(&mut Game, Entity, f32); 2] = [
        |game, solid, angle| game.edit::<Turning>(solid).angle = angle,
        |game, solid, angle| game.edit::<Transform>(solid).rotation = Quat::from_rotation_z(angle),
    ];
    for turn in ways {
        every_frame(|mut game| {
            let (solid, hero) = (plank(&mut game, Turning::default()), game.character(60.0, 0.0));
            for tick in 0..=40_u8 {
                turn(&mut game, solid, 0.01 * f32::from(tick));
                game.tick(1);
            }
            game.tick(1);
            assert_near(game.position(hero).x, 60.0 * 0.4_f32.cos(), 0.01);
            assert_near(game.get::<Transform>(solid).rotation.to_scaled_axis().z, 0.4, 1e-4);
            assert_eq!(game.messages::<Landed>().len(), 1);
        });
    }
    let mut game = Game::new();
    game.spawn((
        Solid::rectangle(200.0, 10.0),
        Moving,
        Transform::from_rotation(Quat::from_rotation_z(0.5)),
    ));
    let hero = game.character(60.0, 100.0);
    game.play(1.0);
    assert_near(game.feet(hero), 5.0, 0.01);
}

#[test]
fn a_large_turn_in_one_tick_throws_nobody_and_a_right_angle_leaves_a_box() {
    every_frame(|mut game| {
        let (solid, hero) = (plank(&mut game, Turning::default()), game.character(60.0, 0.0));
        game.tick(2);
        game.edit::<Turning>(solid).angle = FRAC_PI_2;
        game.tick(2);
        assert!(game.position(hero).x == 60.0 && game.velocity(hero).y < 0.0);
        let bounds = game.world().resource::<Solids>().find(solid).unwrap().solid.bounds();
        assert_eq!(bounds.size(), game.view.size(10.0, 200.0));
    });
}

#[test]
fn the_transform_turns_smoothly_between_ticks_and_past_half_a_turn() {
    let mut game = Game::new();
    let solid = plank(&mut game, Turning::new(2.0).from_angle(PI - 0.2));
    game.tick(2);
    for _ in 0..40 {
        let before = game.get::<Transform>(solid).rotation * Vec3::X;
        game.frame(game.tick_length() / 4);
        let after = game.get::<Transform>(solid).rotation * Vec3::X;
        assert_near(before.xy().angle_to(after.xy()), 2.0 / 240.0, 1e-4);
    }
}

#[test]
fn children_go_round_with_a_parent_at_any_frame_rate() {
    let ends = [1, 3].map(|frames| {
        let mut game = Game::new();
        let hub = game.spawn(Turning::new(0.4));
        let at = |x: f32| (ChildOf(hub), Transform::from_xyz(x, 0.0, 0.0));
        game.spawn((Solid::rectangle(40.0, 4.0), Moving, at(100.0)));
        game.spawn((Solid::rectangle(40.0, 4.0), Turning::default(), at(-100.0)));
        let riders = [100.0, -100.0].map(|x| game.character(x, 2.0));
        game.tick(1);
        let part = game.tick_length() / 3;
        for _ in 0..90 {
            let lengths =
                [vec![game.tick_length()], vec![part, part, game.tick_length() - 2 * part]];
            lengths[frames / 3].iter().for_each(|&length| game.frame(length));
        }
        let normals = riders.map(|rider| game.get::<Grounded>(rider).normal().unwrap());
        assert!(
            normals[0] == Vec2::Y
                && normals[1].abs_diff_eq(Vec2::from_angle(angle(&game, hub)).perp(), 1e-4)
        );
        assert_eq!(game.messages::<Landed>().len(), 2);
        riders.map(|rider| game.position(rider))
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn a_character_hangs_from_a_ledge_that_turns() {
    every_way(|mut game| {
        game.enable(&["ledge_grab"]);
        let block = game.view.rectangle(100.0, 100.0).moved_by(game.view.vector(-50.0, -50.0));
        let solid = game.spawn((block, Turning::default(), game.view.at(106.0, 0.0)));
        let hero = game.character(0.0, -15.0);
        game.steer(hero, 1.0, 0.0);
        game.until(|game| game.state(hero) == MovementState::Hang);
        game.steer(hero, 0.0, 0.0);
        game.edit::<Turning>(solid).speed = -0.1 * game.view.mirror;
        let height = game.position(hero).y;
        game.play(1.0);
        assert_eq!(game.state(hero), MovementState::Hang);
        assert_near(game.position(hero).y - height, 10.0, 0.5);
    });
}

#[test]
fn what_cannot_turn_is_reported_once() {
    let mut game = Game::new();
    let grid = Solid::grid(TileGrid::new(UVec2::ONE, Vec2::ONE).unwrap());
    game.spawn((grid, Turning::new(1.0)));
    game.spawn((Solid::ladder(8.0, 64.0), Turning::new(1.0)));
    game.spawn((Solid::circle(8.0), Turning::new(f32::INFINITY)));
    game.spawn((Sensor::rectangle(8.0, 8.0), Turning::new(f32::INFINITY)));
    game.spawn(Solid::circle(-1.0));
    game.tick(5);
    let mut kinds: Vec<_> =
        game.messages::<Problem>().iter().map(|one| one.kind.to_string()).collect();
    kinds.sort();
    let [grid, speed] = [ShapeError::CannotTurn, ShapeError::Turning(f32::INFINITY)];
    let expected = [grid.clone(), grid, ShapeError::Size(Vec2::splat(-2.0)), speed.clone(), speed];
    assert_eq!(kinds, expected.map(|error| error.to_string()));
    assert!(game.world().resource::<Solids>().is_empty());
}

fn roller(game: &mut Game, radius: f32, speed: f32, x: f32, y: f32) {
    let turning = mirrored(game, Turning::new(speed));
    game.spawn((Solid::circle(radius * game.view.scale), turning, game.view.at(x, y)));
}

fn krate(game: &mut Game, x: f32, y: f32) -> Entity {
    game.spawn((Crate, game.view.body(16.0, 16.0), game.view.at(x, y)))
}

#[track_caller]
fn assert_stands_throughout(game: &mut Game, bodies: &[Entity], seconds: f32) {
    game.until(|game| bodies.iter().all(|&body| game.is_grounded(body)));
    let landings = game.messages::<Landed>().len();
    game.trace(seconds, |game| {
        for &body in bodies {
            assert!(game.is_grounded(body), "{} in {:?}", game.position(body), game.view);
        }
    });
    assert_eq!(game.messages::<Landed>().len(), landings);
}

#[test]
fn a_character_that_is_wedged_between_wheels_stands_and_can_jump_out() {
    for speeds in [[-0.3, 0.3], [0.3, -0.3], [-0.3, -0.3], [0.3, 0.0], [-2.0, 2.0]] {
        every_way(|mut game| {
            roller(&mut game, 60.0, speeds[0], -60.0, 0.0);
            roller(&mut game, 60.0, speeds[1], 60.0, 0.0);
            let hero = game.character(0.0, 30.0);
            assert_stands_throughout(&mut game, &[hero], 2.0);
            game.tap_jump(hero);
            game.tick(1);
            assert_eq!(game.jumps().len(), 1);
        });
    }
}

#[test]
fn a_crate_stays_on_rollers() {
    every_way(|mut game| {
        for index in -3..12_i8 {
            roller(&mut game, 6.0, -5.0, 12.0 * f32::from(index), -6.0);
        }
        let load = krate(&mut game, 0.0, 8.0);
        assert_stands_throughout(&mut game, &[load], 3.0);
        assert_near(game.position(load).x, 90.0, 10.0);
    });
}

#[test]
fn a_row_of_crates_that_is_pushed_down_a_sinking_plank_stays_on_it() {
    every_way(|mut game| {
        game.tuning().run.push_count = 2;
        let turning = mirrored(&game, Turning::new(-0.05).from_angle(-0.2));
        game.spawn((game.view.rectangle(1200.0, 12.0), turning, game.view.at(0.0, -6.0)));
        let hero = game.character(-150.0, 33.0);
        let bodies = [hero, krate(&mut game, -130.0, 38.0), krate(&mut game, -114.0, 35.0)];
        game.tick(20);
        game.steer(hero, 1.0, 0.0);
        assert_stands_throughout(&mut game, &bodies, 4.0);
        assert!(game.position(bodies[2]).x > 100.0);
    });
}

#[test]
fn a_turning_that_is_added_again_starts_at_its_own_angle() {
    let mut game = Game::new();
    let solid = plank(&mut game, Turning::new(0.5));
    game.tick(60);
    game.world().entity_mut(solid).remove::<Turning>();
    game.tick(3);
    game.insert(solid, Turning::default().from_angle(-0.2));
    game.tick(2);
    assert_eq!(angle(&game, solid), -0.2);
}

#[test]
fn crates_that_tumble_in_a_drum_never_leap() {
    for speed in [0.3, 1.0] {
        let mut game = Game::new();
        let corner = |index: u8| Vec2::from_angle(PI * (f32::from(index) + 0.5) / 4.0);
        for [from, to] in (0..8).map(|index| [corner(index), corner(index + 1)]) {
            let side = Solid::polygon([from * 100.0, from * 116.0, to * 116.0, to * 100.0]);
            game.spawn((side.unwrap(), Turning::new(speed)));
        }
        let loads =
            [(0.0, -52.0), (20.0, -52.0), (0.0, -32.0)].map(|(x, y)| krate(&mut game, x, y));
        game.character(-30.0, -60.0);
        game.tick(1);
        for _ in 0..900 {
            let before = loads.map(|load| game.position(load));
            game.tick(1);
            for (load, before) in loads.into_iter().zip(before) {
                assert!(game.position(load).distance(before) < 10.0, "from {before}");
            }
        }
    }
}
