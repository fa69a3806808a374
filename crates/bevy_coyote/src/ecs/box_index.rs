//! The boxes of bodies and sensors, indexed for one run of a system that asks about them.

use std::sync::{Mutex, PoisonError};

use bevy::{ecs::change_detection::Tick, prelude::*};

use crate::geometry::{bvh::Bvh, swept_box::SweptBox};

/// Building the tree costs about as much as looking at every box this many times.
const SEARCHES_WITHOUT_A_TREE: u32 = 8;

/// It is a system's own, so asking borrows nothing more from the `World`.
#[derive(Default)]
pub(crate) struct BoxIndex(Mutex<Listed>);

#[derive(Default)]
pub(crate) struct Listed {
    run: Option<Tick>,
    searches: u32,
    boxes: Vec<SweptBox>,
    tree: Bvh,
}

impl BoxIndex {
    /// Calls `search` on the boxes, which are listed once in each `run`.
    pub fn with<T>(
        &self,
        run: Tick,
        boxes: impl Iterator<Item = SweptBox>,
        search: impl FnOnce(&Listed) -> T,
    ) -> T {
        let listed = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if listed.run.replace(run) != Some(run) {
            listed.searches = 0;
            listed.boxes.clear();
            listed.boxes.extend(boxes.filter(|one| one.bounds().size().is_finite()));
        }
        if listed.searches == SEARCHES_WITHOUT_A_TREE {
            listed.tree.rebuild(listed.boxes.iter().map(SweptBox::bounds));
        }
        listed.searches = listed.searches.saturating_add(1);
        search(listed)
    }
}

impl Listed {
    /// Visits at least the boxes that touch a region.
    pub fn search(&self, region: Rect, mut visit: impl FnMut(&SweptBox)) {
        if self.searches > SEARCHES_WITHOUT_A_TREE {
            self.tree.search(region, |index| visit(&self.boxes[index]));
        } else {
            self.boxes.iter().for_each(visit);
        }
    }

    /// See [`Bvh::search_nearest`].
    pub fn search_nearest(
        &self,
        bound: impl Fn(Rect) -> Option<f32>,
        mut visit: impl FnMut(&SweptBox) -> Option<f32>,
    ) {
        if self.searches > SEARCHES_WITHOUT_A_TREE {
            self.tree.search_nearest(bound, |index| visit(&self.boxes[index]));
        } else {
            for one in &self.boxes {
                visit(one);
            }
        }
    }
}
