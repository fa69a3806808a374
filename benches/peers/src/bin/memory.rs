//! bevy_coyote's memory, and its allocations in a steady tick. Counting them slows a program, so
//! this is one of its own.

use std::alloc::System;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};
use bevy_coyote::prelude::*;
use peers::{coyote, scene::*, trial};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Long enough for every list to have grown to its full size.
const WARM_UP_TICKS: usize = 3_000;

fn main() {
    // Bevy allocates for each task that it hands to another thread.
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());

    println!("| characters | bytes each |\n|--:|--:|");
    let level = bytes_with(1);
    for characters in [10_000, 100_000] {
        println!("| {characters} | {} |", (bytes_with(characters) - level) / characters);
    }

    println!("\n| scene, with 1,000 characters | allocations in 600 ticks |\n|---|--:|");
    let mut busy = app(Scene::Hard, 1_000);
    for x in (0..20).map(|index| 10.0 + 12.0 * index as f32) {
        let at = |y: f32| Transform::from_xyz(x, y, 0.0);
        busy.world_mut().spawn((Crate, Body::new(1.0, 1.0), at(2.5)));
        busy.world_mut().spawn((Sensor::rectangle(1.0, 1.0), at(10.0)));
    }
    let scenes = [
        ("crowd", app(Scene::Crowd, 1_000)),
        ("game", app(Scene::Game, 1_000)),
        ("hard", app(Scene::Hard, 1_000)),
        ("hard, with 20 crates and 20 sensors", busy),
    ];
    for (name, app) in scenes {
        println!("| {name} | {} |", allocations(app));
    }
}

fn app(scene: Scene, characters: usize) -> App {
    let mut app = trial::empty_app();
    coyote::set_up(&mut app, &scene.pieces(), characters);
    scene.dress(&mut app);
    app
}

fn bytes_with(characters: usize) -> usize {
    let region = Region::new(ALLOCATOR);
    let mut app = trial::ready(app(Scene::Crowd, characters));
    (0..100).for_each(|_| app.update());
    let change = region.change();
    change.bytes_allocated - change.bytes_deallocated
}

#[derive(Resource, Default)]
struct Count(isize);

/// Those from the start of the tick to the end of interpolation, which is all of our systems.
fn allocations(mut app: App) -> isize {
    let so_far = || (ALLOCATOR.stats().allocations + ALLOCATOR.stats().reallocations) as isize;
    let begin = move |mut count: ResMut<Count>| count.0 -= so_far();
    let end = move |mut count: ResMut<Count>| count.0 += so_far();
    app.init_resource::<Count>().add_systems(
        RunFixedMainLoop,
        (
            begin.before(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            end.after(RunFixedMainLoopSystems::AfterFixedMainLoop),
        ),
    );
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let mut app = trial::ready(app);
    (0..WARM_UP_TICKS).for_each(|_| app.update());
    app.insert_resource(Count(0));
    (0..600).for_each(|_| app.update());
    app.world().resource::<Count>().0
}
