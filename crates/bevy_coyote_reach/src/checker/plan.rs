//! The quickest edges along a way through the states.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::platform::collections::{HashMap, HashSet};

use super::states::States;
use crate::{
    graph::{Edge, Graph, job::Outcome},
    loadouts::Loadouts,
};

/// In ticks, so that a plan walks where it can, and dies only where it must.
const FLIGHT: u32 = 8;
const HARD_FLIGHT: u32 = 120;
const DEATH: u32 = 100_000;

/// An edge, with the loadouts before and after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub edge: u32,
    pub loadouts: [u32; 2],
}

pub(super) struct Plan {
    pub links: Vec<Link>,
    /// Whether it matters which checkpoints are touched.
    pub minds_checkpoints: bool,
}

/// What a plan ends with.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub state: usize,
    /// It leaves that state. If it touches a site, any other edge that does so will do.
    pub edge: u32,
    /// Whether the checkpoint must be that state's.
    pub minds_checkpoint: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node {
    spot: u32,
    loadout: u32,
    checkpoint: u32,
}

impl Plan {
    pub fn find(
        graph: &Graph,
        loadouts: &mut Loadouts,
        states: &States,
        finish: Finish,
    ) -> Option<Self> {
        let (way, last) = (states.way_to(finish.state), states.all[finish.state]);
        let is_death = |edge: u32| graph.edge(edge).is_death();
        let may_die = way.iter().any(|step| is_death(step.edge)) || is_death(finish.edge);
        let minds_checkpoints = finish.minds_checkpoint || may_die;
        let on_way = way.iter().map(|step| states.all[step.from]).chain([last]);
        let allowed: HashSet<_> = on_way
            .map(|state| (state.loadout, if minds_checkpoints { state.checkpoint } else { 0 }))
            .collect();
        let checkpoint_in = |node: Node| {
            if minds_checkpoints {
                states.checkpoint_for(graph, node.loadout, node.checkpoint)
            } else {
                0
            }
        };
        let wanted = graph.edge(finish.edge);
        let last_loadout = loadouts.after(graph, last.loadout, wanted)?;
        let passes_goals =
            way.iter().any(|step| graph.labels.get(graph.edge(step.edge).label).has_goal);

        let start = Node { spot: Graph::START, loadout: Loadouts::FIRST, checkpoint: Graph::START };
        let mut known = HashMap::<Node, (u32, Option<(Node, Link)>)>::from([(start, (0, None))]);
        let mut waiting = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, node))) = waiting.pop() {
            if known[&node].0 < cost {
                continue;
            }
            let is_last_state = node.loadout == last.loadout
                && (!minds_checkpoints || checkpoint_in(node) == last.checkpoint);
            for &index in &graph.leaving[node.spot as usize] {
                let edge = graph.edge(index);
                let is_unplanned = |&thing: &u32| {
                    graph.atlas.thing(thing).door.is_none()
                        && !loadouts.get(last_loadout).has_used(thing)
                };
                if graph.labels.get(edge.label).things.iter().any(is_unplanned) {
                    continue;
                }
                let Some(loadout) = loadouts.after(graph, node.loadout, edge) else { continue };
                let link = Link { edge: index, loadouts: [node.loadout, loadout] };
                let is_alike = (edge.end, edge.label) == (wanted.end, wanted.label)
                    && !edge.is_hard
                    && states.has_spot(finish.state, node.spot);
                if is_last_state && loadout == last_loadout && (index == finish.edge || is_alike) {
                    let before =
                        std::iter::successors(Some((node, link)), |(node, _)| known[node].1);
                    let mut links: Vec<Link> = before.map(|(_, link)| link).collect();
                    links.reverse();
                    return Some(Self { links, minds_checkpoints });
                }
                let checkpoint = graph
                    .checkpoint_of(edge)
                    .filter(|_| minds_checkpoints)
                    .unwrap_or(node.checkpoint);
                let spot = match edge.end {
                    _ if graph.labels.get(edge.label).has_goal && !passes_goals => continue,
                    Outcome::Spot(spot) => spot,
                    Outcome::Death if may_die => checkpoint,
                    _ => continue,
                };
                let (next, cost) =
                    (Node { spot, loadout, checkpoint }, cost.saturating_add(cost_of(graph, edge)));
                if allowed.contains(&(loadout, checkpoint_in(next)))
                    && known.get(&next).is_none_or(|(least, _)| cost < *least)
                {
                    known.insert(next, (cost, Some((node, link))));
                    waiting.push(Reverse((cost, next)));
                }
            }
        }
        None
    }
}

fn cost_of(graph: &Graph, edge: &Edge) -> u32 {
    match edge.to() {
        None => DEATH,
        // Each walk was timed from rest, but in a row they are run at full speed.
        Some(to)
            if edge.is_walk
                && graph.spots[to].position.distance(graph.spots[edge.from()].position)
                    < 2.0 * graph.atlas.cell =>
        {
            1 + edge.ticks() / 3
        }
        Some(_) => edge.ticks() + if edge.is_hard { HARD_FLIGHT } else { FLIGHT },
    }
}
