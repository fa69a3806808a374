use std::{collections::BTreeMap, fmt, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The value of a Tiled property or an LDtk field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number or a fraction.
    Number(f64),
    /// A string, a colour, a file's path or a value of an enum.
    Text(String),
    /// The centre of a cell, in the level's units.
    Point(Vec2),
    /// The [`id`](crate::LevelObject::id) of an object.
    Object(String),
    /// An array.
    List(Vec<Property>),
    /// The members of a class.
    Table(Properties),
}

impl Property {
    /// The number, or the text as a number, as editors make a new property a string.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// True or false, whether it is written so, as text, or as 1 or 0.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Text(text) if self.as_number().is_none() => {
                text.trim().to_lowercase().parse().ok()
            }
            _ => self.as_number().filter(|&n| n == 0.0 || n == 1.0).map(|n| n == 1.0),
        }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A value that says nothing of its type but by its form. Null is none.
    pub(crate) fn from_json(value: serde_json::Value) -> Option<Self> {
        use serde_json::Value;
        Some(match value {
            Value::Null => return None,
            Value::Bool(value) => Self::Bool(value),
            Value::Number(number) => Self::Number(number.as_f64()?),
            Value::String(text) => Self::Text(text),
            Value::Array(items) => {
                Self::List(items.into_iter().filter_map(Self::from_json).collect())
            }
            Value::Object(members) => Self::Table(Properties::new(
                members
                    .into_iter()
                    .filter_map(|(name, value)| Some((name, Self::from_json(value)?))),
            )),
        })
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) | Self::Object(text) => write!(f, "{text}"),
            Self::Point(point) => write!(f, "{point}"),
            Self::List(_) => write!(f, "[…]"),
            Self::Table(_) => write!(f, "{{…}}"),
        }
    }
}

/// Properties by name.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Property>", into = "BTreeMap<String, Property>")]
pub struct Properties(Option<Arc<BTreeMap<String, Property>>>);

impl From<BTreeMap<String, Property>> for Properties {
    fn from(entries: BTreeMap<String, Property>) -> Self {
        Self::new(entries)
    }
}

impl From<Properties> for BTreeMap<String, Property> {
    fn from(properties: Properties) -> Self {
        properties.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}

impl Properties {
    pub(crate) fn new(entries: impl IntoIterator<Item = (String, Property)>) -> Self {
        let entries: BTreeMap<_, _> = entries.into_iter().collect();
        Self((!entries.is_empty()).then(|| Arc::new(entries)))
    }

    /// Finds a property, whatever its letter case and spacing: `move_x` finds `MoveX`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        let alike = || self.iter().find(|(known, _)| letters(known).eq(letters(name)));
        self.0.as_ref()?.get(name).or_else(|| Some(alike()?.1))
    }

    /// The property of this name, if it is a finite number.
    pub fn number(&self, name: &str) -> Option<f32> {
        Some(self.get(name)?.as_number()? as f32).filter(|number| number.is_finite())
    }

    /// The property of this name, if it is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// The property of this name, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text()
    }

    /// Every property, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// These, and whatever else `inherited` has.
    pub(crate) fn over(&self, inherited: &Self) -> Self {
        if self.0.is_none() || inherited.0.is_none() {
            return Self(self.0.clone().or_else(|| inherited.0.clone()));
        }
        let entries = inherited.iter().chain(self.iter());
        Self::new(entries.map(|(name, value)| (name.to_owned(), value.clone())))
    }

    pub(crate) fn remove(&mut self, name: &str) {
        let others = self.iter().filter(|(known, _)| *known != name);
        *self = Self::new(others.map(|(name, value)| (name.to_owned(), value.clone())));
    }

    /// Roughly what a copy costs, in items.
    pub(crate) fn weight(&self) -> usize {
        fn weigh(value: &Property) -> usize {
            match value {
                Property::Text(text) | Property::Object(text) => 1 + text.len() / 64,
                Property::List(items) => 1 + items.iter().map(weigh).sum::<usize>(),
                Property::Table(members) => 1 + members.weight(),
                _ => 1,
            }
        }
        self.iter().map(|(name, value)| name.len() / 64 + weigh(value)).sum()
    }
}

/// A name without its case, spaces, dashes and underscores. The sign of a value, as in `a=-1`, stays.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    let mut last = ' ';
    let counts = move |&c: &char| c != '_' && (std::mem::replace(&mut last, c) == '=' || c != '-');
    name.chars().filter(|c| !c.is_whitespace()).filter(counts).flat_map(char::to_lowercase)
}
