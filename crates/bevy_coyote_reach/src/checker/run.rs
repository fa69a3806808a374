//! Grows the graph for all the loadouts of one run through a game.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy_coyote::Abilities;

use super::{
    Playthrough,
    join::Joiner,
    plan::{Finish, Plan},
    states::{Choices, States, site_touched},
};
use crate::{
    atlas::Site,
    graph::{Care, Graph, Region, job::Outcome},
    loadouts::Loadouts,
};

/// A route is planned among up to this many loadouts, so that it takes only what it needs.
const ROUTE_LOADOUTS: usize = 256;
/// After this many edges that could not be followed, a route counts as out of budget.
const MOST_BROKEN_EDGES: usize = 12;

/// The loadouts and the routes of a game in which some moves stay locked.
pub(super) struct Run {
    pub loadouts: Loadouts,
    joiner: Option<Joiner>,
    /// What its route is to.
    targets: Vec<Site>,
}

impl Run {
    pub fn new(graph: &Graph, locked: Abilities) -> Self {
        Self { loadouts: Loadouts::new(&graph.atlas, locked), joiner: None, targets: Vec::new() }
    }

    /// Searches the regions of all loadouts, until that finds nothing more or `is_enough`.
    pub fn explore(
        &mut self,
        graph: &mut Graph,
        choices: Choices,
        care: Care,
        is_enough: impl Fn(&Graph, &mut Loadouts, &States) -> bool,
    ) -> States {
        let (mut next_care, mut searched) = (Care::Usual, BTreeMap::new());
        loop {
            let (states, edges) =
                (States::of(graph, &mut self.loadouts, choices), graph.edges.len());
            if graph.is_spent || is_enough(graph, &mut self.loadouts, &states) {
                return states;
            }
            // The harder searches leave out a place that can be come back to with more.
            let mut fuller = Vec::<(u32, Region)>::new();
            // A failure with more stands for those with less, so those go first.
            let by_moves = |loadout: u32| Reverse((self.loadouts.get(loadout).used.len(), loadout));
            for (Reverse((_, loadout)), starts) in
                states.spots_by(|_, state| Some(by_moves(state.loadout)))
            {
                let setting = self.loadouts.get(loadout).setting.clone();
                if next_care == Care::Usual && searched.get(&loadout) == Some(&starts.len()) {
                    continue;
                }
                let mut region = graph.region(&starts, &mut self.loadouts, loadout);
                let has_more = |other: u32| {
                    self.loadouts
                        .get(loadout)
                        .used
                        .iter()
                        .all(|&thing| self.loadouts.get(other).has_used(thing))
                };
                let is_hopeless = next_care > Care::Patient
                    && !graph.has_prospects(&region, self.loadouts.get(loadout), &self.targets);
                if is_hopeless
                    || fuller
                        .iter()
                        .any(|(other, theirs)| has_more(*other) && theirs.has_all(&starts))
                {
                    continue;
                }
                while graph.grow(&region, &setting, next_care) && next_care == Care::Usual {
                    region = graph.region(&starts, &mut self.loadouts, loadout);
                }
                searched.insert(loadout, region.spots.len());
                fuller.extend((next_care > Care::Usual).then_some((loadout, region)));
            }
            next_care = match graph.edges.len() > edges {
                true => Care::Usual,
                false if next_care == care => return states,
                false => care,
            };
        }
    }

    /// For each site, whether it can be reached. And whether the search ran to its end.
    pub fn reach(&mut self, graph: &mut Graph, care: Care) -> (Vec<bool>, bool) {
        let states = self.explore(graph, Choices::Greedy, care, |_, _, _| false);
        let mut is_reached = vec![false; graph.atlas.areas.len()];
        for (loadout, spots) in states.spots_by(|_, state| Some(state.loadout)) {
            let used =
                self.loadouts.get(loadout).used.iter().map(|&thing| graph.atlas.site_of(thing));
            let floors = spots.iter().flat_map(|&spot| &graph.spots[spot as usize].sites).copied();
            used.chain(floors).for_each(|site| is_reached[site as usize] = true);
            for &edge in spots.iter().flat_map(|&spot| &graph.leaving[spot as usize]) {
                site_touched(graph, &mut self.loadouts, loadout, edge)
                    .inspect(|&site| is_reached[site as usize] = true);
            }
        }
        (is_reached, states.is_complete && !graph.is_spent)
    }

    /// A route to any of some sites. The outer `None` is for a search that was cut short.
    pub fn route_to(&mut self, graph: &mut Graph, sites: &[Site]) -> Option<Option<Playthrough>> {
        self.targets = sites.to_vec();
        let finish = |graph: &Graph, loadouts: &mut Loadouts, states: &States| {
            states.in_order().find_map(|state| {
                let edges =
                    states.spots_in(state).iter().flat_map(|&spot| &graph.leaving[spot as usize]);
                let loadout = states.all[state].loadout;
                let touching = edges.copied().filter(|&edge| match graph.edge(edge).end {
                    Outcome::Site(site) => {
                        sites.contains(&site)
                            && site_touched(graph, loadouts, loadout, edge).is_some()
                    }
                    Outcome::Spot(spot) => {
                        graph.spots[spot as usize].sites.iter().any(|site| sites.contains(site))
                            && loadouts.after(graph, loadout, graph.edge(edge)).is_some()
                    }
                    Outcome::Death => false,
                });
                let edge = touching
                    .min_by_key(|&edge| (graph.edge(edge).is_hard, graph.edge(edge).ticks()))?;
                Some(Finish { state, edge, minds_checkpoint: false })
            })
        };
        let is_found = |graph: &Graph, loadouts: &mut Loadouts, states: &States| {
            finish(graph, loadouts, states).is_some()
        };
        for _ in 0..MOST_BROKEN_EDGES {
            self.explore(graph, Choices::Unhurt, Care::Usual, is_found);
            let greedy = self.explore(graph, Choices::Greedy, Care::Everywhere, is_found);
            // This also finds a route that needs a door to stay shut, as a step or a bridge.
            let every = self.explore(
                graph,
                Choices::Every(ROUTE_LOADOUTS),
                Care::Usual,
                |graph, loadouts, states| !states.is_complete || is_found(graph, loadouts, states),
            );
            let mut finishes = [&every, &greedy].into_iter();
            let Some((states, end)) = finishes
                .find_map(|states| Some((states, finish(graph, &mut self.loadouts, states)?)))
            else {
                return (greedy.is_complete && !graph.is_spent).then_some(None);
            };
            match self.play(graph, states, end) {
                Ok(playthrough) => return Some(Some(playthrough)),
                Err(_) if graph.is_spent => return None,
                Err(edge) => graph.edges[edge as usize].is_broken = true,
            }
        }
        None
    }

    /// The error is an edge that could not be followed.
    pub fn play(
        &mut self,
        graph: &mut Graph,
        states: &States,
        finish: Finish,
    ) -> Result<Playthrough, u32> {
        let plan = Plan::find(graph, &mut self.loadouts, states, finish).ok_or(finish.edge)?;
        let joiner = self.joiner.get_or_insert_with(|| Joiner::new(graph, &self.loadouts));
        joiner.join(graph, &mut self.loadouts, &plan)
    }
}
