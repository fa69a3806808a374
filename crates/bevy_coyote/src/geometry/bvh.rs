//! A bounding volume hierarchy, for boxes that all move. It is built again on each tick, and unlike
//! an R-tree it then allocates nothing.

use std::ops::Range;

use bevy::prelude::*;

use crate::geometry::tree::overlap;

const BOXES_IN_A_LEAF: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// Each box, and its place in the list that it came from.
    boxes: Vec<(Rect, usize)>,
    /// The root is 1, and node `n` has the children `2n` and `2n + 1`. The later half are leaves.
    nodes: Vec<Rect>,
}

impl Bvh {
    /// Replaces the boxes. One that is not finite is left out.
    pub fn rebuild(&mut self, boxes: impl Iterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes.zip(0..).filter(|(bounds, _)| bounds.size().is_finite()));
        let leaves = self.boxes.len().div_ceil(BOXES_IN_A_LEAF).next_power_of_two();
        self.nodes.clear();
        self.nodes.resize(2 * leaves, Rect::EMPTY);
        self.split(1);
    }

    /// The boxes under a node.
    #[inline]
    fn range(&self, node: usize) -> Range<usize> {
        let depth = node.ilog2();
        let start = |place: usize| ((place as u64 * self.boxes.len() as u64) >> depth) as usize;
        start(node - (1 << depth))..start(node + 1 - (1 << depth))
    }

    #[inline]
    fn is_leaf(&self, node: usize) -> bool {
        2 * node >= self.nodes.len()
    }

    fn split(&mut self, node: usize) {
        if self.is_leaf(node) {
            let boxes = &self.boxes[self.range(node)];
            self.nodes[node] = boxes.iter().fold(Rect::EMPTY, |all, (one, _)| all.union(*one));
            return;
        }
        let (range, low) = (self.range(node), self.range(2 * node));
        let boxes = &mut self.boxes[range];
        // By centres, so that one very wide box does not choose the axis.
        let centres = boxes.iter().fold(Rect::EMPTY, |all, (one, _)| all.union_point(one.center()));
        let axis = usize::from(centres.height() > centres.width());
        let place = |bounds: &Rect| bounds.min[axis] + bounds.max[axis];
        boxes.select_nth_unstable_by(low.len(), |a, b| place(&a.0).total_cmp(&place(&b.0)));
        self.split(2 * node);
        self.split(2 * node + 1);
        self.nodes[node] = self.nodes[2 * node].union(self.nodes[2 * node + 1]);
    }

    /// Visits the boxes that touch a region, in no set order.
    #[inline]
    pub fn search(&self, region: Rect, mut visit: impl FnMut(usize)) {
        let mut node = 1;
        while let Some(&bounds) = self.nodes.get(node) {
            if overlap(bounds, region) {
                if !self.is_leaf(node) {
                    node *= 2;
                    continue;
                }
                let boxes = self.boxes[self.range(node)].iter();
                boxes.filter(|(one, _)| overlap(*one, region)).for_each(|&(_, index)| visit(index));
            }
            // On to the next branch: up from each second child, and then across.
            node = (node + 1) >> node.trailing_ones();
            if node == 1 {
                return;
            }
        }
    }

    /// Visits every box that may be the nearest. `bound` is the least distance to anything in a
    /// region, and `visit` returns the true distance to a box. `None` is a miss.
    pub fn search_nearest(
        &self,
        bound: impl Fn(Rect) -> Option<f32>,
        mut visit: impl FnMut(usize) -> Option<f32>,
    ) {
        let mut nearest = f32::INFINITY;
        let mut stack = smallvec::SmallVec::<[_; 32]>::new();
        stack.extend((!self.boxes.is_empty()).then_some((0.0, 1)));
        while let Some((least, node)) = stack.pop() {
            if least > nearest {
                continue;
            }
            if self.is_leaf(node) {
                let distances =
                    self.boxes[self.range(node)].iter().filter_map(|&(_, index)| visit(index));
                nearest = distances.fold(nearest, f32::min);
                continue;
            }
            let mut children =
                [2 * node, 2 * node + 1].map(|child| Some((bound(self.nodes[child])?, child)));
            if matches!(&children, [Some(first), Some(second)] if first.0 < second.0) {
                children.reverse();
            }
            stack.extend(children.into_iter().flatten());
        }
    }
}
