//! Finds what each sensor met in a tick, and acts on it.

use bevy::prelude::*;

use crate::{
    body::{Body, state::BodyState},
    character::{Character, state::CharacterState},
    ecs::problem::Problems,
    geometry::{
        error::check_size,
        layers::Layers,
        swept_box::{Crossing, SweptBox, cross_all},
    },
    position::{Stride, space::Placement},
    sense::{
        sensor::{Entered, Exited, Sensed, Sensor},
        zone::Zone,
    },
    tick::sense::meet_zone,
};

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
    cross_all(sensor_boxes, body_boxes, crossings);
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

pub(crate) fn apply_zones(
    scratch: Res<SensorScratch>,
    zones: Query<&Zone>,
    mut bodies: Query<(&mut BodyState, Option<(&Character, &mut CharacterState)>)>,
) {
    for crossing in &scratch.crossings {
        if let Ok(zone) = zones.get(crossing.sensor.entity)
            && let Ok((mut state, character)) = bodies.get_mut(crossing.body.entity)
        {
            meet_zone(*zone, crossing, &mut state, character.map(|(_, state)| state.into_inner()));
        }
    }
}
