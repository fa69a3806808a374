//! `coyote sim`

use std::{collections::BTreeSet, io::Write, path::PathBuf};

use bevy_coyote::{
    Actor, MovementState, Outcome, Replay, Rules,
    progress::{Inventory, Respawn},
};

use crate::{
    failure::{Failure, Result},
    files,
    project::{Project, Scene},
    setup::Options,
};

/// Plays a replay in a level or a world, and prints a row of CSV for each tick
///
/// Row 0 is the state at the spawn. Platforms move, and zones, keys and doors act. Touching a hazard or a goal is
/// listed under `events`, and ends nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project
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
    let mut replay = Replay::from_text_with(
        files::read(&args.inputs, Replay::MAX_FILE_BYTES)?,
        &args.options.moves,
    )
    .map_err(|error| Failure::unparsed(&args.inputs, &error))?;
    let scene = scene_for(args, &file, &replay)?;
    let setup = args.options.setup(scene, &replay)?;
    let start = setup.start_in(scene)?;
    scene.tell_warnings();
    args.options.be_strict([scene])?;

    let mut world = scene.to_simulation(Rules::new(&setup.tuning, setup.tick));
    (replay.size, replay.start, replay.falls) = (None, None, None);
    replay.abilities = setup.abilities;
    let mut actor = replay.actor(setup.body, start);
    // With an inventory, a pickup is listed only once, so only a level that needs one gets it.
    if scene.is_game() {
        actor = actor.with_inventory(Inventory::default()).with_respawn(Respawn::default());
    }
    world.seek(replay.elapsed_ticks);

    writeln!(out, "tick,x,y,vx,vy,grounded,state,events")?;
    let mut at_spawn = actor.clone();
    at_spawn.settle(&world.rules, &world.solids);
    write_row(out, 0, &at_spawn, &[])?;
    for (tick, intent) in (1..).zip(replay.intents()) {
        actor.intent = intent;
        let events = names_of(&world.tick_with(&mut actor));
        actor.abilities = actor.abilities & !setup.locked;
        write_row(out, tick, &actor, &events)?;
    }
    Ok(())
}

/// A project's levels have their own spaces, so where a replay starts tells which it was made in.
fn scene_for<'a>(args: &Args, project: &'a Project, replay: &Replay) -> Result<Scene<'a>> {
    let (whole, name) = (project.whole(), args.options.level.as_deref());
    let mut at_spawn = replay.clone();
    let start = at_spawn.start.take();
    let starts_in_world = name.is_none()
        && project.is_joined()
        && start.is_some()
        && start == args.options.setup(whole, &at_spawn)?.start;
    if starts_in_world || args.options.asks_for_world(project) {
        Ok(whole)
    } else {
        project.level(name)
    }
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
        ("respawned", outcome.respawned),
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
