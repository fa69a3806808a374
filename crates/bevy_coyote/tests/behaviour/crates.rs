use crate::harness::*;

/// A 16 × 16 crate with its bottom here.
pub fn crate_at(game: &mut Game, x: f32, bottom: f32) -> Entity {
    game.spawn((Crate, game.view.body(16.0, 16.0), game.view.at(x, bottom + 8.0)))
}

#[test]
fn dropped_crates_stack_and_hold_a_character() {
    every_way(|mut game| {
        game.floor();
        let character = game.character(0.0, 200.0);
        let stack = [90.0, 50.0, 20.0].map(|bottom| crate_at(&mut game, bottom / 20.0, bottom));
        game.play(1.5);
        for (entity, height) in stack.into_iter().zip([40.0, 24.0, 8.0]) {
            assert_near(game.position(entity).y, height, 0.002);
        }
        assert_eq!(game.get::<Grounded>(character).entity(), Some(stack[0]));
        assert!(game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_stack_with_a_character_on_top_rides_a_lift_as_one() {
    for (x, y) in [(0.0, 100.0), (90.0, 0.0), (-60.0, -80.0)] {
        every_way(|mut game| {
            let lift = game.shuttle([-40.0, -8.0, 40.0, 0.0], x, y, 250.0);
            let places = [(-16.0, 0.0), (0.0, 0.0), (16.0, 0.0), (2.0, 16.0), (0.0, 32.0)];
            let mut riders = places.map(|(x, bottom)| crate_at(&mut game, x, bottom)).to_vec();
            riders.push(game.character(0.0, 48.0));
            let offsets = |game: &Game| -> Vec<_> {
                riders.iter().map(|&rider| game.position(rider) - game.position(lift)).collect()
            };
            let start = offsets(&game);
            game.trace(3.0, |game| {
                for ((now, start), &rider) in offsets(game).iter().zip(&start).zip(&riders) {
                    assert!(
                        now.abs_diff_eq(*start, 0.01) && game.is_grounded(rider),
                        "{now} from {start} towards {x}, {y}"
                    );
                }
            });
            assert!(game.messages::<Crushed>().is_empty());
        });
    }
}

#[test]
fn a_character_pushes_a_stack_smoothly_until_a_wall_stops_both() {
    every_way(|mut game| {
        let character = game.standing_character();
        let (pushed, top) = (crate_at(&mut game, 40.0, 0.0), crate_at(&mut game, 44.0, 16.0));
        game.block([300.0, 0.0, 310.0, 10.0]);
        game.steer(character, 1.0, 0.0);
        game.play(0.6);
        game.trace(1.0, |game| {
            assert_near(game.velocity(pushed).x, 100.0, 0.01);
            assert_near(game.position(pushed).x - game.position(character).x, 14.0, 0.005);
        });
        game.play(2.0);
        assert_near(game.position(pushed).x, 292.0, 0.002);
        assert_near(game.position(top).x, 296.0, 0.05);
        assert_near(game.position(character).x, 278.0, 0.002);
        assert!(game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_crate_can_be_pushed_up_a_slope_along_a_lift_and_off_a_ledge() {
    for is_on_lift in [false, true] {
        every_way(|mut game| {
            let ground = game.grid(-16.0, -16.0, 10, "     /####\n##########");
            if is_on_lift {
                game.insert(
                    ground,
                    Shuttle::new(game.view.vector(30.0, 20.0), 40.0 * game.view.scale),
                );
            }
            let (character, pushed) = (game.character(0.0, 0.0), crate_at(&mut game, 20.0, 0.0));
            game.steer(character, 1.0, 0.0);
            game.play(2.8);
            assert!(
                game.position(pushed).x > 150.0 && game.position(pushed).y < -20.0,
                "{}",
                game.position(pushed)
            );
            assert!(game.messages::<Crushed>().is_empty());
        });
    }
}

#[test]
fn a_crate_stays_put_when_pushing_is_off_or_it_is_only_a_solid_body() {
    for falls in CardinalDir::ALL {
        for is_crate in [true, false] {
            let mut game = Game::falling(falls);
            let character = game.standing_character();
            let block = game.spawn((
                game.view.body(16.0, 16.0),
                game.view.rectangle(16.0, 16.0),
                Position(game.view.point(40.0, 8.0)),
            ));
            if is_crate {
                game.insert(block, Crate);
                game.tuning().run.push = 0.0;
            }
            game.steer(character, 1.0, 0.0);
            game.play(1.0);
            assert_eq!([game.position(character).x, game.position(block).x], [26.0, 40.0]);
        }
    }
}

#[test]
fn a_moving_wall_pushes_a_row_of_crates_and_the_character_beyond() {
    every_way(|mut game| {
        game.floor();
        let wall = game.shuttle([-30.0, 0.0, -20.0, 50.0], 2000.0, 0.0, 120.0);
        let row = [0.0, 20.0, 40.0, 60.0].map(|x| crate_at(&mut game, x, 0.0));
        let character = game.character(90.0, 0.0);
        game.play(1.0);
        let face = game.position(wall).x + 5.0;
        for (place, entity) in row.into_iter().enumerate() {
            assert_near(game.position(entity).x, face + 8.0 + 16.0 * place as f32, 0.01);
        }
        assert_near(game.position(character).x, face + 70.0, 0.01);
        assert!(game.messages::<Crushed>().is_empty());
    });
}

#[test]
fn a_crate_that_falls_on_a_character_crushes_it_and_it_can_walk_out() {
    every_way(|mut game| {
        let character = game.standing_character();
        let falling = crate_at(&mut game, 0.0, 60.0);
        game.play(1.0);
        let [crush] = game.messages::<Crushed>() else { panic!("one crush") };
        assert_eq!((crush.entity, crush.by), (character, falling));
        game.steer(character, 1.0, 0.0);
        assert_near(game.peak(character, 0.5), 0.0, 0.002);
        assert!(
            game.position(character).x > 50.0 && !game.get::<BodyState>(character).is_crushed()
        );
    });
}

/// A floor that is level up to x = 60, and then goes on at an angle.
fn bend(game: &mut Game, degrees: f32) {
    let end = vec2(60.0, 0.0) + 600.0 * Vec2::from_angle(degrees.to_radians());
    let corners = [vec2(60.0, 0.0), end, end.with_y(-700.0), vec2(60.0, -700.0)];
    let slope = Solid::polygon(corners.map(|at| game.view.vector(at.x, at.y))).unwrap();
    game.spawn((slope, game.view.at(0.0, 0.0)));
    game.block([-100.0, -16.0, 60.0, 0.0]);
}

pub fn assert_no_harm(game: &Game) {
    assert_eq!(game.messages::<Crushed>(), []);
    assert!(game.messages::<Problem>().is_empty(), "{:?}", game.messages::<Problem>());
}

#[test]
fn a_stack_is_pushed_up_and_down_slopes_and_stays_ahead() {
    for degrees in [3.0, 20.0, 45.0, -3.0, -20.0, -45.0] {
        every_way(|mut game| {
            bend(&mut game, degrees);
            let character = game.character(0.0, 0.0);
            let stack = [0.0, 16.0, 32.0].map(|bottom| crate_at(&mut game, 20.0, bottom));
            game.steer(character, 1.0, 0.0);
            game.play(2.5);
            let lowest = game.position(stack[0]);
            assert!(lowest.x > 230.0, "{lowest} at {degrees}");
            assert_near(lowest.x - game.position(character).x, 14.0, 0.02);
            for (level, entity) in stack.into_iter().enumerate() {
                let offset = game.position(entity) - lowest;
                assert!(
                    offset.abs_diff_eq(vec2(0.0, 16.0 * level as f32), 0.05),
                    "{offset} at {degrees}"
                );
            }
            assert_no_harm(&game);
        });
    }
}

#[test]
fn launching_the_lowest_crate_lifts_the_stack() {
    every_way(|mut game| {
        game.floor();
        let stack = [0.0, 16.0, 32.0].map(|bottom| crate_at(&mut game, 0.0, bottom));
        game.play(0.2);
        game.command(stack[0], Launch::height(100.0 * game.view.scale));
        let heights = game.trace(2.0, |game| stack.map(|entity| game.position(entity).y));
        for (level, rest) in [8.0, 24.0, 40.0].into_iter().enumerate() {
            let peak = heights.iter().map(|all| all[level]).fold(0.0, f32::max);
            assert_near(peak - rest, 100.0, 1.0);
            assert_near(game.position(stack[level]).y, rest, 0.005);
        }
        assert_no_harm(&game);
    });
}

#[test]
fn a_stack_that_is_spawned_a_little_into_the_floor_rises_by_that() {
    for depth in [0.001, 0.1, 3.0] {
        every_way(|mut game| {
            game.floor();
            let stack =
                [32.0, 0.0, 16.0].map(|bottom| (crate_at(&mut game, 0.0, bottom - depth), bottom));
            game.tick(2);
            for (entity, bottom) in stack {
                let position = game.position(entity);
                assert!(position.abs_diff_eq(vec2(0.0, bottom + 8.0), 0.005), "{position}");
            }
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_crate_that_lands_on_the_rider_of_a_lift_crushes_it_and_it_stays_on_the_lift() {
    for speed in [5.0, 30.0, 120.0] {
        every_way(|mut game| {
            let lift = game.shuttle([-40.0, -8.0, 40.0, 0.0], 0.0, 1000.0, speed);
            let (rider, falling) = (game.character(0.0, 0.0), crate_at(&mut game, 2.0, 70.0));
            game.trace(1.5, |game| {
                assert_near(game.feet(rider), game.position(lift).y + 4.0, 0.01)
            });
            let [crush] = game.messages::<Crushed>() else {
                panic!("{:?}", game.messages::<Crushed>())
            };
            assert_eq!((crush.entity, crush.by), (rider, falling));
        });
    }
}

#[test]
fn a_moving_wall_pushes_a_character_up_a_lip() {
    for lip in [0.5, 3.9] {
        every_way(|mut game| {
            let character = game.standing_character();
            game.block([20.0, 0.0, 500.0, lip]);
            game.shuttle([-30.0, 4.0, -20.0, 50.0], 1000.0, 0.0, 60.0);
            game.play(1.5);
            assert_near(game.position(character).x, 76.0, 0.02);
            assert_near(game.feet(character), lip, 0.005);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_crate_is_pushed_across_a_belt_that_runs_either_way() {
    for belt in [-80.0, -40.0, 40.0] {
        every_way(|mut game| {
            game.block([-100.0, -16.0, 60.0, 0.0]);
            game.block([100.0, -16.0, 2000.0, 0.0]);
            let (solid, place) = game.view.block([60.0, -16.0, 100.0, 0.0]);
            let surface = Surface::DEFAULT.with_conveyor(game.view.vector(belt, 0.0).x);
            game.spawn((solid.with_surface(surface), place));
            let (character, pushed) = (game.character(0.0, 0.0), crate_at(&mut game, 20.0, 0.0));
            game.steer(character, 1.0, 0.0);
            game.play(4.0);
            assert!(game.position(character).x > 150.0, "{} on {belt}", game.position(character));
            assert_near(game.position(pushed).x - game.position(character).x, 14.0, 0.01);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn two_equal_pushable_characters_that_meet_head_on_stand() {
    for start in [6.0, 30.0, 41.3] {
        every_way(|mut game| {
            game.floor();
            let both = [-1.0, 1.0].map(|side| {
                let character = game.character(side * start, 0.0);
                game.insert(character, Crate);
                game.steer(character, -side, 0.0);
                character
            });
            game.play(3.0);
            assert_near(game.position(both[0]).x, -6.0, 0.02);
            assert_near(game.position(both[1]).x, 6.0, 0.02);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_crate_stands_between_two_equal_pushers_whichever_came_first() {
    every_way(|mut game| {
        let first = game.standing_character();
        let (pushed, second) = (crate_at(&mut game, 14.0, 0.0), game.character(150.0, 0.0));
        game.steer(first, 1.0, 0.0);
        game.steer(second, -1.0, 0.0);
        game.play(1.0);
        let held = game.position(pushed);
        game.play(1.0);
        assert!(held.x > 40.0 && game.position(pushed) == held, "{held}");
        assert_no_harm(&game);
    });
}

#[test]
fn a_solid_enemy_is_stopped_by_the_player_that_it_pins() {
    for input in [0.0, -1.0, 1.0] {
        every_way(|mut game| {
            let player = game.standing_character();
            game.block([40.0, 0.0, 41.0, 100.0]);
            let enemy = game.character(-50.0, 0.0);
            game.insert(enemy, game.view.block([-6.0, -12.0, 6.0, 12.0]).0);
            game.steer(enemy, 1.0, 0.0);
            game.steer(player, input, 0.0);
            game.play(2.0);
            assert_near(game.position(player).x, 34.0, 0.01);
            assert_near(game.position(enemy).x, 22.0, 0.01);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_character_pushes_a_row_up_to_the_length_in_its_tuning() {
    for (count, degrees) in [(1, 0.0), (2, 0.0), (3, 0.0), (3, 15.0), (3, -15.0)] {
        every_way(|mut game| {
            bend(&mut game, degrees);
            game.tuning().run.push_count = count;
            let character = game.character(-30.0, 0.0);
            let row = [-10.0, 10.0, 40.0].map(|x| crate_at(&mut game, x, 0.0));
            game.steer(character, 1.0, 0.0);
            game.play(2.0);
            let [first, second, third] = row.map(|entity| game.position(entity).x);
            assert_near(second - first, 16.0, 0.02);
            match count {
                1 => assert_near(second, 10.0, 0.005),
                2 => assert_near(third, 40.0, 0.005),
                _ => assert!(third > 190.0, "{third}"),
            }
            assert_near(third - second, if count == 1 { 30.0 } else { 16.0 }, 0.02);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_character_steps_over_a_crate_that_is_no_higher_than_a_step() {
    every_way(|mut game| {
        let character = game.standing_character();
        let plank = game.spawn((Crate, game.view.body(30.0, 3.0), game.view.at(40.0, 1.5)));
        game.steer(character, 1.0, 0.0);
        game.play(1.0);
        assert!(game.position(character).x > 150.0);
        assert_near(game.position(plank).x, 40.0, 0.005);
    });
}

#[test]
fn a_character_keeps_its_hold_on_a_crate_that_rides_a_lift() {
    for (name, x, y) in [
        ("ledge_grab", 300.0, 0.0),
        ("ledge_grab", -90.0, 200.0),
        ("wall_climb", 200.0, -100.0),
        ("wall_climb", -300.0, 0.0),
    ] {
        every_way(|mut game| {
            game.enable(&[name]);
            let lift = game.shuttle([10.0, -8.0, 50.0, 0.0], x, y, 30.0);
            let tall = game.spawn((Crate, game.view.body(40.0, 100.0), game.view.at(26.0, 50.0)));
            let character = game.character(0.0, if name == "ledge_grab" { 90.0 } else { 50.0 });
            game.steer(character, 1.0, 0.0);
            game.hold(character, ActionButton::GRAB, true);
            game.play(0.5);
            game.steer(character, 0.0, 0.0);
            let offset = |game: &Game| game.position(character) - game.position(tall);
            let (held, state) = (offset(&game), game.state(character));
            game.trace(1.0, |game| {
                assert!(
                    offset(game).abs_diff_eq(held, 0.05),
                    "{name}: {} from {held}",
                    offset(game)
                );
                assert_eq!(game.state(character), state);
            });
            assert_near(held.x, -26.0, 0.01);
            assert_eq!(game.get::<Grounded>(tall).entity(), Some(lift));
        });
    }
}

#[test]
fn a_crate_that_grows_keeps_its_rider_on_top() {
    every_way(|mut game| {
        game.floor();
        let (growing, rider) = (crate_at(&mut game, 0.0, 0.0), game.character(12.0, 16.0));
        game.play(0.2);
        game.edit::<Body>(growing).size.y *= 2.0;
        game.play(0.2);
        assert!(
            game.position(rider).abs_diff_eq(vec2(12.0, 44.0), 0.005),
            "{}",
            game.position(rider)
        );
    });
}

#[test]
fn crates_at_rest_fall_when_their_floor_goes() {
    for is_grid in [false, true] {
        every_way(|mut game| {
            game.floor();
            let shelf = if is_grid {
                game.grid(-8.0, 34.0, 1, "#")
            } else {
                game.block([-8.0, 34.0, 8.0, 50.0])
            };
            let stack = [50.0, 66.0, 82.0].map(|bottom| crate_at(&mut game, 0.0, bottom));
            game.play(1.0);
            match game.edit::<Solid>(shelf).as_grid_mut() {
                Some(grid) => grid.set(UVec2::ZERO, None).unwrap(),
                None => assert!(game.world().despawn(shelf)),
            }
            game.play(1.0);
            assert_near(game.position(stack[2]).y, 40.0, 0.005);
        });
    }
}

#[test]
fn a_crate_that_is_above_its_pusher_on_a_slope_is_still_pushed() {
    for (degrees, width) in [(45.0, 24.0), (45.0, 30.0), (30.0, 48.0)] {
        every_way(|mut game| {
            bend(&mut game, degrees);
            let character = game.character(-20.0, 0.0);
            let pushed = game.spawn((Crate, game.view.body(width, 16.0), game.view.at(20.0, 8.0)));
            game.steer(character, 1.0, 0.0);
            game.play(2.0);
            let before = game.position(pushed).x;
            game.play(1.0);
            assert_near(game.position(pushed).x - before, 100.0, 1.0);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_stack_that_overhangs_its_pusher_does_not_crush_it_downhill() {
    for (degrees, overhang) in [(-10.0, 4.0), (-26.0, 9.0)] {
        every_way(|mut game| {
            bend(&mut game, degrees);
            let character = game.character(0.0, 0.0);
            let stack = [(20.0, 12.0), (20.0 - overhang, 36.0)]
                .map(|(x, y)| game.spawn((Crate, game.view.body(24.0, 24.0), game.view.at(x, y))));
            game.steer(character, 1.0, 0.0);
            game.play(2.5);
            assert!(game.position(stack[0]).x > 200.0);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_body_that_is_crushed_from_above_falls_when_its_floor_goes() {
    every_way(|mut game| {
        let shelf = game.block([-20.0, -8.0, 8.0, 0.0]);
        game.block([8.0, -8.0, 30.0, 15.0]);
        let character = game.character(0.0, 0.0);
        crate_at(&mut game, 4.0, 40.0);
        game.play(1.0);
        assert_eq!(game.messages::<Crushed>().len(), 1);
        game.world().despawn(shelf);
        game.play(0.5);
        assert!(game.feet(character) < -50.0);
    });
}
