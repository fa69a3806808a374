//! Asking the world what is where.

use std::sync::{Mutex, PoisonError};

use bevy::{
    ecs::{
        change_detection::Tick,
        entity::{EntityHashMap, EntityHashSet},
        system::{SystemChangeTick, SystemParam},
    },
    prelude::*,
};

use crate::{
    body::{Body, Grounded, carry::CarriedBy},
    character::Character,
    collision::nearby::{Filter, Nearby},
    ecs::sensors::SensorBoxes,
    geometry::{
        box_list::BoxList,
        error::{check_point, check_size},
        hull::Hull,
        layers::Layers,
        swept_box::{SweptBox, enter_box},
    },
    position::Stride,
    sense::cast::{CastHit, cast_at_solids, cast_motion},
    solid::{index::Solids, placed::rounding_slack},
    tick::{actor::Actor, carry::placement, floor_resolve::sweep::sweep},
    tuning::{
        rule_book::{OwnRules, RuleBook},
        rules::Rules,
    },
};

/// Ray casts, box casts and overlap tests, against the world as the last tick left it.
///
/// It does not borrow `Position` or `Velocity`, so the same system may write them. A query with a
/// negative size or a number that is not finite finds nothing.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn patrol(space: SpatialQuery, mut walkers: Query<(Entity, &mut Intent)>) {
///     for (walker, mut intent) in &mut walkers {
///         let way = intent.movement().x.signum();
///         let must_turn = space.is_ledge_ahead(walker, way) || space.is_wall_ahead(walker, way);
///         intent.set_movement(vec2(if must_turn { -way } else { way }, 0.0));
///     }
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias = "RapierContext", alias = "Physics2D")]
pub struct SpatialQuery<'w, 's> {
    solids: Res<'w, Solids>,
    book: RuleBook<'w>,
    bodies: Query<'w, 's, (Entity, &'static Body, &'static Stride)>,
    walkers: Query<'w, 's, (&'static Grounded, Has<Character>, Option<&'static OwnRules>)>,
    sensors: Res<'w, SensorBoxes>,
    indexes: Local<'s, Indexes>,
    ticks: SystemChangeTick,
}

/// Some system has a [`SpatialQuery`], so sensors must be listed before it runs after a rollback.
#[derive(Resource)]
pub(crate) struct IsQueried;

struct Indexes {
    bodies: BoxIndex,
    sensors: BoxIndex,
}

/// Boxes, and the run of the system that they were listed in. It is the system's own, so asking
/// borrows nothing more from the `World`.
#[derive(Default)]
struct BoxIndex(Mutex<(Option<Tick>, BoxList)>);

impl BoxIndex {
    fn with(
        &self,
        run: Tick,
        boxes: impl Iterator<Item = SweptBox>,
        search: impl FnOnce(&mut BoxList),
    ) {
        let (listed_in, list) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if listed_in.replace(run) != Some(run) {
            list.clear();
            boxes.for_each(|one| list.add(one));
        }
        search(list);
    }
}

impl FromWorld for Indexes {
    fn from_world(world: &mut World) -> Self {
        world.insert_resource(IsQueried);
        Self { bodies: default(), sensors: default() }
    }
}

/// What a [`SpatialQuery`] can find. By default, that is every solid, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "SpatialQueryFilter", alias = "QueryFilter")]
pub struct SpatialFilter {
    layers: Layers,
    except: Option<Entity>,
    solids: bool,
    bodies: bool,
    sensors: bool,
}

/// Something that overlaps a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The solid, the body or the sensor.
    pub entity: Entity,
    /// The cell, if it is a grid.
    pub cell: Option<UVec2>,
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self::detecting(Layers::ALL)
    }
}

impl SpatialFilter {
    /// Finds the solids on these layers.
    pub const fn detecting(layers: Layers) -> Self {
        Self { layers, except: None, solids: true, bodies: false, sensors: false }
    }

    /// Leaves one entity out, such as the one that is asking.
    #[must_use]
    pub const fn except(self, entity: Entity) -> Self {
        Self { except: Some(entity), ..self }
    }

    /// Finds bodies too.
    #[must_use]
    pub const fn with_bodies(self) -> Self {
        Self { bodies: true, ..self }
    }

    /// Finds sensors too, by their [`layers`](crate::Sensor::layers).
    #[must_use]
    pub const fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// Passes through solids. A [`Crate`](crate::Crate) is then found as a body, if bodies are.
    #[must_use]
    pub const fn without_solids(self) -> Self {
        Self { solids: false, ..self }
    }
}

