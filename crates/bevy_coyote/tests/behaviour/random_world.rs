//! Seeded worlds made of every kind of part, and seeded play in them.

use fastrand::Rng;

use crate::harness::*;

/// Thin walls close each world in at this distance from its middle.
pub const HALF_WORLD: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    Still,
    WithShuttles,
    WithCrates,
}

#[derive(Clone, Debug)]
pub enum Thing {
    Solid(Solid, Option<Shuttle>),
    Turning(Solid, Turning, Option<Shuttle>),
    Zone(PlacedZone),
    Character(Body),
    Plain(Body),
    Crate(Body),
    Sensor(Sensor),
}

pub struct RandomWorld {
    pub seed: u64,
    pub view: View,
    pub tuning: Tuning,
    pub things: Vec<(Thing, Vec2)>,
    /// The centre and the size of a pool.
    pub water: (Vec2, Vec2),
}

/// What one body is told in one tick.
#[derive(Clone, Copy, Default)]
pub struct Play {
    pub movement: Vec2,
    pub jump: bool,
    pub dash: bool,
    pub sprint: bool,
    pub grab: bool,
    pub kick: Option<Vec2>,
}

/// A seed for each world to build. `COYOTE_SEEDS=100..5000` asks for others.
pub fn seeds() -> std::ops::Range<u64> {
    let range = std::env::var("COYOTE_SEEDS").unwrap_or("0..100".into());
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// Checks each seed, and fails with the first few that give an error. A check returns the number of
/// ticks that it played.
pub fn check_seeds(check: impl Fn(u64) -> Result<usize, String>) {
    let (mut ticks, mut failures) = (0, Vec::new());
    for seed in seeds() {
        match check(seed) {
            Ok(played) => ticks += played,
            Err(failure) => failures.push(format!("seed {seed}: {failure}")),
        }
    }
    println!("{ticks} ticks");
    let count = failures.len();
    failures.truncate(8);
    assert!(count == 0, "{count} seeds failed:\n{}", failures.join("\n\n"));
}

pub fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least + rng.f32() * (most - least)
}

/// Often a multiple of 4, so that exact fits and shared edges are common.
fn length(rng: &mut Rng, least: f32, most: f32) -> f32 {
    let length = between(rng, least, most);
    if rng.u8(..3) > 0 { (length / 4.0).round() * 4.0 } else { length }
}

pub fn pair(rng: &mut Rng, least: f32, most: f32) -> Vec2 {
    vec2(length(rng, least, most), length(rng, least, most))
}

fn surface(rng: &mut Rng, parts: Parts) -> Surface {
    match rng.u8(..14) {
        0 => Surface::ICE,
        1 => Surface::MUD,
        2 => Surface::DEFAULT.with_bounce(0.6),
        3 if parts != Parts::Still => Surface::DEFAULT.with_conveyor(between(rng, -3.0, 3.0)),
        _ => Surface::DEFAULT,
    }
}

fn grid(rng: &mut Rng, scale: f32) -> Solid {
    let mut grid = TileGrid::new(uvec2(8, 4), Vec2::splat(16.0 * scale)).unwrap();
    for cell in (0..32).map(|index| uvec2(index % 8, index / 8)) {
        let (left, right) = (f32::from(rng.u8(0..3)) / 2.0, f32::from(rng.u8(1..3)) / 2.0);
        let (left, right) = if rng.bool() { (left, right) } else { (right, left) };
        let tile = match rng.u32(..6 + 6 * cell.y) {
            0..3 => Tile::SOLID,
            3 | 4 => Tile::slope(left, right),
            5 => Tile::ceiling_slope(left, right),
            6 => Tile::ONE_WAY,
            7 => Tile::slope(left, right).one_way(),
            8 | 9 => Tile::LADDER,
            _ => continue,
        };
        grid.set(cell, tile).unwrap();
    }
    Solid::grid(grid)
}

fn solids(rng: &mut Rng, scale: f32) -> Vec<Solid> {
    let size = pair(rng, 2.0, 90.0).max(Vec2::ONE) * scale;
    let points = |rng: &mut Rng, count| -> Vec<_> {
        (0..count).map(|_| pair(rng, -50.0, 50.0) * scale).collect()
    };
    match rng.u8(..13) {
        12 => vec![Solid::ladder(16.0 * scale, 2.0 * size.y)],
        0..4 => vec![Solid::rectangle(size.x, size.y)],
        4 => vec![Solid::rectangle(size.x, 4.0 * scale).one_way()],
        5 | 6 => Solid::polygon([
            Vec2::ZERO,
            size.with_y(0.0),
            size.with_x(size.x * f32::from(rng.u8(..3)) / 2.0),
        ])
        .into_iter()
        .collect(),
        7 => Solid::polygon(points(rng, 3)).into_iter().collect(),
        8 => Solid::outline(points(rng, 5)).unwrap_or_default(),
        9 => Solid::polyline(points(rng, 4)).unwrap_or_default(),
        _ => vec![grid(rng, scale)],
    }
}

