//! Characters against the reach search, on seeded levels:
//! `cargo bench -p bevy_coyote_nav --bench journeys`. `COYOTE_SEEDS=0..10` picks other levels.

#[expect(dead_code, reason = "the benchmark uses a part of it")]
#[path = "../tests/nav/game.rs"]
mod game;
#[expect(dead_code, reason = "the benchmark uses a part of it")]
#[path = "../tests/nav/journeys.rs"]
mod journeys;
#[path = "../../bevy_coyote_reach/tests/reach/level.rs"]
mod level;

use game::*;
use journeys::{Journey, journeys};

fn main() {
    let seeds = std::env::var("COYOTE_SEEDS").unwrap_or("5000..5100".into());
    let (first, end) = seeds.split_once("..").expect("a range, such as 0..10");
    let seeds: Vec<u64> = (first.parse().unwrap()..end.parse().unwrap()).collect();
    let climber = Tuning::from_toml("ladder.enabled = true").unwrap();

    println!("moves                  places  reached  in 1.3 times  time in all  deaths");
    for (name, tuning, shuttles) in [
        ("run, jump and climb", &climber, 0),
        ("with two shuttles", &climber, 2),
        ("all, with two shuttles", &level::all_moves(), 2),
    ] {
        let play = |seeds: &[u64]| -> Vec<Journey> {
            let courses = seeds
                .iter()
                .map(|&seed| level::random_level(seed, uvec2(40, 20), shuttles, tuning));
            courses.flat_map(|course| journeys(&course)).collect()
        };
        let (own, others) = seeds.split_at(seeds.len() / 2);
        let all: Vec<Journey> = std::thread::scope(|scope| {
            let helper = scope.spawn(|| play(others));
            play(own).into_iter().chain(helper.join().unwrap()).collect()
        });
        let times: Vec<_> =
            all.iter().filter_map(|one| Some((one.ticks?, one.search_ticks))).collect();
        let in_time = times.iter().filter(|(own, search)| 10 * own <= 13 * search).count();
        let (own, search) = times.iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let share = |count: usize| 100.0 * count as f32 / all.len() as f32;
        println!(
            "{name:<22} {:>6} {:>6.2} % {:>11.2} % {:>12.2} {:>7}",
            all.len(),
            share(times.len()),
            share(in_time),
            own as f32 / search as f32,
            all.iter().filter(|one| one.is_dead).count(),
        );
    }
}
