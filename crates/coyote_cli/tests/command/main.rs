//! The command, run as a user runs it.

mod inspect;
mod sim;
mod support;
