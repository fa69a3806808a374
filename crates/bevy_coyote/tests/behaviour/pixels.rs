//! Drawing on whole pixels, and games that try to do that themselves.

use std::time::Duration;

use crate::{harness::*, random_world::*};

const FRAME: Duration = Duration::from_millis(7);

fn snapped(view: View) -> Game {
    let plugin = PlatformerPlugin::default().with_pixel_snapping(view.scale);
    Game::with_plugins(view, (plugin, TransformPlugin))
}

/// Runs a scene as given and mirrored, in pixels and in tiles, and far from the origin.
fn every_snapped_way(scene: impl Fn(Game)) {
    for (mirror, scale) in [(1.0, 1.0), (-1.0, 1.0), (1.0, 1.0 / 16.0)] {
        for origin in [Vec2::ZERO, vec2(-20_000.0, 3_000.0)] {
            scene(snapped(View { mirror, scale, origin, ..View::PLAIN }));
        }
    }
}

/// In pixels.
fn drawn(game: &Game, entity: Entity) -> Vec2 {
    game.view.back(game.get::<GlobalTransform>(entity).translation().xy()) - game.view.origin
}

/// Every different place in which `rider` is drawn, from `platform`, over two seconds.
fn offsets(game: &mut Game, rider: Entity, platform: Entity) -> Vec<Vec2> {
    let start = drawn(game, platform);
    let mut offsets: Vec<_> = (0..300)
        .map(|_| {
            game.frame(FRAME);
            assert_eq!(drawn(game, rider), drawn(game, rider).round());
            drawn(game, rider) - drawn(game, platform)
        })
        .collect();
    assert_ne!(drawn(game, platform), start);
    offsets.dedup();
    offsets
}

#[test]
fn whole_pixels_change_no_bit_of_the_simulation_and_are_never_far_from_it() {
    for seed in 0..12 {
        let scene = RandomWorld::new(seed, Parts::WithCrates);
        let (mut smooth, entities) = scene.spawn_in_order();
        let plugin = PlatformerPlugin::default().with_pixel_snapping(scene.view.scale);
        let (mut snapped, twins) =
            scene.spawn_in(Game::with_plugins(scene.view, plugin), 0..scene.things.len());
        smooth.tick(1);
        snapped.tick(1);
        for frame in 0..300 {
            for thing in scene.bodies() {
                scene.input(thing, frame).apply_to(smooth.world(), entities[thing]);
                scene.input(thing, frame).apply_to(snapped.world(), twins[thing]);
            }
            smooth.frame(FRAME);
            snapped.frame(FRAME);
            for thing in scene.bodies() {
                let (body, twin) = (entities[thing], twins[thing]);
                assert_eq!(smooth.get::<Position>(body), snapped.get::<Position>(twin));
                let apart = smooth.get::<Transform>(body).translation
                    - snapped.get::<Transform>(twin).translation;
                // Half a pixel for the body, and as much for each thing under it.
                assert!(apart.abs().max_element() < 2.1 * scene.view.scale, "seed {seed}: {apart}");
            }
        }
    }
}

#[test]
fn a_rider_moves_pixel_for_pixel_with_its_platform() {
    for start in [0.0, 0.25, 0.5, 0.37, -3.5] {
        every_snapped_way(|mut game| {
            let lift = game.shuttle([-40.3, -8.0, 39.7, 0.0], 90.0, 37.0, 41.0);
            let box_on_it =
                game.spawn((Crate, game.view.body(16.0, 16.0), game.view.at(start, 8.0)));
            let (rider, on_the_box) =
                (game.character(start + 20.0, 0.0), game.character(0.3, 16.0));
            let load = game.spawn(game.view.body(4.0, 4.0));
            game.insert(load, CarriedBy::new(rider, game.view.vector(0.5, 20.4)));
            game.play(0.2);
            for body in [box_on_it, rider, on_the_box, load] {
                assert_eq!(offsets(&mut game, body, lift).len(), 1);
            }
            assert_eq!(drawn(&game, rider).y - drawn(&game, lift).y, 4.0 + STANDING);
        });
    }
}

