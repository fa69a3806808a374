//! The properties that make pickups, doors and ways.

use bevy::prelude::*;
use bevy_coyote::Zone;

use crate::{
    Level, LevelObject, Properties, Property, Role,
    error::{LevelError, Result, quoted},
    property::letters,
};

/// For one property, and in the letters of one name.
const MOST_NAMES: usize = 256;
const LONGEST_NAME: usize = 64;

/// Whether a property names anything. An editor saves a field that was left empty, too.
pub(crate) fn has_names(value: Option<&Property>) -> bool {
    value.is_some_and(|value| names_in(value).is_some_and(|names| !names.is_empty()))
}

/// The names in `gives` or `needs`.
pub(crate) fn names<'a>(properties: &'a Properties, key: &str) -> Result<Vec<&'a str>> {
    let is_fit = |names: &Vec<&str>| {
        names.len() <= MOST_NAMES && names.iter().all(|name| name.chars().count() <= LONGEST_NAME)
    };
    properties.get(key).map_or(Some(Vec::new()), names_in).filter(is_fit).ok_or_else(|| {
        LevelError::new(format!(
            "`{key}` must be text: up to {MOST_NAMES} names of {LONGEST_NAME} letters, with commas \
             between them"
        ))
    })
}

fn names_in(value: &Property) -> Option<Vec<&str>> {
    match value {
        Property::Text(text) => {
            Some(text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect())
        }
        Property::List(items) => {
            Some(items.iter().map(names_in).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// The value of `leads_to`, if it is a name or a reference. To Tiled, the object 0 is none.
pub(crate) fn destination(value: &Property) -> Option<&Property> {
    match value {
        Property::Text(name) if !name.trim().is_empty() => Some(value),
        Property::Object(id) if id != "0" => Some(value),
        _ => None,
    }
}

impl LevelObject {
    /// The moves and items in its property `meant_to_need`, which a check compares with what it really
    /// needs.
    pub fn meant_to_need(&self) -> Result<Vec<&str>> {
        names(&self.properties, "meant_to_need")
    }

    /// What it says that it leads to, if it is a way.
    pub(crate) fn destination(&self) -> Option<&Property> {
        let named = |key: &str| destination(self.properties.get(key)?);
        (self.role == Some(Role::Way))
            .then(|| named("leads_to").or_else(|| named("destination")))?
    }

    /// Makes it lead to an area of its level's space, or with `None`, nowhere.
    pub(crate) fn lead_to(&mut self, area: Option<Rect>) {
        let centre = self.bounds.center();
        self.zone =
            area.map(|area| Zone::way(Rect { min: area.min - centre, max: area.max - centre }));
    }

    /// LDtk's entities have no names, so there a field `name` or the identifier will do.
    fn names(&self) -> [&str; 3] {
        [&self.name, self.properties.text("name").unwrap_or_default(), &self.class]
    }
}

impl Level {
    /// The objects that a `leads_to` may mean, other than the way itself.
    pub(crate) fn targets(&self, wanted: &Property, way: &LevelObject) -> Vec<&LevelObject> {
        let others = || self.objects.iter().filter(|object| !std::ptr::eq(*object, way));
        match wanted {
            Property::Text(name) => (0..3)
                .map(|kind| {
                    others()
                        .filter(|object| is_alike(object.names()[kind], name))
                        .collect::<Vec<_>>()
                })
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
            Property::Object(id) => others().filter(|object| object.id == *id).collect(),
            _ => Vec::new(),
        }
    }

    /// Joins each way to its end, if that is in this level. The others wait for a world.
    pub(crate) fn link_ways(&mut self) {
        for index in 0..self.objects.len() {
            let way = &self.objects[index];
            if way.role != Some(Role::Way) {
                continue;
            }
            let found = way.destination().map(|wanted| self.targets(wanted, way));
            let (end, fault) = match found.as_deref() {
                None => (None, Some("it has no `leads_to`".to_owned())),
                Some([]) => (None, None),
                Some([end]) => (Some(end.bounds), None),
                Some(several) => (None, Some(format!("{} objects have that name", several.len()))),
            };
            self.warnings.extend(fault.map(|fault| leads_nowhere(way, &fault)));
            self.objects[index].lead_to(end);
        }
    }
}

pub(crate) fn leads_nowhere(way: &LevelObject, cause: &str) -> String {
    let to =
        way.destination().map(|to| format!(" to {}", quoted(&to.to_string()))).unwrap_or_default();
    format!("object {} in {} is a way{to}, but {cause}", way.id, quoted(&way.layer))
}

pub(crate) fn is_alike(one: &str, other: &str) -> bool {
    !one.is_empty() && letters(one).eq(letters(other))
}
