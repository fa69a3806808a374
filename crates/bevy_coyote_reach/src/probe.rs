//! Trying inputs from a state. The search of a course, the graph of a game and the joining of a
//! route all do so, each with a [`Pass`] that says what to keep.

mod expand;
pub(crate) mod frontier;
mod inputs;
pub(crate) mod lattice;
mod path;
pub(crate) mod refinement;
pub(crate) mod tolerance;

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::moves::Effort;

use crate::{
    Course,
    scale::Scale,
    state::State,
    timeline::Timeline,
    trail::{Leg, Mark, Trail},
};
use lattice::{Claim, Key, Lattice};

pub(crate) struct Prober {
    pub scale: Scale,
    pub timeline: Timeline,
    pub trail: Trail,
    pub tolerance: u32,
    /// With a tolerance, supported states by their marks, to try a flight again from.
    checkpoints: Arc<HashMap<Mark, State>>,
}

/// What a tick came to.
pub(crate) enum Finding {
    Nothing,
    /// The state that it leads to is kept, whatever came before it.
    Something,
    /// The attempt goes no further.
    End,
}

/// Decides which attempts go on, and notes what they find. `leg` always leads to `state`.
pub(crate) trait Pass {
    fn lattice(&self) -> &Lattice;

    /// Whether to make a burst or an air jump now. See [`Lattice::claim_move`].
    fn claim_move(&mut self, claim: Claim) -> bool;

    fn effort(&self) -> Effort;

    /// Sees each tick that the character lives through, with the zones that it touched.
    fn note(&mut self, prober: &mut Prober, state: &State, leg: Leg, zones: &[usize]) -> Finding;

    fn note_death(&mut self, _prober: &mut Prober, _state: &State, _leg: Leg) {}

    /// Whether a landing is worth judging, although one like it has been kept.
    fn is_on_new_ground(&self, prober: &mut Prober, state: &State) -> bool;

    /// Takes a state that is in another cell than the one that it came from, or drops it.
    fn offer(&mut self, prober: &mut Prober, state: &State, key: Key, leg: Leg, has_found: bool);
}

impl Prober {
    pub fn new(course: &Course, tolerance: u32) -> Self {
        let scale = Scale::of(course);
        let timeline = Timeline::new(course, &scale);
        Self { scale, timeline, trail: default(), tolerance, checkpoints: default() }
    }

    #[inline]
    pub fn key(&mut self, state: &State, lattice: &Lattice) -> Key {
        lattice.key(state, &mut self.timeline, &self.scale)
    }

    /// Lets the flights that follow a state be tried again from it.
    pub fn remember(&mut self, state: &State) {
        if self.tolerance > 0 && (state.is_supported() || self.trail.is_root(state.mark)) {
            Arc::make_mut(&mut self.checkpoints).insert(state.mark, state.clone());
        }
    }

    /// Makes a state one of the starts of a pass.
    pub fn root(&mut self, state: State) -> State {
        let state = State { mark: self.trail.add_root(), cost: 0, ..state };
        self.remember(&state);
        state
    }

    /// Drops all attempts, before another pass.
    pub fn forget(&mut self) {
        (self.trail, self.checkpoints) = default();
    }

    /// Reads the attempts of another, until it forgets them.
    pub fn share_attempts(&mut self, other: &Self) {
        (self.trail, self.checkpoints) = (other.trail.clone(), other.checkpoints.clone());
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.len() * size_of::<State>() + self.trail.bytes() + self.timeline.bytes()
    }
}
