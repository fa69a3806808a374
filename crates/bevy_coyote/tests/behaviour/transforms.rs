//! Seeding from `Transform`, interpolation and teleports.

use std::time::Duration;

use crate::harness::*;

const FRAME: Duration = Duration::from_millis(4);

fn drawn(game: &Game, entity: Entity) -> Vec2 {
    game.get::<Transform>(entity).translation.xy()
}

fn running(game: &mut Game) -> Entity {
    let character = game.standing_character();
    game.steer(character, 1.0, 0.0);
    game.play(0.5);
    game.frame(FRAME);
    character
}

#[test]
fn state_is_there_right_after_the_spawn() {
    let mut game = Game::new();
    let character = game.character(30.0, 40.0);
    assert_eq!(game.position(character), vec2(30.0, 52.0));
    assert_eq!(game.velocity(character), Vec2::ZERO);
    assert_eq!(game.get::<Acceleration>(character).0, Vec2::ZERO);
    assert_eq!(game.get::<Intent>(character).movement(), Vec2::ZERO);
    assert!(!game.is_grounded(character));
}

#[test]
fn a_body_that_is_spawned_or_teleported_onto_a_floor_can_jump_at_once() {
    every_way(|mut game| {
        game.floor();
        game.tuning().jump.buffer_time = 0.0;
        let character = game.character(0.0, 0.0);
        game.hold_jump(character, true);
        game.play(0.2);
        game.edit::<Position>(character).0 = game.view.point(300.0, STANDING);
        game.set_velocity(character, 0.0, 0.0);
        game.hold_jump(character, false);
        game.hold_jump(character, true);
        game.tick(1);
        assert_eq!(game.messages::<Jumped>().len(), 2);
    });
}

#[test]
fn a_transform_that_is_set_late_seeds_through_its_parents() {
    let mut game = Game::new();
    let world = game.spawn(Transform::from_xyz(1000.0, 0.0, 0.0));
    let room = game.spawn((Transform::default(), ChildOf(world)));
    game.spawn((Solid::rectangle(100.0, 20.0), ChildOf(room)));
    let body = game.spawn((Body::new(10.0, 10.0), ChildOf(room)));
    game.frame(FRAME);
    game.insert(room, Transform::from_xyz(0.0, 500.0, 0.0).with_scale(Vec3::splat(2.0)));
    game.insert(body, Transform::from_xyz(10.0, 30.0, 7.0));
    game.frame(FRAME);
    game.play(1.0);
    assert_eq!(game.position(body), vec2(1020.0, 515.0));
    assert_eq!(game.get::<Transform>(body).translation, vec3(10.0, 7.5, 7.0));

    game.edit::<Transform>(world).translation.y -= 50.0;
    game.play(1.0);
    assert_eq!(game.position(body), vec2(1020.0, 465.0), "the floor goes with its room");
}

#[test]
fn a_given_position_wins_over_the_default_transform() {
    let mut game = Game::new();
    game.tuning().body.gravity = 0.0;
    let body = game.spawn((Body::new(10.0, 10.0), Position(vec2(5.0, 6.0))));
    game.frame(FRAME);
    assert_eq!(drawn(&game, body), vec2(5.0, 6.0));
    game.tick(2);
    assert_eq!(game.position(body), vec2(5.0, 6.0));
}

#[test]
fn motion_is_smooth_while_the_game_writes_z_rotation_and_scale() {
    let mut game = Game::new();
    let character = running(&mut game);
    for frame in 0..100 {
        let before = drawn(&game, character);
        let transform = game.edit::<Transform>(character);
        transform.translation.z = frame as f32;
        transform.scale = Vec3::splat(frame as f32);
        transform.rotation = Quat::from_rotation_z(frame as f32);
        let written = *transform;
        game.frame(FRAME);
        let now = *game.get::<Transform>(character);
        assert_eq!(
            (now.translation.z, now.scale, now.rotation),
            (written.translation.z, written.scale, written.rotation)
        );
        assert_near(now.translation.x - before.x, 200.0 * 0.004, 0.001);
    }
}

