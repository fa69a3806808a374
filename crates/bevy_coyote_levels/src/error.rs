use std::{
    fmt,
    path::{Path, PathBuf},
};

use bevy_coyote::{ParseError, ParseErrorKind, ShapeError};

pub(crate) type Result<T> = std::result::Result<T, LevelError>;

/// What is wrong with a level, a file that it refers to, or a saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct LevelError {
    /// The file at fault.
    pub file: PathBuf,
    /// A line and a column, or a layer and an object. It is empty for the file as a whole.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
    /// What sort of fault it is.
    pub kind: ParseErrorKind,
    /// The byte at fault, until that is made a line and a column.
    pub(crate) offset: Option<usize>,
}

impl LevelError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self {
            file: PathBuf::new(),
            place: String::new(),
            cause: cause.to_string(),
            kind: ParseErrorKind::Invalid,
            offset: None,
        }
    }

    /// Finding a line takes a pass over the text, so it waits until the fault is known to be fatal.
    pub(crate) fn located_in(self, text: &str) -> Self {
        match self.offset {
            Some(offset) => ParseError::at(text, offset, self.cause).into(),
            None => self,
        }
    }

    /// Adds a wider place, unless the fault is known to be in another file.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.file.as_os_str().is_empty() {
            let comma = if self.place.is_empty() { "" } else { ", " };
            self.place = format!("{place}{comma}{}", self.place);
        }
        self
    }

    /// Names the file, unless that is known.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if self.file.as_os_str().is_empty() {
            self.file = file.to_owned();
        }
        self
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.to_string_lossy();
        let parts = [&*file, &self.place, &self.cause].into_iter().filter(|part| !part.is_empty());
        f.write_str(&escaped(&parts.collect::<Vec<_>>().join(": ")))
    }
}

impl From<ParseError> for LevelError {
    fn from(error: ParseError) -> Self {
        Self::new(error.cause).at(format_args!("line {}, column {}", error.line, error.column))
    }
}

impl From<ShapeError> for LevelError {
    fn from(error: ShapeError) -> Self {
        Self::new(error)
    }
}

pub(crate) fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        LevelError::new(plain_cause(&error)).at(format_args!("line {line}, column {column}"))
    })
}

pub(crate) fn plain_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the file ends too early; it may have been cut off",
        Some((cause, _)) => cause,
        None => &message,
    };
    let plain =
        [("u32", "a whole number, 0 or more"), ("i32", "a whole number"), ("f64", "a number")];
    plain.iter().fold(cause.to_owned(), |cause, (kind, words)| {
        cause.replace(&format!("expected {kind}"), &format!("expected {words}"))
    })
}

/// A name from a file, fit for a message.
pub(crate) fn quoted(name: &str) -> String {
    const LONGEST: usize = 60;
    let short: String = name.chars().take(LONGEST).collect();
    let more = if short.len() < name.len() { "…" } else { "" };
    format!("\"{}{more}\"", escaped(&short))
}

/// A name from a file must not be able to steer a terminal.
pub(crate) fn escaped(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}
