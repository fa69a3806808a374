//! What a character has taken and opened, and what each edge does to that.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Abilities, progress::Inventory};

use crate::{
    atlas::Atlas,
    graph::{Edge, Graph},
    labels::Label,
    worker::Setting,
};

/// One state of the inventory. It counts only the things that change routes.
#[derive(Clone)]
pub(crate) struct Loadout {
    /// In order.
    pub used: Vec<u32>,
    pub setting: Setting,
    pub inventory: Inventory,
    pub abilities: Abilities,
    /// By label.
    effects: Vec<Effect>,
}

/// What a label does to a loadout.
#[derive(Clone, Copy)]
enum Effect {
    Unknown,
    /// The label does not hold, as one of its doors is otherwise.
    Blocked,
    /// The new loadout is made only when it is asked for, as most never are.
    Changes,
    LeadsTo(u32),
}

impl Loadout {
    pub fn has_used(&self, thing: u32) -> bool {
        self.used.binary_search(&thing).is_ok()
    }

    /// Whether a thing is a pickup, or a door that it can open.
    pub fn can_use(&self, atlas: &Atlas, thing: u32) -> bool {
        let (door, moves) = (atlas.thing(thing).door.as_ref(), atlas.course.rules.tuning().moves());
        door.is_none_or(|door| door.opens_for(&self.inventory, self.abilities, moves))
    }
}

/// Gives each loadout a number.
pub(crate) struct Loadouts {
    all: Vec<Loadout>,
    numbers: HashMap<Vec<u32>, u32>,
    pub locked: Abilities,
    /// An item that the character is never given.
    pub withheld: Option<String>,
}

impl Loadouts {
    pub const FIRST: u32 = 0;

    pub fn new(atlas: &Atlas, locked: Abilities) -> Self {
        let (actor, locked) = (&atlas.game.actor, locked | atlas.game.locked);
        let abilities = actor.abilities & !locked;
        let first = Loadout {
            used: Vec::new(),
            setting: Setting { moves: atlas.moves_in(abilities), open: Vec::new() },
            inventory: actor.inventory().cloned().unwrap_or_default(),
            abilities,
            effects: Vec::new(),
        };
        Self {
            all: vec![first],
            numbers: [(Vec::new(), Self::FIRST)].into(),
            locked,
            withheld: None,
        }
    }

    pub fn get(&self, number: u32) -> &Loadout {
        &self.all[number as usize]
    }

    /// Whether an edge leaves a loadout as it is. `None` if that cannot use it.
    #[inline]
    pub fn keeps(&mut self, graph: &Graph, number: u32, edge: &Edge) -> Option<bool> {
        match self.effect(graph, number, edge) {
            Effect::LeadsTo(after) => Some(after == number),
            Effect::Changes => Some(false),
            _ => None,
        }
    }

    /// The loadout after an edge. `None` if this one cannot use it.
    pub fn after(&mut self, graph: &Graph, number: u32, edge: &Edge) -> Option<u32> {
        match self.effect(graph, number, edge) {
            Effect::LeadsTo(after) => Some(after),
            Effect::Changes => {
                let after = self.touch(&graph.atlas, number, graph.labels.get(edge.label));
                self.all[number as usize].effects[edge.label as usize] = Effect::LeadsTo(after);
                Some(after)
            }
            _ => None,
        }
    }

    #[inline]
    fn effect(&mut self, graph: &Graph, number: u32, edge: &Edge) -> Effect {
        let (own, slot) = (&mut self.all[number as usize], edge.label as usize);
        if edge.is_broken || edge.moves & !own.setting.moves != 0 {
            return Effect::Blocked;
        }
        if let Some(&known) = own.effects.get(slot).filter(|one| !matches!(one, Effect::Unknown)) {
            return known;
        }
        let Label { things, open, .. } = graph.labels.get(edge.label);
        let is_new = |&thing: &u32| !own.has_used(thing) && own.can_use(&graph.atlas, thing);
        let effect = match () {
            () if things.iter().any(|door| own.setting.is_open(*door) != open.contains(door)) => {
                Effect::Blocked
            }
            () if things.iter().any(is_new) => Effect::Changes,
            () => Effect::LeadsTo(number),
        };
        own.effects.resize(own.effects.len().max(slot + 1), Effect::Unknown);
        own.effects[slot] = effect;
        effect
    }

    /// Takes the pickups of a label, and opens those of its doors that it can when it touches them.
    pub fn touch(&mut self, atlas: &Atlas, number: u32, label: &Label) -> u32 {
        let mut things = label.things.clone();
        things.sort_by_key(|thing| {
            (!label.passed.contains(thing), atlas.thing(*thing).door.is_some())
        });
        things.into_iter().fold(number, |number, thing| {
            if self.get(number).can_use(atlas, thing) {
                self.with(atlas, number, thing)
            } else {
                number
            }
        })
    }

    /// The loadout that has used one more thing.
    pub fn with(&mut self, atlas: &Atlas, number: u32, index: u32) -> u32 {
        let (own, thing) = (self.get(number), atlas.thing(index));
        let (Err(place), true) = (own.used.binary_search(&index), thing.changes_routes) else {
            return number;
        };
        let mut used = own.used.clone();
        used.insert(place, index);
        if let Some(&known) = self.numbers.get(&used) {
            return known;
        }
        let (mut inventory, mut abilities) = (own.inventory.clone(), own.abilities);
        for item in thing.door.iter().filter(|door| door.spends).flat_map(|door| door.needs()) {
            inventory.take(item, 1);
        }
        if let Some(gives) = &thing.gives {
            gives
                .names()
                .iter()
                .filter(|&item| self.withheld.as_ref() != Some(item))
                .for_each(|item| inventory.add(item, 1));
            abilities =
                (abilities | gives.abilities(atlas.course.rules.tuning().moves())) & !self.locked;
        }
        let open =
            used.iter().copied().filter(|&thing| atlas.thing(thing).door.is_some()).collect();
        let setting = Setting { moves: atlas.moves_in(abilities), open };
        self.numbers.insert(used.clone(), self.all.len() as u32);
        self.all.push(Loadout { used, setting, inventory, abilities, effects: Vec::new() });
        self.all.len() as u32 - 1
    }
}
