//! Runs the rules of pickups, doors, ways and checkpoints in a `Simulation`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;

use super::Simulation;
use crate::{
    character::state::CharacterState,
    geometry::swept_box::Crossing,
    progress::{
        door::{Door, Knock},
        inventory::Gives,
        meeting::{Departure, Meeting, meet},
        used::{Progress, SaveId, is_active},
    },
    sense::zones::ZoneTouch,
    solid::placed::Placed,
    tick::actor::Actor,
};

/// The components that a zone or a solid of a [`Simulation`] would have as an entity.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Interactable {
    /// Its name in [`Progress`].
    pub id: Option<SaveId>,
    /// What it gives.
    pub gives: Option<Gives>,
    /// What it needs, if it is a door or a part of one.
    pub door: Option<Door>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Zone(usize),
    Solid(Entity),
}

/// What ticks do not change. A solid's copy is for putting it back.
#[derive(Clone, Debug, Default)]
pub(super) struct Catalogue(Arc<BTreeMap<Thing, (Interactable, Option<Placed>)>>);

/// What they do.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct UsedThings {
    progress: Progress,
    nameless: BTreeSet<Thing>,
}

impl Catalogue {
    fn get(&self, thing: Thing) -> Option<&Interactable> {
        self.0.get(&thing).map(|(interactable, _)| interactable)
    }

    fn is_door(&self, thing: Thing) -> bool {
        self.get(thing).is_some_and(|known| known.door.is_some())
    }

    fn is_used(&self, thing: Thing, used: &UsedThings) -> bool {
        match self.get(thing).and_then(|known| known.id.as_ref()) {
            Some(id) => used.progress.contains(id),
            None => used.nameless.contains(&thing),
        }
    }
}

/// These act on the actors that have an [inventory](crate::Actor::with_inventory) or that
/// [respawn](crate::Actor::with_respawn), in every kind of tick but [`Simulation::step`].
impl Simulation {
    /// Sets what the zone with this index gives, and the name that it is saved under.
    pub fn set_zone_interactable(&mut self, index: usize, interactable: Interactable) {
        Arc::make_mut(&mut self.catalogue.0).insert(Thing::Zone(index), (interactable, None));
    }

    /// Sets what a solid gives, what it needs if it is a door, and the name that it is saved under.
    pub fn set_solid_interactable(&mut self, solid: Entity, interactable: Interactable) {
        let placed = self.solids.get(solid).cloned();
        Arc::make_mut(&mut self.catalogue.0).insert(Thing::Solid(solid), (interactable, placed));
        if self.catalogue.is_used(Thing::Solid(solid), &self.used) {
            self.solids.remove(solid);
        }
    }

    /// What [`Self::set_zone_interactable`] set for the zone with this index, if anything.
    pub fn zone_interactable(&self, index: usize) -> Option<&Interactable> {
        self.catalogue.get(Thing::Zone(index))
    }

    /// What [`Self::set_solid_interactable`] set for this solid, if anything.
    pub fn solid_interactable(&self, solid: Entity) -> Option<&Interactable> {
        self.catalogue.get(Thing::Solid(solid))
    }

    /// Takes an actor through the first [way](crate::Zone::way) that its last [`step`](Self::step)
    /// entered, and says whether there was one.
    pub fn follow_way(&self, actor: &mut Actor) -> bool {
        let body = CharacterState::at_full_size(actor.character.as_ref(), actor.body);
        let mut arrival = None;
        self.zones.cross(actor.body.world_size(), actor.stride, None, |touch, crossing, _| {
            if let Some(Meeting::Leave(way)) = meet((touch.zone, None), crossing, &body, true, None)
                && self.is_there(&touch)
            {
                arrival.get_or_insert(way.to);
            }
        });
        arrival.inspect(|&to| actor.teleport(to)).is_some()
    }

    /// The names of all that has been taken or opened.
    pub fn progress(&self) -> &Progress {
        &self.used.progress
    }

    /// Replaces the names of all that is taken or open. A door that shuts again returns to where it was
    /// when [`Self::set_solid_interactable`] was called.
    pub fn set_progress(&mut self, progress: Progress) {
        self.set_used(&UsedThings { progress, nameless: self.used.nameless.clone() });
    }

    pub(super) fn set_used(&mut self, used: &UsedThings) {
        if *used == self.used {
            return;
        }
        for (&thing, (_, placed)) in self.catalogue.0.iter() {
            let states = [&self.used, used].map(|used| self.catalogue.is_used(thing, used));
            match (placed, states) {
                (Some(placed), [false, true]) => self.solids.remove(placed.entity),
                // It came out of an index, so it is legal.
                (Some(placed), [true, false]) => _ = self.solids.insert(placed.clone()),
                _ => {}
            }
        }
        self.used.clone_from(used);
    }

