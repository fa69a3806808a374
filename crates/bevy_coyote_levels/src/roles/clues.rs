//! What one label says about a role.

use super::{Role, RoleRules, Words};
use crate::{Ignored, Property, draft::Label, error::quoted, property::letters};

/// Properties whose value names what a thing is, as in `tag = "exit"`.
const KIND_KEYS: [&str; 5] = ["type", "kind", "tag", "role", "class"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Layer,
    Tile,
    Object,
}

/// Where in a label a name is.
#[derive(Clone, Copy, PartialEq)]
enum NameKind {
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
    /// Whether an object's name is what says so, and not its class or its layer.
    pub is_from_own_name: bool,
    /// Whether a name is "water" and nothing more.
    pub is_plain_water: bool,
}

impl Clue {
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
            is_from_own_name: false,
            is_plain_water: false,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// The weightiest first.
    pub clues: Vec<Clue>,
    /// The roles that it is said not to have, and where that is said.
    pub denials: Vec<(Role, String)>,
}

impl Reading {
    pub(super) fn of(label: &Label, owner: Owner, rules: &RoleRules) -> Self {
        let mut reading = Self::default();
        reading.read_mapped(label, owner, rules);
        if reading.clues.is_empty() && rules.mapping.has_built_in_names {
            reading.read_built_in(label, owner);
        }
        let Self { clues, denials } = &mut reading;
        clues.retain(|clue| denials.iter().all(|(role, _)| clue.role != Some(*role)));
        // The user's "ignore" comes first, and a guessed one last.
        clues.sort_by_key(|clue| {
            let is_guessed_none = clue.role.is_none() && clue.firmness < Firmness::Mapped;
            (
                is_guessed_none || clue.firmness == Firmness::Hint,
                clue.role,
                std::cmp::Reverse(clue.firmness),
            )
        });
        reading
    }

    pub fn says(&self, role: Role) -> bool {
        self.clues.first().is_some_and(|clue| clue.role == Some(role))
    }

    fn read_mapped(&mut self, label: &Label, owner: Owner, rules: &RoleRules) {
        let mapped = |role: Option<Role>, source: String| Clue {
            role,
            firmness: Firmness::Mapped,
            ..Clue::none(format!("{source} is in the mapping"))
        };
        for (kind, name) in names(label).chain([(NameKind::Value, label.alias.as_str())]) {
            let is_from_own_name = owner == Owner::Object && kind == NameKind::Name;
            self.clues.extend(
                rules.look_up(name).map(|role| Clue {
                    is_from_own_name,
                    ..mapped(role, source(owner, kind, name))
                }),
            );
        }
        for (name, value) in label.properties.iter() {
            let source = || property_source(owner, name, value);
            let by_value = || rules.look_up(value.as_text().filter(|_| is_kind_key(name))?);
            match (rules.look_up(&format!("{name}={value}")).or_else(by_value), rules.look_up(name))
            {
                (Some(role), _) => self.clues.push(mapped(role, source())),
                (None, Some(role)) if value.as_bool() == Some(false) => {
                    self.denials.extend(role.map(|role| (role, source())));
                }
                (None, Some(role)) => self.clues.push(mapped(role, source())),
                (None, None) => {}
            }
        }
    }

    fn read_built_in(&mut self, label: &Label, owner: Owner) {
        for (name, value) in label.properties.iter() {
            self.read_property(name, value, owner);
        }
        if let Some(role) = Role::named(&label.class).filter(|role| *role != Role::Water) {
            // With a class like this, a name such as "exit ledge" is only a name, and a property
            // can only say what kind of solid it is.
            self.clues.retain(|clue| role == Role::Solid && clue.refines_solid());
            let clue = Clue::new(role, source(owner, NameKind::Class, &label.class));
            return self.clues.push(Clue { firmness: Firmness::Exact, ..clue });
        }
        for (kind, name) in names(label) {
            let first = self.clues.len();
            self.read_name(name, owner, || source(owner, kind, name));
            for clue in &mut self.clues[first..] {
                clue.is_from_own_name = owner == Owner::Object && kind == NameKind::Name;
            }
        }
    }

