//! A list of boxes that is indexed only once it has been searched often enough to be worth it.

use bevy::prelude::*;

use crate::geometry::{bvh::Bvh, swept_box::SweptBox, tree::overlap};

/// Building the tree costs about as much as looking at every box this many times.
const SEARCHES_WITHOUT_A_TREE: u32 = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxList {
    boxes: Vec<SweptBox>,
    searches: u32,
    tree: Bvh,
}

impl BoxList {
    pub fn clear(&mut self) {
        self.boxes.clear();
        self.searches = 0;
    }

    /// Add every box before the first search. One that is not finite is left out.
    #[inline]
    pub fn add(&mut self, one: SweptBox) {
        if one.bounds().size().is_finite() {
            self.boxes.push(one);
        }
    }

    /// Visits the boxes that touch a region, in no set order.
    pub fn search(&mut self, region: Rect, mut visit: impl FnMut(&SweptBox)) {
        if self.has_tree() {
            self.tree.search(region, |index| visit(&self.boxes[index]));
        } else {
            self.boxes.iter().filter(|one| overlap(one.bounds(), region)).for_each(visit);
        }
    }

    /// See [`Bvh::search_nearest`].
    pub fn search_nearest(
        &mut self,
        bound: impl Fn(Rect) -> Option<f32>,
        mut visit: impl FnMut(&SweptBox) -> Option<f32>,
    ) {
        if self.has_tree() {
            self.tree.search_nearest(bound, |index| visit(&self.boxes[index]));
        } else {
            for one in &self.boxes {
                visit(one);
            }
        }
    }

    fn has_tree(&mut self) -> bool {
        if self.searches == SEARCHES_WITHOUT_A_TREE {
            self.tree.rebuild(self.boxes.iter().map(SweptBox::bounds));
        }
        self.searches = self.searches.saturating_add(1);
        self.searches > SEARCHES_WITHOUT_A_TREE
    }
}
