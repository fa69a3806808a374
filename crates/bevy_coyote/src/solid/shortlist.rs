use std::ops::ControlFlow;

use bevy::prelude::*;

use super::Solids;

const CAPACITY: usize = 4;

/// The still solids around a body, so that most ticks need not search the index. It is only a
/// cache: results are the same without it.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Shortlist {
    region: Rect,
    version: u64,
    /// Above the capacity where the region is too busy to list.
    count: u32,
    /// Each solid's envelope, and its slot in the index.
    entries: [(Rect, u32); CAPACITY],
}

impl Shortlist {
    /// Makes sure that it covers `region`, with `margin` to spare if it has to search again.
    #[inline]
    pub fn cover(&mut self, region: Rect, margin: f32, solids: &Solids) {
        if self.covers(region, solids) || !(region.size() + margin).is_finite() {
            return;
        }
        *self = Self { region: region.inflate(margin), version: solids.still_version, ..default() };
        let _ = solids.visit_still_slots(self.region, |envelope, slot| {
            self.count += 1;
            let Some(place) = self.entries.get_mut(self.count as usize - 1) else {
                return ControlFlow::Break(());
            };
            *place = (envelope, slot);
            ControlFlow::Continue(())
        });
    }

    #[inline]
    pub(super) fn entries_for(&self, region: Rect, solids: &Solids) -> Option<&[(Rect, u32)]> {
        self.entries.get(..self.count as usize).filter(|_| self.covers(region, solids))
    }

    #[inline]
    fn covers(&self, region: Rect, solids: &Solids) -> bool {
        let is_inside =
            (self.region.min.cmple(region.min) & self.region.max.cmpge(region.max)).all();
        is_inside && self.version == solids.still_version
    }
}
