//! Walls, ledges, zones and casts.

use bevy::prelude::*;

use crate::{
    character::{dispatch::feels_walls, mover::Mover, stopwatch::Stopwatch},
    collision::nearby::Nearby,
    geometry::face::Side,
    sense::{
        cast::{CastHit, cast_at_solids, cast_motion},
        zone::Zone,
    },
    solid::surface::Surface,
};

/// An upright wall beside a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Wall {
    /// -1 if it is on the left, and 1 if it is on the right.
    pub side: f32,
    /// How fast it moves.
    pub velocity: Vec2,
}

/// The corner where a wall meets the floor on top of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Where it was when this tick began.
    pub corner: Vec2,
    /// How far it moves in this tick.
    pub motion: Vec2,
}

/// # Feeling
///
/// The body has not yet followed this tick's moving solids, so they are seen where they stood when
/// the tick began.
impl Mover<'_, '_> {
    /// The wall that it touches on the left, for a negative `side`, or on the right, for a positive
    /// one. Of several, it is the one that moves least.
    #[inline]
    pub fn wall_on(&self, side: f32) -> Option<Wall> {
        self.body.state.has_wall(side).then(|| self.describe_wall(side.signum()))
    }

    /// The wall that it steers into, in the air.
    #[inline]
    pub fn pressed_wall(&self) -> Option<Wall> {
        if self.is_grounded() { None } else { self.wall_on(self.input().x) }
    }

    /// Whether it has touched a wall within this many seconds, and has been in the air since, with
    /// no jump.
    #[inline]
    pub fn was_at_wall(&self, seconds: f32) -> bool {
        let is_recent = || self.character.since_wall.is_within(self.ticks_in(seconds));
        !self.is_grounded() && (self.body.state.is_against_wall() || is_recent())
    }

    /// The wall that it touched last in the air. Between two walls, it is the one that it faces.
    pub fn last_wall(&self) -> Wall {
        self.wall_in_the_air().unwrap_or(self.character.last_wall)
    }

    /// Lowers a hand from `from` by `depth`, just inside the face of a wall on this side, and
    /// finds the ledge that it meets. A one-way has no ledge.
    pub fn ledge(&self, from: Vec2, side: f32, depth: f32) -> Option<Ledge> {
        const HAND: f32 = 0.1;
        let width = HAND * self.size().x;
        let hand = from + vec2(0.5 * side * width, 0.0);
        // It overhangs a little, or rounding would decide whether it meets a peak or the slope
        // behind.
        let mut nearby = self.look_with(vec2(1.02 * width, 0.0));
        nearby.gather(hand, vec2(0.0, depth));
        nearby.forget(|_, part| part.one_way);
        let (_, hit) = nearby.first_hit(hand, vec2(0.0, -depth), |_| true)?;
        let part = &nearby.parts[hit.part];
        let corner = vec2(from.x, hit.position.y.min(part.bounds.max.y));
        let is_ledge = nearby.side(&hit.face) == Side::Floor && !nearby.is_embedded(hand);
        is_ledge.then(|| Ledge { corner, motion: part.expected_motion_at(corner) })
    }

    /// Whether a box of this full size would be clear of the solids that block the body.
    pub fn has_room(&self, centre: Vec2, size: Vec2) -> bool {
        let mut nearby = self.look_with(size);
        nearby.gather(centre, Vec2::ZERO);
        if nearby.has_one_way {
            // A shelf is left open, as a move may ask about a place on the way down through it.
            nearby.parts.retain(|part| !part.is_shelf());
            nearby.close_one_ways(self.position(), self.size());
        }
        nearby.parts.iter().all(|part| !nearby.overlaps(part, centre, 2.0))
    }

    /// The first solid on a ray, of those that block the body. A one-way is met only on its
    /// blocking side.
    pub fn cast_ray(&self, origin: Vec2, direction: Dir2, max_distance: f32) -> Option<CastHit> {
        self.cast_box(origin, Vec2::ZERO, direction, max_distance)
    }

    /// The first solid in the way of a box of this full size, of those that block the body.
    pub fn cast_box(
        &self,
        centre: Vec2,
        size: Vec2,
        direction: Dir2,
        max_distance: f32,
    ) -> Option<CastHit> {
        let motion = cast_motion(centre, size, direction, max_distance)?;
        cast_at_solids(self.look_with(size), centre, motion, direction)
    }

    /// The surface of the solid, or of the tile, that a cast has met.
    pub fn surface_of(&self, hit: &CastHit) -> Surface {
        self.solids.get(hit.entity).map_or(Surface::DEFAULT, |placed| {
            let tile = placed.solid.as_grid().zip(hit.cell).and_then(|(grid, cell)| grid.get(cell));
            tile.and_then(|tile| tile.surface()).unwrap_or(placed.solid.surface())
        })
    }

    /// How fast a solid that a cast has met is moving.
    pub fn velocity_of(&self, hit: &CastHit) -> Vec2 {
        self.solids.get(hit.entity).map_or(Vec2::ZERO, |placed| {
            placed.expected_motion_at(hit.position, self.falls()) / self.dt()
        })
    }

    /// Whether it ended the last tick in a zone like this one. Any spring is like any other, and so is
    /// any gravity.
    pub fn is_in(&self, zone: Zone) -> bool {
        self.character.felt.has(zone)
    }

    /// If its centre is in [water](Zone::Water), or its feet are and its centre is above that, how
    /// far its feet are below the surface.
    #[inline]
    pub fn water_depth(&self) -> Option<f32> {
        let (_, top) =
            self.character.felt.water.filter(|(bottom, _)| *bottom <= self.position().y)?;
        Some(top - (self.position().y - 0.5 * self.size().y))
    }

    #[inline]
    pub(crate) fn remember_wall(&mut self) {
        if self.is_grounded() {
            self.character.since_wall = Stopwatch::NEVER;
        } else if self.body.state.is_against_wall() && feels_walls(&self.rules.tuning) {
            (self.character.since_wall, self.character.last_wall) =
                (Stopwatch::NOW, self.last_wall());
        }
    }

    pub(super) fn look_with(&self, size: Vec2) -> Nearby<'_> {
        let filter = self.body.filter();
        let mut nearby = Nearby::new(self.solids, size, filter, self.rules.floor_normal_y);
        (nearby.rewound, nearby.shortlist) = (true, self.body.shortlist);
        nearby
    }

    fn wall_in_the_air(&self) -> Option<Wall> {
        let mut sides = [self.facing(), -self.facing()].into_iter().filter(|_| !self.is_grounded());
        sides.find_map(|side| self.wall_on(side))
    }

    fn describe_wall(&self, side: f32) -> Wall {
        if !self.solids.has_moving() {
            return Wall { side, velocity: Vec2::ZERO };
        }
        let mut nearby = self.look_with(self.size());
        nearby.gather(self.position(), Vec2::ZERO);
        let hands = self.position() + vec2(0.5 * side * self.size().x, 0.0);
        let motions =
            nearby.walls(self.position(), side).map(|part| part.expected_motion_at(hands));
        let least = motions.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        Wall { side, velocity: least.unwrap_or_default() / self.dt() }
    }
}
