//! What the panel remembers between runs. It is one person's, so it is kept outside the project.

use std::{
    collections::BTreeMap,
    error::Error,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};
use bevy_coyote::parse;
use serde::{Deserialize, Serialize};

use super::{disk, kinds::plain};
use crate::changes::{self, Changes};

const VERSION: i64 = 1;
const MAX_FILE_BYTES: usize = 1 << 20;
/// For one file. The oldest are dropped.
const MOST_OFFERS: usize = 8;
/// A game that edits a tuning in each frame must not make the disk write as often.
const REST: Duration = Duration::from_secs(1);

#[derive(Resource, Default)]
pub(crate) struct Notebook {
    pub contents: Contents,
    /// Why it is not being kept.
    pub fault: Option<String>,
    /// Unsaved changes of earlier runs, that the user has neither restored nor discarded.
    offers: BTreeMap<String, Vec<Changes>>,
    /// As they were last read or written.
    stored: Contents,
    path: Option<PathBuf>,
    written_at: Option<Instant>,
}

/// A tuning or a camera goes by its file's path from the asset folder.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Contents {
    version: i64,
    unsaved: BTreeMap<String, Vec<Changes>>,
    /// What each file had before the panel first saved it, as TOML.
    pub shipped: BTreeMap<String, String>,
    /// TOML by name.
    pub presets: BTreeMap<String, String>,
}

impl Notebook {
    /// Each program has its own, for each folder of assets.
    pub fn usual_path(assets: &Path) -> PathBuf {
        let program = std::env::current_exe().unwrap_or_default();
        let name = assets.join(program.file_stem().unwrap_or_default());
        let name = plain(&name.to_string_lossy());
        let end = &name[name.ceil_char_boundary(name.len().saturating_sub(150))..];
        disk::data_folder().join(format!("bevy_coyote/notebooks/{end}.json"))
    }

    pub fn open(&mut self, path: PathBuf) {
        match read(&path) {
            Ok(contents) => {
                self.offers = contents.unsaved.clone();
                (self.stored, self.contents) = (contents.clone(), contents);
            }
            Err(cause) => self.fault = Some(complaint(&path, &*cause)),
        }
        self.path = Some(path);
    }

    pub fn offers(&self, file: &str) -> &[Changes] {
        self.offers.get(file).map_or(&[], Vec::as_slice)
    }

    pub fn files_with_offers(&self) -> impl Iterator<Item = &String> {
        self.offers.keys()
    }

    /// For a file that goes out of use while the game runs.
    pub fn offer_unsaved(&mut self, file: &str) {
        self.offers
            .extend(self.contents.unsaved.get(file).map(|all| (file.to_owned(), all.clone())));
    }

    pub fn withdraw(&mut self, file: &str, offer: &Changes) {
        self.offers.get_mut(file).into_iter().for_each(|all| all.retain(|own| own != offer));
    }

    /// Notes what is unsaved now.
    pub fn note(&mut self, file: &str, unsaved: impl IntoIterator<Item = Changes>) {
        let mut all = self.offers(file).to_vec();
        for changes in unsaved {
            if !changes.is_empty() && !all.contains(&changes) {
                all.push(changes);
            }
        }
        all.drain(..all.len().saturating_sub(MOST_OFFERS));
        match all.is_empty() {
            true => self.contents.unsaved.remove(file),
            false => self.contents.unsaved.insert(file.to_owned(), all),
        };
    }

    pub fn write_in_time(&mut self) {
        if self.written_at.is_none_or(|then| then.elapsed() > REST) {
            self.write();
        }
    }

    fn write(&mut self) {
        let Some(path) = self.path.as_ref().filter(|_| self.contents != self.stored) else {
            return;
        };
        // It reads first, as another copy of the game may have written since. A file that cannot
        // be read is left alone.
        let write = || -> Result<(), Box<dyn Error>> {
            let (mut file, old, new) = (read(path)?, &self.stored, &self.contents);
            merge(&mut file.unsaved, &old.unsaved, &new.unsaved);
            merge(&mut file.shipped, &old.shipped, &new.shipped);
            merge(&mut file.presets, &old.presets, &new.presets);
            let text = serde_json::to_string_pretty(&Contents { version: VERSION, ..file })? + "\n";
            parse::decode(text.as_bytes(), MAX_FILE_BYTES, "a notebook").map_err(|e| e.cause)?;
            Ok(disk::write_private(path, &text)?)
        };
        self.fault = write().err().map(|cause| complaint(path, &*cause));
        self.written_at = Some(Instant::now());
        if self.fault.is_none() {
            self.stored = self.contents.clone();
        }
    }
}

impl Drop for Notebook {
    fn drop(&mut self) {
        self.write();
    }
}

fn read(path: &Path) -> Result<Contents, Box<dyn Error>> {
    let Some(bytes) = disk::read_private(path, MAX_FILE_BYTES)? else { return Ok(default()) };
    let text = parse::decode(&bytes, MAX_FILE_BYTES, "a notebook")?;
    let version = serde_json::from_str::<serde_json::Value>(text)?["version"].as_i64();
    parse::check_version(version, VERSION)?;
    let contents: Contents = serde_json::from_str(text)?;
    let mut values = contents.unsaved.values().flatten().flatten();
    match values.find(|(_, value)| !changes::is_value(value)) {
        Some((key, value)) => Err(format!("the value {value:?} of `{key}` is not a number").into()),
        None => Ok(contents),
    }
}

/// Does to `file` what turned `old` into `new`.
fn merge<T: Clone + PartialEq>(
    file: &mut BTreeMap<String, T>,
    old: &BTreeMap<String, T>,
    new: &BTreeMap<String, T>,
) {
    file.retain(|key, value| new.contains_key(key) || old.get(key) != Some(value));
    let changed = new.iter().filter(|&(key, value)| old.get(key) != Some(value));
    file.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
}

fn complaint(path: &Path, cause: &dyn Error) -> String {
    format!(
        "Unsaved changes and your presets will be lost on quitting. {}: {cause}",
        path.display()
    )
}
