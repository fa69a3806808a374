//! Places, things and counts in words.

use bevy::prelude::*;

use super::Outcome;

pub(super) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub(super) fn point(point: Vec2) -> String {
    let Vec2 { x, y } = (point * 10.0).round() / 10.0 + 0.0;
    format!("{x},{y}")
}

impl Outcome<'_> {
    /// A point, with its room if this is a world.
    pub(super) fn place(&self, at: Vec2) -> String {
        let room = self.job.scene.room_at(at).map(|room| format!(" in \"{}\"", room.name));
        point(at) + &room.unwrap_or_default()
    }

    /// As in `the pickup "Key" (red_key) at 80,48`.
    pub(super) fn thing(&self, index: usize) -> String {
        let item = &self.analysis.things[index];
        let name = item
            .name()
            .filter(|name| self.job.scene.is_game() && !name.eq_ignore_ascii_case(item.kind()));
        let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
        let gifts = item.thing.gives.as_ref().filter(|_| item.thing.changes_routes);
        let gifts =
            gifts.map(|gives| format!(" ({})", gives.names().join(", "))).unwrap_or_default();
        format!("the {}{name}{gifts} at {}", item.kind(), self.place(item.thing.bounds.center()))
    }

    pub(super) fn seconds(&self, ticks: usize) -> String {
        format!("{:.1} s", ticks as f64 * self.job.setup.tick.as_secs_f64())
    }

    pub(super) fn tiles(&self, length: f32) -> String {
        format!("{:.1} tiles", length / self.job.scene.level.tile_size.y)
    }
}

/// As in `key, 4 coin`.
pub fn counted(names: &[String]) -> String {
    let firsts = names.iter().enumerate().filter(|(place, name)| !names[..*place].contains(name));
    let words = firsts.map(|(_, name)| match names.iter().filter(|&other| other == name).count() {
        1 => name.clone(),
        count => format!("{count} {name}"),
    });
    words.collect::<Vec<_>>().join(", ")
}
