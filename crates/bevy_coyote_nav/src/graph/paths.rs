//! Shortest paths.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::platform::collections::HashMap;

use super::{Edge, Graph, SpotId};

/// Spots by a cost that is never negative, so that its bits are in order.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<(u32, SpotId)>>);

impl Queue {
    fn push(&mut self, cost: f32, spot: SpotId) {
        self.0.push(Reverse((cost.to_bits(), spot)));
    }

    fn least(&self) -> Option<f32> {
        self.0.peek().map(|Reverse((bits, _))| f32::from_bits(*bits))
    }

    fn pop(&mut self) -> Option<(f32, SpotId)> {
        self.0.pop().map(|Reverse((bits, spot))| (f32::from_bits(bits), spot))
    }
}

/// The cost from every spot to one goal. All who chase one target share it, and it spreads only as
/// far as they ask.
pub(crate) struct Field {
    costs: Vec<(f32, SpotId)>,
    open: Queue,
}

impl Field {
    pub fn new(graph: &Graph, goals: impl Iterator<Item = SpotId>) -> Self {
        let mut field =
            Self { costs: vec![(f32::INFINITY, 0); graph.capacity()], open: Queue::default() };
        for goal in goals {
            field.costs[goal as usize] = (0.0, goal);
            field.open.push(0.0, goal);
        }
        field
    }

    /// Infinite where there is no way.
    pub fn cost(&mut self, graph: &Graph, spot: SpotId) -> f32 {
        while self.open.least().is_some_and(|least| least < self.costs[spot as usize].0)
            && let Some((cost, to)) = self.open.pop()
        {
            let is_current = cost == self.costs[to as usize].0;
            for &(from, step) in graph[to].arrivals.iter().filter(|_| is_current) {
                if cost + step < self.costs[from as usize].0 {
                    self.costs[from as usize] = (cost + step, to);
                    self.open.push(cost + step, from);
                }
            }
        }
        self.costs[spot as usize].0
    }

    /// From a spot to the goal, with both. It is empty where there is no way.
    pub fn path(&mut self, graph: &Graph, from: SpotId) -> Vec<SpotId> {
        let first = self.cost(graph, from).is_finite().then_some(from);
        let next = |&spot: &SpotId| Some(self.costs[spot as usize].1).filter(|&next| next != spot);
        std::iter::successors(first, next).collect()
    }
}

/// A search outwards from one spot, which yields each spot and its cost, the best first.
pub(crate) struct Spread {
    /// The cost of each spot, the one before it, and whether it has been yielded.
    known: HashMap<SpotId, (f32, SpotId, bool)>,
    open: Queue,
}

impl Spread {
    pub fn new(start: SpotId) -> Self {
        let mut open = Queue::default();
        open.push(0.0, start);
        Self { known: [(start, (0.0, start, false))].into(), open }
    }

    /// `price` gives an edge's cost for one who is at its start at some cost, and an estimate of the
    /// rest. An edge is not taken if either is infinite.
    pub fn next(
        &mut self,
        graph: &Graph,
        mut price: impl FnMut(&Edge, f32) -> (f32, f32),
    ) -> Option<(SpotId, f32)> {
        let (spot, cost) = loop {
            let (_, spot) = self.open.pop()?;
            let (cost, _, is_done) = self.known.get_mut(&spot)?;
            if !std::mem::replace(is_done, true) {
                break (spot, *cost);
            }
        };
        for edge in &graph[spot].edges {
            let (step, rest) = price(edge, cost);
            let is_better = |&(known, _, is_done): &(f32, _, bool)| !is_done && cost + step < known;
            if (step + rest).is_finite() && self.known.get(&edge.to).is_none_or(is_better) {
                self.known.insert(edge.to, (cost + step, spot, false));
                self.open.push(cost + step + rest, edge.to);
            }
        }
        Some((spot, cost))
    }

    /// From the start to a spot that has been yielded.
    pub fn path_to(&self, spot: SpotId) -> Vec<SpotId> {
        let before = |spot: &SpotId| Some(self.known.get(spot)?.1).filter(|before| before != spot);
        let mut path: Vec<SpotId> = std::iter::successors(Some(spot), before).collect();
        path.reverse();
        path
    }
}

impl Graph {
    /// By spot, whether any path leads there.
    pub fn reached_from(&self, start: SpotId) -> Vec<bool> {
        let (mut is_reached, mut open) = (vec![false; self.capacity()], vec![start]);
        while let Some(spot) = open.pop() {
            if !std::mem::replace(&mut is_reached[spot as usize], true) {
                open.extend(self[spot].edges.iter().map(|edge| edge.to));
            }
        }
        is_reached
    }

    /// Whether some path costs no more than this.
    pub fn is_within(&self, from: SpotId, to: SpotId, limit: f32) -> bool {
        let (mut spread, goal) = (Spread::new(from), self[to].place.position);
        // Few paths are faster than this, and missing one only adds an edge.
        let speed = 2.0 * self.profile.gait.cruise_speed;
        let price = |edge: &Edge, cost: f32| {
            let place = &self[edge.to].place;
            let rest = place.falls.to_body(goal - place.position).x.abs() / speed;
            (edge.cost, if cost + edge.cost + rest > limit { f32::INFINITY } else { rest })
        };
        std::iter::from_fn(|| spread.next(self, price)).any(|(spot, _)| spot == to)
    }
}
