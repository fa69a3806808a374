//! How soon a 100 × 40 level has its verdict after a slider moves:
//! `cargo bench -p bevy_coyote_reach --bench slider -- FIRST_SEED`

#[path = "../tests/reach/goal.rs"]
mod goal;
#[path = "../tests/reach/level.rs"]
mod level;

use std::time::Instant;

use bevy::prelude::*;
use bevy_coyote::{Rules, Tuning, tuning::TuningKey};
use bevy_coyote_reach::{Course, Route, Search, Verdict};

const LEVELS: u64 = 8;
/// Each is a key, and what it is multiplied by.
const MOVES: [(&TuningKey, f32); 4] = [
    (&TuningKey::JUMP_HEIGHT, 0.97),
    (&TuningKey::JUMP_HEIGHT, 1.03),
    (&TuningKey::RUN_SPEED, 0.97),
    (&TuningKey::BODY_GRAVITY, 1.03),
];

fn main() {
    let first: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(0);
    println!(
        "| moves | changes | no route | median, ms | 90th percentile | fresh, median | other answer |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, tuning, shuttles) in
        [("run and jump", Tuning::default(), 0), ("all, shuttles", level::all_moves(), 8)]
    {
        let (mut quick, mut fresh, mut lost, mut differing) = (Vec::new(), Vec::new(), 0, 0);
        for seed in first..first + LEVELS {
            let mut course = level::random_level(seed, uvec2(100, 40), shuttles, &tuning);
            let route = goal::add_farthest_goal(&mut course);
            for (key, factor) in MOVES {
                let (mut moved, mut course) = (tuning.clone(), course.clone());
                key.set_nearest(&mut moved, factor * key.get(&tuning).expect("it has a value"));
                course.rules = Rules::new(&moved, course.rules.timestep());
                let (time, verdict, map) = check(&course, Some(&route));
                let (fresh_time, fresh_verdict, fresh_map) = check(&course, None);
                quick.push(time);
                fresh.push(fresh_time);
                lost += usize::from(verdict != Verdict::Completable);
                differing += usize::from((verdict, map) != (fresh_verdict, fresh_map));
            }
        }
        [&mut quick, &mut fresh].into_iter().for_each(|times| times.sort_unstable());
        let count = quick.len();
        let (median, slow, fresh) = (quick[count / 2], quick[count * 9 / 10], fresh[count / 2]);
        println!("| {name} | {count} | {lost} | {median} | {slow} | {fresh} | {differing} |");
    }
}

/// The milliseconds until it shows the verdict that it ends with, that verdict, and its map.
fn check(course: &Course, earlier: Option<&Route>) -> (u128, Verdict, Vec<bool>) {
    let start = Instant::now();
    let mut search =
        earlier.into_iter().fold(Search::new(course.clone(), default()), Search::along);
    let (mut shown, mut time, mut is_over) = (None, 0, false);
    while !is_over {
        is_over = search.advance(10_000);
        if search.verdict_so_far() != shown {
            (shown, time) = (search.verdict_so_far(), start.elapsed().as_millis());
        }
    }
    let reach = search.finish();
    assert_eq!(shown, Some(reach.verdict()));
    (time, reach.verdict(), reach.footholds().iter().map(|foothold| foothold.is_reached).collect())
}
