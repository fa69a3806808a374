//! Noticing a game that writes a body's `Transform` all the time, and so teleports it all the time.

use std::sync::Mutex;

use bevy::prelude::*;

use crate::ecs::problem::{ProblemKind, Problems};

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
