//! A box or a ray, sent at the solids.

use bevy::prelude::*;

use crate::{
    collision::nearby::Nearby,
    geometry::error::{FARTHEST, check_point, check_size},
};

/// What a cast met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RaycastHit", alias = "RayHitData", alias = "ShapeHitData")]
pub struct CastHit {
    /// The solid, the body or the sensor.
    pub entity: Entity,
    /// The cell, if it is a grid.
    pub cell: Option<UVec2>,
    /// How far the cast went. It is zero for one that starts inside.
    pub distance: f32,
    /// Where the ray, or the box's centre, stopped.
    pub position: Vec2,
    /// Points out of what was met.
    pub normal: Vec2,
}

/// The whole way of a cast, or `None` if one of its numbers is not legal.
pub(crate) fn cast_motion(
    centre: Vec2,
    size: Vec2,
    direction: Dir2,
    max_distance: f32,
) -> Option<Vec2> {
    let is_legal = check_point(centre).and(check_size(size)).is_ok() && !max_distance.is_nan();
    is_legal.then(|| direction * max_distance.clamp(0.0, 8.0 * FARTHEST))
}

pub(crate) fn cast_at_solids(
    mut nearby: Nearby,
    start: Vec2,
    mut motion: Vec2,
    direction: Dir2,
) -> Option<CastHit> {
    let mut from = start;
    loop {
        let share = nearby.gather_leg(from, motion, Vec2::abs);
        let leg = motion * share;
        let inside = nearby.parts.iter().find(|part| nearby.is_inside(part, from));
        let met = inside.map(|part| (part, from, -*direction)).or_else(|| {
            let (_, hit) = nearby.first_hit(from, leg, |_| true)?;
            Some((&nearby.parts[hit.part], hit.position, hit.face.normal))
        });
        if let Some((part, position, normal)) = met {
            let (entity, cell) = (part.placed.entity, part.cell);
            return Some(CastHit {
                entity,
                cell,
                distance: position.distance(start),
                position,
                normal,
            });
        }
        if share == 1.0 || from + leg == from {
            return None;
        }
        (from, motion) = (from + leg, motion - leg);
    }
}
