//! Builds a graph a little at a time, outwards from the characters, and mends it.
//!
//! Each spot that can be reached goes through three jobs. `link` walks to its neighbours and plays
//! its old flights again. `aim` leaps at the spots around it. Once no spot is left for those,
//! `explore` searches the air for what they missed.

mod aim;
mod chart;
mod explore;
mod hop;
mod link;
mod reports;
mod work;

use std::{collections::VecDeque, sync::Arc};

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote::CardinalDir;

use crate::{
    area::touches,
    graph::{Graph, SpotId, components::Components},
    scene::mover::Mover,
};
use explore::Exploration;
pub(crate) use {reports::Reports, work::Surveyor};

/// A graph that has this many spots gets no more.
pub(crate) const MOST_SPOTS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// As they were when the first of them was added. The survey's ticks count from then.
    pub movers: Arc<[Mover]>,
    /// The ways that a character may fall.
    gravities: Vec<CardinalDir>,
    /// Around all that is in the level.
    bounds: Rect,
    charted: HashSet<IVec2>,
    /// By spot.
    notes: Vec<Notes>,
    queue: Vec<(SpotId, Job)>,
    /// Where characters are that have no spot.
    strays: Vec<Vec2>,
    /// The leaps that the spot in hand has yet to try, by their source and target.
    aims: Vec<(SpotId, SpotId)>,
    /// The spring beside that spot.
    spring: Option<hop::Spring>,
    exploration: Exploration,
    /// They may be a little out of date until it is complete, and these steps old.
    components: Arc<Components>,
    components_age: u64,
    /// The spots with an edge that has failed in play, each with the tick at which to try it again.
    pardons: VecDeque<(u32, SpotId)>,
    /// How many jobs may be taken before the best of a long queue are brought to its end again.
    fresh_jobs: usize,
    /// The ticks that it has worked for.
    age: u32,
    /// The steps by which it has gone over its budget.
    debt: u64,
    pub is_complete: bool,
    /// Whether a limit has kept it from looking everywhere.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Link,
    Aim,
}

#[derive(Clone, Debug, Default)]
struct Notes {
    is_reached: bool,
    /// For each job that is due, the survey's age when it became so.
    due: [Option<u32>; 2],
    /// Whether a character is about to use one of its edges.
    is_urgent: bool,
    /// How many searches of the air have started from it.
    searches: u8,
    /// Whether a character can stand there for ever, and nothing touches it.
    is_calm: bool,
    /// All that its jobs have looked at.
    area: Rect,
}

impl Survey {
    pub fn is_reached(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].is_reached
    }

    /// Whether a place with no way to it from a spot can be called unreachable.
    pub fn knows_all_from(&self, spot: SpotId) -> bool {
        self.is_complete && !self.is_cut_short && self.is_reached(spot)
    }

    pub fn is_calm(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].is_calm
    }

    /// Whether a spot's edges may be from before a change.
    pub fn is_stale(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].due[Job::Link as usize].is_some()
    }

    pub fn is_charted(&self, graph: &Graph, area: Rect) -> bool {
        graph.chunks_in(area).all(|chunk| self.charted.contains(&chunk))
    }

    pub fn components(&self) -> &Components {
        &self.components
    }

    pub fn gravities(&self) -> &[CardinalDir] {
        &self.gravities
    }

    /// Takes in what the level now has, and has all that the changes touch looked at again.
    pub fn mend(&mut self, graph: &Graph, changes: &[Rect], movers: &[Mover], bounds: Rect) {
        if !self.movers.iter().map(|mover| mover.id).eq(movers.iter().map(|mover| mover.id)) {
            self.movers = movers.iter().map(Mover::as_surveyed).collect();
        }
        self.bounds = bounds;
        let margin = graph.profile.build.body.size.max_element() + graph.profile.gait.unit;
        let changes: Vec<Rect> = changes.iter().map(|change| change.inflate(margin)).collect();
        let all = changes.iter().fold(Rect::EMPTY, |all, change| all.union(*change));
        let is_changed =
            |area: Rect| touches(all, area) && changes.iter().any(|one| touches(*one, area));
        self.charted.retain(|&chunk| !is_changed(graph.area_of(chunk)));
        self.redo(graph, is_changed);
    }

    /// Has every edge played again, as the rules have changed. If `moves_spots`, so have the places
    /// where a character can stay.
    pub fn retune(&mut self, graph: &Graph, moves_spots: bool) {
        self.charted.retain(|_| !moves_spots);
        self.redo(graph, |_| true);
    }

    pub fn add_gravity(&mut self, graph: &Graph, falls: CardinalDir) {
        if let Err(place) = self.gravities.binary_search(&falls) {
            self.gravities.insert(place, falls);
            self.retune(graph, true);
        }
    }

    fn redo(&mut self, graph: &Graph, is_changed: impl Fn(Rect) -> bool) {
        for (id, _) in graph.iter() {
            if self.is_reached(id) && is_changed(self.notes[id as usize].area) {
                self.schedule(id);
                self.exploration.is_outdated = true;
            }
        }
    }

    fn schedule(&mut self, spot: SpotId) {
        let notes = &mut self.notes[spot as usize];
        (notes.is_reached, notes.searches, self.is_complete) = (true, 0, false);
        for job in [Job::Link, Job::Aim] {
            if notes.due[job as usize].is_none() {
                notes.due[job as usize] = Some(self.age);
                self.queue.push((spot, job));
            }
        }
    }

    fn reach(&mut self, spot: SpotId) {
        if !self.is_reached(spot) {
            self.schedule(spot);
        }
    }
}
