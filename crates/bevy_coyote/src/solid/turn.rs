//! One tick of a solid that turns.

use bevy::prelude::*;

use crate::{
    geometry::{error::ShapeError, piece::Piece},
    solid::{Shape, Solid, turning::Turning},
};

#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// The solid at an angle of zero.
    pub unturned: Solid,
    pub turning: Turning,
    /// Its shape when the tick began.
    pub before: Piece,
    /// The cosine and sine of its angle, before and after the tick.
    pub rotations: [Vec2; 2],
    /// The same, for the difference between them.
    pub step: Vec2,
    /// The distance to its farthest corner.
    pub radius: f32,
}

impl Turn {
    /// Also returns the solid as it stands after the tick.
    pub fn new(unturned: Solid, turning: Turning) -> Result<(Self, Solid), ShapeError> {
        unturned.check().and(turning.check())?;
        let piece =
            unturned.piece().filter(|_| !unturned.is_ladder).ok_or(ShapeError::CannotTurn)?;
        let (rotations, (sin, cos)) = (turning.rotations(), libm::sincosf(turning.step()));
        let [before, now] = rotations.map(|rotation| piece.turned(rotation));
        let radius = piece.corners().into_iter().map(Vec2::length).fold(0.0, f32::max);
        let solid = Solid { shape: Shape::Convex(now), ..unturned.clone() };
        Ok((Self { unturned, turning, before, rotations, step: vec2(cos, sin), radius }, solid))
    }

    pub fn has_turned(&self) -> bool {
        self.step.y != 0.0
    }

    /// The farthest that the turn took any point of it.
    pub fn travel(&self) -> f32 {
        self.radius * (self.step - Vec2::X).length()
    }

    /// How far the turn took the point that was at `arm` from the pivot.
    pub fn motion_from(&self, arm: Vec2) -> Vec2 {
        (self.step - Vec2::X).rotate(arm)
    }

    /// How far the turn took the point that is now at `arm` from the pivot.
    pub fn motion_to(&self, arm: Vec2) -> Vec2 {
        (Vec2::X - inverse(self.step)).rotate(arm)
    }
}

pub(crate) fn inverse(rotation: Vec2) -> Vec2 {
    rotation.with_y(-rotation.y)
}
