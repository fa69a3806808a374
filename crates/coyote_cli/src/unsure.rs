//! What a level's roles may have wrong, for every command to show.

use bevy_coyote_levels::{Doubt, Level, LevelCategory, LevelFile, Role};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};

/// In text and in pictures. JSON has them all.
pub const MOST_SHOWN: usize = 12;
pub const ADVICE: &str = "`coyote mapping` prints a file to answer these in";

pub fn row(category: &LevelCategory) -> Value {
    let LevelCategory { name, layer, role, unit, subject, count, doubt, .. } = category;
    json!({
        "layer": layer, "role": role.map(Role::name), "unit": unit.name(), "subject": subject,
        "reason": category.explanation(), "count": count,
        "name": name, "doubt": doubt.map(Doubt::name),
    })
}

/// What `--strict` asks for.
pub fn refuse<'a>(levels: impl IntoIterator<Item = (&'a LevelFile, &'a Level)>) -> Result<()> {
    let mut unsure = levels.into_iter().flat_map(|(file, level)| {
        level.unsure().iter().map(move |category| (file, level, category))
    });
    let Some((file, level, first)) = unsure.next() else { return Ok(()) };
    let more = match unsure.count() {
        0 => String::new(),
        more => format!(" (and {more} more)"),
    };
    let title = file.title_of(level);
    Err(Failure::BadInput(format!("{title}: `--strict` is unsure of {first}{more}; {ADVICE}")))
}
