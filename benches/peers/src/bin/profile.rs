//! Where a tick of 10,000 characters goes, and what it would cost with no physics at all.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_coyote::PlatformerSystems::{self, *};
use peers::{coyote, scene::*, trial};

const CROWD: usize = 10_000;
const SETS: [PlatformerSystems; 9] =
    [Input, Prepare, Jump, Friction, Gravity, Clamp, Integrate, FloorResolve, Messages];

/// When each part of a tick ended.
#[derive(Resource, Default)]
struct Laps(Vec<Instant>);

fn main() {
    let [crowd, hard, game] = Scene::ALL.map(parts);
    println!("| part of a tick, µs | crowd | hard | game |\n|---|--:|--:|--:|");
    let sets = SETS.iter().chain([&Interpolate]).map(|set| match set {
        Messages => "`Sensors` and `Messages`".to_owned(),
        set => format!("`{set:?}`"),
    });
    let names = sets.chain(["the rest of the frame".to_owned()]);
    for (part, name) in names.enumerate() {
        let [crowd, hard, game] = [&crowd, &hard, &game].map(|scene| scene[part].as_micros());
        println!("| {name} | {crowd} | {hard} | {game} |");
    }

    let mut app = trial::empty_app();
    app.add_systems(FixedUpdate, slide_about).world_mut().spawn_batch(starts(CROWD));
    let least = trial::run(app).tick.as_micros();
    println!("\nWith no plugin, adding each character's input to its Transform takes {least} µs.");
}

fn parts(scene: Scene) -> Vec<Duration> {
    let lap = |mut laps: ResMut<Laps>| laps.0.push(Instant::now());
    let mut app = trial::empty_app();
    coyote::set_up(&mut app, &scene.pieces(), CROWD);
    scene.dress(&mut app);
    for pair in SETS.windows(2) {
        app.add_systems(FixedUpdate, lap.after(pair[0]).before(pair[1]));
    }
    app.init_resource::<Laps>()
        .add_systems(FixedFirst, lap)
        .add_systems(FixedUpdate, lap.after(Messages))
        .add_systems(RunFixedMainLoop, lap.after(Interpolate));

    let mut app = trial::ready(app);
    let mut parts = vec![Vec::new(); SETS.len() + 2];
    for _ in 0..trial::TICKS {
        app.insert_resource(Laps::default());
        let whole = trial::time_a_tick(&mut app);
        let laps = &app.world().resource::<Laps>().0;
        let rest = whole - (laps[laps.len() - 1] - laps[0]);
        let times = laps.windows(2).map(|pair| pair[1] - pair[0]).chain([rest]);
        parts.iter_mut().zip(times).for_each(|(part, time)| part.push(time));
    }
    parts.into_iter().map(trial::median).collect()
}

fn slide_about(tick: Res<peers::scene::Tick>, mut characters: Query<(&Number, &mut Transform)>) {
    for (number, mut place) in &mut characters {
        let (direction, is_held) = number.input(&tick);
        place.translation += vec3(direction, f32::from(is_held), 0.0);
    }
}
