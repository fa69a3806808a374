//! What each thing in a level is, from all that its names say.

mod clues;
mod words;

use crate::{Mapping, draft::Label, property::letters};
pub(crate) use clues::{Clue, Firmness, Owner, Reading};
pub(crate) use words::Words;

/// What a tile or an object is in play. Where a name suggests two, the earlier one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Must not be touched, and blocks nothing.
    Hazard,
    /// Can be climbed.
    Ladder,
    /// Blocks only from above.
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
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| letters(role.name()).eq(letters(name)))
    }

    /// Whether it becomes a [`Solid`](bevy_coyote::Solid).
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rulebook<'a> {
    pub mapping: &'a Mapping,
    /// Whether the file has been found to have no solids by its names alone.
    pub may_guess: bool,
}

impl Rulebook<'_> {
    pub fn read(&self, label: &Label, owner: Owner) -> Reading {
        Reading::of(label, owner, self.mapping)
    }
}

/// Weighs what an object, its tile and its layers say, each from the most particular outwards.
///
/// A layer's "no" overrules a tile, as tiles are shared between layers. It overrules an object only
/// if it comes from the mapping.
pub(crate) fn decide(object: Option<&Reading>, tile: &[&Reading], layers: &[Reading]) -> Clue {
    let veto =
        layers.iter().filter_map(|layer| layer.clues.first()).find(|clue| clue.role.is_none());
    if let Some(veto) = veto.filter(|veto| veto.firmness == Firmness::Mapped) {
        return veto.clone();
    }
    let shared = || tile.iter().copied().chain(layers);
    let denial_of = |clue: &Clue| {
        let mut denials = object.into_iter().chain(shared()).flat_map(|reading| &reading.denials);
        denials.find(|(role, _)| clue.role == Some(*role)).map(|(_, reason)| reason)
    };
    let own = object.and_then(|object| object.clues.first());
    let inherited = shared().filter(|_| veto.is_none());
    let inherited =
        inherited.filter_map(|reading| reading.clues.iter().find(|c| denial_of(c).is_none()));
    let mut clues = own.into_iter().chain(inherited);

    let Some(first) = clues.next() else {
        let denial = shared().flat_map(|reading| &reading.clues).find_map(denial_of);
        return veto.cloned().unwrap_or_else(|| denial.map_or_else(Clue::unmatched, Clue::none));
    };
    // "Collides" is said of spikes and ladders too, so a wider name can tell which it is.
    let is_vague = first.role == Some(Role::Solid) && first.firmness < Firmness::Exact;
    let is_finer =
        |clue: &&Clue| matches!(clue.role, Some(Role::Hazard | Role::Ladder | Role::OneWay));
    clues.find(is_finer).filter(|_| is_vague).unwrap_or(first).clone()
}
