//! Slopes, steps, wedges and joins.

use crate::harness::*;

fn points(game: &Game, points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().map(|&(x, y)| game.view.vector(x, y)).collect()
}

fn spawn_all(game: &mut Game, solids: Vec<Solid>) {
    for solid in solids {
        game.spawn((solid, game.view.at(0.0, 0.0)));
    }
}

fn polygon(game: &mut Game, corners: &[(f32, f32)]) {
    spawn_all(game, vec![Solid::polygon(points(game, corners)).unwrap()]);
}

/// A ramp that rises to the right from the origin.
fn ramp(game: &mut Game, degrees: f32, length: f32) {
    polygon(game, &[(0.0, 0.0), (length, 0.0), (length, length * degrees.to_radians().tan())]);
}

/// A 45° hill from x = 0 to 192, with a sharp crest 96 high, on a floor: built each way there is.
const HILLS: [fn(&mut Game); 4] = [
    |game| polygon(game, &[(0.0, 0.0), (192.0, 0.0), (96.0, 96.0)]),
    |game| {
        let outline =
            [(0.0, 0.0), (40.0, 40.0), (96.0, 96.0), (150.0, 42.0), (192.0, 0.0), (96.0, 30.0)];
        spawn_all(game, Solid::outline(points(game, &outline)).unwrap());
    },
    |game| {
        let line = [(0.0, 0.0), (33.0, 33.0), (96.0, 96.0), (120.0, 72.0), (192.0, 0.0)];
        spawn_all(game, Solid::polyline(points(game, &line)).unwrap());
    },
    |game| {
        let picture =
            (0..6).map(|row| format!("{}/{}\\\n", " ".repeat(5 - row), "#".repeat(2 * row)));
        game.grid(0.0, 0.0, 12, &picture.collect::<String>());
    },
];

#[test]
fn an_idle_body_does_not_creep_down_a_slope() {
    every_way(|mut game| {
        ramp(&mut game, 30.0, 400.0);
        let character = game.character(200.0, 150.0);
        let plain = game.spawn((game.view.body(8.0, 8.0), game.view.at(100.0, 100.0)));
        game.play(1.0);
        for _ in 0..600 {
            game.tick(1);
            assert!(game.is_grounded(character) && game.is_grounded(plain));
        }
        assert_near(game.position(character).x, 200.0, 0.001);
        assert_near(game.position(plain).x, 100.0, 0.001);
        assert_near(game.feet(character), 206.0 * 30.0_f32.to_radians().tan(), 0.005);
        let normal = game.get::<Grounded>(character).normal().unwrap();
        assert_near(game.view.direction_back(normal).x, -0.5, 1e-4);
    });
}

#[test]
fn running_over_a_hill_is_grounded_and_at_full_speed_on_each_tick() {
    for hill in HILLS {
        for speed in [200.0, 900.0] {
            every_way(|mut game| {
                let scale = game.view.scale;
                let tuning = game.tuning();
                (tuning.run.speed, tuning.run.acceleration) = (speed * scale, f32::INFINITY);
                (tuning.ground.step_height, tuning.ground.max_slope) = (Some(0.0), 45.0);
                game.floor();
                hill(&mut game);
                let character = game.character(-30.0, 0.0);
                game.steer(character, 1.0, 0.0);
                let mut expected_x = -30.0;
                game.trace(300.0 / speed, |game| {
                    expected_x += speed / game.view.hz as f32;
                    let x = game.position(character).x;
                    assert_near(x, expected_x, 0.1);
                    assert_near(
                        game.feet(character),
                        (102.0 - (x - 96.0).abs()).clamp(0.0, 96.0),
                        0.01,
                    );
                    assert!(game.is_grounded(character), "at {x}");
                });
            });
        }
    }
}

#[test]
fn a_jump_while_running_uphill_rises_its_height_from_take_off() {
    every_way(|mut game| {
        game.floor();
        ramp(&mut game, 30.0, 600.0);
        let character = game.character(-20.0, 0.0);
        game.steer(character, 1.0, 0.0);
        game.play(0.7);
        let take_off = game.feet(character);
        game.hold_jump(character, true);
        game.until(|game| game.velocity(character).y <= 0.0);
        assert_near(game.feet(character) - take_off, 64.0, 0.7);
        assert!(take_off > 40.0 && !game.is_grounded(character));
    });
}

#[test]
fn pushing_into_a_slope_past_the_limit_gains_no_height() {
    every_way(|mut game| {
        game.floor();
        ramp(&mut game, 70.0, 200.0);
        let character = game.character(-30.0, 0.0);
        game.steer(character, 1.0, 0.0);
        assert_near(game.peak(character, 2.0), 0.0, 0.002);
        assert_near(game.position(character).x, -6.0, 0.002);
        for tick in 0..game.ticks_in(4.0) {
            game.hold_jump(character, tick % game.ticks_in(0.4) > 0);
            game.tick(1);
            assert!(game.feet(character) < 64.1);
        }
    });
}

