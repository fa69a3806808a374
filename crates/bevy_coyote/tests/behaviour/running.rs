use crate::harness::*;

fn runner(game: &mut Game) -> Entity {
    let run = &mut game.tuning().run;
    (run.acceleration, run.braking, run.turning, run.air_control) = (600.0, 1200.0, 2400.0, 0.5);
    game.standing_character()
}

#[test]
fn acceleration_braking_and_turning_each_have_their_rate() {
    every_frame(|mut game| {
        let character = runner(&mut game);
        let phases =
            [(1.0, 6, 60.0), (1.0, 60, 200.0), (0.0, 3, 140.0), (-1.0, 3, 20.0), (-1.0, 1, -5.0)];
        for (input, ticks, speed) in phases {
            game.steer(character, input, 0.0);
            game.tick(ticks);
            assert_near(game.velocity(character).x, speed, 0.01);
        }
    });
}

#[test]
fn air_control_scales_the_rates_even_of_instant_running() {
    for falls in CardinalDir::ALL {
        for (acceleration, air_control, speed) in
            [(600.0, 0.5, 30.0), (600.0, 0.0, 0.0), (f32::INFINITY, 0.0, 0.0)]
        {
            let mut game = Game::falling(falls);
            (game.tuning().run.acceleration, game.tuning().run.air_control) =
                (acceleration, air_control);
            let character = game.character(0.0, 0.0);
            game.steer(character, 1.0, 0.0);
            game.tick(6);
            assert_near(game.velocity(character).x, speed, 0.01);
        }
    }
}

#[test]
fn speed_above_the_top_decays_whatever_is_held() {
    for falls in CardinalDir::ALL {
        for preset in [Preset::Default, Preset::Arcade] {
            for input in [-1.0, 0.0, 1.0] {
                let mut game = Game::falling(falls);
                *game.tuning() = preset.tuning();
                let character = game.standing_character();
                game.steer(character, input, 0.0);
                game.set_velocity(character, 1000.0, 0.0);
                game.tick(1);
                let speed = game.velocity(character).x;
                assert!((850.0..1000.0).contains(&speed), "{speed}");
                game.play(1.0);
                assert_eq!(game.velocity(character).x, input * preset.tuning().run.speed);
            }
        }
    }
}

#[test]
fn a_plain_body_slides_to_a_clean_stop_but_has_no_air_friction() {
    every_frame(|mut game| {
        game.floor();
        let puck = game.spawn((
            game.view.body(8.0, 8.0),
            Position(game.view.point(0.0, 100.0)),
            Velocity(game.view.vector(90.0, 0.0)),
        ));
        game.until(|game| game.is_grounded(puck));
        assert_eq!(game.velocity(puck).x, 90.0);
        game.play(1.0);
        assert_eq!(game.velocity(puck), Vec2::ZERO);
    });
}

#[test]
fn a_sideways_push_turns_the_clean_stop_off_and_stays_until_changed() {
    every_frame(|mut game| {
        game.tuning().friction.stop_speed = 50.0;
        let character = game.standing_character();
        let plain = game.spawn((game.view.body(8.0, 8.0), Position(game.view.point(0.0, 4.0))));
        for body in [character, plain] {
            game.insert(body, Acceleration(game.view.vector(60.0, 0.0)));
        }
        game.play(2.0);
        assert_near(game.velocity(plain).x, 60.0 / 10.0, 0.6);
        assert_near(game.velocity(character).x, 60.0 / 3.0, 1.1);
    });
}

#[test]
fn wind_helps_one_way_and_hinders_the_other() {
    every_frame(|mut game| {
        let character = game.standing_character();
        game.insert(character, Acceleration(game.view.vector(150.0, 0.0)));
        for (input, speed) in [(1.0, 250.0), (-1.0, -150.0)] {
            game.steer(character, input, 0.0);
            game.play(2.0);
            assert_near(game.velocity(character).x, speed, 2.6);
        }
    });
}

#[test]
fn thrust_stronger_than_gravity_lifts_off() {
    every_frame(|mut game| {
        let character = game.standing_character();
        game.insert(character, Acceleration(game.view.vector(0.0, 1160.0)));
        game.play(1.0);
        assert_near(game.velocity(character).y, 60.0, 0.01);
        assert!(!game.is_grounded(character));
    });
}

#[test]
fn a_slope_helps_and_hinders_a_run_only_if_the_tuning_asks() {
    // The rate is 1,200, and gravity's pull along 1 in 2 is 440 sideways.
    for (pull, uphill, downhill) in
        [(0.0, 1200.0, 1200.0), (1.0, 760.0, 1640.0), (3.0, 120.0, 2520.0)]
    {
        every_way(|mut game| {
            game.tuning().run.slope = pull;
            let ends = [game.view.vector(-900.0, -450.0), game.view.vector(900.0, 450.0)];
            game.spawn((Solid::polyline(ends).unwrap().remove(0), game.view.at(0.0, 0.0)));
            let [up, down, idle] = [0; 3].map(|_| game.character(0.0, 4.0));
            game.play(0.3);
            game.steer(up, 1.0, 0.0);
            game.steer(down, -1.0, 0.0);
            game.tick(1);
            let hz = game.view.hz as f32;
            assert_near(game.velocity(up).x * hz, uphill, 0.5);
            assert_near(game.velocity(down).x * hz, -downhill, 0.5);
            game.play(2.0);
            assert_near(game.velocity(up).x, 200.0, 0.01);
            assert_near(game.position(idle).x, 0.0, 0.002);
        });
    }
}
