use std::time::Duration;

use crate::harness::*;

fn causes(game: &Game) -> Vec<(Entity, ProblemKind)> {
    game.messages::<Problem>()
        .iter()
        .map(|problem| (problem.entity, problem.kind.clone()))
        .collect()
}

#[test]
fn a_body_that_is_not_finite_goes_back_and_rests_with_one_warning() {
    let spoilers: [fn(&mut Game, Entity, f32); 5] = [
        |game, body, bad| game.edit::<Position>(body).x = bad,
        |game, body, bad| game.edit::<Velocity>(body).x = bad,
        |game, body, bad| game.edit::<Velocity>(body).y = bad,
        |game, body, bad| game.edit::<Acceleration>(body).y = bad,
        |game, body, bad| game.edit::<Transform>(body).translation.y = bad,
    ];
    for spoil in spoilers {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let mut game = Game::new();
            let character = game.standing_character();
            game.set_velocity(character, 150.0, 0.0);
            game.tick(2);
            let place = game.position(character);
            for _ in 0..3 {
                spoil(&mut game, character, bad);
                game.tick(1);
                assert_eq!(
                    (game.position(character), game.velocity(character)),
                    (place, Vec2::ZERO)
                );
                assert!(game.get::<Transform>(character).is_finite());
            }
            assert_eq!(causes(&game), [(character, ProblemKind::NonFinite)]);
        }
    }
}

#[test]
fn a_nan_written_in_the_middle_of_a_tick_is_caught_too() {
    let mut game = Game::new();
    let character = game.standing_character();
    let spoil = |mut body: Single<&mut Acceleration>| body.0 = Vec2::NAN;
    game.app.add_systems(
        FixedUpdate,
        spoil.after(PlatformerSystems::Friction).before(PlatformerSystems::Gravity),
    );
    game.tick(3);
    assert_eq!(
        (game.position(character), game.velocity(character)),
        (vec2(0.0, STANDING), Vec2::ZERO)
    );
    assert_eq!(causes(&game), [(character, ProblemKind::NonFinite)]);
}

#[test]
fn bad_shapes_are_reported_once_and_the_game_runs_on() {
    let mut game = Game::new();
    let character = game.standing_character();
    let size = |width, height| ShapeError::Size(vec2(width, height));
    let expected = [
        (game.spawn(Solid::rectangle(-5.0, 500.0)), size(-5.0, 500.0)),
        (game.spawn((Solid::rectangle(5.0, 1e20), Moving)), size(5.0, 1e20)),
        (game.spawn((Body::new(4.0, -4.0), Position(vec2(0.0, 50.0)))), size(4.0, -4.0)),
        (game.spawn(Sensor::rectangle(-1.0, 4.0)), size(-1.0, 4.0)),
        (game.spawn((Crate, Body::new(-4.0, 4.0), Position(vec2(90.0, 50.0)))), size(-4.0, 4.0)),
        (
            game.spawn((Solid::rectangle(1.0, 1.0), Transform::from_xyz(f32::INFINITY, 0.0, 0.0))),
            ShapeError::Coordinate(vec2(f32::INFINITY, 0.0)),
        ),
        (
            game.spawn((Solid::rectangle(1.0, 1.0), Shuttle::new(Vec2::X, -3.0))),
            ShapeError::ShuttleSpeed(-3.0),
        ),
        (
            game.spawn(Solid::rectangle(1.0, 1.0).with_surface(Surface::DEFAULT.with_grip(-1.0))),
            ShapeError::Surface { field: "grip", value: -1.0 },
        ),
    ];
    game.play(1.0);
    assert_eq!(causes(&game).len(), expected.len());
    for (entity, error) in expected {
        assert!(causes(&game).contains(&(entity, ProblemKind::Shape(error.clone()))), "{error}");
    }
    assert_eq!(game.position(character), vec2(0.0, STANDING));
}

#[test]
fn a_bad_polygon_is_an_error_that_names_the_cause() {
    let error =
        |points: &[(f32, f32)]| Solid::polygon(points.iter().copied().map(Vec2::from)).unwrap_err();
    assert_eq!(error(&[]), ShapeError::Degenerate);
    assert_eq!(error(&[(0., 0.), (1., 1.), (1., 1.)]), ShapeError::Degenerate);
    assert_eq!(error(&[(0., 0.), (1., 1.), (3., 3.)]), ShapeError::Degenerate);
    assert_eq!(
        error(&[(0., 0.), (9., 0.), (9., 9.), (5., 2.), (0., 9.)]),
        ShapeError::Concave(vec2(5., 2.))
    );
    assert!(matches!(error(&[(0., 0.), (1., 0.), (f32::NAN, 1.)]), ShapeError::Coordinate(_)));
    let star = (0..5).map(|point| Vec2::from_angle(point as f32 * 2.513));
    assert!(matches!(Solid::polygon(star.clone()), Err(ShapeError::Concave(_))));
    assert!(matches!(Solid::outline(star), Err(ShapeError::SelfCrossing(_))));
    let circle = (0..33).map(|point| Vec2::from_angle(point as f32 * 0.19));
    assert_eq!(
        Solid::polygon(circle).unwrap_err(),
        ShapeError::TooManyPoints { count: 33, limit: 32 }
    );
}

