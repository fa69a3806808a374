use crate::harness::*;

fn shelf(game: &mut Game, left: f32, right: f32, top: f32) -> Entity {
    let (solid, place) = game.view.block([left, top - 2.0, right, top]);
    game.spawn((solid.one_way_facing(game.view.up()), place))
}

fn drop_through(game: &mut Game, character: Entity) {
    game.steer(character, 0.0, -1.0);
    game.hold_jump(character, true);
}

#[test]
fn dropping_through_one_stops_on_another_just_below() {
    every_way(|mut game| {
        shelf(&mut game, -50.0, 50.0, 0.0);
        game.grid(-16.0, -24.0, 2, "--");
        let character = game.character(0.0, 0.0);
        drop_through(&mut game, character);
        assert!(game.peak(character, 1.0) <= 0.001);
        assert_near(game.feet(character), -8.0, 0.002);
        assert!(game.is_grounded(character) && game.messages::<Jumped>().is_empty());
    });
}

#[test]
fn dropping_works_on_moving_and_sloped_one_ways() {
    for (rise, tilt) in [(300.0, 0.0), (-100.0, 0.0), (0.0, 40.0)] {
        every_way(|mut game| {
            let line =
                Solid::polyline([game.view.vector(-50.0, -tilt), game.view.vector(50.0, tilt)]);
            let path =
                Shuttle::new(game.view.vector(0.0, 10.0 * rise), f32::abs(rise) * game.view.scale);
            let lift = game.spawn((
                line.unwrap().remove(0).one_way_facing(game.view.up()),
                path,
                game.view.at(0.0, 0.0),
            ));
            let character = game.character(0.0, 10.0);
            game.play(1.0);
            assert!(game.is_grounded(character));
            drop_through(&mut game, character);
            game.play(0.5);
            assert!(game.feet(character) < game.position(lift).y - 50.0);
        });
    }
}

#[test]
fn down_with_jump_is_a_jump_where_a_full_solid_helps_to_hold_the_body() {
    every_way(|mut game| {
        game.grid(0.0, -16.0, 2, "-#");
        let character = game.character(12.0, 0.0);
        drop_through(&mut game, character);
        assert_near(game.peak(character, 1.0), 64.0, 0.05);
    });
}

#[test]
fn all_of_200_hops_land_with_one_unit_over_the_edge() {
    every_way(|mut game| {
        shelf(&mut game, -50.0, 0.0, 0.0);
        let character = game.character(5.0, 0.0);
        for hop in 0..200 {
            game.hold_jump(character, true);
            game.tick(1 + hop % 5);
            game.hold_jump(character, false);
            game.until(|game| game.is_grounded(character));
        }
        assert_eq!(game.messages::<Jumped>().len(), 200);
    });
}

#[test]
fn a_jump_that_tops_out_just_short_is_unchanged() {
    every_way(|mut game| {
        let (under, free) = (game.standing_character(), game.character(200.0, 0.0));
        shelf(&mut game, -50.0, 50.0, 66.0);
        for character in [under, free] {
            game.hold_jump(character, true);
        }
        game.trace(1.0, |game| assert_eq!(game.position(under).y, game.position(free).y));
    });
}

#[test]
fn a_body_passes_up_and_sideways_and_lands_on_top() {
    every_way(|mut game| {
        let character = game.standing_character();
        shelf(&mut game, 30.0, 60.0, 4.1);
        game.grid(60.0, 0.0, 2, "--");
        shelf(&mut game, 100.0, 900.0, 50.0);
        game.steer(character, 1.0, 0.0);
        assert_near(game.peak(character, 1.0), 0.0, 0.002);
        game.hold_jump(character, true);
        game.play(1.0);
        assert_near(game.feet(character), 50.0, 0.002);
    });
}

