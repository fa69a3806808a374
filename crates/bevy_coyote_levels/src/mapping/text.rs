//! Writing a mapping file, and keeping all that its owner has written in it.

use std::{collections::BTreeSet, fmt};

use bevy::platform::collections::HashMap;
use bevy_coyote::{ParseError, parse::decode};
use toml_edit::{Decor, DocumentMut, Item, Key, Table, TableLike, Value};

use super::{AUTO, IGNORE, Mapping, VERSION};
use crate::{
    Ignored, Level, LevelCategory, Role,
    error::{escaped, quoted},
    property::letters,
};

/// With these limits, a list fits in [`Mapping::MAX_FILE_BYTES`].
const MOST_LISTED: usize = 1000;
const LONGEST_NAME: usize = 120;

/// The text of a mapping file, to add to. Its comments and its order are kept.
///
/// ```
/// # use bevy_coyote_levels::{MappingText, Role};
/// let mut text = MappingText::from_toml("[names]\nDoor = \"auto\" # by the moat\n")?;
/// text.set("door", Some(Role::Solid));
/// assert_eq!(text.to_string(), "[names]\nDoor = \"solid\" # by the moat\n");
/// # Ok::<(), bevy_coyote::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MappingText(DocumentMut);

/// A name, and the categories that have it in any level.
struct Line<'a> {
    categories: Vec<&'a LevelCategory>,
}

impl Default for MappingText {
    fn default() -> Self {
        let mut document = DocumentMut::new();
        document["version"] = toml_edit::value(VERSION);
        Self(document)
    }
}

impl MappingText {
    /// Reads a file that [`Mapping::from_toml`] would accept.
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Mapping::from_toml(&contents)?;
        let text = decode(contents.as_ref(), Mapping::MAX_FILE_BYTES, "a mapping")?;
        text.parse().map(Self).map_err(|error: toml_edit::TomlError| {
            ParseError::at(
                text,
                error.span().map_or(0, |span| span.start),
                error.message().to_owned(),
            )
        })
    }

    /// Gives a name a role, or with `None` ignores it.
    pub fn set(&mut self, name: &str, role: Option<Role>) {
        self.write(name, role.map_or(IGNORE, Role::name));
    }

    /// Leaves a name to the built-in rules.
    pub fn reset(&mut self, name: &str) {
        self.write(name, AUTO);
    }

    /// Adds a line for each name in these levels that has none, with the unsure ones first. Each
    /// is `"auto"`, which changes nothing.
    pub fn list<'a>(&mut self, levels: impl IntoIterator<Item = &'a Level>) {
        let levels: Vec<_> = levels.into_iter().collect();
        self.suggest_slopes(&levels);
        let Some(names) = self.names() else { return };
        let known: BTreeSet<String> =
            names.iter().map(|(name, _)| letters(name).collect()).collect();
        let mut lines = lines(&levels);
        lines.retain(|line| !known.contains(&letters(line.name()).collect::<String>()));

        let mut section = None;
        for (index, line) in lines.iter().enumerate().take(MOST_LISTED) {
            let is_unsure = line.weight().is_some();
            let mut comment = match section.replace(is_unsure) {
                Some(last) if last == is_unsure => String::new(),
                _ => heading(is_unsure),
            };
            if index + 1 == MOST_LISTED && lines.len() > MOST_LISTED {
                comment +=
                    &format!("\n# {} more names are not listed.\n", lines.len() - MOST_LISTED);
            }
            let (mut key, mut value) = (key_of(line.name()), Value::from(AUTO));
            if is_unsure {
                comment += &format!("\n# {}\n# {}\n", line.summary(), line.explanation());
            } else {
                value.decor_mut().set_suffix(format!(" # {}", line.summary()));
            }
            key.leaf_decor_mut().set_prefix(comment);
            names.insert_formatted(&key, Item::Value(value));
        }
    }

    fn write(&mut self, name: &str, word: &str) {
        let Some(names) = self.names() else { return };
        let mut is_listed = false;
        let alike =
            TableLike::iter_mut(names).filter(|(key, _)| letters(key.get()).eq(letters(name)));
        for value in alike.filter_map(|(_, item)| item.as_value_mut()) {
            let decor = value.decor().clone();
            *value = word.into();
            (*value.decor_mut(), is_listed) = (decor, true);
        }
        if !is_listed {
            names.insert_formatted(&key_of(name), toml_edit::value(word));
        }
    }

    /// An inline table cannot hold comments, so it becomes a full one.
    fn names(&mut self) -> Option<&mut Table> {
        if let Some(Item::Value(Value::InlineTable(inline))) = self.0.get("names") {
            let (mut table, after) =
                (inline.clone().into_table(), inline.decor().suffix().cloned());
            let before = self.0.key("names")?.leaf_decor().prefix().cloned();
            *table.decor_mut() = Decor::new(before.unwrap_or_default(), after.unwrap_or_default());
            self.0.remove("names");
            self.0.insert("names", Item::Table(table));
        }
        self.0.entry("names").or_insert_with(toml_edit::table).as_table_mut()
    }

    /// Offers heights for codes such as `0_2`, in a comment.
    fn suggest_slopes(&mut self, levels: &[&Level]) {
        let unknown =
            levels.iter().flat_map(|level| level.tile_layers.iter()).flat_map(|layer| &layer.kinds);
        let codes = unknown
            .filter(|kind| kind.role.is_none())
            .filter_map(|kind| kind.label.properties.get("slope"));
        let codes = codes.filter(|code| code.as_bool() != Some(false)).map(ToString::to_string);
        let codes: BTreeSet<_> =
            codes.filter(|code| (1..LONGEST_NAME).contains(&code.len())).collect();
        let entries = codes.iter().take(MOST_LISTED).map(|code| {
            let height = |text: &str| {
                text.parse::<u8>().ok().map(|n| if n == 0 { 0.0 } else { 1.0 / f32::from(n) })
            };
            let heights = code.split_once('_').and_then(|(a, b)| Some([height(a)?, height(b)?]));
            let [left, right] =
                heights.filter(|heights| *heights != [0.0; 2]).unwrap_or([0.0, 1.0]);
            format!("{} = [{left}, {right}]", Key::new(code.as_str()).display_repr())
        });
        let entries = escaped(&entries.collect::<Vec<_>>().join(", "));
        let is_offered =
            self.0.contains_key("slopes") || self.0.to_string().contains("# slopes = {");
        if let Some(names) = self.names().filter(|_| !entries.is_empty() && !is_offered) {
            let before = names.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n");
            let comment = format!(
                "\n# These slopes are ignored. The heights of their left and right ends are guesses.\n\
                 # Check them, and then remove the first #.\n# slopes = {{ {entries} }}\n{before}"
            );
            names.decor_mut().set_prefix(comment);
        }
    }
}

