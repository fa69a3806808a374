//! Changing the values in a tuning file, and nothing else.

use toml_edit::{DocumentMut, Item, Key, Table, TableLike, Value};

use crate::{
    parse::{ParseError, decode},
    tuning::{
        Tuning,
        file::{last_part, value_text},
        key::TuningKey,
    },
};

impl Tuning {
    /// A file's `contents`, with just the changes that make it read as this tuning. Its comments,
    /// order and line ends stay.
    ///
    /// ```
    /// # use bevy_coyote::prelude::*;
    /// let mut tuning = Tuning::default();
    /// tuning.body.gravity = 1800.0;
    /// let text = tuning.edit_toml("[body]\ngravity = 2200 # floaty\n")?;
    /// assert_eq!(text, "[body]\ngravity = 1800 # floaty\n");
    /// # Ok::<(), bevy_coyote::ParseError>(())
    /// ```
    pub fn edit_toml(&self, contents: impl AsRef<[u8]>) -> Result<String, ParseError> {
        let read = |text: &[u8]| Self::from_toml_with(text, &self.moves);
        let mut stored = read(contents.as_ref())?;
        let text = decode(contents.as_ref(), Self::MAX_FILE_BYTES, "a tuning file")?;
        let mut document: DocumentMut =
            text.parse().map_err(|error| ParseError::at(text, 0, error))?;
        // This goes first, as it scales every value that the file leaves to its preset.
        if stored.tile_size != self.tile_size {
            set(document.as_table_mut(), "tile_size", &self.tile_size.to_string());
            stored = read(document.to_string().as_bytes())?;
        }
        for key in self.keys().filter(|key| key.get(&stored) != key.get(self)) {
            let Some(value) = value_text(key, self) else { continue };
            let table = document.entry(key.table()).or_insert(Item::Table(Table::new()));
            if let Some(table) = table.as_table_like_mut() {
                let powers = [TuningKey::JUMP_HEIGHT, TuningKey::JUMP_SPEED];
                for other in powers.iter().filter(|other| powers.contains(key) && *other != key) {
                    rename(table, last_part(other.name()), last_part(key.name()));
                }
                set(table, last_part(key.name()), &value);
            }
        }

        let mut edited = document.to_string();
        if text.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if text.len() < contents.as_ref().len() {
            edited.insert(0, '\u{feff}');
        }
        read(edited.as_bytes()).map(|_| edited)
    }
}

fn set(table: &mut dyn TableLike, name: &str, text: &str) {
    let mut value = text.parse().unwrap_or_else(|_| Value::from(text));
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(name, Item::Value(value))),
    }
}

/// A key's comments go with it.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let decor = table.key(old).map(|key| key.leaf_decor().clone());
    if let (Some(decor), Some(item)) = (decor, table.remove(old)) {
        table.entry_format(&Key::new(new).with_leaf_decor(decor)).or_insert(item);
    }
}
