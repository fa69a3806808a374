//! The states that wait to be gone on from: a coarse pass, and the closer look that is in hand.

use std::sync::Arc;

use bevy_coyote::moves::Effort;

use super::{
    Prober,
    lattice::{Key, Lattice, Node, Resolution},
    refinement::{Prospect, Refinement},
};
use crate::{scale::Scale, state::State, trail::Leg};

pub(crate) struct Frontier {
    pub coarse: Lattice,
    /// The coarse pass's states from which a flight can begin.
    pub anchors: Vec<Arc<State>>,
    pub refinement: Option<Refinement>,
    /// Whether the last state came from the refinement.
    is_refining: bool,
}

/// Which of a frontier's passes take a state.
pub(crate) struct Takers {
    coarse: Option<Key>,
    fine: Option<(Key, Prospect)>,
    is_anchor: bool,
}

impl Frontier {
    pub fn new(scale: &Scale) -> Self {
        let coarse = Lattice::new(Resolution::coarse(scale));
        Self { coarse, anchors: Vec::new(), refinement: None, is_refining: false }
    }

    pub fn start_from(&mut self, prober: &mut Prober, mut state: State) {
        // It may be standing, and the first tick will show whether a jump works.
        state.since_floor = 0;
        let key = prober.key(&state, &self.coarse);
        let state = Arc::new(state);
        self.anchors.push(state.clone());
        self.coarse.push(key, state, 0, &prober.scale);
    }

    pub fn pop_coarse(&mut self) -> Option<Node> {
        self.is_refining = false;
        self.coarse.pop()
    }

    /// `None` once the look has no states or no time left.
    pub fn pop_fine(&mut self, prober: &Prober) -> Option<Node> {
        self.is_refining = true;
        let refinement = self.refinement.as_mut()?;
        refinement.has_time(prober).then(|| refinement.lattice.pop())?
    }

    pub fn lattice(&self) -> &Lattice {
        self.look_in_hand().map_or(&self.coarse, |refinement| &refinement.lattice)
    }

    pub fn lattice_mut(&mut self) -> &mut Lattice {
        match &mut self.refinement {
            Some(refinement) if self.is_refining => &mut refinement.lattice,
            _ => &mut self.coarse,
        }
    }

    pub fn effort(&self) -> Effort {
        self.look_in_hand().map_or(Effort::Coarse, |refinement| refinement.effort)
    }

    fn look_in_hand(&self) -> Option<&Refinement> {
        self.refinement.as_ref().filter(|_| self.is_refining)
    }

    /// `None` if none does. Whatever a look finds, the coarse pass goes on from too.
    pub fn takers(
        &self,
        prober: &mut Prober,
        state: &State,
        key: Key,
        has_found: bool,
    ) -> Option<Takers> {
        let is_anchor =
            state.is_supported() || state.hints.is_anchor || state.has_turned || has_found;
        let coarse = match self.look_in_hand() {
            None => Some(key),
            Some(_) => is_anchor.then(|| prober.key(state, &self.coarse)),
        };
        let coarse =
            coarse.filter(|&key| has_found || self.coarse.is_new(key, state, &prober.scale));
        let Prober { timeline, scale, .. } = prober;
        let fine = self.look_in_hand().filter(|refinement| {
            refinement.lattice.is_new(key, state, scale)
                && refinement.is_promising(state, timeline, scale)
        });
        let fine = fine.map(|refinement| (key, refinement.prospect(state, timeline, scale)));
        (coarse.is_some() || fine.is_some()).then_some(Takers { coarse, fine, is_anchor })
    }

    /// Those of them that still take it, now that other states have been kept.
    pub fn confirm(
        &self,
        takers: Takers,
        state: &State,
        has_found: bool,
        scale: &Scale,
    ) -> Option<Takers> {
        let coarse =
            takers.coarse.filter(|&key| has_found || self.coarse.is_new(key, state, scale));
        let fine = takers.fine.filter(|&(key, _)| self.lattice().is_new(key, state, scale));
        (coarse.is_some() || fine.is_some()).then_some(Takers { coarse, fine, ..takers })
    }

    pub fn keep(&mut self, prober: &mut Prober, mut state: Arc<State>, leg: Leg, takers: Takers) {
        Arc::make_mut(&mut state).mark = prober.trail.add(leg);
        if let Some(((key, prospect), refinement)) = takers.fine.zip(self.refinement.as_mut()) {
            refinement.push(key, state.clone(), prospect, prober);
        }
        if let Some(key) = takers.coarse {
            prober.remember(&state);
            self.anchors.extend(takers.is_anchor.then(|| state.clone()));
            let priority = state.cost;
            self.coarse.push(key, state, priority, &prober.scale);
        }
    }

    pub fn bytes(&self) -> usize {
        (self.coarse.waiting() + self.anchors.len()) * size_of::<State>() + self.coarse.bytes()
    }
}