/// A preset with every move on.
pub fn random_tuning(rng: &mut Rng, scale: f32) -> Tuning {
    use Preset::*;
    let preset = *rng.choice(&[Default, Default, Arcade, Slippery, Precise, Classic]).unwrap();
    let mut tuning = preset.tuning().scaled_to(16.0 * scale);
    tuning.ground.max_slope = *rng.choice(&[30.0, 45.0, 50.0, 70.0]).unwrap();
    tuning.body.max_fall_speed = 450.0 * scale;
    tuning.jump.air_jumps = rng.u32(..3);
    enable(&mut tuning, &MOVES);
    enable(&mut tuning, &OTHER_MOVES);
    tuning
}

impl RandomWorld {
    pub fn new(seed: u64, parts: Parts) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let scale = *rng.choice(&[1.0, 1.0 / 16.0, 0.03]).unwrap();
        let origin =
            *rng.choice(&[Vec2::ZERO, vec2(1234.567, -321.123), vec2(-4000.0, 4096.0)]).unwrap();
        let hz = *rng.choice(&[30.0, 60.0, 64.0, 144.0]).unwrap();
        let view = View { scale, origin, hz, ..View::PLAIN };

        let tuning = random_tuning(rng, scale);

        let mut things = Vec::new();
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size = (side.perp().abs() * 4.0 * HALF_WORLD + 1.0) * scale;
            things.push((Thing::Solid(Solid::rectangle(size.x, size.y), None), side * HALF_WORLD));
        }
        for _ in 0..rng.usize(4..16) {
            let (place, surface) = (pair(rng, -HALF_WORLD, 0.7 * HALF_WORLD), surface(rng, parts));
            let shuttle = (parts != Parts::Still && rng.u8(..4) == 0).then(|| {
                let axes = *rng.choice(&[Vec2::X, Vec2::Y, Vec2::ONE]).unwrap();
                Shuttle::new(
                    pair(rng, -120.0, 120.0) * axes * scale,
                    between(rng, 10.0, 300.0) * scale,
                )
            });
            for solid in solids(rng, scale) {
                things.push((Thing::Solid(solid.with_surface(surface), shuttle.clone()), place));
            }
        }
        for index in 0..12 {
            let size = pair(rng, 6.0, 26.0) * scale;
            let body = Body::new(size.x, size.y);
            let thing = match index {
                0..4 => Thing::Character(body),
                4 => Thing::Plain(Body::new(0.0, 0.0)),
                5 => Thing::Plain(body),
                6 | 7 => Thing::Sensor(Sensor::rectangle(3.0 * size.x, 3.0 * size.y)),
                _ if parts == Parts::WithCrates => Thing::Crate(body),
                _ => continue,
            };
            things.push((thing, pair(rng, 20.0 - HALF_WORLD, HALF_WORLD - 20.0)));
        }
        let things =
            things.into_iter().map(|(thing, at)| (thing, view.point(at.x, at.y))).collect();
        let (centre, size) = (pair(rng, -HALF_WORLD, HALF_WORLD), pair(rng, 20.0, 200.0));
        Self { seed, view, tuning, things, water: (view.point(centre.x, centre.y), size * scale) }
    }

    /// A game with the things spawned in this order, and their entities in the scene's order.
    pub fn spawn(&self, order: impl IntoIterator<Item = usize>) -> (Game, Vec<Entity>) {
        self.spawn_in(Game::with_view(self.view), order)
    }

    pub fn spawn_in(
        &self,
        mut game: Game,
        order: impl IntoIterator<Item = usize>,
    ) -> (Game, Vec<Entity>) {
        *game.tuning() = self.tuning.clone();
        let (centre, size) = self.water;
        game.spawn((
            Sensor::rectangle(size.x, size.y),
            Zone::Water,
            Transform::from_translation(centre.extend(0.0)),
        ));
        let mut entities = vec![Entity::PLACEHOLDER; self.things.len()];
        for index in order {
            let (thing, at) = self.things[index].clone();
            let mut entity = game.world().spawn(Transform::from_translation(at.extend(0.0)));
            entities[index] = match thing {
                Thing::Solid(solid, None) => entity.insert(solid),
                Thing::Solid(solid, Some(shuttle)) => entity.insert((solid, shuttle)),
                Thing::Turning(solid, turning, None) => entity.insert((solid, turning)),
                Thing::Turning(solid, turning, Some(path)) => entity.insert((solid, turning, path)),
                Thing::Zone(PlacedZone { zone, size, polygon, shuttle, turning, .. }) => {
                    polygon.into_iter().for_each(|polygon| _ = entity.insert(polygon));
                    shuttle.into_iter().for_each(|shuttle| _ = entity.insert(shuttle));
                    turning.into_iter().for_each(|turning| _ = entity.insert(turning));
                    entity.insert((zone, Sensor::rectangle(size.x, size.y)))
                }
                Thing::Character(body) => entity.insert((Character, body, Contacts::default())),
                Thing::Plain(body) => entity.insert((body, Contacts::default())),
                Thing::Crate(body) => entity.insert((Crate, body, Contacts::default())),
                Thing::Sensor(sensor) => entity.insert(sensor),
            }
            .id();
        }
        (game, entities)
    }

    pub fn spawn_in_order(&self) -> (Game, Vec<Entity>) {
        self.spawn(0..self.things.len())
    }

    /// The solids, and each body with its index, for `step`.
    pub fn without_app(&self) -> (Solids, Vec<(usize, Actor)>) {
        let (mut solids, mut actors) = (Solids::default(), Vec::new());
        for (index, (thing, at)) in self.things.iter().cloned().enumerate() {
            match thing {
                Thing::Solid(solid, None) => assert!(solids.add(solid, at).is_ok()),
                Thing::Solid(solid, Some(shuttle)) => {
                    assert!(solids.add_shuttle(solid, at, shuttle).is_ok())
                }
                Thing::Character(body) => actors.push((index, Actor::character(body, at))),
                Thing::Plain(body) => actors.push((index, Actor::new(body, at))),
                Thing::Crate(body) => actors.push((index, Actor::new(body, at).into_crate())),
                Thing::Turning(solid, turning, path) => {
                    assert!(solids.add_moving(solid, at, path, Some(turning)).is_ok())
                }
                Thing::Sensor(_) | Thing::Zone(_) => {}
            }
        }
        (solids, actors)
    }

    pub fn zones(&self) -> Zones {
        let mut zones = Zones::default();
        zones.add(Zone::Water, self.water.0, self.water.1).unwrap();
        for (thing, at) in self.things.iter().cloned() {
            if let Thing::Zone(mut zone) = thing {
                zone.position = at;
                zones.add_placed(zone).unwrap();
            }
        }
        zones
    }

    /// The indices of the things that are bodies.
    pub fn bodies(&self) -> Vec<usize> {
        let is_body = |index: &usize| {
            matches!(self.things[*index].0, Thing::Character(_) | Thing::Plain(_) | Thing::Crate(_))
        };
        (0..self.things.len()).filter(is_body).collect()
    }

    /// Depends on nothing but its arguments, so that any run can ask for any tick.
    pub fn input(&self, thing: usize, tick: usize) -> Play {
        let play = Play::random(self.seed, thing, tick, self.view.scale);
        Play { kick: play.kick.map(|kick| self.view.falls.to_world(kick)), ..play }
    }
}

