//! A game's own names, and the TOML file that lists them.

mod properties;
mod text;

use std::{collections::BTreeMap, ops::Range};

use bevy::math::dvec2;
use bevy_coyote::{
    ParseError,
    parse::{check_version, decode, suggest},
};
use toml_edit::{Document, Item, Key, TableLike};

use crate::{Properties, Role, error::quoted, figure::Figure, property::letters};
pub use text::MappingText;

const VERSION: i64 = 1;
const KEYS: [&str; 8] = [
    "version",
    "built_in_names",
    "tile_shapes",
    "names",
    "own_roles",
    "properties",
    "slopes",
    "ceiling_slopes",
];
/// Leaves a name to the built-in rules.
const AUTO: &str = "auto";
/// For one name, and in the letters of one role.
const MOST_OWN_ROLES: usize = 16;
const LONGEST_OWN_ROLE: usize = 64;
const IGNORE: &str = "ignore";

type Fault = (Option<Range<usize>>, String);

/// What a game's own names and slope codes mean. It comes before the built-in names.
///
/// ```
/// # use bevy_coyote_levels::Mapping;
/// let mapping = Mapping::from_toml(r#"
///     [names]
///     platform = "one_way"
///     "bodyType=kinematic" = "solid"
///     [slopes]
///     "0_2" = [0, 0.5]
/// "#)?;
/// # Ok::<(), bevy_coyote::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub(crate) has_built_in_names: bool,
    pub(crate) has_tile_shapes: bool,
    /// Whether any name is for one layer only.
    pub(crate) has_layer_names: bool,
    own_roles: BTreeMap<String, (String, Vec<String>)>,
    properties: BTreeMap<String, (String, Properties)>,
    /// Each as it is spelt, with its role. `None` is ignored.
    names: BTreeMap<String, (String, Option<Role>)>,
    /// In a unit square, with y down.
    slopes: BTreeMap<String, Figure>,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            has_built_in_names: true,
            has_tile_shapes: true,
            has_layer_names: false,
            own_roles: BTreeMap::new(),
            properties: BTreeMap::new(),
            names: BTreeMap::new(),
            slopes: BTreeMap::new(),
        }
    }
}

impl Mapping {
    /// The size of the largest file that is read.
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// Reads a mapping file's text or bytes.
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let text = decode(contents.as_ref(), Self::MAX_FILE_BYTES, "a mapping")?;
        parse(text)
            .map_err(|(span, cause)| ParseError::at(text, span.map_or(0, |s| s.start), cause))
    }

    /// The entry for a name, with the name as the mapping spells it.
    pub(crate) fn entry(&self, name: &str) -> Option<&(String, Option<Role>)> {
        let is_possible = !self.names.is_empty() && !name.is_empty();
        is_possible.then(|| self.names.get(&letters(name).collect::<String>()))?
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.values().map(|(name, _)| name.as_str())
    }

    pub(crate) fn own_roles_of(&self, name: &str) -> Option<&(String, Vec<String>)> {
        self.own_roles.get(&letters(name).collect::<String>()).filter(|_| !name.is_empty())
    }

    pub(crate) fn names_with_own_roles(&self) -> impl Iterator<Item = &str> {
        self.own_roles.values().map(|(name, _)| name.as_str())
    }

    pub(crate) fn slope(&self, code: &str) -> Option<&Figure> {
        self.slopes.get(&code.trim().to_lowercase())
    }
}

fn parse(text: &str) -> Result<Mapping, Fault> {
    let document =
        Document::parse(text).map_err(|error| (error.span(), error.message().to_owned()))?;
    let root = document.as_table();
    if let Some(item) = root.get("version") {
        check_version(item.as_integer(), VERSION).map_err(|cause| (item.span(), cause))?;
    }
    let mut mapping = Mapping::default();
    for (name, item) in root {
        let switch =
            || item.as_bool().ok_or((item.span(), format!("`{name}` must be `true` or `false`")));
        let table = || {
            let cause = format!("`{name}` must be a table: write `[{name}]` above its keys");
            item.as_table_like().ok_or((key_span(root, name), cause))
        };
        match name {
            "version" => {}
            "built_in_names" => mapping.has_built_in_names = switch()?,
            "tile_shapes" => mapping.has_tile_shapes = switch()?,
            "names" => read_names(table()?, &mut mapping)?,
            "own_roles" => read_own_roles(table()?, &mut mapping)?,
            "properties" => properties::read(table()?, &mut mapping)?,
            "slopes" | "ceiling_slopes" => read_slopes(table()?, name != "slopes", &mut mapping)?,
            _ => {
                let is_name = item.as_str().is_some();
                let hint =
                    if is_name { "; names go under `[names]`".into() } else { suggest(name, KEYS) };
                return Err((key_span(root, name), format!("unknown key {}{hint}", quoted(name))));
            }
        }
    }
    Ok(mapping)
}

