//! Boxes that notice bodies, and block nothing.

use std::ops::Deref;

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::geometry::layers::Layers;

/// A box that notices bodies: a coin, a kill zone, a sword's hitbox, or a body's own touches.
///
/// It may stand alone, or be on a body or a body's child, and it never notices a body that it is
/// part of. The test is swept, so no body is too fast for it. Its own motion is swept too if it is
/// on or under a body or a [`Moving`](crate::Moving) entity.
///
/// Read the [`Entered`] and [`Exited`] messages, or [`Sensed`] for what is inside now.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// const PLAYER: Layers = Layers(1 << 1);
/// let coin = Sensor::rectangle(16.0, 16.0).detecting(PLAYER);
/// let enemy = (Body::new(24.0, 24.0), Sensor::body().detecting(PLAYER));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, Sensed)]
#[non_exhaustive]
pub struct Sensor {
    /// The full size. `None` takes the size of the [`Body`](crate::Body) on the same entity.
    pub size: Option<Vec2>,
    /// The layers of the bodies that it notices.
    pub detects: Layers,
}

impl Sensor {
    /// A box of this full size, centred on its entity.
    pub const fn rectangle(width: f32, height: f32) -> Self {
        Self { size: Some(vec2(width, height)), ..Self::body() }
    }

    /// The box of the [`Body`](crate::Body) on the same entity, to learn when it touches other
    /// bodies.
    pub const fn body() -> Self {
        Self { size: None, detects: Layers::ALL }
    }

    /// Notices only bodies on these layers.
    #[must_use]
    pub const fn detecting(self, detects: Layers) -> Self {
        Self { detects, ..self }
    }
}

/// The bodies in a [`Sensor`], in the order that they entered.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[component(map_entities)]
#[reflect(Component, Default)]
pub struct Sensed(pub(crate) Vec<Entity>);

impl Deref for Sensed {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}

impl MapEntities for Sensed {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0.map_entities(mapper);
    }
}

/// A body came into a [`Sensor`]. A tick's messages are in the order that things happened.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entered {
    /// The sensor.
    pub sensor: Entity,
    /// The body.
    pub body: Entity,
    /// Points out of the sensor, on the side where the body came in. Up means from above: a stomp.
    pub normal: Vec2,
}

/// A body left a [`Sensor`], or one of the two is gone. Each [`Entered`] is followed by one.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exited {
    /// The sensor, which may have been despawned.
    pub sensor: Entity,
    /// The body, which may have been despawned.
    pub body: Entity,
}