impl Play {
    pub fn random(seed: u64, thing: usize, tick: usize, scale: f32) -> Self {
        let every = |ticks: usize| {
            Rng::with_seed((seed << 40) ^ ((thing * 97 + ticks) << 24 | (tick / ticks)) as u64)
        };
        let mut kicks = every(1);
        let speed = *kicks.choice(&[300.0, 600.0, 5e3, 1e6]).unwrap() * scale;
        Self {
            movement: vec2(
                *every(23).choice(&[-1.0, 0.0, 1.0, 0.4, -1.0, 1.0]).unwrap(),
                *every(31).choice(&[-1.0, 1.0, 0.0, 0.0, 0.0]).unwrap(),
            ),
            jump: every(7).u8(..4) == 0,
            dash: every(13).u8(..8) == 0,
            sprint: every(37).bool(),
            grab: every(41).u8(..3) == 0,
            kick: (kicks.u16(..200) == 0).then(|| Vec2::from_angle(kicks.f32() * 7.0) * speed),
        }
    }

    pub fn apply(self, intent: Option<&mut Intent>, velocity: &mut Velocity) {
        if let Some(intent) = intent {
            intent.set_movement(self.movement);
            intent.set_jump(self.jump);
            intent.set_dash(self.dash);
            intent.set_button(ActionButton::SPRINT, self.sprint);
            intent.set_button(ActionButton::GRAB, self.grab);
        }
        velocity.0 = self.kick.unwrap_or(velocity.0);
    }

    pub fn apply_to(self, world: &mut World, body: Entity) {
        let mut velocity = *world.get::<Velocity>(body).unwrap();
        self.apply(world.get_mut::<Intent>(body).as_deref_mut(), &mut velocity);
        *world.get_mut::<Velocity>(body).unwrap() = velocity;
    }
}
