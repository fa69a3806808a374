//! Roughly where a level is solid, to tell art that lies over it from what does not.

use bevy::{math::DVec2, prelude::*};

use crate::cells::Cells;

/// A larger level is sampled more thinly than once a tile.
const MOST_SAMPLES_A_SIDE: f64 = 1024.0;

pub(crate) struct Cover {
    pub area: f32,
    step: Vec2,
    size: IVec2,
    is_covered: Vec<bool>,
}

impl Cover {
    pub fn new(level: DVec2, tile: DVec2, boxes: impl Iterator<Item = Rect>) -> Self {
        let step = tile.max(level / MOST_SAMPLES_A_SIDE);
        let size = (level / step).ceil().as_ivec2().max(IVec2::ONE);
        let mut cover = Self { area: 0.0, step: step.as_vec2(), size, is_covered: Vec::new() };
        // A box marks only its corners, and sums fill it in, so its size costs nothing.
        let (width, height) = (size.x as usize, size.y as usize);
        let mut depths = vec![0_i32; (width + 1) * (height + 1)];
        for area in boxes {
            // One that is too thin to hold a sample takes the nearest.
            let middle = (area.center() / cover.step).floor();
            let first = (area.min / cover.step).round().min(middle);
            let end = (area.max / cover.step).round().max(middle + 1.0);
            let [a, b] = [first, end].map(|at| at.as_ivec2().clamp(IVec2::ZERO, size).as_uvec2());
            for (x, y, sign) in [(a.x, a.y, 1), (b.x, a.y, -1), (a.x, b.y, -1), (b.x, b.y, 1)] {
                depths[y as usize * (width + 1) + x as usize] += sign;
            }
        }
        let mut columns = vec![0; width];
        for row in depths.chunks(width + 1).take(height) {
            let mut depth = 0;
            for (column, change) in columns.iter_mut().zip(row) {
                *column += change;
                depth += *column;
                cover.is_covered.push(depth > 0);
            }
        }
        let count = cover.is_covered.iter().filter(|&&is| is).count();
        Self { area: count as f32 * cover.step.element_product(), ..cover }
    }

    /// For each of a layer's stamps, how many of its cells are covered.
    pub fn count_by_stamp(&self, cells: &Cells, stamps: usize) -> Vec<usize> {
        let mut counts = vec![0; stamps];
        for (cell, stamp) in cells.all() {
            counts[stamp] += usize::from(self.covers(cells.bounds(cell).center()));
        }
        counts
    }

    /// Whether something solid is behind a box, or just below or above it.
    pub fn holds(&self, area: Rect) -> bool {
        let (centre, reach) = (area.center(), 0.5 * (area.height() + self.step.y));
        [0.0, -reach, reach].into_iter().any(|up| self.covers(centre + up * Vec2::Y))
    }

    fn covers(&self, point: Vec2) -> bool {
        let at = (point / self.step).floor().as_ivec2();
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        is_inside && self.is_covered[(at.y * self.size.x + at.x) as usize]
    }
}
