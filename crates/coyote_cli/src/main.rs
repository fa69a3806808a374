//! The `coyote` command, with the built-in moves.

fn main() -> std::process::ExitCode {
    coyote_cli::run(Default::default())
}
