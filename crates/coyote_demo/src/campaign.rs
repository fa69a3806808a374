//! The game's own levels: each map in `assets/levels`, in the order of their names.

use std::path::Path;

use bevy::prelude::*;
use bevy_coyote::{Replay, prelude::*};
use bevy_coyote_levels::{LevelPart, LevelRoot, LevelSpawned};

use crate::{
    assets::{AssetFolder, EMBEDDED},
    game::{Entry, Levels},
    mechanics,
    stage::Root,
};

const TUNING: &str = "player.tuning.toml";

pub(super) fn plugin(app: &mut App) {
    let (assets, folder) = (app.world().resource(), app.world().resource());
    let levels = names().into_iter().map(|name| entry(name, assets, folder)).collect();
    app.insert_resource(Levels(levels))
        .insert_resource(DefaultTuning(built_in_tuning()))
        .add_plugins(mechanics::things)
        .add_observer(follow_tuning)
        .add_observer(wall_in);
}

pub fn names() -> Vec<&'static str> {
    let files = EMBEDDED.get_dir("levels").into_iter().flat_map(|folder| folder.files());
    let names = files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".tmx"));
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}

/// `2-slopes` goes by that name, by `2`, and by `slopes`.
pub fn find(wanted: &str) -> Result<usize, String> {
    let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted.trim());
    let names = names();
    let found = names.iter().position(|name| is_wanted(name) || name.split('-').any(is_wanted));
    found.ok_or_else(|| format!("no level is named {wanted:?}; there are {}", names.join(", ")))
}

pub fn built_in_tuning() -> Tuning {
    let file = EMBEDDED.get_file(TUNING);
    file.and_then(|file| Tuning::from_toml(file.contents()).ok()).unwrap_or_default()
}

fn entry(name: &str, assets: &AssetServer, folder: &AssetFolder) -> Entry {
    let path = format!("replays/{name}.replay");
    let replay = folder.bytes(Path::new(&path)).ok().map(Replay::from_text);
    Entry {
        name: name.to_owned(),
        root: Root::Level(LevelRoot::new(assets.load(format!("levels/{name}.tmx")))),
        is_timed: name.starts_with(|first: char| first.is_ascii_digit()),
        replay: replay.and_then(|replay| replay.inspect_err(|error| warn!("{path}: {error}")).ok()),
    }
}

fn follow_tuning(
    spawned: On<LevelSpawned>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    folder: Res<AssetFolder>,
    followed: Option<Res<DefaultTuningFile>>,
) {
    let path = spawned.level.tuning_file.clone().unwrap_or_else(|| TUNING.into());
    let file = assets.load(path.clone());
    if followed.is_some_and(|followed| followed.0 == file) {
        return;
    }
    commands.insert_resource(DefaultTuningFile(file));
    // The asset comes some frames later, and a replay needs it from the first tick. The asset's
    // loader reports what is wrong with it.
    if let Some(tuning) = folder.bytes(&path).ok().and_then(|text| Tuning::from_toml(text).ok()) {
        commands.insert_resource(DefaultTuning(tuning));
    }
}

/// However high the sliders make the jump, it cannot leave by the sides.
fn wall_in(spawned: On<LevelSpawned>, mut commands: Commands) {
    const SIZE: Vec2 = vec2(16.0, 20_000.0);
    for x in [-0.5 * SIZE.x, spawned.level.size.x + 0.5 * SIZE.x] {
        let wall = (Solid::rectangle(SIZE.x, SIZE.y), Transform::from_xyz(x, 0.0, 0.0));
        commands.spawn((wall, LevelPart, ChildOf(spawned.entity)));
    }
}
