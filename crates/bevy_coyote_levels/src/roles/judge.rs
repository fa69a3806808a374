//! Gives each thing its role: by its names, then by the level's structure, and last by the
//! mapping's lines for its layer.

use std::{cell::Cell, sync::Arc};

use super::{
    Clue, Firmness, Owner, Reading, Role, RoleRules, decide, keys, purpose, siblings::Siblings,
    structure, survey::Survey, suspicion,
};
use crate::{
    Properties,
    draft::{Content, Draft, Label, Layer, Object, Stamp, TileSource},
};

pub(crate) struct Judge<'a> {
    pub rules: &'a RoleRules<'a>,
    pub(super) survey: Survey<'a>,
    has_named_solids: Cell<bool>,
}

/// A layer, with what its names say and what is in it.
pub(crate) struct Context<'a> {
    pub layer: &'a Layer,
    /// Its own, and then its groups'.
    pub readings: Vec<Reading>,
    /// Its groups' too.
    pub properties: Properties,
    pub(super) siblings: Siblings,
}

/// An object, a tile, or one shape of either's tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thing<'a> {
    pub object: Option<&'a Object>,
    pub stamp: Option<&'a Stamp>,
    pub shape: Option<&'a Label>,
    /// What its slope code says.
    pub slope: Option<&'a Clue>,
}

/// A thing, with what its labels say. One that it lacks says nothing.
pub(super) struct Case<'a> {
    pub thing: Thing<'a>,
    pub context: &'a Context<'a>,
    pub own: Reading,
    pub shape: Reading,
    pub tile: Reading,
}

#[derive(Clone)]
pub(crate) struct Ruling {
    pub clue: Clue,
    /// The name in a mapping that would decide it.
    pub key: String,
    pub own_roles: Arc<[String]>,
    pub is_left_out: bool,
}

impl<'a> Judge<'a> {
    pub fn new(draft: &'a Draft, rules: &'a RoleRules<'a>) -> Self {
        Self { rules, survey: Survey::new(draft, rules), has_named_solids: Cell::new(false) }
    }

    /// Whether anything was solid before the mapping's lines for single layers were applied. Those
    /// answer one guess each, and must not turn the others off.
    pub fn has_named_solids(&self) -> bool {
        self.has_named_solids.get()
    }

    pub fn context(&self, layer: &'a Layer) -> Context<'a> {
        let labels = layer.labels.iter();
        let mut context = Context {
            layer,
            readings: labels.clone().map(|label| self.rules.read(label, Owner::Layer)).collect(),
            properties: labels
                .fold(Properties::default(), |own, label| own.over(&label.properties)),
            siblings: Siblings::default(),
        };
        if context.source() == Some(TileSource::Rules) {
            // The layer's name is about its IntGrid, and not about the pictures on it.
            context.readings.iter_mut().for_each(|r| r.clues.retain(|clue| clue.role.is_none()));
        }
        context.siblings = Siblings::of(&context, self);
        context
    }

    /// Whether a tile's shape has a name that counts.
    pub fn says_anything(&self, shape: &Label) -> bool {
        let is_named = super::reading::names(shape).next().is_some();
        self.rules.mapping.has_layer_names && is_named
            || !self.rules.read(shape, Owner::Tile).clues.is_empty()
    }

    pub fn rule_on(&self, thing: Thing, context: &Context) -> Ruling {
        let read = |label: Option<&Label>, owner: Owner| {
            label.map(|label| self.rules.read(label, owner)).unwrap_or_default()
        };
        let mut case = Case {
            own: read(thing.object.map(|object| &object.label), Owner::Object),
            shape: read(thing.shape, Owner::Tile),
            tile: read(thing.stamp.map(|stamp| &*stamp.label), Owner::Tile),
            thing,
            context,
        };
        if let Some(slope) = thing.slope.filter(|slope| {
            case.tile.clues.is_empty() || slope.role.is_some() && case.tile.says(Role::Solid)
        }) {
            case.tile.clues.insert(0, slope.clone());
        }
        let mut clue = case.decide(&context.readings);
        if clue.firmness < Firmness::Mapped && self.rules.mapping.has_built_in_names {
            clue = structure::refine(clue, &case, self);
        }
        self.has_named_solids.update(|has| has || clue.role == Some(Role::Solid));
        clue = purpose::refine(clue, &case, self);

        let own_roles = keys::own_roles(&clue, &case, self);
        let (clue, key) = keys::answer(&clue, &case, self).unwrap_or_else(|| {
            let key = keys::key_for(&clue, &case, self);
            // A role of the game's own says what an unmatched thing is.
            let is_explained = clue.role.is_none() && !own_roles.is_empty();
            (
                if is_explained {
                    Clue { doubt: None, ..clue }
                } else {
                    suspicion::weigh(clue, &case, self)
                },
                key,
            )
        });
        let is_left_out = suspicion::is_left_out(&clue, &case)
            || clue.role.is_none() && !own_roles.is_empty()
            || purpose::changes_routes(&clue, &case);
        Ruling { clue, key, own_roles, is_left_out }
    }
}

impl Context<'_> {
    pub fn source(&self) -> Option<TileSource> {
        if let Content::Tiles(tiles) = &self.layer.content { Some(tiles.source) } else { None }
    }

    /// Its name after its groups', as in `Far/Hills`.
    pub(super) fn path(&self) -> String {
        let names: Vec<_> =
            self.layer.labels.iter().rev().map(|label| label.name.as_str()).collect();
        names.join("/")
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.layer.labels.iter().flat_map(|label| [&label.class, &label.name]);
        names.map(String::as_str).filter(|name| !name.is_empty())
    }
}

impl Case<'_> {
    pub fn decide(&self, layers: &[Reading]) -> Clue {
        decide(self.thing.object.map(|_| &self.own), &[&self.shape, &self.tile], layers)
    }

    /// From the most particular outwards.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        let Thing { object, stamp, shape, .. } = self.thing;
        let tile = stamp.map(|stamp| &*stamp.label);
        object.map(|object| &object.label).into_iter().chain(shape).chain(tile)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.labels().flat_map(super::reading::names).map(|(_, name)| name)
    }

    pub fn class(&self) -> Option<&str> {
        self.labels().map(|label| label.class.as_str()).find(|class| !class.is_empty())
    }

    pub fn code(&self) -> Option<&str> {
        [&self.own, &self.shape, &self.tile].into_iter().find_map(|reading| reading.code.as_deref())
    }

    pub fn is_point(&self) -> bool {
        self.thing.object.is_some_and(|object| object.figure.is_point())
    }
}
