//! Boxes that notice bodies, and block nothing.

pub(crate) mod sweep;

use std::ops::Deref;

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::{Body, Layers, Stride, problem::Problems, solid::check_size, transform::Placement};
use sweep::{Crossing, SweptBox};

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
    /// The full size. `None` takes the size of the [`Body`] on the same entity.
    pub size: Option<Vec2>,
    /// The layers of the bodies that it notices.
    pub detects: Layers,
}

impl Sensor {
    /// A box of this full size, centred on its entity.
    pub const fn rectangle(width: f32, height: f32) -> Self {
        Self { size: Some(vec2(width, height)), ..Self::body() }
    }

    /// The box of the [`Body`] on the same entity, to learn when it touches other bodies.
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
pub struct Sensed(Vec<Entity>);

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

/// Lists that are rebuilt on each tick, and kept only for their memory.
#[derive(Resource, Default)]
pub(crate) struct SensorScratch {
    sensors: Vec<SweptBox>,
    bodies: Vec<SweptBox>,
    pub crossings: Vec<Crossing>,
    inside: Vec<(Entity, Entity)>,
    exits: Vec<(SweptBox, Entity)>,
}

/// Finds what each sensor and each body passed through in this tick.
pub(crate) fn find_crossings(
    sensors: Query<(Entity, &Sensor, Option<&Body>)>,
    bodies: Query<(Entity, &Body, &Stride)>,
    strides: Query<&Stride>,
    parents: Query<&ChildOf>,
    placement: Placement,
    mut scratch: ResMut<SensorScratch>,
) {
    let SensorScratch { sensors: sensor_boxes, bodies: body_boxes, crossings, .. } = &mut *scratch;
    sensor_boxes.clear();
    body_boxes.clear();
    crossings.clear();
    let lineage = |entity: Entity| [entity].into_iter().chain(parents.iter_ancestors(entity));

    let mut wanted = Layers::NONE;
    for (entity, sensor, body) in &sensors {
        let size = sensor.size.or(body.map(Body::legal_size)).unwrap_or_default();
        let layers = if check_size(size).is_ok() { sensor.detects } else { Layers::NONE };
        let stride = lineage(entity).find_map(|entity| strides.get(entity).ok());
        let motion = stride.map_or(Vec2::ZERO, |stride| stride.to - stride.from);
        let to = placement.of(entity);
        sensor_boxes.push(SweptBox { entity, layers, size, from: to - motion, to });
        wanted = wanted | layers;
    }
    if wanted == Layers::NONE {
        return;
    }
    for (entity, body, &Stride { from, to, .. }) in &bodies {
        if body.layers.intersects(wanted) {
            body_boxes.push(SweptBox {
                entity,
                layers: body.layers,
                size: body.legal_size(),
                from,
                to,
            });
        }
    }
    sweep::cross_all(sensor_boxes, body_boxes, crossings);
    crossings.retain(|c| lineage(c.sensor.entity).all(|owner| owner != c.body.entity));
}

/// Turns the crossings into messages.
pub(crate) fn report_crossings(
    mut sensed: Query<&mut Sensed>,
    mut scratch: ResMut<SensorScratch>,
    mut entered: MessageWriter<Entered>,
    mut exited: MessageWriter<Exited>,
) {
    let SensorScratch { sensors, crossings, inside, exits, .. } = &mut *scratch;
    inside.clear();
    for crossing in &*crossings {
        let (sensor, body) = (crossing.sensor.entity, crossing.body.entity);
        if crossing.ends_inside {
            inside.push((sensor, body));
        }
        if let (Some(normal), Ok(mut sensed)) = (crossing.normal, sensed.get_mut(sensor))
            && !sensed.contains(&body)
        {
            sensed.0.push(body);
            entered.write(Entered { sensor, body, normal });
        }
    }

    inside.sort_unstable();
    for sensor in &*sensors {
        let Ok(mut sensed) = sensed.get_mut(sensor.entity) else { continue };
        let has_left = |body: &Entity| inside.binary_search(&(sensor.entity, *body)).is_err();
        if sensed.iter().any(has_left) {
            exits
                .extend(sensed.0.extract_if(.., |body| has_left(body)).map(|body| (*sensor, body)));
        }
    }
    exits.sort_by_key(|(sensor, _)| sensor.sort_key());
    exited
        .write_batch(exits.drain(..).map(|(sensor, body)| Exited { sensor: sensor.entity, body }));
}

pub(crate) fn check_sensors(
    sensors: Query<(Entity, &Sensor), Changed<Sensor>>,
    mut problems: Problems,
) {
    for (entity, sensor) in &sensors {
        if let Some(size) = sensor.size {
            problems.check_shape(entity, check_size(size));
        }
    }
}

/// Empties a sensor that is being removed or despawned.
pub(crate) fn exit_all(
    removed: On<Remove, Sensor>,
    mut sensed: Query<&mut Sensed>,
    mut exited: MessageWriter<Exited>,
) {
    let sensor = removed.entity;
    if let Ok(mut sensed) = sensed.get_mut(sensor) {
        exited.write_batch(sensed.0.drain(..).map(|body| Exited { sensor, body }));
    }
}
