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
/// Read the [`Entered`] and [`Exited`] messages, or [`Sensed`] for what is inside now. For
/// another shape, add a [`SensorPolygon`](crate::SensorPolygon) or a [`Turning`](crate::Turning).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// const PLAYER: Layers = Layers(1 << 1);
/// let coin = Sensor::rectangle(16.0, 16.0).detecting(PLAYER);
/// let enemy = (Body::new(24.0, 24.0), Sensor::body().detecting(PLAYER));
///
/// const SPIKES: Layers = Layers(1 << 2);
/// let spike_trap = Sensor::rectangle(32.0, 8.0).on_layers(SPIKES);
/// let sword = Sensor::rectangle(8.0, 24.0).detecting(SPIKES).with_sensors().with_solids();
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[require(Transform, Sensed)]
#[non_exhaustive]
#[doc(alias = "Trigger", alias = "Area2D", alias = "Hitbox")]
#[doc(alias = "isTrigger")]
pub struct Sensor {
    /// The full size. `None` takes the size of the [`Body`](crate::Body) on the same entity.
    pub size: Option<Vec2>,
    /// The layers of what it notices.
    pub detects: Layers,
    /// The layers on which other sensors and queries find it.
    #[reflect(default)]
    pub layers: Layers,
    /// Whether it notices other sensors, as well as bodies.
    #[reflect(default)]
    pub detects_sensors: bool,
    /// Whether it notices solids, as well as bodies.
    #[reflect(default)]
    pub detects_solids: bool,
}

impl Sensor {
    /// A box of this full size, centred on its entity.
    pub const fn rectangle(width: f32, height: f32) -> Self {
        Self { size: Some(vec2(width, height)), ..Self::body() }
    }

    /// The box of the [`Body`](crate::Body) on the same entity, to learn when it touches other
    /// bodies.
    pub const fn body() -> Self {
        Self {
            size: None,
            detects: Layers::ALL,
            layers: Layers::DEFAULT,
            detects_sensors: false,
            detects_solids: false,
        }
    }

    /// Notices only what is on these layers.
    #[must_use]
    pub const fn detecting(self, detects: Layers) -> Self {
        Self { detects, ..self }
    }

    /// Puts it on these layers, for the sensors and queries that look for sensors.
    #[must_use]
    pub const fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Notices other sensors too, except those that are part of the same body or
    /// [`Moving`](crate::Moving) entity.
    #[must_use]
    #[doc(alias = "hurtbox")]
    pub const fn with_sensors(self) -> Self {
        Self { detects_sensors: true, ..self }
    }

    /// Notices solids too, and each cell of a grid by itself.
    #[must_use]
    pub const fn with_solids(self) -> Self {
        Self { detects_solids: true, ..self }
    }
}

/// What is in a [`Sensor`], in the order that it entered. Each entity is listed once.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component, Default)]
#[doc(alias = "get_overlapping_bodies")]
pub struct Sensed(Vec<Entity>, #[reflect(default)] Vec<(Entity, UVec2)>);

impl Sensed {
    /// The cells that are in it, each with its grid.
    pub fn cells(&self) -> &[(Entity, UVec2)] {
        &self.1
    }

    /// Each cell, and each entity that is no grid.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Entity, Option<UVec2>)> {
        let whole = self.0.iter().filter(|&&entity| !has_cell_of(&self.1, entity));
        let cells = self.1.iter().map(|&(grid, cell)| (grid, Some(cell)));
        whole.map(|&entity| (entity, None)).chain(cells)
    }

    pub(crate) fn add(&mut self, entity: Entity, cell: Option<UVec2>) {
        if !has_cell_of(&self.1, entity) {
            self.0.push(entity);
        }
        self.1.extend(cell.map(|cell| (entity, cell)));
    }

    pub(crate) fn retain(&mut self, stays: impl Fn(Entity, Option<UVec2>) -> bool) {
        let Self(entities, cells) = self;
        cells.retain(|&(grid, cell)| stays(grid, Some(cell)));
        entities.retain(|&entity| stays(entity, None) || has_cell_of(cells, entity));
    }
}

fn has_cell_of(cells: &[(Entity, UVec2)], entity: Entity) -> bool {
    cells.iter().any(|&(grid, _)| grid == entity)
}

impl Deref for Sensed {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}

impl MapEntities for Sensed {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0.map_entities(mapper);
        self.1.iter_mut().for_each(|(grid, _)| grid.map_entities(mapper));
    }
}

/// A body came into a [`Sensor`]. A tick's messages are in the order that things happened.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OnTriggerEnter", alias = "body_entered")]
#[doc(alias = "CollisionStart")]
pub struct Entered {
    /// The sensor that was entered.
    pub sensor: Entity,
    /// The body, or the solid or other sensor for a sensor that notices those.
    pub body: Entity,
    /// The cell, if it is a grid.
    pub cell: Option<UVec2>,
    /// Points out of the sensor, on the side where the body came in. Up means from above: a stomp.
    pub normal: Vec2,
}

/// A body left a [`Sensor`], or one of the two is gone. Each [`Entered`] is followed by one.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OnTriggerExit", alias = "body_exited")]
#[doc(alias = "CollisionEnd")]
pub struct Exited {
    /// The sensor, which may have been despawned.
    pub sensor: Entity,
    /// What left, which may have been despawned.
    pub body: Entity,
    /// The cell, if it is a grid.
    pub cell: Option<UVec2>,
}
