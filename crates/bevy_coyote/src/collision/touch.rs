//! What a box rests against, and so which ways it may go.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    collision::{
        nearby::{Nearby, along_sides},
        slide::Hit,
    },
    geometry::face::{Face, Side},
    solid::placed::Part,
};

/// A part that the box touches. Its faces are sets of bits, by [`Nearby::face`]'s index.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub part: usize,
    /// One face along a side; two or more at a corner.
    faces: u64,
    /// Those of `faces` that are real surface, and not buried in a neighbour at a seam.
    exposed: u64,
}

pub(super) type Touches = SmallVec<[Touch; 8]>;

pub(super) fn indices(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

impl Nearby<'_> {
    /// The faces of a part that the box at `position` touches, as a set of bits.
    #[inline]
    pub fn touched_faces(&self, part: &Part, position: Vec2) -> u64 {
        let (gaps, tolerances) = (self.side_gaps(part, position), self.side_tolerances());
        if gaps.cmpgt(tolerances).any() {
            return 0;
        }
        let mut depth = gaps.max_element();
        for (_, face) in self.slants(part) {
            if face.gap(position) > self.tolerance_of(&face) {
                return 0;
            }
            depth = depth.max(face.gap(position));
        }
        let mut touched = u64::from(gaps.cmpge(depth.min(0.0) - tolerances).bitmask());
        for (index, face) in self.slants(part) {
            if face.gap(position) >= depth.min(0.0) - self.tolerance_of(&face) {
                touched |= 1 << index;
            }
        }
        if part.one_way && !self.is_on_top(part, touched, position) { 0 } else { touched }
    }

    /// Fills an empty list. Returning one would copy all of its room, on each call.
    pub(super) fn find_touches(&self, position: Vec2, touches: &mut Touches) {
        let mut is_plain = true;
        for (part, shape) in self.parts.iter().enumerate() {
            let faces = self.touched_faces(shape, position);
            if faces != 0 {
                touches.push(Touch { part, faces, exposed: faces });
                is_plain &= faces.is_power_of_two();
            }
        }
        if !is_plain {
            self.hide_false_faces(touches);
        }
    }

    /// At a corner, not every face that is touched is really there to stand or slide on.
    #[cold]
    fn hide_false_faces(&self, touches: &mut Touches) {
        for index in 0..touches.len() {
            let touch = touches[index];
            let part = &self.parts[touch.part];
            for face in indices(touch.faces) {
                let is_open = part.one_way && !self.is_top(part, face);
                if is_open || self.is_buried(touches, touch, face) {
                    touches[index].exposed &= !(1 << face);
                }
            }
        }
    }

    /// Whether going along a face, away from the corner being touched, runs into another part.
    fn is_buried(&self, touches: &Touches, touch: Touch, face: usize) -> bool {
        let part = &self.parts[touch.part];
        let tangent = self.face(part, face).normal.perp();
        indices(touch.faces & !(1 << face)).any(|other| {
            let along = -tangent * tangent.dot(self.face(part, other).normal).signum();
            let others = touches.iter().filter(|other| other.part != touch.part);
            others
                .filter(|other| !self.parts[other.part].one_way)
                .any(|other| self.blocks(other, along))
        })
    }

    /// Whether a motion goes into a touched part. At a corner, it must go behind every face.
    #[inline]
    pub(super) fn blocks(&self, touch: &Touch, motion: Vec2) -> bool {
        let sides_not_entered = u64::from(along_sides(motion).cmpge(Vec4::ZERO).bitmask());
        touch.faces & sides_not_entered == 0
            && indices(touch.faces >> 4).all(|slant| {
                // A motion that was bent along a slant may still point into it by a rounding error.
                let normal = self.parts[touch.part].slants[slant].normal;
                motion.dot(normal) < -2e-5 * motion.abs().element_sum()
            })
    }

    /// Whether a motion goes away from a touched part, by more than a rounding error.
    pub(super) fn leaves(&self, touch: &Touch, motion: Vec2) -> bool {
        let mut faces = indices(touch.faces).map(|index| self.face(&self.parts[touch.part], index));
        faces.any(|face| motion.dot(face.normal) > 2e-5 * motion.abs().element_sum())
    }

    #[inline]
    pub(super) fn exposed_faces(&self, touch: &Touch) -> impl Iterator<Item = Face> {
        let part = &self.parts[touch.part];
        indices(touch.exposed).map(move |index| self.face(part, index))
    }

    /// The floor under the box at `position`. On the very edge of one, `heading` (-1, 0 or 1) says
    /// whether the box is arriving or leaving.
    pub fn floor(&self, position: Vec2, heading: f32) -> Option<Hit> {
        let mut touches = Touches::new();
        self.find_touches(position, &mut touches);
        let down = vec2(1e-3 * heading, -1.0);
        let mut best: Option<Hit> = None;
        for touch in touches.iter().filter(|touch| self.blocks(touch, down)) {
            for face in self.exposed_faces(touch).filter(|face| self.side(face) == Side::Floor) {
                let hit = Hit { part: touch.part, face, position };
                if best.is_none_or(|best| self.standing(&hit) > self.standing(&best)) {
                    best = Some(hit);
                }
            }
        }
        // Whatever else stops a fall is a floor too, or a body could never jump out of a wedge.
        best.or_else(|| {
            let part = touches.iter().find(|touch| self.blocks(touch, Vec2::NEG_Y))?.part;
            let hit = Hit { part, face: Face { normal: Vec2::Y, point: position }, position };
            self.deflect(&touches, Vec2::NEG_Y).is_none().then_some(hit)
        })
    }

    /// Of several floors, a body stands on the greatest by this.
    fn standing(&self, hit: &Hit) -> (bool, f32, f32, f32) {
        let part = &self.parts[hit.part];
        (!part.one_way, self.motion_at(hit).y, self.overlap(hit), hit.face.normal.y)
    }

    /// The length of face that the box and the part share. A slant meets only a corner.
    pub fn overlap(&self, hit: &Hit) -> f32 {
        let shared = self.shared_size(&self.parts[hit.part], hit.position);
        match hit.face.normal {
            _ if hit.face.is_slanted() => 0.0,
            normal if normal.x == 0.0 => shared.x.max(0.0),
            _ => shared.y.max(0.0),
        }
    }

    /// The size of what the box at `position` shares with a part's bounds.
    #[inline]
    pub fn shared_size(&self, Part { bounds, .. }: &Part, position: Vec2) -> Vec2 {
        let half_size = 0.5 * self.size;
        bounds.max.min(position + half_size) - bounds.min.max(position - half_size)
    }

    /// Whether there is a wall to the left of the box at `position`, and to its right.
    pub fn wall_sides(&self, position: Vec2) -> [bool; 2] {
        let mut touches = Touches::new();
        self.find_touches(position, &mut touches);
        [-1.0, 1.0].map(|heading| touches.iter().any(|touch| self.is_wall(touch, heading)))
    }

    #[inline]
    fn is_wall(&self, touch: &Touch, heading: f32) -> bool {
        self.blocks(touch, vec2(heading, 0.0))
            && self.exposed_faces(touch).any(|face| face.normal.y.abs() < 0.2)
    }

    /// The parts with an upright face that stops the box at `position` going left (-1) or right
    /// (1).
    pub fn walls(&self, position: Vec2, heading: f32) -> impl Iterator<Item = &Part<'_>> {
        let is_wall = move |touch: &Touch| self.is_wall(touch, heading);
        let mut touches = Touches::new();
        self.find_touches(position, &mut touches);
        touches.into_iter().filter(is_wall).map(|touch| &self.parts[touch.part])
    }
}
