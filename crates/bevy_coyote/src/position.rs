//! Where a body or a moving solid is, and how it got there.

pub(crate) mod space;
pub(crate) mod sync;

use bevy::prelude::*;

/// The centre of a body, in world space. The simulation uses this, and `Transform` only shows it.
///
/// Writing it teleports the body, which keeps its velocity. See also [`Teleport`](crate::Teleport).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
pub struct Position(pub Vec2);

/// The last tick's move of a body or a moving solid. Clone it to save or roll back a game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
pub struct Stride {
    pub(crate) from: Vec2,
    /// Where the plugin left it. A body that is anywhere else has been teleported.
    pub(crate) to: Vec2,
    /// False before the first tick, and after a teleport.
    pub(crate) is_known: bool,
}

impl Stride {
    /// How far it went in the last tick. A teleport is no motion.
    pub fn motion(&self) -> Vec2 {
        if self.is_known { self.to - self.from } else { Vec2::ZERO }
    }

    /// The same, for one that is now at `position`, where the game may have put it.
    pub(crate) fn motion_to(&self, position: Vec2) -> Vec2 {
        if self.ends_at(position) { self.motion() } else { Vec2::ZERO }
    }

    /// Its length, on the two axes together.
    #[inline]
    pub(crate) fn travel(&self) -> f32 {
        (self.to - self.from).abs().element_sum()
    }

    pub(crate) fn rest_at(&mut self, position: Vec2) {
        *self = Self { from: position, to: position, is_known: true };
    }

    pub(crate) fn extend_to(&mut self, position: Vec2) {
        let from = if self.is_known { self.to } else { position };
        self.rest_at(position);
        self.from = from;
    }

    #[inline]
    pub(crate) fn ends_at(&self, position: Vec2) -> bool {
        self.is_known & self.to.cmpeq(position).all()
    }
}
