//! Whom an edit is for, and giving it to them.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::prelude::*;

use super::{
    Worksheets,
    kinds::{Kind, Kinds, file_of},
    notebook::Notebook,
    worksheet::{Home, Loader, Worksheet},
};
use crate::{TuningPanel, changes};

const DEFAULT_FILE: &str = "default.tuning.toml";

/// The bodies that one set of sliders tunes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    /// All that have no tuning of their own.
    #[default]
    Default,
    /// All that follow this asset.
    File(PathBuf),
    /// The rest of a kind. They get tunings of their own with the first edit.
    Kind(Kind),
}

/// The game's tunings, and the files that they follow.
#[derive(SystemParam)]
pub(crate) struct Tunings<'w, 's> {
    pub kinds: ResMut<'w, Kinds>,
    pub notebook: ResMut<'w, Notebook>,
    commands: Commands<'w, 's>,
    sheets: ResMut<'w, Worksheets>,
    default: ResMut<'w, DefaultTuning>,
    own: Query<'w, 's, &'static mut Tuning>,
    sharers: Query<'w, 's, Entity, (With<Body>, Without<Tuning>)>,
    default_file: Option<Res<'w, DefaultTuningFile>>,
    own_files: Query<'w, 's, (Entity, &'static TuningFile)>,
    assets: Option<Res<'w, Assets<Tuning>>>,
}

fn path_of(handle: &Handle<Tuning>) -> Option<&Path> {
    handle.path().filter(|path| path.source().as_str().is_none()).map(|path| path.path())
}

impl Tunings<'_, '_> {
    /// `None` for a body that is gone.
    pub fn group_of(&self, body: Entity) -> Option<Group> {
        let kind = self.kinds.of(body)?;
        let is_shared = self.kinds.is_main(kind) && !self.own.contains(body);
        Some(match (self.file_of(body), Group::Kind(kind.clone())) {
            (Some(path), _) => Group::File(path.to_owned()),
            (None, _) if is_shared => Group::Default,
            (None, kind) => kind,
        })
    }

    fn file_of(&self, body: Entity) -> Option<&Path> {
        path_of(&self.own_files.get(body).ok()?.1.0)
    }

    pub fn members(&self, group: &Group) -> Vec<Entity> {
        match group {
            Group::Default => self.sharers.iter().collect(),
            Group::File(path) => {
                // A new body is about to be given the file's values, over any edit.
                let all = self.own_files.iter().map(|(body, _)| body);
                let all = all.filter(|&body| self.kinds.is_settled(body));
                all.filter(|&body| self.file_of(body) == Some(path)).collect()
            }
            Group::Kind(kind) => {
                self.kinds.members(kind).filter(|&body| self.file_of(body).is_none()).collect()
            }
        }
    }

    pub fn asset_folder(&self) -> PathBuf {
        self.sheets.asset_folder.clone()
    }

    pub fn sheets(&self) -> impl Iterator<Item = (&Group, &Worksheet)> {
        self.sheets.open.iter()
    }

    /// Gives each of a body's kind a copy of the default tuning.
    pub fn set_apart(&mut self, body: Entity) {
        for member in self.kinds.of(body).into_iter().flat_map(|kind| self.kinds.members(kind)) {
            self.commands.entity(member).try_insert_if_new(self.default.0.clone());
        }
    }

    /// Those that are open, and each kind that an earlier run has left something for.
    pub(super) fn groups_to_guard(&self) -> Vec<Group> {
        let kinds = self.kinds.iter().filter(|_| !self.kinds.files.is_empty());
        let kinds = kinds.filter(|(kind, _)| self.kinds.files.contains(&file_of(kind)));
        let kinds = kinds.map(|(kind, _)| Group::Kind(kind.clone()));
        let new = kinds.filter(|group| !self.sheets.open.contains_key(group));
        new.filter(|group| !self.members(group).is_empty())
            .chain(self.sheets.open.keys().cloned())
            .collect()
    }

    /// Lends out a group's worksheet, and then gives the game what it has come to.
    pub fn edit<T>(
        &mut self,
        group: &Group,
        panel: &TuningPanel,
        edit: impl FnOnce(&mut Worksheet, &mut Notebook) -> T,
    ) -> T {
        let members = if *group == Group::Default { Vec::new() } else { self.members(group) };
        let handle = match group {
            Group::Default => self.default_file.as_ref().map(|file| &file.0),
            _ => members.first().and_then(|&body| Some(&self.own_files.get(body).ok()?.1.0)),
        };
        let loaded = handle.zip(self.assets.as_ref()).and_then(|(file, assets)| assets.get(file));
        let home = home_of(group, handle.and_then(path_of), panel, &self.sheets.asset_folder);

        let tuning_of = |body: Entity| self.own.get(body).unwrap_or(&self.default);
        let sheet = self.sheets.open.entry(group.clone()).or_insert_with(|| {
            Worksheet::new(members.first().map_or(&self.default, |&body| tuning_of(body)))
        });
        let live = match group {
            Group::Default => Some(&self.default.0),
            _ => sheet.choose_witness(&members, panel.body).map(tuning_of),
        };
        // Until its tuning is inserted, a body shows the default one, which is no edit of the game's.
        let is_waiting = sheet.witness.is_some_and(|body| !self.own.contains(body));
        let live = live.filter(|_| !is_waiting || sheet.is_untouched());
        let live = live.unwrap_or(sheet.live()).clone();
        sheet.move_to(home, panel.loads_saved_kinds && matches!(group, Group::Kind(_)));
        sheet.notice(&live, loaded);

        let result = edit(sheet, &mut self.notebook);

        let news = sheet.news_for(&live);
        sheet.write_down(&mut self.notebook);
        if *group == Group::Default {
            news.into_iter().for_each(|tuning| self.default.0 = tuning);
            return result;
        }
        // Only what was edited is set, so bodies that the game tunes one by one keep the rest.
        let latest = news.map(|tuning| changes::between(&live, &tuning)).unwrap_or_default();
        let (newcomers, all) = sheet.meet(&members);
        for body in members {
            let changes = if newcomers.contains(&body) { &all } else { &latest };
            match self.own.get_mut(body) {
                _ if changes.is_empty() => {}
                Ok(mut own) => changes::apply(changes, &mut own),
                Err(_) => {
                    self.commands.entity(body).try_insert(changes::applied(changes, &self.default));
                }
            }
        }
        result
    }
}

fn home_of(group: &Group, followed: Option<&Path>, panel: &TuningPanel, assets: &Path) -> Home {
    let (file, is_loaded) = match (group, followed.or(panel.default_file.as_deref())) {
        (Group::Default, Some(file)) => (file.to_owned(), true),
        (Group::Default, None) => (DEFAULT_FILE.into(), false),
        (Group::File(file), _) => (file.clone(), true),
        (Group::Kind(kind), _) => (file_of(kind).into(), panel.loads_saved_kinds),
    };
    let loader = if *group == Group::Default { Loader::Resource } else { Loader::Component };
    Home { file, assets: assets.to_owned(), loader, is_loaded }
}
