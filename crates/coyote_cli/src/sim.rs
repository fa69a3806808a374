//! `coyote sim`

use std::{collections::BTreeSet, io::Write, path::PathBuf};

use bevy_coyote::{Actor, MovementState, Outcome, Replay, Rules, progress::Inventory};

use crate::{
    failure::{Failure, Result},
    files,
    setup::{Options, tell_warnings},
};

/// Plays a replay in a level, and prints a row of CSV for each tick
///
/// Row 0 is the state at the spawn. Platforms move, and zones, keys and doors act. Touching a hazard or a goal is
/// listed under `events`, and ends nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or an LDtk project
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// A replay, or - for standard input. Its header stands in for --hz, --size, --spawn and
    /// --gravity
    #[arg(long, value_name = "REPLAY")]
    inputs: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "\
Examples:
  coyote sim cave.tmx --inputs run.replay --tuning player.tuning.toml
  printf '30 right\\n12 right jump\\n20\\n' | coyote sim cave.tmx --inputs - --preset arcade --hz 30";

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let file = args.options.open(&args.path)?;
    let level = file.level(args.options.level.as_deref())?;
    let mut replay = Replay::from_text_with(
        files::read(&args.inputs, Replay::MAX_FILE_BYTES)?,
        &args.options.moves,
    )
    .map_err(|error| Failure::unparsed(&args.inputs, &error))?;
    let setup = args.options.setup(level, &replay)?;
    let start = setup.start_in(&file)?;
    tell_warnings(&file, level);
    args.options.be_strict([(&file, &**level)])?;

    let rules = Rules::new(&setup.tuning, setup.tick);
    let mut world = level.to_simulation(rules);
    (replay.size, replay.start, replay.falls) = (None, None, None);
    replay.abilities = setup.abilities;
    let mut actor = replay.actor(setup.body, start);
    // With an inventory, a pickup is listed only once, so only a level that needs one gets it.
    if level.has_interactions() {
        actor = actor.with_inventory(Inventory::default());
    }
    world.seek(replay.elapsed_ticks);

    writeln!(out, "tick,x,y,vx,vy,grounded,state,events")?;
    let mut at_spawn = actor.clone();
    at_spawn.settle(&world.rules, &world.solids);
    write_row(out, 0, &at_spawn, &[])?;
    for (tick, intent) in (1..).zip(replay.intents()) {
        actor.intent = intent;
        let events = names_of(&world.tick_with(&mut actor));
        write_row(out, tick, &actor, &events)?;
    }
    Ok(())
}

fn names_of(outcome: &Outcome) -> Vec<&'static str> {
    let events = outcome.events;
    let all = [
        ("jumped", events.jumped.is_some()),
        ("dashed", events.dashed.is_some()),
        ("landed", events.landed.is_some()),
        ("crushed", events.crushed_by.is_some()),
        ("stuck", events.got_stuck),
        ("opened", outcome.opened_door),
    ];
    let zones: BTreeSet<_> = outcome.touched().iter().map(|touch| touch.zone.name()).collect();
    let own = all.into_iter().filter(|(_, happened)| *happened).map(|(name, _)| name);
    own.chain(events.moves_used()).chain(zones).collect()
}

fn write_row(out: &mut impl Write, tick: u32, actor: &Actor, events: &[&str]) -> Result<()> {
    // Adding zero turns -0 into 0.
    let ([x, y], [vx, vy]) =
        ((actor.position.0 + 0.0).to_array(), (actor.velocity.0 + 0.0).to_array());
    let grounded = u8::from(actor.grounded.is_grounded());
    let state = actor.movement_state().unwrap_or_default();
    let custom = actor.character_state().and_then(|character| character.shown_move());
    let state = custom.filter(|_| state == MovementState::Custom).unwrap_or(state.name());
    Ok(writeln!(out, "{tick},{x},{y},{vx},{vy},{grounded},{state},{}", events.join(" "))?)
}
