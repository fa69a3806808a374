//! Getting a box out of a solid that it was put into.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    collision::nearby::{DEEP, Nearby},
    geometry::face::Face,
};

impl Nearby<'_> {
    /// Whether the box at `position` is well inside any part.
    #[inline]
    pub fn is_embedded(&self, position: Vec2) -> bool {
        self.parts.iter().any(|part| self.is_inside(part, position))
    }

    /// The nearest free place within one box size. That is too near to be on the far side of a
    /// solid that the box does not already overlap.
    pub fn escape(&mut self, position: Vec2) -> Option<Vec2> {
        let tolerance = self.tolerance;
        let limit = self.size + 8.0 * DEEP * tolerance;
        self.gather(position, limit);
        // The place must also be free by the measure that found the box inside.
        self.set_tolerance(self.tolerance.max(tolerance));
        self.parts.retain(|part| !part.one_way);
        self.nearest_free(position, limit, position, |_| true)
    }

    /// The nearest allowed place within `limit` where the box is in none of the gathered parts.
    pub fn nearest_free(
        &self,
        position: Vec2,
        limit: Vec2,
        came_from: Vec2,
        is_allowed: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let hard = || self.parts.iter().filter(|part| !part.one_way);
        let mut faces = SmallVec::<[Face; 64]>::new();
        for face in self.parts.iter().flat_map(|part| self.faces(part)) {
            let gap = face.gap(position);
            let is_known = |known: &Face| known.normal == face.normal && known.gap(position) == gap;
            if gap.abs() <= face.normal.abs().dot(limit) && !faces.iter().any(is_known) {
                faces.push(face);
            }
        }

        // The nearest free place is on one face, or where two cross. Up wins a tie, and then the
        // side that the box came from.
        let cost = |place: Vec2| {
            let across = [position, came_from].map(|from| (place.x - from.x).abs());
            (place.distance_squared(position), -place.y, across, place.x)
        };
        let mut best: Option<Vec2> = None;
        let mut consider = |place: Vec2| {
            if (place - position).abs().cmple(limit).all()
                && best.is_none_or(|best| cost(place) < cost(best))
                && hard().all(|part| !self.overlaps(part, place, 1.0))
                && is_allowed(place)
            {
                best = Some(place);
            }
        };
        for (index, face) in faces.iter().enumerate() {
            let foot = position - face.normal * face.gap(position);
            let foot = face.place(foot, self.side(face));
            consider(foot);
            let tangent = face.normal.perp();
            for other in &faces[index + 1..] {
                let closing = tangent.dot(other.normal);
                if closing.abs() > 1e-3 {
                    consider(foot - tangent * (other.gap(foot) / closing));
                }
            }
        }
        best
    }
}