    fn read_name(&mut self, name: &str, owner: Owner, source: impl Fn() -> String) {
        let words = Words::of(name);
        if words.is_art() {
            return self
                .clues
                .push(Clue::ignored(Ignored::Art, format!("{} says that it is art", source())));
        }
        for part in words.parts() {
            if part.has("water") {
                let clue =
                    Clue::ignored(Ignored::Water, format!("{} says that it is water", source()));
                self.clues
                    .push(Clue { is_plain_water: Role::named(name) == Some(Role::Water), ..clue });
            }
            for found in part.matches() {
                let is_loose = found.is_scenery && owner == Owner::Layer;
                let firmness = if is_loose { Firmness::Loose } else { Firmness::Word };
                self.clues.push(Clue { firmness, ..Clue::new(found.role, source()) });
            }
        }
    }

    fn read_property(&mut self, name: &str, value: &Property, owner: Owner) {
        let source = || property_source(owner, name, value);
        let words = Words::of(name);
        let roles = if words.is_plain() { words.matches() } else { Vec::new() };
        let roles: Vec<Role> = roles.iter().map(|found| found.role).collect();
        let text = value.as_text().map(str::trim).unwrap_or_default();
        let is_no = ["no", "none", "off"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_yes = text.eq_ignore_ascii_case("yes") || matches!(value, Property::Table(_));
        match value.as_bool().or((is_yes || is_no).then_some(is_yes)) {
            Some(true) => self.clues.extend(roles.iter().map(|&role| {
                let firmness = if role.is_solid() || matches!(role, Role::Hazard | Role::Spring) {
                    Firmness::Word
                } else {
                    Firmness::Hint
                };
                Clue { firmness, ..Clue::new(role, source()) }
            })),
            Some(false) => self.denials.extend(roles.iter().map(|&role| (role, source()))),
            None if text.is_empty() => {}
            None if letters(name).eq("nextlevel".chars()) && owner == Owner::Object => {
                self.clues.push(Clue::new(Role::Goal, source()));
            }
            None if letters(name).eq("gravity".chars()) => {
                let role = text.parse().ok().map(Role::of_gravity);
                self.clues.extend(role.map(|role| Clue::new(role, source())));
            }
            None if letters(name).eq("bodytype".chars()) && text.eq_ignore_ascii_case("static") => {
                self.clues.push(Clue::new(Role::Solid, source()));
            }
            None if is_kind_key(name) || roles.contains(&Role::Solid) => {
                self.read_name(text, owner, source)
            }
            None => {}
        }
    }
}

fn names(label: &Label) -> impl Iterator<Item = (NameKind, &str)> {
    let tags = label.tags.iter().map(|tag| (NameKind::Tag, tag.as_str()));
    let names = [(NameKind::Class, label.class.as_str()), (NameKind::Name, &label.name)]
        .into_iter()
        .chain(tags);
    names.filter(|(_, name)| !name.is_empty())
}

fn is_kind_key(name: &str) -> bool {
    KIND_KEYS.iter().any(|key| letters(name).eq(key.chars()))
}

fn source(owner: Owner, kind: NameKind, name: &str) -> String {
    let kind = match kind {
        NameKind::Class => "class",
        NameKind::Name => "name",
        NameKind::Tag => "tag",
        NameKind::Value => "value",
        NameKind::Property => "property",
    };
    let owner = match owner {
        Owner::Layer => "the layer's",
        Owner::Tile => "the tile's",
        Owner::Object => "its",
    };
    format!("{owner} {kind} {}", quoted(name))
}

fn property_source(owner: Owner, name: &str, value: &Property) -> String {
    source(owner, NameKind::Property, &format!("{name}={value}"))
}