#[test]
fn a_body_slides_down_a_steep_slope_of_many_pieces_even_while_pushing_into_it() {
    for input in [0.0, 1.0] {
        every_way(|mut game| {
            game.floor();
            for piece in 0..10 {
                let (x, y) = (8.0 * piece as f32, 16.0 * piece as f32);
                polygon(&mut game, &[(x, y), (x + 8.0, y), (x + 8.0, y + 16.0)]);
            }
            let character = game.character(58.0, 128.0);
            game.steer(character, input, 0.0);
            game.play(0.8);
            assert_near(game.feet(character), 0.0, 0.002);
            assert_eq!(game.messages::<Landed>().len(), 1);
        });
    }
}

#[test]
fn a_step_of_4_climbs_a_lip_of_4_but_not_of_5() {
    for (lip, is_climbed) in [(4.0, true), (5.0, false)] {
        for bevel in [0.0, 1.0] {
            every_way(|mut game| {
                let character = game.standing_character();
                polygon(&mut game, &[(50.0, 0.0), (150.0, 0.0), (150.0, lip), (50.0 + bevel, lip)]);
                game.steer(character, 1.0, 0.0);
                let ticks =
                    game.trace(1.5, |game| (game.feet(character), game.is_grounded(character)));
                assert!(ticks.iter().all(|&(_, is_grounded)| is_grounded));
                assert_eq!(ticks.iter().any(|&(feet, _)| feet > 0.01), is_climbed);
                assert_eq!(game.position(character).x > 200.0, is_climbed);
            });
        }
    }
}

#[test]
fn a_step_needs_headroom_and_follows_the_bodys_size_by_default() {
    every_frame(|mut game| {
        game.tuning().ground.step_height = None;
        game.floor();
        game.block([50.0, 0.0, 500.0, 4.0]);
        let [tall, short] = [24.0, 18.0].map(|height| {
            game.spawn((
                Character,
                game.view.body(12.0, height),
                Position(game.view.point(0.0, 0.5 * height)),
            ))
        });
        game.block([100.0, 4.0, 500.0, 7.0]);
        game.block([80.0, 30.0, 500.0, 40.0]);
        for character in [tall, short] {
            game.steer(character, 1.0, 0.0);
        }
        game.play(2.0);
        assert_eq!([game.position(tall).x, game.position(short).x], [94.0, 44.0]);
    });
}

#[test]
fn a_fast_body_flies_off_a_ledge_instead_of_snapping_down() {
    every_frame(|mut game| {
        game.floor();
        game.block([-100.0, 0.0, 0.0, 16.0]);
        let character = game.character(-10.0, 16.0);
        game.tick(1);
        game.set_velocity(character, 3000.0, 0.0);
        game.tick(1);
        assert_eq!((game.feet(character), game.is_grounded(character)), (16.0, false));
    });
}

/// Holds an input until the character stops, and checks that it then stays bit for bit still.
fn assert_comes_to_rest(game: &mut Game, character: Entity, input: f32) {
    game.steer(character, input, 0.0);
    game.play(3.0);
    let state = |game: &mut Game| {
        (game.position(character), game.velocity(character), game.is_grounded(character))
    };
    let rest = (game.position(character), Vec2::ZERO, true);
    assert_eq!(
        game.trace(0.5, state).into_iter().find(|&state| state != rest),
        None,
        "at rest at {rest:?}"
    );
}

#[test]
fn a_valley_of_any_steepness_holds_a_body_still_and_can_be_jumped_out_of() {
    for (left, right) in [(30.0, 30.0), (300.0, 300.0), (30.0, 300.0), (150.0, 900.0)] {
        every_way(|mut game| {
            polygon(&mut game, &[(0.0, 0.0), (-100.0, left), (-100.0, 0.0)]);
            polygon(&mut game, &[(0.0, 0.0), (100.0, right), (100.0, 0.0)]);
            let character = game.character(3.0, 100.0);
            assert_comes_to_rest(&mut game, character, 0.0);
            if right > 100.0 {
                assert_comes_to_rest(&mut game, character, 1.0);
            }
            let bottom = game.feet(character);
            game.steer(character, 0.0, 0.0);
            game.hold_jump(character, true);
            assert_near(game.peak(character, 1.0) - bottom, 64.0, 0.05);
        });
    }
}

#[test]
fn a_wedge_under_a_slanted_ceiling_stops_a_body_dead_and_lets_it_back_out() {
    for (floor_rise, ceiling_fall) in [(0.0, 60.0), (60.0, 0.0), (40.0, 40.0), (0.0, 400.0)] {
        every_way(|mut game| {
            game.floor();
            polygon(&mut game, &[(0.0, 0.0), (0.0, -5.0), (200.0, -5.0), (200.0, floor_rise)]);
            polygon(&mut game, &[(0.0, 60.0), (200.0, 60.0 - ceiling_fall), (200.0, 90.0)]);
            let character = game.character(-20.0, 0.0);
            assert_comes_to_rest(&mut game, character, 1.0);
            game.steer(character, -1.0, 0.0);
            game.play(1.5);
            assert!(game.position(character).x < -100.0);
        });
    }
}

