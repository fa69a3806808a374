//! What one label says about a role.

use bevy_coyote::CardinalDir;

use super::{
    Clue, Firmness, NameKind, Owner, Role, RoleRules, Source, Words, keys::numbered, vocabulary::*,
};
use crate::{Doubt, Ignored, Properties, Property, draft::Label, property::letters};

/// Properties whose value names what a thing is, as in `tag = "exit"`.
const KIND_KEYS: [&str; 5] = ["type", "kind", "tag", "role", "class"];

#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// The weightiest first.
    pub clues: Vec<Clue>,
    /// The roles that it is said not to have, and where that is said.
    pub denials: Vec<(Role, String)>,
    /// A property that gives a kind by a value that means nothing here, as in `Collider=2`.
    pub code: Option<String>,
    /// A tile's property that calls it a platform.
    pub platform: Option<Source>,
}

impl Reading {
    pub(super) fn of(label: &Label, owner: Owner, rules: &RoleRules) -> Self {
        let mut reading = Self::default();
        reading.read_mapped(label, owner, rules);
        if reading.clues.is_empty() && rules.mapping.has_built_in_names {
            reading.read_built_in(label, owner);
        }
        let Self { clues, denials, .. } = &mut reading;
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
        if rules.mapping.names().next().is_none() {
            return;
        }
        let mapped = |role: Option<Role>, source: Source| Clue {
            role,
            firmness: Firmness::Mapped,
            reason: format!("{source} is in the mapping"),
            source: Some(source),
            ..Clue::none("")
        };
        for (kind, name) in names(label).chain([(NameKind::Value, label.alias.as_str())]) {
            let role = rules.look_up(name).or_else(|| rules.look_up(&numbered(name)?));
            self.clues.extend(role.map(|role| mapped(role, Source::new(owner, kind, name))));
        }
        for (name, value) in label.properties.iter() {
            let source = || Source::property(owner, name, value);
            let by_value = || rules.look_up(value.as_text().filter(|_| is_kind_key(name))?);
            match (rules.look_up(&format!("{name}={value}")).or_else(by_value), rules.look_up(name))
            {
                (Some(role), _) => self.clues.push(mapped(role, source())),
                (None, Some(role)) if value.as_bool() == Some(false) => {
                    self.denials.extend(role.map(|role| (role, source().to_string())));
                }
                (None, Some(role)) => self.clues.push(mapped(role, source())),
                (None, None) => {}
            }
        }
    }

    fn read_built_in(&mut self, label: &Label, owner: Owner) {
        self.read_properties(&label.properties, owner);
        if owner == Owner::Object && label.class.is_empty() && self.code.is_none() {
            // In Tiled, a property with no value is the quickest way to tag an object.
            let tag = label.properties.iter().find(|(_, value)| value.as_text() == Some(""));
            self.code = tag.map(|(name, _)| name.to_owned());
        }
        match Role::named(&label.class) {
            Some(Role::Water) => {
                self.clues.retain(|clue| clue.role.and_then(Role::gravity).is_none())
            }
            Some(role) => {
                // With a class like this, a name such as "exit ledge" is only a name, and a
                // property can only say what kind of solid it is.
                self.clues.retain(|clue| role == Role::Solid && clue.refines_solid());
                let source = Source::new(owner, NameKind::Class, &label.class);
                return self.push(role, Firmness::Exact, source);
            }
            None => {}
        }
        for (kind, name) in names(label) {
            self.read_name(name, || Source::new(owner, kind, name));
        }
    }

    fn push(&mut self, role: Role, firmness: Firmness, source: Source) {
        let clue = Clue::new(role, &source);
        self.clues.push(Clue { firmness, source: Some(source), ..clue });
    }

    fn guess(&mut self, role: Role, firmness: Firmness, source: Source) {
        let clue = Clue::new(role, format!("a guess from {source}")).doubted(Doubt::Guess, 65);
        self.clues.push(Clue { firmness, source: Some(source), ..clue });
    }

    fn read_name(&mut self, name: &str, source: impl Fn() -> Source) {
        let words = Words::of(name);
        let ignored = |ignored: Ignored, what: &str| Clue {
            source: Some(source()),
            ..Clue::ignored(ignored, format!("{} says that it is {what}", source()))
        };
        if words.has_any(ART) {
            return self.clues.push(ignored(Ignored::Art, "art"));
        }
        let is_entrance = words.has_any(ENTRANCES);
        if is_entrance || words.has_any(EARLIER) {
            self.denials.push((Role::Goal, format!("{} says that it is no way on", source())));
        }
        if is_entrance && words.has_nothing_but(ENTRANCES) {
            self.guess(Role::Spawn, Firmness::Hint, source());
        }
        for part in words.parts() {
            if part.has("water") {
                let is_plain_water = Role::named(name) == Some(Role::Water);
                self.clues.push(Clue { is_plain_water, ..ignored(Ignored::Water, "water") });
            }
            let matches = part.matches();
            for found in &matches {
                let source = source();
                // In a longer name, the other words may be what matters.
                let is_partial = source.owner == Owner::Object
                    && matches!(found.role, Role::Hazard | Role::Solid | Role::Goal)
                    && !part.is_plain();
                match found.sense {
                    Sense::Weak => self.guess(found.role, Firmness::Hint, source),
                    Sense::Scenery if source.owner == Owner::Layer => {
                        self.push(found.role, Firmness::Loose, source);
                    }
                    _ if is_partial => self.guess(found.role, Firmness::Word, source),
                    _ => self.push(found.role, Firmness::Word, source),
                }
            }
            if matches.is_empty() && part.is_only(BUILDING) {
                match source() {
                    source @ Source { owner: Owner::Layer, .. } => {
                        self.push(Role::Solid, Firmness::Loose, source);
                    }
                    source @ Source { owner: Owner::Tile, .. } => {
                        self.guess(Role::Solid, Firmness::Hint, source);
                    }
                    _ => {}
                }
            }
            if matches.is_empty() && part.is_only(&["flag"]) {
                self.guess(Role::Goal, Firmness::Hint, source());
            }
        }
    }

