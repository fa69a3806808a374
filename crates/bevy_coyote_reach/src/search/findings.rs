//! What a search has reached, and what it still looks for.

use bevy::prelude::*;

use crate::{footholds::Footholds, probe::frontier::Frontier, trail::Mark};

/// The first way that was found to each thing.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub footholds: Vec<Option<Mark>>,
    pub zones: Vec<Option<Mark>>,
    pub goals: Vec<(usize, Rect)>,
    pub closest: Option<(f32, Mark)>,
}

impl Found {
    pub(super) fn has_goal(&self) -> bool {
        self.goal_mark().is_some()
    }

    /// The way to the first goal that was reached.
    pub fn goal_mark(&self) -> Option<Mark> {
        self.goals.iter().filter_map(|&(number, _)| self.zones[number]).min()
    }

    pub(super) fn is_closest(&self, distance: f32) -> bool {
        self.closest.is_none_or(|(least, _)| distance < least)
    }

    pub(super) fn wants_goal(&self) -> bool {
        !self.goals.is_empty() && !self.has_goal()
    }
}

pub(super) struct Findings {
    pub frontier: Frontier,
    pub footholds: Footholds,
    pub found: Found,
    /// For each foothold and then each zone, whether it has yet to be reached, and is not walled
    /// off.
    pub is_sought: Vec<bool>,
    /// How many are sought.
    pub open: usize,
}

impl Findings {
    /// Of a foothold or a zone, by its place in [`Self::is_sought`].
    pub fn mark_of(&mut self, slot: usize) -> &mut Option<Mark> {
        match slot.checked_sub(self.found.footholds.len()) {
            Some(number) => &mut self.found.zones[number],
            None => &mut self.found.footholds[slot],
        }
    }
}
