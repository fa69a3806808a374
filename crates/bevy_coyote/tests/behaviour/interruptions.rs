//! The game steps in while something else is under way.

use std::time::Duration;

use bevy::ecs::{entity_disabling::Disabled, system::RunSystemOnce};

use crate::harness::*;

/// A character that holds a ladder, or else a ledge, with the direction still held; and that solid.
fn holding_on(game: &mut Game, is_ladder: bool) -> (Entity, Entity) {
    game.enable(&["ladder", "ledge_grab"]);
    let solid = if is_ladder {
        game.grid(-8.0, -80.0, 1, &"H\n".repeat(10))
    } else {
        game.block([6.0, -200.0, 100.0, 0.0])
    };
    let character = game.character(0.0, -20.0);
    game.steer(character, f32::from(!is_ladder), f32::from(is_ladder));
    game.play(0.2);
    assert!(matches!(game.state(character), MovementState::Climb | MovementState::Hang));
    (character, solid)
}

/// A shuttle that is the parent of a deck, and that deck.
fn shuttle_with_a_deck(game: &mut Game) -> (Entity, Entity) {
    let parent =
        game.spawn((Shuttle::new(game.view.vector(900.0, 0.0), 60.0), Transform::default()));
    (parent, game.spawn((game.view.block([-30.0, -8.0, 30.0, 0.0]), Moving, ChildOf(parent))))
}

#[test]
fn drag_or_a_written_velocity_ends_the_speed_kept_from_a_platform() {
    for falls in CardinalDir::ALL {
        let ways: [fn(&mut Game, Entity); 2] = [
            |game, rider| game.insert(rider, Modifiers::NONE.with_drag(6.0)),
            |game, rider| game.set_velocity(rider, 0.0, 0.0),
        ];
        for slow_down in ways {
            let mut game = Game::falling(falls);
            game.shuttle([-30.0, -8.0, 30.0, 0.0], 2000.0, 0.0, 300.0);
            let rider = game.character(0.0, 0.0);
            game.hold_jump(rider, true);
            game.tick(8);
            slow_down(&mut game, rider);
            game.play(1.5);
            assert_near(game.velocity(rider).x, 0.0, 0.1);
        }
    }
}

#[test]
fn a_knockback_is_not_undone_by_grabbing_again() {
    for falls in CardinalDir::ALL {
        for is_ladder in [true, false] {
            let mut game = Game::falling(falls);
            let (character, _) = holding_on(&mut game, is_ladder);
            game.command(character, Launch::velocity(game.view.vector(-300.0, 0.0)));
            game.play(0.1);
            assert!(game.position(character).x < -15.0);
        }
    }
}

#[test]
fn a_frozen_character_keeps_hold_of_a_moving_ladder_or_ledge() {
    for falls in CardinalDir::ALL {
        for is_ladder in [true, false] {
            let mut game = Game::falling(falls);
            let (character, solid) = holding_on(&mut game, is_ladder);
            game.steer(character, 0.0, 0.0);
            game.insert(solid, Shuttle::new(game.view.vector(400.0, 300.0), 100.0));
            game.tick(2);
            let state = game.state(character);
            let offset = game.position(character) - game.position(solid);
            game.insert(character, Frozen);
            game.tick(20);
            game.world().entity_mut(character).remove::<Frozen>();
            game.tick(20);
            assert_eq!(game.state(character), state);
            assert!((game.position(character) - game.position(solid)).abs_diff_eq(offset, 0.01));
        }
    }
}

#[test]
fn a_crate_can_be_kicked_while_it_is_being_pushed() {
    every_frame(|mut game| {
        let character = game.standing_character();
        let kicked =
            game.spawn((Crate, game.view.body(16.0, 16.0), Position(game.view.point(20.0, 8.0))));
        game.steer(character, 1.0, 0.0);
        game.play(0.5);
        game.command(kicked, Launch::velocity(game.view.vector(600.0, 200.0)));
        game.tick(3);
        assert_eq!(game.velocity(kicked).x, 600.0);
    });
}

#[test]
fn teleporting_a_parent_teleports_the_moving_solids_under_it() {
    every_frame(|mut game| {
        let (parent, deck) = shuttle_with_a_deck(&mut game);
        let rider = game.character(0.0, 0.0);
        game.play(0.5);
        game.command(parent, Teleport::to(game.view.point(1000.0, 0.0)));
        game.play(0.5);
        assert_near(game.position(rider).x, 30.0, 0.01);
        assert_near(game.position(deck).x, 1030.0, 0.01);
    });
}

