//! A Tiled or LDtk file that was named on the command line.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_coyote::{Replay, prelude::*};
use bevy_coyote_egui::TuningPanel;
use bevy_coyote_levels::*;

use crate::{
    campaign::built_in_tuning,
    run::{Entry, Levels},
    stage::{Root, Stage, Staged},
    storage,
};

#[derive(Resource, Clone)]
pub struct OwnLevel {
    path: PathBuf,
    mapping: Option<PathBuf>,
    world: WorldFile,
    /// Its levels one by one, unless it is a Tiled world or has a room that cannot be read.
    file: Option<LevelFile>,
    /// The room that the whole world starts in.
    start: Option<String>,
}

#[derive(Resource)]
struct Handles(Handle<WorldFile>, Handle<LevelFile>);

impl OwnLevel {
    pub fn open(path: PathBuf, mapping: Option<PathBuf>) -> Result<Self, LevelError> {
        let own = Self::read(path, mapping)?;
        let names_one = own.levels().any(|level| level.mapping_file.is_some());
        match Some(beside(&own.path))
            .filter(|saved| own.mapping.is_none() && !names_one && saved.exists())
        {
            Some(saved) => Self::read(own.path, Some(saved)),
            None => Ok(own),
        }
    }

    fn read(path: PathBuf, mapping: Option<PathBuf>) -> Result<Self, LevelError> {
        let (names, moves) = (mapping.as_ref().map(Mapping::open).transpose()?, default());
        let world = WorldFile::open_with(&path, names.as_ref(), &moves)?;
        let file = LevelFile::open_with(&path, names.as_ref(), &moves).ok();
        Ok(Self { path, mapping, world, file, start: None })
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.world.rooms().iter().flat_map(|room| room.level.as_deref())
    }

    /// Where the roles that are picked for a level are saved.
    pub fn mapping_for(&self, level: &Level) -> PathBuf {
        let named = || self.levels().find_map(|level| level.mapping_file.clone());
        let known = self.mapping.clone().or(level.mapping_file.clone()).or_else(named);
        known.unwrap_or_else(|| beside(&self.path))
    }

    /// Where the panel saves the tuning of a level that names none.
    fn spare_tuning(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or(self.path.clone()).with_extension("tuning.toml")
    }

    /// Edits that mapping, and reads the level again.
    pub fn edit_mapping(
        &mut self,
        level: &Level,
        edit: impl FnOnce(&mut MappingText),
    ) -> Result<(), String> {
        let path = self.mapping_for(level);
        let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        if self.mapping.is_none() && level.mapping_file.is_none() && path != beside(&self.path) {
            return Err(in_file(&"other levels use it; name it in this level's `mapping` too"));
        }
        let mut text = match std::fs::read(&path) {
            Ok(bytes) => MappingText::from_toml(bytes).map_err(|error| in_file(&error))?,
            Err(error) if error.kind() == ErrorKind::NotFound => MappingText::default(),
            Err(error) => return Err(in_file(&error)),
        };
        edit(&mut text);
        storage::write(&path, &text.to_string()).map_err(|error| in_file(&error))?;
        *self = Self::open(self.path.clone(), self.mapping.clone()).map_err(|e| e.to_string())?;
        Ok(())
    }

    /// Its single levels come first in the list, and then the whole world.
    pub fn find(
        &mut self,
        name: Option<&str>,
        replay: Option<&Replay>,
    ) -> Result<usize, LevelError> {
        // A level has its own space, so where a replay starts tells that it was made in one.
        let starts_in = |level: &Level| {
            let spawn =
                |replay: &Replay| level.spawn_position(replay.size.unwrap_or(level.character_size));
            let is_at_origin = self.world.start().is_some_and(|room| room.bounds.min == Vec2::ZERO);
            !is_at_origin
                && replay
                    .is_some_and(|replay| replay.start.is_some() && replay.start == spawn(replay))
        };
        match &self.file {
            Some(file)
                if name.is_none() && self.world.is_joined() && !starts_in(&file.levels()[0]) =>
            {
                Ok(file.levels().len())
            }
            Some(file) => Ok(file.levels().element_offset(file.level(name)?).unwrap_or(0)),
            None => {
                self.start = name
                    .map(|name| self.world.room(name).map(|room| room.id.clone()))
                    .transpose()?;
                Ok(0)
            }
        }
    }
}

/// The mapping of a level that names none.
fn beside(level: &Path) -> PathBuf {
    level.with_extension("mapping.toml")
}

