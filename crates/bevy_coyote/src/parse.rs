//! What the readers of text files share. A tool with a format of its own can use it to give the
//! same kind of messages.

/// What is wrong with a tuning, a replay or a mapping, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
    /// What sort of fault it is.
    pub kind: ParseErrorKind,
}

/// What sort of fault a [`ParseError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The file names a move that the reader's [`MoveSet`](crate::moves::MoveSet) lacks.
    UnknownMove,
    /// The file names a button that the reader's [`MoveSet`](crate::moves::MoveSet) lacks.
    UnknownButton,
    /// Any other fault.
    Invalid,
}

impl ParseError {
    /// A fault at this byte of a text.
    pub fn at(text: &str, offset: usize, cause: impl ToString) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self {
            line: ends + 1,
            column: before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1,
            cause: cause.to_string(),
            kind: ParseErrorKind::Invalid,
        }
    }
}

/// A name that is not an [`Ability`](crate::Ability)'s, or not a
/// [`Preset`](crate::tuning::Preset)'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not one of {}", name.escape_debug(), known.join(", "))]
pub struct ParseNameError {
    name: String,
    known: Vec<&'static str>,
}

/// The one of `all` that has this name, in any letter case, and with dashes or underscores.
pub(crate) fn by_name<T: Copy>(
    name: &str,
    all: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, ParseNameError> {
    let (plain, all) = (name.trim().to_lowercase().replace('-', "_"), all.iter().copied());
    let found = all.clone().find(|&one| name_of(one) == plain);
    found.ok_or_else(|| ParseNameError { name: name.to_owned(), known: all.map(name_of).collect() })
}

/// A file's text, without its byte order mark. `kind` is a phrase such as "a replay".
pub fn decode<'a>(bytes: &'a [u8], limit: usize, kind: &str) -> Result<&'a str, ParseError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if bytes.len() > limit {
        let (count, unit) =
            if limit >> 20 > 0 { (limit >> 20, "MiB") } else { (limit >> 10, "KiB") };
        return Err(ParseError::at("", 0, format!("{kind} may hold {count} {unit} at most")));
    }
    str::from_utf8(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        ParseError::at(&valid, valid.len(), "this is not UTF-8 text; save the file as UTF-8")
    })
}

/// Why a file's `version` cannot be read. `found` is `None` if it is no whole number.
pub fn check_version(found: Option<i64>, current: i64) -> Result<(), String> {
    match found {
        Some(version) if version == current => Ok(()),
        Some(newer) if newer > current => Err(format!(
            "version {newer} needs a newer bevy_coyote; this one reads version {current}"
        )),
        _ => Err(format!("`version` must be {current}")),
    }
}

/// "; did you mean `x`?", if any known word is like the typed one.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let likeness =
        |word: &str| strsim::normalized_damerau_levenshtein(&typed, &word.to_lowercase());
    known
        .into_iter()
        .map(|word| (likeness(word), word))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, word)| format!("; did you mean `{word}`?"))
}
