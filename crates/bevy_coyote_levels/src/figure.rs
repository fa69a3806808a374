//! The shapes that editors draw, as points, and as solids.

use bevy::{
    math::{DAffine2, DMat2, DVec2, dvec2},
    prelude::*,
};
use bevy_coyote::{SensorPolygon, ShapeError, Solid, Tile};

/// Less than any distance that someone drew, and more than the rounding of a flip.
const ROUNDING: f64 = 1e-9;
/// The straight edges that stand for half a circle.
const EDGES_A_HALF_TURN: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
    /// Whether it was drawn as a rectangle, and not point by point.
    pub is_rectangle: bool,
}

impl Figure {
    pub fn polygon(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self { points: points.into_iter().collect(), is_closed: true, is_rectangle: false }
    }

    pub fn rectangle(size: DVec2) -> Self {
        let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        Self { is_rectangle: true, ..Self::polygon(corners) }
    }

    /// A box with corners of these radii: an ellipse or a capsule.
    pub fn rounded(size: DVec2, radii: DVec2) -> Self {
        let quarter = EDGES_A_HALF_TURN / 2;
        let sides = [dvec2(1.0, 1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0), dvec2(1.0, -1.0)];
        let arcs = (0..).zip(sides).flat_map(|(index, side)| {
            let centre = 0.5 * size + side * (0.5 * size - radii);
            (index * quarter..=(index + 1) * quarter).map(move |step| {
                centre + radii * turn(180.0 * f64::from(step) / f64::from(EDGES_A_HALF_TURN))
            })
        });
        Self::polygon(arcs)
    }

    #[must_use]
    pub fn moved(&self, by: DAffine2) -> Self {
        let tidy = |value: f64| if value.abs() < ROUNDING { 0.0 } else { value };
        let points = self.points.iter().map(|&point| by.transform_point2(point).map(tidy));
        Self { points: points.collect(), ..*self }
    }

    /// The least and the greatest corner.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let corners = self.points.iter().map(|&point| (point, point));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    pub fn is_point(&self) -> bool {
        let (min, max) = self.bounds();
        min == max
    }

    /// Whether it fills its bounds.
    pub fn is_box(&self) -> bool {
        let (min, max) = self.bounds();
        let area = (max - min).element_product();
        area == 0.0 || self.is_closed && self.area() >= area * (1.0 - ROUNDING)
    }

    /// Its radius, if it is a circle as an editor or a `Solid` makes one.
    pub fn radius(&self) -> Option<f64> {
        let (min, max) = self.bounds();
        let (centre, radius) = (0.5 * (min + max), 0.5 * (max.x - min.x));
        let is_on_rim = |point: &DVec2| (point.distance(centre) / radius - 1.0).abs() < 0.01;
        let is_filled = self.area() > 0.97 * std::f64::consts::PI * radius * radius;
        (self.is_closed && is_filled && self.points.iter().all(is_on_rim)).then_some(radius)
    }

    fn area(&self) -> f64 {
        let next = self.points.iter().cycle().skip(1);
        0.5 * self.points.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs()
    }

    /// Convex solids that share the figure's origin.
    pub fn solids(&self) -> Result<Vec<Solid>, ShapeError> {
        let points = || self.points.iter().map(|point| point.as_vec2());
        if !self.is_closed {
            return Solid::polyline(points());
        }
        match Solid::polygon(points()) {
            Ok(solid) => Ok(vec![solid]),
            Err(_) => match Solid::outline(points()) {
                Err(ShapeError::Degenerate) => Solid::polyline(points()),
                solids => solids,
            },
        }
    }

    /// Its closed outline, as lines with no thickness.
    pub fn edges(&self) -> Result<Vec<Solid>, ShapeError> {
        Solid::polyline(self.points.iter().chain(self.points.first()).map(|point| point.as_vec2()))
    }

    /// As a sensor, unless its box will do or it is not convex.
    pub fn sensor(&self) -> Option<SensorPolygon> {
        let points = self.points.iter().map(|point| point.as_vec2());
        (self.is_closed && !self.is_box()).then(|| SensorPolygon::new(points).ok())?
    }

    /// The tile that has just this shape, in a cell from (0, 0) to `cell` with y up.
    pub fn as_tile(&self, cell: DVec2) -> Option<Tile> {
        let floor = self.moved(DAffine2::from_scale(cell.recip()));
        let upside_down = DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::Y);
        let tile = floor.edge_heights().map(|[left, right]| Tile::slope(left, right));
        tile.or_else(|| {
            let [left, right] = floor.moved(upside_down).edge_heights()?;
            Some(Tile::ceiling_slope(left, right))
        })
    }

    /// Its heights at both sides, if it is a floor with one straight top in the unit square.
    fn edge_heights(&self) -> Option<[f32; 2]> {
        let height_at = |x: f64| {
            let at_side = self.points.iter().filter(|point| (point.x - x).abs() < ROUNDING);
            at_side.map(|point| point.y).reduce(f64::max)
        };
        let (left, right) = (height_at(0.0)?, height_at(1.0)?);
        let corners = [DVec2::ZERO, DVec2::X, dvec2(1.0, right), dvec2(0.0, left)];
        let is_corner = |point: &DVec2| corners.iter().any(|c| c.abs_diff_eq(*point, ROUNDING));
        let fits = self.is_closed
            && self.points.iter().all(is_corner)
            && (self.area() - 0.5 * (left + right)).abs() < ROUNDING
            && left.min(right) >= 0.0
            && (ROUNDING..=1.0 + ROUNDING).contains(&left.max(right));
        fits.then_some([left as f32, right as f32])
    }
}

/// A rotation from +x towards +y.
pub(crate) fn rotation(degrees: f64) -> DAffine2 {
    let x_axis = turn(degrees);
    DAffine2::from_mat2(DMat2::from_cols(x_axis, x_axis.perp()))
}

/// A unit vector, which is exact at right angles.
fn turn(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { dvec2(cos, sin).round() } else { dvec2(cos, sin) }
}

pub(crate) fn to_rect((min, max): (DVec2, DVec2)) -> Rect {
    Rect { min: min.as_vec2(), max: max.as_vec2() }
}
