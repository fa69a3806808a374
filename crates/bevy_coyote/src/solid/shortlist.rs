use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::geometry::tree::{Trees, contains, overlap};

/// As many as fit, with the rest, in one line of the processor's cache.
const CAPACITY: usize = 9;

/// The solids around a body, so that most ticks need not search the index. It is only a cache:
/// results are the same without it.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Shortlist {
    region: Rect,
    version: u64,
    /// Above the capacity where the region is too busy to list.
    count: u32,
    slots: [u32; CAPACITY],
}

impl Shortlist {
    /// Makes sure that it covers `region`, with `margin` to spare if it has to search again.
    #[inline]
    pub fn cover(&mut self, region: Rect, margin: f32, trees: &Trees) {
        if !self.covers(region, trees) {
            self.renew(region, margin, trees);
        }
    }

    #[inline(never)]
    fn renew(&mut self, region: Rect, margin: f32, trees: &Trees) {
        let is_untouched = trees
            .changes_since(self.version)
            .is_some_and(|mut changes| changes.all(|change| !overlap(change, self.region)));
        if is_untouched {
            self.version = trees.version();
        }
        if self.covers(region, trees) || !(region.size() + margin).is_finite() {
            return;
        }
        *self = Self { region: region.inflate(margin), version: trees.version(), ..default() };
        let _ = trees.search(self.region, &mut |slot| {
            self.count += 1;
            let Some(place) = self.slots.get_mut(self.count as usize - 1) else {
                return ControlFlow::Break(());
            };
            *place = slot;
            ControlFlow::Continue(())
        });
    }

    #[inline]
    pub(super) fn slots_for(&self, region: Rect, trees: &Trees) -> Option<&[u32]> {
        self.slots.get(..self.count as usize).filter(|_| self.covers(region, trees))
    }

    #[inline]
    fn covers(&self, region: Rect, trees: &Trees) -> bool {
        contains(self.region, region) && self.version == trees.version()
    }
}
