//! The inputs of every attempt, as a tree.

use std::sync::Arc;

use crate::state::Input;

/// A place in the tree. Each comes after its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark(u32);

impl Mark {
    pub const START: Self = Self(0);
}

/// One input, held for some ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub parent: Mark,
    pub input: Input,
    pub ticks: u32,
}

/// A clone shares its legs, so that other threads can read them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(Arc<Vec<Leg>>);

impl Trail {
    pub fn add(&mut self, leg: Leg) -> Mark {
        if leg.ticks == 0 {
            return leg.parent;
        }
        Arc::make_mut(&mut self.0).push(leg);
        Mark(self.0.len() as u32)
    }

    /// Another start, for a pass that has several.
    pub fn add_root(&mut self) -> Mark {
        Arc::make_mut(&mut self.0).push(Leg {
            parent: Mark::START,
            input: Input::default(),
            ticks: 0,
        });
        Mark(self.0.len() as u32)
    }

    pub fn is_root(&self, mark: Mark) -> bool {
        self.leg(mark).is_none()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The leg that ends at a mark.
    pub fn leg(&self, mark: Mark) -> Option<Leg> {
        self.0.get((mark.0 as usize).checked_sub(1)?).copied().filter(|leg| leg.ticks > 0)
    }

    /// This leg, and then each one before it.
    pub fn back_from(&self, last: Option<Leg>) -> impl Iterator<Item = Leg> + '_ {
        std::iter::successors(last, |leg| self.leg(leg.parent))
    }
}

/// The input of each tick, in order, of legs that are listed from the last.
pub(crate) fn inputs_of(legs: impl Iterator<Item = Leg>) -> Vec<Input> {
    let mut inputs: Vec<_> =
        legs.flat_map(|leg| std::iter::repeat_n(leg.input, leg.ticks as usize)).collect();
    inputs.reverse();
    inputs
}
