use std::sync::Arc;

use bevy::prelude::*;

use crate::geometry::error::{ShapeError, check_point};

const MAX_POINTS: usize = 32;

/// A convex shape, as collision sees it: a box with some corners cut off.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Rect,
    /// The edges that are neither level nor upright. `bounds` stands for the rest.
    pub slants: Arc<[Slant]>,
    pub top: Top,
    /// Empty for a box.
    points: Arc<[Vec2]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slant {
    pub normal: Vec2,
    /// The edge's upper end, from the corner of the piece's bounds that the edge cuts off. A mirror
    /// image then rounds in the same way.
    pub upper_end: Vec2,
    /// How far the edge goes sideways.
    pub run: f32,
    /// False for a cut between two pieces of an outline.
    pub is_outer: bool,
}

/// What is at the top of a piece's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Top {
    Level,
    /// The upper end of a slope.
    Peak,
    /// Nothing that is part of the surface.
    Hidden,
}

impl Slant {
    /// Its upper end, in a piece with these bounds.
    #[inline]
    pub fn point(&self, bounds: Rect) -> Vec2 {
        cut_corner(bounds, self.normal) + self.upper_end
    }

    pub fn rises_to_top(&self) -> bool {
        self.is_outer && self.normal.y > 0.0 && self.upper_end.y == 0.0
    }
}

#[inline]
fn cut_corner(bounds: Rect, normal: Vec2) -> Vec2 {
    Vec2::select(normal.cmpgt(Vec2::ZERO), bounds.max, bounds.min)
}

impl Piece {
    pub fn rectangle(bounds: Rect) -> Self {
        Self { bounds, slants: Arc::default(), top: Top::Level, points: Arc::default() }
    }

    /// Keeps a negative size as it is, for the check that reports it.
    pub fn centred(size: Vec2) -> Self {
        Self::rectangle(Rect { min: -0.5 * size, max: 0.5 * size })
    }

    pub fn polygon(points: &[Vec2]) -> Result<Self, ShapeError> {
        let points = anticlockwise(points, MAX_POINTS)?;
        let bounds = bounds_of(&points);
        // Points that were meant to be in line may be out by a rounding error.
        let slack = 8.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
        for (from, to) in edges(&points) {
            let outward = -(to - from).normalize().perp();
            if let Some(&outside) = points.iter().find(|&&p| (p - from).dot(outward) > slack) {
                let is_nearer = to.distance_squared(outside) < from.distance_squared(outside);
                return Err(ShapeError::Concave(if is_nearer { to } else { from }));
            }
        }
        Ok(Self::from_convex(points))
    }

    /// `points` go anticlockwise, without repeats. Two of them make a line with no thickness.
    pub fn from_convex(points: Vec<Vec2>) -> Self {
        Self::cut_out(points, |_| true)
    }

    /// A piece of a larger shape. `is_outer` takes the index of the point where an edge starts.
    pub fn cut_out(points: Vec<Vec2>, is_outer: impl Fn(usize) -> bool) -> Self {
        let bounds = bounds_of(&points);
        let (mut slants, mut level_top) = (Vec::new(), None);
        for (index, (from, to)) in edges(&points).enumerate() {
            if from.y == to.y && to.x < from.x {
                level_top = Some(if is_outer(index) { Top::Level } else { Top::Hidden });
            } else if from.x != to.x
                && from.y != to.y
                && let Some(along) = (to - from).try_normalize()
            {
                let normal = -along.perp();
                let upper_end = if from.y > to.y { from } else { to } - cut_corner(bounds, normal);
                slants.push(Slant {
                    normal,
                    upper_end,
                    run: (to.x - from.x).abs(),
                    is_outer: is_outer(index),
                });
            }
        }
        // Where faces tie, the first wins, so a mirror image must have them in the same order.
        slants.sort_by(|a, b| b.normal.y.total_cmp(&a.normal.y));
        let peak = slants.iter().any(Slant::rises_to_top).then_some(Top::Peak);
        // An upright line has neither, and its end can still be stood on.
        let other = if points.len() == 2 { Top::Level } else { Top::Hidden };
        let top = level_top.or(peak).unwrap_or(other);
        Self { bounds, slants: slants.into(), top, points: points.into() }
    }

    pub fn corners(&self) -> Vec<Vec2> {
        let Rect { min, max } = self.bounds;
        if self.points.is_empty() {
            vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
        } else {
            self.points.to_vec()
        }
    }
}

/// Checks a closed outline, drops repeated points, and winds it anticlockwise.
pub(crate) fn anticlockwise(points: &[Vec2], limit: usize) -> Result<Vec<Vec2>, ShapeError> {
    points.iter().copied().try_for_each(check_point)?;
    let mut points = points.to_vec();
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    if points.len() > limit {
        let count = points.len();
        return Err(ShapeError::TooManyPoints { count, limit });
    }
    let area = double_area(&points);
    if area.abs() <= 1e-6 * f64::from(bounds_of(&points).size().element_product()) {
        return Err(ShapeError::Degenerate);
    }
    if area < 0.0 {
        points.reverse();
    }
    Ok(points)
}

/// Positive for an anticlockwise outline.
pub(crate) fn double_area(points: &[Vec2]) -> f64 {
    edges(points).map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2())).sum()
}

pub(crate) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn bounds_of(points: &[Vec2]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    let around_first = Rect::from_corners(first, first);
    points.iter().fold(around_first, |bounds, &point| bounds.union_point(point))
}
