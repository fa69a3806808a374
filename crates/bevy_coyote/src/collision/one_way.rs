//! The faces of a one-way that block: those of its upper surface that can be stood on.

use bevy::prelude::*;

use crate::{
    collision::nearby::Nearby,
    geometry::{
        face::{Face, Side},
        piece::Top,
    },
    solid::placed::Part,
};

impl Nearby<'_> {
    /// Whether a face, by [`Nearby::face`]'s index, is surface that can be stood on.
    #[inline]
    pub(super) fn is_top(&self, part: &Part, index: usize) -> bool {
        match index {
            0 => part.top != Top::Hidden,
            1..4 => false,
            _ => {
                part.slants[index - 4].is_outer && self.side(&self.face(part, index)) == Side::Floor
            }
        }
    }

    /// The faces of a part that can be stood on.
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
            if part.one_way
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
        part.one_way
            && slopes.any(|slope| {
                let to_end = slope.point(part.bounds) - point;
                to_end.y > skin.y
                    && to_end.x.abs() <= slope.run + skin.x
                    && slope.normal.dot(to_end).abs() <= slope.normal.abs().dot(skin)
            })
    }
}
