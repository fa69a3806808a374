//! Searches the air from a whole group of spots at once, for the ways that no leap found.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{Surveyor, link::Trial};
use crate::{
    area::{order, point},
    graph::{Action, Edge, Spot, SpotId, components::Components},
    trial::flood::{Flood, Node},
};

/// One search starts from this many spots at most, and keeps this many states.
const MOST_SOURCES: usize = 1000;
const MOST_STATES: usize = 1_000_000;
/// A script starts from rest, which takes about this many seconds more than a leap.
const STOP: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct Exploration {
    flood: Flood,
    /// The spots that the search in hand has yet to start from.
    sources: Vec<SpotId>,
    /// By spot, whether those can get to it. What was found from there is not looked for again.
    is_ahead: Vec<bool>,
    /// Whether it is the second search from them, in smaller cells.
    is_fine: bool,
    tried: HashSet<(SpotId, SpotId)>,
    /// As of the start of the last search.
    components: Arc<Components>,
    /// Whether the level or the rules have changed since then.
    pub is_outdated: bool,
}

impl Surveyor<'_> {
    /// Does one piece of work, and says whether there was none left.
    pub(super) fn explore(&mut self) -> bool {
        if let Some(source) = self.survey.exploration.sources.pop() {
            self.start_from(source);
        } else if let Some(node) = self.survey.exploration.flood.peek() {
            let reach = node.state.bounds().inflate(2.5 * self.graph.profile.gait.unit);
            if self.chart(reach)
                && let Some(node) = self.survey.exploration.flood.pop()
            {
                self.expand(&node);
            }
        } else {
            return !self.begin_search();
        }
        false
    }

    fn begin_search(&mut self) -> bool {
        self.find_components();
        let components = self.survey.components.clone();
        if std::mem::take(&mut self.survey.exploration.is_outdated) {
            self.survey.exploration.flood = default();
            self.forget_split_groups(&components);
        }
        // With several tricks, a second search costs much and finds little.
        let passes = if self.graph.profile.gait.kinds_of_tricks() > 1 { 1 } else { 2 };
        let due = [false, true]
            .into_iter()
            .take(passes)
            .map(|is_fine| (self.due_spots(is_fine), is_fine));
        let (mut due, is_fine) =
            due.into_iter().find(|(due, _)| !due.is_empty()).unwrap_or_default();
        // The first state in a cell wins it, and ids depend on how the graph came about.
        due.sort_by_key(|&id| order(self.graph[id].place.position));
        let Some(&first) = due.iter().max_by_key(|&&id| components.size(id)) else {
            self.survey.exploration = Exploration { components, ..default() };
            return false;
        };
        let group = due.into_iter().filter(|&id| components.are_joined(id, first));
        let sources: Vec<SpotId> = group.take(MOST_SOURCES).collect();
        sources.iter().for_each(|&id| self.survey.notes[id as usize].searches += 1);

        let is_ahead = self.graph.reached_from(first);
        let flood = std::mem::take(&mut self.survey.exploration.flood).again();
        self.survey.exploration =
            Exploration { flood, sources, is_ahead, is_fine, components, ..default() };
        true
    }

    /// All get a first search. Those near a place that the largest group cannot reach get a second.
    fn due_spots(&self, is_fine: bool) -> Vec<SpotId> {
        let (graph, notes) = (&*self.graph, &self.survey.notes);
        let is_due = |id: SpotId| {
            notes[id as usize].is_reached && notes[id as usize].searches == u8::from(is_fine)
        };
        if !is_fine {
            return graph.iter().map(|(id, _)| id).filter(|&id| is_due(id)).collect();
        }
        let (gait, mut is_near) = (&graph.profile.gait, vec![false; graph.capacity()]);
        let (side, below) = (
            gait.span(0.0).min(12.0 * gait.unit),
            (gait.jump_height + gait.extra.y).min(12.0 * gait.unit),
        );
        let reached = graph.iter().map(|(id, _)| id).filter(|&id| notes[id as usize].is_reached);
        let Some(hub) = reached.max_by_key(|&id| self.survey.components.size(id)) else {
            return Vec::new();
        };
        let is_ahead = graph.reached_from(hub);
        let missed =
            graph.iter().filter(|(id, spot)| !is_ahead[*id as usize] && spot.place.ride.is_none());
        for (_, Spot { place, .. }) in missed {
            let around = Rect::new(-side, -below - gait.unit, side, 5.0 * gait.unit);
            let near = graph.spots_in(place.falls.rect_to_world(around).translate(place.position));
            near.filter(|(_, near)| near.ride.is_none())
                .for_each(|(id, _)| is_near[id as usize] = true);
        }
        graph.iter().map(|(id, _)| id).filter(|&id| is_near[id as usize] && is_due(id)).collect()
    }

    /// A search ignores the ways inside its own group. If the group has since split, they matter.
    fn forget_split_groups(&mut self, new: &Components) {
        let (old, mut heirs) = (&self.survey.exploration.components, HashMap::new());
        let mut split = HashSet::new();
        for (id, _) in self.graph.iter().filter(|(id, _)| self.survey.is_reached(*id)) {
            if *heirs.entry(old.label(id)).or_insert(new.label(id)) != new.label(id) {
                split.extend(old.label(id));
            }
        }
        for (id, _) in self.graph.iter() {
            if old.label(id).is_some_and(|label| split.contains(&label)) {
                self.survey.notes[id as usize].searches = 0;
            }
        }
    }

    fn start_from(&mut self, source: SpotId) {
        let Some(place) = self.graph.get(source).map(|spot| spot.place) else { return };
        let start = self.with_pilot(source, place.ride.is_some(), |pilot| {
            let track = place
                .ride
                .and_then(|ride| Some((pilot.timeline.track_of(ride.mover)?, ride.stage)));
            pilot.stand(&place, track.map_or(0, |(track, stage)| pilot.tick_of(track, stage)))
        });
        start.into_iter().for_each(|start| {
            self.survey.exploration.flood.start_from(
                start.state,
                source,
                self.survey.exploration.is_fine,
            )
        });
    }

    fn expand(&mut self, node: &Node) {
        self.survey.is_cut_short |= self.survey.exploration.flood.len() > MOST_STATES;
        if self.graph.get(node.source).is_none()
            || self.survey.exploration.flood.len() > MOST_STATES
        {
            return;
        }
        let gait = &self.graph.profile.gait;
        let margin = gait.jump_height.min(20.0 * gait.unit) + 8.0 * gait.unit;
        let bounds = self.survey.bounds.inflate(margin).union(point(node.origin));
        let mut work = std::mem::take(&mut self.survey.exploration);
        let is_ahead = |spot: SpotId| work.is_ahead.get(spot as usize) == Some(&true);
        let landings = self.with_pilot(node.source, node.state.ridden.is_some(), |pilot| {
            work.flood.expand(node, pilot, bounds, is_ahead)
        });
        for (landed, to) in landings {
            let seconds = landed.ticks as f32 * self.graph.profile.dt + STOP;
            if to != node.source && !work.tried.contains(&(node.source, to)) {
                let is_wanted = self.is_worth_having(node.source, to, seconds);
                let script = is_wanted.then(|| Action::Script(work.flood.script(&landed)));
                match script.map(|script| self.prove(node.source, &script, to)) {
                    Some(Trial::Works(edge)) => {
                        self.connect(node.source, Edge { cost: edge.cost + STOP, ..edge });
                    }
                    Some(_) => continue,
                    None => {}
                }
                work.tried.insert((node.source, to));
            }
        }
        self.survey.exploration = work;
    }
}
