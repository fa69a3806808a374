//! Changing the way that a body falls. What it does under each gravity is tested with each move.

use crate::harness::*;

/// A room with its floor at 0 and its ceiling at 200.
fn room(game: &mut Game) -> [Entity; 4] {
    let walls = [
        [-200.0, -16.0, 200.0, 0.0],
        [200.0, 0.0, 216.0, 200.0],
        [-200.0, 200.0, 200.0, 216.0],
        [-216.0, 0.0, -200.0, 200.0],
    ];
    walls.map(|edges| game.block(edges))
}

fn fall(game: &mut Game, body: Entity, way: CardinalDir) {
    game.edit::<Body>(body).falls = game.view.side(way);
}

fn falls(game: &Game, body: Entity) -> CardinalDir {
    let way = game.get::<Body>(body).falls;
    CardinalDir::ALL.into_iter().find(|&side| game.view.side(side) == way).unwrap()
}

#[test]
fn a_body_that_is_turned_lands_on_that_side_and_jumps_away_from_it() {
    for (way, stands_at) in
        [(CardinalDir::Right, 188.0), (CardinalDir::Up, 188.0), (CardinalDir::Left, 188.0)]
    {
        every_way(|mut game| {
            let (walls, hero) = (room(&mut game), game.character(0.0, 0.0));
            game.tick(2);
            fall(&mut game, hero, way);
            game.play(2.0);
            assert_eq!(game.get::<Grounded>(hero).entity(), Some(walls[way as usize]));
            assert_eq!(game.state(hero), MovementState::Idle);
            assert_near(game.position(hero).dot(way.vector()), stands_at, 0.01);
            game.hold_jump(hero, true);
            let depths = game.trace(1.0, |game| game.position(hero).dot(way.vector()));
            assert_near(stands_at - depths.into_iter().fold(f32::MAX, f32::min), 64.0, 0.1);
        });
    }
}

#[test]
fn a_turn_keeps_the_velocity_and_leaves_no_jump_from_the_old_floor() {
    every_way(|mut game| {
        let hero = game.standing_character();
        game.steer(hero, 1.0, 0.0);
        game.play(1.0);
        game.clear_messages();
        fall(&mut game, hero, CardinalDir::Up);
        game.steer(hero, -1.0, 0.0);
        game.tap_jump(hero);
        game.tick(1);
        assert_near(game.velocity(hero).x, 200.0, 0.01);
        assert!(game.jumps().is_empty() && !game.is_grounded(hero));
        assert_eq!(game.state(hero), MovementState::Fall);
    });
}

#[test]
fn after_a_half_turn_a_character_faces_the_same_way_in_the_world() {
    every_frame(|mut game| {
        let hero = game.standing_character();
        assert_eq!(*game.get::<Facing>(hero), Facing::Right);
        fall(&mut game, hero, CardinalDir::Up);
        game.tick(1);
        assert_eq!(*game.get::<Facing>(hero), Facing::Left);
    });
}

#[test]
fn a_quarter_turn_at_a_wall_moves_the_body_clear_of_it() {
    every_way(|mut game| {
        room(&mut game);
        let hero = game.character(194.0, 0.0);
        game.tick(2);
        fall(&mut game, hero, CardinalDir::Right);
        game.tick(1);
        assert!(game.position(hero).abs_diff_eq(vec2(188.0, 12.0), 0.01));
        assert!(game.is_grounded(hero) && game.messages::<Problem>().is_empty());
    });
}

#[test]
fn a_turn_with_no_room_waits_for_it_and_never_goes_through_a_thin_wall() {
    for is_crate in [false, true] {
        every_way(|mut game| {
            game.block([-500.0, -300.0, 500.0, -284.0]);
            game.block([-8.0, 0.0, -7.0, 100.0]);
            game.block([7.0, 0.0, 8.0, 100.0]);
            let body = game.character(0.0, 70.0);
            if is_crate {
                game.insert(body, Crate);
            }
            game.tick(1);
            fall(&mut game, body, CardinalDir::Left);
            game.tick(1);
            assert_eq!(falls(&game, body), CardinalDir::Down);
            assert_eq!(
                game.get::<BodyState>(body).waiting_turn(),
                Some(game.view.side(CardinalDir::Left))
            );
            game.until(|game| falls(game, body) == CardinalDir::Left);
            assert!(game.position(body).y <= -5.99 && game.position(body).x.abs() < 2.0);
            assert!(game.messages::<Problem>().is_empty());
        });
    }
}

