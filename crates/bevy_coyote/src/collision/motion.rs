//! How a part has moved in this tick, as one box sees it. If the part turns, that depends on where
//! the box is.

use bevy::prelude::*;

use crate::{
    collision::{nearby::Nearby, slide::Hit, touch::Touches},
    geometry::face::{Face, Side},
    solid::{placed::Part, turn::Turn},
};

impl Nearby<'_> {
    /// Where a box that began the tick at `start` would be, had it kept its place beside a part.
    /// From there on, the part can be treated as still.
    #[inline]
    pub fn start_by(&self, part: &Part, start: Vec2) -> Vec2 {
        match part.turn() {
            None => start + part.motion(),
            Some(turn) => self.start_by_turning(part, turn, start),
        }
    }

    /// The box does not turn, so it cannot just go round with the part. It keeps its distance from
    /// the face that it was in front of.
    #[cold]
    fn start_by_turning(&self, part: &Part, turn: &Turn, start: Vec2) -> Vec2 {
        let (before, moved) = (part.rewound(), start + part.motion());
        let Some(old) = front_face(self.faces(&before), start) else { return moved };
        let is_alike = |face: &Face| face.normal.dot(old.normal) >= turn.step.x - 1e-4;
        let Some(new) = front_face(self.faces(part).filter(is_alike), moved) else { return moved };
        let gap = old.gap(start);
        let is_touching = gap.abs() <= old.normal.abs().dot(self.skin());
        moved + new.normal * (if is_touching { 0.0 } else { gap } - new.gap(moved))
    }

    /// How far the place that was hit has moved.
    #[inline]
    pub fn motion_at(&self, hit: &Hit) -> Vec2 {
        let part = &self.parts[hit.part];
        match part.turn() {
            None => part.motion(),
            Some(turn) => part.motion() + self.turning_motion_at(hit, part, turn),
        }
    }

    #[cold]
    fn turning_motion_at(&self, hit: &Hit, part: &Part, turn: &Turn) -> Vec2 {
        match self.rewound {
            true => turn.motion_from(self.contact_point(hit) - part.previous()),
            false => turn.motion_to(self.contact_point(hit) - part.position()),
        }
    }

    /// How far a box that is wedged between two steep faces has been moved, if either turns. Their
    /// surfaces may slide past it, so only what they do square to themselves counts.
    pub fn wedge_motion(&self, position: Vec2) -> Option<Vec2> {
        self.parts.iter().find(|part| part.turn().is_some())?;
        let mut touches = Touches::new();
        self.find_touches(position, &mut touches);
        let hits = || {
            touches.iter().flat_map(|touch| {
                self.exposed_faces(touch).map(|face| Hit { part: touch.part, face, position })
            })
        };
        let most_level = |side: f32| {
            let facing = hits().filter(|hit| hit.face.normal.x * side > 0.0);
            let hit = facing.max_by(|a, b| a.face.normal.y.total_cmp(&b.face.normal.y))?;
            (self.side(&hit.face) == Side::Wall).then(|| (hit.face.normal, self.motion_at(&hit)))
        };
        let ((left, left_motion), (right, right_motion)) = (most_level(1.0)?, most_level(-1.0)?);
        let sum = left.perp() * right.dot(right_motion) - right.perp() * left.dot(left_motion);
        // Faces that are nearly parallel would give any speed.
        let most = 2.0 * left_motion.length().max(right_motion.length());
        Some(sum / left.perp_dot(right))
            .filter(|motion| motion.is_finite())
            .map(|motion| motion.clamp_length_max(most))
    }

    /// Where a box touches a face. On a floor it is the place under the box's centre, which does
    /// not jump from one corner to the other as that floor tilts through level.
    pub fn contact_point(&self, Hit { face, position, .. }: &Hit) -> Vec2 {
        let half_size = 0.5 * self.size;
        if self.side(face) == Side::Floor {
            return position.with_y(position.y - half_size.y - half_size.x * face.gradient().abs());
        }
        let is_level = face.normal.abs().cmplt(Vec2::splat(0.2));
        position - Vec2::select(is_level, Vec2::ZERO, half_size.copysign(face.normal))
    }

    /// Where a box that is lowered onto a part comes to stand, unless it is too steep there.
    pub fn rest_on(&self, part: &Part, position: Vec2) -> Option<Vec2> {
        let tops = self.faces(part).filter(|face| face.normal.y > 0.0);
        let places = tops.map(|face| (face.place(position, Side::Floor), face));
        let (place, face) = places.min_by(|a, b| a.0.y.total_cmp(&b.0.y))?;
        (self.side(&face) == Side::Floor && self.overlaps(part, place, -1.0)).then_some(place)
    }
}

/// The face that a point is farthest in front of.
fn front_face(faces: impl Iterator<Item = Face>, point: Vec2) -> Option<Face> {
    faces.reduce(|best, face| if face.gap(point) > best.gap(point) { face } else { best })
}