#[test]
fn no_frame_is_drawn_on_the_way_to_a_respawn() {
    let ways: [fn(&mut Game, Entity); 3] = [
        |game, body| game.edit::<Position>(body).x = 1000.0,
        |game, body| game.edit::<Transform>(body).translation.x = 1000.0,
        |game, body| Teleport::to(vec2(1000.0, STANDING)).apply(game.world().entity_mut(body)),
    ];
    for teleport in ways {
        for frames_before in 0..5 {
            let mut game = Game::new();
            let character = running(&mut game);
            game.block([500.0, 0.0, 510.0, 100.0]);
            (0..frames_before).for_each(|_| game.frame(FRAME));
            teleport(&mut game, character);
            for _ in 0..10 {
                game.frame(FRAME);
                assert_near(drawn(&game, character).x, 1005.0, 5.0);
            }
        }
    }
}

#[test]
fn a_write_between_any_two_stages_is_a_teleport() {
    use PlatformerSystems::*;
    for (after, before) in [
        (Input, Prepare),
        (Prepare, Jump),
        (Clamp, Integrate),
        (Integrate, FloorResolve),
        (FloorResolve, Sensors),
    ] {
        let mut game = Game::new();
        let character = running(&mut game);
        game.block([500.0, 0.0, 510.0, 100.0]);
        let teleport = |mut position: Single<&mut Position>| position.0 = vec2(1000.0, STANDING);
        game.app.add_systems(FixedUpdate, teleport.run_if(run_once).after(after).before(before));
        for _ in 0..2 {
            game.tick(1);
            assert_near(drawn(&game, character).x, 1005.0, 5.0);
            assert!(game.is_grounded(character));
        }
    }
}

#[test]
fn a_teleport_keeps_velocity_only_if_asked() {
    let target = Teleport::to(vec2(0.0, 500.0));
    for (teleport, speed) in [(target, 0.0), (target.keeping_velocity(), 200.0)] {
        let mut game = Game::new();
        let character = running(&mut game);
        game.world().commands().entity(character).queue(teleport);
        game.world().flush();
        assert_eq!(
            (game.position(character), game.velocity(character).x),
            (vec2(0.0, 500.0), speed)
        );
    }
}

#[test]
fn without_interpolation_a_transform_shows_the_last_tick_of_any_schedule() {
    let plugin = PlatformerPlugin::new(FixedPostUpdate).without_interpolation();
    let mut game = Game::with_plugins(View::PLAIN, plugin);
    let character = running(&mut game);
    assert!(game.position(character).x > 50.0);
    assert_eq!(drawn(&game, character), game.position(character));
}

#[test]
fn a_body_at_rest_changes_neither_its_transform_nor_its_grounded() {
    let mut game = Game::new();
    game.standing_character();
    game.tick(2);
    let changed = |bodies: Query<(), (With<Body>, Or<(Changed<Transform>, Changed<Grounded>)>)>| {
        bodies.iter().count()
    };
    let changed = game.world().register_system(changed);
    assert_eq!(game.world().run_system(changed).unwrap(), 1);
    game.tick(5);
    assert_eq!(game.world().run_system(changed).unwrap(), 0);
}

#[test]
fn no_two_systems_run_in_an_ambiguous_order_even_with_a_games_force() {
    use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
    let plugin = PlatformerPlugin::default().without_interpolation().with_pixel_snapping(1.0);
    let mut game = Game::with_plugins(View::PLAIN, plugin);
    let spring = |mut bodies: Query<(&Position, &Velocity, &mut Acceleration)>| {
        for (position, velocity, mut acceleration) in &mut bodies {
            acceleration.0 = -position.0 - velocity.0;
        }
    };
    game.app.add_systems(FixedUpdate, spring.in_set(PlatformerSystems::Input));
    game.app.edit_schedule(FixedUpdate, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
    });
    let built =
        game.world().schedule_scope(FixedUpdate, |world, schedule| schedule.initialize(world));
    assert!(built.is_ok(), "{:?}", built.err());
}
