//! Which solid bodies are at rest. A mark stays only until a solid near that body changes.

use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::{
    geometry::tree::FatAabb,
    solid::index::{Slot, Solids},
};

impl Solids {
    #[inline]
    pub(crate) fn is_resting(&self, entity: Entity) -> bool {
        let slot = self.slot_of.get(&entity).and_then(|&slot| self.slots[slot as usize].as_ref());
        slot.is_some_and(|slot| slot.is_resting)
    }

    /// Marks a solid body, until something changes in `watched`.
    pub(crate) fn put_to_rest(&mut self, entity: Entity, watched: Rect) {
        let Some(&slot) = self.slot_of.get(&entity) else { return };
        let Some(Slot { envelope, fat_aabb, is_resting, .. }) = &mut self.slots[slot as usize]
        else {
            return;
        };
        self.resting += usize::from(!std::mem::replace(is_resting, true));
        // Its leaf in the tree serves as the region, so no second tree is needed.
        let fitted = FatAabb { is_still: false, room: watched.union(*envelope) };
        if *fat_aabb != fitted {
            self.trees.remove(slot, std::mem::replace(fat_aabb, fitted));
            self.trees.add(slot, fitted);
        }
    }

    pub(crate) fn wake(&mut self, entity: Entity) {
        let slot = self.slot_of.get(&entity).and_then(|&slot| self.slots[slot as usize].as_mut());
        if let Some(slot) = slot {
            self.resting -= usize::from(std::mem::take(&mut slot.is_resting));
        }
    }

    /// One of the bodies that a change near them has woken.
    pub(crate) fn pop_woken(&mut self) -> Option<Entity> {
        self.woken.pop()
    }

    pub(crate) fn forget_woken(&mut self) {
        self.woken.clear();
    }

    #[inline]
    pub(super) fn wake_around(&mut self, region: Rect) {
        let Self { trees, slots, resting, woken, .. } = self;
        if *resting == 0 {
            return;
        }
        let _ = trees.search_moving(region, &mut |slot| {
            if let Some(slot) = slots[slot as usize].as_mut().filter(|slot| slot.is_resting) {
                slot.is_resting = false;
                *resting -= 1;
                woken.push(slot.placed.entity);
            }
            ControlFlow::Continue(())
        });
    }
}
