use crate::harness::*;

/// A character that has just had its first tick in the air, past the edge of a ledge.
fn off_a_ledge(game: &mut Game) -> Entity {
    game.block([-100.0, -16.0, 0.0, 0.0]);
    let character = game.character(-20.0, 0.0);
    game.steer(character, 1.0, 0.0);
    game.until(|game| !game.is_grounded(character));
    character
}

#[test]
fn a_held_jump_has_its_height_at_any_rate_and_gravity() {
    for falls in CardinalDir::ALL {
        for hz in [10.0, 30.0, 64.0, 120.0, 240.0] {
            for (gravity, apex_gravity) in
                [(1100.0, 0.6), (300.0, 1.0), (9000.0, 0.2), (2000.0, 2.0)]
            {
                let mut game = Game::with_view(View { hz, falls, ..View::PLAIN });
                game.tuning().body.gravity = gravity;
                game.tuning().jump.apex_gravity = apex_gravity;
                let character = game.standing_character();
                game.hold_jump(character, true);
                assert_near(game.peak(character, 1.5), 64.0, 0.01);
            }
        }
    }
}

#[test]
fn a_jump_given_by_speed_launches_at_that_speed_in_the_tick_of_the_press() {
    for falls in CardinalDir::ALL {
        let mut game = Game::with_view(View { hz: 50.0, falls, ..View::PLAIN });
        game.tuning().jump.power = JumpPower::Speed(500.0);
        let character = game.standing_character();
        game.hold_jump(character, true);
        game.tick(1);
        assert_near(game.velocity(character).y, 500.0 - 1100.0 / 50.0, 1e-3);
        assert_near(game.feet(character), 478.0 / 50.0, 1e-3);
    }
}

#[test]
fn holding_longer_jumps_higher() {
    for falls in CardinalDir::ALL {
        let peaks = [1, 4, 8, 60].map(|ticks| {
            let mut game = Game::falling(falls);
            let character = game.standing_character();
            game.hold_jump(character, true);
            let held = game.peak(character, ticks as f32 / 60.0);
            game.hold_jump(character, false);
            held.max(game.peak(character, 1.0))
        });
        assert!(peaks.windows(2).all(|pair| pair[0] + 5.0 < pair[1]), "{peaks:?}");
        assert!(peaks[0] < 20.0);
    }
}

#[test]
fn a_character_falls_harder_than_a_plain_body() {
    every_frame(|mut game| {
        game.tuning().jump.fall_gravity = 2.0;
        let (character, plain) = (game.character(0.0, 0.0), game.spawn(game.view.body(1.0, 1.0)));
        game.tick(6);
        assert_near(game.velocity(plain).y, -110.0, 0.01);
        assert_near(game.velocity(character).y, -1100.0 * 11.0 / 60.0, 0.01);
    });
}

#[test]
fn apex_hang_lengthens_only_a_held_jump() {
    for falls in CardinalDir::ALL {
        let ticks_near_top = |apex_gravity, is_held| {
            let mut game = Game::with_view(View { hz: 240.0, falls, ..View::PLAIN });
            let jump = &mut game.tuning().jump;
            (jump.power, jump.cut, jump.apex_gravity) =
                (JumpPower::Speed(400.0), 1.0, apex_gravity);
            let character = game.standing_character();
            game.hold_jump(character, true);
            game.hold_jump(character, is_held);
            let is_slow = |game: &mut Game| {
                !game.is_grounded(character) && game.velocity(character).y.abs() < 60.0
            };
            game.trace(1.5, is_slow).into_iter().filter(|&is_slow| is_slow).count() as f32
        };
        assert_near(ticks_near_top(0.5, true), 2.0 * ticks_near_top(1.0, true), 2.0);
        assert_eq!(ticks_near_top(0.5, false), ticks_near_top(1.0, false));
    }
}

#[test]
fn coyote_time_lasts_its_number_of_ticks() {
    for falls in CardinalDir::ALL {
        for (coyote_time, ticks) in [(0.1, 6), (0.001, 1), (0.0, 0)] {
            for waited in 0..8 {
                let mut game = Game::falling(falls);
                game.tuning().jump.coyote_time = coyote_time;
                let character = off_a_ledge(&mut game);
                game.tick(waited);
                game.hold_jump(character, true);
                game.tick(1);
                assert_eq!(
                    game.jumps() == [JumpKind::Coyote],
                    waited < ticks,
                    "{waited} of {ticks}"
                );
            }
        }
    }
}

