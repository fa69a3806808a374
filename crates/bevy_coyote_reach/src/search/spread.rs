//! The coarse pass.

use super::Search;
use crate::probe::lattice::{Node, Turn};

/// The most states in a wave.
const WIDEST: usize = 256;

impl Search {
    /// Runs a wave of the coarse pass. False if that has no state left.
    ///
    /// A wave's states all have one cost. A dearer one could take a cell out of turn, and that was
    /// seen to lose routes.
    pub(super) fn go_on_spreading(&mut self) -> bool {
        let frontier = &mut self.findings.frontier;
        let Some(first) = frontier.coarse.first_priority() else { return false };
        let next = || {
            frontier.coarse.first_priority().filter(|&next| next == first)?;
            frontier.pop_coarse()
        };
        let mut wave = Vec::new();
        for node in std::iter::from_fn(next) {
            let can_wait = self.bursts.can_wait(&node, &self.prober);
            if can_wait { &mut self.bursts.set_aside } else { &mut wave }.push(node);
            if wave.len() == WIDEST {
                break;
            }
        }
        self.run_wave(&wave);
        self.has_spread = true;
        true
    }

    /// Makes the bursts that were set aside near what is missed. A verdict of no route has them all.
    /// False if there is none to make.
    pub(super) fn make_last_bursts(&mut self) -> bool {
        // Once for each stop of the coarse pass is enough.
        if !std::mem::take(&mut self.has_spread) {
            return false;
        }
        let nodes = if self.findings.found.wants_goal() {
            std::mem::take(&mut self.bursts.set_aside)
        } else {
            let missed: Vec<_> =
                self.open_targets().iter().map(|target| self.area_of(target)).collect();
            self.bursts.release_near(&missed, &self.prober.scale)
        };
        let has_any = !nodes.is_empty();
        for node in nodes {
            let only = node.only.map(|(input, _)| (input, Turn::Last));
            self.findings.frontier.coarse.enqueue(Node { only, ..node });
        }
        has_any
    }
}
