//! The time that the whole map of a 100 × 40 level takes: `cargo bench -p bevy_coyote_reach --bench map`

#[path = "../tests/reach/level.rs"]
mod level;

use std::time::Instant;

use bevy::prelude::*;
use bevy_coyote::Tuning;
use bevy_coyote_reach::Search;

fn main() {
    println!("moves         seed  reached      ticks  seconds");
    for (name, tuning, shuttles) in
        [("run and jump", Tuning::default(), 0), ("all, shuttles", level::all_moves(), 8)]
    {
        for seed in 0..5 {
            let course = level::random_level(seed, uvec2(100, 40), shuttles, &tuning);
            let start = Instant::now();
            let reach = Search::new(course, default()).finish();
            let seconds = start.elapsed().as_secs_f32();
            assert!(reach.is_complete());
            let (all, ticks) = (reach.footholds(), reach.ticks_simulated());
            let reached = all.iter().filter(|foothold| foothold.is_reached).count();
            println!(
                "{name:<13} {seed:>4}  {reached:>3}/{:<3} {ticks:>10}  {seconds:>7.2}",
                all.iter().filter(|foothold| !foothold.is_walled_off).count()
            );
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "{}",
        status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or("peak memory unknown")
    );
}
