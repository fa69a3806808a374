//! Contacts, sensors and spatial queries.

use bevy::ecs::system::RunSystemOnce;

use crate::harness::*;

fn sensor(game: &mut Game, x: f32, y: f32, width: f32, height: f32) -> Entity {
    game.spawn((game.view.sensor(width, height), game.view.at(x, y)))
}

fn entries(game: &Game) -> Vec<(Entity, Entity, Vec2)> {
    let entries = game.messages::<Entered>().iter();
    entries
        .map(|entry| (entry.sensor, entry.body, game.view.direction_back(entry.normal)))
        .collect()
}

fn exits(game: &Game) -> Vec<(Entity, Entity)> {
    game.messages::<Exited>().iter().map(|exit| (exit.sensor, exit.body)).collect()
}

fn bullet(game: &mut Game, x: f32, y: f32, speed: f32) -> Entity {
    game.tuning().body.gravity = 0.0;
    game.spawn((
        game.view.body(2.0, 2.0),
        game.view.at(x, y),
        Velocity(game.view.vector(speed, 0.0)),
    ))
}

fn ask<T: 'static>(
    game: &mut Game,
    question: impl Fn(&SpatialQuery) -> T + Send + Sync + 'static,
) -> T {
    game.world().run_system_once(move |space: SpatialQuery| question(&space)).unwrap()
}

#[test]
fn a_head_under_two_cells_reports_both_with_the_most_overlap_first() {
    for falls in CardinalDir::ALL {
        for (x, cells) in [(14.0, [0, 1]), (18.0, [1, 0])] {
            let mut game = Game::falling(falls);
            game.floor();
            let blocks = game.grid(0.0, 40.0, 3, "###");
            let character = game.character(x, 0.0);
            game.insert(character, Contacts::default());
            game.hold_jump(character, true);
            game.until(|game| game.velocity(character).y <= 0.0);
            let contacts = game.get::<Contacts>(character);
            let found: Vec<_> = contacts
                .iter()
                .map(|c| {
                    (
                        c.entity,
                        game.cell_back(c.entity, c.cell.unwrap()).x,
                        game.view.direction_back(c.normal),
                        c.overlap,
                    )
                })
                .collect();
            assert_eq!(
                found,
                [(blocks, cells[0], Vec2::NEG_Y, 8.0), (blocks, cells[1], Vec2::NEG_Y, 4.0)]
            );
            assert!(contacts.iter().all(|contact| contact.speed > 250.0));
            game.tick(1);
            assert!(game.get::<Contacts>(character).is_empty());
        }
    }
}

#[test]
fn a_bullet_reports_the_wall_and_its_speed_and_a_floor_is_reported_on_each_tick() {
    every_way(|mut game| {
        let (floor, wall) = (game.floor(), game.block([500.0, 0.0, 501.0, 100.0]));
        let (character, bullet) = (game.character(0.0, 0.0), bullet(&mut game, 0.0, 50.0, 9000.0));
        for body in [character, bullet] {
            game.insert(body, Contacts::default());
        }
        game.until(|game| game.velocity(bullet).x == 0.0);
        let [hit] = game.get::<Contacts>(bullet)[..] else { panic!("one contact") };
        assert_eq!((hit.entity, game.view.direction_back(hit.normal).x), (wall, -1.0));
        assert_near(hit.speed / game.view.scale, 9000.0, 0.01);
        let [rest] = game.get::<Contacts>(character)[..] else { panic!("one contact") };
        assert_eq!((rest.entity, rest.normal, rest.speed), (floor, game.view.up().vector(), 0.0));
    });
}

#[test]
fn crossing_a_thin_sensor_is_one_enter_and_one_exit_at_any_speed() {
    for speed in [100.0, 1000.0, 1e5] {
        every_way(|mut game| {
            let gate = sensor(&mut game, 50.0, 0.0, 4.0, 40.0);
            let body = bullet(&mut game, 0.0, 0.0, speed);
            game.play(1.0);
            assert_near(game.velocity(body).x, speed, 1e-6 * speed);
            assert_eq!(
                (entries(&game), exits(&game)),
                (vec![(gate, body, Vec2::NEG_X)], vec![(gate, body)])
            );
        });
    }
}