#[test]
fn the_buffer_lasts_its_number_of_ticks() {
    for falls in CardinalDir::ALL {
        let drop = |game: &mut Game| {
            game.tuning().jump.buffer_time = 0.1;
            game.floor();
            game.character(0.0, 100.0)
        };
        let mut game = Game::falling(falls);
        let character = drop(&mut game);
        let airborne = game.trace(1.0, |game| game.is_grounded(character));
        let fall = airborne.iter().position(|&is_grounded| is_grounded).unwrap() + 1;

        for early in 0..9 {
            let mut game = Game::falling(falls);
            let character = drop(&mut game);
            game.tick(fall - early);
            game.tap_jump(character);
            game.play(1.0);
            assert_eq!(game.jumps().len(), usize::from(early <= 6), "{early} ticks early");
        }
    }
}

#[test]
fn holding_jump_does_not_jump_again() {
    every_frame(|mut game| {
        let character = game.standing_character();
        game.hold_jump(character, true);
        game.play(3.0);
        assert_eq!(game.jumps(), [JumpKind::Ground]);
    });
}

#[test]
fn air_jumps_run_out_and_come_back_on_landing() {
    every_frame(|mut game| {
        game.tuning().jump.air_jumps = 2;
        let character = game.standing_character();
        for _ in 0..2 {
            for _ in 0..5 {
                game.tap_jump(character);
                game.tick(2);
            }
            game.play(2.0);
        }
        assert_eq!(game.jumps(), [JumpKind::Ground, JumpKind::Air, JumpKind::Air].repeat(2));
    });
}

#[test]
fn mashing_after_a_coyote_jump_gives_no_second_one() {
    every_frame(|mut game| {
        let character = off_a_ledge(&mut game);
        for _ in 0..10 {
            game.tap_jump(character);
            game.tick(1);
        }
        assert_eq!(game.jumps(), [JumpKind::Coyote]);
    });
}

#[test]
fn past_coyote_time_two_presses_give_one_air_jump() {
    every_frame(|mut game| {
        game.tuning().jump.air_jumps = 1;
        let character = off_a_ledge(&mut game);
        game.play(0.2);
        for _ in 0..2 {
            game.tap_jump(character);
            game.tick(3);
        }
        assert_eq!(game.jumps(), [JumpKind::Air]);
    });
}

#[test]
fn a_landing_reports_its_speed() {
    every_frame(|mut game| {
        game.floor();
        let character = game.character(0.0, 2000.0);
        game.until(|game| game.is_grounded(character));
        let [landing] = game.messages::<Landed>() else { panic!("one landing") };
        assert_eq!((landing.entity, landing.speed), (character, 450.0));
    });
}

#[test]
fn a_bodys_own_tuning_overrides_the_default_until_it_is_removed() {
    every_frame(|mut game| {
        let character = game.standing_character();
        let jump = |game: &mut Game| {
            game.hold_jump(character, false);
            game.hold_jump(character, true);
            game.peak(character, 2.0)
        };
        game.insert(character, Tuning::default());
        assert_near(jump(&mut game), 104.0, 0.01);
        game.edit::<Tuning>(character).jump.power = JumpPower::Height(30.0);
        assert_near(jump(&mut game), 30.0, 0.01);
        game.world().entity_mut(character).remove::<Tuning>();
        assert_near(jump(&mut game), 64.0, 0.01);
    });
}

#[test]
fn a_jump_keeps_its_height_when_the_tick_rate_changes_in_play() {
    every_frame(|mut game| {
        let character = game.standing_character();
        game.world().resource_mut::<Time<Fixed>>().set_timestep_hz(20.0);
        game.hold_jump(character, true);
        assert_near(game.peak(character, 1.0), 64.0, 0.01);
    });
}

#[test]
fn every_preset_plays_at_any_rate() {
    for falls in CardinalDir::ALL {
        for &preset in Preset::ALL {
            for hz in [10.0, 64.0, 240.0] {
                let mut game = Game::with_view(View { hz, falls, ..View::PLAIN });
                *game.tuning() = preset.tuning();
                let character = game.standing_character();
                game.steer(character, 1.0, 0.0);
                game.hold_jump(character, true);
                let height = Rules::new(&preset.tuning(), game.tick_length()).jump_height();
                assert_near(game.peak(character, 3.0), height, 1e-3 * height);
                assert!(game.is_grounded(character));
                assert_eq!(game.velocity(character).x, preset.tuning().run.speed);
            }
        }
    }
}
