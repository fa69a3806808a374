//! The command, run as a user runs it.

mod check;
mod demo_levels;
mod inspect;
mod sim;
mod support;