fn read_names(table: &dyn TableLike, mapping: &mut Mapping) -> Result<(), Fault> {
    for (name, item) in table.iter() {
        let role = match item.as_str() {
            Some(word) if letters(word).eq(AUTO.chars()) => continue,
            Some(word) if letters(word).eq(IGNORE.chars()) => None,
            Some(word) => Some(Role::named(word).ok_or_else(|| unknown_role(item, word))?),
            None if item.is_table_like() => {
                return Err((
                    key_span(table, name),
                    "put a name that has a dot in quotes".to_owned(),
                ));
            }
            None => return Err(unknown_role(item, "")),
        };
        mapping.has_layer_names |= name.contains('/');
        if mapping
            .names
            .insert(letters(name).collect(), (name.to_owned(), role))
            .is_some_and(|other| other.1 != role)
        {
            let cause = format!("{} has two roles; case and spacing do not count", quoted(name));
            return Err((key_span(table, name), cause));
        }
    }
    Ok(())
}

fn unknown_role(item: &Item, word: &str) -> Fault {
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).chain([IGNORE, AUTO]).collect();
    let hint = Some(suggest(word, roles.clone())).filter(|hint| !hint.is_empty());
    let hint = hint.unwrap_or_else(|| "; a role of your own goes under `[own_roles]`".to_owned());
    (item.span(), format!("a role must be one of {roles:?}{hint}"))
}

fn read_own_roles(table: &dyn TableLike, mapping: &mut Mapping) -> Result<(), Fault> {
    for (name, item) in table.iter() {
        let words: Option<Vec<&str>> = match item.as_array() {
            Some(words) => words.iter().map(toml_edit::Value::as_str).collect(),
            None => item.as_str().map(|word| vec![word]),
        };
        let is_fit = |word: &&str| (1..=LONGEST_OWN_ROLE).contains(&word.chars().count());
        let entry = mapping.own_roles.entry(letters(name).collect());
        let (_, roles) = entry.or_insert_with(|| (name.to_owned(), Vec::new()));
        match words.filter(|words| words.iter().all(is_fit)) {
            Some(words) if roles.len() + words.len() <= MOST_OWN_ROLES => {
                roles.extend(words.into_iter().map(str::to_owned));
            }
            _ => {
                let cause = format!(
                    "your own role is a word of up to {LONGEST_OWN_ROLE} letters in quotes, or a \
                     list of up to {MOST_OWN_ROLES} of them"
                );
                return Err((item.span().or(key_span(table, name)), cause));
            }
        }
    }
    Ok(())
}

fn read_slopes(table: &dyn TableLike, hangs: bool, mapping: &mut Mapping) -> Result<(), Fault> {
    for (code, item) in table.iter() {
        let share = |value: &toml_edit::Value| {
            let number = value.as_float().or(value.as_integer().map(|number| number as f64));
            number.filter(|share| (0.0..=1.0).contains(share))
        };
        let shares =
            item.as_array().and_then(|array| array.iter().map(share).collect::<Option<Vec<_>>>());
        let (left, right) = match shares.as_deref() {
            Some(&[left, right]) if left + right > 0.0 => (left, right),
            _ => {
                let cause = "a slope is its left and right heights, from 0 to 1, as in [0, 0.5]";
                return Err((item.span(), cause.to_owned()));
            }
        };
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, right), (0.0, left)];
        let figure =
            Figure::polygon(corners.map(|(x, y)| dvec2(x, if hangs { y } else { 1.0 - y })));
        if mapping.slopes.insert(code.trim().to_lowercase(), figure).is_some() {
            return Err((
                key_span(table, code),
                format!("the slope {} is given twice", quoted(code)),
            ));
        }
    }
    Ok(())
}

fn key_span(table: &dyn TableLike, name: &str) -> Option<Range<usize>> {
    table.key(name).and_then(Key::span)
}
