//! Plays inputs in the real game, with the search's own copy of the character kept in step.

use bevy::prelude::*;
use bevy_coyote::{Actor, CardinalDir, Intent, Simulation, Snapshot, Zone};

use super::RouteEvent;
use crate::{
    atlas::Atlas,
    loadouts::Loadouts,
    state::{Input, State},
    worker::Worker,
};

/// A moment of real play. The world's part of it is in a [`Simulation`], or in a [`Saved`].
#[derive(Clone)]
pub(super) struct Player {
    pub actor: Actor,
    pub state: State,
    pub loadout: u32,
}

#[derive(Clone)]
pub(super) struct Saved(pub Player, pub Snapshot);

pub(super) struct Played {
    pub intent: Intent,
    pub events: Vec<RouteEvent>,
    pub has_jumped: bool,
}

impl Player {
    pub fn start(atlas: &Atlas, worker: &mut Worker, loadouts: &Loadouts) -> Self {
        let (mut actor, first) = (atlas.game.actor.clone(), loadouts.get(Loadouts::FIRST));
        actor.abilities = first.abilities;
        worker.adopt(atlas, &first.setting);
        let mut state = worker.equip(atlas, worker.prober.timeline.first_state(&actor));
        // It may be standing, and the first tick will show whether a jump works.
        state.since_floor = 0;
        let inventory = first.inventory.clone();
        let respawn = actor.respawn().cloned().unwrap_or_default();
        Self {
            actor: actor.with_inventory(inventory).with_respawn(respawn),
            state,
            loadout: Loadouts::FIRST,
        }
    }

    /// The worker must have this player's setting, and is given the new one.
    pub fn tick(
        &mut self,
        input: Input,
        (atlas, world, worker, loadouts): (&Atlas, &mut Simulation, &mut Worker, &mut Loadouts),
    ) -> Played {
        let (before, checkpoint) =
            (world.progress().clone(), self.actor.respawn().and_then(|own| own.position));
        input.apply(&mut self.actor.intent, &worker.prober.timeline.buttons);
        let intent = self.actor.intent.clone();
        let outcome = world.tick_with(&mut self.actor);
        self.actor.abilities = self.actor.abilities & !loadouts.locked;
        worker.prober.timeline.step(&mut self.state, input);

        let mut events = Vec::new();
        if world.progress().iter().len() > before.iter().len() {
            let new = world.progress().iter().filter(|id| !before.contains(id));
            let mut new: Vec<u32> =
                new.filter_map(|id| atlas.catalogue.by_id.get(id).copied()).collect();
            new.sort_by_key(|&thing| atlas.thing(thing).door.is_some());
            for thing in new {
                let is_door = atlas.thing(thing).door.is_some();
                events.push(if is_door { RouteEvent::Opened } else { RouteEvent::Collected }(
                    thing as usize,
                ));
                self.loadout = loadouts.with(atlas, self.loadout, thing);
            }
        }
        let has_moved_checkpoint =
            checkpoint.is_some() && checkpoint != self.actor.respawn().and_then(|own| own.position);
        for touch in outcome.touched() {
            let Some(thing) = atlas.catalogue.of_zone[touch.index] else { continue };
            match touch.zone {
                Zone::Checkpoint if has_moved_checkpoint => {
                    events.push(RouteEvent::Checkpoint(thing as usize))
                }
                Zone::Way { .. } if outcome.took_way => {
                    events.push(RouteEvent::TookWay(thing as usize))
                }
                Zone::Goal if !outcome.respawned => events.push(RouteEvent::Goal(thing as usize)),
                _ => {}
            }
        }
        if outcome.respawned {
            events.push(RouteEvent::Died);
            self.state.actor.body.falls = self.actor.body.falls;
            self.state.actor.teleport(self.actor.position.0);
            self.state.room = None;
        }
        let setting = &loadouts.get(self.loadout).setting;
        if outcome.respawned || *setting != worker.setting {
            worker.adopt(atlas, setting);
            self.state = worker.equip(atlas, self.state.clone());
        }
        Played { intent, events, has_jumped: outcome.events.jumped.is_some() }
    }

    pub fn comes_back_to(&self, atlas: &Atlas, (checkpoint, falls): (u32, CardinalDir)) -> bool {
        let place =
            atlas.course.actor.body.falling(falls).standing_in(atlas.thing(checkpoint).bounds);
        let own =
            self.actor.respawn().filter(|own| own.falls == falls).and_then(|own| own.position);
        own.is_some_and(|own| own.distance(place) < 0.1 * atlas.cell)
    }
}
