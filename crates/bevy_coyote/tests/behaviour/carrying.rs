use crate::{
    crates::{assert_no_harm, crate_at},
    harness::*,
};

/// A standing character that holds a 16 × 16 crate, which is wider than it is.
fn carrier(game: &mut Game, x: f32, y: f32) -> (Entity, Entity) {
    game.log::<Dropped>();
    let (character, load) = (game.character(0.0, 0.0), crate_at(game, x, y + 4.0));
    game.insert(load, CarriedBy::new(character, game.view.hold(x, y)));
    game.tick(2);
    (character, load)
}

fn let_go(game: &mut Game, load: Entity) {
    game.world().entity_mut(load).remove::<CarriedBy>();
}

#[test]
fn a_load_that_is_let_go_at_a_wall_leaves_both_free() {
    for ceiling in [26.0, 36.0, 500.0] {
        every_way(|mut game| {
            game.floor();
            game.block([60.0, 0.0, 61.0, 600.0]);
            game.block([-200.0, ceiling, 60.0, ceiling + 10.0]);
            let (character, load) = carrier(&mut game, 15.0, 0.0);
            game.steer(character, 1.0, 0.0);
            game.play(1.0);
            let_go(&mut game, load);
            game.trace(0.5, |game| {
                assert!(game.position(character).abs_diff_eq(vec2(54.0, 12.0), 0.005));
            });
            assert!(game.position(load).abs_diff_eq(vec2(52.0, 8.0), 0.005));

            game.steer(character, -1.0, 0.0);
            game.play(0.5);
            game.steer(character, 1.0, 0.0);
            game.play(1.5);
            assert_near(game.position(character).x, 38.0, 0.005);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_throw_in_any_direction_leaves_the_carrier_where_it_stands() {
    for (x, y) in [(200.0, 0.0), (-30.0, 0.0), (0.0, 0.0), (0.0, 400.0), (20.0, -400.0)] {
        every_way(|mut game| {
            game.floor();
            let (character, load) = carrier(&mut game, 0.0, 21.0);
            let_go(&mut game, load);
            game.command(load, Launch::velocity(game.view.vector(x, y)));
            game.trace(1.5, |game| {
                assert!(game.position(character).abs_diff_eq(vec2(0.0, 12.0), 0.005));
            });
            assert_near(game.position(load).y, 8.0, 0.005);
            assert!(x < 100.0 || game.position(load).x > 40.0);
            assert_no_harm(&game);
        });
    }
}

#[test]
fn a_load_that_is_let_go_around_a_bystander_does_not_move_it() {
    every_way(|mut game| {
        game.floor();
        game.block([-200.0, 25.0, 200.0, 40.0]);
        let (_, load) = carrier(&mut game, 20.0, 0.0);
        let bystander = game.character(22.0, 0.0);
        game.tick(1);
        let_go(&mut game, load);
        game.play(0.5);
        assert_near(game.position(bystander).x, 22.0, 0.005);
        game.steer(bystander, 1.0, 0.0);
        game.play(0.5);
        assert!(game.position(bystander).x > 70.0);
        assert_near(game.position(load).x, 20.0, 0.005);
        assert_no_harm(&game);
    });
}

#[test]
fn a_wide_load_is_dropped_at_the_mouth_of_a_shaft_that_its_carrier_falls_down() {
    every_way(|mut game| {
        let [character, load] = before_a_shaft(&mut game);
        game.trace(2.0, |game| {
            let at = game.position(load);
            assert!(at.y > 7.995 && at.x < 36.005, "{at}");
        });
        assert_near(game.feet(character), -200.0, 0.005);
        let [drop] = game.messages::<Dropped>() else { panic!("one drop") };
        assert_eq!((drop.entity, drop.carrier), (load, character));
        assert!(!game.world().entity(load).contains::<CarriedBy>());
    });
}

/// A carrier that walks to a shaft which is too narrow for its load.
fn before_a_shaft(game: &mut Game) -> [Entity; 2] {
    game.block([-100.0, -200.0, 30.0, 0.0]);
    game.block([44.0, -200.0, 60.0, 100.0]);
    game.block([-100.0, -210.0, 60.0, -200.0]);
    let (character, load) = carrier(game, 0.0, 21.0);
    game.steer(character, 1.0, 0.0);
    [character, load]
}

/// Returns what rolls these bodies back to now. It does not save `CarriedBy`.
fn save(game: &mut Game, bodies: [Entity; 2]) -> impl Fn(&mut Game) + use<> {
    let saved = bodies.map(|body| {
        let place = (*game.get::<Position>(body), *game.get::<bevy_coyote::Stride>(body));
        let motion = (*game.get::<Velocity>(body), *game.get::<Grounded>(body));
        (body, (place, motion, game.get::<bevy_coyote::BodyState>(body).clone()))
    });
    move |game| {
        for (body, state) in saved.clone() {
            game.insert(body, state);
        }
    }
}

#[test]
fn a_rollback_to_before_a_drop_gives_the_load_back() {
    every_frame(|mut game| {
        let [character, load] = before_a_shaft(&mut game);
        let (roll_back, held_at) = (save(&mut game, [character, load]), game.position(load));
        game.play(2.0);
        assert!(!game.world().entity(load).contains::<CarriedBy>());
        roll_back(&mut game);
        game.steer(character, 0.0, 0.0);
        game.play(0.5);
        assert_eq!(game.get::<CarriedBy>(load).carrier, character);
        assert_eq!(game.position(load), held_at);
    });
}

#[test]
fn a_rollback_to_when_the_game_let_go_does_not_give_back_a_later_drop() {
    every_frame(|mut game| {
        let [character, load] = before_a_shaft(&mut game);
        let link = game.get::<CarriedBy>(load).clone();
        let_go(&mut game, load);
        let roll_back = save(&mut game, [character, load]);
        game.tick(1);
        game.insert(load, link);
        game.play(2.0);
        assert_eq!(game.messages::<Dropped>().len(), 1);
        roll_back(&mut game);
        game.tick(1);
        assert!(!game.world().entity(load).contains::<CarriedBy>());
    });
}

#[test]
fn a_wide_load_stays_held_while_its_carrier_drops_down_the_side_of_a_ledge() {
    every_way(|mut game| {
        game.block([-100.0, -200.0, 10.0, 0.0]);
        game.block([-100.0, -210.0, 200.0, -200.0]);
        let (character, load) = carrier(&mut game, 0.0, 21.0);
        game.steer(character, 0.2, 0.0);
        game.until(|game| game.feet(character) < -1.0);
        game.steer(character, -1.0, 0.0);
        game.play(1.5);
        assert!(
            game.position(load).abs_diff_eq(vec2(18.0, -167.0), 0.005),
            "{}",
            game.position(load)
        );
        assert_eq!(game.messages::<Dropped>(), []);
    });
}

#[test]
fn a_load_in_a_hand_stays_on_the_side_of_the_body_that_the_hand_belongs_to() {
    every_way(|mut game| {
        let character = game.standing_character();
        game.block([8.0, 0.0, 9.0, 100.0]);
        let reach = Transform::from_translation(game.view.vector(30.0, 0.0).extend(0.0));
        let (hand, load) =
            (game.spawn((reach, ChildOf(character))), crate_at(&mut game, -30.0, 0.0));
        game.insert(load, CarriedBy::new(hand, Vec2::ZERO));
        game.tick(2);
        let_go(&mut game, load);
        game.play(0.5);
        assert_near(game.position(load).x, 0.0, 0.005);
        assert!(game.position(character).abs_diff_eq(vec2(0.0, 12.0), 0.005));
        assert_no_harm(&game);
    });
}

#[test]
fn a_load_that_is_put_down_on_a_solid_carrier_rests_on_it() {
    every_way(|mut game| {
        game.floor();
        let (character, load) = carrier(&mut game, 0.0, 20.0);
        game.insert(character, Crate);
        game.tick(1);
        let_go(&mut game, load);
        game.play(0.5);
        assert_eq!(game.get::<Grounded>(load).entity(), Some(character));
    });
}

#[test]
fn a_game_can_ask_whether_there_is_room() {
    use bevy::ecs::system::RunSystemOnce;
    every_way(|mut game| {
        let character = game.standing_character();
        game.block([20.0, 0.0, 21.0, 100.0]);
        let (load, view) = (crate_at(&mut game, -30.0, 0.0), game.view);
        game.tick(1);
        let ask = move |space: SpatialQuery| {
            let places =
                [(-30.0, 8.0), (12.0, 8.0), (13.0, 8.0), (0.0, 7.0), (40.0, 8.0), (f32::NAN, 0.0)];
            let offsets = [
                (0.0, 21.0),
                (-15.0, -4.0),
                (13.9, 0.0),
                (15.0, 0.0),
                (40.0, 0.0),
                (f32::NAN, 0.0),
            ];
            (
                places.map(|(x, y)| space.has_room(load, view.point(x, y))),
                offsets.map(|(x, y)| {
                    space.has_room_to_carry(load, &CarriedBy::new(character, view.hold(x, y)))
                }),
            )
        };
        let (places, holds) = game.world().run_system_once(ask).unwrap();
        assert_eq!(places, [true, true, false, false, true, false]);
        assert_eq!(holds, [true, true, true, false, false, false]);
    });
}

#[test]
fn a_hand_that_changes_sides_or_is_teleported_throws_nothing() {
    every_way(|mut game| {
        let character = game.standing_character();
        let reach = Transform::from_translation(game.view.vector(20.0, 0.0).extend(0.0));
        let (hand, load) =
            (game.spawn((reach, ChildOf(character))), crate_at(&mut game, 20.0, 0.0));
        game.insert(load, CarriedBy::new(hand, Vec2::ZERO));
        game.tick(2);
        let side = game.view.direction(1.0, 0.0).abs().extend(0.0);
        game.edit::<Transform>(hand).translation *= 1.0 - 2.0 * side;
        game.command(character, Teleport::to(game.view.point(500.0, 12.0)));
        game.tick(1);
        let_go(&mut game, load);
        game.play(0.5);
        assert_near(game.position(load).x, 480.0, 0.005);
    });
}

#[test]
fn a_load_that_changes_carriers_gains_no_speed() {
    every_frame(|mut game| {
        let hooks = [0.0, 300.0].map(|x| game.spawn(game.view.at(x, 100.0)));
        let load = crate_at(&mut game, 0.0, 0.0);
        for hook in hooks {
            game.insert(load, CarriedBy::new(hook, Vec2::ZERO));
            game.tick(1);
            assert_eq!(game.velocity(load), Vec2::ZERO);
        }
    });
}

#[test]
fn a_load_spares_a_carrier_that_was_carried_itself() {
    every_way(|mut game| {
        game.floor();
        let (character, load) = carrier(&mut game, 0.0, 21.0);
        let crane = game.spawn(game.view.at(0.0, 60.0));
        game.insert(character, CarriedBy::new(crane, Vec2::ZERO));
        game.tick(2);
        game.world().despawn(crane);
        let_go(&mut game, load);
        game.play(1.0);
        assert_near(game.position(load).y, 8.0, 0.005);
        assert_no_harm(&game);
    });
}

#[test]
fn two_that_pick_each_other_up_are_both_dropped() {
    every_frame(|mut game| {
        game.log::<Dropped>().floor();
        let both = [0.0, 20.0].map(|x| game.character(x, 0.0));
        for (load, carrier) in [(both[0], both[1]), (both[1], both[0])] {
            game.insert(load, CarriedBy::new(carrier, vec2(0.0, 30.0)));
        }
        game.play(0.5);
        assert_eq!(both.map(|one| game.position(one)), [vec2(0.0, 12.0), vec2(20.0, 12.0)]);
        assert_eq!(game.messages::<Dropped>().len(), 2);
    });
}
