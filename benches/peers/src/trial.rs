//! Times an `App`, and checks from its `Transform`s alone that it did the work.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use crate::scene::*;

const WARM_UP_TICKS: usize = 60;
const TIMED_TICKS: usize = 240;
/// So many are watched on every tick. Watching all would flush the engine's caches.
const MOST_WATCHED: usize = 101;

/// What every engine starts from.
pub fn empty_app() -> App {
    // On two cores, Bevy's default leaves one thread for computing. No scene does any I/O.
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.compute.min_threads = bevy::tasks::available_parallelism();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins.set(pools), TransformPlugin, AssetPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Tick>()
        .add_systems(FixedLast, |mut tick: ResMut<Tick>| tick.0 += 1);
    app
}

/// Runs the first update, which has no tick.
pub fn ready(mut app: App) -> App {
    app.finish();
    app.cleanup();
    app.update();
    app
}

pub fn time_a_tick(app: &mut App) -> Duration {
    let start = Instant::now();
    app.update();
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.drain(..WARM_UP_TICKS);
    times.sort();
    times[times.len() / 2]
}

pub const TICKS: usize = WARM_UP_TICKS + TIMED_TICKS;

pub struct Trial {
    pub tick: Duration,
    pub work: Work,
}

/// Per character, of those that were watched.
#[derive(Default, Debug)]
pub struct Work {
    pub jumps: f32,
    pub distance: f32,
    /// Ticks spent standing on each kind of thing.
    pub on_hills: f32,
    pub on_one_ways: f32,
    pub on_shuttles: f32,
    /// Of all of them.
    pub lost: usize,
}

pub fn run(app: App) -> Trial {
    let mut app = ready(app);
    let mut crowd = app.world_mut().query::<(Entity, &Transform, &Number)>();
    let active = crowd.iter(app.world()).filter(|(.., number)| !number.is_idle);
    let all: Vec<_> = active.map(|(entity, ..)| entity).collect();
    // An odd step visits every floor.
    let step = (all.len() / MOST_WATCHED) | 1;
    let mut paths: Vec<_> = all.into_iter().step_by(step).map(|one| (one, Vec::new())).collect();

    let times = (0..TICKS).map(|_| {
        let time = time_a_tick(&mut app);
        for (entity, path) in &mut paths {
            path.extend(app.world().get::<Transform>(*entity).map(|place| place.translation.xy()));
        }
        time
    });
    let tick = median(times.collect());

    let mut work = Work::default();
    paths.iter().for_each(|(_, path)| work.add(path, 1.0 / paths.len() as f32));
    let is_in_the_level = |place: Vec2| place.y > 0.0 && (0.0..256.0).contains(&place.x);
    let places = crowd.iter(app.world()).map(|(_, place, _)| place.translation.xy());
    work.lost = places.filter(|&place| !is_in_the_level(place)).count();
    Trial { tick, work }
}

impl Work {
    fn add(&mut self, path: &[Vec2], weight: f32) {
        let take_off = 0.7 * JUMP_SPEED / TICKS_A_SECOND as f32;
        for three in path.windows(3) {
            let (before, now) = (three[1] - three[0], three[2] - three[1]);
            self.jumps += weight * f32::from(before.y < take_off && now.y >= take_off);
            self.distance += weight * now.x.abs();
            // An apex is level for a tick, but not for two.
            let is_steady = (now.y - before.y).abs() < 0.005;
            let feet = (three[2].y - 0.5 * SIZE.y).rem_euclid(STOREY);
            let stands_at = |top: f32| f32::from(is_steady && (feet - top).abs() < 0.1);
            self.on_one_ways += weight * stands_at(ONE_WAY_TOP);
            self.on_shuttles += weight * stands_at(SHUTTLE_TOP);
            self.on_hills += weight * f32::from(is_steady && (1.15..1.6).contains(&feet));
        }
    }

    /// One character alone need not meet every kind of thing.
    pub fn is_done(&self, scene: Scene, characters: usize) -> bool {
        let has_met_all = self.on_hills.min(self.on_one_ways).min(self.on_shuttles) > 1.0;
        (2.0..=4.5).contains(&self.jumps)
            && self.distance > 20.0
            && self.lost == 0
            && (scene != Scene::Hard || characters < 100 || has_met_all)
    }
}
