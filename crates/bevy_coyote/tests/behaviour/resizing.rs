//! A game that changes `Body::size` in play.

use crate::harness::*;

const SIZES: [(f32, f32); 6] =
    [(12.0, 24.1), (12.0, 12.0), (12.0, 60.0), (30.0, 24.0), (4.0, 30.0), (20.0, 3.0)];

fn resize(game: &mut Game, body: Entity, (width, height): (f32, f32)) {
    game.edit::<Body>(body).size = vec2(width, height) * game.view.scale;
}

/// A line through the origin that rises at this gradient.
fn line(game: &mut Game, gradient: f32, is_one_way: bool) -> Entity {
    let ends = [-300.0, 300.0].map(|x| game.view.vector(x, x * gradient));
    let solid = Solid::polyline(ends).unwrap().remove(0);
    game.spawn((
        if is_one_way { solid.one_way_facing(game.view.up()) } else { solid },
        game.view.at(0.0, 0.0),
    ))
}

#[test]
fn the_feet_stay_on_any_floor() {
    for (gradient, is_one_way, speed) in [
        (0.0, false, 0.0),
        (0.0, true, 0.0),
        (0.5, false, 0.0),
        (1.0, true, 0.0),
        (0.0, true, 150.0),
        (0.5, true, -150.0),
    ] {
        every_way(|mut game| {
            let floor = line(&mut game, gradient, is_one_way);
            let path = game.view.vector(3.0 * speed, 4.0 * speed);
            game.insert(floor, Shuttle::new(path, f32::abs(speed) * game.view.scale));
            let plain = game.spawn((game.view.body(12.0, 24.0), game.view.at(0.0, 19.0)));
            let bodies = [game.character(0.0, 7.0), plain];
            game.play(0.6);
            let starts = bodies.map(|body| game.position(body).x - game.position(floor).x);
            for (width, height) in SIZES {
                bodies.iter().for_each(|&body| resize(&mut game, body, (width, height)));
                game.trace(0.1, |game| {
                    for (body, x) in bodies.into_iter().zip(starts) {
                        let place = vec2(x, (x + 0.5 * width) * gradient + 0.5 * height);
                        let offset = game.position(body) - game.position(floor);
                        assert!(offset.abs_diff_eq(place, 0.01), "{offset} is not {place}");
                        assert!(game.is_grounded(body));
                    }
                });
            }
            assert_eq!(game.messages::<Landed>().len(), 2);
        });
    }
}

#[test]
fn the_centre_stays_in_the_air() {
    every_way(|mut game| {
        let (changing, same) = (game.character(0.0, 0.0), game.character(0.0, 0.0));
        for size in SIZES {
            game.tick(2);
            resize(&mut game, changing, size);
            game.tick(1);
            assert_eq!(game.position(changing), game.position(same));
        }
    });
}

#[test]
fn a_body_that_grows_just_above_a_one_way_lands_on_it() {
    every_way(|mut game| {
        line(&mut game, 0.0, true);
        let character = game.character(0.0, 6.0);
        game.tick(1);
        resize(&mut game, character, (12.0, 48.0));
        game.play(0.3);
        assert_near(game.position(character).y, 24.0, 0.002);
    });
}

#[test]
fn a_body_that_is_moved_too_keeps_the_place_that_it_is_given() {
    type Mover = fn(&mut Game, Entity, Vec2);
    let movers: [Mover; 3] = [
        |game, body, place| game.edit::<Position>(body).0 = place,
        |game, body, place| game.edit::<Transform>(body).translation = place.extend(0.0),
        |game, body, place| game.command(body, Teleport::to(place)),
    ];
    for mover in movers {
        for (height, centre) in [(48.0, 24.0), (12.0, 6.0), (12.0, 90.0)] {
            every_way(|mut game| {
                line(&mut game, 0.0, true);
                let character = game.character(0.0, 0.0);
                game.tick(2);
                game.insert(character, Modifiers::WEIGHTLESS);
                resize(&mut game, character, (12.0, height));
                let place = game.view.point(0.0, centre);
                mover(&mut game, character, place);
                game.tick(3);
                assert_near(game.position(character).y, centre, 0.002);
                assert_eq!(game.is_grounded(character), centre == 0.5 * height);
            });
        }
    }
}

#[test]
fn a_size_that_changes_in_the_middle_of_a_tick_keeps_the_feet_too() {
    every_frame(|mut game| {
        let grow = |mut body: Single<&mut Body>| body.size.y += 0.5;
        let between =
            grow.after(PlatformerSystems::Integrate).before(PlatformerSystems::FloorResolve);
        line(&mut game, 0.0, true);
        let character = game.character(0.0, 0.0);
        game.app.add_systems(FixedUpdate, between);
        game.steer(character, 1.0, 0.0);
        game.tick(40);
        assert_near(game.position(character).y, 22.0, 0.002);
        assert!(game.is_grounded(character) && game.position(character).x > 100.0);
    });
}
