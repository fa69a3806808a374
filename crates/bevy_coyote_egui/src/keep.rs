//! Keeping what was tuned: whom it is for, history, saving and exporting.

#[cfg_attr(target_family = "wasm", path = "keep/browser.rs")]
pub(crate) mod disk;
pub(crate) mod export;
pub(crate) mod group;
pub(crate) mod kinds;
pub(crate) mod notebook;
mod scene;
pub(crate) mod worksheet;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;

use crate::TuningPanel;
use group::{Group, Tunings};
use kinds::Kinds;
use notebook::Notebook;
use worksheet::Worksheet;

#[derive(Resource, Default)]
pub(crate) struct Worksheets {
    open: BTreeMap<Group, Worksheet>,
    pub asset_folder: PathBuf,
}

/// Finds what earlier runs have left.
pub(crate) fn look_around(
    panel: Res<TuningPanel>,
    sheets: Res<Worksheets>,
    mut notebook: ResMut<Notebook>,
    mut kinds: ResMut<Kinds>,
) {
    let assets = &sheets.asset_folder;
    notebook.open(panel.notebook.clone().unwrap_or_else(|| Notebook::usual_path(assets)));
    let saved = disk::names_in(&assets.join(kinds::FOLDER)).into_iter();
    let saved = saved.map(|name| format!("{}/{name}", kinds::FOLDER));
    let drafts = notebook.files_with_offers().filter(|file| file.starts_with(kinds::FOLDER));
    kinds.files = saved.chain(drafts.cloned()).collect();
}

/// Runs while the panel is hidden too, so that a file's reload never costs unsaved changes, and a
/// new body is tuned as the others of its kind are.
pub(crate) fn guard_sheets(mut tunings: Tunings, panel: Res<TuningPanel>) {
    for group in tunings.groups_to_guard() {
        tunings.edit(&group, &panel, |_, _| {});
    }
    tunings.notebook.write_in_time();
}
