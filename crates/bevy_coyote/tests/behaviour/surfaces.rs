//! Surfaces and layers.

use crate::harness::*;

fn floor_of(game: &mut Game, surface: Surface) -> Entity {
    let (solid, place) = game.view.block([-3000.0, -16.0, 3000.0, 0.0]);
    game.spawn((solid.with_surface(surface), place))
}

#[test]
fn ice_is_slow_to_stop_on_under_every_preset() {
    for falls in CardinalDir::ALL {
        for preset in [Preset::Default, Preset::Arcade, Preset::Slippery] {
            let [ground, ice] = [Surface::DEFAULT, Surface::ICE].map(|surface| {
                let mut game = Game::falling(falls);
                *game.tuning() = preset.tuning();
                floor_of(&mut game, surface);
                let character = game.character(0.0, 0.0);
                game.set_velocity(character, 200.0, 0.0);
                game.play(8.0);
                assert_eq!(game.velocity(character).x, 0.0);
                game.position(character).x
            });
            assert!(ice > 30.0 && ice > 5.0 * ground, "{preset:?}: {ice} and {ground}");
        }
    }
}

#[test]
fn a_tile_of_mud_lowers_the_top_speed() {
    let mut game = Game::new();
    let mud = Tile::SOLID.with_surface(Surface::MUD);
    let picture = "#".repeat(20) + &"~".repeat(20);
    let grid = TileGrid::from_text(&picture, Vec2::splat(16.0), |symbol| {
        Some(if symbol == '~' { mud } else { Tile::SOLID })
    });
    game.spawn((Solid::grid(grid.unwrap()), Transform::from_xyz(0.0, -16.0, 0.0)));
    let character = game.character(10.0, 0.0);
    game.steer(character, 1.0, 0.0);
    for (seconds, speed) in [(1.0, 200.0), (2.0, 90.0)] {
        game.play(seconds);
        assert_near(game.velocity(character).x, speed, 0.001);
    }
}

#[test]
fn a_conveyor_carries_a_body_and_a_jump_keeps_its_speed() {
    every_way(|mut game| {
        let belt = game.view.hold(80.0, 0.0).x;
        floor_of(&mut game, Surface::DEFAULT.with_conveyor(belt));
        let character = game.character(0.0, 0.0);
        game.play(1.0);
        assert_near(game.position(character).x, 80.0, 0.05);
        assert_eq!(
            game.get::<Grounded>(character).velocity(),
            game.view.falls.to_world(vec2(belt, 0.0))
        );
        game.hold_jump(character, true);
        game.play(2.0);
        assert_near(game.position(character).x, 240.0, 0.15);
    });
}

#[test]
fn a_bouncy_floor_gives_back_its_share_and_then_lets_a_body_rest() {
    every_way(|mut game| {
        floor_of(&mut game, Surface::DEFAULT.with_bounce(0.5));
        let ball = game.spawn((game.view.body(8.0, 8.0), game.view.at(0.0, 400.0)));
        game.until(|game| game.velocity(ball).y > 0.0);
        assert_near(game.velocity(ball).y, 225.0, 0.01);
        game.play(2.0);
        assert!(game.is_grounded(ball));
        assert_eq!(game.messages::<Landed>().len(), 1);
    });
}

#[test]
fn a_full_bounce_does_not_pump_a_character_ever_higher() {
    every_way(|mut game| {
        floor_of(&mut game, Surface::DEFAULT.with_bounce(1.0));
        let character = game.character(0.0, 50.0);
        game.until(|game| game.velocity(character).y > 0.0);
        let peak = game.peak(character, 20.0);
        assert!((35.0..=51.0).contains(&peak), "{peak}");
    });
}

#[test]
fn a_bouncy_wall_sends_a_body_back() {
    every_frame(|mut game| {
        game.spawn((
            game.view.rectangle(10.0, 900.0).with_surface(Surface::DEFAULT.with_bounce(0.5)),
            game.view.at(50.0, 0.0),
        ));
        let ball = game.spawn((game.view.body(8.0, 8.0), Velocity(game.view.vector(400.0, 0.0))));
        game.play(0.3);
        assert_eq!(game.velocity(ball).x, -200.0);
    });
}

#[test]
fn a_body_is_blocked_only_by_its_layers() {
    for falls in CardinalDir::ALL {
        const FENCES: Layers = Layers(1 << 3);
        let mut game = Game::falling(falls);
        let (walker, ghost) = (game.standing_character(), game.character(0.0, 0.0));
        game.edit::<Body>(ghost).blocked_by = !FENCES;
        game.spawn((game.view.rectangle(8.0, 200.0).on_layers(FENCES), game.view.at(50.0, 0.0)));
        for character in [walker, ghost] {
            game.steer(character, 1.0, 0.0);
        }
        game.play(1.0);
        assert_eq!(game.position(walker).x, 40.0);
        assert!(game.position(ghost).x > 150.0 && game.is_grounded(ghost));
    }
}
