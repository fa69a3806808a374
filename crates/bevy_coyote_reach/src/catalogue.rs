//! Lists the things of a game.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_coyote::{
    Abilities, PlacedSolid, Simulation, Zone,
    progress::{Interactable, SaveId},
};

use crate::{Thing, reach::is_destination};

pub(crate) struct Catalogue {
    pub things: Vec<Thing>,
    /// The thing that each zone belongs to.
    pub of_zone: Vec<Option<u32>>,
    /// Each piece of a door, and its thing.
    pub doors: Vec<(Entity, u32)>,
    pub by_id: HashMap<String, u32>,
}

impl Catalogue {
    /// Names each pickup and door that has no name, so that the game's progress shows them all.
    pub fn of(world: &mut Simulation) -> Self {
        let (things, of_zone, doors, by_id) = default();
        let mut all = Self { things, of_zone, doors, by_id };
        let mut solids: Vec<_> =
            world.solids.iter().map(|placed| (placed.entity, bounds(placed))).collect();
        solids.sort_by_key(|(_, area)| {
            [area.min, area.max].map(|at| at.to_array().map(f32::to_bits))
        });
        for (solid, area) in solids {
            let described = world.solid_interactable(solid).filter(|known| known.door.is_some());
            if let Some(door) = described.cloned().map(|door| all.named(door)) {
                let thing = all.add(&door, None, area);
                all.doors.push((solid, thing));
                world.set_solid_interactable(solid, door);
            }
        }
        let zones: Vec<_> = world.zones.iter().collect();
        for (index, (zone, area)) in zones.into_iter().enumerate() {
            let mut known = world.zone_interactable(index).cloned().unwrap_or_default();
            let is_taken = known.id.as_ref().is_some_and(|id| world.progress().contains(id));
            if zone == Zone::Pickup {
                known = all.named(known);
                world.set_zone_interactable(index, known.clone());
            }
            let is_there = is_destination(zone) && !(is_taken && zone == Zone::Pickup);
            let thing = is_there.then(|| all.add(&known, Some((zone, index)), area));
            all.of_zone.push(thing);
        }

        let doors = all.things.iter().flat_map(|thing| &thing.door);
        let needed: HashSet<String> = doors.flat_map(|door| door.needs()).cloned().collect();
        for thing in &mut all.things {
            thing.changes_routes = thing.door.is_some()
                || thing.gives.iter().any(|gives| {
                    gives.abilities(world.rules.tuning().moves()) != Abilities::NONE
                        || gives.names().iter().any(|name| needed.contains(name))
                });
        }
        all
    }

    fn named(&self, mut known: Interactable) -> Interactable {
        known.id.get_or_insert_with(|| SaveId::new(format!("nameless#{}", self.things.len())));
        known
    }

    /// The pieces that share a name are one thing.
    fn add(&mut self, known: &Interactable, zone: Option<(Zone, usize)>, bounds: Rect) -> u32 {
        let namesake = known.id.as_ref().and_then(|id| self.by_id.get(&**id).copied());
        let is_used_up = zone.is_none_or(|(zone, _)| zone == Zone::Pickup);
        if let Some(index) = namesake.filter(|_| is_used_up) {
            let thing = &mut self.things[index as usize];
            (thing.zone, thing.bounds) = (thing.zone.or(zone), thing.bounds.union(bounds));
            return index;
        }
        let index = self.things.len() as u32;
        self.by_id.extend(known.id.iter().filter(|_| is_used_up).map(|id| (id.to_string(), index)));
        self.things.push(Thing {
            zone,
            bounds,
            id: known.id.clone(),
            gives: known.gives.clone().filter(|_| is_used_up),
            door: known.door.clone().filter(|_| is_used_up),
            behind: namesake.filter(|_| known.door.is_some()).map(|door| door as usize),
            changes_routes: false,
        });
        index
    }
}

pub(crate) fn bounds(PlacedSolid { solid, position, .. }: PlacedSolid) -> Rect {
    let Rect { min, max } = solid.bounds();
    Rect { min: position + min, max: position + max }
}
