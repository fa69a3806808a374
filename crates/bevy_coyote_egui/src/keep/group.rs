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

    /// Gives each of a body's kind a tuning of its own.
    pub fn set_apart(&mut self, body: Entity, panel: &TuningPanel) {
        if let Some(kind) = self.kinds.of(body).cloned() {
            self.edit(&Group::Kind(kind), panel, |sheet, _| sheet.is_apart = true);
        }
    }

    /// A switch that is out of sight would be forgotten.
    pub fn forgive_all_but(&mut self, shown: &Group) {
        let others = self.sheets.open.iter_mut().filter(|(group, _)| *group != shown);
        others.for_each(|(_, sheet)| sheet.is_forgiving = true);
    }

    /// Those that are open, and each that an earlier run has left something for.
    pub(super) fn groups_to_guard(&self) -> Vec<Group> {
        let kinds = self.kinds.iter().filter(|_| !self.kinds.files.is_empty());
        let kinds = kinds.filter(|(kind, _)| self.kinds.files.contains(&file_of(kind)));
        let kinds = kinds.map(|(kind, _)| Group::Kind(kind.clone()));
        let files = self.notebook.files_with_offers();
        let files = files.flat_map(|file| [Group::File(file.into()), Group::Default]);
        let new = kinds.chain(files).filter(|group| !self.sheets.open.contains_key(group));
        let new = new.filter(|group| *group == Group::Default || !self.members(group).is_empty());
        self.sheets.open.keys().cloned().chain(new).collect()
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
        let live = self.live(group, &members, panel.body, loaded).clone();
        let is_kind = matches!(group, Group::Kind(_));
        let sheet = self.sheets.open.entry(group.clone()).or_insert_with(|| Worksheet::new(&live));
        sheet.move_to(home, is_kind && panel.loads_saved_kinds, &live, &mut self.notebook);
        sheet.notice(&live, loaded);

        let result = edit(sheet, &mut self.notebook);

        let news = sheet.news_for(&live);
        sheet.write_down(&mut self.notebook);
        if *group == Group::Default {
            news.into_iter().for_each(|tuning| self.default.0 = tuning);
            return result;
        }
        let latest = news.map(|tuning| changes::between(&live, &tuning)).unwrap_or_default();
        for (body, tuning) in
            sheet.share_out(&members, &latest, is_kind, |body| self.own.get(body).ok())
        {
            match (self.own.get_mut(body), tuning) {
                (Ok(mut own), Some(tuning)) => _ = own.set_if_neq(tuning),
                (_, Some(tuning)) => _ = self.commands.entity(body).try_insert(tuning),
                (_, None) => _ = self.commands.entity(body).try_remove::<Tuning>(),
            }
        }
        result
    }

    /// What a group has in the game. Once it is edited, one body of several does not speak for it,
    /// as the game may have slowed just that one.
    fn live<'a>(
        &'a self,
        group: &Group,
        members: &[Entity],
        picked: Option<Entity>,
        loaded: Option<&Tuning>,
    ) -> &'a Tuning {
        let sheet = self.sheets.open.get(group);
        // The game's own copy may have Forgive turned off.
        let shared = self.sheets.open.get(&Group::Default).filter(|own| !own.is_forgiving);
        let shared = shared.map_or(&self.default.0, |own| &own.tuning);
        match sheet.filter(|sheet| sheet.is_in_force() || members.is_empty()) {
            _ if *group == Group::Default => &self.default,
            Some(sheet) => {
                let known = members.first().filter(|&&body| sheet.has_met(body));
                let own = known.and_then(|&body| self.own.get(body).ok());
                own.filter(|&own| members.len() == 1 || Some(own) == loaded).unwrap_or(sheet.live())
            }
            None => {
                let body =
                    picked.filter(|body| members.contains(body)).or(members.first().copied());
                body.and_then(|body| self.own.get(body).ok()).unwrap_or(shared)
            }
        }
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
