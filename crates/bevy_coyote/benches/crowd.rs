//! Times a whole `App::update` for a crowd of characters that run and jump. One unit is one tile.
//!
//! `cargo bench -p bevy_coyote --bench crowd [-- CHARACTERS...]`

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::prelude::*;

const WARM_UP_TICKS: usize = 60;
const TIMED_TICKS: usize = 240;

#[derive(Component)]
struct Number(usize);

#[derive(Resource, Default)]
struct Counts {
    ticks: usize,
    jumps: usize,
}

fn main() {
    let mut crowds: Vec<usize> = std::env::args().filter_map(|arg| arg.parse().ok()).collect();
    if crowds.is_empty() {
        crowds = vec![1, 1_000, 10_000, 100_000];
    }
    println!("| characters | a tick, µs | a character, ns | jumps each |\n|--:|--:|--:|--:|");
    for characters in crowds {
        let (tick, jumps) = measure(characters);
        let micros = tick.as_secs_f64() * 1e6;
        let (each, jumps) = (1e3 * micros / characters as f64, jumps as f64 / characters as f64);
        println!("| {characters} | {micros:.0} | {each:.0} | {jumps:.1} |");
    }
}

/// The median tick, and the number of jumps.
fn measure(characters: usize) -> (Duration, usize) {
    let mut app = scene(characters);
    let time_a_tick = |_| {
        let start = Instant::now();
        app.update();
        start.elapsed()
    };
    // The first update runs no tick.
    let mut times: Vec<_> = (0..=WARM_UP_TICKS + TIMED_TICKS).map(time_a_tick).collect();
    let times = &mut times[WARM_UP_TICKS + 1..];
    times.sort();

    let world = app.world_mut();
    let jumps = world.resource::<Counts>().jumps;
    assert!((2 * characters..=4 * characters).contains(&jumps), "{jumps} jumps");
    assert!(world.query::<&Position>().iter(world).all(|position| position.y > 0.0));
    (times[TIMED_TICKS / 2], jumps)
}

fn scene(characters: usize) -> App {
    let mut tuning = Tuning::default().scaled_to(1.0);
    (tuning.body.gravity, tuning.body.max_fall_speed) = (60.0, 30.0);
    tuning.jump.power = JumpPower::Speed(18.0);
    tuning.run.speed = 8.0;
    [tuning.run.acceleration, tuning.run.braking, tuning.run.turning] = [f32::INFINITY; 3];
    tuning.run.air_control = 1.0;

    let mut app = App::new();
    // On two cores, Bevy's default leaves one thread for computing.
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.compute.min_threads = 2;
    app.add_plugins((MinimalPlugins.set(pools), PlatformerPlugin::default()))
        .insert_resource(DefaultTuning(tuning))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Counts>()
        .add_systems(FixedUpdate, play.in_set(PlatformerSystems::Input));

    let mut block = |left: f32, bottom: f32, width: f32, height: f32| {
        let centre = Transform::from_xyz(left + 0.5 * width, bottom + 0.5 * height, 0.0);
        app.world_mut().spawn((Solid::rectangle(width, height), centre));
    };
    block(0.0, 0.0, 1.0, 64.0);
    block(255.0, 0.0, 1.0, 64.0);
    for y in (0..8).map(|floor| 8.0 * floor as f32) {
        block(1.0, y, 254.0, 1.0);
        (1..=15).for_each(|index| block(16.0 * index as f32, y + 1.0, 1.0, 1.0));
    }
    app.world_mut().spawn_batch((0..characters).map(|number| {
        let x = 2.0 + 252.0 * (number as f32 + 0.5) / characters as f32;
        let place = Transform::from_xyz(x, 8.0 * (number % 8) as f32 + 3.0, 0.0);
        (Number(number), Character, Body::new(0.75, 1.5), place)
    }));
    app
}

fn play(
    mut counts: ResMut<Counts>,
    mut jumps: MessageReader<Jumped>,
    mut characters: Query<(&Number, &mut Intent)>,
) {
    for (number, mut intent) in &mut characters {
        let time = counts.ticks + 7 * number.0;
        intent.set_movement(if (time / 120).is_multiple_of(2) { Vec2::X } else { Vec2::NEG_X });
        intent.set_jump(time % 90 < 20);
    }
    counts.ticks += 1;
    counts.jumps += jumps.read().count();
}
