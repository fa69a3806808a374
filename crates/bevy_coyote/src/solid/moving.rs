use bevy::prelude::*;

use crate::position::{Position, Stride, sync::TransformSync};

/// Marks a [`Solid`](super::Solid) whose moves are motion: it carries riders, pushes bodies, and
/// may crush them. To move it without that, queue a [`Teleport`](crate::Teleport).
///
/// Write its [`Position`] in
/// [`PlatformerSystems::MoveSolids`](crate::PlatformerSystems::MoveSolids), and its `Transform`
/// follows smoothly. Writing its `Transform`, or moving its parent, works too; the `Transform` is
/// then left alone.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn raise_lifts(time: Res<Time>, mut lifts: Query<&mut Position, With<Moving>>) {
///     for mut position in &mut lifts {
///         position.y += 40.0 * time.delta_secs();
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Position, Stride, Transform, TransformSync)]
#[doc(alias = "MovingPlatform", alias = "AnimatableBody2D")]
#[doc(alias = "Kinematic")]
pub struct Moving;
