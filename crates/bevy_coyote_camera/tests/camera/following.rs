use bevy_coyote::progress::{Room, ViewedArea};

use crate::*;

#[test]
fn a_runner_has_room_ahead_and_holds_still_on_screen_in_uneven_frames() {
    for (falls, way) in CardinalDir::ALL.into_iter().zip([1.0, -1.0, 1.0, -1.0]) {
        let (mut game, mut random) = (Game::falling(falls), fastrand::Rng::with_seed(1));
        game.intent().set_movement(vec2(way, 0.0));
        game.play(8.0);
        let settled = game.on_screen();
        assert!(falls.to_body(settled).x * way < -40.0, "{settled}");
        for _ in 0..100 {
            game.frame(0.004 + 0.03 * random.f32());
            assert!(game.on_screen().distance(settled) < 0.02);
        }
    }
}

#[test]
fn the_frame_rate_hardly_changes_its_path() {
    let [slow, fast] = [32, 256].map(|rate| {
        let mut game = Game::new();
        [1.0, 1.0, 0.0, -1.0, 0.0, 0.0].map(|way| {
            game.intent().set_movement(vec2(way, 0.0));
            (0..rate / 2).for_each(|_| game.frame(1.0 / rate as f32));
            game.centre()
        })
    });
    assert!(
        slow.iter().zip(fast).all(|(slow, fast)| slow.distance(fast) < 0.005 * SIGHT.x),
        "{slow:?} {fast:?}"
    );
}

#[test]
fn it_stays_still_for_a_body_in_its_dead_zone() {
    let mut game = Game::new();
    let tuning = game.edit::<CameraTuning>(game.camera);
    (tuning.dead_zone_width, tuning.look_ahead) = (0.25, 0.0);
    game.intent().set_movement(0.2 * Vec2::X);
    let seen = game.trace(3.0, |game| (game.drawn(game.hero).x, game.centre().x));
    assert!(
        seen.iter().all(|&(hero, camera)| (camera == 0.0) == (hero <= 80.0))
            && game.centre().x > 0.0
    );
}

#[test]
fn a_jump_does_not_move_it_but_a_higher_floor_does_and_a_long_fall_stays_in_view() {
    for falls in CardinalDir::ALL {
        let mut game = Game::falling(falls);
        game.intent().set_jump(true);
        let seen = game.trace(1.0, |game| (falls.to_body(game.drawn(game.hero)).y, game.centre()));
        assert!(
            seen.iter().any(|(height, _)| *height > 80.0)
                && seen.iter().all(|(_, centre)| *centre == Vec2::ZERO),
            "{seen:?}"
        );
    }
    let mut game = Game::new();
    game.app
        .world_mut()
        .spawn((Solid::rectangle(99.0, 8.0).one_way(), Transform::from_xyz(0.0, 40.0, 0.0)));
    game.intent().set_jump(true);
    game.play(3.0);
    assert!(game.centre().distance(vec2(0.0, 60.0)) < 0.1);
    game.put(game.hero, vec2(0.0, 5000.0));
    assert!(
        game.trace(4.0, |game| game.on_screen().y).iter().all(|y| y.abs() <= 0.3 * SIGHT.y + 0.01)
    );
}

#[test]
fn it_cuts_on_a_teleport_and_not_at_a_high_speed() {
    let mut game = Game::new();
    game.put(game.hero, vec2(100.0, 0.0));
    game.frame(0.001);
    assert_eq!(game.centre(), vec2(100.0, 0.0));
    game.edit::<Velocity>(game.hero).x = 6000.0;
    game.frame(0.1);
    assert!(game.on_screen().x > 50.0 && game.on_screen().x <= 0.25 * SIGHT.x + 0.01);
}

