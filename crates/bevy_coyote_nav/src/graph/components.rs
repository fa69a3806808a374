//! The groups of spots that can all be reached from each other.

use super::{Graph, SpotId};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Components {
    /// By spot.
    labels: Vec<u32>,
    /// By label.
    sizes: Vec<u32>,
}

impl Components {
    /// Kosaraju's method: the order in which a search forwards finishes, and then searches backwards.
    pub fn of(graph: &Graph) -> Self {
        let (mut finished, mut is_seen) = (Vec::new(), vec![false; graph.capacity()]);
        let mut is_new = |spot: SpotId| !std::mem::replace(&mut is_seen[spot as usize], true);
        let mut stack = Vec::new();
        for (root, spot) in graph.iter() {
            stack.extend(is_new(root).then(|| (root, spot.edges.iter())));
            while let Some((spot, edges)) = stack.last_mut() {
                match (*spot, edges.find(|edge| is_new(edge.to))) {
                    (_, Some(edge)) => stack.push((edge.to, graph[edge.to].edges.iter())),
                    (spot, None) => {
                        finished.push(spot);
                        stack.pop();
                    }
                }
            }
        }
        let mut all = Self { labels: vec![NONE; graph.capacity()], sizes: Vec::new() };
        for root in finished.into_iter().rev() {
            let (mut open, mut size) = (vec![root], 0);
            while let Some(spot) = open.pop() {
                if all.labels[spot as usize] == NONE {
                    (all.labels[spot as usize], size) = (all.sizes.len() as u32, size + 1);
                    open.extend(graph[spot].arrivals.iter().map(|(from, _)| from));
                }
            }
            all.sizes.extend((size > 0).then_some(size));
        }
        all
    }

    /// `None` for a spot that is newer than these.
    pub fn label(&self, spot: SpotId) -> Option<u32> {
        self.labels.get(spot as usize).copied().filter(|&label| label != NONE)
    }

    pub fn are_joined(&self, a: SpotId, b: SpotId) -> bool {
        a == b || self.label(a).is_some() && self.label(a) == self.label(b)
    }

    /// Whether one who goes to a spot from another cannot come back, and has less room there.
    pub fn is_trap(&self, spot: SpotId, from: SpotId) -> bool {
        !self.are_joined(spot, from) && self.size(spot) <= self.size(from)
    }

    /// Takes a spot out, as its id may be used again.
    pub fn forget(&mut self, spot: SpotId) {
        self.labels.get_mut(spot as usize).into_iter().for_each(|label| *label = NONE);
    }

    /// How many spots are in this one's group.
    pub fn size(&self, spot: SpotId) -> u32 {
        self.label(spot).map_or(0, |label| self.sizes[label as usize])
    }
}
