//! A mapping's `[properties]`, which it adds to the objects and tiles of a game's own names.

use std::{collections::BTreeSet, sync::Arc};

use toml_edit::{Item, TableLike};

use super::{Fault, Mapping, key_span};
use crate::{
    Properties, Property,
    draft::{Content, Draft, Label},
    error::{LevelError, quoted},
    limits::Budget,
    property::letters,
};

/// Starts a value that is a copy of another property.
const COPY: char = '$';
const MOST_PROPERTIES: usize = 32;

pub(super) fn read(table: &dyn TableLike, mapping: &mut Mapping) -> Result<(), Fault> {
    for (name, item) in table.iter() {
        let fault = |cause: String| (key_span(table, name), cause);
        let members = item
            .as_table_like()
            .filter(|members| members.len() <= MOST_PROPERTIES)
            .ok_or_else(|| {
                fault(format!(
                    "give {} up to {MOST_PROPERTIES} properties, as in {{ gives = \"key\" }}",
                    quoted(name)
                ))
            })?;
        let entries = members.iter().map(|(key, item)| match value(item) {
            Some(value) => Ok((key.to_owned(), value)),
            None => {
                Err((item.span(), "a property is text, a number, `true` or `false`".to_owned()))
            }
        });
        let entry = (name.to_owned(), Properties::new(entries.collect::<Result<Vec<_>, Fault>>()?));
        if mapping.properties.insert(letters(name).collect(), entry).is_some() {
            return Err(fault(format!(
                "{} is given twice; case and spacing do not count",
                quoted(name)
            )));
        }
    }
    Ok(())
}

fn value(item: &Item) -> Option<Property> {
    let number = item.as_float().or(item.as_integer().map(|number| number as f64));
    let text = item.as_str().map(|text| Property::Text(text.to_owned()));
    text.or(number.map(Property::Number)).or(item.as_bool().map(Property::Bool))
}

impl Mapping {
    pub(crate) fn has_properties_for(&self, name: &str) -> bool {
        self.properties.contains_key(&letters(name).collect::<String>())
    }

    /// What a thing has of its own comes first.
    pub(crate) fn add_properties(
        &self,
        draft: &mut Draft,
        budget: &mut Budget,
    ) -> Result<(), LevelError> {
        if self.properties.is_empty() {
            return Ok(());
        }
        let mut unused: BTreeSet<_> = self.properties.values().map(|(name, _)| name).collect();
        let mut extended = |label: &Label, tile: Option<&Label>| {
            let own = tile
                .map_or(label.properties.clone(), |tile| label.properties.over(&tile.properties));
            let labels = [label].into_iter().chain(tile);
            let names =
                labels.flat_map(|label| [&label.name, &label.class].into_iter().chain(&label.tags));
            let entries =
                names.filter_map(|name| self.properties.get(&letters(name).collect::<String>()));
            entries.filter(|(name, _)| !name.is_empty()).try_fold(
                label.properties.clone(),
                |so_far, (name, added)| {
                    unused.remove(name);
                    let added = fill_in(added, &own);
                    budget.spend_items(added.weight()).map(|()| so_far.over(&added))
                },
            )
        };
        for layer in &mut draft.layers {
            match &mut layer.content {
                Content::Objects(objects) => {
                    for object in objects {
                        let tile = object.tile.as_ref().map(|tile| &*tile.label);
                        object.label.properties = extended(&object.label, tile)?;
                    }
                }
                Content::Tiles(tiles) => {
                    for stamp in &mut tiles.stamps {
                        let properties = extended(&stamp.label, None)?;
                        Arc::make_mut(&mut stamp.label).properties = properties;
                    }
                }
                Content::Other(_) => {}
            }
        }
        draft.unused_names = unused.into_iter().cloned().collect();
        Ok(())
    }
}

/// Leaves out what the thing has already, and each copy of what it does not have.
fn fill_in(added: &Properties, own: &Properties) -> Properties {
    let lacking = added.iter().filter(|(name, _)| own.get(name).is_none());
    Properties::new(lacking.filter_map(|(name, value)| {
        let copied = value.as_text().and_then(|text| text.strip_prefix(COPY));
        Some((name.to_owned(), copied.map_or(Some(value), |source| own.get(source))?.clone()))
    }))
}
