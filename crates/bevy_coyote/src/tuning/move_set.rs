//! The tables of a game's own moves, whose types the kit does not know.

use std::{any::Any, collections::BTreeMap, fmt::Debug, panic::RefUnwindSafe, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    symbol::Symbol,
    tuning::{Tuning, key::TuningKey},
};

/// A game's own [`Move`](crate::moves::Move)s and buttons. A reader needs it to understand the
/// files that name them.
///
/// The plugin keeps its set in this resource, and adds it to every [`Tuning`].
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredValues", into = "StoredValues")]
pub struct MoveSet {
    pub(crate) tables: Vec<GameTable>,
    /// All but the built-in ones, in the order that they were added.
    pub(crate) buttons: Vec<Symbol>,
    /// What a scene held for moves that have yet to be added.
    stored: StoredValues,
}

/// By the names of their keys. `None` is automatic.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct StoredValues(BTreeMap<String, Option<f32>>);

impl From<MoveSet> for StoredValues {
    fn from(moves: MoveSet) -> Self {
        let (mut stored, tuning) = (moves.stored.clone(), Tuning { moves, ..default() });
        let keys = tuning.moves.tables.iter().flat_map(|table| &table.kind.keys);
        stored.0.extend(keys.map(|key| (key.name().to_owned(), key.get(&tuning))));
        stored
    }
}

impl From<StoredValues> for MoveSet {
    fn from(stored: StoredValues) -> Self {
        Self { stored, ..default() }
    }
}

/// One move's values in one tuning.
#[derive(Clone)]
pub(crate) struct GameTable {
    pub kind: &'static TableKind,
    pub enabled: bool,
    pub values: Arc<dyn Values>,
}

/// What is the same for a move in every tuning.
pub(crate) struct TableKind {
    pub name: &'static str,
    pub keys: Vec<TuningKey>,
    /// Its default values, and the tile size that they suit.
    pub defaults: (Arc<dyn Values>, f32),
    /// What the move does. Only `character` knows the type.
    pub hooks: Box<dyn Any + Send + Sync>,
}

/// It is never changed after it is made.
impl RefUnwindSafe for TableKind {}

pub(crate) trait Values: Any + Debug + Send + Sync + RefUnwindSafe {
    fn equals(&self, other: &dyn Any) -> bool;
    fn copy(&self) -> Arc<dyn Values>;
}

impl<T: Any + Debug + Send + Sync + RefUnwindSafe + Clone + PartialEq> Values for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn copy(&self) -> Arc<dyn Values> {
        Arc::new(self.clone())
    }
}

impl GameTable {
    pub fn new(kind: &'static TableKind) -> Self {
        Self { kind, enabled: true, values: kind.defaults.0.clone() }
    }

    pub fn values<T: Any>(&self) -> Option<&T> {
        (&*self.values as &dyn Any).downcast_ref()
    }

    pub fn values_mut<T: Any>(&mut self) -> Option<&mut T> {
        if Arc::get_mut(&mut self.values).is_none() {
            self.values = Values::copy(&*self.values);
        }
        (Arc::get_mut(&mut self.values)? as &mut dyn Any).downcast_mut()
    }
}

impl PartialEq for GameTable {
    fn eq(&self, other: &Self) -> bool {
        self.enabled == other.enabled && Values::equals(&*self.values, &*other.values)
    }
}

impl Debug for GameTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple(self.kind.name).field(&self.enabled).field(&self.values).finish()
    }
}

impl MoveSet {
    /// The names of its moves.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone + '_ {
        self.tables.iter().map(|table| table.kind.name)
    }

    pub(crate) fn table_mut<T: Any>(&mut self) -> Option<&mut GameTable> {
        self.tables.iter_mut().find(|table| table.values::<T>().is_some())
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        other.names().all(|name| self.names().any(|own| own == name))
            && other.buttons.iter().all(|button| self.buttons.contains(button))
    }
}

impl Tuning {
    /// The game's own moves and buttons that it has.
    pub fn moves(&self) -> &MoveSet {
        &self.moves
    }

    /// Takes the game's own moves from another tuning, with their values, in place of any that it
    /// has. Use it to try a preset and keep those moves as they are tuned.
    #[must_use]
    pub fn with_tables_of(mut self, other: &Self) -> Self {
        self.moves = other.moves.clone();
        let keys = other.moves.tables.iter().flat_map(|table| &table.kind.keys);
        self.scale(keys, self.tile_size / other.tile_size);
        self
    }

    /// Adds the moves and buttons that it lacks. Each such move is on, and has its default values,
    /// scaled to this tuning's tiles.
    #[must_use]
    pub fn with_moves(mut self, moves: &MoveSet) -> Self {
        for &GameTable { kind, .. } in &moves.tables {
            if self.moves.names().all(|name| name != kind.name) {
                self.moves.tables.push(GameTable::new(kind));
                let factor = self.tile_size / kind.defaults.1;
                self.scale(&kind.keys, factor);
                for key in &kind.keys {
                    match self.moves.stored.0.remove(key.name()) {
                        Some(Some(value)) => key.set_nearest(&mut self, value),
                        Some(None) => key.set_auto(&mut self),
                        None => {}
                    }
                }
            }
        }
        for button in &moves.buttons {
            if !self.moves.buttons.contains(button) {
                self.moves.buttons.push(*button);
            }
        }
        self
    }
}
