//! Solids that open.

use bevy::prelude::*;

use crate::{
    body::Body,
    character::abilities::Abilities,
    collision::nearby::{Filter, Nearby},
    progress::inventory::{Inventory, ability_named, item_names},
    solid::{index::Solids, placed::rounding_slack},
    tuning::move_set::MoveSet,
};

/// A body touches what is within this share of its size.
const REACH: f32 = 0.01;

/// Makes a [`Solid`](crate::Solid) open permanently, once a body that has what it needs touches it. It
/// is then [`Used`](super::Used).
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "lock", alias = "gate")]
pub struct Door {
    needs: Vec<String>,
    /// Whether opening it uses up the items. An ability is never used up.
    pub spends: bool,
}

impl Door {
    /// Needs these items and abilities. A name may come twice, for two of that item.
    pub fn needing(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { needs: item_names(names), spends: false }
    }

    /// Makes opening the door use up the items that it needs.
    #[must_use]
    pub fn spending(self) -> Self {
        Self { spends: true, ..self }
    }

    /// What it needs, as [`item_name`](super::item_name) spells it.
    pub fn needs(&self) -> &[String] {
        &self.needs
    }

    /// Whether a body that has these could open it.
    pub fn opens_for(&self, inventory: &Inventory, abilities: Abilities, moves: &MoveSet) -> bool {
        self.needs.iter().all(|name| match ability_named(name, moves) {
            Some(ability) => abilities.has_move(ability),
            None => {
                self.needs.iter().filter(|&one| one == name).count()
                    <= inventory.count(name) as usize
            }
        })
    }

    pub(crate) fn spend(&self, inventory: &mut Inventory, moves: &MoveSet) {
        for item in
            self.needs.iter().filter(|name| self.spends && ability_named(name, moves).is_none())
        {
            inventory.take(item, 1);
        }
    }
}

/// A body against a solid that may be a door.
pub(crate) struct Knock<T> {
    pub visitor: T,
    pub solid: Entity,
    order: ([u32; 2], usize),
}

impl<T: Copy> Knock<T> {
    /// Adds one for each solid that a body touches.
    pub fn find(visitor: T, body: &Body, position: Vec2, solids: &Solids, found: &mut Vec<Self>) {
        let size = body.world_size();
        let reach = REACH * size.max_element() + 8.0 * rounding_slack(position.abs() + size);
        let mut nearby =
            Nearby::new(solids, size + 2.0 * reach, Filter::new(body.blocked_by, None), 1.0);
        nearby.gather(position, Vec2::ZERO);
        let touched = nearby.parts.iter().filter(|part| nearby.overlaps(part, position, 0.0));
        let place = position.to_array().map(f32::to_bits);
        found.extend(touched.zip(0..).map(|(part, turn)| Self {
            visitor,
            solid: part.placed.entity,
            order: (place, turn),
        }));
    }

    /// Whose key is spent, and on which door, must not depend on entities.
    pub fn sort(knocks: &mut [Self]) {
        knocks.sort_unstable_by_key(|knock| knock.order);
    }
}
