//! The `coyote` command.

mod check;
mod failure;
mod files;
mod inspect;
mod json;
mod setup;
mod sim;
mod svg;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use failure::Failure;

/// Inspects, simulates and checks Tiled and LDtk levels for bevy_coyote, with no window.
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
  coyote sim world.ldtk --level Cave --inputs run.replay > run.csv
  coyote check levels/*.tmx --tolerance 2

Exit status:
  0  done, or completable
  1  no route was found
  2  bad input
  3  the search ran out of budget";

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Args),
    Sim(sim::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut status = 0;
    let result = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args, &mut out),
        Command::Sim(args) => sim::run(&args, &mut out),
        Command::Check(args) => check::run(&args, &mut out, &mut status),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::from(status),
        Err(Failure::BadInput(message)) => {
            failure::tell("error", message);
            ExitCode::from(2)
        }
    }
}
