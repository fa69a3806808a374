//! `coyote sim`

use std::{io::Write, path::PathBuf};

use bevy_coyote::{Actor, Body, Replay, Rules, TickEvents, ZoneTouch, step};

use crate::{
    failure::{Failure, Result},
    files,
    setup::{Options, tell_warnings},
};

/// Plays a replay in a level, and prints a row of CSV for each tick
///
/// Row 0 is the state at the spawn. Shuttles run and springs act. Touching a hazard or a goal is
/// listed under `events`, and ends nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or an LDtk project
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// A replay, or - for standard input. Its header stands in for --hz, --size and --spawn
    #[arg(long, value_name = "REPLAY")]
    inputs: PathBuf,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  coyote sim cave.tmx --inputs run.replay --tuning player.tuning.toml
  printf '30 right\\n12 right jump\\n20\\n' | coyote sim cave.tmx --inputs - --preset arcade --hz 30";

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let file = args.options.open(&args.path)?;
    let level = file.level(args.options.level.as_deref())?;
    let mut replay = Replay::from_text(files::read(&args.inputs, Replay::MAX_FILE_BYTES)?)
        .map_err(|error| Failure::in_file(&args.inputs, error))?;
    let setup = args.options.setup(level, &replay)?;
    let start = setup.start_in(&file)?;
    tell_warnings(&file, level);

    let (mut solids, zones) = (level.to_solids(), level.to_zones());
    let rules = Rules::new(&setup.tuning, setup.tick);
    (replay.size, replay.start, replay.abilities) = (None, None, setup.abilities);
    let mut actor = replay.actor(Body::new(setup.size.x, setup.size.y), start);
    replay.wind_on(&mut solids, setup.tick);

    writeln!(out, "tick,x,y,vx,vy,grounded,state,events")?;
    let mut at_spawn = actor.clone();
    at_spawn.settle(&rules, &solids);
    write_row(out, 0, &at_spawn, &[])?;
    for (tick, intent) in (1..).zip(replay.intents()) {
        actor.intent = intent;
        solids.advance(setup.tick);
        let mut events = names_of(step(&mut actor, &rules, &solids));
        let own_events = events.len();
        zones.sense(&mut actor, |ZoneTouch { zone, .. }| events.push(zone.name()));
        events[own_events..].sort_unstable();
        events.dedup();
        write_row(out, tick, &actor, &events)?;
    }
    Ok(())
}

fn names_of(events: TickEvents) -> Vec<&'static str> {
    let all = [
        ("jumped", events.jumped.is_some()),
        ("dashed", events.dashed.is_some()),
        ("landed", events.landed.is_some()),
        ("crushed", events.crushed_by.is_some()),
        ("stuck", events.got_stuck),
    ];
    all.into_iter().filter(|(_, happened)| *happened).map(|(name, _)| name).collect()
}

fn write_row(out: &mut impl Write, tick: u32, actor: &Actor, events: &[&str]) -> Result<()> {
    // Adding zero turns -0 into 0.
    let ([x, y], [vx, vy]) =
        ((actor.position.0 + 0.0).to_array(), (actor.velocity.0 + 0.0).to_array());
    let grounded = u8::from(actor.grounded.is_grounded());
    let state = actor.movement_state().unwrap_or_default().name();
    Ok(writeln!(out, "{tick},{x},{y},{vx},{vy},{grounded},{state},{}", events.join(" "))?)
}
