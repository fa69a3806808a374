//! Bodies that are also solids.

use bevy::prelude::*;

use crate::solid::Solid;

/// Makes a [`Body`](crate::Body) a solid of the same size, which can be stood on, stacked and
/// pushed.
///
/// For a surface or layers, add a [`Solid`] too; its shape is replaced. A body with a `Solid` and
/// no `Crate` keeps that shape, and cannot be pushed.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let wooden_crate = (Crate, Body::new(32.0, 32.0), Transform::from_xyz(100.0, 50.0, 0.0));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Solid::rectangle(0.0, 0.0))]
#[doc(alias = "Pushable", alias = "PushBlock")]
pub struct Crate;
