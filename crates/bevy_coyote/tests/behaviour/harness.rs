//! A headless game. Tests give and read figures in one frame of reference, with 16-unit tiles, and
//! the game may run them mirrored, turned, in metres, away from the origin or at another tick rate.

use std::time::Duration;

use bevy::{
    ecs::{component::Mutable, schedule::SingleThreadedExecutor},
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    tasks::{ComputeTaskPool, TaskPoolBuilder},
    time::TimeUpdateStrategy,
};
pub use {
    crate::view::*,
    bevy::prelude::*,
    bevy_coyote::{prelude::*, *},
};

/// The height of a standing character's centre above its floor.
pub const STANDING: f32 = 12.0;

/// The moves of the pinned replay.
pub const MOVES: [&str; 8] = [
    "wall_slide",
    "wall_jump",
    "dash",
    "crouch",
    "fast_fall",
    "ladder",
    "ledge_grab",
    "corner_correction",
];

pub const OTHER_MOVES: [&str; 5] = ["sprint", "glide", "wall_climb", "ground_pound", "swim"];

pub fn enable(tuning: &mut Tuning, moves: &[&str]) {
    for name in moves {
        tuning::TuningKey::named(&format!("{name}.enabled")).unwrap().set(tuning, 1.0).unwrap();
    }
}

/// Runs a scene as given, mirrored, in metres, off the origin and at other tick rates. Each of those
/// runs again under one of the other three gravities.
pub fn every_way(scene: impl Fn(Game)) {
    let places =
        [(Vec2::ZERO, 60.0), (vec2(1234.567, -321.123), 144.0), (vec2(-77.7, 2048.1), 30.0)];
    for mirror in [1.0, -1.0] {
        for (row, scale) in [1.0, 1.0 / 16.0, 0.03].into_iter().enumerate() {
            for (column, (origin, hz)) in places.into_iter().enumerate() {
                for falls in [CardinalDir::Down, CardinalDir::ALL[1 + (row + column) % 3]] {
                    let view = View { mirror, scale, origin, hz, falls };
                    println!("{view:?}");
                    scene(Game::with_view(view));
                }
            }
        }
    }
}

/// Runs a scene under each of the four gravities.
pub fn every_frame(scene: impl Fn(Game)) {
    for falls in CardinalDir::ALL {
        println!("falling {falls}");
        scene(Game::falling(falls));
    }
}

#[derive(Resource)]
struct Log<M>(Vec<M>);

pub struct Game {
    pub app: App,
    pub view: View,
}

impl Game {
    pub fn new() -> Self {
        Self::with_view(View::PLAIN)
    }

    pub fn falling(falls: CardinalDir) -> Self {
        Self::with_view(View { falls, ..View::PLAIN })
    }

    pub fn at_rate(hz: f64) -> Self {
        Self::with_view(View { hz, ..View::PLAIN })
    }

    pub fn with_view(view: View) -> Self {
        Self::with_plugins(view, PlatformerPlugin::default())
    }

