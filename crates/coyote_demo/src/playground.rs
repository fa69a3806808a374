//! One level with a little of everything.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{
    blocks, checkpoints::checkpoint, drone::drone, enemies::enemy, hints::sign, player::player,
    shapes::Paint, stage::Stage,
};

pub const TILE: f32 = 32.0;
const SIZE: Vec2 = vec2(146.0 * TILE, 16.0 * TILE);
/// The top of the ground, in tiles.
const GROUND: f32 = 3.0;

pub const START: Vec2 = vec2(4.5 * TILE, (GROUND + 0.5) * TILE);
/// Solids that stop crates, and let the player by.
pub const FENCES: Layers = Layers(1 << 1);

const MAP: &str = include_str!("playground.txt");
const WOOD: Color = Color::srgb(0.66, 0.6, 0.48);
const METAL: Color = Color::srgb(0.55, 0.6, 0.68);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Stage { size: SIZE, unit: TILE })
        .add_systems(Startup, (spawn_player, spawn_ground, spawn_machines, spawn_the_rest));
}

fn spawn_player(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(DefaultTuningFile(assets.load("player.tuning.toml")));
    commands.spawn(player(START, vec2(24.0, 32.0)));
}

/// A place in tiles, with y counted from the top of the ground.
fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x * TILE, (GROUND + y) * TILE, 0.0)
}

fn tile(symbol: char) -> Option<Tile> {
    Some(match symbol {
        '#' => Tile::SOLID,
        '-' => Tile::ONE_WAY,
        'H' => Tile::LADDER,
        '/' => Tile::slope(0.0, 1.0),
        '\\' => Tile::slope(1.0, 0.0),
        'a' => Tile::slope(0.0, 0.5),
        'b' => Tile::slope(0.5, 1.0),
        '7' => Tile::ceiling_slope(0.0, 1.0),
        'F' => Tile::ceiling_slope(1.0, 0.0),
        'i' => Tile::SOLID.with_surface(Surface::ICE),
        'm' => Tile::SOLID.with_surface(Surface::MUD),
        '>' => Tile::SOLID.with_surface(Surface::DEFAULT.with_conveyor(120.0)),
        'o' => Tile::SOLID.with_surface(Surface::DEFAULT.with_bounce(0.95)),
        _ => return None,
    })
}

fn spawn_ground(mut commands: Commands) -> Result {
    let cell_size = Vec2::splat(TILE);
    commands.spawn(Solid::grid(TileGrid::from_text(MAP, cell_size, tile)?));
    let bricks =
        TileGrid::from_text(MAP, cell_size, |symbol| (symbol == 'B').then_some(Tile::SOLID))?;
    commands.spawn(blocks::breakable(bricks));

    let crag = [(0.0, 0.0), (4.0, 0.0), (3.4, 1.2), (2.2, 1.4), (1.6, 2.6), (1.2, 2.6)];
    for piece in Solid::outline(crag.map(|point| Vec2::from(point) * TILE))? {
        commands.spawn((piece, at(40.0, 0.0)));
    }
    commands.spawn((Solid::rectangle(3.0 * TILE, 2.0 * TILE), at(123.5, 1.6)));
    for (width, height) in [(96.0, 5.0), (64.0, 10.0), (32.0, 15.0)] {
        commands.spawn((Solid::rectangle(width, height), at(47.0, 0.5 * height / TILE)));
    }
    Ok(())
}

fn spawn_machines(mut commands: Commands) {
    let deck = Solid::rectangle(2.5 * TILE, 12.0);
    let flush = -6.0 / TILE;
    let ferry = Shuttle::new(vec2(7.5 * TILE, 0.0), 110.0);
    commands.spawn((deck.clone(), ferry, at(75.25, flush), Paint(METAL)));
    let lift = Shuttle::new(vec2(0.0, 7.0 * TILE), 90.0);
    commands.spawn((deck.one_way(), lift, at(86.5, flush), Paint(METAL)));
    let press = Shuttle::new(vec2(0.0, -3.0 * TILE), 70.0);
    commands.spawn((Solid::rectangle(1.5 * TILE, TILE), press, at(98.0, 3.5), Paint(METAL)));
    commands.spawn((drone(vec2(7.0 * TILE, 0.0)), at(111.0, 6.0)));
}

fn spawn_the_rest(mut commands: Commands) {
    for (x, y) in [(90.5, 0.5), (90.6, 1.5), (90.0, 7.5)] {
        commands.spawn((Crate, Body::new(30.0, 30.0), at(x, y), Paint(WOOD)));
    }
    let fence = Solid::rectangle(6.0, 1.5 * TILE).on_layers(FENCES);
    commands.spawn((fence, at(95.0, 0.75), Paint(METAL.with_alpha(0.5))));
    let flag = Sprite::from_color(Color::srgb(0.5, 0.9, 0.55), vec2(12.0, TILE));
    commands.spawn((Zone::Goal, Sensor::rectangle(12.0, TILE), flag, at(144.5, 8.5)));
    commands.spawn((enemy(), at(105.0, 1.5)));
    for x in [29.0, 49.0, 72.5, 85.0, 100.5, 120.0] {
        commands.spawn((checkpoint(), at(x, 1.0)));
    }
    let signs = [
        (5.0, 7.4, "Down + Jump drops through"),
        (15.0, 4.2, "Hold Jump to go higher"),
        (25.0, 3.0, "A late jump still counts"),
        (35.0, 4.0, "Slopes"),
        (41.5, 4.0, "Too steep"),
        (47.0, 2.5, "Small steps"),
        (53.5, 2.0, "Ice"),
        (59.5, 2.0, "Mud"),
        (65.0, 2.0, "Conveyor"),
        (70.0, 2.0, "Bounce"),
        (79.0, 3.0, "A jump keeps the ferry's speed"),
        (92.0, 3.2, "Push the crates\nup to the fence"),
        (98.0, 5.0, "Mind the press"),
        (105.5, 6.0, "Stomp, and break the bricks"),
        (123.5, 3.8, "Down crawls"),
        (128.0, 8.0, "Up climbs"),
        (134.5, 7.0, "Dash across"),
        (142.0, 10.0, "Kick off walls,\nand catch the ledge"),
    ];
    for (x, y, text) in signs {
        commands.spawn(sign(text, at(x, y)));
    }
}
