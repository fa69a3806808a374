//! What a character has, and what a pickup gives it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{character::abilities::Abilities, sense::zone::Zone, tuning::move_set::MoveSet};

/// How many of each item a body has. With this, it collects [pickups](Zone::Pickup), opens
/// [`Door`](super::Door)s and takes [ways](Zone::way).
///
/// ```
/// # use bevy_coyote::progress::Inventory;
/// let mut inventory = Inventory::default();
/// inventory.add("Red key", 2);
/// assert!(inventory.take("red_key", 1));
/// assert_eq!(inventory.count("RedKey"), 1);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "items", alias = "keys")]
pub struct Inventory(BTreeMap<String, u32>);

/// The items and abilities that a pickup gives, or that a [`Door`](super::Door) gives as it opens.
///
/// A name that is a move's also unlocks that move in the body's [`Abilities`]. A name may come
/// twice, for two of that item.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Zone::Pickup)]
#[doc(alias = "pickup", alias = "unlock", alias = "switch")]
pub struct Gives(Vec<String>);

/// The one spelling that an item is kept under: "Red key" and "RedKey" are both `red_key`.
pub fn item_name(name: &str) -> String {
    let (mut plain, mut last) = (String::new(), ' ');
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '-');
    for letter in name.chars() {
        let starts_word = is_gap(last) || last.is_lowercase() && letter.is_uppercase();
        if !is_gap(letter) {
            plain.extend((starts_word && !plain.is_empty()).then_some('_'));
            plain.extend(letter.to_lowercase());
        }
        last = letter;
    }
    plain
}

pub(super) fn item_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| item_name(name.as_ref())).filter(|name| !name.is_empty()).collect()
}

pub(super) fn ability_named(name: &str, moves: &MoveSet) -> Option<&'static str> {
    moves.abilities().find(|&ability| ability == name)
}

impl Inventory {
    /// How many it has of an item, [however that is spelt](item_name).
    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).or_else(|| self.0.get(&item_name(item))).copied().unwrap_or(0)
    }

    /// Adds some of an item.
    pub fn add(&mut self, item: &str, count: u32) {
        self.set(item, self.count(item).saturating_add(count));
    }

    /// Takes some of an item away, if it has that many, and says whether it had.
    pub fn take(&mut self, item: &str, count: u32) -> bool {
        self.count(item).checked_sub(count).map(|left| self.set(item, left)).is_some()
    }

    /// Each item that it has with its count, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(item, &count)| (item.as_str(), count))
    }

    fn set(&mut self, item: &str, count: u32) {
        match count {
            0 => self.0.remove(&item_name(item)),
            _ => self.0.insert(item_name(item), count),
        };
    }
}

impl Gives {
    /// Gives one of each of these.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(item_names(names))
    }

    /// What it gives, as [`item_name`] spells it.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// The moves that it unlocks.
    pub fn abilities(&self, moves: &MoveSet) -> Abilities {
        let names = self.0.iter().filter_map(|name| ability_named(name, moves));
        names.fold(Abilities::NONE, Abilities::with_move)
    }

    pub(crate) fn give(&self, inventory: &mut Inventory, has: &mut Abilities, moves: &MoveSet) {
        for name in &self.0 {
            inventory.add(name, 1);
            ability_named(name, moves).into_iter().for_each(|name| has.set_move(name, true));
        }
    }
}
