use crate::harness::*;

fn shelf(game: &mut Game, left: f32, right: f32, top: f32) -> Entity {
    let (solid, place) = game.view.block([left, top - 2.0, right, top]);
    game.spawn((solid.one_way(), place))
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
            let lift =
                game.spawn((line.unwrap().remove(0).one_way(), path, game.view.at(0.0, 0.0)));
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
        shelf(&mut game, 30.0, 60.0, 3.0);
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
    let mut game = Game::new();
    game.tuning().friction.plain_ground = 0.0;
    shelf(&mut game, -10.0, 300.0, 0.0);
    game.block([50.0, 2.0, 100.0, 4000.0]);
    let point = game.spawn((Body::new(0.0, 0.0), Position(Vec2::Y), Velocity(vec2(200.0, 0.0))));
    game.play(1.0);
    assert!(game.is_grounded(point) && game.position(point).x > 190.0);
}
