//! Concave outlines and open lines, as lists of convex solids.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    Shape, ShapeError, Solid, check_point,
    piece::{Piece, anticlockwise, double_area, edges},
};

const MAX_POINTS: usize = 4096;

impl Solid {
    /// Fills a closed outline of up to 4,096 points, which may be concave, with convex solids.
    /// Spawn them all at one position.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::prelude::*};
    /// fn spawn_valley(mut commands: Commands) -> Result {
    ///     let valley = [(0., 0.), (300., 0.), (300., 90.), (150., 20.), (0., 90.)];
    ///     commands.spawn_batch(Solid::outline(valley.map(Vec2::from))?);
    ///     Ok(())
    /// }
    /// ```
    pub fn outline(points: impl IntoIterator<Item = Vec2>) -> Result<Vec<Self>, ShapeError> {
        let points: Vec<_> = points.into_iter().collect();
        if points.len() <= MAX_POINTS + 1 {
            check_not_crossing(&points)?;
        }
        let points = anticlockwise(&points, MAX_POINTS)?;

        let mut indices: Vec<usize> = Vec::new();
        let coordinates = points.iter().map(|point| point.as_dvec2().to_array());
        earcut::Earcut::new().earcut(coordinates, &[], &mut indices);
        let mut triangles: Vec<[usize; 3]> = Vec::new();
        for &[a, b, c] in indices.as_chunks().0 {
            let area = double_area(&[a, b, c].map(|index| points[index]));
            triangles.extend((area != 0.0).then_some(if area > 0.0 {
                [a, b, c]
            } else {
                [c, b, a]
            }));
        }

        // A cut is an edge of two triangles, which go along it in opposite directions.
        let edges: HashSet<_> =
            triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let solid = |triangle: &[usize; 3]| {
            let is_outer =
                |edge: usize| !edges.contains(&(triangle[(edge + 1) % 3], triangle[edge]));
            let corners = triangle.map(|index| points[index]).to_vec();
            Self::new(Shape::Convex(Piece::cut_out(corners, is_outer)))
        };
        Ok(triangles.iter().map(solid).collect())
    }

    /// Turns an open line into solids with no thickness, one a segment, that block from both sides.
    /// Spawn them all at one position.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Result<Vec<Self>, ShapeError> {
        let mut points: Vec<_> = points.into_iter().collect();
        points.iter().copied().try_for_each(check_point)?;
        points.dedup();
        if points.len() < 2 {
            return Err(ShapeError::Degenerate);
        }
        let segment = |ends: &[Vec2]| Self::new(Shape::Convex(Piece::from_convex(ends.to_vec())));
        Ok(points.windows(2).map(segment).collect())
    }
}

fn check_not_crossing(points: &[Vec2]) -> Result<(), ShapeError> {
    let straddles = |(from, to): (Vec2, Vec2), (a, b): (Vec2, Vec2)| {
        let (from, to) = (from.as_dvec2(), to.as_dvec2());
        let side = |point: Vec2| (to - from).perp_dot(point.as_dvec2() - from);
        side(a) * side(b) < 0.0
    };
    let edges: Vec<_> = edges(points).collect();
    for (index, &edge) in edges.iter().enumerate() {
        let crosses = |&other: &(Vec2, Vec2)| straddles(edge, other) && straddles(other, edge);
        if edges[index + 1..].iter().any(crosses) {
            return Err(ShapeError::SelfCrossing(edge.0));
        }
    }
    Ok(())
}
