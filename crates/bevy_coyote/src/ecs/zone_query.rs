//! A `World`'s zones, as plain data.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    body::Body,
    geometry::layers::Layers,
    position::{Stride, space::Placement},
    progress::{
        door::Door,
        used::{Used, is_active},
    },
    sense::{placed_zone::PlacedZone, polygon::SensorPolygon, sensor::Sensor, zone::Zone},
    solid::{shuttle::Shuttle, turning::Turning},
};

/// Copies out the zones as the last tick left them, for a [`Simulation`](crate::Simulation).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::*};
/// fn copy_zones(query: ZoneQuery) {
///     let mut zones = Zones::default();
///     for found in query.iter(|_| true).filter(|found| !found.is_on_body) {
///         let _ = zones.add_placed(found.placed);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct ZoneQuery<'w, 's> {
    zones: Query<'w, 's, Parts>,
    movers: Query<'w, 's, (&'static Stride, Option<&'static Shuttle>, Has<Body>)>,
    parents: Query<'w, 's, &'static ChildOf>,
    placement: Placement<'w, 's>,
}

#[derive(QueryData)]
struct Parts {
    entity: Entity,
    zone: &'static Zone,
    sensor: &'static Sensor,
    body: Option<&'static Body>,
    polygon: Option<&'static SensorPolygon>,
    turning: Option<&'static Turning>,
    is_door: Has<Door>,
    is_used: Has<Used>,
}

/// What a [`ZoneQuery`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundZone {
    /// The entity that has the [`Zone`].
    pub entity: Entity,
    /// Its shape and its place. The child of a shuttle has that shuttle's path.
    pub placed: PlacedZone,
    /// The layers of the bodies that it acts on.
    pub detects: Layers,
    /// Whether it is on a body or on a body's child, as an enemy's hazard is.
    pub is_on_body: bool,
}

impl ZoneQuery<'_, '_> {
    /// Each wanted zone that acts now, in no set order. A pickup that was taken does not act.
    pub fn iter(&self, is_wanted: impl Fn(Zone) -> bool) -> impl Iterator<Item = FoundZone> {
        let counts = move |parts: &PartsItem| {
            is_wanted(*parts.zone) && is_active(Some(parts.zone), parts.is_door, parts.is_used)
        };
        self.zones.iter().filter(counts).map(|parts| {
            let PartsItem { entity, zone, sensor, body, .. } = parts;
            let size = sensor.size.or(body.map(Body::world_size)).unwrap_or_default();
            let mut lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
            let owner = lineage.find_map(|entity| self.movers.get(entity).ok());
            let placed = PlacedZone {
                polygon: parts.polygon.cloned(),
                shuttle: owner.and_then(|(_, shuttle, _)| shuttle.cloned()),
                turning: parts.turning.filter(|_| body.is_none()).copied(),
                motion: owner.map_or(Vec2::ZERO, |(stride, ..)| stride.motion()),
                ..PlacedZone::new(*zone, self.placement.of(entity), size)
            };
            let is_on_body = owner.is_some_and(|(.., is_body)| is_body);
            FoundZone { entity, placed, detects: sensor.detects, is_on_body }
        })
    }

    /// Where any entity is as of the last tick, which its `GlobalTransform` does not say.
    pub fn position_of(&self, entity: Entity) -> Option<Vec2> {
        self.placement.contains(entity).then(|| self.placement.of(entity))
    }
}
