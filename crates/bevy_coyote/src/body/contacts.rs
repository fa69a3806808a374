use std::ops::Deref;

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::geometry::cardinal::CardinalDir;

/// Add this to a body to learn what it ran into or rested on in the last tick, most overlap first.
///
/// Read it in your fixed schedule, after
/// [`PlatformerSystems::Tick`](crate::PlatformerSystems::Tick), so as to see each tick once.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn bump_blocks(heads: Query<&Contacts>, mut commands: Commands) {
///     for contacts in &heads {
///         if let Some(block) = contacts.overhead() {
///             commands.entity(block.entity).despawn();
///         }
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component, Default)]
#[doc(alias = "Collisions", alias = "CollidingEntities")]
#[doc(alias = "get_slide_collision")]
pub struct Contacts(Vec<Contact>, #[reflect(default)] CardinalDir);

impl Deref for Contacts {
    type Target = [Contact];

    fn deref(&self) -> &[Contact] {
        &self.0
    }
}

/// A body against one face of a solid or a tile.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// The solid that the body touched.
    pub entity: Entity,
    /// The cell, if the solid is a grid.
    pub cell: Option<UVec2>,
    /// Points out of the solid.
    pub normal: Vec2,
    /// How fast the two were closing along the normal. It is zero for a floor being stood on.
    pub speed: f32,
    /// The length of face that they share. On a slope, only a corner touches, and it is zero.
    pub overlap: f32,
}

impl MapEntities for Contacts {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for contact in &mut self.0 {
            contact.entity = mapper.get_mapped(contact.entity);
        }
    }
}

impl Contacts {
    /// What the body hit with its head. Of several, it is the one that covers most of its head.
    #[doc(alias = "is_on_ceiling")]
    pub fn overhead(&self) -> Option<&Contact> {
        self.iter().find(|contact| self.1.to_body(contact.normal).y < -0.5)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes a contact in the frame of a body that falls this way.
    pub(crate) fn record(&mut self, mut contact: Contact, falls: CardinalDir) {
        (contact.normal, self.1) = (falls.to_world(contact.normal), falls);
        let face = |contact: &Contact| (contact.entity, contact.cell, contact.normal);
        if self.0.iter().all(|known| face(known) != face(&contact)) {
            let place = self.0.partition_point(|known| known.overlap >= contact.overlap);
            self.0.insert(place, contact);
        }
    }
}
