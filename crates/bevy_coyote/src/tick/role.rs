//! What an actor is to the other actors of a `Simulation`.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    body::{carry::CarriedBy, soft_push::SoftPush},
    progress::{inventory::Inventory, respawn::Respawn},
    solid::Solid,
    tick::actor::Actor,
    tuning::rules::Rules,
};

/// Most actors have none, and stay small and quick to copy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Role {
    pub is_solid: bool,
    pub is_crate: bool,
    /// Until it is known, the solids' index has it under the actor's entity.
    pub solid: Option<Solid>,
    /// Whether the index may hold another solid for this actor.
    pub is_reshaped: bool,
    pub soft_push: Option<SoftPush>,
    pub carried_by: Option<CarriedBy>,
    pub rules: Option<Arc<Rules>>,
    pub inventory: Option<Inventory>,
    pub respawn: Option<Respawn>,
}

/// An actor's [`Role`], if it has one.
#[derive(Clone, Debug, Default)]
pub(crate) struct MaybeRole(pub Option<Box<Role>>);

impl MaybeRole {
    pub fn of(role: Role) -> Self {
        Self((role.key() != Role::default().key()).then(|| Box::new(role)))
    }

    #[inline]
    pub fn get(&self) -> Option<&Role> {
        self.0.as_deref()
    }

    fn edit(&mut self) -> &mut Role {
        self.0.get_or_insert_default()
    }
}

impl Role {
    fn key(
        &self,
    ) -> (bool, bool, Option<SoftPush>, Option<&CarriedBy>, Option<&Inventory>, Option<&Respawn>)
    {
        let Self { is_solid, is_crate, soft_push, carried_by, inventory, respawn, .. } = self;
        (
            *is_solid,
            *is_crate,
            *soft_push,
            carried_by.as_ref(),
            inventory.as_ref(),
            respawn.as_ref(),
        )
    }

    pub fn meets_others(&self) -> bool {
        self.is_solid || self.soft_push.is_some() || self.carried_by.is_some()
    }
}

/// Shapes and rules are left out, as a copy from a `Query` has neither.
impl PartialEq for MaybeRole {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.get().map(Role::key).unwrap_or_default()
            == other.get().map(Role::key).unwrap_or_default()
    }
}

/// These count in a [`Simulation`](crate::Simulation)'s ticks. [`step`](crate::step) moves one
/// body alone, and ignores them.
impl Actor {
    /// Makes it a [`Crate`](crate::Crate), which can be stood on and pushed.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::*, std::time::Duration};
    /// let mut world = Simulation::new(Rules::new(&Tuning::default(), Duration::from_secs(1) / 64));
    /// world.solids.add(Solid::rectangle(800.0, 32.0), vec2(0.0, -16.0))?;
    /// let hero = world.add(Actor::character(Body::new(24.0, 32.0), vec2(0.0, 16.0)));
    /// let pushed = world.add(Actor::new(Body::new(32.0, 32.0), vec2(40.0, 16.0)).into_crate());
    ///
    /// world.actors[hero].intent.set_movement(Vec2::X);
    /// for _ in 0..64 {
    ///     world.tick();
    /// }
    /// assert!(world.actors[pushed].position.x > 150.0);
    /// # Ok::<(), ShapeError>(())
    /// ```
    #[must_use]
    pub fn into_crate(mut self) -> Self {
        let role = self.role.edit();
        (role.is_solid, role.is_crate) = (true, true);
        self
    }

    /// Makes it a solid too, like an entity that has both a [`Body`](crate::Body) and a [`Solid`].
    #[must_use]
    pub fn with_solid(mut self, solid: Solid) -> Self {
        let role = self.role.edit();
        (role.is_solid, role.is_reshaped, role.solid) = (true, true, Some(solid));
        self
    }

    /// Makes it move gently apart from other actors that have a soft push.
    #[must_use]
    pub fn with_soft_push(mut self, soft_push: SoftPush) -> Self {
        self.role.edit().soft_push = Some(soft_push);
        self
    }

    /// Moves by these rules, as an entity with its own [`Tuning`](crate::Tuning) does.
    #[must_use]
    pub fn with_rules(mut self, rules: Arc<Rules>) -> Self {
        self.role.edit().rules = Some(rules);
        self
    }

    /// Gives it an inventory, so that it collects pickups, opens doors and takes ways.
    #[must_use]
    pub fn with_inventory(mut self, inventory: Inventory) -> Self {
        self.role.edit().inventory = Some(inventory);
        self
    }

    /// Makes it return to its checkpoint after a hazard, a crush or a fall out of its room.
    #[must_use]
    pub fn with_respawn(mut self, respawn: Respawn) -> Self {
        self.role.edit().respawn = Some(respawn);
        self
    }

    /// What it has collected, if it collects.
    pub fn inventory(&self) -> Option<&Inventory> {
        self.role.get()?.inventory.as_ref()
    }

    /// Where it comes back to, if it does.
    pub fn respawn(&self) -> Option<&Respawn> {
        self.role.get()?.respawn.as_ref()
    }

    pub(super) fn respawn_mut(&mut self) -> Option<&mut Respawn> {
        self.role.0.as_mut()?.respawn.as_mut()
    }

    #[inline]
    pub(super) fn is_visitor(&self) -> bool {
        self.inventory().is_some() || self.respawn().is_some()
    }

    /// Whether it is a crate, or any other solid.
    pub fn is_solid(&self) -> bool {
        self.role.get().is_some_and(|role| role.is_solid)
    }

    /// What carries it.
    pub fn carried_by(&self) -> Option<&CarriedBy> {
        self.role.get()?.carried_by.as_ref()
    }

    /// Attaches it to a carrier, or releases it with `None`. The carrier is a solid, or
    /// [another actor](crate::Simulation::entity_of). If the carrier does not exist, the actor is
    /// released.
    pub fn set_carried_by(&mut self, link: Option<CarriedBy>) {
        if link.is_some() || self.role.get().is_some() {
            self.role.edit().carried_by = link;
        }
    }

    pub(crate) fn own_rules(&self) -> Option<Arc<Rules>> {
        self.role.get()?.rules.clone()
    }
}
