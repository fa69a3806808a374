//! Strongly connected components, by Tarjan's algorithm. It keeps its own stack, as a world is deep.

const UNSEEN: u32 = u32::MAX;

/// Numbers the components of the nodes that it is asked about, and of all that those lead to.
#[derive(Default)]
pub(crate) struct Components {
    /// By node: when it was first seen, and then its component.
    numbers: Vec<(u32, u32)>,
    pub members: Vec<Vec<u32>>,
    seen: u32,
}

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self { numbers: vec![(UNSEEN, UNSEEN); nodes], ..Self::default() }
    }

    /// The component of a node, if that has been worked out.
    pub fn get(&self, node: u32) -> Option<u32> {
        Some(self.numbers.get(node as usize)?.1).filter(|&component| component != UNSEEN)
    }

    /// `successors` adds those of a node to a list.
    pub fn find(&mut self, root: u32, mut successors: impl FnMut(u32, &mut Vec<u32>)) -> u32 {
        // For each node on the path: where its successors begin, and the earliest that it leads to.
        let mut path: Vec<(u32, usize, u32)> = Vec::new();
        let (mut waiting, mut unplaced) = (vec![root], Vec::new());
        loop {
            if waiting.len() > path.last().map_or(0, |&(_, first, _)| first)
                && let Some(node) = waiting.pop()
            {
                match (self.numbers[node as usize], path.last_mut()) {
                    ((UNSEEN, _), _) => {
                        (self.numbers[node as usize].0, self.seen) = (self.seen, self.seen + 1);
                        path.push((node, waiting.len(), self.seen - 1));
                        unplaced.push(node);
                        successors(node, &mut waiting);
                    }
                    ((seen, UNSEEN), Some((.., earliest))) => *earliest = seen.min(*earliest),
                    _ => {}
                }
                continue;
            }
            let Some((node, _, earliest)) = path.pop() else {
                return self.numbers[root as usize].1;
            };
            if earliest == self.numbers[node as usize].0 {
                let first = unplaced.iter().rposition(|&other| other == node).unwrap_or(0);
                let members = unplaced.split_off(first);
                members
                    .iter()
                    .for_each(|&one| self.numbers[one as usize].1 = self.members.len() as u32);
                self.members.push(members);
            } else if let Some((.., above)) = path.last_mut() {
                *above = earliest.min(*above);
            }
        }
    }
}
