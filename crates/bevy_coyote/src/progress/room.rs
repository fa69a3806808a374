//! The parts of a game's world.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::position::space::Placement;

/// A part of the world, with its bottom left corner at this entity. A following camera keeps to
/// it, and a body that falls out of it can [`Respawn`](super::Respawn). A spawned level is one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
#[doc(alias = "CameraBounds")]
pub struct Room {
    /// Its width and height.
    pub size: Vec2,
}

impl Room {
    /// A room of this size.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { size: vec2(width, height) }
    }
}

/// A part of the world that is shown although no player may be near, as in a cutscene or a rewind.
/// A world of rooms keeps the rooms there spawned. A following camera sets its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
pub struct ViewedArea(pub Option<Rect>);

/// Finds each [`Room`] in the world. It reads `Transform` and [`Position`](crate::Position).
#[derive(SystemParam)]
pub struct Rooms<'w, 's> {
    rooms: Query<'w, 's, (Entity, &'static Room)>,
    placement: Placement<'w, 's>,
}

impl Rooms<'_, '_> {
    /// Each room with its box, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, Rect)> {
        self.rooms.iter().filter_map(|(room, _)| Some((room, self.bounds(room)?)))
    }

    /// The box of an entity that is a room.
    pub fn bounds(&self, room: Entity) -> Option<Rect> {
        let (size, corner) = (self.rooms.get(room).ok()?.1.size, self.placement.of(room));
        (corner + size).is_finite().then(|| Rect::from_corners(corner, corner + size))
    }

    /// The smallest room that a point is in. On an edge that two rooms share, `last` is kept. It is
    /// also kept if the point is in none.
    pub fn at(&self, point: Vec2, last: Option<Entity>) -> Option<Entity> {
        let last = last.and_then(|room| Some((room, self.bounds(room)?)));
        room_at(point, self.iter(), last).map(|(room, _)| room)
    }
}

pub(crate) fn room_at<T>(
    point: Vec2,
    rooms: impl Iterator<Item = (T, Rect)>,
    last: Option<(T, Rect)>,
) -> Option<(T, Rect)> {
    let last_bounds = last.as_ref().map(|(_, bounds)| *bounds);
    let is_on_edge = last_bounds.is_some_and(|last| {
        last.contains(point) && (point.cmpeq(last.min) | point.cmpeq(last.max)).any()
    });
    let rank = |(_, room): &(T, Rect)| {
        let numbers = [room.size().element_product(), room.min.x, room.min.y];
        let [area, x, y] = numbers.map(f32::to_bits);
        (area, Some(*room) != last_bounds, x, y)
    };
    rooms.filter(|(_, room)| !is_on_edge && room.contains(point)).min_by_key(rank).or(last)
}
