//! Seeded worlds of rooms, in which what each passage needs is plain. The benchmark uses them too.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::*, *};
use bevy_coyote_reach::Game;

const TILE: f32 = 32.0;
const ROOM: UVec2 = uvec2(32, 18);

/// What joins a room to the one on its right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Wall,
    Open,
    /// What it needs, and whether it spends that.
    Door(&'static str, bool),
    /// An opening five tiles up, with a step on one side. From the other it needs an air jump.
    High {
        step_is_left: bool,
    },
    /// It needs a crouch.
    Tunnel,
    /// Nine tiles of spikes, which need a dash or an air jump.
    Spikes,
}

/// What joins a room to the one below it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Below {
    #[default]
    Floor,
    Hole,
    /// A hole with a ladder beside it.
    Ladder,
    /// A hole with steps under it.
    Stairs,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub side: Side,
    pub below: Below,
    pub gives: Option<&'static str>,
    pub has_checkpoint: bool,
    pub has_thorn: bool,
    pub has_goal: bool,
    pub leads_to: Option<usize>,
}

/// The rooms go by rows, from the top left.
#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    pub width: usize,
    pub cells: Vec<Cell>,
    pub start: usize,
    /// Ledges, coins and shuttles, which make what a passage needs less plain.
    pub clutter: Option<u64>,
}

impl Blueprint {
    pub fn corner(&self, room: usize) -> Vec2 {
        vec2((room % self.width) as f32, -((room / self.width) as f32)) * ROOM.as_vec2() * TILE
    }

    pub fn game(&self, tuning: &str) -> Game {
        let tuning = Tuning::from_toml(tuning).unwrap();
        let mut world = Simulation::new(Rules::new(&tuning, Time::<Fixed>::default().timestep()));
        (0..self.cells.len()).for_each(|room| self.build(room, &mut world));
        let mut hero = Actor::character(
            Body::new(24.0, 32.0),
            self.corner(self.start) + vec2(16.0, 1.5) * TILE,
        );
        let gifts = Gives::new(self.cells.iter().flat_map(|cell| cell.gives));
        hero.abilities = !gifts.abilities(tuning.moves());
        Game::new(world, hero)
    }

