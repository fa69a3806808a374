//! Levels as text. `#` is solid, `-` a one-way, `H` a ladder, `/` a slope, `_` ice, `<` a belt,
//! `^` a hazard, `S` a spring and `~` water. A character starts at `A`, and is sent to `B`.

use bevy::ecs::system::RunSystemOnce;

pub use crate::game::*;

#[derive(Deref, DerefMut)]
pub struct Map {
    #[deref]
    pub game: Game,
    pub grid: Entity,
    pub walker: Entity,
    text: String,
}

pub fn tuning(toml: &str) -> Tuning {
    Tuning::from_toml(toml).unwrap()
}

pub fn cell(x: f32, y: f32) -> Vec2 {
    (vec2(x, y) + 0.5) * TILE
}

impl Map {
    pub fn new(toml: &str, text: &str) -> Self {
        Self::in_game(Game::new(tuning(toml)), text)
    }

    /// The tiles and the body are scaled to the game's tuning.
    pub fn in_game(mut game: Game, text: &str) -> Self {
        let text: String =
            text.trim().lines().map(|line| line.trim_start().to_owned() + "\n").collect();
        let size = game.world().resource::<DefaultTuning>().tile_size;
        let grid = TileGrid::from_text(&text, Vec2::splat(size), |symbol| match symbol {
            '#' => Some(Tile::SOLID),
            '-' => Some(Tile::ONE_WAY),
            'H' => Some(Tile::LADDER),
            '/' => Some(Tile::slope(0.0, 1.0)),
            '_' => Some(Tile::SOLID.with_surface(Surface::ICE)),
            '<' => Some(Tile::SOLID.with_surface(Surface::DEFAULT.with_conveyor(-4.0 * size))),
            _ => None,
        });
        let grid = game.spawn(Vec2::ZERO, Solid::grid(grid.unwrap()));
        let mut map = Self { game, grid, walker: grid, text };
        for (symbol, zone, height) in [
            ('^', Zone::Hazard, 0.5),
            ('S', Zone::spring(7.0 * size), 0.25),
            ('~', Zone::Water, 1.0),
        ] {
            for centre in map.all(symbol) {
                let at = centre - Vec2::Y * 0.5 * (1.0 - height) * size;
                map.spawn(at, (Sensor::rectangle(size, height * size), zone));
            }
        }
        let start = map.place('A');
        map.walker =
            map.spawn(start, (Character, Body::new(0.75 * size, size), Navigator::default()));
        map
    }

    fn all(&self, wanted: char) -> Vec<Vec2> {
        let size = self.world().resource::<DefaultTuning>().tile_size;
        let rows = self.text.lines().rev().enumerate();
        let cells = rows
            .flat_map(|(y, line)| line.chars().enumerate().map(move |(x, symbol)| (x, y, symbol)));
        let found = cells.filter(|(.., symbol)| *symbol == wanted);
        found.map(|(x, y, _)| (vec2(x as f32, y as f32) + 0.5) * size).collect()
    }

    pub fn place(&self, symbol: char) -> Vec2 {
        self.all(symbol)[0]
    }

    pub fn here(&self) -> Vec2 {
        self.at(self.walker)
    }

    pub fn state(&self) -> NavStatus {
        self.status(self.walker)
    }

    pub fn send(&mut self, destination: Destination) {
        self.game.insert(self.walker, destination);
    }

    pub fn route_to(&mut self, point: Vec2) -> NavRoute {
        let walker = self.walker;
        self.world_mut()
            .run_system_once(move |routes: NavRoutes| routes.to_point(walker, point))
            .unwrap()
    }

    pub fn set_tile(&mut self, x: u32, y: u32, tile: Option<Tile>) {
        let mut solid = self.game.world_mut().get_mut::<Solid>(self.grid).unwrap();
        solid.as_grid_mut().unwrap().set(uvec2(x, y), tile).unwrap();
    }

    pub fn retune(&mut self, edit: impl FnOnce(&mut Tuning)) {
        edit(&mut self.world_mut().resource_mut::<DefaultTuning>());
    }

    /// Returns where the character was after each tick. It must not die.
    #[track_caller]
    pub fn run_until(
        &mut self,
        ticks: usize,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) -> Vec<Vec2> {
        let mut path = Vec::new();
        while path.len() < ticks && (path.is_empty() || !is_done(self)) {
            self.update();
            path.push(self.here());
            let is_lost = self.is_dead(self.walker) || self.here().y < -20.0 * TILE;
            assert!(!is_lost, "it was lost at {} in tick {}", self.here() / TILE, path.len());
        }
        path
    }

    #[track_caller]
    pub fn run(&mut self, ticks: usize) -> Vec<Vec2> {
        self.run_until(ticks, |_| false)
    }

    #[track_caller]
    pub fn arrive_at(&mut self, goal: Vec2) -> Vec<Vec2> {
        let size = self.world().resource::<DefaultTuning>().tile_size;
        let is_there = |map: &mut Self| {
            map.state() == NavStatus::Arrived && map.here().distance(goal) < 0.6 * size
        };
        let path = self.run_until(4000, is_there);
        assert!(
            is_there(self),
            "it is {:?} at {}, and not at {}",
            self.state(),
            self.here() / size,
            goal / size
        );
        path
    }

    /// Builds the graph, and goes to a place.
    #[track_caller]
    pub fn go_to(&mut self, symbol: char) -> Vec<Vec2> {
        let goal = self.place(symbol);
        self.survey();
        self.send(Destination::point(goal));
        self.arrive_at(goal)
    }

    /// It must go somewhere and stay there, and say that it has found no way.
    #[track_caller]
    pub fn fail_to_reach(&mut self, symbol: char) -> Vec2 {
        let goal = self.place(symbol);
        self.survey();
        assert_eq!(self.route_to(goal), NavRoute::Unreachable);
        self.send(Destination::point(goal));
        let path = self.run(500);
        assert_eq!((self.state(), path[450]), (NavStatus::Unreachable, self.here()));
        self.here()
    }
}

/// How often a path changes between going left and going right.
pub fn turns(path: &[Vec2]) -> usize {
    let steps: Vec<f32> =
        path.windows(2).map(|pair| pair[1].x - pair[0].x).filter(|step| step.abs() > 0.2).collect();
    steps.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
}
