//! More for a random world: things that turn, other gravities, and the whole world turned.

use fastrand::Rng;

use crate::{harness::*, random_world::*};

impl RandomWorld {
    /// Adds solids and zones that turn, platforms that wait, and one-ways that face any way.
    pub fn with_turns(mut self) -> Self {
        let (rng, view) = (&mut Rng::with_seed(self.seed ^ 0x7075), self.view);
        for _ in 0..rng.usize(2..6) {
            let Vec2 { x, y } = pair(rng, -120.0, 120.0);
            let size = vec2(between(rng, 30.0, 140.0), between(rng, 2.0, 30.0)) * view.scale;
            let plank = Solid::rectangle(size.x, size.y);
            let solids = match rng.u8(..7) {
                0 | 1 => vec![plank],
                2 => vec![plank.one_way()],
                3 => vec![plank.moved_by(pair(rng, -50.0, 50.0) * view.scale)],
                4 => Solid::outline([0; 5].map(|_| pair(rng, -50.0, 50.0) * view.scale))
                    .unwrap_or_default(),
                _ => vec![Solid::circle(0.4 * size.x)],
            };
            let (turning, shuttle) = (turning(rng), (rng.u8(..4) == 0).then(|| shuttle(rng, view)));
            for solid in solids {
                self.things
                    .push((Thing::Turning(solid, turning, shuttle.clone()), view.point(x, y)));
            }
        }
        for _ in 0..3 {
            let (Vec2 { x, y }, size) =
                (pair(rng, -140.0, 140.0), pair(rng, 4.0, 80.0) * view.scale);
            let solid = Solid::rectangle(size.x, size.y);
            let thing = match rng.bool() {
                true => Thing::Solid(
                    solid.one_way_facing(*rng.choice(&CardinalDir::ALL).unwrap()),
                    None,
                ),
                false => Thing::Solid(solid, Some(shuttle(rng, view))),
            };
            self.things.push((thing, view.point(x, y)));
        }
        let zones = [Zone::spring(60.0 * view.scale), Zone::Water];
        self.things.extend(zones.map(|zone| random_zone(rng, zone, view)));
        self
    }

    /// Gives each body its own gravity, and adds zones that change it.
    pub fn with_gravities(mut self) -> Self {
        let (rng, view) = (&mut Rng::with_seed(self.seed ^ 0x6772), self.view);
        for (thing, _) in &mut self.things {
            if let Thing::Character(body) | Thing::Plain(body) | Thing::Crate(body) = thing {
                // A square is clear of the solids whichever way it falls.
                let is_square = body.size.x == body.size.y;
                body.falls = CardinalDir::ALL[rng.usize(..4) & if is_square { 3 } else { 2 }];
            }
        }
        self.things.extend(CardinalDir::ALL.map(|way| random_zone(rng, Zone::gravity(way), view)));
        self
    }

    /// The same world turned about the origin. It is exact where the grids are centred there.
    pub fn turned(mut self, falls: CardinalDir) -> Self {
        let turn = |vector: Vec2| falls.to_world(vector);
        let path = |shuttle: &Option<Shuttle>| shuttle.as_ref().map(|path| map_path(path, turn));
        for (thing, at) in &mut self.things {
            *at = turn(*at);
            match thing {
                Thing::Solid(solid, shuttle) | Thing::Turning(solid, _, shuttle) => {
                    if solid.as_grid().is_some() {
                        *at += falls.rect_to_world(solid.bounds()).min;
                    }
                    (*solid, *shuttle) = (turn_solid(solid, falls), path(shuttle));
                }
                Thing::Character(body) | Thing::Plain(body) | Thing::Crate(body) => {
                    body.falls = turn_side(body.falls, falls);
                }
                Thing::Sensor(sensor) => {
                    sensor.size = sensor.size.map(|size| falls.turn_size(size))
                }
                Thing::Zone(zone) => {
                    (zone.size, zone.shuttle) = (falls.turn_size(zone.size), path(&zone.shuttle));
                    let points =
                        zone.polygon.as_ref().map(|old| old.points().iter().copied().map(turn));
                    zone.polygon = points.map(|points| SensorPolygon::new(points).unwrap());
                    if let Zone::Gravity { direction, .. } = zone.zone {
                        zone.zone = Zone::gravity(turn_side(direction, falls));
                    }
                }
            }
        }
        self.water = (turn(self.water.0), falls.turn_size(self.water.1));
        self.view.falls = falls;
        self
    }

