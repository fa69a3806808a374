//! Bodies that keep their distance.

use bevy::prelude::*;

use crate::geometry::layers::Layers;

/// Bodies that have this move gently apart sideways where they overlap, so a crowd does not gather in
/// one spot. No body is pushed into a wall. The tuning's `body.soft_push` says how quickly.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let goblin = (Character, Body::new(20.0, 24.0), SoftPush::default());
/// let ogre = (Character, Body::new(40.0, 48.0), SoftPush::weighing(8.0));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[non_exhaustive]
#[doc(alias = "separation", alias = "crowd")]
pub struct SoftPush {
    /// Of two bodies, each moves by the other's share of their weights. It counts from a billionth
    /// to a billion, and NaN counts as the least.
    pub weight: f32,
    /// It is pushed only by bodies on these layers.
    pub layers: Layers,
}

impl Default for SoftPush {
    fn default() -> Self {
        Self::weighing(1.0)
    }
}

impl SoftPush {
    /// A soft push with this weight. The default is 1, and a heavier body moves less.
    pub const fn weighing(weight: f32) -> Self {
        Self { weight, layers: Layers::ALL }
    }

    /// Lets only the bodies on these layers push it.
    #[must_use]
    pub const fn giving_way_to(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    pub(crate) fn legal_weight(&self) -> f32 {
        if self.weight.is_nan() { 1e-9 } else { self.weight.clamp(1e-9, 1e9) }
    }
}