    pub fn with_plugins<M>(view: View, plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut tuning = Tuning::default().scaled_to(16.0);
        tuning.run.speed = 200.0;
        tuning.jump.power = JumpPower::Height(64.0);
        tuning.ground.step_height = Some(4.0);

        // On two cores, Bevy's default would leave one thread for computing.
        let threads = std::env::var("COYOTE_THREADS").map_or(2, |count| count.parse().unwrap());
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());

        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin))
            .add_plugins(plugins)
            .insert_resource(DefaultTuning(tuning.scaled_to(16.0 * view.scale)))
            .insert_resource(Time::<Fixed>::from_hz(view.hz))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let mut game = Self { app, view };
        game.log::<Jumped>().log::<Landed>().log::<Crushed>().log::<Problem>();
        game.log::<Dashed>().log::<MoveUsed>().log::<Entered>().log::<Exited>();
        // Waking threads would be most of the cost of these small scenes.
        for (_, schedule) in game.world().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        // The first frame runs no tick.
        game.app.update();
        game
    }

    pub fn log<M: Message + Clone>(&mut self) -> &mut Self {
        let record = |mut reader: MessageReader<M>, mut log: ResMut<Log<M>>| {
            log.0.extend(reader.read().cloned());
        };
        self.app.insert_resource(Log::<M>(Vec::new())).add_systems(Last, record);
        self
    }

    pub fn messages<M: Message>(&self) -> &[M] {
        &self.app.world().resource::<Log<M>>().0
    }

    pub fn clear_messages(&mut self) {
        self.app
            .insert_resource(Log::<Jumped>(Vec::new()))
            .insert_resource(Log::<Dashed>(Vec::new()));
        self.app
            .insert_resource(Log::<Landed>(Vec::new()))
            .insert_resource(Log::<Crushed>(Vec::new()));
        self.app
            .insert_resource(Log::<Problem>(Vec::new()))
            .insert_resource(Log::<MoveUsed>(Vec::new()));
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn tuning(&mut self) -> &mut Tuning {
        &mut self.world().resource_mut::<DefaultTuning>().into_inner().0
    }

    pub fn enable(&mut self, moves: &[&str]) {
        enable(self.tuning(), moves);
    }

    pub fn jumps(&self) -> Vec<JumpKind> {
        self.messages::<Jumped>().iter().map(|jump| jump.kind).collect()
    }

    pub fn state(&self, character: Entity) -> MovementState {
        *self.get(character)
    }

    pub fn command(&mut self, entity: Entity, command: impl EntityCommand<Out = ()>) {
        command.apply(self.world().entity_mut(entity));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> &mut C {
        self.world().get_mut::<C>(entity).unwrap().into_inner()
    }

    pub fn block(&mut self, edges: [f32; 4]) -> Entity {
        self.spawn(self.view.block(edges))
    }

    /// A block that travels to an offset and back.
    pub fn shuttle(&mut self, edges: [f32; 4], x: f32, y: f32, speed: f32) -> Entity {
        let shuttle = Shuttle::new(self.view.vector(x, y), speed * self.view.scale);
        self.spawn((self.view.block(edges), shuttle))
    }

    /// 16-unit tiles: `#` solid, `-` one-way, `H` ladder, `/` and `\` slopes, `7` a ceiling that
    /// falls to the right.
    pub fn grid(&mut self, left: f32, bottom: f32, columns: usize, picture: &str) -> Entity {
        let is_mirrored = self.view.mirror < 0.0;
        let rows = picture.lines().map(|row| format!("{row:columns$}"));
        let rows = rows.map(|row| if is_mirrored { row.chars().rev().collect() } else { row });
        let (low, high) = if is_mirrored { (1.0, 0.0) } else { (0.0, 1.0) };
        let tile = |symbol| match symbol {
            '#' => Some(Tile::SOLID),
            '-' => Some(Tile::ONE_WAY),
            'H' => Some(Tile::LADDER),
            '/' => Some(Tile::slope(low, high)),
            '\\' => Some(Tile::slope(high, low)),
            '7' => Some(Tile::ceiling_slope(low, high)),
            _ => None,
        };
        let cell_size = Vec2::splat(16.0 * self.view.scale);
        let grid =
            TileGrid::from_text(&rows.collect::<Vec<_>>().join("\n"), cell_size, tile).unwrap();
        self.place_grid(left, bottom, &grid)
    }

    /// Spawns a grid that is already mirrored, if the game is.
    pub fn place_grid(&mut self, left: f32, bottom: f32, grid: &TileGrid) -> Entity {
        let (size, falls) =
            (grid.size().as_vec2() * grid.cell_size() / self.view.scale, self.view.falls);
        let corners = [(left, bottom), (left + size.x, bottom + size.y)];
        let [first, second] = corners.map(|(x, y)| self.view.point(x, y));
        let place = Transform::from_translation(first.min(second).extend(0.0));
        self.spawn((Solid::grid(turn_grid(grid, falls)), place))
    }

    /// Where a cell of a grid is, once that grid has been turned.
    pub fn cell(&self, grid: Entity, cell: UVec2) -> UVec2 {
        let (size, falls) =
            (self.get::<Solid>(grid).as_grid().unwrap().size().as_vec2(), self.view.falls);
        (falls.to_world(cell.as_vec2() + 0.5 - 0.5 * falls.turn_size(size)) + 0.5 * size).as_uvec2()
    }

    pub fn set_cell(&mut self, grid: Entity, cell: UVec2, tile: Option<Tile>) {
        let cell = self.cell(grid, cell);
        self.edit::<Solid>(grid).as_grid_mut().unwrap().set(cell, tile).unwrap();
    }

    /// Where a cell of a grid would be, had that grid not been turned.
    pub fn cell_back(&self, grid: Entity, cell: UVec2) -> UVec2 {
        let (size, falls) =
            (self.get::<Solid>(grid).as_grid().unwrap().size().as_vec2(), self.view.falls);
        (falls.to_body(cell.as_vec2() + 0.5 - 0.5 * size) + 0.5 * falls.turn_size(size)).as_uvec2()
    }

    /// A long floor with its top at 0.
    pub fn floor(&mut self) -> Entity {
        self.block([-5000.0, -16.0, 5000.0, 0.0])
    }

    /// A 12 × 24 character with its feet here.
    pub fn character(&mut self, x: f32, feet: f32) -> Entity {
        self.spawn((Character, self.view.body(12.0, 24.0), self.view.at(x, feet + STANDING)))
    }

    /// A character that stands at the origin, on a long floor.
    pub fn standing_character(&mut self) -> Entity {
        self.floor();
        let character = self.character(0.0, 0.0);
        self.tick(1);
        character
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.view.back(self.get::<Position>(entity).0) - self.view.origin
    }

    pub fn feet(&self, character: Entity) -> f32 {
        self.position(character).y - STANDING
    }

    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.view.back(self.get::<Velocity>(entity).0)
    }

    pub fn set_velocity(&mut self, entity: Entity, x: f32, y: f32) {
        self.edit::<Velocity>(entity).0 = self.view.vector(x, y);
    }

    pub fn is_grounded(&self, entity: Entity) -> bool {
        self.get::<Grounded>(entity).is_grounded()
    }

    pub fn steer(&mut self, character: Entity, x: f32, y: f32) {
        let movement = vec2(x * self.view.mirror, y);
        self.edit::<Intent>(character).set_movement(movement);
    }

    pub fn hold_jump(&mut self, character: Entity, held: bool) {
        self.edit::<Intent>(character).set_jump(held);
    }

    pub fn tap_jump(&mut self, character: Entity) {
        self.hold_jump(character, true);
        self.hold_jump(character, false);
    }

    pub fn tap_dash(&mut self, character: Entity) {
        self.edit::<Intent>(character).set_dash(true);
        self.edit::<Intent>(character).set_dash(false);
    }

    pub fn hold(&mut self, character: Entity, button: ActionButton, held: bool) {
        self.edit::<Intent>(character).set_button(button, held);
    }

    pub fn zone(&mut self, zone: Zone, edges: [f32; 4]) -> Entity {
        let (solid, place) = self.view.block(edges);
        self.spawn((
            Sensor::rectangle(solid.bounds().width(), solid.bounds().height()),
            zone,
            place,
        ))
    }

    pub fn key(&mut self, key_code: KeyCode, is_down: bool) {
        self.world().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Unidentified(NativeKey::Unidentified),
            state: if is_down { ButtonState::Pressed } else { ButtonState::Released },
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    pub fn tick_length(&self) -> Duration {
        self.app.world().resource::<Time<Fixed>>().timestep()
    }

    pub fn ticks_in(&self, seconds: f32) -> usize {
        (seconds / self.tick_length().as_secs_f32()).round() as usize
    }

    /// Runs frames of one tick each.
    pub fn tick(&mut self, count: usize) {
        for _ in 0..count {
            self.frame(self.tick_length());
        }
    }

    pub fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    pub fn play(&mut self, seconds: f32) {
        self.tick(self.ticks_in(seconds));
    }

    /// Plays, and takes a reading after each tick.
    pub fn trace<T>(&mut self, seconds: f32, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let ticks = 0..self.ticks_in(seconds);
        let tick_and_read = |_| {
            self.tick(1);
            read(self)
        };
        ticks.map(tick_and_read).collect()
    }

    /// Plays, and returns the highest that a character's feet get.
    pub fn peak(&mut self, character: Entity, seconds: f32) -> f32 {
        self.trace(seconds, |game| game.feet(character)).into_iter().fold(f32::MIN, f32::max)
    }

    /// Plays until the condition holds, which must be within ten seconds.
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..self.ticks_in(10.0) {
            self.tick(1);
            if is_done(self) {
                return;
            }
        }
        panic!("it never happened");
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