    fn read_properties(&mut self, properties: &Properties, owner: Owner) {
        for (name, value) in properties.iter() {
            self.read_property(name, value, owner);
            if let Property::Table(members) = value
                && members.flag("enabled") != Some(false)
            {
                self.read_properties(members, owner);
            }
        }
    }

    fn read_property(&mut self, name: &str, value: &Property, owner: Owner) {
        let source = || Source::property(owner, name, value);
        let words = Words::of(name);
        let is_amount = words.has_any(AMOUNTS) && value.as_number().is_some();
        let matches = if words.is_plain() && !is_amount { words.matches() } else { Vec::new() };
        let roles = matches.iter().filter(|found| found.sense != Sense::Weak);
        let roles: Vec<Role> = roles.map(|found| found.role).collect();
        let text = value.as_text().map(str::trim).unwrap_or_default();
        let is_no = ["no", "none", "off"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let flag = match value {
            Property::Table(members) => Some(members.flag("enabled") != Some(false)),
            _ if is_no || text.eq_ignore_ascii_case("yes") => Some(!is_no),
            _ => value.as_bool(),
        };
        let clues_before = self.clues.len();
        match flag {
            Some(true) => {
                for &role in &roles {
                    let is_firm = role.is_solid() || matches!(role, Role::Hazard | Role::Spring);
                    self.push(
                        role,
                        if is_firm { Firmness::Word } else { Firmness::Hint },
                        source(),
                    );
                }
            }
            Some(false) => {
                return self.denials.extend(roles.iter().map(|&role| (role, source().to_string())));
            }
            None if text.is_empty() => {}
            None if owner == Owner::Object && letters(name).eq("nextlevel".chars()) => {
                self.push(Role::Goal, Firmness::Word, source());
            }
            None if owner == Owner::Object && leads_to_a_level(&words, text) => {
                self.guess(Role::Goal, Firmness::Hint, source());
            }
            None if letters(name).eq("gravity".chars()) => {
                if let Ok(direction) = text.parse() {
                    self.push(Role::of_gravity(direction), Firmness::Word, source());
                }
            }
            None if letters(name).eq("bodytype".chars()) && text.eq_ignore_ascii_case("static") => {
                self.push(Role::Solid, Firmness::Word, source());
            }
            None if roles.contains(&Role::Hazard) && text.parse::<CardinalDir>().is_ok() => {
                self.push(Role::Hazard, Firmness::Word, source());
            }
            None if is_kind_key(name) || roles.contains(&Role::Solid) => {
                self.read_name(text, source)
            }
            None => {}
        }
        if flag == Some(true) && owner == Owner::Tile && words.is_platform() {
            self.platform = Some(source());
        }
        let is_kind = is_kind_key(name)
            || is_amount
            || roles.iter().any(|role| role.is_solid() || *role == Role::Hazard);
        if is_kind && self.clues.len() == clues_before && !value.to_string().trim().is_empty() {
            self.code.get_or_insert_with(|| source().name);
        }
    }
}

/// As `DestinationMap = "cave"` and `to = "level2"` do.
fn leads_to_a_level(name: &Words, value: &str) -> bool {
    const WAYS: &[&str] = &["next", "to", "destination", "dest", "target", "goto", "nextmap"];
    const LEVELS: &[&str] = &["map", "level", "scene", "tmx", "tmj", "nextmap"];
    name.has_any(WAYS)
        && name.has_nothing_but(&[WAYS, LEVELS, &["name", "file"]].concat())
        && (name.has_any(LEVELS) || Words::of(value).has_any(LEVELS))
}

pub(super) fn names(label: &Label) -> impl Iterator<Item = (NameKind, &str)> {
    let tags = label.tags.iter().map(|tag| (NameKind::Tag, tag.as_str()));
    let names = [(NameKind::Class, label.class.as_str()), (NameKind::Name, &label.name)]
        .into_iter()
        .chain(tags);
    names.filter(|(_, name)| !name.is_empty())
}

fn is_kind_key(name: &str) -> bool {
    KIND_KEYS.iter().any(|key| letters(name).eq(key.chars()))
}
