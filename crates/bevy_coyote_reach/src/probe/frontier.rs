//! The states that wait to be gone on from: a coarse pass, and the closer look that is in hand.

use bevy_coyote::moves::Effort;

use super::{
    Prober,
    lattice::{Key, Lattice, Resolution},
    refinement::Refinement,
};
use crate::{scale::Scale, state::State, trail::Leg};

pub(crate) struct Frontier {
    pub coarse: Lattice,
    /// The coarse pass's states from which a flight can begin.
    pub anchors: Vec<State>,
    pub refinement: Option<Refinement>,
    /// Whether the last state came from the refinement.
    is_refining: bool,
}

impl Frontier {
    pub fn new(scale: &Scale) -> Self {
        let coarse = Lattice::new(Resolution::coarse(scale));
        Self { coarse, anchors: Vec::new(), refinement: None, is_refining: false }
    }

    pub fn start_from(&mut self, prober: &Prober, mut state: State) {
        // It may be standing, and the first tick will show whether a jump works.
        state.since_floor = 0;
        let key = prober.key(&state, &self.coarse);
        self.anchors.push(state.clone());
        self.coarse.push(key, state, 0, &prober.scale);
    }

    pub fn pop_coarse(&mut self) -> Option<State> {
        self.is_refining = false;
        self.coarse.pop()
    }

    /// `None` once the look has no states or no time left.
    pub fn pop_fine(&mut self, prober: &Prober) -> Option<State> {
        self.is_refining = true;
        let refinement = self.refinement.as_mut()?;
        (prober.timeline.steps < refinement.ends_at).then(|| refinement.lattice.pop())?
    }

    pub fn lattice(&mut self) -> &mut Lattice {
        match &mut self.refinement {
            Some(refinement) if self.is_refining => &mut refinement.lattice,
            _ => &mut self.coarse,
        }
    }

    pub fn effort(&self) -> Effort {
        let refinement = self.refinement.as_ref().filter(|_| self.is_refining);
        refinement.map_or(Effort::Coarse, |refinement| refinement.effort)
    }

    /// Whatever a look finds, the coarse pass goes on from too.
    pub fn offer(
        &mut self,
        prober: &mut Prober,
        mut state: State,
        key: Key,
        leg: Leg,
        has_found: bool,
    ) {
        let is_anchor =
            state.is_supported() || state.hints.is_anchor || state.has_turned || has_found;
        let refinement = self.refinement.as_mut().filter(|_| self.is_refining);
        let coarse_key = match &refinement {
            None => Some(key),
            Some(_) => is_anchor.then(|| prober.key(&state, &self.coarse)),
        };
        let coarse_key =
            coarse_key.filter(|&key| has_found || self.coarse.is_new(key, &state, &prober.scale));
        let refinement = refinement.filter(|refinement| {
            refinement.lattice.is_new(key, &state, &prober.scale)
                && refinement.is_promising(&state, &mut prober.timeline, &prober.scale)
        });
        if coarse_key.is_none() && refinement.is_none() {
            return;
        }

        state.mark = prober.trail.add(leg);
        if let Some(refinement) = refinement {
            refinement.push(key, state.clone(), &mut prober.timeline, &prober.scale);
        }
        if let Some(key) = coarse_key {
            prober.remember(&state);
            self.anchors.extend(is_anchor.then(|| state.clone()));
            let cost = state.cost;
            self.coarse.push(key, state, cost, &prober.scale);
        }
    }

    pub fn bytes(&self) -> usize {
        (self.coarse.waiting() + self.anchors.len()) * size_of::<State>() + self.coarse.bytes()
    }
}
