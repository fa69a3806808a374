//! The command, run as a user runs it.

mod check;
mod inspect;
mod sim;
mod support;
