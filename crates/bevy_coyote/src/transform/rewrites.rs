//! Noticing a game that writes a body's `Transform` all the time, and so teleports it all the time.

use std::sync::Mutex;

use bevy::prelude::*;

use crate::{ProblemKind, problem::Problems};

/// This many writes are a habit, if each comes within `LONGEST_GAP` seconds of the last.
const HABIT: u8 = 5;
const LONGEST_GAP: f32 = 0.2;

/// The game's latest run of writes to one body's `Transform`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Writes {
    count: u8,
    last_at: f32,
}

impl Writes {
    /// Counts a write, and says whether it is the one to report.
    pub fn add(&mut self, now: f32) -> bool {
        if self.count == HABIT {
            return false;
        }
        let count = if now - self.last_at <= LONGEST_GAP { self.count + 1 } else { 1 };
        *self = Self { count, last_at: now };
        count == HABIT
    }
}

/// Bodies to report. They are found on several threads.
#[derive(Resource, Default)]
pub(crate) struct Rewritten(Mutex<Vec<Entity>>);

impl Rewritten {
    pub(super) fn add(&self, body: Entity) {
        if let Ok(mut bodies) = self.0.lock() {
            bodies.push(body);
        }
    }
}

pub(crate) fn report(mut rewritten: ResMut<Rewritten>, mut problems: Problems) {
    for body in rewritten.0.get_mut().into_iter().flat_map(|bodies| bodies.drain(..)) {
        problems.report(body, ProblemKind::TransformRewritten);
    }
}
