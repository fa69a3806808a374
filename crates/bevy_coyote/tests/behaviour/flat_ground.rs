//! Floors, walls and ceilings, as boxes and as grids.

use crate::harness::*;

#[test]
fn a_standing_body_is_grounded_on_each_tick_and_lands_once() {
    every_way(|mut game| {
        let floor = game.floor();
        let character = game.character(0.0, 0.0);
        game.tick(1);
        let place = game.position(character);
        for _ in 0..600 {
            game.tick(1);
            let grounded = game.get::<Grounded>(character);
            assert_eq!(
                (grounded.entity(), grounded.normal()),
                (Some(floor), Some(game.view.up().vector()))
            );
            assert_eq!((game.position(character), game.velocity(character)), (place, Vec2::ZERO));
        }
        assert_eq!(game.messages::<Landed>().len(), 1);
    });
}

#[test]
fn running_over_500_separate_boxes_never_catches() {
    every_way(|mut game| {
        game.tuning().ground.step_height = Some(0.0);
        for index in 0..500 {
            let (left, depth) = (3.7 * index as f32, 1.0 + 1.3 * (index % 7) as f32);
            game.block([left, -depth, left + 3.7, 0.0]);
        }
        let character = game.character(10.0, 0.0);
        game.steer(character, 1.0, 0.0);
        game.play(0.5);
        game.trace(8.5, |game| {
            assert!(game.is_grounded(character));
            assert_near(game.feet(character), 0.0, 0.002);
            assert_near(game.velocity(character).x, 200.0, 0.001);
        });
        assert!(game.position(character).x > 1750.0);
    });
}

#[test]
fn sliding_down_50_separate_boxes_never_catches() {
    every_way(|mut game| {
        for index in 0..50 {
            let (top, width) = (-16.0 * index as f32, 2.0 + 1.3 * (index % 7) as f32);
            game.block([6.0, top - 16.0, 6.0 + width, top]);
        }
        let (pressing, free) = (game.character(0.0, -30.0), game.character(-100.0, -30.0));
        game.steer(pressing, 1.0, 0.0);
        game.trace(1.7, |game| {
            assert_eq!(game.position(pressing).y, game.position(free).y);
            assert_near(game.position(pressing).x, 0.0, 0.002);
        });
    });
}

#[test]
fn pushing_into_a_wall_changes_no_jump_and_mashing_climbs_nothing() {
    every_way(|mut game| {
        let free = game.standing_character();
        for row in 0..40 {
            game.block([106.0, 8.0 * row as f32, 122.0, 8.0 * (row + 1) as f32]);
        }
        let pressing = game.character(100.0, 0.0);
        game.steer(pressing, 1.0, 0.0);
        for tick in 0..game.ticks_in(4.0) {
            for character in [free, pressing] {
                game.hold_jump(character, tick < game.ticks_in(1.0) || tick % 2 == 0);
            }
            game.tick(1);
            assert_eq!(game.position(pressing).y, game.position(free).y);
        }
        assert!(game.messages::<Jumped>().len() > 8);
    });
}

#[test]
fn one_unit_on_a_ledge_can_stand_jump_and_walk_off() {
    every_way(|mut game| {
        game.block([-100.0, -16.0, 0.0, 0.0]);
        let character = game.character(5.0, 0.0);
        assert!(game.trace(0.5, |game| game.is_grounded(character)).iter().all(|&is| is));
        game.hold_jump(character, true);
        assert_near(game.peak(character, 1.0), 64.0, 0.05);
        assert!(game.is_grounded(character));
        game.steer(character, 1.0, 0.0);
        game.play(0.5);
        assert!(game.feet(character) < -20.0);
    });
}