    /// Whether a zone is neither used up nor behind a shut door.
    #[inline]
    pub(super) fn is_there(&self, touch: &ZoneTouch) -> bool {
        let thing = Thing::Zone(touch.index);
        let is_used = self.catalogue.is_used(thing, &self.used);
        is_active(Some(&touch.zone), self.catalogue.is_door(thing), is_used)
    }

    /// Ends a tick. It has the same steps as the system of this name.
    pub(super) fn interact(&mut self) {
        let visitors = self.actors.iter().enumerate().filter(|(_, actor)| actor.is_visitor());
        let visitors: Vec<usize> = visitors.map(|(index, _)| index).collect();
        let mut departures = BTreeMap::new();
        for (visitor, touch, crossing) in self.crossings_of(&visitors) {
            let (thing, actor) = (Thing::Zone(touch.index), &mut self.actors[visitor]);
            let body = CharacterState::at_full_size(actor.character.as_ref(), actor.body);
            let zone = (touch.zone, self.catalogue.get(thing).and_then(|known| known.id.as_ref()));
            if departures.contains_key(&visitor) {
                continue;
            }
            match meet(zone, &crossing, &body, actor.inventory().is_some(), actor.respawn_mut()) {
                Some(Meeting::Take) if !self.catalogue.is_door(thing) => {
                    _ = self.use_up(thing, visitor)
                }
                Some(Meeting::Leave(departure)) => _ = departures.insert(visitor, departure),
                _ => {}
            }
        }

        let mut knocks = Vec::new();
        for &visitor in &visitors {
            let actor = &mut self.actors[visitor];
            if departures.contains_key(&visitor) {
                continue;
            }
            if let Some(respawn) = actor.role.0.as_mut().and_then(|role| role.respawn.as_mut())
                && respawn.is_lost(
                    (&actor.body, actor.position.0, &actor.state),
                    self.rooms.iter().copied(),
                )
            {
                departures
                    .extend(Departure::respawn(respawn).map(|departure| (visitor, departure)));
            } else if actor.inventory().is_some() {
                Knock::find(visitor, &actor.body, actor.position.0, &self.solids, &mut knocks);
            }
        }
        Knock::sort(&mut knocks);
        for Knock { visitor, solid, .. } in knocks {
            let door = Thing::Solid(solid);
            self.outcomes[visitor].opened_door |=
                self.catalogue.is_door(door) && self.use_up(door, visitor);
        }

        for (visitor, Departure { to, falls, is_respawn }) in departures {
            self.actors[visitor].body.falls = falls;
            self.actors[visitor].teleport(to);
            let outcome = &mut self.outcomes[visitor];
            (outcome.respawned, outcome.took_way) = (is_respawn, !is_respawn);
        }
    }

    fn crossings_of(&mut self, visitors: &[usize]) -> Vec<(usize, ZoneTouch, Crossing)> {
        let mut found = Vec::new();
        for &visitor in visitors {
            let actor = &mut self.actors[visitor];
            let (body, stride) = (actor.body, actor.stride);
            actor.respawn_mut().into_iter().for_each(|respawn| respawn.start(&body, &stride));
            self.zones.cross(body.world_size(), stride, None, |touch, crossing, _| {
                found.extend(self.is_there(&touch).then_some((visitor, touch, *crossing)));
            });
        }
        found.sort_by(|a, b| a.2.order(&b.2));
        found
    }

    /// Takes a pickup or opens a door, if this actor can, and says whether it did.
    fn use_up(&mut self, thing: Thing, visitor: usize) -> bool {
        let Interactable { id, gives, door } =
            self.catalogue.get(thing).cloned().unwrap_or_default();
        let actor = &mut self.actors[visitor];
        let own = actor.own_rules();
        let moves = own.as_deref().unwrap_or(&self.rules).tuning().moves();
        let Some(inventory) = actor.role.0.as_mut().and_then(|role| role.inventory.as_mut()) else {
            return false;
        };
        if self.catalogue.is_used(thing, &self.used)
            || door.as_ref().is_some_and(|door| !door.opens_for(inventory, actor.abilities, moves))
        {
            return false;
        }
        door.into_iter().for_each(|door| door.spend(inventory, moves));
        gives.into_iter().for_each(|gives| gives.give(inventory, &mut actor.abilities, moves));
        let mut used = self.used.clone();
        match id {
            Some(id) => used.progress.mark(&id),
            None => _ = used.nameless.insert(thing),
        }
        self.set_used(&used);
        true
    }
}
