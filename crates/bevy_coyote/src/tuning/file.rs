//! The TOML form of a [`Tuning`].

use std::{fmt::Write, ops::Range};

use toml_edit::{Document, Item, Key, TableLike};

use crate::{
    parse::{ParseError, ParseErrorKind, check_version, decode},
    tuning::{Tuning, key::TuningKey, move_set::MoveSet, preset::Preset, unit::Unit},
};

const VERSION: i64 = 1;
pub(crate) const TOP_LEVEL_KEYS: [&str; 3] = ["version", "preset", "tile_size"];
const TILE_SIZES: Range<f32> = 1e-6..1e6;

impl Tuning {
    /// The size of the largest file that is read.
    pub const MAX_FILE_BYTES: usize = 256 * 1024;

    /// Reads a tuning file's text or bytes. Keys that it leaves out come from its `preset`.
    ///
    /// ```
    /// # use bevy_coyote::prelude::*;
    /// let tuning = Tuning::from_toml("preset = 'arcade'\n[jump]\nheight = 96").unwrap();
    /// assert_eq!(tuning.body.gravity, 3600.0);
    /// assert_eq!(tuning.jump.power, JumpPower::Height(96.0));
    /// ```
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Self::from_toml_with(contents, &MoveSet::default())
    }

    /// Reads a tuning file that may have tables for a game's own moves.
    pub fn from_toml_with(contents: impl AsRef<[u8]>, moves: &MoveSet) -> Result<Self, ParseError> {
        let text = decode(contents.as_ref(), Self::MAX_FILE_BYTES, "a tuning file")?;
        parse(text, moves).map_err(|Fault { offset, cause, kind }| ParseError {
            kind,
            ..ParseError::at(text, offset, cause)
        })
    }

    /// Writes every value, so that [`Tuning::from_toml`] reads back an equal tuning.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\ntile_size = {}\n", self.tile_size);
        let mut table = "";
        for key in self.keys() {
            let Some(value) = value_text(key, self) else { continue };
            // Writing to a `String` cannot fail.
            if table != key.table() {
                table = key.table();
                let _ = writeln!(text, "\n[{table}]");
            }
            let _ = writeln!(text, "{} = {value}", last_part(key.name()));
        }
        text
    }
}

/// `None` for the way of giving the jump that is not in use.
pub(super) fn value_text(key: &TuningKey, tuning: &Tuning) -> Option<String> {
    match key.get(tuning) {
        Some(number) if key.unit() == Unit::Switch => Some((number != 0.0).to_string()),
        Some(number) => Some(number.to_string()),
        None => key.can_be_auto().then(|| "\"auto\"".to_owned()),
    }
}

struct Fault {
    offset: usize,
    cause: String,
    kind: ParseErrorKind,
}

impl Fault {
    fn at(span: Option<Range<usize>>, cause: impl ToString) -> Self {
        Self {
            offset: span.map_or(0, |span| span.start),
            cause: cause.to_string(),
            kind: ParseErrorKind::Invalid,
        }
    }
}

fn parse(text: &str, moves: &MoveSet) -> Result<Tuning, Fault> {
    let document =
        Document::parse(text).map_err(|error| Fault::at(error.span(), error.message()))?;
    let root = document.as_table();

    if let Some(item) = root.get("version") {
        check_version(item.as_integer(), VERSION).map_err(|cause| Fault::at(item.span(), cause))?;
    }
    let mut tuning = read_preset(root.get("preset"))?.tuning().with_moves(moves);
    if let Some(item) = root.get("tile_size") {
        tuning = tuning.scaled_to(read_tile_size(item)?);
    }
    for (name, item) in root.iter().filter(|(name, _)| !TOP_LEVEL_KEYS.contains(name)) {
        let is_table = tuning.keys().any(|key| key.table() == name);
        match item.as_table_like() {
            Some(table) if is_table => read_table(&mut tuning, name, table)?,
            None if is_table => {
                let cause = format!("`{name}` must be a table: write `[{name}]` above its keys");
                return Err(Fault::at(key_span(root, name), cause));
            }
            None => return Err(unknown(key_span(root, name), name, &tuning)),
            Some(_) => {
                let fault = unknown(key_span(root, name), name, &tuning);
                return Err(Fault { kind: ParseErrorKind::UnknownMove, ..fault });
            }
        }
    }
    Ok(tuning)
}

fn read_preset(item: Option<&Item>) -> Result<Preset, Fault> {
    let Some(item) = item else {
        return Ok(Preset::Default);
    };
    item.as_str().and_then(|name| name.parse().ok()).ok_or_else(|| {
        let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
        Fault::at(item.span(), format!("`preset` must be one of {names:?}"))
    })
}

fn read_tile_size(item: &Item) -> Result<f32, Fault> {
    let size = read_number("tile_size", item)?;
    let Range { start, end } = TILE_SIZES;
    let cause = || format!("`tile_size` must be between {start} and {end}, not {size}");
    if TILE_SIZES.contains(&size) { Ok(size) } else { Err(Fault::at(item.span(), cause())) }
}

fn read_table(tuning: &mut Tuning, table_name: &str, table: &dyn TableLike) -> Result<(), Fault> {
    let [height, speed] = [TuningKey::JUMP_HEIGHT, TuningKey::JUMP_SPEED];
    let has =
        |key: &TuningKey| key.table() == table_name && table.contains_key(last_part(key.name()));
    if has(&height) && has(&speed) {
        let cause = format!("give `{}` or `{}`, not both", height.name(), speed.name());
        return Err(Fault::at(key_span(table, last_part(speed.name())), cause));
    }
    for (short_name, item) in table.iter() {
        let name = format!("{table_name}.{short_name}");
        let key =
            tuning.key(&name).ok_or_else(|| unknown(key_span(table, short_name), &name, tuning))?;
        if key.can_be_auto() && item.as_str().is_some_and(|s| s.eq_ignore_ascii_case("auto")) {
            key.set_auto(tuning);
        } else if key.unit() == Unit::Switch {
            let cause = || Fault::at(item.span(), format!("`{name}` must be `true` or `false`"));
            key.set_nearest(tuning, f32::from(item.as_bool().ok_or_else(cause)?));
        } else {
            key.set(tuning, read_number(&name, item)?)
                .map_err(|error| Fault::at(item.span(), error))?;
        }
    }
    Ok(())
}

fn read_number(name: &str, item: &Item) -> Result<f32, Fault> {
    let number = item.as_float().map(|number| number as f32);
    let number = number.or(item.as_integer().map(|number| number as f32));
    number.ok_or_else(|| {
        let found = item.type_name();
        Fault::at(item.span(), format!("`{name}` must be a number, but has the type {found}"))
    })
}

fn key_span(table: &dyn TableLike, name: &str) -> Option<Range<usize>> {
    table.key(name).and_then(Key::span)
}

pub(super) fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn unknown(span: Option<Range<usize>>, name: &str, tuning: &Tuning) -> Fault {
    let typed = name.to_lowercase();
    // Comparing last parts too finds a key that is spelt right but is in the wrong table.
    let likeness = |known: &str| {
        let whole = strsim::normalized_damerau_levenshtein(&typed, known);
        let last = strsim::normalized_damerau_levenshtein(last_part(&typed), last_part(known));
        0.25 * whole + 0.75 * last
    };
    let suggestion = tuning
        .keys()
        .flat_map(|key| [key.name(), key.table()])
        .chain(TOP_LEVEL_KEYS)
        .map(|known| (likeness(known), known))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, known)| format!("; did you mean `{known}`?"));
    Fault::at(span, format!("unknown key `{}`{suggestion}", name.escape_debug()))
}
