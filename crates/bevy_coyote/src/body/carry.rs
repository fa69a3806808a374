//! Bodies that something else holds.

use std::ops::Deref;

use bevy::prelude::*;

/// Holds this body at an offset from another entity. Remove the component, or despawn the carrier,
/// and the body leaves with the carrier's velocity. To throw it, queue a [`Launch`](crate::Launch)
/// as you let go.
///
/// A carried body is kept out of solids, on its carrier's side of them. A carrier that is a body
/// [drops](crate::Dropped) it where there is no room. A carried [`Crate`](crate::Crate) blocks
/// nothing. Once let go, it passes through its carrier until it has landed and the two are apart.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// # fn example(mut commands: Commands, drone: Entity, parcel: Entity) {
/// commands.entity(parcel).insert(CarriedBy::new(drone, vec2(0.0, -24.0)));
/// commands.entity(parcel).remove::<CarriedBy>();
/// # }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[relationship(relationship_target = Carrying)]
#[non_exhaustive]
#[doc(alias = "grab", alias = "throw", alias = "attach")]
pub struct CarriedBy {
    /// Anything with a `Transform`.
    #[relationship]
    pub carrier: Entity,
    /// From the carrier to the body's centre, in the carrier's [frame](crate::CardinalDir) if that is
    /// a body. To change it, insert the component again.
    pub offset: Vec2,
}

/// The bodies that are [`CarriedBy`] this entity.
#[derive(Component, Debug, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[relationship_target(relationship = CarriedBy)]
pub struct Carrying(Vec<Entity>);

impl Deref for Carrying {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}

impl CarriedBy {
    /// Carried at this offset from the carrier.
    pub fn new(carrier: Entity, offset: Vec2) -> Self {
        Self { carrier, offset }
    }
}