#[test]
fn a_teleport_cancels_a_turn_that_waits() {
    every_frame(|mut game| {
        let hero = game.standing_character();
        game.block([-8.0, 0.0, -7.0, 100.0]);
        game.block([7.0, 0.0, 8.0, 100.0]);
        fall(&mut game, hero, CardinalDir::Left);
        game.tick(2);
        game.command(hero, Teleport::to(game.view.point(100.0, STANDING)));
        game.tick(2);
        assert_eq!(falls(&game, hero), CardinalDir::Down);
    });
}

#[test]
fn a_zone_turns_what_enters_it_or_is_put_in_it_and_the_game_can_overrule_it() {
    every_way(|mut game| {
        let walls = room(&mut game);
        game.zone(Zone::gravity(game.view.side(CardinalDir::Up)), [50.0, 0.0, 150.0, 200.0]);
        let (walker, placed) = (game.character(0.0, 0.0), game.character(100.0, 0.0));
        let load = game.spawn((Crate, game.view.body(8.0, 8.0), game.view.at(130.0, 4.0)));
        game.steer(walker, 1.0, 0.0);
        game.until(|game| falls(game, walker) == CardinalDir::Up);
        game.steer(walker, 0.0, 0.0);
        game.play(2.0);
        for body in [walker, placed, load] {
            assert_eq!(game.get::<Grounded>(body).entity(), Some(walls[2]));
        }
        fall(&mut game, placed, CardinalDir::Down);
        game.play(2.0);
        assert_eq!(game.get::<Grounded>(placed).entity(), Some(walls[0]));
    });
}

#[test]
fn of_two_zones_in_one_tick_the_later_decides() {
    every_way(|mut game| {
        game.zone(Zone::gravity(game.view.side(CardinalDir::Left)), [60.0, -50.0, 61.0, 50.0]);
        game.zone(Zone::gravity(game.view.side(CardinalDir::Up)), [30.0, -50.0, 31.0, 50.0]);
        let bullet = game.spawn((game.view.body(2.0, 2.0), game.view.at(0.0, 0.0)));
        game.set_velocity(bullet, 1e5, 0.0);
        game.tick(2);
        assert_eq!(falls(&game, bullet), CardinalDir::Left);
    });
}

#[test]
fn keys_go_by_the_screen_even_in_the_tick_of_a_turn_unless_asked_otherwise() {
    for (controls, speed) in
        [(PlayerControls::default(), 200.0), (PlayerControls::default().body_relative(), -200.0)]
    {
        let mut game = Game::new();
        game.tuning().run.turning = f32::INFINITY;
        game.tuning().run.acceleration = f32::INFINITY;
        game.tuning().run.air_control = 1.0;
        let hero = game.standing_character();
        game.insert(hero, controls);
        game.key(KeyCode::ArrowRight, true);
        game.play(0.5);
        fall(&mut game, hero, CardinalDir::Up);
        for _ in 0..3 {
            game.tick(1);
            assert_near(game.velocity(hero).x, speed, 0.01);
        }
    }
    let mut game = Game::falling(CardinalDir::Left);
    let hero = game.standing_character();
    game.insert(hero, PlayerControls::default());
    game.key(KeyCode::ArrowUp, true);
    game.play(0.5);
    assert_eq!(game.get::<Velocity>(hero).0, vec2(0.0, 200.0));
}

#[test]
fn negative_gravity_lifts_a_body_without_turning_it() {
    every_frame(|mut game| {
        room(&mut game);
        game.tuning().body.gravity = -500.0;
        let hero = game.character(0.0, 50.0);
        game.play(2.0);
        assert_near(game.position(hero).y, 188.0, 0.01);
        assert!(!game.is_grounded(hero));
    });
}

#[test]
fn a_load_stays_over_the_head_of_a_carrier_that_is_turned() {
    every_way(|mut game| {
        room(&mut game);
        let hero = game.character(0.0, 0.0);
        let link = CarriedBy::new(hero, game.view.hold(0.0, 20.0));
        let load = game.spawn((Crate, game.view.body(8.0, 8.0), link));
        game.tick(2);
        fall(&mut game, hero, CardinalDir::Up);
        game.play(2.0);
        assert!(game.position(load).abs_diff_eq(vec2(0.0, 168.0), 0.01));
    });
}

#[test]
fn a_character_pushes_a_crate_that_falls_the_other_way_and_is_stopped_by_one_that_falls_sideways() {
    for (way, moves) in [(CardinalDir::Up, true), (CardinalDir::Right, false)] {
        every_way(|mut game| {
            let hero = game.standing_character();
            game.block([-500.0, 32.0, 500.0, 48.0]);
            if !moves {
                game.block([56.0, 0.0, 60.0, 32.0]);
            }
            let body = game.view.body(32.0, 32.0).falling(game.view.side(way));
            let other = game.spawn((Crate, body, game.view.at(40.0, 16.0)));
            game.steer(hero, 1.0, 0.0);
            game.play(1.0);
            assert_eq!(game.position(other).x > 80.0, moves);
            assert_near(game.position(other).x - game.position(hero).x, 22.0, 0.01);
        });
    }
}