#[test]
fn sensors_crossed_in_one_tick_are_entered_in_that_order() {
    every_way(|mut game| {
        let [third, first, second] =
            [90.0, 30.0, 60.0].map(|x| sensor(&mut game, x, 0.0, 4.0, 40.0));
        bullet(&mut game, 0.0, 0.0, 1e5);
        game.tick(1);
        assert_eq!(
            entries(&game).iter().map(|entry| entry.0).collect::<Vec<_>>(),
            [first, second, third]
        );
    });
}

#[test]
fn a_teleport_senses_nothing_on_the_way_and_resting_on_a_sensor_is_not_entering_it() {
    every_way(|mut game| {
        let character = game.standing_character();
        sensor(&mut game, 50.0, 10.0, 4.0, 40.0);
        sensor(&mut game, 0.0, -5.0, 400.0, 10.0);
        game.edit::<Position>(character).0 = game.view.point(100.0, STANDING);
        game.play(0.2);
        assert_eq!(entries(&game), []);
    });
}

#[test]
fn despawning_either_one_is_an_exit() {
    for falls in CardinalDir::ALL {
        for despawned in 0..2 {
            let mut game = Game::falling(falls);
            let pair = [sensor(&mut game, 0.0, 0.0, 50.0, 50.0), game.standing_character()];
            game.tick(5);
            assert_eq!((&game.get::<Sensed>(pair[0])[..], entries(&game).len()), (&pair[1..], 1));
            game.world().despawn(pair[despawned]);
            game.tick(5);
            assert_eq!(exits(&game), [pair.into()]);
        }
    }
}

#[test]
fn a_hitbox_on_a_child_is_swept_with_its_body_and_ignores_it() {
    every_way(|mut game| {
        let knight = bullet(&mut game, 0.0, 0.0, 6000.0);
        let blade = game.view.vector(0.0, 10.0).extend(0.0);
        let hitbox = game.view.sensor(1.0, 30.0);
        let sword = game.spawn((hitbox, Transform::from_translation(blade), ChildOf(knight)));
        let (target, _too_high) =
            (bullet(&mut game, 333.0, 20.0, 0.0), bullet(&mut game, 333.0, 30.0, 0.0));
        game.play(0.2);
        assert_eq!(entries(&game), [(sword, target, Vec2::X)]);
    });
}

#[test]
fn a_touch_between_bodies_tells_a_stomp_from_a_bump_and_minds_layers() {
    const PLAYER: Layers = Layers(2);
    every_way(|mut game| {
        let enemy = game.standing_character();
        game.insert(enemy, Sensor::body().detecting(PLAYER));
        let (stomper, walker) = (game.character(9.0, 60.0), game.character(-200.0, 0.0));
        let _bystander = game.character(0.0, 40.0);
        for player in [stomper, walker] {
            game.edit::<Body>(player).layers = PLAYER;
        }
        game.steer(walker, 1.0, 0.0);
        game.play(1.5);
        assert_eq!(entries(&game), [(enemy, stomper, Vec2::Y), (enemy, walker, Vec2::NEG_X)]);
    });
}

#[test]
fn casts_find_the_first_thing_that_the_filter_allows() {
    let mut game = Game::new();
    let grid = game.grid(-64.0, -16.0, 8, "######/#");
    let wall = game.spawn((
        Solid::rectangle(10.0, 100.0).on_layers(Layers(2)),
        Transform::from_xyz(205.0, 0.0, 0.0),
    ));
    let character = game.character(-30.0, 0.0);
    game.tick(1);
    let mut cast = |from: Vec2, size: Vec2, direction: Dir2, reach: f32, filter: SpatialFilter| {
        let hit =
            ask(&mut game, move |space| space.cast_box(from, size, direction, reach, filter))?;
        Some((
            hit.entity,
            hit.cell.map(|cell| cell.x),
            (hit.distance * 100.0).round() / 100.0,
            hit.normal.round(),
        ))
    };
    let (all, far, eye) = (SpatialFilter::default(), f32::INFINITY, vec2(-60.0, 10.0));

    assert_eq!(
        cast(vec2(8.0, 30.0), Vec2::ZERO, Dir2::NEG_Y, far, all),
        Some((grid, Some(4), 30.0, Vec2::Y))
    );
    assert_eq!(cast(vec2(8.0, 30.0), Vec2::ZERO, Dir2::NEG_Y, 29.0, all), None);
    assert_eq!(
        cast(vec2(36.0, 30.0), Vec2::ZERO, Dir2::NEG_Y, far, all),
        Some((grid, Some(6), 42.0, vec2(-1.0, 1.0)))
    );
    assert_eq!(
        cast(vec2(8.0, -8.0), Vec2::ZERO, Dir2::X, far, all),
        Some((grid, Some(4), 0.0, Vec2::NEG_X))
    );
    assert_eq!(
        cast(eye, vec2(20.0, 20.0), Dir2::X, far, all),
        Some((wall, None, 250.0, Vec2::NEG_X))
    );
    assert_eq!(
        cast(eye, Vec2::ZERO, Dir2::X, far, all.with_bodies()),
        Some((character, None, 24.0, Vec2::NEG_X))
    );
    assert_eq!(
        cast(
            eye,
            Vec2::ZERO,
            Dir2::X,
            far,
            SpatialFilter::detecting(Layers(1)).with_bodies().except(character)
        ),
        None
    );
    assert_eq!(cast(Vec2::NAN, Vec2::ZERO, Dir2::X, far, all), None);
    let down_a_seam =
        ask(&mut game, move |space| space.cast_ray(vec2(0.0, 9.0), Dir2::NEG_Y, far, all));
    assert_near(down_a_seam.unwrap().position.y, 0.0, 0.001);
}

