//! A worksheet's file: saving it, and what is kept of it between runs.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_coyote::Tuning;

use super::Worksheet;
use crate::{
    changes,
    keep::{disk, notebook::Notebook},
};

/// The file that a tuning belongs in.
#[derive(Clone, Default, PartialEq)]
pub(in crate::keep) struct Home {
    /// From the asset folder.
    pub file: PathBuf,
    pub assets: PathBuf,
    pub loader: Loader,
    /// Whether the next run will start with it.
    pub is_loaded: bool,
}

/// What a game needs, to follow a file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::keep) enum Loader {
    #[default]
    Resource,
    Component,
}

impl Worksheet {
    /// Its name in the notebook.
    pub fn file(&self) -> String {
        self.home.file.to_string_lossy().replace('\\', "/")
    }

    /// Starts afresh if the tuning now belongs in another file, as in another level. What was not
    /// saved is offered back when the old file is in use again.
    ///
    /// Where the game does not load the file, this looks in it, and with `loads`, applies it.
    pub(in crate::keep) fn move_to(
        &mut self,
        home: Home,
        loads: bool,
        live: &Tuning,
        notebook: &mut Notebook,
    ) {
        if self.home == home {
            return;
        }
        if self.home != Home::default() {
            notebook.offer_unsaved(&self.file());
        }
        let own = if *live == self.live { &self.baseline } else { live };
        let path = home.assets.join(&home.file);
        let stored = disk::read(&path).ok().flatten().filter(|_| loads || !home.is_loaded);
        *self =
            Self { path: path.display().to_string(), home, live: live.clone(), ..Self::new(own) };
        match stored.map(|bytes| Tuning::from_toml_with(bytes, self.tuning.moves())) {
            Some(Ok(stored)) => self.unloaded = Some(stored).filter(|new| *new != self.baseline),
            Some(Err(error)) => self.status = Some(Err(format!("{}: {error}", self.path))),
            None => {}
        }
        if loads {
            self.load_saved();
        }
    }

    pub fn load_saved(&mut self) {
        if let Some(stored) = self.unloaded.take() {
            // Each level of a game may have tiles of another size.
            let fitted = stored.scaled_to(self.tuning.tile_size);
            self.note_on_disk(stored);
            (self.baseline, self.tuning) = (fitted.clone(), fitted);
            self.is_apart = true;
            self.end_edit();
        }
    }

    /// Gives a kind back to the default tuning. Its file is renamed, so that it is not loaded again.
    pub fn rejoin(&mut self) {
        let path = self.home.assets.join(&self.home.file);
        let mut names = (1..).map(|number| path.with_added_extension(format!("unused-{number}")));
        if let Some(name) = names.find(|name| !disk::exists(name)).filter(|_| disk::exists(&path)) {
            self.status = Some(match disk::rename(&path, &name) {
                Ok(()) => Ok(format!("Its file is now {}", name.display())),
                Err(cause) => {
                    return self.status = Some(Err(format!("{}: {cause}", path.display())));
                }
            });
        }
        (self.is_apart, self.on_disk, self.baseline) = (false, None, self.original.clone());
        self.is_forgiving = true;
        self.discard();
    }

    /// What the game must do to start with the file, if one is saved and it would not.
    pub fn advice(&self) -> Option<(&'static str, String)> {
        let Home { file, assets, loader, is_loaded } = &self.home;
        let unloaded = self.unloaded.as_ref().map(|_| assets.join(file));
        let saved = self.on_disk.as_ref().map(|(path, _)| path.trim().into()).or(unloaded)?;
        let name = saved.strip_prefix(assets).ok().or(saved.file_name().map(Path::new))?;
        let name = format!("{:?}", name.to_string_lossy().replace('\\', "/"));
        let line = match loader {
            Loader::Resource => {
                format!("commands.insert_resource(DefaultTuningFile(assets.load({name})));")
            }
            Loader::Component => format!("TuningFile(assets.load({name}))"),
        };
        let lead = match (saved.starts_with(assets), loader) {
            _ if *is_loaded && saved == assets.join(file) => return None,
            (false, _) => "The game does not load that file. Move it to the assets, and add:",
            (_, Loader::Resource) => "The game does not load that file. Add to a startup system:",
            (_, Loader::Component) => "The game does not load that file. Add to each such body:",
        };
        Some((lead, line))
    }

    pub(in crate::keep) fn write_down(&mut self, notebook: &mut Notebook) {
        if let Some(replaced) = self.replaced.take() {
            notebook.contents.shipped.entry(self.file()).or_insert_with(|| replaced.to_toml());
        }
        let now = (&self.baseline, &self.tuning, self.other_side());
        if self.noted.as_ref().is_none_or(|(old, own, other)| (old, own, other.as_ref()) != now) {
            self.noted = Some((now.0.clone(), now.1.clone(), now.2.cloned()));
            self.note_unsaved(notebook);
        }
    }

    pub fn note_unsaved(&self, notebook: &mut Notebook) {
        // A side that was never edited is not worth offering back, even once the other is saved.
        let other = self.other.as_ref().filter(|(_, history)| !history.past.is_empty());
        let sides = other.map(|(tuning, _)| tuning).into_iter().chain([&self.tuning]);
        notebook.note(&self.file(), sides.map(|side| changes::between(&self.baseline, side)));
    }

    pub fn save(&mut self) {
        let path = self.path.clone();
        self.status = match self.write(Path::new(path.trim())) {
            Ok(news) => news.map(Ok),
            Err(cause) => Some(Err(format!("Not saved to {path}: {cause}"))),
        };
    }

    /// Says where it went, or nothing if the file holds values that the user has not seen.
    fn write(&mut self, path: &Path) -> Result<Option<String>, Box<dyn std::error::Error>> {
        let text = match disk::read(path)? {
            None => self.tuning.to_toml(),
            Some(bytes) => {
                let stored = Tuning::from_toml_with(&bytes, self.tuning.moves())
                    .map_err(|error| format!("the file has a fault at {error}"))?;
                let is_seen = self
                    .on_disk
                    .as_ref()
                    .is_some_and(|known| known.0 == self.path && known.1 == stored);
                if !is_seen && stored != self.tuning && stored != self.baseline {
                    self.conflict = Some(stored);
                    return Ok(None);
                }
                self.tuning.edit_toml(bytes)?
            }
        };
        Tuning::from_toml_with(&text, self.tuning.moves()).map_err(|error| error.cause)?;
        let news = disk::save(path, &text)?;
        self.replaced.get_or_insert_with(|| self.baseline.clone());
        (self.unloaded, self.is_apart) = (None, true);
        self.note_on_disk(self.tuning.clone());
        Ok(Some(news))
    }
}
