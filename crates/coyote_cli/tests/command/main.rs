//! The command, run as a user runs it.

mod caveats;
mod check;
mod demo_levels;
mod inspect;
mod projects;
mod sim;
mod support;
mod worlds;