#[test]
fn an_overlap_lists_cells_and_bodies_but_not_what_only_touches() {
    every_frame(|mut game| {
        let grid = game.grid(0.0, -16.0, 4, "####");
        let character = game.character(20.0, 0.0);
        game.tick(1);
        let (centre, size) = (game.view.point(32.0, 0.0), game.view.size(32.0, 4.0));
        let found = ask(&mut game, move |space| {
            space.overlaps(centre, size, SpatialFilter::default().with_bodies())
        });
        let mut found: Vec<_> = found
            .iter()
            .map(|one| (one.entity, one.cell.map(|cell| game.cell_back(grid, cell).x)))
            .collect();
        if game.view.falls != CardinalDir::Down {
            found[..2].sort();
        }
        assert_eq!(found, [(grid, Some(1)), (grid, Some(2)), (character, None)]);
    });
}

#[test]
fn a_patrol_crosses_slopes_and_turns_at_a_ledge_and_a_wall() {
    fn patrol(space: SpatialQuery, walker: Single<(Entity, &mut Intent)>) {
        let (walker, mut intent) = walker.into_inner();
        let way = intent.movement().x;
        if space.is_ledge_ahead(walker, way) || space.is_wall_ahead(walker, way) {
            intent.set_movement(vec2(-way, 0.0));
        }
    }
    every_way(|mut game| {
        game.tuning().run.speed = 50.0 * game.view.scale;
        game.floor();
        game.grid(0.0, 0.0, 10, "#  /#\\    \n##########");
        let walker = game.character(30.0, 16.0);
        game.steer(walker, 1.0, 0.0);
        game.app.add_systems(FixedUpdate, patrol.in_set(PlatformerSystems::Input));
        let path = game.trace(9.0, |game| game.position(walker));
        assert!(path.iter().all(|place| place.y > 27.9));
        let late = &path[path.len() / 2..];
        assert_near(late.iter().map(|place| place.x).fold(0.0, f32::max), 155.0, 2.0);
        assert_near(late.iter().map(|place| place.x).fold(f32::MAX, f32::min), 24.0, 2.0);
    });
}

#[test]
fn the_entities_that_components_hold_are_mapped_when_a_world_is_copied() {
    every_frame(|mut game| {
        let floor = game.floor();
        let (hero, area) = (game.character(0.0, 0.0), sensor(&mut game, 0.0, 16.0, 64.0, 64.0));
        game.insert(hero, Contacts::default());
        game.insert(area, Sensed::default());
        game.tick(3);
        let copy = game.spawn(());

        let mut grounded = *game.get::<Grounded>(hero);
        let mut contacts = game.get::<Contacts>(hero).clone();
        let mut sensed = game.get::<Sensed>(area).clone();
        Component::map_entities(&mut grounded, &mut (floor, copy));
        Component::map_entities(&mut contacts, &mut (floor, copy));
        Component::map_entities(&mut sensed, &mut (hero, copy));
        assert_eq!(grounded.floor().unwrap().entity, copy);
        assert_eq!(contacts.iter().map(|contact| contact.entity).collect::<Vec<_>>(), [copy]);
        assert_eq!(*sensed, [copy]);
    });
}
