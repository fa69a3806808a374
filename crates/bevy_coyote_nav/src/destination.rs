//! Where a character is asked to go.

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::navigator::Navigator;

/// Sends a [`Character`](bevy_coyote::Character) somewhere, by writing its
/// [`Intent`](bevy_coyote::Intent). Its [`Navigator`] says how that is going.
///
/// Change it at any time. Remove it to get the `Intent` back: a character that is in the air lands
/// first.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote_nav::*};
/// # let player = Entity::PLACEHOLDER;
/// let guard = Destination::point(vec2(400.0, 96.0));
/// let pet = Destination::entity(player).within(48.0);
/// let rabbit = Destination::away_from(player, 300.0);
/// let sheep = Destination::wander(200.0);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component)]
#[require(Navigator)]
#[doc(alias = "chase", alias = "follow", alias = "seek", alias = "pathfinding")]
pub struct Destination {
    pub(crate) aim: Aim,
    pub(crate) distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Aim {
    Point(Vec2),
    Entity(Entity),
    Away(Entity),
    Wander,
}

impl Destination {
    /// Goes to the floor under a point, or to the point itself if that is on a ladder or in water.
    pub const fn point(point: Vec2) -> Self {
        Self { aim: Aim::Point(point), distance: 0.0 }
    }

    /// Follows any entity that has a `Transform`. While that jumps, the goal stays on the floor
    /// that it left.
    pub const fn entity(entity: Entity) -> Self {
        Self { aim: Aim::Entity(entity), distance: 0.0 }
    }

    /// Keeps at least this far from an entity, or as far as it can.
    #[doc(alias = "flee")]
    pub const fn away_from(entity: Entity, distance: f32) -> Self {
        Self { aim: Aim::Away(entity), distance }
    }

    /// Goes from place to place, and rests at each. They are within this distance of where it is
    /// now, and it can come back from all of them.
    #[doc(alias = "roam")]
    pub const fn wander(distance: f32) -> Self {
        Self { aim: Aim::Wander, distance }
    }

    /// Stops this far short of a point or an entity, once only a walk is left. For the other two
    /// kinds, this replaces their distance.
    #[must_use]
    pub const fn within(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    /// The entity that it follows, or keeps away from.
    pub fn target(&self) -> Option<Entity> {
        if let Aim::Entity(entity) | Aim::Away(entity) = self.aim { Some(entity) } else { None }
    }
}

impl MapEntities for Destination {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let Aim::Entity(entity) | Aim::Away(entity) = &mut self.aim {
            *entity = mapper.get_mapped(*entity);
        }
    }
}