#[test]
fn a_bad_grid_is_an_error_that_names_the_cause() {
    assert_eq!(
        TileGrid::new(UVec2::MAX, Vec2::ONE).unwrap_err(),
        ShapeError::TooManyCells(UVec2::MAX)
    );
    assert_eq!(TileGrid::new(UVec2::ONE, Vec2::X).unwrap_err(), ShapeError::CellSize(Vec2::X));
    let mut grid = TileGrid::new(uvec2(2, 2), Vec2::ONE).unwrap();
    let outside = ShapeError::OutsideGrid { cell: uvec2(2, 0), size: uvec2(2, 2) };
    assert_eq!(grid.set(uvec2(2, 0), Tile::SOLID), Err(outside));
    assert_eq!(
        grid.set(UVec2::ZERO, Tile::slope(0.0, 2.0)),
        Err(ShapeError::SlopeHeights(vec2(0.0, 2.0)))
    );
    assert_eq!(grid.tiles().count(), 0);
}

#[test]
fn a_body_spawned_in_a_wall_leaves_the_shortest_way_with_no_speed() {
    every_way(|mut game| {
        game.floor();
        game.block([100.0, 0.0, 200.0, 200.0]);
        let cases = [
            ((0.0, -10.0), (0.0, 0.0)),
            ((98.0, 0.0), (94.0, 0.0)),
            ((203.0, -5.0), (206.0, 0.0)),
            ((150.0, 181.0), (150.0, 200.0)),
        ];
        for ((x, feet), (freed_x, freed_feet)) in cases {
            let character = game.character(x, feet);
            game.tick(1);
            assert_near(game.position(character).x, freed_x, 0.002);
            assert_near(game.feet(character), freed_feet, 0.002);
            assert_eq!(game.velocity(character), Vec2::ZERO);
        }
        assert!(causes(&game).is_empty());
    });
}

#[test]
fn a_body_deep_in_a_wall_is_stuck_until_the_wall_goes() {
    let mut game = Game::new();
    let wall = game.block([-100.0, -100.0, 100.0, 100.0]);
    let character = game.character(0.0, 0.0);
    game.steer(character, 1.0, 0.0);
    game.play(1.0);
    assert_eq!(game.position(character), vec2(0.0, STANDING));
    assert_eq!(causes(&game), [(character, ProblemKind::Stuck)]);
    assert!(game.get::<BodyState>(character).is_stuck());

    game.world().despawn(wall);
    game.play(0.5);
    assert!(game.feet(character) < -50.0 && !game.get::<BodyState>(character).is_stuck());
}

#[test]
fn a_huge_speed_crosses_a_quarter_of_a_billion_empty_cells_to_the_one_wall() {
    let mut game = Game::new();
    game.tuning().body.gravity = 0.0;
    let mut grid = TileGrid::new(uvec2(16_000, 16_000), Vec2::ONE).unwrap();
    for y in 0..16_000 {
        grid.set(uvec2(15_999, y), Tile::SOLID).unwrap();
    }
    game.spawn(Solid::grid(grid));
    let bullet = game.spawn((Body::new(0.5, 0.5), Position(Vec2::ONE), Velocity(vec2(1e9, 5e8))));
    game.tick(1);
    assert_eq!((game.position(bullet).x, game.velocity(bullet).x), (15_998.75, 0.0));
}

#[test]
fn zero_and_negative_gravity_are_legal() {
    for gravity in [0.0, -500.0, 1e-7] {
        let mut game = Game::new();
        game.tuning().body.gravity = gravity;
        game.block([-50.0, 24.1, 50.0, 30.0]);
        let character = game.standing_character();
        game.hold_jump(character, true);
        assert!(game.peak(character, 1.0) <= 0.101);
        assert!(game.velocity(character).is_finite() && causes(&game).is_empty());
        assert!(Rules::new(game.tuning(), Duration::from_millis(10)).jump_height() >= 63.9);
    }
}

#[test]
fn a_slider_moved_in_mid_air_applies_from_the_next_tick_without_a_relaunch() {
    let mut game = Game::new();
    let character = game.standing_character();
    game.hold_jump(character, true);
    game.tick(3);
    let speed = game.velocity(character).y;
    game.tuning().body.gravity = 600.0;
    game.tuning().jump.power = JumpPower::Height(500.0);
    game.tick(1);
    assert_near(game.velocity(character).y, speed - 10.0, 0.001);
}

#[test]
fn illegal_tuning_values_set_in_code_never_reach_a_body() {
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let mut game = Game::new();
        let tuning = game.tuning();
        (tuning.run.speed, tuning.run.air_control, tuning.jump.power) =
            (bad, bad, JumpPower::Height(bad));
        (tuning.friction.overspeed, tuning.ground.max_slope, tuning.jump.apex_gravity) =
            (bad, bad, bad);
        let character = game.standing_character();
        game.steer(character, 1.0, f32::NAN);
        game.hold_jump(character, true);
        game.play(0.5);
        assert!(game.position(character).is_finite() && causes(&game).is_empty());
    }
}