#[test]
fn it_keeps_to_a_room_slides_to_the_next_and_centres_a_small_one() {
    let mut game = Game::new();
    for (x, width) in [(-100.0, 1000.0), (900.0, 400.0)] {
        game.app.world_mut().spawn((Room::new(width, 600.0), Transform::from_xyz(x, -48.0, 0.0)));
    }
    game.play(1.0);
    assert_eq!(game.follow().view().min, vec2(-100.0, -48.0));
    game.intent().set_movement(Vec2::X);
    let seen = game.trace(4.5, |game| (game.edit::<Position>(game.hero).0, game.follow().view()));
    for (hero, view) in &seen {
        assert!(view.inflate(0.01).contains(*hero), "{hero} {view:?}");
        assert!(hero.x >= 900.0 || view.max.x <= 900.0, "{hero} {view:?}");
    }
    assert!(seen.windows(2).all(|pair| (0.0..40.0).contains(&(pair[1].1.min.x - pair[0].1.min.x))));
    assert_eq!(game.centre().x, 1100.0);

    game.follow().visible.max.x = 0.5;
    game.follow().look_at = Some(Vec2::ZERO);
    game.play(3.0);
    assert_eq!(
        (game.follow().view().min.x, game.follow().view().width(), game.centre().x),
        (-100.0, 320.0, 220.0)
    );
}

#[test]
fn a_point_to_look_at_ends_in_the_very_middle() {
    let mut game = Game::new();
    game.follow().look_at = Some(vec2(300.0, 50.0));
    game.play(3.0);
    assert!(game.centre().distance(vec2(300.0, 50.0)) < 0.1);
    assert_eq!(Some(game.follow().view()), game.edit::<ViewedArea>(game.camera).0);
}

#[test]
fn two_players_are_both_in_view_and_the_games_own_scale_comes_back() {
    let mut game = Game::new();
    game.edit::<Transform>(game.camera).scale = vec3(0.5, 0.5, 1.0);
    *game.follow() = FollowCamera::players();
    game.app.world_mut().entity_mut(game.hero).insert(PlayerControls::wasd());
    let other = game.app.world_mut().spawn((Body::new(24.0, 32.0), PlayerControls::arrows())).id();
    game.put(other, vec2(500.0, 0.0));
    game.play(2.0);
    assert!(
        game.follow().view().contains(Vec2::ZERO)
            && game.follow().view().contains(vec2(500.0, 0.0))
    );
    let rework = |mut camera: Single<&mut Transform, With<Camera>>| camera.scale.x *= 2.0;
    let undo = |mut camera: Single<&mut Transform, With<Camera>>| camera.scale.x /= 2.0;
    game.app.add_systems(PreUpdate, rework).add_systems(Update, undo);
    game.put(other, vec2(9000.0, 0.0));
    game.play(1.0);
    assert!(game.follow().view().contains(Vec2::ZERO), "the first stays in view");
    game.app.world_mut().despawn(other);
    game.play(12.0);
    assert_eq!(game.edit::<Transform>(game.camera).scale, vec3(0.5, 0.5, 1.0));
}

#[test]
fn a_shake_fades_and_leaves_no_trace_even_in_a_pause() {
    let mut game = Game::new();
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.follow().shake(9.0);
    let seen = game.trace(0.6, |game| game.centre().abs().max_element());
    assert!(seen.iter().any(|&far| far > 5.0) && seen.iter().all(|&far| far <= 0.04 * SIGHT.y));
    assert_eq!(game.centre(), Vec2::ZERO);
}

#[test]
fn no_value_makes_it_panic_or_lose_its_place() {
    let (mut game, mut random) = (Game::new(), fastrand::Rng::with_seed(2));
    game.app.world_mut().spawn((Room::new(900.0, 50.0), Transform::from_xyz(-100.0, -20.0, 0.0)));
    game.intent().set_movement(Vec2::X);
    for _ in 0..500 {
        let mut odd = || {
            random.choice([0.0, 0.0, 1e-40, 0.3, 1.0, -1.0, 1e30, f32::INFINITY, f32::NAN]).unwrap()
        };
        let bevy::reflect::ReflectMut::Struct(fields) =
            game.edit::<CameraTuning>(game.camera).reflect_mut()
        else {
            panic!()
        };
        (0..fields.field_len()).for_each(|index| fields.field_at_mut(index).unwrap().apply(&odd()));
        let follow = game.follow();
        (follow.visible.max, follow.look_at) =
            (vec2(odd(), odd()), Some(vec2(odd(), 0.0)).filter(|_| odd() == 0.0));
        follow.shake(odd());
        game.frame(if odd() == 0.0 { 0.0 } else { 0.02 });
        assert!(game.centre().is_finite());
    }
}
