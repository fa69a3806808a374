//! A camera's tuning as TOML.

use std::ops::Range;

use bevy_coyote::{
    ParseError,
    parse::{check_version, decode, suggest},
};
use toml_edit::{Document, DocumentMut, Item, Key, Value};

use super::{CameraTuning, KEYS};

const VERSION: i64 = 1;

impl CameraTuning {
    /// The size of the largest file that is read.
    pub const MAX_FILE_BYTES: usize = 64 << 10;

    /// Reads a file's text or bytes. A key that is left out has its default.
    ///
    /// ```
    /// # use bevy_coyote_camera::CameraTuning;
    /// assert_eq!(CameraTuning::from_toml("look_ahead = 0.2")?.look_ahead, 0.2);
    /// # Ok::<(), bevy_coyote::ParseError>(())
    /// ```
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        parse(contents.as_ref()).map(|(tuning, _)| tuning)
    }

    /// The text of a file that has every key.
    pub fn to_toml(&self) -> String {
        let lines = KEYS.iter().map(|key| format!("{} = {}\n", key.name, key.get(self.legal())));
        format!("version = {VERSION}\n{}", lines.collect::<String>())
    }

    /// A file's text with these values in it. Its comments and its order stay.
    pub fn edit_toml(&self, contents: impl AsRef<[u8]>) -> Result<String, ParseError> {
        let (old, mut document) = parse(contents.as_ref())?;
        for key in KEYS.iter().filter(|key| key.get(old) != key.get(self.legal())) {
            // By way of its text, or 0.1 would be written with all the digits of an f64.
            let number = key.get(self.legal()).to_string().parse::<f64>().unwrap_or_default();
            let (mut value, item) = (Value::from(number), &mut document[key.name]);
            if let Some(old) = item.as_value() {
                value.decor_mut().clone_from(old.decor());
            }
            *item = Item::Value(value);
        }
        Ok(document.to_string())
    }
}

fn parse(bytes: &[u8]) -> Result<(CameraTuning, DocumentMut), ParseError> {
    let text = decode(bytes, CameraTuning::MAX_FILE_BYTES, "a camera's tuning")?;
    let fault = |span: Option<Range<usize>>, cause: &str| {
        ParseError::at(text, span.map_or(0, |span| span.start), cause)
    };
    let document = Document::parse(text).map_err(|error| fault(error.span(), error.message()))?;
    if let Some(item) = document.get("version") {
        check_version(item.as_integer(), VERSION).map_err(|cause| fault(item.span(), &cause))?;
    }
    let mut tuning = CameraTuning::default();
    for (name, item) in document.iter().filter(|(name, _)| *name != "version") {
        let place = document.key(name).and_then(Key::span);
        let Some(key) = KEYS.iter().find(|key| key.name == name) else {
            let hint = suggest(name, KEYS.iter().map(|key| key.name));
            return Err(fault(place, &format!("unknown key {name:?}{hint}")));
        };
        let number = item.as_float().or(item.as_integer().map(|number| number as f64));
        let Some(number) =
            number.map(|number| number as f32).filter(|number| key.legal_range.contains(number))
        else {
            let (least, most) = key.legal_range.clone().into_inner();
            return Err(fault(
                item.span().or(place),
                &format!("`{name}` must be a number from {least} to {most}"),
            ));
        };
        key.set(&mut tuning, number);
    }
    Ok((tuning, document.into_mut()))
}
