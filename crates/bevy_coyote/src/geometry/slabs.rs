//! Cuts a long outline into slabs. Triangles between its own points alone would be as long as it
//! is, and a body would be near hundreds of them at once.

use bevy::prelude::*;

/// A ring of more points than this is cut.
const MOST_POINTS: usize = 64;
/// How many edges are tried as the start of one cut.
const MOST_TRIES: usize = 16;
/// A cut keeps this share of an edge's length away from its ends, to leave no tiny edge.
const MARGIN: f32 = 0.02;

pub(crate) struct Slabs {
    /// The outline's own, and then the ends of the cuts.
    pub points: Vec<Vec2>,
    /// Each slab's corners, anticlockwise.
    pub rings: Vec<Vec<usize>>,
}

impl Slabs {
    pub fn of(outline: &[Vec2]) -> Self {
        let bounds = outline.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        // All cuts are parallel, so that none ends on another.
        let axis = usize::from(bounds.height() > bounds.width());
        let mut slabs = Self { points: outline.to_vec(), rings: Vec::new() };
        let mut waiting = vec![(0..outline.len()).collect::<Vec<_>>()];
        while let Some(ring) = waiting.pop() {
            match (ring.len() > MOST_POINTS).then(|| slabs.cut(&ring, axis)).flatten() {
                Some(halves) => waiting.extend(halves),
                None => slabs.rings.push(ring),
            }
        }
        slabs
    }

    /// Cuts across `axis`, from the middle of an edge that is about half of the way along.
    fn cut(&mut self, ring: &[usize], axis: usize) -> Option<[Vec<usize>; 2]> {
        let count = ring.len();
        let ends = |edge: usize| [edge, (edge + 1) % count].map(|at| self.points[ring[at]]);
        let middle = |edge: usize| ends(edge)[0].midpoint(ends(edge)[1]);
        let mut edges: Vec<usize> =
            (0..count).filter(|&edge| ends(edge)[0][axis] != ends(edge)[1][axis]).collect();
        edges.sort_by(|&a, &b| middle(a)[axis].total_cmp(&middle(b)[axis]));

        let cut_from = |&first: &usize| {
            let ([from, to], start) = (ends(first), middle(first));
            let inward = (to - from).perp()[1 - axis].signum();
            let crossings = edges.iter().filter(|&&edge| edge != first).filter_map(|&edge| {
                let [from, to] = ends(edge);
                let share = (start[axis] - from[axis]) / (to[axis] - from[axis]);
                let mut end = from + (to - from) * share;
                end[axis] = start[axis];
                let depth = (end - start)[1 - axis] * inward;
                ((0.0..=1.0).contains(&share) && depth >= 0.0).then_some((depth, share, edge, end))
            });
            let (depth, share, last, end) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
            // Each half gains two points, and must still be smaller than the whole.
            let is_useful = (3..count - 2).contains(&first.abs_diff(last));
            (depth > 0.0 && is_useful && (MARGIN..1.0 - MARGIN).contains(&share))
                .then_some([(first, start), (last, end)])
        };
        let mut cut = edges[edges.len() / 2..].iter().take(MOST_TRIES).find_map(cut_from)?;

        cut.sort_by_key(|(edge, _)| *edge);
        let ([(first, start), (last, end)], new) = (cut, self.points.len());
        self.points.extend([start, end]);
        Some([
            [&ring[first + 1..=last], &[new + 1, new]].concat(),
            [&ring[..=first], &[new, new + 1], &ring[last + 1..]].concat(),
        ])
    }
}
