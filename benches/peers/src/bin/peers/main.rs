//! Times each engine on the same scenes, in one run.

mod avian;
mod rapier;
mod tnua;

use std::process::ExitCode;

use bevy::prelude::*;
use clap::Parser;
use peers::{coyote, scene::*, trial};

const ENGINES: [(&str, fn(&mut App, &[Piece], usize)); 4] = [
    ("coyote", coyote::set_up),
    ("avian", avian::set_up),
    ("rapier", rapier::set_up),
    ("tnua", tnua::set_up),
];

/// Times a whole App::update on bevy_coyote, Avian, Rapier and Tnua.
#[derive(Parser)]
struct Cli {
    /// Prints a list of scene, engine, characters and tick_us, in place of the table
    #[arg(long)]
    json: bool,
    /// Says on standard error what work each engine was seen to do
    #[arg(long)]
    work: bool,
    /// The sizes of crowd
    #[arg(default_values_t = [1, 1_000, 10_000], value_parser = clap::value_parser!(u32).range(1..))]
    characters: Vec<u32>,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let (mut list, mut status) = (Vec::new(), ExitCode::SUCCESS);
    let print = |line: String| {
        if !cli.json {
            println!("{line}");
        }
    };
    let names = ENGINES.map(|(name, _)| name).join(" | ");
    print(format!("| scene | characters | empty app | {names} | lead |"));
    print("|---|--:|--:|--:|--:|--:|--:|--:|".to_owned());
    for scene in Scene::ALL {
        for characters in cli.characters.iter().map(|&count| count as usize) {
            let ticks = ENGINES.map(|(engine, set_up)| {
                let mut app = trial::empty_app();
                set_up(&mut app, &scene.pieces(), characters);
                scene.dress(&mut app);
                let trial::Trial { tick, work } = trial::run(app);
                let case = format!("{engine}, {characters} in {}", scene.name());
                if !work.is_done(scene, characters) {
                    eprintln!("error: {case}, did not do the work: {work:.1?}");
                    status = ExitCode::FAILURE;
                } else if cli.work {
                    eprintln!("{case}: {work:.1?}");
                }
                let tick_us = tick.as_nanos() as f64 / 1e3;
                list.push(serde_json::json!({
                    "scene": scene.name(), "engine": engine, "characters": characters, "tick_us": tick_us,
                }));
                tick_us
            });
            let mut empty = trial::empty_app();
            empty.world_mut().spawn_batch(starts(characters));
            scene.dress(&mut empty);
            let empty = trial::run(empty).tick.as_secs_f64() * 1e6;
            let lead = ticks[1..].iter().copied().fold(f64::MAX, f64::min) / ticks[0];
            let ticks = ticks.map(|tick| format!("{tick:.0}")).join(" | ");
            print(format!(
                "| {} | {characters} | {empty:.0} | {ticks} | {lead:.1} × |",
                scene.name()
            ));
        }
    }
    print("\nMicroseconds a tick. The lead is over the fastest peer.".to_owned());
    if cli.json {
        println!("{:#}", serde_json::Value::from(list));
    }
    status
}
