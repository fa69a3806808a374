//! Concave outlines and open lines, as lists of convex solids.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    geometry::{
        error::{ShapeError, check_point},
        piece::{Piece, anticlockwise, double_area, edges},
        slabs::Slabs,
    },
    solid::{Shape, Solid},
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
    #[doc(alias = "concave", alias = "convex_decomposition")]
    pub fn outline(points: impl IntoIterator<Item = Vec2>) -> Result<Vec<Self>, ShapeError> {
        let points: Vec<_> = points.into_iter().collect();
        if points.len() <= MAX_POINTS + 1 {
            check_not_crossing(&points)?;
        }
        let ring = anticlockwise(&points, MAX_POINTS)?;
        let Slabs { points, rings } = Slabs::of(&ring);

        let (mut indices, mut in_ring, mut earcut) = (vec![], vec![], earcut::Earcut::new());
        for ring in &rings {
            let coordinates = ring.iter().map(|&index| points[index].as_dvec2().to_array());
            earcut.earcut(coordinates, &[], &mut in_ring);
            indices.extend(in_ring.iter().map(|&index: &usize| ring[index]));
        }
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
        let mut pieces = Vec::new();
        for triangle in triangles {
            let corners = triangle.map(|index| points[index]);
            let is_outer =
                [0, 1, 2].map(|edge| !edges.contains(&(triangle[(edge + 1) % 3], triangle[edge])));
            let is_under_riser = |corner: &usize| {
                triangle[*corner] < ring.len() && is_foot_of_riser(&ring, triangle[*corner])
            };
            match (0..3).filter(is_under_riser).find_map(|at| expose_peak(corners, is_outer, at)) {
                Some(halves) => pieces.extend(halves),
                None => pieces.push(Piece::cut_out(corners.to_vec(), |edge| is_outer[edge])),
            }
        }
        Ok(pieces.into_iter().map(|piece| Self::new(Shape::Convex(piece))).collect())
    }

    /// Turns an open line into solids with no thickness, one a segment, that block from both sides.
    /// Spawn them all at one position.
    #[doc(alias = "EdgeCollider2D")]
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

/// Whether the outline goes up from this point by an edge that is upright or overhangs.
fn is_foot_of_riser(points: &[Vec2], index: usize) -> bool {
    let at = points[index];
    let [before, after] = [points.len() - 1, 1].map(|ahead| points[(index + ahead) % points.len()]);
    before.y > at.y && before.x <= at.x || after.y > at.y && after.x >= at.x
}

/// A body can stand on the end of a one-way slope, inside the riser that follows it. For that, the
/// end must be the top of a piece, so a triangle that goes higher is cut in two at that corner.
fn expose_peak(corners: [Vec2; 3], is_outer: [bool; 3], at: usize) -> Option<[Piece; 2]> {
    let [peak, next, last] = [0, 1, 2].map(|ahead| corners[(at + ahead) % 3]);
    let [leaving, opposite, arriving] = [0, 1, 2].map(|ahead| is_outer[(at + ahead) % 3]);
    let (low, high) = match () {
        () if leaving && next.x < peak.x && next.y < peak.y => (next, last),
        () if arriving && last.x > peak.x && last.y < peak.y => (last, next),
        () => return None,
    };
    let cut = low.lerp(high, 0.5 * (peak.y - low.y) / (high.y - low.y));
    (high.y > peak.y).then(|| {
        let halves = [
            ([peak, next, cut], [leaving, opposite, false]),
            ([peak, cut, last], [false, opposite, arriving]),
        ];
        halves.map(|(corners, is_outer)| Piece::cut_out(corners.to_vec(), |edge| is_outer[edge]))
    })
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