#[test]
fn a_ceiling_slope_in_a_grid_meets_the_head_where_it_is_drawn() {
    every_way(|mut game| {
        game.floor();
        game.grid(0.0, 48.0, 1, "7");
        let character = game.character(2.0, 0.0);
        game.hold_jump(character, true);
        assert_near(game.peak(character, 1.0), 56.0 - 24.0, 0.005);
    });
}

#[test]
fn gaps_of_exactly_the_bodys_size_do_not_catch() {
    every_way(|mut game| {
        let walker = game.standing_character();
        let faller = game.character(-100.0, 300.0);
        for piece in 0..10 {
            let along = 20.0 * piece as f32;
            game.block([20.0 + along, 24.0, 40.0 + along, 40.0]);
            game.block([-120.0, along, -106.0, along + 20.0]);
            game.block([-94.0, along, -80.0, along + 20.0]);
        }
        let free = game.character(-200.0, 300.0);
        game.steer(walker, 1.0, 0.0);
        game.play(0.3);
        game.trace(1.2, |game| {
            assert_near(game.velocity(walker).x, 200.0, 0.001);
            assert_eq!(game.position(faller).y, game.position(free).y);
        });
        assert!(game.is_grounded(faller) && game.messages::<Problem>().is_empty());
    });
}

#[test]
fn a_body_stands_on_a_peak_at_the_foot_of_a_shaft_of_exactly_its_width() {
    every_way(|mut game| {
        game.grid(0.0, 0.0, 3, "# #\n# #\n#/#");
        let character =
            game.spawn((Character, game.view.body(16.0, 24.0), game.view.at(24.0, 80.0)));
        for input in [0.0, 1.0, -1.0] {
            game.steer(character, 0.0, 0.0);
            game.until(|game| game.is_grounded(character));
            assert_comes_to_rest(&mut game, character, input);
            game.hold_jump(character, true);
            game.play(0.05);
            assert!(game.feet(character) > 20.0);
            game.hold_jump(character, false);
            game.steer(character, 0.0, 0.0);
            game.set_velocity(character, 0.0, 0.0);
        }
    });
}

#[test]
fn joins_between_every_kind_of_solid_do_not_catch() {
    every_way(|mut game| {
        game.tuning().ground.step_height = Some(0.0);
        game.block([-100.0, -30.0, 0.0, 0.0]);
        game.grid(0.0, -16.0, 4, "#--#");
        let (shelf, place) = game.view.block([64.0, -2.0, 100.0, 0.0]);
        game.spawn((shelf.one_way_facing(game.view.up()), place));
        polygon(&mut game, &[(100.0, 0.0), (130.0, 0.0), (115.0, -20.0)]);
        let line = points(&game, &[(130.0, 0.0), (150.0, 0.0), (182.0, 16.0)]);
        spawn_all(&mut game, Solid::polyline(line).unwrap());
        game.spawn((game.view.block([182.0, 0.0, 220.0, 16.0]), Moving));
        game.grid(220.0, 0.0, 2, "#\\");
        game.block([200.0, -16.0, 900.0, 0.0]);
        let character = game.character(-90.0, 0.0);
        game.steer(character, 1.0, 0.0);
        game.play(0.3);
        game.trace(2.0, |game| {
            assert!(game.is_grounded(character));
            assert_near(game.velocity(character).x, 200.0, 0.001);
        });
        assert!(game.position(character).x > 340.0);
    });
}

#[test]
fn a_long_outline_is_cut_into_short_pieces_that_fill_it_and_can_be_run_over() {
    let top =
        |index: u16| vec2(16.0 * f32::from(index), 60.0 + 20.0 * (0.3 * f32::from(index)).sin());
    let hills = || (0..1000).map(top).chain([vec2(999.0 * 16.0, 0.0), Vec2::ZERO]);
    let area = |corners: &[Vec2]| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>().abs()
    };
    for turn in [Vec2::X, Vec2::Y] {
        let points: Vec<_> = hills().map(|point| turn.rotate(point)).collect();
        let solids = Solid::outline(points.clone()).unwrap();
        assert!(solids.iter().all(|solid| solid.bounds().size().max_element() <= 64.0 * 16.0));
        let pieces = solids.iter().flat_map(Solid::pieces).map(|piece| area(&piece.corners));
        assert!((pieces.sum::<f64>() / area(&points) - 1.0).abs() < 1e-6);
    }

    let mut game = Game::new();
    for solid in Solid::outline(hills()).unwrap() {
        game.spawn(solid);
    }
    let hero = game.character(20.0, 80.0);
    game.until(|game| game.is_grounded(hero));
    game.steer(hero, 1.0, 0.0);
    game.trace(20.0, |game| assert!(game.is_grounded(hero)));
    assert!(game.position(hero).x > 3000.0, "{}", game.position(hero));
}
