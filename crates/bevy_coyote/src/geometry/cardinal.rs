//! The four directions, and the frame of a body that falls in each.

use std::{f32::consts::FRAC_PI_2, fmt, str::FromStr};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::parse::{ParseNameError, by_name};

/// One of the four directions of the world.
///
/// The way that a body [falls](crate::Body::falls) gives it a *frame*. In that frame, y is away
/// from gravity, and x is a quarter turn clockwise from y. Changing frames never rounds.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// // On the ceiling, a body's right is the world's left.
/// assert_eq!(CardinalDir::Up.to_world(Vec2::X), Vec2::NEG_X);
/// assert_eq!("left".parse(), Ok(CardinalDir::Left));
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Reflect,
    Serialize,
    Deserialize,
)]
#[reflect(Default)]
#[doc(alias = "gravity", alias = "direction")]
pub enum CardinalDir {
    /// Towards negative y.
    #[default]
    Down,
    /// Towards positive x.
    Right,
    /// Towards positive y.
    Up,
    /// Towards negative x.
    Left,
}

impl CardinalDir {
    /// All four, anticlockwise from `Down`.
    pub const ALL: [Self; 4] = [Self::Down, Self::Right, Self::Up, Self::Left];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["down", "right", "up", "left"][self as usize]
    }

    /// The unit vector that points this way, such as `(0, -1)` for `Down`.
    #[inline]
    pub fn vector(self) -> Vec2 {
        self.to_world(Vec2::NEG_Y)
    }

    /// The other way.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The rotation that stands a picture upright, for a body that falls this way.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_z(f32::from(self as u8) * FRAC_PI_2)
    }

    /// A point or a vector, from the frame of a body that falls this way to the world's.
    #[inline]
    pub fn to_world(self, vector: Vec2) -> Vec2 {
        // Unlike a minus sign, this never makes a negative zero.
        match self {
            Self::Down => vector,
            Self::Right => vec2(0.0 - vector.y, vector.x),
            Self::Up => 0.0 - vector,
            Self::Left => vec2(vector.y, 0.0 - vector.x),
        }
    }

    /// A point or a vector, from the world's frame to that of a body that falls this way.
    #[inline]
    pub fn to_body(self, vector: Vec2) -> Vec2 {
        if self == Self::Down { vector } else { self.inverse().to_world(vector) }
    }

    /// Converts a box from the frame of a body that falls this way to the world's.
    #[inline]
    pub fn rect_to_world(self, rect: Rect) -> Rect {
        if self == Self::Down {
            return rect;
        }
        Rect::from_corners(self.to_world(rect.min), self.to_world(rect.max))
    }

    /// Converts a box from the world's frame to that of a body that falls this way.
    #[inline]
    pub fn rect_to_body(self, rect: Rect) -> Rect {
        if self == Self::Down { rect } else { self.inverse().rect_to_world(rect) }
    }

    /// Converts a size between the world's frame and that of a body that falls this way. `Left` and
    /// `Right` swap the width and the height.
    #[inline]
    pub fn turn_size(self, size: Vec2) -> Vec2 {
        if matches!(self, Self::Left | Self::Right) { size.yx() } else { size }
    }

    /// This direction of the world, as a body that falls towards `falls` sees it.
    #[inline]
    #[must_use]
    pub(crate) fn seen_by(self, falls: Self) -> Self {
        Self::ALL[(self as usize + 4 - falls as usize) % 4]
    }

    #[inline]
    fn inverse(self) -> Self {
        Self::Down.seen_by(self)
    }
}

impl FromStr for CardinalDir {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        by_name(name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for CardinalDir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
