//! Finds what each sensor met in a tick, and acts on it.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};

use crate::{
    body::{Body, state::BodyState},
    character::{Character, state::CharacterState},
    ecs::{compat::OnRemove, problem::Problems},
    geometry::{
        crossing_finder::CrossingFinder,
        error::check_size,
        hull::{Hull, narrow},
        layers::Layers,
        swept_box::{Crossing, Met, SweptBox},
    },
    position::{Stride, space::Placement},
    progress::{
        door::Door,
        used::{Used, is_active},
    },
    sense::{
        polygon::{SensorPolygon, hull_of},
        sensor::{Entered, Exited, Sensed, Sensor},
        touch_solids::cross_solids,
        zone::Zone,
    },
    solid::{Solid, index::Solids, turning::Turning},
    tick::sense::meet_zone,
};

/// Each sensor's move in the last tick, on the layers where it can be found, and the shapes of
/// those that are not boxes.
#[derive(Resource, Default)]
pub(crate) struct SensorBoxes(pub Vec<(SweptBox, Sensor)>, pub EntityHashMap<Hull>);

/// What each sensor met in this tick, earliest first.
#[derive(Resource, Default)]
pub(crate) struct Crossings(pub Vec<Crossing>);

/// Lists that are rebuilt on each tick, and kept only for their memory.
#[derive(Default)]
pub(crate) struct Scratch {
    seekers: Vec<SweptBox>,
    sought: Vec<SweptBox>,
    finder: CrossingFinder,
}

#[derive(SystemParam)]
pub(crate) struct Family<'w, 's> {
    strides: Query<'w, 's, &'static Stride>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Family<'_, '_> {
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        [entity].into_iter().chain(self.parents.iter_ancestors(entity))
    }

    /// The body or `Moving` entity that this one is part of, or else itself.
    fn owner(&self, entity: Entity) -> Entity {
        self.lineage(entity).find(|&entity| self.strides.contains(entity)).unwrap_or(entity)
    }

    fn are_one(&self, Crossing { sensor, body, met, .. }: &Crossing) -> bool {
        match met {
            Met::Body => self.lineage(sensor.entity).any(|owner| owner == body.entity),
            _ => self.owner(sensor.entity) == self.owner(body.entity),
        }
    }
}

/// The lists must be emptied once, after the last sensor has gone.
pub(crate) fn any_now_or_before(
    sensors: Query<(), With<Sensor>>,
    (boxes, crossings): (Res<SensorBoxes>, Res<Crossings>),
) -> bool {
    !(sensors.is_empty() && boxes.0.is_empty() && crossings.0.is_empty())
}

pub(crate) fn list_sensors(
    sensors: Query<(Entity, &Sensor, Option<&Body>, Option<&SensorPolygon>, Option<&Turning>)>,
    things: Query<(Option<&Zone>, Has<Door>, Has<Used>), Or<(With<Door>, With<Used>)>>,
    family: Family,
    placement: Placement,
    mut boxes: ResMut<SensorBoxes>,
) {
    boxes.0.clear();
    boxes.1.clear();
    for (entity, &(mut sensor), body, polygon, turning) in &sensors {
        let size = sensor.size.or(body.map(Body::world_size)).unwrap_or_default();
        let is_gone = things
            .get(entity)
            .is_ok_and(|(zone, is_door, is_used)| !is_active(zone, is_door, is_used));
        if is_gone || check_size(size).and(turning.map_or(Ok(()), Turning::check)).is_err() {
            (sensor.layers, sensor.detects) = (Layers::NONE, Layers::NONE);
        }
        let stride = family.lineage(entity).find_map(|entity| family.strides.get(entity).ok());
        let motion = stride.map_or(Vec2::ZERO, |stride| stride.to - stride.from);
        let (at, layers) = (placement.of(entity), sensor.layers);
        let hull = hull_of(size, polygon, turning.filter(|_| body.is_none()));
        let (to, size) = hull.as_ref().map_or((at, size), |hull| (at + hull.centre, hull.size));
        boxes.1.extend(hull.map(|hull| (entity, hull)));
        boxes.0.push((SweptBox { entity, layers, size, from: to - motion, to }, sensor));
    }
}

