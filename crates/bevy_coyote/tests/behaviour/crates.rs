use crate::harness::*;

/// A 16 × 16 crate with its bottom here.
fn crate_at(game: &mut Game, x: f32, bottom: f32) -> Entity {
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
                        "{now} from {start}"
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
    for is_crate in [true, false] {
        let mut game = Game::new();
        let character = game.standing_character();
        let block = game.spawn((
            Body::new(16.0, 16.0),
            Solid::rectangle(16.0, 16.0),
            Position(vec2(40.0, 8.0)),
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
