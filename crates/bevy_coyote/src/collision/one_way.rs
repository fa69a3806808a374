//! The faces of a one-way that block: its *tops*. Were it turned to face up, they could be stood on.

use bevy::prelude::*;

use crate::{
    collision::{nearby::Nearby, touch::indices},
    geometry::{cardinal::CardinalDir, face::Face, piece::Top},
    solid::placed::Part,
};

impl Nearby<'_> {
    /// Whether a face, by [`Nearby::face`]'s index, is a top.
    #[inline]
    pub(super) fn is_top(&self, part: &Part, index: usize) -> bool {
        match index.checked_sub(4).map(|slant| &part.slants[slant]) {
            None => index == side_index(part.facing) && part.top != Top::Hidden,
            Some(slant) => {
                slant.is_outer && slant.normal.dot(part.facing.vector()) >= self.floor_normal_y
            }
        }
    }

    /// Whether a box is on a top of a one-way, given the faces that it touches as a set of bits.
    pub(super) fn is_on_top(&self, part: &Part, touched: u64, position: Vec2) -> bool {
        indices(touched).filter(|&index| self.is_top(part, index)).any(|index| {
            let face = self.face(part, index);
            face.gap(position) >= -face.normal.abs().dot(self.skin())
        })
    }

    /// Makes each one-way hard that a box of this size is in front of, and forgets the others. A
    /// box that grows must not get through one.
    pub fn close_one_ways(&mut self, position: Vec2, size: Vec2) {
        let old = self.for_size(size);
        let is_before = |top: Face| top.gap(position) >= -top.normal.abs().dot(old.skin());
        self.parts.retain(|part| !part.one_way || old.tops(part).any(is_before));
        self.parts.iter_mut().for_each(|part| part.one_way = false);
    }

    pub fn tops(&self, part: &Part) -> impl Iterator<Item = Face> {
        let indices = (0..4 + part.slants.len()).filter(|&index| self.is_top(part, index));
        indices.map(|index| self.face(part, index))
    }

    /// The top that stops a box which enters a one-way at `position`, by the face `entered`. At the
    /// foot of a slope the box meets the slope and its side at once, and rounding picks either.
    pub(super) fn top_met(
        &self,
        part: &Part,
        entered: Face,
        position: Vec2,
        motion: Vec2,
    ) -> Option<Face> {
        let is_met = |top: &Face| {
            motion.dot(top.normal) < 0.0 && top.gap(position) >= -top.normal.abs().dot(self.skin())
        };
        self.tops(part).find(|top| *top == entered).or_else(|| self.tops(part).find(is_met))
    }

    /// Where one slope goes on from the peak of another, that peak is under the surface. A box that
    /// is dropping through must not land on it.
    pub(super) fn hide_seams(&mut self) {
        for index in 0..self.parts.len() {
            let part = &self.parts[index];
            let mut slopes = part.slants.iter().filter(|slant| slant.rises_to_top());
            if part.is_shelf()
                && part.top == Top::Peak
                && let Some(slope) = slopes.next()
                && self.parts.iter().any(|other| self.rises_from(other, slope.point(part.bounds)))
            {
                self.parts[index].top = Top::Hidden;
            }
        }
    }

    fn rises_from(&self, part: &Part, point: Vec2) -> bool {
        let skin = self.skin();
        let mut slopes = part.slants.iter().filter(|slant| slant.is_outer && slant.normal.y > 0.0);
        part.is_shelf()
            && slopes.any(|slope| {
                let to_end = slope.point(part.bounds) - point;
                to_end.y > skin.y
                    && to_end.x.abs() <= slope.run + skin.x
                    && slope.normal.dot(to_end).abs() <= slope.normal.abs().dot(skin)
            })
    }
}

/// [`Nearby::face`]'s index for the side of a part that faces this way.
#[inline]
fn side_index(facing: CardinalDir) -> usize {
    [3, 2, 0, 1][facing as usize]
}
