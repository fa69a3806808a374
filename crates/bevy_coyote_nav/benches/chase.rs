//! The time that a graph takes, and what chasers add to a tick:
//! `cargo bench -p bevy_coyote_nav --bench chase`

#[expect(dead_code, reason = "the benchmark uses a part of it")]
#[path = "../tests/nav/game.rs"]
mod game;
#[path = "../../bevy_coyote_reach/tests/reach/level.rs"]
mod level;

use std::time::{Duration, Instant};

use game::*;

const SIZE: UVec2 = uvec2(100, 40);
const CHASERS: usize = 500;
const TICKS: usize = 3000;

/// The time that the navigation systems took in each tick.
#[derive(Resource)]
struct Times(Instant, Vec<Duration>);

fn game_of(seed: u64, shuttles: u32, tuning: &Tuning) -> (Game, Entity) {
    let (course, mut game) =
        (level::random_level(seed, SIZE, shuttles, tuning), Game::new(tuning.clone()));
    game.add_course(&course.solids, &course.zones);
    let start = |mut times: ResMut<Times>| times.0 = Instant::now();
    let stop = |mut times: ResMut<Times>| {
        let time = times.0.elapsed();
        times.1.push(time);
    };
    let systems =
        (start.in_set(PlatformerSystems::Input), stop.in_set(PlatformerSystems::MoveSolids));
    game.insert_resource(Times(Instant::now(), Vec::new())).add_systems(FixedUpdate, systems);
    let player = game.character(course.actor.position.0, Navigator::default());
    (game, player)
}

/// The sum, the 99th percentile and the longest, in milliseconds.
fn take_times(game: &mut Game) -> [f32; 3] {
    let mut times = std::mem::take(&mut game.world_mut().resource_mut::<Times>().1);
    times.sort();
    [times.iter().sum(), times[times.len() * 99 / 100], times[times.len() - 1]]
        .map(|time: Duration| 1e3 * time.as_secs_f32())
}

/// The player goes to another place every few seconds, and chasers start all over the level.
fn chase(game: &mut Game, player: Entity, seed: u64) -> f32 {
    let places: Vec<Vec2> = game.navigation().graphs().flat_map(NavGraph::places).collect();
    let (mut random, mut busy) = (fastrand::Rng::with_seed(seed), 0);
    let mut anywhere = || places[random.usize(..places.len())];
    let chasers: Vec<Entity> =
        (0..CHASERS).map(|_| game.character(anywhere(), Destination::entity(player))).collect();
    for tick in 0..TICKS {
        if tick % 400 == 0 {
            game.insert(player, Destination::point(anywhere()));
        }
        // Otherwise they would soon all be in one place.
        if tick % 2 == 0 {
            game.world_mut()
                .commands()
                .entity(chasers[tick / 2 % CHASERS])
                .queue(Teleport::to(anywhere()));
        }
        game.update();
        busy += chasers.iter().filter(|&&one| game.get::<Velocity>(one).0 != Vec2::ZERO).count();
    }
    busy as f32 / (CHASERS * TICKS) as f32
}

fn main() {
    println!("                        graph                         {CHASERS} chasers, ms a tick");
    println!("moves         seed  places  ticks  seconds  longest ms   mean    99 %  moving");
    let (plain, all) = (Tuning::default(), level::all_moves());
    for (name, tuning, shuttles) in
        [("run and jump", &plain, 0), ("with shuttles", &plain, 8), ("all, shuttles", &all, 8)]
    {
        for seed in 0..5 {
            let (mut game, player) = game_of(seed, shuttles, tuning);
            let ticks = game.survey();
            let [building, _, longest] = take_times(&mut game);
            let places = game.navigation().graphs().flat_map(NavGraph::places).count();
            let moving = chase(&mut game, player, seed);
            let [chasing, high, _] = take_times(&mut game);
            println!(
                "{name:<13} {seed:>4}  {places:>6} {ticks:>6}  {:>7.2}  {longest:>10.1} {:>6.2}  {high:>6.2}  {:>4.0} %",
                building / 1e3,
                chasing / TICKS as f32,
                100.0 * moving,
            );
        }
    }
}
