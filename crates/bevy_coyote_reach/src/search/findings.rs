//! What a search has reached, and what it still looks for.

use bevy::prelude::*;
use bevy_coyote::moves::Effort;

use crate::{
    footholds::Footholds,
    probe::{
        Finding, Pass, Prober,
        frontier::Frontier,
        lattice::{Key, Lattice},
        tolerance::Aim,
    },
    state::{State, gap},
    trail::{Leg, Mark},
};

/// The first way that was found to each thing.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub footholds: Vec<Option<Mark>>,
    pub zones: Vec<Option<Mark>>,
    pub goals: Vec<(usize, Rect)>,
    pub closest: Option<(f32, Mark)>,
}

impl Found {
    pub(super) fn has_goal(&self) -> bool {
        self.goals.iter().any(|&(number, _)| self.zones[number].is_some())
    }

    pub(super) fn wants_goal(&self) -> bool {
        !self.goals.is_empty() && !self.has_goal()
    }
}

pub(super) struct Findings {
    pub frontier: Frontier,
    pub footholds: Footholds,
    pub found: Found,
    /// For each foothold and then each zone, whether it has yet to be reached, and is not walled
    /// off.
    pub is_sought: Vec<bool>,
    /// How many are sought.
    pub open: usize,
}

impl Findings {
    fn new_footholds(&self, prober: &Prober, state: &State) -> Vec<usize> {
        let mut new = Vec::new();
        self.footholds.under(
            &state.actor,
            |shuttle| prober.timeline.position_of(shuttle, state),
            |index| new.extend(self.found.footholds[index].is_none().then_some(index)),
        );
        new
    }
}

impl Pass for Findings {
    fn lattice(&mut self) -> &mut Lattice {
        self.frontier.lattice()
    }

    fn effort(&self) -> Effort {
        self.frontier.effort()
    }

    fn offer(&mut self, prober: &mut Prober, state: State, key: Key, leg: Leg, has_found: bool) {
        self.frontier.offer(prober, state, key, leg, has_found);
    }

    fn is_on_new_ground(&self, prober: &Prober, state: &State) -> bool {
        !self.new_footholds(prober, state).is_empty()
    }

    fn note(
        &mut self,
        prober: &mut Prober,
        state: &mut State,
        leg: Leg,
        mut zones: Vec<usize>,
    ) -> Finding {
        let footholds = self.new_footholds(prober, state);
        zones.retain(|&number| self.found.zones[number].is_none());
        zones.sort_unstable();
        zones.retain(|&number| {
            state.is_supported() || prober.is_fair(leg, state, Aim::Zone(number))
        });

        let has_found = !(footholds.is_empty() && zones.is_empty());
        let distances =
            self.found.goals.iter().map(|(_, goal)| gap(state.bounds(), *goal).length());
        let distance = distances
            .reduce(f32::min)
            .filter(|&distance| self.found.closest.is_none_or(|(least, _)| distance < least));
        if has_found || distance.is_some() {
            let mark = prober.trail.add(leg);
            let first_zone = self.found.footholds.len();
            for slot in
                footholds.into_iter().chain(zones.into_iter().map(|number| first_zone + number))
            {
                self.open -= usize::from(std::mem::take(&mut self.is_sought[slot]));
                match slot.checked_sub(first_zone) {
                    Some(number) => self.found.zones[number] = Some(mark),
                    None => self.found.footholds[slot] = Some(mark),
                }
            }
            self.found.closest = distance.map(|distance| (distance, mark)).or(self.found.closest);
        }
        if has_found { Finding::Something } else { Finding::Nothing }
    }
}
