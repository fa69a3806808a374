use bevy::prelude::*;

/// A line that the centre of a box may not cross.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    /// Points out of the solid.
    pub normal: Vec2,
    pub point: Vec2,
}

/// What a face is to a body, from the one that it slides along last to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Ceiling,
    /// Also slopes that are too steep to stand on, and overhangs.
    Wall,
    Floor,
}

impl Face {
    /// How far `position` is in front of the face. Behind it, that is negative.
    #[inline]
    pub fn gap(&self, position: Vec2) -> f32 {
        self.normal.dot(position - self.point)
    }

    pub fn is_slanted(&self) -> bool {
        self.normal.x != 0.0 && self.normal.y != 0.0
    }

    /// The rise over the run, of either sign.
    pub fn gradient(&self) -> f32 {
        -self.normal.x / self.normal.y
    }

    /// Puts `position` on the face, moving along one axis. The coordinate comes from the face, as
    /// `start + t * motion` often ends a rounding error inside it.
    #[inline]
    pub fn place(&self, position: Vec2, side: Side) -> Vec2 {
        let along = position - self.point;
        match (side, self.is_slanted()) {
            (Side::Wall, false) => position.with_x(self.point.x),
            (Side::Wall, true) => position.with_x(self.point.x + along.y / self.gradient()),
            (_, false) => position.with_y(self.point.y),
            (_, true) => position.with_y(self.point.y + along.x * self.gradient()),
        }
    }

    /// Bends a motion into the face so that it runs along it.
    #[inline]
    pub fn deflect(&self, motion: Vec2, side: Side) -> Vec2 {
        let normal = self.normal;
        match side {
            // Keeping x means full speed on a slope, and no creep down it.
            Side::Floor | Side::Ceiling => motion.with_y(motion.x * self.gradient()),
            Side::Wall if normal.y == 0.0 => motion.with_x(0.0),
            // Keeping y means that pushing into a steep slope gains no height.
            Side::Wall if motion.y * normal.y >= 0.0 => motion.with_x(motion.y / self.gradient()),
            Side::Wall => {
                let motion = if motion.x * normal.x < 0.0 { motion.with_x(0.0) } else { motion };
                motion - normal * motion.dot(normal)
            }
        }
    }
}
