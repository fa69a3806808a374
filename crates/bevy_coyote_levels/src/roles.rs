//! What each thing in a level is, from all that its names say.

mod clues;
mod judge;
mod keys;
mod purpose;
mod reading;
mod siblings;
mod structure;
mod survey;
pub(crate) mod suspicion;
mod vocabulary;
mod words;

use std::{cell::RefCell, collections::BTreeSet};

use bevy::reflect::Reflect;
use bevy_coyote::CardinalDir;

use crate::{Mapping, draft::Label, property::letters};
pub(crate) use clues::{Clue, Firmness, NameKind, Owner, Source};
pub(crate) use judge::{Context, Judge, Ruling, Thing};
pub(crate) use reading::Reading;
pub(crate) use words::Words;

/// What a tile or an object is in play.
// Where a name suggests two, the earlier one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Role {
    /// Must not be touched, and blocks nothing.
    Hazard,
    /// Can be climbed.
    Ladder,
    /// Blocks on one side only: from above, unless it has a `one_way_side`.
    OneWay,
    /// Throws the character up.
    Spring,
    /// Saves progress.
    Checkpoint,
    /// Ends the level.
    Goal,
    /// Where the character starts.
    Spawn,
    /// Can be collected.
    Pickup,
    /// Blocks from every side.
    Solid,
    /// Can be swum in.
    Water,
    /// Makes a body fall down.
    GravityDown,
    /// Makes a body fall right.
    GravityRight,
    /// Makes a body fall up.
    GravityUp,
    /// Makes a body fall left.
    GravityLeft,
    /// Leads to the place that its `leads_to` names.
    Way,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Solid,
        Self::OneWay,
        Self::Ladder,
        Self::Hazard,
        Self::Spring,
        Self::Spawn,
        Self::Goal,
        Self::Checkpoint,
        Self::Pickup,
        Self::Water,
        Self::GravityDown,
        Self::GravityRight,
        Self::GravityUp,
        Self::GravityLeft,
        Self::Way,
    ];

    /// The class that gives an object this role, and its word in a mapping.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::Ladder => "ladder",
            Self::Hazard => "hazard",
            Self::Spring => "spring",
            Self::Spawn => "spawn",
            Self::Goal => "goal",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Water => "water",
            Self::GravityDown => "gravity_down",
            Self::GravityRight => "gravity_right",
            Self::GravityUp => "gravity_up",
            Self::GravityLeft => "gravity_left",
            Self::Way => "way",
        }
    }

    /// The way that it makes a body fall, if it does.
    pub fn gravity(self) -> Option<CardinalDir> {
        CardinalDir::ALL.into_iter().find(|&direction| Self::of_gravity(direction) == self)
    }

    pub(crate) fn of_gravity(direction: CardinalDir) -> Self {
        [Self::GravityDown, Self::GravityRight, Self::GravityUp, Self::GravityLeft]
            [direction as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| letters(role.name()).eq(letters(name)))
    }

    /// Whether it becomes a [`Solid`](bevy_coyote::Solid).
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder)
    }
}

pub(crate) struct RoleRules<'a> {
    pub mapping: &'a Mapping,
    /// Whether the file has been found to have no solids by its names alone.
    pub may_guess: bool,
    used: RefCell<BTreeSet<&'a str>>,
}

impl<'a> RoleRules<'a> {
    pub fn new(mapping: &'a Mapping, may_guess: bool) -> Self {
        Self { mapping, may_guess, used: RefCell::default() }
    }

    pub fn read(&self, label: &Label, owner: Owner) -> Reading {
        Reading::of(label, owner, self)
    }

    pub fn unused_names(&self) -> Vec<String> {
        self.mapping
            .names()
            .chain(self.mapping.names_with_own_roles())
            .filter(|name| !self.used.borrow().contains(name))
            .map(str::to_owned)
            .collect()
    }

    fn own_roles_of(&self, name: &str) -> &'a [String] {
        let Some((spelling, roles)) = self.mapping.own_roles_of(name) else { return &[] };
        self.used.borrow_mut().insert(spelling);
        roles
    }

    fn look_up(&self, name: &str) -> Option<Option<Role>> {
        let (spelling, role) = self.mapping.entry(name)?;
        self.used.borrow_mut().insert(spelling);
        Some(*role)
    }
}

/// Weighs what an object, its tile and its layers say, each from the most particular outwards.
///
/// The mapping comes first. A layer's "no" overrules a tile, as tiles are shared between layers,
/// and not an object.
fn decide(object: Option<&Reading>, tile: &[&Reading], layers: &[Reading]) -> Clue {
    let clue = weigh(object, tile, layers);
    // Water comes last, as "water" is also said of what kills, and of what floats on it.
    if clue.is_plain_water { Clue { role: Some(Role::Water), ..clue } } else { clue }
}

fn weigh(object: Option<&Reading>, tile: &[&Reading], layers: &[Reading]) -> Clue {
    let shared = || tile.iter().copied().chain(layers);
    let denial_of = |clue: &Clue| {
        let mut denials = object.into_iter().chain(shared()).flat_map(|reading| &reading.denials);
        denials.find(|(role, _)| clue.role == Some(*role)).map(|(_, reason)| reason)
    };
    let own = object.and_then(|object| object.clues.first());
    let inherited =
        || shared().filter_map(|reading| reading.clues.iter().find(|c| denial_of(c).is_none()));
    let veto =
        layers.iter().filter_map(|layer| layer.clues.first()).find(|clue| clue.role.is_none());
    let has_exact_class =
        object.is_some_and(|object| object.clues.iter().any(|c| c.firmness == Firmness::Exact));
    let mut firm = veto.into_iter().chain(own).chain(inherited().filter(|_| !has_exact_class));
    if let Some(mapped) = firm.find(|clue| clue.firmness == Firmness::Mapped) {
        return mapped.clone();
    }

    let mut clues = own.into_iter().chain(inherited().filter(|_| veto.is_none()));
    let Some(first) = clues.next() else {
        let denial = shared().flat_map(|reading| &reading.clues).find_map(denial_of);
        return veto.cloned().unwrap_or_else(|| denial.map_or_else(Clue::unmatched, Clue::none));
    };
    let wider = match (first.role, first.firmness) {
        (_, Firmness::Hint) => clues.find(|clue| {
            clue.role.is_some_and(|role| role != Role::Spawn) && clue.firmness >= Firmness::Word
        }),
        (Some(Role::Solid), Firmness::Loose | Firmness::Word) => {
            clues.find(|clue| clue.refines_solid())
        }
        _ => None,
    };
    wider.unwrap_or(first).clone()
}
