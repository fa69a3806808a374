//! Finds a target in the level.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{CharacterState, Stride, ZoneQuery, prelude::*};

use crate::{
    NavGraph,
    agent::goal::Sighting,
    graph::{Footing, Place, Ride},
    scene::Scene,
};

/// The floor under a target is looked for this many units down.
const DEEPEST: f32 = 64.0;

#[derive(SystemParam)]
pub(super) struct Sight<'w, 's> {
    space: SpatialQuery<'w, 's>,
    pub zones: ZoneQuery<'w, 's>,
    bodies: Query<
        'w,
        's,
        (&'static Body, &'static Grounded, Option<&'static CharacterState>),
        With<Stride>,
    >,
}

/// A graph, and the level that it is of.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub nav: &'a NavGraph,
    pub scene: &'a Scene,
}

impl Map<'_> {
    /// Where a character is that has its feet at a point of a solid.
    pub fn standing(&self, feet: Vec2, falls: CardinalDir, solid: Entity) -> Place {
        let profile = &self.nav.graph.profile;
        let mover =
            self.scene.movers.iter().find(|(mover, entity)| *entity == solid && mover.is_solid);
        let ride = mover.map(|(mover, _)| {
            let stages = mover.stages(profile.gait.unit);
            let stage = (mover.phase * stages as f32).round() as u32 % stages;
            Ride { mover: mover.id, stage, anchor: mover.position }
        });
        let position = feet - 0.5 * profile.build.body.size.y * falls.vector();
        Place { position, falls, footing: Footing::Floor, ride }
    }

    /// The same at a point on a ladder or in water, if the graph has spots there.
    fn suspended(&self, position: Vec2, falls: CardinalDir) -> Option<Place> {
        let (graph, place) =
            (&self.nav.graph, Place { position, falls, footing: Footing::Suspended, ride: None });
        let spot = graph[graph.nearest(&place)?].place;
        let is_near = spot.position.abs_diff_eq(position, 0.55 * graph.profile.gait.unit);
        (spot.footing == Footing::Suspended && is_near).then_some(spot)
    }
}

impl Sight<'_, '_> {
    /// `None` if it is gone.
    pub fn entity(&self, entity: Entity, map: Map) -> Option<Sighting> {
        let position = self.zones.position_of(entity).filter(|position| position.is_finite())?;
        let Ok((body, grounded, _)) = self.bodies.get(entity) else {
            return Some(self.point(position, Some(entity), map));
        };
        let feet = position + 0.5 * body.size.y * body.falls.vector();
        let is_fixed = |floor: &Entity| map.scene.loose.iter().all(|(loose, _)| loose != floor);
        let on_floor =
            grounded.entity().filter(is_fixed).map(|floor| map.standing(feet, body.falls, floor));
        let is_same_way = map.nav.survey.gravities().contains(&body.falls);
        if let Some(place) = on_floor.filter(|_| is_same_way) {
            return Some(Sighting { position, place: Some(place), is_in_flight: false });
        }
        let sighting = self.point(position, Some(entity), map);
        let is_held = sighting.place.is_some_and(|place| place.footing == Footing::Suspended);
        Some(Sighting { is_in_flight: !grounded.is_grounded() && !is_held, ..sighting })
    }

    pub fn point(&self, position: Vec2, except: Option<Entity>, map: Map) -> Sighting {
        let profile = &map.nav.graph.profile;
        let (unit, body) = (profile.gait.unit, profile.build.body);
        let filter = SpatialFilter::detecting(body.blocked_by);
        let filter = except.map_or(filter, |entity| filter.except(entity));
        let places = map.nav.survey.gravities().iter().filter_map(|&falls| {
            // A point that is meant to be on a floor may be a little under it.
            let (down, origin) =
                (Dir2::new(falls.vector()).ok()?, position - 0.2 * unit * falls.vector());
            let floor = self
                .space
                .cast_ray(origin, down, DEEPEST * unit, filter)
                .filter(|hit| hit.distance > 0.0);
            let floor = floor.or_else(|| {
                self.space
                    .cast_ray(position, down, DEEPEST * unit, filter)
                    .filter(|hit| hit.distance > 0.0)
            });
            let is_on_floor =
                floor.is_some_and(|hit| hit.distance < 0.2 * unit + 0.75 * body.size.y);
            let held = map.suspended(position, falls).filter(|_| !is_on_floor);
            held.or(floor.map(|hit| {
                // On a slope, a body stands on one corner.
                let normal = falls.to_body(hit.normal);
                let lift = 0.5 * body.size.x * (normal.x / normal.y).abs().min(2.0);
                map.standing(hit.position - lift * falls.vector(), falls, hit.entity)
            }))
        });
        let place = places.min_by_key(|place| place.position.distance(position).to_bits());
        Sighting { position, place, is_in_flight: false }
    }
}
