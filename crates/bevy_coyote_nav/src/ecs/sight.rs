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
    parents: Query<'w, 's, &'static ChildOf>,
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

    /// A place by a spot that does not move, where a character would cover a point.
    fn spot_around(&self, position: Vec2, falls: CardinalDir) -> Option<Place> {
        let graph = &self.nav.graph;
        let reach = vec2(
            0.55 * graph.profile.gait.unit,
            0.55 * graph.profile.build.body.size.y.max(graph.profile.gait.unit),
        );
        let near = graph.spots_in(Rect::from_center_half_size(position, falls.turn_size(reach)));
        let still = near
            .map(|(_, place)| *place)
            .filter(|place| place.ride.is_none() && place.falls == falls);
        let spot = still.min_by_key(|place| place.position.distance(position).to_bits())?;
        let along = falls.to_body(position - spot.position).x
            * f32::from(spot.footing != Footing::Suspended);
        Some(Place { position: spot.position + falls.to_world(vec2(along, 0.0)), ..spot })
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
        let gravities = map.nav.survey.gravities().iter();
        let places = gravities.filter_map(|&falls| self.place_at(position, falls, except, map));
        let place = places.min_by_key(|place| place.position.distance(position).to_bits());
        Sighting { position, place, is_in_flight: false }
    }

    fn place_at(
        &self,
        position: Vec2,
        falls: CardinalDir,
        entity: Option<Entity>,
        map: Map,
    ) -> Option<Place> {
        let profile = &map.nav.graph.profile;
        let (body, down) = (profile.build.body, Dir2::new(falls.vector()).ok()?);
        let filter = SpatialFilter::detecting(body.blocked_by);
        let filter = entity.map_or(filter, |entity| filter.except(entity));
        // A point that is meant to be on a floor may be a little under it.
        let hit = [0.2 * profile.gait.unit, 0.0].into_iter().find_map(|lift| {
            let hit = self.space.cast_ray(
                position - lift * down,
                down,
                DEEPEST * profile.gait.unit,
                filter,
            );
            hit.filter(|hit| hit.distance > 0.0)
        });
        let is_on_floor =
            hit.is_some_and(|hit| hit.position.distance(position) < 0.75 * body.size.y);
        let floor = hit.map(|hit| {
            // On a slope, a body stands on one corner.
            let normal = falls.to_body(hit.normal);
            let lift = 0.5 * body.size.x * (normal.x / normal.y).abs().min(2.0);
            map.standing(hit.position - lift * down, falls, hit.entity)
        });
        let lineage = entity
            .into_iter()
            .flat_map(|entity| [entity].into_iter().chain(self.parents.iter_ancestors(entity)));
        let mut aboard = lineage
            .map(|solid| map.standing(position, falls, solid))
            .filter(|place| place.ride.is_some());
        match (aboard.next(), floor) {
            (Some(aboard), _) => {
                floor.filter(|floor| floor.mover() == aboard.mover()).or(Some(aboard))
            }
            (None, Some(floor)) if floor.ride.is_none() && is_on_floor => Some(floor),
            // A lift that comes by must not take the place of the floor.
            (None, _) => map.spot_around(position, falls).or(floor),
        }
    }
}
