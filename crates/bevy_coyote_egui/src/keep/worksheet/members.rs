//! Which bodies have had a worksheet's edits.

use bevy::{ecs::entity::EntityHashSet, prelude::*};
use bevy_coyote::Tuning;

use super::Worksheet;
use crate::changes::{self, Changes};

impl Worksheet {
    pub(in crate::keep) fn live(&self) -> &Tuning {
        &self.live
    }

    pub(in crate::keep) fn is_untouched(&self) -> bool {
        self.live == self.original
    }

    /// The body to read the game's edits from. A new one would seem to undo the user's.
    pub(in crate::keep) fn choose_witness(
        &mut self,
        members: &[Entity],
        picked: Option<Entity>,
    ) -> Option<Entity> {
        let known = picked.into_iter().chain(self.witness).filter(|body| members.contains(body));
        let mut all = known.chain(members.iter().copied());
        self.witness = all.find(|body| self.met.contains(body) || self.is_untouched());
        self.witness
    }

    /// Returns those of its bodies that are new, and all the edits that they have missed.
    pub(in crate::keep) fn meet(&mut self, members: &[Entity]) -> (EntityHashSet, Changes) {
        let new: EntityHashSet =
            members.iter().copied().filter(|body| !self.met.contains(body)).collect();
        if !new.is_empty() || self.met.len() != members.len() {
            self.met = members.iter().copied().collect();
        }
        let missed = (!new.is_empty()).then(|| changes::between(&self.original, &self.live));
        (new, missed.unwrap_or_default())
    }
}
