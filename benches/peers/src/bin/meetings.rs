//! How the time of sensors, crates and queries grows with ten times the bodies.

use std::hint::black_box;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use peers::{coyote, scene::*, trial};

const COUNTS: [usize; 2] = [1_000, 10_000];
/// From one body to the next along the floor.
const PITCH: f32 = 3.0;

type Build = fn(&mut App, usize);

fn main() {
    let scenes: [(&str, Build); 10] = [
        ("running characters", runners),
        ("the same, with a coin for each", coins),
        ("the same, and a kill zone as wide as the level", kill_zone),
        ("running characters, in one lake", lake),
        ("running characters that each make two queries for bodies", queries),
        ("running characters that push softly", soft_pushers),
        ("characters that sense each other, in a tower", tower),
        ("crates at rest, side by side", |app, count| crates(app, count, 1)),
        ("crates at rest, in stacks of ten", |app, count| crates(app, count, 10)),
        ("running characters, of which each tenth has a crate to push", pushers),
    ];
    let app = |build: Build, count: usize| {
        let mut app = trial::empty_app();
        coyote::set_up(&mut app, &[], 0);
        build(&mut app, count);
        (trial::ready(app), Vec::new())
    };
    let mut scenes = scenes.map(|(name, build)| (name, COUNTS.map(|count| app(build, count))));
    // They take turns, so that a busy moment on the machine hits them all alike.
    for _ in 0..trial::TICKS / 20 {
        for (app, times) in scenes.iter_mut().flat_map(|(_, apps)| apps) {
            times.extend((0..20).map(|_| trial::time_a_tick(app)));
        }
    }

    println!("| scene | 1,000 bodies, µs | 10,000, µs | times |\n|---|--:|--:|--:|");
    for (name, apps) in scenes {
        let [few, many] = apps.map(|(_, times)| trial::median(times));
        let times = many.div_duration_f32(few);
        println!("| {name} | {} | {} | {times:.1} |", few.as_micros(), many.as_micros());
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn along(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 - 0.5 * count as f32) * PITCH)
}

fn width(count: usize) -> f32 {
    PITCH * count as f32 + 100.0
}

fn floor(app: &mut App, count: usize) {
    app.world_mut().spawn((Solid::rectangle(width(count), 1.0), at(0.0, -0.5)));
}

fn runners_with(app: &mut App, count: usize, extra: impl Bundle + Clone) {
    floor(app, count);
    for (index, x) in along(count).enumerate() {
        let body = Body::new(SIZE.x, SIZE.y);
        app.world_mut().spawn((
            Number::new(index),
            Character,
            body,
            at(x, 0.5 * SIZE.y),
            extra.clone(),
        ));
    }
}

fn runners(app: &mut App, count: usize) {
    runners_with(app, count, ());
}

fn soft_pushers(app: &mut App, count: usize) {
    runners_with(app, count, SoftPush::default());
}

fn coins(app: &mut App, count: usize) {
    runners(app, count);
    app.world_mut().spawn_batch(along(count).map(|x| (Sensor::rectangle(0.5, 0.5), at(x, 1.5))));
}

fn kill_zone(app: &mut App, count: usize) {
    coins(app, count);
    app.world_mut().spawn((Sensor::rectangle(width(count), 2.0), Zone::Hazard, at(0.0, -5.0)));
}

fn lake(app: &mut App, count: usize) {
    runners(app, count);
    app.world_mut().spawn((Sensor::rectangle(width(count), 40.0), Zone::Water, at(0.0, 10.0)));
}

fn queries(app: &mut App, count: usize) {
    let ask = |space: SpatialQuery, askers: Query<(Entity, &Position)>| {
        for (asker, position) in &askers {
            let bodies = SpatialFilter::default().with_bodies().without_solids().except(asker);
            black_box(space.cast_ray(position.0, Dir2::X, 20.0, bodies));
            black_box(space.overlaps(position.0, Vec2::splat(4.0), bodies));
        }
    };
    runners(app, count);
    app.add_systems(FixedUpdate, ask.in_set(PlatformerSystems::Input));
}

/// Two on each floor.
fn tower(app: &mut App, count: usize) {
    for y in along(count / 2) {
        app.world_mut().spawn((Solid::rectangle(4.0, 0.5), at(0.0, y - 0.25)));
        for x in [-0.1, 0.1] {
            let body = Body::new(SIZE.x, SIZE.y);
            app.world_mut().spawn((Character, body, Sensor::body(), at(x, y + 0.5 * SIZE.y)));
        }
    }
}

fn crates(app: &mut App, count: usize, height: usize) {
    floor(app, count);
    for (x, level) in along(count / height).flat_map(|x| (0..height).map(move |level| (x, level))) {
        app.world_mut().spawn((Crate, Body::new(1.0, 1.0), at(x / PITCH, 0.5 + level as f32)));
    }
}

fn pushers(app: &mut App, count: usize) {
    runners(app, count);
    for x in along(count).step_by(10) {
        app.world_mut().spawn((Crate, Body::new(1.0, 1.0), at(x + 0.5 * PITCH, 0.5)));
    }
}
