use crate::harness::*;

fn spring(game: &mut Game, x: f32, height: f32) {
    let scale = game.view.scale;
    let place = game.view.at(x, 2.0);
    game.spawn((game.view.sensor(16.0, 4.0), Zone::spring(height * scale), place));
}

#[test]
fn a_spring_throws_a_body_once_to_its_height() {
    every_way(|mut game| {
        game.floor();
        spring(&mut game, 40.0, 100.0);
        let hero = game.character(0.0, 0.0);
        game.steer(hero, 1.0, 0.0);
        assert_near(game.peak(hero, 1.0), 100.0, 0.5);
    });
}

#[test]
fn of_two_springs_the_stronger_counts() {
    for falls in CardinalDir::ALL {
        for heights in [[30.0, 100.0], [100.0, 30.0]] {
            let mut game = Game::falling(falls);
            game.floor();
            heights.into_iter().for_each(|height| spring(&mut game, 40.0, height));
            let hero = game.character(0.0, 0.0);
            game.steer(hero, 1.0, 0.0);
            assert_near(game.peak(hero, 1.0), 100.0, 0.5);
        }
    }
}

#[test]
fn zones_sense_a_fast_actor_and_not_one_that_only_touches() {
    let mut zones = Zones::default();
    let thin = zones.add(Zone::Hazard, vec2(500.0, 0.0), vec2(1.0, 50.0)).unwrap();
    zones.add(Zone::Goal, vec2(0.0, -9.0), vec2(2000.0, 10.0)).unwrap();
    assert_eq!(zones.add(Zone::Goal, Vec2::ZERO, Vec2::NEG_X), Err(ShapeError::Size(Vec2::NEG_X)));
    let mut actor = Actor::new(Body::new(8.0, 8.0), Vec2::ZERO);
    (actor.velocity.0, actor.modifiers) = (vec2(64_000.0, 0.0), Modifiers::WEIGHTLESS);
    step(&mut actor, &Rules::new(&default(), Time::<Fixed>::default().timestep()), &default());
    let mut touched = Vec::new();
    zones.sense(&mut actor, |touch| touched.push((touch.index, touch.zone)));
    assert_eq!(touched, [(thin, Zone::Hazard)]);
}

#[test]
fn a_zone_query_copies_the_zones_that_act_with_the_path_of_their_shuttle() {
    use bevy::ecs::system::RunSystemOnce;
    use bevy_coyote::{FoundZone, ZoneQuery, progress::Used};

    let mut game = Game::new();
    let (lift, path) = (Solid::rectangle(40.0, 8.0), Shuttle::new(vec2(0.0, 100.0), 60.0));
    let lift = game.spawn((lift, path, Transform::from_xyz(50.0, 0.0, 0.0)));
    let (spikes, above) =
        ((Sensor::rectangle(20.0, 4.0), Zone::Hazard), Transform::from_xyz(0.0, 6.0, 0.0));
    let on_lift = game.spawn((spikes, above, ChildOf(lift)));
    let enemy = game.spawn((Body::new(10.0, 12.0), Sensor::body(), Zone::Hazard));
    game.spawn((Sensor::rectangle(8.0, 8.0), Zone::Pickup, Used));
    game.spawn((Sensor::rectangle(8.0, 8.0), Zone::Water));
    game.tick(10);

    let list =
        |query: ZoneQuery| query.iter(|zone| zone != Zone::Water).collect::<Vec<FoundZone>>();
    let mut found = game.world().run_system_once(list).unwrap();
    found.sort_by_key(|zone| zone.is_on_body);
    let kinds: Vec<_> =
        found.iter().map(|zone| (zone.entity, zone.is_on_body, zone.placed.size)).collect();
    assert_eq!(kinds, [(on_lift, false, vec2(20.0, 4.0)), (enemy, true, vec2(10.0, 12.0))]);
    assert_eq!(found[0].placed.position, game.get::<Position>(lift).0 + 6.0 * Vec2::Y);
    assert_eq!(found[0].placed.shuttle.as_ref(), Some(game.get::<Shuttle>(lift)));
}
