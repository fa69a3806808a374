//! The names of a game's moves, buttons and zones, as values that are `Copy`.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

/// A name that lives as long as the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Symbol(pub(crate) &'static str);

/// Names in alphabetical order. Each different set is stored once, and a game has few of them.
/// It is one word, and an empty one is quick to compare, as each body has some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct SymbolSet(Option<&'static Vec<Symbol>>);

impl SymbolSet {
    pub const EMPTY: Self = Self(None);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    pub fn contains(self, name: &str) -> bool {
        self.iter().any(|own| own == name)
    }

    pub fn iter(self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.map_or(&[][..], Vec::as_slice).iter().map(|symbol| symbol.0)
    }

    pub fn set(&mut self, name: &'static str, is_in: bool) {
        if self.contains(name) != is_in {
            *self = self.iter().filter(|own| *own != name).chain(is_in.then_some(name)).collect();
        }
    }
}

impl FromIterator<&'static str> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = &'static str>>(names: I) -> Self {
        static SETS: Mutex<BTreeSet<&Vec<Symbol>>> = Mutex::new(BTreeSet::new());
        let mut symbols: Vec<_> = names.into_iter().map(Symbol).collect();
        symbols.sort_unstable();
        symbols.dedup();
        Self((!symbols.is_empty()).then(|| intern(&SETS, Box::new(symbols))))
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        #[derive(Deserialize)]
        struct Symbol(Box<str>);
        Ok(Self(intern(&NAMES, Symbol::deserialize(deserializer)?.0)))
    }
}

impl<'de> Deserialize<'de> for SymbolSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct SymbolSet(Option<Vec<Symbol>>);
        Ok(SymbolSet::deserialize(deserializer)?
            .0
            .into_iter()
            .flatten()
            .map(|symbol| symbol.0)
            .collect())
    }
}

fn intern<T: Ord + ?Sized>(known: &Mutex<BTreeSet<&'static T>>, value: Box<T>) -> &'static T {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    let stored = known.get(&*value).copied().unwrap_or_else(|| Box::leak(value));
    known.insert(stored);
    stored
}