    fn build(&self, room: usize, world: &mut Simulation) {
        let (cell, corner) = (&self.cells[room], self.corner(room));
        let left =
            if room.is_multiple_of(self.width) { Side::Wall } else { self.cells[room - 1].side };
        let above =
            room.checked_sub(self.width).map_or(Below::Floor, |above| self.cells[above].below);
        // A fall through one hole does not lead into the next.
        let [hole, hole_above] =
            if (room / self.width).is_multiple_of(2) { [8, 22] } else { [22, 8] };
        let mut grid = TileGrid::new(ROOM, Vec2::splat(TILE)).unwrap();
        let mut fill = |[x, y, width, height]: [u32; 4], tile: Option<Tile>| {
            for at in (y..y + height).flat_map(|y| (x..x + width).map(move |x| uvec2(x, y))) {
                grid.set(at, tile).unwrap();
            }
        };
        let area = |[x, y, width, height]: [f32; 4]| {
            (corner + vec2(x + 0.5 * width, y + 0.5 * height) * TILE, vec2(width, height) * TILE)
        };
        let mut zones = Vec::new();
        if let Some(mut random) =
            self.clutter.map(|seed| fastrand::Rng::with_seed(seed << 16 | room as u64))
        {
            for _ in 0..8 {
                let ledge = [random.u32(3..24), random.u32(4..15), random.u32(2..6), 1];
                let is_in_a_shaft = [hole, hole_above]
                    .iter()
                    .any(|&x| ledge[0] < x + 3 && ledge[0] + ledge[2] > x - 1);
                fill(
                    ledge,
                    Some(if is_in_a_shaft || random.bool() { Tile::ONE_WAY } else { Tile::SOLID }),
                );
                let coin = [ledge[0] as f32, ledge[1] as f32 + 1.25, 0.5, 0.5];
                zones.extend(random.bool().then_some((Zone::Pickup, coin, None)));
            }
            if room % 4 == 2 {
                let (centre, size) = area([12.0, 6.0, 2.5, 0.4]);
                let way = if random.bool() { Vec2::X } else { Vec2::Y } * 5.0 * TILE;
                world
                    .solids
                    .add_shuttle(Solid::rectangle(size.x, size.y), centre, Shuttle::new(way, 80.0))
                    .unwrap();
            }
        }
        for edge in [[0, 0, 32, 1], [0, 17, 32, 1], [0, 0, 1, 18], [31, 0, 1, 18]] {
            fill(edge, Some(Tile::SOLID));
        }
        for (side, x, is_left) in [(left, 0, false), (cell.side, 31, true)] {
            match side {
                Side::Wall => {}
                Side::Open | Side::Door(..) => fill([x, 1, 1, 3], None),
                Side::Tunnel => fill([x, 1, 1, 1], None),
                Side::High { step_is_left } => {
                    fill([x, 6, 1, 3], None);
                    // Or a leap from a ladder would get there too.
                    if self.clutter.is_none() {
                        fill([x.clamp(3, 28), 6, 1, 11], Some(Tile::SOLID));
                    }
                    if step_is_left == is_left {
                        fill([x.clamp(1, 29), 3, 2, 1], Some(Tile::ONE_WAY));
                    }
                }
                Side::Spikes => {
                    fill([x, 1, 1, 9], None);
                    zones.push((
                        Zone::Hazard,
                        [if is_left { 27.5 } else { 0.0 }, 1.0, 4.5, 0.25],
                        None,
                    ));
                }
            }
        }
        for (link, x, [bottom, top]) in [(cell.below, hole, [0, 1]), (above, hole_above, [17, 18])]
        {
            if link != Below::Floor {
                fill([x, bottom, 2, 1], None);
            }
            if link == Below::Ladder {
                fill([x, bottom.min(1), 1, top - bottom.min(1)], Some(Tile::LADDER));
            }
        }
        for y in (3..18).step_by(3).chain([17]).filter(|_| above == Below::Stairs) {
            fill([hole_above, y, 2, 1], Some(Tile::ONE_WAY));
        }
        world.solids.add(Solid::grid(grid), corner).unwrap();
        world.rooms.push(Rect::from_corners(corner, corner + ROOM.as_vec2() * TILE));

        let named = |kind: &str| {
            let mut thing = Interactable::default();
            thing.id = Some(SaveId::new(format!("{kind} {room}")));
            thing
        };
        let mut add_solid = |edges: [f32; 4]| {
            let (centre, size) = area(edges);
            world.solids.add(Solid::rectangle(size.x, size.y), centre).unwrap()
        };
        if cell.side == Side::Tunnel {
            add_solid([31.0, 1.7, 2.0, 0.3]);
        } else if let Side::Door(needs, spends) = cell.side {
            let (solid, mut door) = (add_solid([31.5, 1.0, 1.0, 3.0]), named("door"));
            door.door = Some(if spends {
                Door::needing([needs]).spending()
            } else {
                Door::needing([needs])
            });
            world.set_solid_interactable(solid, door);
        }
        let pickup = cell.gives.map(|name| {
            let mut pickup = named("pickup");
            pickup.gives = Some(Gives::new([name]));
            (Zone::Pickup, [12.0, 1.0, 0.5, 0.75], Some(pickup))
        });
        let way = cell.leads_to.map(|other| {
            let end = self.corner(other) - corner + vec2(16.0 - 18.25, -0.375) * TILE;
            (Zone::way(Rect::from_corners(end, end + Vec2::Y)), [18.0, 1.0, 0.5, 0.75], None)
        });
        zones.extend(pickup.into_iter().chain(way));
        zones.extend(
            cell.has_checkpoint
                .then(|| (Zone::Checkpoint, [14.0, 1.0, 0.5, 0.75], Some(named("checkpoint")))),
        );
        zones.extend(cell.has_goal.then_some((Zone::Goal, [20.0, 1.0, 0.5, 0.75], None)));
        zones.extend(cell.has_thorn.then_some((Zone::Hazard, [25.0, 1.0, 0.5, 0.25], None)));
        for (zone, edges, thing) in zones {
            let (centre, size) = area(edges);
            let index = world.zones.add(zone, centre, size).unwrap();
            thing.into_iter().for_each(|thing| world.set_zone_interactable(index, thing));
        }
    }
}
