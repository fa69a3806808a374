//! Keeping what was tuned: history, saving and exporting.

#[cfg_attr(target_family = "wasm", path = "keep/download.rs")]
pub(crate) mod disk;
pub(crate) mod export;
mod scene;
pub(crate) mod worksheet;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::prelude::*;

use worksheet::Worksheet;

#[derive(Resource, Default)]
pub(crate) struct Worksheets {
    /// By the body that owns the tuning. `None` is the default tuning.
    open: BTreeMap<Option<Entity>, Worksheet>,
    /// Unsaved ones whose bodies are gone. A new body of the same name takes one up.
    orphans: Vec<Worksheet>,
    pub asset_folder: PathBuf,
}

/// The game's tunings, and the files that they follow.
#[derive(SystemParam)]
pub(crate) struct Tunings<'w, 's> {
    sheets: ResMut<'w, Worksheets>,
    default: ResMut<'w, DefaultTuning>,
    own: Query<'w, 's, &'static mut Tuning>,
    default_file: Option<Res<'w, DefaultTuningFile>>,
    own_files: Query<'w, 's, &'static TuningFile>,
    assets: Option<Res<'w, Assets<Tuning>>>,
}

impl Tunings<'_, '_> {
    /// Whose tuning moves this body.
    pub fn owner_for(&self, body: Option<Entity>) -> Option<Entity> {
        body.filter(|&body| self.own.contains(body))
    }

    pub fn asset_folder(&self) -> PathBuf {
        self.sheets.asset_folder.clone()
    }

    pub fn orphans(&mut self) -> &mut Vec<Worksheet> {
        &mut self.sheets.orphans
    }

    /// Lends out the worksheet for a tuning, and then gives the game what it has come to.
    pub fn edit<T>(
        &mut self,
        owner: Option<Entity>,
        name: &str,
        edit: impl FnOnce(&mut Worksheet) -> T,
    ) -> T {
        let handle = match owner {
            Some(owner) => self.own_files.get(owner).ok().map(|file| &file.0),
            None => self.default_file.as_ref().map(|file| &file.0),
        };
        let mut live = match owner.and_then(|owner| self.own.get_mut(owner).ok()) {
            Some(own) => own,
            None => self.default.reborrow().map_unchanged(|tuning| &mut tuning.0),
        };
        let Worksheets { open, orphans, asset_folder } = &mut *self.sheets;
        let sheet = open.entry(owner).or_insert_with(|| {
            match orphans.iter().position(|orphan| owner.is_some() && orphan.name == name) {
                Some(index) => orphans.remove(index).resumed(&live),
                None => Worksheet::new(name, &live, asset_folder.join(file_name(name))),
            }
        });
        let path = handle.and_then(Handle::path).filter(|path| path.source().as_str().is_none());
        if let Some(path) = path.filter(|&path| sheet.followed.as_ref() != Some(path)) {
            sheet.follow(path.clone(), asset_folder.join(path.path()));
        }
        sheet.notice(
            &live,
            handle.zip(self.assets.as_ref()).and_then(|(handle, assets)| assets.get(handle)),
        );

        let result = edit(sheet);
        if let Some(tuning) = sheet.news_for(&live) {
            *live = tuning;
        }
        result
    }
}

/// Runs while the panel is hidden too, so that a file's reload never costs unsaved changes.
pub(crate) fn guard_sheets(mut tunings: Tunings) {
    let Tunings { sheets, own, .. } = &mut tunings;
    let Worksheets { open, orphans, .. } = &mut **sheets;
    let gone = open.extract_if(.., |owner, _| owner.is_some_and(|owner| !own.contains(owner)));
    orphans.extend(gone.map(|(_, sheet)| sheet).filter(Worksheet::is_unsaved));
    for owner in tunings.sheets.open.keys().copied().collect::<Vec<_>>() {
        tunings.edit(owner, "", |_| {});
    }
}

/// A body's name is the user's text, and must not become a path.
fn file_name(name: &str) -> String {
    let plain = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
    format!("{}.tuning.toml", plain.chars().take(60).collect::<String>())
}
