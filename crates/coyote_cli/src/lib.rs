//! The `coyote` command, as a library. A game that has moves or buttons of its own builds its own
//! command with [`run`].
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/command.md"))]

mod check;
mod failure;
mod files;
mod inspect;
mod json;
mod mapping;
mod project;
mod setup;
mod sim;
mod svg;
mod unsure;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use bevy_coyote::moves::MoveSet;
use clap::{Parser, Subcommand};

use failure::Failure;

/// Inspects, simulates and checks Tiled and LDtk levels and worlds for bevy_coyote, with no window.
///
/// A level's unit is its pixel, y is up, and its origin is its bottom left corner.
#[derive(Parser)]
#[command(name = "coyote", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  coyote inspect cave.tmx --svg cave.svg
  coyote mapping world.ldtk > names.toml
  coyote sim world.ldtk --level Cave --inputs run.replay > run.csv
  coyote check levels/*.tmx --tolerance 2
  coyote check castle.world --soft-locks --report castle.html

Exit status:
  0  done, or completable
  1  no route was found
  2  bad input, or something is unsure with --strict
  3  the search ran out of budget
  4  it has a soft lock, with --soft-locks
  5  something is reached without what it is meant to need";

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Args),
    Sim(sim::Args),
    Check(check::Args),
    Mapping(mapping::Args),
}

/// Runs the command with the program's arguments. Its files and options may name these moves.
pub fn run(moves: MoveSet) -> ExitCode {
    run_with(moves, std::env::args_os(), &mut BufWriter::new(io::stdout().lock())).into()
}

/// As [`run`], with these arguments, of which the first is the program's name. It returns the exit
/// status. Errors go to standard error, and help to standard output.
pub fn run_with(
    moves: MoveSet,
    arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
    out: &mut impl Write,
) -> u8 {
    let mut command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let mut status = 0;
    let result = match &mut command {
        Command::Inspect(args) => args.options.adopt(moves).and_then(|()| inspect::run(args, out)),
        Command::Sim(args) => args.options.adopt(moves).and_then(|()| sim::run(args, out)),
        Command::Mapping(args) => mapping::run(args, &moves, out),
        Command::Check(args) => {
            args.options.adopt(moves).and_then(|()| check::run(args, out, &mut status))
        }
    };
    let flushed = out.flush().map_err(Failure::from);
    match result.and(flushed) {
        Ok(()) | Err(Failure::ClosedPipe) => status,
        Err(Failure::BadInput(message)) => {
            failure::tell("error", message);
            2
        }
    }
}
