//! What stops a command, and how the user hears of it.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use bevy_coyote::{ParseError, ParseErrorKind};
use bevy_coyote_levels::LevelError;

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    BadInput(String),
    /// Whoever reads the output has all that they want.
    ClosedPipe,
}

impl Failure {
    pub fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("{}: {cause}", file.display()))
    }

    pub fn unparsed(file: &Path, error: &ParseError) -> Self {
        Self::in_file(file, format_args!("{error}{}", advice(error.kind)))
    }
}

/// What to add to a message about a name that this command lacks.
pub fn advice(kind: ParseErrorKind) -> String {
    let (thing, method) = match kind {
        ParseErrorKind::UnknownMove => ("move", "with"),
        ParseErrorKind::UnknownButton => ("button", "with_button"),
        _ => return String::new(),
    };
    format!(
        " (if that is your game's own {thing}, this command lacks it: add it with \
         `MoveSet::{method}`, and build a command that calls `coyote_cli::run`)"
    )
}

impl From<LevelError> for Failure {
    fn from(error: LevelError) -> Self {
        Self::BadInput(format!("{error}{}", advice(error.kind)))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::BadInput(format!("cannot write the output: {error}")),
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn tell(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Text from a file, with nothing left that could steer a terminal or break XML.
pub fn printable(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| if is_unfit(c) { c.escape_debug().to_string() } else { c.to_string() })
        .collect()
}
