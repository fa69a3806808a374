//! What a level's roles may have wrong, for every command to show.

use bevy_coyote_levels::{Doubt, LevelCategory, Role};
use serde_json::{Value, json};

use crate::{
    failure::{Failure, Result},
    project::Scene,
};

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
pub fn refuse<'a>(scenes: impl IntoIterator<Item = Scene<'a>>) -> Result<()> {
    let mut unsure = scenes.into_iter().flat_map(|scene| {
        let faults = scene
            .faults()
            .into_iter()
            .map(move |fault| (scene.title(), format!("a room: {fault}"), ""));
        faults.chain(scene.unsure().into_iter().map(move |(_, level, category)| {
            (scene.project.title_of(level), category.to_string(), ADVICE)
        }))
    });
    let Some((title, first, advice)) = unsure.next() else { return Ok(()) };
    let more = match unsure.count() {
        0 => String::new(),
        more => format!(" (and {more} more)"),
    };
    let joint = if advice.is_empty() { "" } else { "; " };
    Err(Failure::BadInput(format!("{title}: `--strict` is unsure of {first}{more}{joint}{advice}")))
}