#[test]
fn nothing_passes_through_a_solid_one_unit_thick() {
    every_way(|mut game| {
        game.tuning().body.max_fall_speed = f32::INFINITY;
        for edges in [
            [-51.0, -51.0, 51.0, -50.0],
            [-51.0, 50.0, 51.0, 51.0],
            [-51.0, -51.0, -50.0, 51.0],
            [50.0, -51.0, 51.0, 51.0],
        ] {
            game.block(edges);
        }
        let mut bodies = Vec::new();
        for speed in [5e3, 1e6, 1e30] {
            for angle in 0..16 {
                for size in [Vec2::ZERO, vec2(12.0, 24.0)] {
                    let body = game.spawn((game.view.body(size.x, size.y), game.view.at(1.0, 2.0)));
                    let velocity =
                        Vec2::from_angle(angle as f32 * std::f32::consts::FRAC_PI_8) * speed;
                    game.set_velocity(body, velocity.x, velocity.y);
                    bodies.push((body, size));
                }
            }
        }
        game.trace(0.2, |game| {
            for &(body, size) in &bodies {
                let farthest = game.position(body).abs() + 0.5 * size;
                assert!(farthest.max_element() <= 50.01, "{farthest}");
            }
        });
        assert!(game.messages::<Problem>().is_empty());
    });
}

#[test]
fn a_ceiling_ends_the_rise_but_not_the_run() {
    every_way(|mut game| {
        let character = game.standing_character();
        game.block([-500.0, 50.0, 500.0, 60.0]);
        game.steer(character, 1.0, 0.0);
        game.play(0.5);
        game.hold_jump(character, true);
        game.until(|game| game.velocity(character).y <= 0.0);
        assert_near(game.feet(character), 26.0, 0.002);
        assert_near(game.velocity(character).x, 200.0, 0.001);
    });
}

fn tile_floor(game: &mut Game) -> Entity {
    let mut grid = TileGrid::new(uvec2(100, 2), Vec2::splat(16.0)).unwrap();
    for x in 0..100 {
        grid.set(uvec2(x, 0), Tile::SOLID).unwrap();
    }
    game.place_grid(0.0, -16.0, &grid)
}

#[test]
fn cells_can_be_set_and_cleared_in_play() {
    every_frame(|mut game| {
        let level = tile_floor(&mut game);
        let character = game.character(8.0, 0.0);
        game.steer(character, 1.0, 0.0);
        game.play(1.0);
        game.set_cell(level, uvec2(40, 1), Some(Tile::SOLID));
        game.play(4.0);
        assert_eq!(game.position(character), vec2(634.0, STANDING));
        assert_eq!(
            game.get::<Grounded>(character).floor().unwrap().cell,
            Some(game.cell(level, uvec2(39, 0)))
        );

        game.set_cell(level, uvec2(39, 0), None);
        game.steer(character, 0.0, 0.0);
        game.play(1.0);
        assert!(game.feet(character) < -100.0);
    });
}

#[test]
fn a_point_does_not_slip_between_tiles() {
    every_frame(|mut game| {
        tile_floor(&mut game);
        for height in [0.0, 50.0] {
            let point =
                game.spawn((game.view.body(0.0, 0.0), Position(game.view.point(512.0, height))));
            game.play(1.0);
            assert!(game.is_grounded(point));
            assert_near(game.position(point).y, 0.0, 0.001);
        }
    });
}

#[test]
fn solids_can_be_spawned_changed_moved_and_despawned_in_play() {
    let mut game = Game::new();
    let character = game.character(0.0, 0.0);
    game.tick(1);
    let floor = game.block([-50.0, -60.0, 50.0, -40.0]);
    let feet_after_a_second = |game: &mut Game| {
        game.play(1.0);
        game.feet(character)
    };
    assert_eq!(feet_after_a_second(&mut game), -40.0);
    game.insert(floor, Solid::rectangle(100.0, 4.0));
    assert_eq!(feet_after_a_second(&mut game), -48.0);
    game.edit::<Transform>(floor).translation.y -= 100.0;
    assert_eq!(feet_after_a_second(&mut game), -148.0);
    game.world().despawn(floor);
    assert!(feet_after_a_second(&mut game) < -400.0);
    assert_eq!(game.world().resource::<Solids>().iter().count(), 0);
}

#[test]
fn speeds_and_heights_hold_at_the_stated_distance_from_the_origin() {
    for (scale, distance) in [(1.0, 100_000.0), (1.0 / 16.0, 16_000.0)] {
        let mut game =
            Game::with_view(View { scale, origin: Vec2::splat(distance), ..View::PLAIN });
        let character = game.standing_character();
        game.hold_jump(character, true);
        assert_near(game.peak(character, 1.0), 64.0, 0.32);
        game.steer(character, 1.0, 0.0);
        game.play(0.5);
        let start = game.position(character).x;
        game.play(1.0);
        assert_near(game.position(character).x - start, 200.0, 1.0);
    }
}
