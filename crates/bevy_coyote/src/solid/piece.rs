use std::sync::Arc;

use bevy::prelude::*;

use super::{ShapeError, check_point};

const MAX_POINTS: usize = 32;

/// A convex shape, as collision sees it: a box with some corners cut off.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Rect,
    /// The edges that are neither level nor upright. `bounds` stands for the rest.
    pub slants: Arc<[Slant]>,
    /// Empty for a box.
    points: Arc<[Vec2]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slant {
    pub normal: Vec2,
    /// A point on the edge, from the bottom left corner of the piece's bounds.
    pub point: Vec2,
}

impl Piece {
    pub fn rectangle(bounds: Rect) -> Self {
        Self { bounds, slants: Arc::default(), points: Arc::default() }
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
        let bounds = bounds_of(&points);
        let slants = edges(&points)
            .filter(|(from, to)| from.x != to.x && from.y != to.y)
            .filter_map(|(from, to)| {
                Some(Slant {
                    normal: -(to - from).try_normalize()?.perp(),
                    point: from - bounds.min,
                })
            });
        Self { bounds, slants: slants.collect(), points: points.into() }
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
pub(super) fn anticlockwise(points: &[Vec2], limit: usize) -> Result<Vec<Vec2>, ShapeError> {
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
pub(super) fn double_area(points: &[Vec2]) -> f64 {
    edges(points).map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2())).sum()
}

pub(super) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn bounds_of(points: &[Vec2]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    let around_first = Rect::from_corners(first, first);
    points.iter().fold(around_first, |bounds, &point| bounds.union_point(point))
}
