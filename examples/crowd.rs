//! Thousands of characters that all obey the sliders. `cargo run --release --example crowd [COUNT]`

use bevy::{platform::time::Instant, prelude::*};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;

const WIDTH: f32 = 1800.0;
const FLOORS: usize = 6;
const STOREY: f32 = 220.0;

#[derive(Component)]
struct Runner {
    heading: f32,
    /// Between its jumps.
    seconds: f32,
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    milliseconds: f32,
}

fn main() {
    let tick = PlatformerSystems::Tick;
    App::new()
        .add_plugins((DefaultPlugins, PlatformerPlugin::default(), TuningPanelPlugin::default()))
        .insert_resource(Stopwatch { started: Instant::now(), milliseconds: 0.0 })
        .add_systems(Startup, (build_floors, spawn_crowd))
        .add_systems(FixedUpdate, (start.before(tick), stop.after(tick)))
        .add_systems(FixedUpdate, run.in_set(PlatformerSystems::Input))
        .add_systems(Update, show_time)
        .run();
}

fn build_floors(mut commands: Commands) {
    let height = FLOORS as f32 * STOREY;
    commands.spawn((
        Camera2d,
        Transform::from_xyz(340.0, 0.5 * height, 0.0).with_scale(vec3(2.0, 2.0, 1.0)),
    ));
    commands.spawn((
        Text2d::default(),
        TextFont::from_font_size(44.0),
        Transform::from_xyz(0.0, height + 10.0, 1.0),
    ));
    let mut block = |size: Vec2, x: f32, y: f32| {
        let sprite = Sprite::from_color(Color::srgb(0.45, 0.35, 0.3), size);
        commands.spawn((Solid::rectangle(size.x, size.y), sprite, Transform::from_xyz(x, y, 0.0)));
    };
    for floor in 0..FLOORS {
        let y = floor as f32 * STOREY;
        block(vec2(WIDTH, 16.0), 0.0, y);
        block(vec2(32.0, 48.0), 250.0 * floor as f32 - 600.0, y + 32.0);
    }
    for side in [-0.5, 0.5] {
        block(vec2(16.0, 8.0 * height), side * WIDTH, 0.0);
    }
}

fn spawn_crowd(mut commands: Commands) {
    let count = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(5_000);
    commands.spawn_batch((0..count).map(move |number: usize| {
        let share = number as f32 / count as f32;
        let place =
            vec3(0.95 * WIDTH * (share - 0.5), (number % FLOORS) as f32 * STOREY + 90.0, 0.0);
        let heading = if number % 7 < 4 { 1.0 } else { -1.0 };
        (
            Runner { heading, seconds: 1.0 + (number % 101) as f32 / 50.0 },
            Character,
            Body::new(8.0, 12.0),
            Sprite::from_color(Color::hsl(360.0 * share, 0.7, 0.65), vec2(8.0, 12.0)),
            Transform::from_translation(place),
        )
    }));
}

fn run(time: Res<Time>, mut crowd: Query<(&mut Runner, &Position, &mut Intent)>) {
    for (mut runner, position, mut intent) in &mut crowd {
        if position.x * runner.heading > 0.48 * WIDTH {
            runner.heading = -runner.heading;
        }
        intent.set_movement(vec2(runner.heading, 0.0));
        intent.set_jump(time.elapsed_secs() % runner.seconds < 0.4);
    }
}

fn start(mut stopwatch: ResMut<Stopwatch>) {
    stopwatch.started = Instant::now();
}

fn stop(mut stopwatch: ResMut<Stopwatch>) {
    let last = 1e3 * stopwatch.started.elapsed().as_secs_f32();
    stopwatch.milliseconds += 0.05 * (last - stopwatch.milliseconds);
}

fn show_time(stopwatch: Res<Stopwatch>, crowd: Query<&Runner>, mut text: Single<&mut Text2d>) {
    text.0 = format!("{} characters: {:.2} ms a tick", crowd.count(), stopwatch.milliseconds);
}
