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
