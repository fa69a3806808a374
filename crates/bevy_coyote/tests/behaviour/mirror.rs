//! The mirrored world gives the mirrored path, to the last bit, for stuck and crushed bodies too.

use std::time::Duration;

use crate::{harness::*, random_turns::map_path, random_world::*};

const TICKS: usize = 500;

/// The tiles of a grid whose left edge is at this column, with x times `sign`. A grid is placed by
/// its left edge, so only one that is centred on the mirror rounds as its image does.
fn reflect_grid(grid: &TileGrid, column: i32, sign: f32) -> TileGrid {
    let kinds: [fn(f32, f32) -> Tile; 3] =
        [Tile::slope, Tile::ceiling_slope, |left, right| Tile::slope(left, right).one_way()];
    let half = column.unsigned_abs() + grid.size().x;
    let mut image = TileGrid::new(grid.size().with_x(2 * half), grid.cell_size()).unwrap();
    for (cell, mut tile) in grid.tiles() {
        let mut x = (half + cell.x).saturating_add_signed(column);
        if sign < 0.0 {
            let ends = (0..9_u8).map(|both| (f32::from(both / 3) / 2.0, f32::from(both % 3) / 2.0));
            let mut pairs = ends.flat_map(|(a, b)| kinds.map(|kind| (kind(a, b), kind(b, a))));
            tile = pairs.find(|pair| pair.0 == tile).map_or(tile, |pair| pair.1);
            x = 2 * half - 1 - x;
        }
        image.set(cell.with_x(x), tile).unwrap();
    }
    image
}

/// A solid and its place, with x times `sign`.
fn reflect(solid: &Solid, at: Vec2, sign: f32) -> Option<(Solid, Vec2)> {
    let flip = vec2(sign, 1.0);
    let (mut image, at) = match solid.as_grid() {
        Some(grid) => {
            let image = Solid::grid(reflect_grid(grid, (at.x / grid.cell_size().x) as i32, sign));
            let at = at.with_x(-0.5 * image.bounds().width());
            (image, at)
        }
        None if !solid.is_ladder() && !solid.is_circle() => {
            let corners: Vec<_> = solid.pieces()[0].corners.iter().map(|at| at * flip).collect();
            match corners.len() {
                2 => (Solid::polyline(corners).ok()?.remove(0), at * flip),
                _ => (Solid::polygon(corners).ok()?, at * flip),
            }
        }
        _ => (solid.clone(), at * flip),
    };
    if let Some(side) = solid.one_way_side() {
        image = image.one_way_facing(View { mirror: sign, ..View::PLAIN }.side(side));
    }
    Some((image.with_surface(solid.surface().with_conveyor(solid.surface().conveyor * sign)), at))
}

fn world(seed: u64, sign: f32) -> RandomWorld {
    let world = RandomWorld::new(seed, Parts::WithShuttles);
    reflect_world(if seed.is_multiple_of(2) { world } else { world.with_turns() }, sign)
}

pub fn reflect_world(mut world: RandomWorld, sign: f32) -> RandomWorld {
    let flip = vec2(sign, 1.0);
    let reflect_path =
        |path: &Option<Shuttle>| path.as_ref().map(|path| map_path(path, |stop| stop * flip));
    let reflect_thing = |(thing, at): &(Thing, Vec2)| match thing {
        // The image of a grid is exact only where no sum rounds.
        Thing::Solid(solid, _) if solid.as_grid().is_some() => {
            let is_exact = solid.as_grid()?.cell_size().x.log2().fract() == 0.0;
            let (solid, at) = reflect(solid, *at, sign)?;
            is_exact.then_some((Thing::Solid(solid, None), at))
        }
        Thing::Solid(solid, shuttle) => {
            let (solid, at) = reflect(solid, *at, sign)?;
            Some((Thing::Solid(solid, reflect_path(shuttle)), at))
        }
        Thing::Turning(solid, turning, shuttle) => {
            let ((solid, at), mut turning) = (reflect(solid, *at, sign)?, *turning);
            (turning.angle, turning.speed) = (turning.angle * sign, turning.speed * sign);
            Some((Thing::Turning(solid, turning, reflect_path(shuttle)), at))
        }
        Thing::Zone(_) => None,
        // In the exact middle of a solid, a body has no reason to come out on either side.
        _ => Some((thing.clone(), (at + vec2(0.137, 0.0) * world.view.scale) * flip)),
    };
    world.things = world.things.iter().filter_map(reflect_thing).collect();
    world.water.0 *= flip;
    world
}

#[test]
fn the_mirrored_world_gives_the_mirrored_path() {
    check_seeds(|seed| {
        let mut sides = [1.0, -1.0].map(|sign| {
            let world = world(seed, sign);
            let ((solids, mut actors), zones) = (world.without_app(), world.zones());
            let facing = if sign < 0.0 { Facing::Left } else { Facing::Right };
            actors.iter_mut().for_each(|(_, actor)| actor.facing = facing);
            (vec2(sign, 1.0), world, solids, zones, actors)
        });
        let rules =
            Rules::new(&sides[0].1.tuning, Duration::from_secs_f64(1.0 / sides[0].1.view.hz));
        for tick in 0..TICKS {
            let [plain, image] = sides.each_mut().map(|(flip, world, solids, zones, actors)| {
                solids.advance(rules.timestep());
                let play = |(thing, actor): &mut (usize, Actor)| {
                    let mut input = world.input(*thing, tick);
                    input.movement *= *flip;
                    input.kick = input.kick.map(|kick| kick * *flip);
                    input.apply(Some(&mut actor.intent), &mut actor.velocity);
                    let mut events = step(actor, &rules, solids);
                    zones.sense(actor, |_| {});
                    events.dashed = events.dashed.map(|direction| direction * *flip);
                    let is_crushed = events.crushed_by.take().is_some();
                    let motion = [*actor.position, *actor.velocity, actor.grounded.velocity()];
                    let pose =
                        (actor.movement_state(), actor.body.size, actor.facing.sign() * flip.x);
                    (motion.map(|vector| vector * *flip), pose, events, is_crushed)
                };
                actors.iter_mut().map(play).collect::<Vec<_>>()
            });
            if let Some(body) = (0..plain.len()).find(|&body| plain[body] != image[body]) {
                return Err(format!(
                    "tick {tick}, body {body}\n{:?}\n{:?}",
                    plain[body], image[body]
                ));
            }
        }
        Ok(TICKS)
    });
}
