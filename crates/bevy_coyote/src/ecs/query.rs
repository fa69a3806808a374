//! Asking the world what is where.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    body::{Body, Grounded},
    character::Character,
    collision::nearby::{Filter, Nearby},
    geometry::{
        error::{check_point, check_size},
        layers::Layers,
        swept_box::enter_box,
    },
    position::Stride,
    sense::cast::{CastHit, cast_at_solids, cast_motion},
    solid::index::Solids,
    tick::{actor::Actor, floor_resolve::sweep::sweep},
    tuning::rule_book::{OwnRules, RuleBook},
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
pub struct SpatialQuery<'w, 's> {
    solids: Res<'w, Solids>,
    book: RuleBook<'w>,
    bodies: Query<'w, 's, (Entity, &'static Body, &'static Stride)>,
    walkers: Query<'w, 's, (&'static Grounded, Has<Character>, Option<&'static OwnRules>)>,
}

/// What a [`SpatialQuery`] can find. By default, that is every solid and no body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpatialFilter {
    layers: Layers,
    except: Option<Entity>,
    bodies: bool,
}

/// Something that overlaps a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The solid or the body.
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
        Self { layers, except: None, bodies: false }
    }

    /// Leaves one entity out, such as the one that is asking.
    #[must_use]
    pub const fn except(self, entity: Entity) -> Self {
        Self { except: Some(entity), ..self }
    }

    /// Finds bodies too, by looking at every one.
    #[must_use]
    pub const fn with_bodies(self) -> Self {
        Self { bodies: true, ..self }
    }
}

impl SpatialQuery<'_, '_> {
    /// The first thing on a ray. A one-way is met only from above.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: SpatialFilter,
    ) -> Option<CastHit> {
        self.cast_box(origin, Vec2::ZERO, direction, max_distance, filter)
    }

    /// The first thing in the way of a box of this full size. What it only slides along is not.
    pub fn cast_box(
        &self,
        centre: Vec2,
        size: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: SpatialFilter,
    ) -> Option<CastHit> {
        let motion = cast_motion(centre, size, direction, max_distance)?;
        let solid = cast_at_solids(self.nearby(size, filter), centre, motion, direction);
        let bodies = self.bodies_in(filter).filter_map(|(entity, place, body_size)| {
            let (share, normal) = enter_box(centre - place, motion, 0.5 * (size + body_size))?;
            let (position, distance) = (centre + motion * share, motion.length() * share);
            Some(CastHit { entity, cell: None, distance, position, normal })
        });
        solid.into_iter().chain(bodies).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// All that overlaps a box of this full size: solids, and then bodies. Touching is not enough.
    pub fn overlaps(&self, centre: Vec2, size: Vec2, filter: SpatialFilter) -> Vec<Overlap> {
        if check_point(centre).and(check_size(size)).is_err() {
            return Vec::new();
        }
        let mut nearby = self.nearby(size, filter);
        nearby.sees_ladders = true;
        nearby.gather(centre, Vec2::ZERO);
        let parts = nearby.parts.iter().filter(|part| nearby.overlaps(part, centre, 1.0));
        let solids = parts.map(|part| Overlap { entity: part.placed.entity, cell: part.cell });

        let mut bodies: Vec<_> = self
            .bodies_in(filter)
            .filter(|(_, place, other)| (centre - *place).abs().cmplt(0.5 * (size + *other)).all())
            .collect();
        bodies.sort_by(|a, b| a.1.x.total_cmp(&b.1.x).then(a.1.y.total_cmp(&b.1.y)));
        solids.chain(bodies.iter().map(|&(entity, ..)| Overlap { entity, cell: None })).collect()
    }

    /// Whether a body that stands on a floor could walk its own width and still be on one. A
    /// negative `direction` is left, and any other is right.
    /// Slopes, steps and gaps that it spans count as ground.
    pub fn is_ground_ahead(&self, body: Entity, direction: f32) -> bool {
        self.walk(body, direction, 4).is_some_and(|(walker, _)| walker.grounded.is_grounded())
    }

    /// Whether a body stands on a floor, with no [ground ahead](Self::is_ground_ahead).
    pub fn is_ledge_ahead(&self, body: Entity, direction: f32) -> bool {
        let is_grounded = self.walkers.get(body).is_ok_and(|(grounded, ..)| grounded.is_grounded());
        is_grounded && !self.is_ground_ahead(body, direction)
    }

    /// Whether something stops a body within a quarter of its width to the left (negative) or
    /// right.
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
            let goal = walker.position.x + pace;
            let mut view = walker.view();
            (view.entity, view.is_character) = (Some(entity), is_character);
            sweep(&mut view, vec2(pace, 0.0), rules, &self.solids);
            is_blocked = (goal - walker.position.x) / pace > 0.01;
            if is_blocked || !walker.grounded.is_grounded() {
                break;
            }
        }
        Some((walker, is_blocked))
    }

    fn nearby(&self, size: Vec2, filter: SpatialFilter) -> Nearby<'_> {
        let SpatialFilter { layers, except, .. } = filter;
        Nearby::new(
            &self.solids,
            size,
            Filter { layers, except },
            self.book.of(None).floor_normal_y,
        )
    }

    /// The centres and sizes of the bodies to search. One that is a solid is found as that.
    fn bodies_in(&self, filter: SpatialFilter) -> impl Iterator<Item = (Entity, Vec2, Vec2)> {
        let bodies = filter.bodies.then(|| self.bodies.iter()).into_iter().flatten();
        bodies.filter_map(move |(entity, body, stride)| {
            let is_wanted = body.layers.intersects(filter.layers) && filter.except != Some(entity);
            (is_wanted && self.solids.get(entity).is_none() && stride.is_known)
                .then(|| (entity, stride.to, body.legal_size()))
        })
    }
}