#[test]
fn so_does_one_on_a_moving_slope_or_ladder_or_ledge() {
    for (picture, x, feet, steer) in [
        (" /#\n###", 17.5, 24.0, Vec2::ZERO),
        ("H\nH\nH\nH", 8.3, 10.0, Vec2::Y),
        ("  #\n  #\n  #\n  #", 25.0, 44.0, Vec2::X),
    ] {
        every_snapped_way(|mut game| {
            game.enable(&["ladder", "ledge_grab"]);
            let ship = game.grid(0.0, 0.0, 3, picture);
            game.insert(ship, Shuttle::new(game.view.vector(-300.0, 70.0), 23.0 * game.view.scale));
            let character = game.character(x, feet);
            game.steer(character, steer.x, steer.y);
            game.play(0.25);
            game.steer(character, 0.0, 0.0);
            game.play(0.2);
            assert_eq!(offsets(&mut game, character, ship).len(), 1, "{picture}");
        });
    }
}

#[test]
fn a_rider_that_a_still_wall_holds_back_is_drawn_still() {
    every_snapped_way(|mut game| {
        game.shuttle([-200.0, -8.0, 200.0, 0.0], 500.0, 0.0, 37.0);
        game.block([10.0, 1.0, 20.0, 50.0]);
        let character = game.character(0.0, 0.0);
        game.play(0.5);
        for _ in 0..200 {
            game.frame(FRAME);
            assert_eq!(drawn(&game, character), vec2(4.0, STANDING));
        }
    });
}

#[test]
fn it_is_a_bodys_edges_that_are_on_whole_pixels_after_a_teleport_too() {
    let mut game = snapped(View::PLAIN);
    game.floor();
    let body = game.spawn((Body::new(11.0, 19.0), Position(vec2(3.2, 30.0))));
    game.play(1.0);
    assert_eq!(drawn(&game, body), vec2(3.5, 9.5));
    game.command(body, Teleport::to(vec2(-40.1, 50.3)));
    assert_eq!(game.get::<Transform>(body).translation.xy(), vec2(-40.5, 50.5));
}

#[test]
fn a_pixel_size_that_is_not_a_positive_number_changes_nothing() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let plugin = PlatformerPlugin::default().with_pixel_snapping(size);
        let mut game = Game::with_plugins(View::PLAIN, plugin);
        game.floor();
        let character = game.character(0.3, 5.0);
        game.play(0.5);
        assert_eq!(game.get::<Transform>(character).translation.xy(), vec2(0.3, STANDING));
    }
}

#[test]
fn a_game_that_rounds_a_transform_is_told_once_what_to_do_instead() {
    for microseconds in [1_000, 7_000, 16_667, 16_900, 40_000] {
        let mut game = Game::new();
        *game.tuning() = Preset::Precise.tuning();
        let character = game.standing_character();
        let round = |mut body: Single<&mut Transform, With<Body>>| {
            body.translation = body.translation.round();
        };
        game.app.add_systems(Update, round);
        for _ in 0..3 {
            game.hold_jump(character, false);
            game.hold_jump(character, true);
            (0..1_000_000 / microseconds)
                .for_each(|_| game.frame(Duration::from_micros(microseconds)));
            let [problem] = game.messages::<Problem>() else { panic!("at {microseconds} µs") };
            assert_eq!(
                (problem.entity, &problem.kind),
                (character, &ProblemKind::TransformRewritten)
            );
            assert!(problem.kind.to_string().contains("with_pixel_snapping"));
        }
    }
}

#[test]
fn wrapping_round_the_screen_by_transform_is_no_problem() {
    let mut game = Game::new();
    let character = game.standing_character();
    let wrap = |mut body: Single<&mut Transform, With<Body>>| {
        body.translation.x = body.translation.x.rem_euclid(100.0);
    };
    game.app.add_systems(Update, wrap);
    game.steer(character, 1.0, 0.0);
    game.play(10.0);
    assert!(game.position(character).x < 110.0 && game.messages::<Problem>().is_empty());
}
