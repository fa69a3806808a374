//! Seeded levels of 32-unit tiles. The benchmark uses them too.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, *};
use bevy_coyote_reach::Course;

pub const TILE: f32 = 32.0;

pub fn all_moves() -> Tuning {
    let moves = ["wall_slide", "wall_jump", "dash", "crouch", "fast_fall", "ladder", "ledge_grab"];
    Tuning::from_toml(
        moves.map(|name| format!("{name}.enabled = true\n")).concat() + "jump.air_jumps = 1",
    )
    .unwrap()
}

pub fn course(solids: Solids, zones: Zones, feet: Vec2, tuning: &Tuning) -> Course {
    let hero = Actor::character(Body::new(24.0, 32.0), feet + vec2(0.0, 16.0));
    Course::new(solids, zones, hero, Rules::new(tuning, Time::<Fixed>::default().timestep()))
}

/// A walled room, with one ledge, one-way, pillar, ramp, ladder or bed of spikes in 25 cells.
pub fn random_level(seed: u64, size: UVec2, shuttles: u32, tuning: &Tuning) -> Course {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut grid, mut solids, mut zones) =
        (TileGrid::new(size, Vec2::splat(TILE)).unwrap(), Solids::default(), Zones::default());
    let mut fill = |corner: UVec2, cells: UVec2, tile: Option<Tile>| {
        for cell in (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| corner + uvec2(x, y))) {
            let _ = grid.set(cell, tile);
        }
    };
    for _ in 0..size.element_product() / 25 {
        let (at, length) =
            (uvec2(random.u32(1..size.x), random.u32(1..size.y - 2)), random.u32(1..7));
        let above = (at.as_vec2() + vec2(0.5, 1.25)) * TILE;
        match random.u32(..12) {
            0 | 1 => fill(at, uvec2(length, 1), Some(Tile::ONE_WAY)),
            2 => fill(at, uvec2(1, length), Some(Tile::SOLID)),
            3 => fill(at, uvec2(1, length), Some(Tile::LADDER)),
            kind => {
                fill(at, uvec2(length, 1), Some(Tile::SOLID));
                let bed = vec2(TILE, 0.5 * TILE);
                match kind {
                    4 => fill(at + UVec2::Y, UVec2::ONE, Some(Tile::slope(0.0, 1.0))),
                    5 | 6 if at.x > 5 => _ = zones.add(Zone::Hazard, above, bed).unwrap(),
                    7 => _ = zones.add(Zone::Pickup, above + Vec2::Y * TILE, bed.yy()).unwrap(),
                    8 if length == 3 => {
                        _ = zones.add(Zone::spring(6.0 * TILE), above, bed).unwrap()
                    }
                    _ => {}
                }
            }
        }
    }
    fill(UVec2::ONE, uvec2(3, 3), None);
    for (corner, cells) in [
        (UVec2::ZERO, size.with_y(1)),
        (UVec2::ZERO, size.with_x(1)),
        (uvec2(size.x - 1, 0), size.with_x(1)),
        (uvec2(0, size.y - 1), size.with_y(1)),
    ] {
        fill(corner, cells, Some(Tile::SOLID));
    }
    solids.add(Solid::grid(grid), Vec2::ZERO).unwrap();
    for _ in 0..shuttles {
        let at = uvec2(random.u32(6..size.x - 7), random.u32(2..size.y - 8)).as_vec2() * TILE;
        let way = if random.bool() { Vec2::X } else { Vec2::Y } * TILE * random.u32(3..7) as f32;
        let shuttle = Shuttle::new(way, random.u32(50..120) as f32);
        solids.add_shuttle(Solid::rectangle(2.5 * TILE, 12.0), at, shuttle).unwrap();
    }
    course(solids, zones, vec2(2.5, 1.0) * TILE, tuning)
}
