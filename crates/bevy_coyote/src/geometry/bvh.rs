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
    /// Node `n` has the children `2n + 1` and `2n + 2`, with half of its boxes each.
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
        self.split(0, 0..self.boxes.len());
    }

    fn split(&mut self, node: usize, range: Range<usize>) {
        let boxes = &mut self.boxes[range.clone()];
        let Some([low, high]) = halves(&range) else {
            self.nodes[node] = boxes.iter().fold(Rect::EMPTY, |all, (one, _)| all.union(*one));
            return;
        };
        // By centres, so that one very wide box does not choose the axis.
        let centres = boxes.iter().fold(Rect::EMPTY, |all, (one, _)| all.union_point(one.center()));
        let axis = usize::from(centres.height() > centres.width());
        let place = |bounds: &Rect| bounds.min[axis] + bounds.max[axis];
        boxes.select_nth_unstable_by(low.len(), |a, b| place(&a.0).total_cmp(&place(&b.0)));
        self.split(2 * node + 1, low);
        self.split(2 * node + 2, high);
        self.nodes[node] = self.nodes[2 * node + 1].union(self.nodes[2 * node + 2]);
    }

    /// Visits the boxes that touch a region, in no set order.
    #[inline]
    pub fn search(&self, region: Rect, mut visit: impl FnMut(usize)) {
        self.search_under(0, 0..self.boxes.len(), region, &mut visit);
    }

    fn search_under(
        &self,
        node: usize,
        range: Range<usize>,
        region: Rect,
        visit: &mut impl FnMut(usize),
    ) {
        if range.is_empty() || !overlap(self.nodes[node], region) {
            return;
        }
        if let Some([low, high]) = halves(&range) {
            self.search_under(2 * node + 1, low, region, visit);
            self.search_under(2 * node + 2, high, region, visit);
        } else {
            let found = self.boxes[range].iter().filter(|(bounds, _)| overlap(*bounds, region));
            found.for_each(|&(_, index)| visit(index));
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
        stack.push((0.0, 0, 0..self.boxes.len()));
        while let Some((least, node, range)) = stack.pop() {
            if least > nearest {
                continue;
            }
            let Some([low, high]) = halves(&range) else {
                let distances = self.boxes[range].iter().filter_map(|&(_, index)| visit(index));
                nearest = distances.fold(nearest, f32::min);
                continue;
            };
            let mut children = [(2 * node + 1, low), (2 * node + 2, high)]
                .map(|(child, range)| Some((bound(self.nodes[child])?, child, range)));
            if matches!(&children, [Some(first), Some(second)] if first.0 < second.0) {
                children.reverse();
            }
            stack.extend(children.into_iter().flatten());
        }
    }
}

/// `None` for a leaf.
#[inline]
fn halves(range: &Range<usize>) -> Option<[Range<usize>; 2]> {
    let middle = range.start + range.len() / 2;
    (range.len() > BOXES_IN_A_LEAF).then_some([range.start..middle, middle..range.end])
}