    /// By its seed: plain, with turns, or with gravities too, and in any frame.
    pub fn varied(self) -> Self {
        let scene = match self.seed % 3 {
            0 => self,
            1 => self.with_turns(),
            _ => self.with_turns().with_gravities(),
        };
        scene.in_any_frame()
    }

    /// Each seed has one of the four gravities.
    pub fn in_any_frame(self) -> Self {
        let falls = CardinalDir::ALL[self.seed as usize % 4];
        self.turned(falls)
    }
}

fn turning(rng: &mut Rng) -> Turning {
    let speed = between(rng, -1.0, 1.0) * rng.choice(&[0.3, 1.0, 3.0]).unwrap();
    let swing = if rng.bool() { between(rng, 0.1, 1.2) } else { 0.0 };
    Turning::swinging(swing, speed).from_angle(if rng.bool() {
        0.0
    } else {
        between(rng, -3.0, 3.0)
    })
}

fn shuttle(rng: &mut Rng, view: View) -> Shuttle {
    let shuttle =
        Shuttle::new(pair(rng, -100.0, 100.0) * view.scale, between(rng, 20.0, 200.0) * view.scale);
    timed(shuttle, *rng.choice(&[0.0, 0.4]).unwrap(), rng.bool(), rng.bool())
}

fn timed(shuttle: Shuttle, pause: f32, is_eased: bool, needs_rider: bool) -> Shuttle {
    let shuttle = if is_eased { shuttle.eased() } else { shuttle }.pausing(pause);
    if needs_rider { shuttle.starting_when_stood_on() } else { shuttle }
}

pub fn map_path(path: &Shuttle, map: impl Fn(Vec2) -> Vec2) -> Shuttle {
    let new = Shuttle::new(map(path.stops()[1]), path.speed);
    timed(new, path.pause_time(), path.is_eased(), path.starts_when_stood_on())
}

fn random_zone(rng: &mut Rng, zone: Zone, view: View) -> (Thing, Vec2) {
    let mut placed = PlacedZone::new(zone, Vec2::ZERO, pair(rng, 8.0, 60.0) * view.scale);
    let triangle = SensorPolygon::new([0; 3].map(|_| pair(rng, -50.0, 50.0) * view.scale));
    placed.polygon = triangle.ok().filter(|_| rng.bool());
    placed.shuttle = (rng.u8(..3) == 0).then(|| shuttle(rng, view));
    placed.turning = (rng.u8(..4) == 0).then(|| turning(rng));
    let Vec2 { x, y } = pair(rng, -150.0, 150.0);
    (Thing::Zone(placed), view.point(x, y))
}

fn turn_solid(solid: &Solid, falls: CardinalDir) -> Solid {
    let (size, corners) = (
        falls.turn_size(solid.bounds().size()),
        &solid.pieces().first().map(|piece| piece.corners.clone()),
    );
    let corners = || corners.iter().flatten().map(|&corner| falls.to_world(corner));
    let turned = match solid.as_grid() {
        Some(grid) => Solid::grid(turn_grid(grid, falls)),
        None if solid.is_ladder() => Solid::ladder(size.x, size.y),
        None if solid.is_circle() => solid.clone(),
        None if corners().count() == 2 => Solid::polyline(corners()).unwrap().remove(0),
        // The thinnest pieces of an outline are too thin to be polygons of their own.
        None => Solid::polygon(corners())
            .unwrap_or_else(|_| Solid::polyline(corners()).unwrap().remove(0)),
    };
    let side = solid.one_way_side().map(|side| turn_side(side, falls));
    side.into_iter().fold(turned, Solid::one_way_facing).with_surface(solid.surface())
}