#[test]
fn a_one_way_blocks_on_the_side_that_it_faces_as_a_solid_and_as_a_cell() {
    for (side, is_cell) in
        CardinalDir::ALL.into_iter().flat_map(|side| [(side, false), (side, true)])
    {
        every_frame(|mut game| {
            let facing = game.view.side(side);
            if is_cell {
                let mut grid = TileGrid::new(UVec2::splat(2), Vec2::splat(16.0)).unwrap();
                for cell in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
                    grid.set(cell, Tile::SOLID.one_way_facing(facing)).unwrap();
                }
                game.spawn((Solid::grid(grid), Transform::from_xyz(-16.0, -16.0, 0.0)));
            } else {
                game.spawn(Solid::rectangle(32.0, 32.0).one_way_facing(facing));
            }
            let shots = CardinalDir::ALL.map(|from| {
                let Vec2 { x, y } = 50.0 * from.vector();
                let velocity = Velocity(game.view.vector(-4.0 * x, -4.0 * y));
                game.spawn((
                    game.view.body(4.0, 4.0),
                    game.view.at(x, y),
                    velocity,
                    Modifiers::WEIGHTLESS,
                ))
            });
            game.play(0.5);
            for (from, shot) in CardinalDir::ALL.into_iter().zip(shots) {
                let distance = game.position(shot).dot(from.vector());
                assert_near(distance, if from == side { 18.0 } else { -50.0 }, 0.01);
            }
        });
    }
}

#[test]
fn a_one_way_wall_is_kicked_off_and_is_no_floor() {
    every_way(|mut game| {
        game.enable(&["wall_jump"]);
        let hero = game.standing_character();
        let (wall, place) = game.view.block([30.0, 0.0, 60.0, 100.0]);
        game.spawn((wall.one_way_facing(game.view.side(CardinalDir::Left)), place));
        let faller = game.character(45.0, 120.0);
        game.steer(hero, 1.0, 0.0);
        game.play(1.0);
        assert_near(game.position(hero).x, 24.0, 0.01);
        assert_near(game.feet(faller), 0.0, 0.01);
        game.hold_jump(hero, true);
        game.play(0.2);
        game.hold_jump(hero, false);
        game.tap_jump(hero);
        game.tick(1);
        assert_eq!(game.jumps(), [JumpKind::Ground, JumpKind::Wall]);
    });
}

#[test]
fn a_crouching_character_does_not_stand_up_through_a_one_way_ceiling() {
    every_way(|mut game| {
        game.enable(&["crouch"]);
        let hero = game.standing_character();
        game.steer(hero, 0.0, -1.0);
        game.tick(2);
        let (ceiling, place) = game.view.block([-50.0, 20.0, 50.0, 22.0]);
        game.spawn((ceiling.one_way_facing(game.view.side(CardinalDir::Down)), place));
        game.steer(hero, 0.0, 0.0);
        game.play(0.2);
        assert_eq!(game.state(hero), MovementState::Crouch);
    });
}

#[test]
fn a_replay_keeps_its_gravity() {
    let actor = Actor::character(Body::new(8.0, 16.0).falling(CardinalDir::Left), Vec2::ZERO);
    let text = Replay::starting_from(&actor, Game::new().tick_length()).to_string();
    assert!(text.contains("gravity left\n"));
    assert_eq!(Replay::from_text(text).unwrap().actor(Body::new(1.0, 1.0), Vec2::ONE), actor);
    let error = Replay::from_text("gravity upp\n").unwrap_err().to_string();
    assert!(error.contains("`upp` is not one of down, right, up, left"), "{error}");
}

#[test]
fn a_turn_that_waits_can_be_cancelled() {
    let mut game = Game::new();
    game.floor();
    let wall = game.block([-30.0, 0.0, -7.0, 100.0]);
    game.block([7.0, 0.0, 30.0, 100.0]);
    let hero = game.character(0.0, 0.0);
    game.tick(1);
    fall(&mut game, hero, CardinalDir::Left);
    game.tick(1);
    game.edit::<BodyState>(hero).cancel_turn();
    game.world().despawn(wall);
    game.tick(3);
    assert_eq!(falls(&game, hero), CardinalDir::Down);
}
