//! Which solids or zones may be in a region. Each is known here only by its slot, and a box around it.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::geometry::shortlist::Shortlist;

/// After more changes than this, every shortlist searches again.
const CHANGES_KEPT: usize = 32;

/// An actor may be stepped among any solids, so no two different trees may share a version.
static NEXT_VERSION: AtomicU64 = AtomicU64::new(1);

type Leaf = GeomWithData<Rectangle<[f32; 2]>, u32>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trees {
    still: RTree<Leaf>,
    /// Apart from the still ones, so that their comings and goings leave that tree alone.
    moving: RTree<Leaf>,
    version: u64,
    /// The last few changes, newest first: the version before each, and where it was.
    changes: VecDeque<(u64, Rect)>,
}

/// A solid's place in the trees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FatAabb {
    pub is_still: bool,
    pub room: Rect,
}

impl Trees {
    pub(crate) fn add(&mut self, slot: u32, fat_aabb: FatAabb) {
        self.change(fat_aabb).insert(leaf(slot, fat_aabb));
    }

    pub(crate) fn remove(&mut self, slot: u32, fat_aabb: FatAabb) {
        self.change(fat_aabb).remove(&leaf(slot, fat_aabb));
    }

    /// Has the shortlists in a region search again.
    pub(crate) fn note_change(&mut self, room: Rect) {
        self.changes.truncate(CHANGES_KEPT - 1);
        self.changes.push_front((self.version, room));
        self.version = NEXT_VERSION.fetch_add(1, Ordering::Relaxed);
    }

    fn change(&mut self, fat_aabb: FatAabb) -> &mut RTree<Leaf> {
        self.note_change(fat_aabb.room);
        if fat_aabb.is_still { &mut self.still } else { &mut self.moving }
    }

    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// Whether a region is known to be as it was at another version.
    pub(crate) fn is_unchanged(&self, region: Rect, since: u64) -> bool {
        let mut elsewhere = self.changes.iter().take_while(|(_, room)| !overlap(*room, region));
        elsewhere.any(|&(before, _)| before == since)
    }

    #[inline]
    pub(crate) fn has_moving(&self) -> bool {
        self.moving.size() > 0
    }

    pub(crate) fn moving_count(&self) -> usize {
        self.moving.size()
    }

    pub(crate) fn moving_slots(&self) -> impl Iterator<Item = u32> {
        self.moving.iter().map(|leaf| leaf.data)
    }

    /// A shortlist that covers the region saves the search. It may list some that are outside it.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        region: Rect,
        shortlist: Option<&Shortlist>,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match shortlist.and_then(|shortlist| shortlist.slots_for(region, self)) {
            Some(slots) => slots.iter().try_for_each(|&slot| visit(slot)),
            None => self.search(region, &mut visit),
        }
    }

    #[inline]
    pub(crate) fn search(
        &self,
        region: Rect,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        search(&self.still, region, visit)?;
        self.search_moving(region, visit)
    }

    #[inline]
    pub(crate) fn search_moving(
        &self,
        region: Rect,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        search(&self.moving, region, visit)
    }
}

fn leaf(slot: u32, FatAabb { room, .. }: FatAabb) -> Leaf {
    Leaf::new(Rectangle::from_corners(room.min.into(), room.max.into()), slot)
}

#[inline]
fn search(
    tree: &RTree<Leaf>,
    region: Rect,
    visit: &mut impl FnMut(u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if tree.size() == 0 {
        return ControlFlow::Continue(());
    }
    let envelope = AABB::from_corners(region.min.into(), region.max.into());
    tree.locate_in_envelope_intersecting_int(envelope, |leaf| visit(leaf.data))
}

/// Touching counts.
#[inline]
pub(crate) fn overlap(a: Rect, b: Rect) -> bool {
    both(a.min, b.min).cmple(both(b.max, a.max)).all()
}

#[inline]
pub(crate) fn contains(outer: Rect, inner: Rect) -> bool {
    both(outer.min, inner.max).cmple(both(inner.min, outer.max)).all()
}

/// Four comparisons in one instruction.
#[inline]
fn both(first: Vec2, second: Vec2) -> Vec4 {
    (first, second).into()
}
