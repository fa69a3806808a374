//! Which solids may be in a region. A solid is known here only by its slot, and a box around it.

use std::ops::ControlFlow;

use bevy::prelude::*;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// After more changes than this, every shortlist searches again.
const CHANGES_KEPT: usize = 32;

type Leaf = GeomWithData<Rectangle<[f32; 2]>, u32>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trees {
    still: RTree<Leaf>,
    /// Apart from the still ones, so that their comings and goings leave that tree alone.
    moving: RTree<Leaf>,
    version: u64,
    /// Where the last few were, by their version.
    changes: [Rect; CHANGES_KEPT],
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

    fn change(&mut self, fat_aabb: FatAabb) -> &mut RTree<Leaf> {
        self.changes[self.version as usize % CHANGES_KEPT] = fat_aabb.room;
        self.version += 1;
        if fat_aabb.is_still { &mut self.still } else { &mut self.moving }
    }

    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// `None` if that version is too long ago.
    pub(crate) fn changes_since(&self, version: u64) -> Option<impl Iterator<Item = Rect>> {
        let is_recent = self.version.wrapping_sub(version) <= CHANGES_KEPT as u64;
        let change = |version: u64| self.changes[version as usize % CHANGES_KEPT];
        is_recent.then(|| (version..self.version).map(change))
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
