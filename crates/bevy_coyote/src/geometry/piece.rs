mod stored;

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::geometry::{
    cardinal::CardinalDir,
    error::{FARTHEST, ShapeError, check_point},
};

const MAX_POINTS: usize = 32;

/// A convex shape, as collision sees it: a box with some corners cut off.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "stored::StoredPiece", into = "stored::StoredPiece")]
pub(crate) struct Piece {
    pub bounds: Rect,
    /// `None` for a box.
    outline: Option<Arc<Outline>>,
}

#[derive(Debug)]
struct Outline {
    /// Anticlockwise, without repeats.
    points: Vec<Vec2>,
    /// A bit for each edge that is a cut between two pieces, by the point where it starts.
    cuts: u64,
    /// Whether it stands for a circle around the origin, which turning does not change.
    is_round: bool,
    upright: Facets,
    /// For the other three frames, which most games never use.
    turned: OnceLock<Box<[Facets; 3]>>,
}

/// What a piece is like in one frame.
#[derive(Debug)]
struct Facets {
    /// The edges that are neither level nor upright. The bounds stand for the rest.
    slants: Vec<Slant>,
    top: Top,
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
        Self { bounds, outline: None }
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
        let cuts = (0..points.len()).map(|edge| u64::from(!is_outer(edge)) << edge).sum();
        Self::outlined(points, cuts, false)
    }

    /// A regular polygon with level and upright sides at this distance from the origin.
    pub fn circle(radius: f32) -> Self {
        if !(f32::MIN_POSITIVE..=FARTHEST).contains(&radius) {
            return Self::centred(Vec2::splat(2.0 * radius));
        }
        // The rest are exact images of one eighth, so that it is the same from every side.
        let half_side = std::f32::consts::PI / MAX_POINTS as f32;
        let eighth: [Vec2; MAX_POINTS / 8] = std::array::from_fn(|index| {
            let (sin, cos) = libm::sincosf((2 * index + 1) as f32 * half_side);
            vec2(cos, sin) / libm::sincosf(half_side).1 * radius
        });
        let quarter = eighth.into_iter().chain(eighth.into_iter().rev().map(Vec2::yx));
        let quarters =
            CardinalDir::ALL.map(|by| quarter.clone().map(move |point| by.to_world(point)));
        Self::outlined(quarters.into_iter().flatten().collect(), 0, true)
    }

    fn outlined(points: Vec<Vec2>, cuts: u64, is_round: bool) -> Self {
        let (bounds, upright) = (bounds_of(&points), Facets::of(&points, cuts));
        let outline = Outline { points, cuts, is_round, upright, turned: OnceLock::new() };
        Self { bounds, outline: Some(Arc::new(outline)) }
    }

    pub fn is_round(&self) -> bool {
        self.outline.as_ref().is_some_and(|outline| outline.is_round)
    }

    /// `rotation` is a cosine and a sine.
    pub fn turned(&self, rotation: Vec2) -> Self {
        if self.is_round() || rotation == Vec2::X {
            return self.clone();
        }
        self.map(|corner| rotation.rotate(corner))
    }

    /// With each corner moved, in a way that keeps it convex and anticlockwise.
    pub fn map(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        let cuts = self.outline.as_ref().map_or(0, |outline| outline.cuts);
        Self::outlined(self.corners().into_iter().map(place).collect(), cuts, false)
    }

    /// Its slants and its top, in the frame of a body that falls this way.
    #[inline]
    pub fn facets(&self, frame: CardinalDir) -> (&[Slant], Top) {
        let Some(outline) = &self.outline else { return (&[], Top::Level) };
        let facets =
            if frame == CardinalDir::Down { &outline.upright } else { outline.turned(frame) };
        (&facets.slants, facets.top)
    }

    pub fn corners(&self) -> Vec<Vec2> {
        let Rect { min, max } = self.bounds;
        match &self.outline {
            None => vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)],
            Some(outline) => outline.points.clone(),
        }
    }
}

impl Outline {
    #[cold]
    fn turned(&self, frame: CardinalDir) -> &Facets {
        let facets = |index: usize| {
            let frame = CardinalDir::ALL[index + 1];
            Facets::of(
                &self.points.iter().map(|&at| frame.to_body(at)).collect::<Vec<_>>(),
                self.cuts,
            )
        };
        &self.turned.get_or_init(|| Box::new(std::array::from_fn(facets)))[frame as usize - 1]
    }
}

impl Facets {
    fn of(points: &[Vec2], cuts: u64) -> Self {
        let (bounds, is_outer) = (bounds_of(points), |edge: usize| cuts >> edge & 1 == 0);
        let (mut slants, mut level_top) = (Vec::new(), None);
        for (index, (from, to)) in edges(points).enumerate() {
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
        Self { slants, top: level_top.or(peak).unwrap_or(other) }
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

pub(crate) fn bounds_of(points: &[Vec2]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    let around_first = Rect::from_corners(first, first);
    points.iter().fold(around_first, |bounds, &point| bounds.union_point(point))
}
