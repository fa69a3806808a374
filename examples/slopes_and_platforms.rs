//! Slopes from tiles, an outline and a line; one-ways; a lift; a platform that the game moves.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const LEVEL: &str = "\
#                          #
#  ---                     #
#                          #
#       /#\\                #
#     ab###\\               #
############################";

#[derive(Component)]
struct Circling;

fn main() {
    outlines::app("Arrows run, Space jumps, and Down with Space drops through blue platforms")
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, circle.in_set(PlatformerSystems::MoveSolids))
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    commands.spawn((
        Character,
        PlayerControls::default(),
        Body::new(24.0, 32.0),
        at(-380.0, -100.0),
    ));
    commands.spawn((Crate, Body::new(30.0, 30.0), at(-30.0, -100.0)));

    let grid = TileGrid::from_text(LEVEL, Vec2::splat(32.0), |symbol| match symbol {
        '#' => Some(Tile::SOLID),
        '-' => Some(Tile::ONE_WAY),
        '/' => Some(Tile::slope(0.0, 1.0)),
        '\\' => Some(Tile::slope(1.0, 0.0)),
        'a' => Some(Tile::slope(0.0, 0.5)),
        'b' => Some(Tile::slope(0.5, 1.0)),
        _ => None,
    })?;
    commands.spawn((Solid::grid(grid), at(-448.0, -200.0)));

    let dunes = [(0., 0.), (260., 0.), (240., 90.), (170., 30.), (90., 50.)].map(Vec2::from);
    for solid in Solid::outline(dunes)? {
        commands.spawn((solid, at(50.0, -168.0)));
    }
    let bridge = [(0., 0.), (70., -20.), (160., -20.), (230., 0.)].map(Vec2::from);
    for solid in Solid::polyline(bridge)? {
        commands.spawn((solid.one_way(), at(80.0, 120.0)));
    }

    let deck = Solid::rectangle(80.0, 12.0).one_way();
    commands.spawn((deck.clone(), Shuttle::new(vec2(0.0, 290.0), 90.0), at(365.0, -174.0)));
    commands.spawn((deck, Moving, Circling, at(-40.0, 100.0)));
    Ok(())
}

fn circle(time: Res<Time>, mut platform: Single<&mut Position, With<Circling>>) {
    platform.0 = vec2(-130.0, 100.0) + 90.0 * Vec2::from_angle(time.elapsed_secs());
}
