//! Finds a target in the level.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{Solids, Stride, ZoneQuery, prelude::*};

use crate::{
    NavGraph,
    agent::goal::Sighting,
    area::point,
    graph::{Footing, Place, Ride},
    scene::Scene,
};

/// The floor under a target is looked for this many units down.
const DEEPEST: f32 = 1000.0;

#[derive(SystemParam)]
pub(super) struct Sight<'w, 's> {
    space: SpatialQuery<'w, 's>,
    pub zones: ZoneQuery<'w, 's>,
    solids: Res<'w, Solids>,
    parents: Query<'w, 's, &'static ChildOf>,
    bodies: Query<'w, 's, (&'static Body, &'static Grounded), With<Stride>>,
}

/// A character's graph, and the level that it is of.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub nav: &'a NavGraph,
    pub scene: &'a Scene,
    /// Where the character is that looks.
    pub seeker: Vec2,
}

fn filter_for(body: Body, target: Option<Entity>) -> SpatialFilter {
    let filter = SpatialFilter::detecting(body.blocked_by);
    target.map_or(filter, |target| filter.except(target))
}

impl Map<'_> {
    /// Where a character is that has its feet at a point of a solid.
    pub fn standing(&self, feet: Vec2, falls: CardinalDir, solid: Entity) -> Place {
        let profile = &self.nav.graph.profile;
        let mover =
            self.scene.movers.iter().find(|(mover, entity)| *entity == solid && mover.is_solid);
        let ride = mover.map(|(mover, _)| {
            let stage = mover.stage_at(mover.phase, profile.gait.unit);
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
        let Ok((body, grounded)) = self.bodies.get(entity) else {
            return Some(self.point(position, Some(entity), map));
        };
        let feet = position + 0.5 * body.size.y * body.falls.vector();
        let is_fixed = |floor: &Entity| map.scene.loose.iter().all(|(loose, _)| loose != floor);
        let on_floor =
            grounded.entity().filter(is_fixed).map(|floor| map.standing(feet, body.falls, floor));
        let is_same_way = map.nav.survey.gravities().contains(&body.falls);
        if let Some(place) = on_floor.filter(|_| is_same_way) {
            return Some(Sighting {
                position,
                place: self.fit(place, position, Some(entity), map),
                is_in_flight: false,
            });
        }
        let sighting = self.point(position, Some(entity), map);
        let is_held = sighting.place.is_some_and(|place| place.footing == Footing::Suspended);
        Some(Sighting { is_in_flight: !grounded.is_grounded() && !is_held, ..sighting })
    }

    pub fn point(&self, position: Vec2, except: Option<Entity>, map: Map) -> Sighting {
        let gravities = map.nav.survey.gravities().iter();
        let places = gravities.filter_map(|&falls| self.place_at(position, falls, except, map));
        let place = places.min_by_key(|place| place.position.distance(position).to_bits());
        let place = place.and_then(|place| self.fit(place, position, except, map));
        Sighting { position, place, is_in_flight: false }
    }

    /// Moves a place on a floor towards a spot that has no wall between it and the target. The
    /// seeker may be too wide to stand where the target does.
    fn fit(&self, place: Place, target: Vec2, entity: Option<Entity>, map: Map) -> Option<Place> {
        if place.ride.is_some() || place.footing == Footing::Suspended {
            return Some(place);
        }
        let (graph, falls) = (&map.nav.graph, place.falls);
        let (unit, body) = (graph.profile.gait.unit, graph.profile.build.body);
        let solid = entity.and_then(|entity| self.solids.find(entity));
        let girth = solid.map_or(0.0, |placed| falls.turn_size(placed.solid.bounds().size()).x);
        let reach = 0.5 * (body.size.x + girth.min(16.0 * unit)) + 0.55 * unit;
        let near =
            graph.spots_in(point(place.position).inflate(2.0 * reach)).filter_map(|(id, spot)| {
                let offset = place.offset_to(spot).abs();
                let is_level =
                    spot.footing != Footing::Suspended && offset.y <= 0.3 * unit + 1.5 * offset.x;
                // Of a solid's two sides, the seeker's own is the one to go to.
                let is_far_side = girth > 0.0
                    && (!map.nav.survey.is_reached(id)
                        || (spot.position - target).dot(map.seeker - target) < 0.0);
                let miss = offset.x + 2.0 * offset.y + f32::from(is_far_side) * reach;
                (spot.is_with(&place) && is_level && offset.x <= reach).then_some((miss, *spot))
            });
        let mut near: Vec<(f32, Place)> = near.collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));

        // A target that is low, or under a low ceiling, is looked at where it is.
        let below = falls.to_body(target - place.position).y.clamp(-0.4 * body.size.y, 0.0);
        let seen = place.position + falls.to_world(vec2(0.0, below));
        let is_in_sight = |spot: &Place| {
            let Ok((way, length)) = Dir2::new_and_length(seen - spot.position) else { return true };
            let hit = self.space.cast_ray(spot.position, way, length, filter_for(body, entity));
            hit.is_none_or(|hit| {
                hit.normal.dot(falls.vector()) < -0.5 || map.scene.is_mobile(hit.entity)
            })
        };
        let spot = near.into_iter().map(|(_, spot)| spot).find(is_in_sight)?;
        let along = spot.offset_to(&place).x;
        let is_own = along.abs() <= 0.9 * unit
            && graph.nearest(&place).is_some_and(|id| graph[id].place == spot);
        let beside =
            spot.position + falls.to_world(vec2(along.clamp(-0.2 * unit, 0.2 * unit), 0.0));
        Some(if is_own { place } else { Place { position: beside, ..spot } })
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
        let filter = filter_for(body, entity);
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