impl fmt::Display for MappingText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// TOML lets some characters stand that would steer a terminal.
fn key_of(name: &str) -> Key {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    let quoted = || format!("\"{}\"", name.chars().map(escape).collect::<String>()).parse().ok();
    name.contains(char::is_control).then(quoted).flatten().unwrap_or_else(|| Key::new(name))
}

fn lines<'a>(levels: &[&'a Level]) -> Vec<Line<'a>> {
    let (mut lines, mut places) = (Vec::new(), HashMap::<String, usize>::new());
    let categories = levels.iter().flat_map(|level| &level.categories);
    for category in categories.filter(|category| category.name.chars().count() <= LONGEST_NAME) {
        let place = *places.entry(letters(&category.name).collect()).or_insert_with(|| {
            lines.push(Line { categories: Vec::new() });
            lines.len() - 1
        });
        lines[place].categories.push(category);
    }
    lines.sort_by_cached_key(|line| {
        let is_art = line.categories.iter().all(|category| category.ignored == Some(Ignored::Art));
        (std::cmp::Reverse(line.weight()), is_art, line.categories[0].role.is_none())
    });
    lines
}

fn heading(is_unsure: bool) -> String {
    if !is_unsure {
        return "\n# The other names. Each can have a role in place of \"auto\" too.\n".to_owned();
    }
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).chain([IGNORE]).collect();
    let roles: String = roles.chunks(8).map(|row| format!("#   {}\n", row.join(" "))).collect();
    format!(
        "# These names are unsure. \"auto\" leaves a name as it is now. The choices are:\n{roles}"
    )
}

impl Line<'_> {
    fn name(&self) -> &str {
        &self.categories[0].name
    }

    fn unsure(&self) -> Option<&LevelCategory> {
        self.categories.iter().copied().filter(|c| c.doubt.is_some()).max_by_key(|c| c.weight)
    }

    fn weight(&self) -> Option<u8> {
        self.unsure().map(|category| category.weight)
    }

    fn explanation(&self) -> String {
        escaped(&self.unsure().map(LevelCategory::explanation).unwrap_or_default())
    }

    /// As in `3 objects in "Entities", now ignore`.
    fn summary(&self) -> String {
        let (first, all) = (self.categories[0], || self.categories.iter());
        let count: usize = all().map(|category| category.count).sum();
        let roles: BTreeSet<_> = all().map(|c| c.role.map_or(IGNORE, Role::name)).collect();
        let has_others = all().any(|category| category.layer != first.layer);
        format!(
            "{count} {}{} in {}{}, now {}",
            first.unit.name(),
            if count == 1 { "" } else { "s" },
            quoted(&first.layer),
            if has_others { " and other layers" } else { "" },
            Vec::from_iter(roles).join(" or ")
        )
    }
}
