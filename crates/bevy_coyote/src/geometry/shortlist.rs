use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::geometry::tree::{Trees, contains};

/// As many as fit, with the rest, in one line of the processor's cache.
const CAPACITY: usize = 9;

/// The solids or the zones around a body, so that most ticks need not search the index. It is only a cache:
/// results are the same without it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Shortlist {
    region: Rect,
    version: u64,
    /// Above the capacity where the region is too busy to list.
    count: u32,
    slots: [u32; CAPACITY],
}

/// What is cached is no part of a body's state.
impl PartialEq for Shortlist {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Shortlist {
    /// Makes sure that it covers all that a box may meet as it goes about `travel` from a place.
    /// `fills` says whether what is in a slot has anything in a region.
    #[inline]
    pub fn cover(
        &mut self,
        (centre, size, travel): (Vec2, Vec2, f32),
        trees: &Trees,
        fills: impl Fn(u32, Rect) -> bool,
    ) {
        let reach = 0.8 * size + 2.0 * travel;
        let region = Rect { min: centre - reach, max: centre + reach };
        if !self.covers(region, trees) {
            self.renew(region, size.max_element() + 6.0 * travel, trees, fills);
        }
    }

    #[inline(never)]
    fn renew(
        &mut self,
        region: Rect,
        margin: f32,
        trees: &Trees,
        fills: impl Fn(u32, Rect) -> bool,
    ) {
        if contains(self.region, region) && trees.is_unchanged(self.region, self.version) {
            self.version = trees.version();
        }
        if self.covers(region, trees) || !(region.size() + margin).is_finite() {
            return;
        }
        *self = Self { region: region.inflate(margin), version: trees.version(), ..default() };
        let _ = trees.search(self.region, &mut |slot| {
            if fills(slot, self.region) {
                self.count += 1;
                let Some(place) = self.slots.get_mut(self.count as usize - 1) else {
                    return ControlFlow::Break(());
                };
                *place = slot;
            }
            ControlFlow::Continue(())
        });
    }

    #[inline]
    pub fn slots_for(&self, region: Rect, trees: &Trees) -> Option<&[u32]> {
        self.slots.get(..self.count as usize).filter(|_| self.covers(region, trees))
    }

    #[inline]
    fn covers(&self, region: Rect, trees: &Trees) -> bool {
        contains(self.region, region) && self.version == trees.version()
    }
}
