//! One reason for a thing to have a role, or none.

use super::Role;
use crate::{Doubt, Ignored, Property, error::quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Layer,
    Tile,
    Object,
}

/// Where in a label a name is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameKind {
    Class,
    Name,
    Tag,
    Value,
    Property,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Firmness {
    /// A property that may only describe a thing, as `coin = true` does a block that holds one.
    Hint,
    /// A layer's name that also suits art, such as "ground".
    Loose,
    Word,
    /// A class that is a role's own name.
    Exact,
    Mapped,
}

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// `None` says to ignore the thing.
    pub role: Option<Role>,
    /// Why, if it has no role.
    pub ignored: Ignored,
    pub firmness: Firmness,
    pub reason: String,
    pub source: Option<Source>,
    /// Why the user should look at it, and how much, from 0 to 100.
    pub doubt: Option<(Doubt, u8)>,
    /// Whether a name is "water" and nothing more.
    pub is_plain_water: bool,
}

/// The name that a clue comes from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub owner: Owner,
    pub kind: NameKind,
    /// As a mapping would have it.
    pub name: String,
}

impl Clue {
    pub fn is_from(&self, owner: Owner) -> bool {
        self.source.as_ref().is_some_and(|source| source.owner == owner)
    }

    pub fn is_from_a(&self, kind: NameKind) -> bool {
        self.source.as_ref().is_some_and(|source| source.kind == kind)
    }

    #[must_use]
    pub fn doubted(self, doubt: Doubt, weight: u8) -> Self {
        Self { doubt: Some((doubt, weight)), ..self }
    }

    /// Another verdict, on the same name.
    #[must_use]
    pub fn replaced_by(self, other: Self) -> Self {
        Self { source: self.source, ..other }
    }

    pub fn new(role: Role, reason: impl ToString) -> Self {
        Self { role: Some(role), ..Self::none(reason) }
    }

    pub fn unmatched() -> Self {
        Self::ignored(Ignored::Unmatched, "no rule matches")
    }

    /// "Collides" is said of spikes and ladders too.
    pub fn refines_solid(&self) -> bool {
        matches!(self.role, Some(Role::Hazard | Role::Ladder | Role::OneWay))
    }

    pub fn is_unmatched(&self) -> bool {
        self.role.is_none() && self.ignored == Ignored::Unmatched
    }

    pub fn none(reason: impl ToString) -> Self {
        Self::ignored(Ignored::RuledOut, reason)
    }

    pub fn ignored(ignored: Ignored, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self {
            role: None,
            ignored,
            firmness: Firmness::Word,
            reason,
            source: None,
            doubt: None,
            is_plain_water: false,
        }
    }
}

impl Source {
    pub(super) fn new(owner: Owner, kind: NameKind, name: &str) -> Self {
        Self { owner, kind, name: name.to_owned() }
    }

    pub(super) fn property(owner: Owner, name: &str, value: &Property) -> Self {
        Self { owner, kind: NameKind::Property, name: format!("{name}={value}") }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = match self.kind {
            NameKind::Class => "class",
            NameKind::Name => "name",
            NameKind::Tag => "tag",
            NameKind::Value => "value",
            NameKind::Property => "property",
        };
        let owner = match self.owner {
            Owner::Layer => "the layer's",
            Owner::Tile => "the tile's",
            Owner::Object => "its",
        };
        write!(f, "{owner} {kind} {}", quoted(&self.name))
    }
}