pub(super) fn plugin(own: OwnLevel) -> impl Plugin {
    move |app: &mut App| {
        let world = app.world_mut().add_asset(own.world.clone());
        let file = app.world().resource::<Assets<LevelFile>>().reserve_handle();
        let entry = |name: String, root: Root| Entry {
            name,
            title: None,
            root,
            is_timed: false,
            is_saved: false,
            replay: None,
        };
        let levels = own.file.iter().flat_map(LevelFile::levels).map(|level| {
            entry(
                level.full_name(),
                Root::Level(LevelRoot::new(file.clone()).with_level(level.full_name())),
            )
        });
        let whole = own.start.iter().fold(WorldRoot::new(world.clone()), WorldRoot::starting_in);
        let whole = (own.file.is_none() || own.world.rooms().len() > 1)
            .then(|| entry("The whole world".to_owned(), Root::World(whole)));
        app.insert_resource(Levels(levels.chain(whole).collect()))
            .insert_resource(Handles(world, file))
            .insert_resource(own.clone())
            .add_observer(tune)
            .add_systems(First, publish.run_if(resource_changed::<OwnLevel>))
            .add_systems(Update, reload.run_if(on_real_timer(Duration::from_millis(300))));
    }
}

fn publish(
    own: Res<OwnLevel>,
    handles: Res<Handles>,
    mut worlds: ResMut<Assets<WorldFile>>,
    mut files: ResMut<Assets<LevelFile>>,
) -> Result {
    worlds.insert(&handles.0, own.world.clone())?;
    match &own.file {
        Some(file) => files.insert(&handles.1, file.clone())?,
        None => own
            .world
            .rooms()
            .iter()
            .filter_map(|room| room.level.as_ref().err())
            .for_each(|error| error!("{error}")),
    }
    Ok(())
}

/// A restart keeps what the sliders have done.
fn tune(
    _: On<Staged>,
    stage: Res<Stage>,
    own: Res<OwnLevel>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    panel: Option<ResMut<TuningPanel>>,
    mut last: Local<Option<Tuning>>,
) {
    let spare = own.spare_tuning();
    let file = stage.start.tuning_file.clone().or(spare.exists().then(|| spare.clone()));
    if let Some(mut panel) = panel {
        panel.default_file = Some(spare);
    }
    let tuning = match tuning_for(&stage, &own.world, file.as_deref()) {
        Ok(tuning) if last.as_ref() == Some(&tuning) => return,
        Ok(tuning) => last.insert(tuning).clone(),
        Err(error) => return error!("{error}"),
    };
    commands.insert_resource(DefaultTuning(tuning));
    // The panel saves to the file that is followed.
    match file.and_then(|path| path.canonicalize().ok()) {
        Some(path) => {
            assets.reload(path.clone());
            commands.insert_resource(DefaultTuningFile(assets.load(path)));
        }
        None => commands.remove_resource::<DefaultTuningFile>(),
    }
}

fn tuning_for(stage: &Stage, world: &WorldFile, file: Option<&Path>) -> Result<Tuning, String> {
    let Some(path) = file else {
        return Ok(match () {
            () if stage.is_world => world.default_tuning(),
            () if stage.has_kit_rules() => stage.start.default_tuning(),
            () => built_in_tuning().scaled_to(stage.start.tile_size.y),
        });
    };
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    Tuning::from_toml(std::fs::read(path).map_err(|error| in_file(&error))?)
        .map_err(|error| in_file(&error))
}

/// The file may be anywhere, and Bevy's watcher would have to watch its whole folder.
fn reload(mut own: ResMut<OwnLevel>, mut saved_at: Local<Option<SystemTime>>) {
    let spare = own.spare_tuning();
    let tunings = own.levels().flat_map(|level| &level.tuning_file).chain([&spare]);
    let rooms = own.world.rooms().iter().map(|room| &room.file);
    let sources = own
        .mapping
        .iter()
        .chain([&own.path])
        .chain(own.world.references())
        .chain(rooms)
        .chain(tunings);
    let latest = sources.filter_map(|file| file.metadata().ok()?.modified().ok()).max();
    if std::mem::replace(&mut *saved_at, latest).is_some_and(|known| Some(known) != latest) {
        match OwnLevel::open(own.path.clone(), own.mapping.clone()) {
            Ok(new) => *own = new,
            Err(error) => error!("{error}"),
        }
    }
}
