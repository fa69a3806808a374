//! How bevy_coyote's time grows with the crowd and with the level.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use peers::{coyote, scene::*, trial};

const CROWD: usize = 10_000;

fn main() {
    let pieces = Scene::Crowd.pieces();
    let shifted = |by: Vec2| {
        move |piece: &Piece| match *piece {
            Piece::Block(rect) => Piece::Block(Rect { min: rect.min + by, max: rect.max + by }),
            other => other,
        }
    };
    let copies =
        (0..10).flat_map(|copy| pieces.iter().map(shifted(vec2(256.0 * copy as f32, 0.0))));
    let tenfold: Vec<_> = copies.collect();
    let pebble = |index: usize| {
        let centre = vec2((index % 500) as f32, 70.0 + (index / 500) as f32);
        Piece::Block(Rect::from_center_size(centre, Vec2::splat(0.5)))
    };
    let pebbles: Vec<_> = pieces.iter().copied().chain((0..100_000).map(pebble)).collect();
    let mut not_simulated = app(&pieces, CROWD);
    not_simulated.world_mut().spawn_batch((0..100_000).map(|_| Transform::default()));

    let cases = [
        ("the crowd scene", CROWD, app(&pieces, CROWD)),
        ("ten times the characters", 10 * CROWD, app(&pieces, 10 * CROWD)),
        ("ten times the level", CROWD, app(&tenfold, CROWD)),
        ("100,000 more still solids", CROWD, app(&pebbles, CROWD)),
        ("100,000 more bare `Transform`s", CROWD, not_simulated),
        (
            "a cell of a 4,096² grid set on each tick",
            CROWD,
            edited(app(&pieces, CROWD), set_a_cell),
        ),
        ("a still solid moved on each tick", CROWD, edited(app(&pieces, CROWD), move_a_solid)),
    ];
    let mut cases = cases.map(|(name, crowd, app)| (name, crowd, trial::ready(app), Vec::new()));
    // They take turns, so that a busy moment on the machine hits them all alike.
    for _ in 0..trial::TICKS / 20 {
        for (.., app, times) in &mut cases {
            times.extend((0..20).map(|_| trial::time_a_tick(app)));
        }
    }

    println!("| case | a tick, µs | a character, ns | change |\n|---|--:|--:|--:|");
    let mut first = None;
    for (name, crowd, _, times) in cases {
        let tick: Duration = trial::median(times);
        let each = tick.as_nanos() as f64 / crowd as f64;
        let change = 100.0 * (each / *first.get_or_insert(each) - 1.0);
        println!("| {name} | {} | {each:.0} | {change:+.0} % |", tick.as_micros());
    }
}

fn app(pieces: &[Piece], characters: usize) -> App {
    let mut app = trial::empty_app();
    coyote::set_up(&mut app, pieces, characters);
    app
}

#[derive(Component)]
struct Edited;

fn edited(mut app: App, edit: fn(usize, Mut<Solid>, Mut<Transform>)) -> App {
    let mut grid = TileGrid::new(UVec2::splat(4096), Vec2::ONE).expect("it is within the limit");
    for (x, y) in (0..128).flat_map(|x| (0..128).map(move |y| (x, y))) {
        grid.set(32 * uvec2(x, y), Tile::SOLID).expect("it is in the grid");
    }
    app.world_mut().spawn((Edited, Solid::grid(grid), Transform::from_xyz(0.0, 100.0, 0.0)));
    let system = move |tick: Res<Tick>, one: Single<(&mut Solid, &mut Transform), With<Edited>>| {
        let (solid, place) = one.into_inner();
        edit(tick.0, solid, place);
    };
    app.add_systems(FixedPreUpdate, system);
    app
}

fn set_a_cell(tick: usize, mut solid: Mut<Solid>, _: Mut<Transform>) {
    let grid = solid.as_grid_mut().expect("it is a grid");
    grid.set(uvec2(tick as u32, 1), Tile::SOLID).expect("it is in the grid");
}

fn move_a_solid(tick: usize, _: Mut<Solid>, mut place: Mut<Transform>) {
    place.translation.x = tick as f32;
}
