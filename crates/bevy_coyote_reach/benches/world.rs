//! The time and memory that checking a world takes: `cargo bench -p bevy_coyote_reach --bench world`

#[path = "../tests/reach/blueprint.rs"]
mod blueprint;

use std::time::Instant;

use bevy_coyote_reach::{Checker, SearchOptions, Verdict};
use blueprint::{Below, Blueprint, Cell, Side};

const TUNING: &str = "jump.air_jumps = 1\ndash.enabled = true\nwall_jump.enabled = true";

/// One winding way from the bottom row to the top. Each of its seven pickups lies before the passage
/// that needs it, and the first key can be wasted on a cellar.
fn winding(width: usize, rows: usize, seed: u64) -> Blueprint {
    let mut cells = vec![Cell::default(); width * rows];
    let floors = (0..rows).rev().map(|row| {
        let mut rooms: Vec<usize> = (row * width..(row + 1) * width).collect();
        if (rows - row).is_multiple_of(2) {
            rooms.reverse();
        }
        rooms
    });
    // The first room of the bottom row is left as the cellar.
    let way: Vec<usize> = floors.flatten().skip(1).collect();
    cells[(rows - 1) * width].side = Side::Door("red", true);
    for (step, pair) in way.windows(2).enumerate() {
        match pair[0].abs_diff(pair[1]) {
            1 => cells[pair[0].min(pair[1])].side = Side::Open,
            _ => cells[pair[1]].below = Below::Stairs,
        }
        (cells[pair[0]].has_checkpoint, cells[pair[0]].has_thorn) = (step % 4 == 3, step % 3 == 2);
    }
    cells[(rows - 2) * width].below = Below::Hole;
    let passages: Vec<_> =
        way.windows(2).enumerate().filter(|(_, pair)| pair[0].abs_diff(pair[1]) == 1).collect();
    for (number, gift) in
        ["red", "dash", "green", "air_jump", "blue", "wall_jump", "gold"].into_iter().enumerate()
    {
        let (step, pair) = passages[(2 * number + 1) * passages.len() / 14];
        cells[way[step - 1]].gives = Some(gift);
        cells[pair[0].min(pair[1])].side = match gift {
            "dash" => Side::Spikes,
            "air_jump" | "wall_jump" => Side::High { step_is_left: pair[0] > pair[1] },
            key => Side::Door(key, true),
        };
    }
    cells[way[way.len() - 1]].has_goal = true;
    Blueprint { width, cells, start: way[0], clutter: Some(seed) }
}

fn main() {
    println!("rooms  seed  locks       ticks  verdict  locks  needs  jumps  seconds  peak memory");
    for (width, rows) in [(5, 4), (20, 10)] {
        for seed in 0..5 {
            let (game, mut options) =
                (winding(width, rows, seed).game(TUNING), SearchOptions::default());
            options.budget *= (width * rows).div_ceil(10) as u64;
            let (start, mut last) = (Instant::now(), Instant::now());
            let mut lap = || std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
            let mut checker = Checker::new(game, options);
            assert_eq!(checker.verdict(), Verdict::Completable);
            let verdict = lap();
            let (count, locks) = (checker.soft_locks().unwrap().len(), lap());
            let (_, needs) = (checker.needs(&checker.unlocks()).unwrap(), lap());
            let route = checker.playthrough().unwrap().route.clone();
            let (_, jumps) = (checker.jumps(&route), lap());
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            println!(
                "{:>5}  {seed:>4}  {count:>5}  {:>10}  {verdict:>7.2}  {locks:>5.2}  {needs:>5.2}  {jumps:>5.2}  {:>7.2}  {}",
                width * rows,
                checker.ticks_simulated(),
                start.elapsed().as_secs_f32(),
                status
                    .lines()
                    .find_map(|line| line.strip_prefix("VmHWM:"))
                    .unwrap_or("unknown")
                    .trim(),
            );
        }
    }
}
