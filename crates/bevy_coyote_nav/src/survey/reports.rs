//! What the survey learns from play.

use std::sync::Arc;

use bevy::prelude::*;

use super::Survey;
use crate::graph::{Graph, PENALTY, SpotId, components::Components};

/// An edge that has failed this often in play is removed: with no mover near it, and with one.
const MOST_FAILURES: [u8; 2] = [3, 12];
/// Its spot is surveyed again this many seconds after its last failure.
const PARDON: f32 = 20.0;

/// What the characters tell the survey in one tick.
#[derive(Default)]
pub(crate) struct Reports {
    /// The spots that they are at, and those that they are about to leap from.
    pub visits: Vec<SpotId>,
    pub strays: Vec<Vec2>,
    /// The edges that did not work, each with whether a mover is near it.
    pub failures: Vec<(SpotId, SpotId, bool)>,
}

impl Reports {
    pub fn is_empty(&self) -> bool {
        self.visits.is_empty() && self.strays.is_empty() && self.failures.is_empty()
    }
}

impl Survey {
    pub fn has_pardon(&self, tick: u32) -> bool {
        self.pardons.front().is_some_and(|&(due, _)| due <= tick)
    }

    /// What made an edge fail may have passed, so it is looked for again.
    pub fn pardon(&mut self) {
        let spot = self.pardons.pop_front().map(|(_, spot)| spot);
        if let Some(spot) = spot.filter(|&spot| self.is_reached(spot)) {
            self.schedule(spot);
            self.exploration.is_outdated = true;
        }
    }

    /// The order of the reports must not matter, as it is that of the entities.
    pub fn hear(&mut self, graph: &mut Graph, mut reports: Reports, tick: u32) {
        reports.visits.sort_unstable();
        for spot in reports.visits {
            self.reach(spot);
            self.notes[spot as usize].is_urgent = self.is_stale(spot);
        }
        self.is_complete &= reports.strays.is_empty();
        self.strays.append(&mut reports.strays);
        self.strays.sort_unstable_by_key(|&at| graph.chunk_of(at).to_array());
        self.strays.iter_mut().for_each(|at| *at = graph.area_of(graph.chunk_of(*at)).center());
        self.strays.dedup();

        reports.failures.sort_unstable();
        reports.failures.dedup();
        for (from, to, is_timed) in reports.failures {
            let Some(mut edge) = graph.edge(from, to).cloned() else { continue };
            self.pardons.retain(|(_, spot)| *spot != from);
            self.pardons.push_back((tick.saturating_add(graph.profile.ticks_in(PARDON)), from));
            (edge.failures, edge.cost) = (edge.failures + 1, edge.cost + PENALTY);
            match edge.failures < MOST_FAILURES[usize::from(is_timed)] {
                true => graph.connect(from, edge),
                false => {
                    graph.disconnect(from, to);
                    self.components = Arc::new(Components::of(graph));
                }
            }
        }
    }
}
