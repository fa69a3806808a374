//! Moving a box as far as it will go, along whatever is in the way.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::{Face, Nearby, Side, touch::Touches};

/// After this many changes of direction, the rest of a move is dropped.
const MAX_TURNS: usize = 16;

/// A face that was in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// An index into [`Nearby::parts`].
    pub part: usize,
    pub face: Face,
    /// Where the box was.
    pub position: Vec2,
}

/// All that was in the way of one move.
#[derive(Default)]
pub(crate) struct Hits {
    pub faces: SmallVec<[Hit; 8]>,
    /// The move ended between faces that left no way on.
    pub wedged: bool,
}

impl Nearby<'_> {
    /// Where the box ends up when it tries to move by `motion`.
    pub fn slide(&self, mut position: Vec2, mut motion: Vec2, hits: &mut Hits) -> Vec2 {
        for _ in 0..MAX_TURNS {
            let touches = self.touches(position);
            let blockers = || touches.iter().filter(|touch| self.blocks(touch, motion));
            let mut path = motion;
            if blockers().next().is_some() {
                let deflection = self.deflect(&touches, motion);
                for touch in blockers() {
                    let is_cause = |face: &Face| {
                        deflection.is_none_or(|(along, _)| along.normal.dot(face.normal) > 0.9999)
                    };
                    for face in self.exposed_faces(touch).filter(is_cause) {
                        hits.faces.push(Hit { part: touch.part, face, position });
                    }
                }
                let Some((face, deflected)) = deflection else {
                    hits.wedged = true;
                    break;
                };
                position = face.place(position, self.side(&face));
                (path, motion) = (deflected, self.spend(motion, &face));
            }

            let is_untouched = |part: usize| touches.iter().all(|touch| touch.part != part);
            let Some((share, hit)) = self.first_hit(position, path, is_untouched) else {
                return position + path;
            };
            position = hit.position;
            // What is left must not vanish, or the face would go unreported.
            motion *= (1.0 - share).max(f32::EPSILON);
        }
        position
    }

    /// The first of the chosen parts in the way of a straight move, and its share of the move.
    pub fn first_hit(
        &self,
        from: Vec2,
        motion: Vec2,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Option<(f32, Hit)> {
        let mut first: Option<(f32, usize, Face)> = None;
        for (index, part) in self.parts.iter().enumerate().filter(|(index, _)| is_chosen(*index)) {
            if let Some((share, face)) = self.cast(part, from, motion)
                && first.is_none_or(|(least, _, other)| {
                    (share, other.normal.y) < (least, face.normal.y)
                })
            {
                first = Some((share, index, face));
            }
        }
        first.map(|(share, part, face)| {
            let position = face.place(from + motion * share, self.side(&face));
            (share, Hit { part, face, position })
        })
    }

    /// The face to slide along and the motion along it, or `None` if every way is blocked.
    /// Floors come before walls and walls before ceilings, which forgives exact corners.
    #[inline]
    pub(super) fn deflect(&self, touches: &Touches, motion: Vec2) -> Option<(Face, Vec2)> {
        let mut best: Option<(Face, Vec2)> = None;
        for touch in touches.iter().filter(|touch| self.blocks(touch, motion)) {
            for face in self.exposed_faces(touch) {
                let path = face.deflect(motion, self.side(&face));
                if best.is_none_or(|(best, _)| face.normal.y > best.normal.y)
                    && !touches.iter().any(|touch| self.blocks(touch, path))
                {
                    best = Some((face, path));
                }
            }
        }
        best
    }

    /// Takes from `motion` the part that a face has stopped, so that later faces do not revive it.
    pub fn spend(&self, motion: Vec2, face: &Face) -> Vec2 {
        match self.side(face) {
            Side::Wall if motion.x * face.normal.x < 0.0 && !face.is_slanted() => {
                motion.with_x(0.0)
            }
            Side::Floor | Side::Ceiling if motion.y * face.normal.y < 0.0 => motion.with_y(0.0),
            _ => motion,
        }
    }
}