#[test]
fn a_rising_one_way_catches_and_carries_a_falling_body() {
    for height in [40.0, 47.3, 300.0] {
        every_way(|mut game| {
            let lift = shelf(&mut game, -50.0, 50.0, 0.0);
            game.insert(lift, Shuttle::new(game.view.vector(0.0, 2000.0), 300.0 * game.view.scale));
            let character = game.character(0.0, height);
            game.until(|game| game.is_grounded(character));
            game.trace(1.0, |game| {
                assert_near(game.feet(character), game.position(lift).y + 1.0, 0.002);
                assert!(game.is_grounded(character));
            });
        });
    }
}

#[test]
fn a_one_way_that_lifts_a_body_into_a_ceiling_passes_through_it() {
    every_way(|mut game| {
        game.block([-50.0, 60.0, 50.0, 70.0]);
        let lift = shelf(&mut game, -50.0, 50.0, 0.0);
        game.insert(lift, Shuttle::new(game.view.vector(0.0, 2000.0), 100.0 * game.view.scale));
        let character = game.character(0.0, 0.0);
        let peak = game.peak(character, 1.0);
        assert!((34.0..36.002).contains(&peak), "{peak}");
        assert!(game.feet(character) < 0.0 && game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_point_stays_on_top_as_it_passes_under_something_with_far_larger_coordinates() {
    every_frame(|mut game| {
        game.tuning().friction.plain_ground = 0.0;
        shelf(&mut game, -10.0, 300.0, 0.0);
        game.block([50.0, 2.0, 100.0, 4000.0]);
        let point = game.spawn((
            game.view.body(0.0, 0.0),
            Position(game.view.point(0.0, 1.0)),
            Velocity(game.view.vector(200.0, 0.0)),
        ));
        game.play(1.0);
        assert!(game.is_grounded(point) && game.position(point).x > 190.0);
    });
}

/// A one-way ramp of 1 in 2 from the origin to (96, 48): a triangle, a line, tiles, and an outline.
const RAMPS: [fn(&mut Game); 4] = [
    |game| {
        let corners = [(0.0, 0.0), (96.0, 0.0), (96.0, 48.0)].map(|(x, y)| game.view.vector(x, y));
        game.spawn((
            Solid::polygon(corners).unwrap().one_way_facing(game.view.up()),
            game.view.at(0.0, 0.0),
        ));
    },
    |game| {
        let points = [0.0, 30.0, 50.0, 96.0].map(|x| game.view.vector(x, 0.5 * x));
        for solid in Solid::polyline(points).unwrap() {
            game.spawn((solid.one_way_facing(game.view.up()), game.view.at(0.0, 0.0)));
        }
    },
    |game| {
        let is_mirrored = game.view.mirror < 0.0;
        let mut grid = TileGrid::new(uvec2(6, 3), Vec2::splat(16.0 * game.view.scale)).unwrap();
        for column in 0..6 {
            let (low, high) = if column % 2 == 0 { (0.0, 0.5) } else { (0.5, 1.0) };
            let (x, tile) = match is_mirrored {
                true => (5 - column, Tile::slope(high, low)),
                false => (column, Tile::slope(low, high)),
            };
            grid.set(uvec2(x, column / 2), tile.one_way()).unwrap();
        }
        game.place_grid(0.0, 0.0, &grid);
    },
    |game| {
        let points = [(0.0, 0.0), (60.0, 2.0), (96.0, 20.0), (96.0, 48.0), (40.0, 20.0)];
        for solid in Solid::outline(points.map(|(x, y)| game.view.vector(x, y))).unwrap() {
            game.spawn((solid.one_way_facing(game.view.up()), game.view.at(0.0, 0.0)));
        }
    },
];

#[test]
fn a_ramp_that_stands_on_the_floor_is_run_up_from_any_start() {
    for ramp in RAMPS {
        every_way(|mut game| {
            game.floor();
            ramp(&mut game);
            shelf(&mut game, 96.0, 900.0, 48.0);
            let runners: Vec<_> =
                (0..60).map(|start| game.character(-40.0 - 0.37 * start as f32, 0.0)).collect();
            runners.iter().for_each(|&runner| game.steer(runner, 1.0, 0.0));
            game.trace(1.2, |game| assert!(runners.iter().all(|&runner| game.is_grounded(runner))));
            runners.iter().for_each(|&runner| assert_near(game.feet(runner), 48.0, 0.002));
        });
    }
}

#[test]
fn down_with_jump_drops_through_a_ramp_whichever_way_the_body_runs() {
    for ramp in RAMPS {
        for (before, after) in [(-1.0, -1.0), (0.0, -1.0), (0.0, 0.0), (1.0, 1.0)] {
            every_way(|mut game| {
                game.tuning().run.acceleration = f32::INFINITY;
                game.tuning().run.air_control = 1.0;
                ramp(&mut game);
                let starts = (0..20).map(|start| 45.0 - 15.0 * before + 1.37 * start as f32);
                let runners: Vec<_> = starts.map(|x| game.character(x, 50.0)).collect();
                game.play(0.5);
                runners.iter().for_each(|&runner| game.steer(runner, before, 0.0));
                game.play(0.06);
                let landings = game.messages::<Landed>().len();
                for &runner in &runners {
                    assert!(game.is_grounded(runner));
                    game.steer(runner, after, -1.0);
                    game.hold_jump(runner, true);
                }
                game.play(0.6);
                assert_eq!((game.messages::<Landed>().len(), game.jumps()), (landings, vec![]));
            });
        }
    }
}

#[test]
fn a_body_that_runs_under_a_ramp_stays_on_the_floor() {
    for ramp in RAMPS {
        every_way(|mut game| {
            game.floor();
            ramp(&mut game);
            let runner = game.character(130.0, 0.0);
            game.steer(runner, -1.0, 0.0);
            assert_near(game.peak(runner, 1.0), 0.0, 0.005);
            assert!(game.position(runner).x < -20.0);
        });
    }
}

#[test]
fn a_one_way_is_stepped_onto_if_it_is_no_higher_than_a_step() {
    for (top, rise, is_step) in [
        (0.5, 0.0, true),
        (3.0, 0.0, true),
        (3.9, 400.0, true),
        (4.1, 0.0, false),
        (4.1, 400.0, false),
    ] {
        every_way(|mut game| {
            game.floor();
            let ends = [game.view.vector(0.0, top), game.view.vector(800.0, top + rise)];
            let line = Solid::polyline(ends).unwrap().remove(0);
            game.spawn((line.one_way_facing(game.view.up()), game.view.at(0.0, 0.0)));
            let runners: Vec<_> =
                (0..20).map(|start| game.character(-40.0 - 0.37 * start as f32, 0.0)).collect();
            runners.iter().for_each(|&runner| game.steer(runner, 1.0, 0.0));
            game.trace(0.6, |game| assert!(runners.iter().all(|&runner| game.is_grounded(runner))));
            for runner in runners {
                assert_eq!(game.feet(runner) > top - 0.01, is_step);
                assert_near(game.velocity(runner).x, 200.0, 0.01);
            }
        });
    }
}

#[test]
fn a_body_that_has_dropped_through_a_low_one_way_walks_on_under_it() {
    every_way(|mut game| {
        game.floor();
        game.grid(-16.0, -13.0, 20, &"-".repeat(20));
        let character = game.character(0.0, 3.0);
        drop_through(&mut game, character);
        game.play(0.3);
        game.steer(character, 1.0, 0.0);
        assert_near(game.peak(character, 1.0), 0.0, 0.002);
    });
}

#[test]
fn a_body_that_just_fits_a_shaft_lands_on_the_peak_of_a_one_way_slope_in_it() {
    every_way(|mut game| {
        for left in [-28.0, 6.0] {
            game.block([left, -20.0, left + 22.0, 200.0]);
        }
        let corners = [(-6.0, -6.0), (6.0, -6.0), (-6.0, 0.0)].map(|(x, y)| game.view.vector(x, y));
        game.spawn((
            Solid::polygon(corners).unwrap().one_way_facing(game.view.up()),
            game.view.at(0.0, 0.0),
        ));
        let character = game.character(0.0, 50.0);
        game.play(1.0);
        assert_near(game.feet(character), 0.0, 0.002);
    });
}
