//! The `coyote` command.

mod failure;
mod files;
mod inspect;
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

Exit status:
  0  done
  2  bad input";

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Args),
    Sim(sim::Args),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args, &mut out),
        Command::Sim(args) => sim::run(&args, &mut out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::BadInput(message)) => {
            failure::tell("error", message);
            ExitCode::from(2)
        }
    }
}
