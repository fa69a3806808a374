//! Moving a box as far as it will go, along whatever is in the way.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    collision::{
        nearby::{DEEP, Nearby},
        touch::Touches,
    },
    geometry::face::{Face, Side},
};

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
        // Upright walls must not change a fall, even by the rounding of a move in parts.
        let mut free_y = Some(position.y + motion.y);
        for _ in 0..MAX_TURNS {
            let mut touches = Touches::new();
            self.find_touches(position, &mut touches);
            let passed = if self.has_one_way {
                self.take_passed(&mut touches, position, motion)
            } else {
                default()
            };
            let blockers = || touches.iter().filter(|touch| self.blocks(touch, motion));
            let (mut path, mut along_face) = (motion, 1.0);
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
                free_y = free_y.filter(|_| face.normal.y == 0.0);
                if face.is_slanted() {
                    along_face = self.share_along(&face, position, path).unwrap_or(1.0);
                }
            }

            let is_untouched = |part: usize| {
                !passed.contains(&part) && touches.iter().all(|touch| touch.part != part)
            };
            let hit = self.first_hit(position, path * along_face, is_untouched);
            position = hit.map_or(position + path * along_face, |(_, hit)| hit.position);
            if hit.is_none() && along_face == 1.0 {
                return position.with_y(free_y.unwrap_or(position.y));
            }
            free_y = free_y.filter(|_| hit.is_none_or(|(_, hit)| hit.face.normal.y == 0.0));
            let share = along_face * hit.map_or(1.0, |(share, _)| share);
            // What is left must not vanish, or the face would go unreported.
            motion *= (1.0 - share).max(f32::EPSILON);
        }
        position
    }

    /// Takes out the one-ways that the box is at the very end of, and so may go on through.
    fn take_passed(&self, touches: &mut Touches, from: Vec2, motion: Vec2) -> SmallVec<[usize; 2]> {
        let mut passed = SmallVec::new();
        touches.retain(|touch| {
            let has_ended = |face: Face| {
                let path = face.deflect(motion, self.side(&face));
                self.leaves(touch, path) && self.share_along(&face, from, path).is_none()
            };
            let is_passed = self.parts[touch.part].one_way
                && self.exposed_faces(touch).next().is_some()
                && self.exposed_faces(touch).all(|face| face.is_slanted() && has_ended(face));
            passed.extend(is_passed.then_some(touch.part));
            !is_passed
        });
        passed
    }

    /// The share of a path along a slant that comes before the slant ends. Going on in its
    /// direction would throw the box off a crest. Slants that are in line count as one. `None` is
    /// at the end.
    fn share_along(&self, face: &Face, from: Vec2, path: Vec2) -> Option<f32> {
        let mut farthest = 0.0_f32;
        for part in &self.parts {
            for (slant, (_, other)) in part.slants.iter().zip(self.slants(part)) {
                if slant.is_outer
                    && other.normal.dot(face.normal) > 0.9999
                    && other.gap(from).abs() <= DEEP * self.tolerance_of(face)
                {
                    let run = slant.run.copysign(-other.gradient());
                    let ends = [other.point, other.point + vec2(run, run * other.gradient())];
                    farthest =
                        ends.iter().fold(farthest, |most, &end| most.max(path.dot(end - from)));
                }
            }
        }
        let is_ahead = farthest > path.abs().dot(self.tolerance);
        is_ahead.then(|| (farthest / path.length_squared()).min(1.0))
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
        let mut best: Option<((bool, u8, f32), Face, Vec2)> = None;
        for touch in touches.iter().filter(|touch| self.blocks(touch, motion)) {
            for face in self.exposed_faces(touch) {
                let side = self.side(&face);
                let path = face.deflect(motion, side);
                // Where two slants meet, the box follows the one that goes on.
                let goes_on = !face.is_slanted() || !self.leaves(touch, path);
                let rank = (goes_on, side as u8, face.normal.y);
                if best.is_none_or(|(best, ..)| rank > best)
                    && !touches.iter().any(|touch| self.blocks(touch, path))
                {
                    best = Some((rank, face, path));
                }
            }
        }
        best.map(|(_, face, path)| (face, path))
    }

    /// Takes from `motion` the part that a face has stopped, so that later faces do not revive it.
    /// A slope that leads away has stopped nothing.
    pub fn spend(&self, motion: Vec2, face: &Face) -> Vec2 {
        match self.side(face) {
            Side::Wall if motion.x * face.normal.x < 0.0 && !face.is_slanted() => {
                motion.with_x(0.0)
            }
            Side::Floor | Side::Ceiling
                if motion.y * face.normal.y < 0.0 && motion.x * face.normal.x <= 0.0 =>
            {
                motion.with_y(0.0)
            }
            _ => motion,
        }
    }
}
