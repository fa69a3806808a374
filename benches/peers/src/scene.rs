//! What every engine is asked to do.

use bevy::prelude::*;

pub const TICKS_A_SECOND: f64 = 60.0;
pub const SIZE: Vec2 = vec2(0.75, 1.5);
pub const GRAVITY: f32 = 60.0;
pub const FALL_CAP: f32 = 30.0;
pub const RUN_SPEED: f32 = 8.0;
pub const JUMP_SPEED: f32 = 18.0;
/// From one floor to the next.
pub const STOREY: f32 = 8.0;
/// The tops of one-ways and shuttles, from the bottom of their storey.
pub const ONE_WAY_TOP: f32 = 3.0;
pub const SHUTTLE_TOP: f32 = 3.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Eight floors with blocks to jump over.
    Crowd,
    /// The same, with 120 hills, 120 one-ways and 200 shuttles.
    Hard,
    /// The crowd's level as tiles, with 1,000 coins. Each body has a child, and half stand idle.
    Game,
}

#[derive(Clone, Copy)]
pub enum Piece {
    Block(Rect),
    /// Cells of one grid. The peers have a box, which costs them less.
    Tiles(Rect),
    /// A sensor. The peers have none, as most of their characters have no collider to sense.
    Coin(Rect),
    Hill([Vec2; 3]),
    OneWay(Rect),
    Shuttle(Rect, Ferry),
}

/// Goes `way` and back.
#[derive(Component, Clone, Copy)]
pub struct Ferry {
    pub way: Vec2,
    pub speed: f32,
}

/// Which character this is.
#[derive(Component)]
pub struct Number {
    number: usize,
    pub is_idle: bool,
}

/// How many ticks have run.
#[derive(Resource, Default)]
pub struct Tick(pub usize);

impl Scene {
    pub const ALL: [Self; 3] = [Self::Crowd, Self::Hard, Self::Game];

    pub fn name(self) -> &'static str {
        match self {
            Self::Crowd => "crowd",
            Self::Hard => "hard",
            Self::Game => "game",
        }
    }

    /// Adds what is the same for every engine, once that has spawned its characters.
    pub fn dress(self, app: &mut App) {
        let dress = |mut commands: Commands, mut characters: Query<(Entity, &mut Number)>| {
            for (character, mut number) in &mut characters {
                // Each floor has both kinds.
                number.is_idle = number.number % 16 >= 8;
                commands.entity(character).with_child(Transform::from_xyz(0.0, 0.25, 0.0));
            }
        };
        if self == Self::Game {
            app.add_systems(PostStartup, dress);
        }
    }

    pub fn pieces(self) -> Vec<Piece> {
        if self == Self::Game {
            let as_tiles =
                |piece| if let Piece::Block(rect) = piece { Piece::Tiles(rect) } else { piece };
            let coins = (0..1_000_u16).map(|index| {
                let centre =
                    vec2(3.5 + 2.0 * f32::from(index / 8), 4.5 + STOREY * f32::from(index % 8));
                Piece::Coin(Rect::from_center_size(centre, Vec2::splat(0.5)))
            });
            return Self::Crowd.pieces().into_iter().map(as_tiles).chain(coins).collect();
        }
        let walls = [0.0, 255.0].map(|x| Piece::Block(Rect::new(x, 0.0, x + 1.0, 64.0)));
        let mut pieces = walls.to_vec();
        for y in (0..8).map(|floor| STOREY * floor as f32) {
            pieces.push(Piece::Block(Rect::new(1.0, y, 255.0, y + 1.0)));
            for x in (1..=15).map(|index| 16.0 * index as f32) {
                pieces.push(Piece::Block(Rect::new(x, y + 1.0, x + 1.0, y + 2.0)));
                if self == Self::Hard {
                    let hill = [(4.0, 1.0), (8.0, 1.0), (6.0, 1.6)];
                    pieces.push(Piece::Hill(hill.map(|corner| vec2(x, y) + Vec2::from(corner))));
                    let top = y + ONE_WAY_TOP;
                    pieces.push(Piece::OneWay(Rect::new(x + 10.0, top - 0.25, x + 14.0, top)));
                }
            }
            for index in (0..25).filter(|_| self == Self::Hard) {
                let (x, top) = (3.0 + 10.0 * index as f32, y + SHUTTLE_TOP);
                let ferry = Ferry { way: vec2(5.0, 0.0), speed: [2.0, 2.5, 3.0][index % 3] };
                pieces.push(Piece::Shuttle(Rect::new(x, top - 0.25, x + 2.0, top), ferry));
            }
        }
        pieces
    }
}

impl Ferry {
    pub fn velocity(&self, tick: &Tick) -> Vec2 {
        let ticks_a_leg = (self.way.length() / self.speed * TICKS_A_SECOND as f32).round() as usize;
        let is_outward = (tick.0 / ticks_a_leg).is_multiple_of(2);
        self.way.normalize() * if is_outward { self.speed } else { -self.speed }
    }
}

impl Number {
    pub fn new(number: usize) -> Self {
        Self { number, is_idle: false }
    }

    /// The direction that it runs, and whether it holds jump.
    pub fn input(&self, tick: &Tick) -> (f32, bool) {
        if self.is_idle {
            return (0.0, false);
        }
        let time = tick.0 + 7 * self.number;
        (if (time / 120).is_multiple_of(2) { 1.0 } else { -1.0 }, time % 90 < 20)
    }
}

pub fn starts(characters: usize) -> impl Iterator<Item = (Number, Transform)> {
    (0..characters).map(move |number| {
        let x = 2.0 + 252.0 * (number as f32 + 0.5) / characters as f32;
        (Number::new(number), Transform::from_xyz(x, STOREY * (number % 8) as f32 + 3.0, 0.0))
    })
}

pub fn centre(rect: Rect) -> Transform {
    Transform::from_translation(rect.center().extend(0.0))
}

/// Gravity and a buffered jump with coyote time, for the engines that leave those to the game.
#[derive(Component, Default)]
pub struct Legs {
    pub rise: f32,
    was_held: bool,
    buffer: u8,
    grace: u8,
}

impl Legs {
    /// The velocity for this tick.
    pub fn stride(&mut self, (direction, is_held): (f32, bool), is_grounded: bool) -> Vec2 {
        let is_standing = is_grounded && self.rise <= 0.0;
        self.grace = if is_standing { 7 } else { self.grace.saturating_sub(1) };
        self.buffer = if is_held && !self.was_held { 8 } else { self.buffer.saturating_sub(1) };
        self.was_held = is_held;
        if self.grace > 0 && self.buffer > 0 {
            (self.rise, self.grace, self.buffer) = (JUMP_SPEED, 0, 0);
        } else if is_standing {
            self.rise = 0.0;
        }
        self.rise = (self.rise - GRAVITY / TICKS_A_SECOND as f32).max(-FALL_CAP);
        vec2(direction * RUN_SPEED, self.rise)
    }

    /// Neither engine's controller knows one-ways. As these are all at one height in their storey,
    /// a filter on layers is enough, which is the cheapest way that there is.
    pub fn is_above_one_ways(&self, y: f32) -> bool {
        self.rise <= 0.0 && (y - 0.5 * SIZE.y).rem_euclid(STOREY) >= ONE_WAY_TOP - 0.02
    }
}
