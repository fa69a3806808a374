use std::ops::{BitAnd, BitOr, Not};

use bevy::prelude::*;

/// A set of up to 32 collision layers, one bit each.
///
/// By default, solids and bodies are on [`Layers::DEFAULT`], and bodies collide with and sensors
/// detect [`Layers::ALL`].
///
/// ```
/// # use bevy_coyote::prelude::*;
/// const FENCES: Layers = Layers(1 << 1);
///
/// let fence = Solid::rectangle(8.0, 64.0).on_layers(FENCES);
/// let ghost = Body::new(24.0, 32.0).blocked_by(!FENCES);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "CollisionLayers", alias = "CollisionGroups")]
#[doc(alias = "LayerMask")]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// The first layer.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether the two sets share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
