//! The level that is searched: as its file has it, or as it is now.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{
    Actor, LevelBlueprint, LevelStart, Rules, Simulation, Solids, Zones,
    prelude::*,
    progress::{Door, Gives, Interactable, Inventory, Rooms},
};

use crate::lab::subject::GameZones;

/// A level, and the body that is to be in it.
#[derive(Clone, PartialEq)]
pub(super) struct Source {
    pub blueprint: LevelBlueprint,
    pub body: Body,
    /// Where the level's own origin is in the world.
    pub origin: Vec2,
}

/// Changes when a solid or a zone does, but not as it follows its path.
pub(super) type Scenery = (u64, usize, u64);

#[derive(SystemParam)]
pub(crate) struct Levels<'w, 's> {
    solids: Res<'w, Solids>,
    zones: GameZones<'w, 's>,
    blueprints: Query<'w, 's, (Entity, &'static LevelBlueprint, &'static GlobalTransform)>,
    fixtures: Query<'w, 's, Entity, (Or<(With<Solid>, With<Zone>)>, Without<Body>)>,
    parents: Query<'w, 's, &'static ChildOf>,
    things: Query<'w, 's, (Option<&'static Name>, Option<&'static Gives>, Option<&'static Door>)>,
    rooms: Rooms<'w, 's>,
    inventories: Query<'w, 's, &'static Inventory>,
}

impl Levels<'_, '_> {
    pub(super) fn scenery(&self) -> Scenery {
        (self.solids.revision(), self.solids.len(), self.zones.fingerprint())
    }

    pub(super) fn has_solid(&self, solid: Entity) -> bool {
        self.solids.find(solid).is_some()
    }

    /// The level's file, if just one is spawned.
    pub(super) fn file(&self, body: Body) -> Option<Source> {
        let (_, blueprint, place) = self.blueprints.single().ok()?;
        Some(Source { blueprint: blueprint.clone(), body, origin: place.translation().xy() })
    }

    /// Whether every solid and zone belongs to that.
    pub(super) fn is_all_in_file(&self) -> bool {
        self.blueprints.single().is_ok_and(|(root, ..)| {
            self.fixtures.iter().all(|part| self.parents.iter_ancestors(part).any(|up| up == root))
        })
    }

    /// A copy of the world, for a character that starts as `actor` and has what `live` has.
    pub(super) fn live(&self, actor: Actor, live: Option<Entity>, rules: &Rules) -> Source {
        let mut solids = self.solids.clone();
        live.into_iter().for_each(|body| solids.remove(body));
        let inventory = live.and_then(|body| self.inventories.get(body).ok()).cloned();
        let mut start = LevelStart::new(
            Simulation::of(rules.clone(), solids, Zones::default()),
            inventory.into_iter().fold(actor, Actor::with_inventory),
        );
        start.caveats = self.zones.caveats();
        self.add_things(&mut start);
        start.simulation.rooms = self.rooms.iter().map(|(_, bounds)| bounds).collect();
        let body = start.actor.body;
        let blueprint = LevelBlueprint::new(move |rules, _| {
            let mut start = start.clone();
            start.simulation.rules = rules;
            start
        });
        Source { blueprint, body, origin: Vec2::ZERO }
    }

    fn add_things(&self, start: &mut LevelStart) {
        let LevelStart { simulation, actor, has_progress, names, .. } = start;
        let (moves, abilities) = (simulation.rules.tuning().moves().clone(), actor.abilities);
        let mut describe = |entity: Entity, bounds: Rect, is_way: bool| {
            let (name, gives, door) = self.things.get(entity).unwrap_or_default();
            let gift = gives.map_or(Abilities::NONE, |gives| gives.abilities(&moves));
            *has_progress |= is_way || door.is_some() || gift | abilities != abilities;
            names.extend(name.map(|name| (bounds, name.to_string())));
            let mut thing = Interactable::default();
            (thing.gives, thing.door) = (gives.cloned(), door.cloned());
            thing
        };
        let is_door =
            |entity: Entity| self.things.get(entity).is_ok_and(|(.., door)| door.is_some());
        for placed in self.solids.iter().filter(|placed| is_door(placed.entity)) {
            let bounds = placed.solid.bounds().translate(placed.position);
            simulation
                .set_solid_interactable(placed.entity, describe(placed.entity, bounds, false));
        }
        for (entity, placed) in self.zones.all(&actor.body) {
            let thing = describe(entity, placed.bounds(), matches!(placed.zone, Zone::Way { .. }));
            if let Ok(index) = simulation.zones.add_placed(placed) {
                simulation.set_zone_interactable(index, thing);
            }
        }
    }
}
