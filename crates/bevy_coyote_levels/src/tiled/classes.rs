//! The defaults of a Tiled project's classes. A map holds only the values that differ from them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::schema::{Entry, by_name};
use crate::{
    Properties, Property,
    error::{Result, from_json},
    files::{Files, resolve},
    load::text_of,
};

/// The map's folder and this many above it may hold the project.
const FOLDERS_UP: usize = 4;
/// How many values the defaults may add to one thing, as classes may hold each other.
const MOST_FILLED: usize = 1024;
const DEEPEST: usize = 8;
/// Where a table keeps the name of its class, until it is filled in. No property has this name.
const CLASS: &str = "\0";

#[derive(Deserialize)]
struct Project {
    #[serde(rename = "propertyTypes", default)]
    types: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    #[serde(default)]
    members: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Properties>);

/// The value of a property of this class.
pub(super) fn table(class: &str, members: &Properties) -> Property {
    let class = Properties::new([(CLASS.to_owned(), Property::Text(class.to_owned()))]);
    Property::Table(class.over(members))
}

impl Classes {
    /// Those of the project that is nearest to a map, if there is one.
    pub async fn near(map: &Path, files: &mut impl Files) -> Result<Self> {
        for level in 0..=FOLDERS_UP {
            let folder = resolve(map, &"../".repeat(level));
            let is_project = |path: &&PathBuf| {
                path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tiled-project"))
            };
            let entries = files.list(&folder).await;
            if let Some(name) =
                entries.iter().filter(is_project).filter_map(|p| p.file_name()).min()
            {
                let path = folder.join(name);
                let bytes = files.fetch(&path, "project", map).await?;
                let Project { types } =
                    from_json(text_of(&path, &bytes)?).map_err(|error| error.in_file(&path))?;
                let classes = types.into_iter().map(|class| (class.name, by_name(class.members)));
                return Ok(Self(classes.collect()));
            }
        }
        Ok(Self::default())
    }

    /// A thing's properties, with its class's defaults, but for those that `given` has.
    pub fn fill(&self, class: &str, own: &Properties, given: &Properties) -> Properties {
        self.fill_within(class, own, given, 0, &mut { MOST_FILLED })
    }

    fn fill_within(
        &self,
        class: &str,
        own: &Properties,
        given: &Properties,
        depth: usize,
        room: &mut usize,
    ) -> Properties {
        let defaults = self.0.get(class).filter(|_| depth < DEEPEST && *room > 0);
        let is_nested = |value: &Property| matches!(value, Property::Table(_) | Property::List(_));
        if defaults.is_none() && !own.iter().any(|(_, value)| is_nested(value)) {
            return own.clone();
        }
        let defaults = defaults.into_iter().flat_map(Properties::iter).take(*room);
        let mut all: BTreeMap<&str, Property> = defaults
            .filter(|(name, _)| given.get(name).is_none())
            .map(|(name, value)| (name, value.clone()))
            .collect();
        *room -= all.len();
        for (name, value) in own.iter().filter(|(name, _)| *name != CLASS) {
            let merged = match (value, all.get(name)) {
                (Property::Table(own), Some(Property::Table(default))) => {
                    Property::Table(own.over(default))
                }
                _ => value.clone(),
            };
            all.insert(name, merged);
        }
        let filled = |(name, value): (&str, Property)| {
            (name.to_owned(), self.fill_value(&value, depth + 1, room))
        };
        Properties::new(all.into_iter().map(filled))
    }

    fn fill_value(&self, value: &Property, depth: usize, room: &mut usize) -> Property {
        match value {
            Property::Table(members) => {
                let (class, none) =
                    (members.text(CLASS).unwrap_or_default(), Properties::default());
                let mut members = self.fill_within(class, members, &none, depth, room);
                members.remove(CLASS);
                Property::Table(members)
            }
            Property::List(items) => Property::List(
                items.iter().map(|item| self.fill_value(item, depth, room)).collect(),
            ),
            value => value.clone(),
        }
    }
}