/// Finds what each sensor passed through in this tick.
pub(crate) fn find_crossings(
    sensors: Res<SensorBoxes>,
    bodies: Query<(Entity, &Body, &Stride)>,
    solids: Res<Solids>,
    family: Family,
    mut crossings: ResMut<Crossings>,
    mut scratch: Local<Scratch>,
) {
    let (Scratch { seekers, sought, finder }, crossings) = (&mut *scratch, &mut crossings.0);
    crossings.clear();
    let seeker = |(area, sensor): &(SweptBox, Sensor)| SweptBox { layers: sensor.detects, ..*area };
    for met in [Met::Body, Met::Sensor] {
        let seeks = |(_, sensor): &&(SweptBox, Sensor)| met == Met::Body || sensor.detects_sensors;
        seekers.clear();
        seekers.extend(sensors.0.iter().filter(seeks).map(seeker));
        let wanted = seekers.iter().fold(Layers::NONE, |all, seeker| all | seeker.layers);
        if wanted == Layers::NONE {
            continue;
        }
        sought.clear();
        let mut add =
            |other: SweptBox| sought.extend(other.layers.intersects(wanted).then_some(other));
        if met == Met::Body {
            bodies.iter().for_each(|(entity, body, &Stride { from, to, .. })| {
                add(SweptBox { entity, layers: body.layers, size: body.world_size(), from, to });
            });
        } else {
            sensors.0.iter().for_each(|(area, _)| add(*area));
        }
        finder.find(seekers, (sought, met), crossings);
    }
    for sensor in sensors.0.iter().filter(|(_, sensor)| sensor.detects_solids) {
        cross_solids(&seeker(sensor), &solids, crossings);
    }

    crossings.retain_mut(|crossing| {
        let other = sensors.1.get(&crossing.body.entity).filter(|_| crossing.met == Met::Sensor);
        let own = sensors
            .1
            .get(&crossing.sensor.entity)
            .filter(|_| !matches!(crossing.met, Met::Solid(_)));
        let narrowed = narrow(*crossing, [own, other]).filter(|crossing| !family.are_one(crossing));
        narrowed.map(|narrowed| *crossing = narrowed).is_some()
    });
    crossings.sort_unstable_by(Crossing::order);
}

/// Turns the crossings into messages.
pub(crate) fn report_crossings(
    (sensors, crossings): (Res<SensorBoxes>, Res<Crossings>),
    mut sensed: Query<(Entity, &mut Sensed)>,
    mut entered: MessageWriter<Entered>,
    mut exited: MessageWriter<Exited>,
    mut stays: Local<HashMap<(Entity, Entity, Option<UVec2>), bool>>,
    mut exits: Local<Vec<(SweptBox, usize, Exited)>>,
) {
    stays.clear();
    for (sensor, sensed) in sensed.iter().filter(|(_, sensed)| !sensed.is_empty()) {
        stays.extend(sensed.entries().map(|(body, cell)| ((sensor, body, cell), false)));
    }
    for crossing in &crossings.0 {
        let (sensor, body, cell) = (crossing.sensor.entity, crossing.body.entity, crossing.cell());
        if let Some(stays) = stays.get_mut(&(sensor, body, cell)) {
            *stays |= crossing.ends_inside;
        } else if let (Some(normal), Ok((_, mut sensed))) =
            (crossing.normal, sensed.get_mut(sensor))
        {
            stays.insert((sensor, body, cell), crossing.ends_inside);
            sensed.add(body, cell);
            entered.write(Entered { sensor, body, cell, normal });
        }
    }
    if stays.values().all(|&stays| stays) {
        return;
    }

    for (area, _) in &sensors.0 {
        let Ok((sensor, mut sensed)) = sensed.get_mut(area.entity) else { continue };
        let stays = |body, cell| stays.get(&(sensor, body, cell)) == Some(&true);
        let count = exits.len();
        let gone = sensed.entries().filter(|&(body, cell)| !stays(body, cell)).zip(count..);
        exits.extend(gone.map(|((body, cell), turn)| (*area, turn, Exited { sensor, body, cell })));
        if exits.len() > count {
            sensed.retain(stays);
        }
    }
    exits.sort_unstable_by_key(|(area, turn, _)| (area.sort_key(), *turn));
    exited.write_batch(exits.drain(..).map(|(.., exit)| exit));
}

pub(crate) fn check_sensors(
    sensors: Query<(Entity, &Sensor, Option<&Turning>), Or<(Changed<Sensor>, Changed<Turning>)>>,
    solids: Query<(), With<Solid>>,
    mut problems: Problems,
) {
    for (entity, sensor, turning) in &sensors {
        // A solid has its turning checked as it is indexed.
        let turning = turning.filter(|_| !solids.contains(entity));
        let mut checks = sensor.size.map(check_size).into_iter().chain(turning.map(Turning::check));
        if let Some(first) = checks.next() {
            problems.check_shape(entity, checks.fold(first, Result::and));
        }
    }
}

/// Empties a sensor that is being removed or despawned.
pub(crate) fn exit_all(
    removed: OnRemove<Sensor>,
    mut sensed: Query<&mut Sensed>,
    mut exited: MessageWriter<Exited>,
) {
    let sensor = removed.entity;
    if let Ok(mut sensed) = sensed.get_mut(sensor) {
        let sensed = std::mem::take(&mut *sensed);
        exited.write_batch(sensed.entries().map(|(body, cell)| Exited { sensor, body, cell }));
    }
}

pub(crate) fn apply_zones(
    (sensors, crossings): (Res<SensorBoxes>, Res<Crossings>),
    zones: Query<&Zone>,
    mut bodies: Query<(&mut BodyState, Option<(&Character, &mut CharacterState)>)>,
) {
    for crossing in crossings.0.iter().filter(|crossing| crossing.met == Met::Body) {
        if let Ok(zone) = zones.get(crossing.sensor.entity)
            && let Ok((mut state, character)) = bodies.get_mut(crossing.body.entity)
        {
            let hull = sensors.1.get(&crossing.sensor.entity);
            meet_zone(
                *zone,
                crossing,
                hull,
                &mut state,
                character.map(|(_, state)| state.into_inner()),
            );
        }
    }
}