impl SpatialQuery<'_, '_> {
    /// The first thing on a ray. A one-way is met only on its blocking side.
    #[doc(alias = "Raycast", alias = "RayCast2D", alias = "RayCaster")]
    #[doc(alias = "intersect_ray")]
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: SpatialFilter,
    ) -> Option<CastHit> {
        self.cast_box(origin, Vec2::ZERO, direction, max_distance, filter)
    }

    /// The first thing in the way of a box of this full size. It ignores what the box only slides
    /// along.
    #[doc(alias = "ShapeCast", alias = "BoxCast", alias = "cast_shape")]
    pub fn cast_box(
        &self,
        centre: Vec2,
        size: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: SpatialFilter,
    ) -> Option<CastHit> {
        let motion = cast_motion(centre, size, direction, max_distance)?;
        let at_solids = || cast_at_solids(self.nearby(size, filter), centre, motion, direction);
        let solid = filter.solids.then(at_solids).flatten();
        let enter = |place: Vec2, other| enter_box(centre - place, motion, 0.5 * (size + other));
        let bound = |region: Rect| {
            let slack = rounding_slack(region.min.abs() + region.max.abs() + centre.abs());
            Some(enter(region.center(), region.size() + slack)?.0)
        };
        let mut first: Option<(f32, Vec2, SweptBox)> = None;
        self.search_boxes(filter, |boxes, is_wanted, hulls| {
            boxes.search_nearest(bound, |other| {
                let entry = enter(other.to, other.size).filter(|_| is_wanted(other))?;
                let (share, normal) = match hulls.get(&other.entity) {
                    Some(hull) => hull.enter(size, centre - other.to, motion)?,
                    None => entry,
                };
                let rank = (share, other.sort_key());
                if first.is_none_or(|(least, _, best)| rank < (least, best.sort_key())) {
                    first = Some((share, normal, *other));
                }
                Some(share)
            });
        });
        let other = first.map(|(share, normal, SweptBox { entity, .. })| {
            let (position, distance) = (centre + motion * share, motion.length() * share);
            CastHit { entity, cell: None, distance, position, normal }
        });
        solid.into_iter().chain(other).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// All that overlaps a box of this full size: solids, then bodies, then sensors. Touching is
    /// not enough, and nothing is listed twice.
    #[doc(alias = "OverlapBox", alias = "shape_intersections")]
    pub fn overlaps(&self, centre: Vec2, size: Vec2, filter: SpatialFilter) -> Vec<Overlap> {
        let mut found = Vec::new();
        if check_point(centre).and(check_size(size)).is_err() {
            return found;
        }
        let mut nearby = self.nearby(size, filter);
        if filter.solids {
            nearby.sees_ladders = true;
            nearby.gather(centre, Vec2::ZERO);
            let parts = nearby.parts.iter().filter(|part| nearby.overlaps(part, centre, 1.0));
            found.extend(parts.map(|part| Overlap { entity: part.placed.entity, cell: part.cell }));
        }
        self.search_boxes(filter, |boxes, is_wanted, hulls| {
            let listed: EntityHashSet = found.iter().map(|overlap| overlap.entity).collect();
            let mut others = Vec::new();
            boxes.search(nearby.region(centre, Vec2::ZERO), |other| {
                let overlaps = (centre - other.to).abs().cmplt(0.5 * (size + other.size)).all()
                    && hulls.get(&other.entity).is_none_or(|hull| {
                        hull.enter(size, centre - other.to, Vec2::ZERO).is_some()
                    });
                if overlaps && is_wanted(other) && !listed.contains(&other.entity) {
                    others.push((other.to, other.entity));
                }
            });
            others.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));
            found.extend(others.iter().map(|&(_, entity)| Overlap { entity, cell: None }));
        });
        found
    }

    /// Whether a body would be in none of the solids that block it, with its centre there.
    pub fn has_room(&self, body: Entity, centre: Vec2) -> bool {
        self.around(body, None).filter(|_| check_point(centre).is_ok()).is_some_and(|mut nearby| {
            let centre = nearby.filter.frame.to_body(centre);
            nearby.gather(centre, Vec2::ZERO);
            !nearby.is_embedded(centre)
        })
    }

    /// Whether a body could hold a load at this offset. A load that is larger than its carrier may
    /// be out of place by as much as it overhangs. Ask before a pick-up, and before a load is put down.
    ///
    /// The carrier must be a body. For a hand, give its body, and the offset from there.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::prelude::*};
    /// # fn example(mut commands: Commands, space: SpatialQuery, hero: Entity, barrel: Entity) {
    /// let overhead = CarriedBy::new(hero, vec2(0.0, 34.0));
    /// if space.has_room_to_carry(barrel, &overhead) {
    ///     commands.entity(barrel).insert(overhead);
    /// }
    /// # }
    /// ```
    pub fn has_room_to_carry(&self, load: Entity, hold: &CarriedBy) -> bool {
        let fits = || {
            let (_, carrier, &Stride { to: origin, .. }) = self.bodies.get(hold.carrier).ok()?;
            let target = origin + carrier.falls.to_world(hold.offset);
            let nearby =
                self.around(load, Some(hold.carrier)).filter(|_| check_point(target).is_ok())?;
            let frame = nearby.filter.frame;
            let [origin, target] = [origin, target].map(|place| frame.to_body(place));
            let overhang =
                0.5 * (nearby.size - frame.turn_size(carrier.world_size())).max(Vec2::ZERO);
            let slack = overhang + rounding_slack(target.abs() + nearby.size);
            let place = placement::place(nearby, origin, target, target, self.rules_of(load))?;
            Some((place - target).abs().cmple(slack).all())
        };
        fits().unwrap_or(false)
    }

    /// Whether a body that stands on a floor could walk its own width and still be on one. A
    /// negative `direction` is its own left, and any other is its right.
    /// Slopes, steps and gaps that it spans count as ground.
    pub fn is_ground_ahead(&self, body: Entity, direction: f32) -> bool {
        self.walk(body, direction, 4).is_some_and(|(walker, _)| walker.grounded.is_grounded())
    }

    /// Whether a body stands on a floor, with no [ground ahead](Self::is_ground_ahead).
    #[doc(alias = "edge_detection")]
    pub fn is_ledge_ahead(&self, body: Entity, direction: f32) -> bool {
        let is_grounded = self.walkers.get(body).is_ok_and(|(grounded, ..)| grounded.is_grounded());
        is_grounded && !self.is_ground_ahead(body, direction)
    }

    /// Whether something stops a body within a quarter of its width, to its own left (negative)
    /// or right.
    pub fn is_wall_ahead(&self, body: Entity, direction: f32) -> bool {
        self.walk(body, direction, 1).is_some_and(|(_, is_blocked)| is_blocked)
    }

    /// Walks a copy of a body through the real sweep, a quarter of its width at a time, until it
    /// leaves the ground. Says too whether a wall stopped it.
    fn walk(&self, entity: Entity, direction: f32, quarters: u32) -> Option<(Actor, bool)> {
        let (_, body, stride) = self.bodies.get(entity).ok()?;
        let (grounded, is_character, own_rules) = self.walkers.get(entity).ok()?;
        let rules = self.book.of(own_rules);
        let mut walker = Actor::new(*body, stride.to);
        (walker.grounded, walker.stride) = (*grounded, *stride);

        let pace = 0.25 * body.legal_size().x * if direction < 0.0 { -1.0 } else { 1.0 };
        let mut is_blocked = false;
        for _ in 0..quarters {
            is_blocked = walker.with_view(|view| {
                let goal = view.position.x + pace;
                (view.entity, view.is_character) = (Some(entity), is_character);
                sweep(view, vec2(pace, 0.0), rules, &self.solids);
                (goal - view.position.x) / pace > 0.01
            });
            if is_blocked || !walker.grounded.is_grounded() {
                break;
            }
        }
        Some((walker, is_blocked))
    }

    fn rules_of(&self, body: Entity) -> &Rules {
        self.book.of(self.walkers.get(body).ok().and_then(|(.., own)| own))
    }

    /// The solids that block a body.
    fn around(&self, entity: Entity, except: Option<Entity>) -> Option<Nearby<'_>> {
        let (_, body, _) = self.bodies.get(entity).ok()?;
        let filter =
            Filter { own: Some(entity), frame: body.falls, ..Filter::new(body.blocked_by, except) };
        Some(Nearby::new(
            &self.solids,
            body.legal_size(),
            filter,
            self.rules_of(entity).floor_normal_y,
        ))
    }

    fn nearby(&self, size: Vec2, filter: SpatialFilter) -> Nearby<'_> {
        let filter = Filter::new(filter.layers, filter.except);
        Nearby::new(&self.solids, size, filter, self.book.of(None).floor_normal_y)
    }

    /// Calls `search` with the bodies and then the sensors, a test of which ones count, and the
    /// shapes of those that are not boxes.
    fn search_boxes(
        &self,
        filter: SpatialFilter,
        mut search: impl FnMut(&mut BoxList, &dyn Fn(&SweptBox) -> bool, &EntityHashMap<Hull>),
    ) {
        let run = self.ticks.this_run();
        let is_wanted = |one: &SweptBox| {
            one.layers.intersects(filter.layers) && filter.except != Some(one.entity)
        };
        if filter.bodies {
            let bodies = self.bodies.iter().filter(|(.., stride)| stride.is_known);
            let bodies = bodies.map(|(entity, body, &Stride { to, .. })| SweptBox {
                entity,
                layers: body.layers,
                size: body.world_size(),
                from: to,
                to,
            });
            // A body that is a solid is found as that.
            let is_solid = |one: &SweptBox| filter.solids && self.solids.get(one.entity).is_some();
            let is_wanted = |one: &SweptBox| is_wanted(one) && !is_solid(one);
            self.indexes.bodies.with(run, bodies, |boxes| search(boxes, &is_wanted, &default()));
        }
        if filter.sensors {
            let sensors = self.sensors.0.iter().map(|(area, _)| *area);
            self.indexes
                .sensors
                .with(run, sensors, |boxes| search(boxes, &is_wanted, &self.sensors.1));
        }
    }
}