#[test]
fn a_moving_child_follows_its_parent_after_a_teleport_or_a_rollback() {
    every_frame(|mut game| {
        let (parent, deck) = shuttle_with_a_deck(&mut game);
        for ticks_before in [0, 5] {
            game.tick(ticks_before);
            let shuttle = game.get::<Shuttle>(parent).clone();
            let saved = [parent, deck].map(|entity| {
                (entity, (*game.get::<Position>(entity), *game.get::<Stride>(entity)))
            });
            game.tick(10);
            let first_time = game.position(deck);
            game.world().insert_batch(saved);
            game.insert(parent, shuttle);
            game.tick(10);
            assert_eq!(game.position(deck), first_time);
        }
        game.command(deck, Teleport::to(game.view.point(0.0, 50.0)));
        game.play(1.0);
        assert!(game.position(deck).abs_diff_eq(vec2(60.0, 50.0), 0.01));
    });
}

#[test]
fn what_stops_being_a_body_or_moving_is_drawn_still() {
    let mut game = Game::new();
    let (faller, lift) =
        (game.character(0.0, 0.0), game.shuttle([50.0, 0.0, 60.0, 10.0], 0.0, 900.0, 300.0));
    game.play(0.2);
    game.world().entity_mut(faller).remove::<Body>();
    game.world().entity_mut(lift).remove::<(Shuttle, Moving)>();
    game.tick(1);
    let state = |game: &Game| {
        (*game.get::<Transform>(faller), *game.get::<Transform>(lift), game.velocity(faller))
    };
    let first = state(&game);
    for _ in 0..10 {
        game.frame(Duration::from_millis(7));
        assert_eq!(state(&game), first);
    }
}

#[test]
fn a_disabled_solid_blocks_nothing_until_it_is_enabled() {
    every_frame(|mut game| {
        let floor = game.floor();
        let holds = |game: &mut Game| {
            let character = game.character(0.0, 0.0);
            game.tick(2);
            game.is_grounded(character)
        };
        assert!(holds(&mut game));
        game.insert(floor, Disabled);
        assert!(!holds(&mut game));
        game.world().entity_mut(floor).remove::<Disabled>();
        assert!(holds(&mut game));
        game.insert(floor, Disabled);
        game.world().despawn(floor);
        assert!(!holds(&mut game));
    });
}

#[test]
fn being_picked_up_ends_a_dash_and_coyote_time() {
    every_frame(|mut game| {
        game.enable(&["dash"]);
        let character = game.standing_character();
        let hook = game.spawn(game.view.at(0.0, 500.0));
        game.tap_dash(character);
        game.tick(1);
        game.insert(character, CarriedBy::new(hook, Vec2::ZERO));
        game.tick(3);
        game.world().entity_mut(character).remove::<CarriedBy>();
        game.tap_jump(character);
        game.tick(1);
        assert_eq!((game.state(character), game.velocity(character).x), (MovementState::Fall, 0.0));
    });
}

#[test]
fn a_wall_is_left_behind_by_a_respawn() {
    every_frame(|mut game| {
        game.enable(&["wall_jump"]);
        game.block([6.0, -200.0, 20.0, 200.0]);
        let character = game.character(0.0, 0.0);
        game.tick(2);
        game.command(character, Teleport::to(game.view.point(-500.0, 0.0)));
        game.tap_jump(character);
        game.tick(2);
        assert_eq!(game.jumps(), []);
    });
}

#[test]
fn there_is_ground_ahead_on_a_one_way_that_moves_through_the_origin() {
    every_frame(|mut game| {
        game.spawn((
            game.view.rectangle(400.0, 8.0).one_way_facing(game.view.up()),
            Shuttle::new(game.view.vector(50.0, 0.0), 30.0),
        ));
        let walker = game.character(100.0, 4.0);
        game.tick(5);
        let look =
            move |space: SpatialQuery| [-1.0, 1.0].map(|way| space.is_ground_ahead(walker, way));
        assert_eq!(game.world().run_system_once(look).unwrap(), [true, true]);
    });
}

#[test]
fn a_body_is_drawn_in_place_under_a_parent_with_no_depth() {
    let mut game = Game::new();
    game.floor();
    let room = game.spawn(Transform::from_scale(vec3(2.0, 2.0, 0.0)));
    let body =
        game.spawn((Body::new(8.0, 8.0), Transform::from_xyz(5.0, 20.0, 0.0), ChildOf(room)));
    game.play(1.0);
    assert_eq!(game.get::<Transform>(body).translation, vec3(5.0, 2.0, 0.0));
}
