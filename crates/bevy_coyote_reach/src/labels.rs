//! What a stretch of play has touched.
//!
//! The fine search has no inventory. It only labels each attempt, and what a label does to a given
//! inventory is worked out later. So one search serves every inventory.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_coyote::{CardinalDir, Outcome, Simulation, Zone, progress::has_fallen_out};

use crate::state::State;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    /// In order of index: doors, and the pickups that change routes.
    pub things: Vec<u32>,
    /// Those doors that were open. The stretch holds only while just these are.
    pub open: Vec<u32>,
    /// Those doors that it did not touch again after its last pickup, which so cannot open them.
    pub passed: Vec<u32>,
    /// The last one, and the way that the character fell there.
    pub checkpoint: Option<(u32, CardinalDir)>,
    pub has_goal: bool,
}

/// See [`Labels::kind`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kind(u32, u32);

/// What touching a zone adds to a label.
#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Door(u32),
    Pickup(u32),
    Checkpoint(u32),
    Goal,
}

/// Gives each label a number. The empty one is 0.
pub(crate) struct LabelSet {
    all: Vec<Label>,
    numbers: HashMap<Label, u32>,
}

impl Default for LabelSet {
    fn default() -> Self {
        Self { all: vec![default()], numbers: [(default(), 0)].into() }
    }
}

impl LabelSet {
    pub fn number(&mut self, label: Label) -> u32 {
        *self.numbers.entry(label).or_insert_with_key(|label| {
            self.all.push(label.clone());
            self.all.len() as u32 - 1
        })
    }

    pub fn get(&self, number: u32) -> &Label {
        &self.all[number as usize]
    }
}

/// The rules of a game that act in the fine search.
pub(crate) struct Labels {
    pub set: LabelSet,
    /// By zone.
    signs: Arc<[Option<Sign>]>,
    rooms: Arc<[Rect]>,
    after: HashMap<(u32, usize, CardinalDir), u32>,
    /// For each label with pickups: its number without them, and those.
    parts: HashMap<u32, (u32, Vec<u32>)>,
    /// The pickups that a survey has carried to a spot. With `None`, every label is kept apart.
    pub carried: Option<HashSet<u32>>,
}

impl Labels {
    pub fn new(signs: Arc<[Option<Sign>]>, rooms: Arc<[Rect]>) -> Self {
        Self { set: default(), signs, rooms, after: default(), parts: default(), carried: None }
    }

    /// Attempts whose labels are of one kind count as alike. Among many coins there are too many
    /// sets to keep apart, so one coin stands for each: first, one that has yet to be carried off.
    #[inline]
    pub fn kind(&self, label: u32) -> Kind {
        let carried = self.carried.as_ref().filter(|_| label != 0);
        match carried.and_then(|carried| Some((carried, self.parts.get(&label)?))) {
            Some((carried, (rest, pickups))) if pickups.len() > 1 => {
                let new = pickups.iter().find(|pickup| !carried.contains(*pickup));
                Kind(*rest, 1 + new.unwrap_or(&pickups[0]))
            }
            _ => Kind(label, 0),
        }
    }

    /// Returns whether the character has died. `touched` loses what lay beyond a hazard or a way.
    pub fn end_tick(
        &mut self,
        world: &Simulation,
        state: &mut State,
        outcome: &Outcome,
        touched: &mut Vec<usize>,
    ) -> bool {
        for (place, touch) in outcome.touched().iter().enumerate() {
            self.add(state, touch.index);
            let is_way = matches!(touch.zone, Zone::Way { .. });
            if touch.zone == Zone::Hazard || is_way && world.follow_way(&mut state.actor) {
                touched.truncate(place + 1);
                state.room = None;
                return !is_way;
            }
        }
        // Doors open at the end of a tick, so a key from the same tick counts.
        for &zone in touched.iter() {
            if matches!(self.signs[zone], Some(Sign::Door(_))) {
                self.add(state, zone);
            }
        }
        let (body, position) = (&state.actor.body, state.actor.position.0);
        outcome.is_lost()
            || !state.room.is_some_and(|room| room.contains(position))
                && has_fallen_out(body, position, &mut state.room, self.rooms.iter().copied())
    }

    fn add(&mut self, state: &mut State, zone: usize) {
        let Some(sign) = self.signs[zone] else { return };
        let (old, falls) = (state.label, state.falls());
        state.label = *self.after.entry((old, zone, falls)).or_insert_with(|| {
            let mut label = self.set.get(old).clone();
            let mut pickups = self.parts.get(&old).map(|(_, own)| own.clone()).unwrap_or_default();
            if let Sign::Door(thing) | Sign::Pickup(thing) = sign
                && let Err(place) = label.things.binary_search(&thing)
            {
                label.things.insert(place, thing);
            }
            match sign {
                Sign::Door(door) => label.passed.retain(|&other| other != door),
                Sign::Pickup(pickup) if pickups.contains(&pickup) => {}
                Sign::Pickup(pickup) => {
                    pickups.push(pickup);
                    let doors = label.things.iter().filter(|thing| !pickups.contains(thing));
                    label.passed = doors.copied().collect();
                }
                Sign::Checkpoint(thing) => label.checkpoint = Some((thing, falls)),
                Sign::Goal => label.has_goal = true,
            }
            let mut rest = label.clone();
            (pickups, rest.things) = label.things.iter().partition(|thing| pickups.contains(thing));
            let [number, rest] = [label, rest].map(|label| self.set.number(label));
            self.parts.extend((!pickups.is_empty()).then_some((number, (rest, pickups))));
            number
        });
    }
}
