//! The game's own levels: each map in `assets/levels`, in the order of their names, and its world.

use std::path::Path;

use bevy::prelude::*;
use bevy_coyote::{Replay, moves::MoveSet, prelude::*};
use bevy_coyote_levels::{LevelPart, LevelRoot, LevelSpawned, WorldRoot};

use crate::{
    assets::{AssetFolder, EMBEDDED},
    run::{Entry, Levels},
    stage::{Root, Stage, Staged},
};

const TUNING: &str = "player.tuning.toml";
const WORLD: &str = "hollow";

pub(super) fn plugin(app: &mut App) {
    let (assets, folder) = (app.world().resource(), app.world().resource());
    let levels = names().into_iter().map(|name| entry(name, assets, folder)).collect();
    app.insert_resource(Levels(levels))
        .insert_resource(DefaultTuning(built_in_tuning()))
        .add_observer(follow_tuning)
        .add_observer(wall_in);
}

pub fn names() -> Vec<&'static str> {
    let files = EMBEDDED.get_dir("levels").into_iter().flat_map(|folder| folder.files());
    let names = files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".tmx"));
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names.push(WORLD);
    names
}

/// In the asset folder.
pub fn file_of(name: &str) -> String {
    if name == WORLD { format!("levels/{name}/{name}.world") } else { format!("levels/{name}.tmx") }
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
    file.and_then(|file| {
        Tuning::from_toml(file.contents()).inspect_err(|error| warn!("{TUNING}: {error}")).ok()
    })
    .unwrap_or_default()
}

fn entry(name: &str, assets: &AssetServer, folder: &AssetFolder) -> Entry {
    let path = format!("replays/{name}.replay");
    let replay = folder.bytes(Path::new(&path)).ok().map(Replay::from_text);
    let is_world = name == WORLD;
    Entry {
        name: name.to_owned(),
        title: is_world.then_some("Hollow Mesa"),
        root: match is_world {
            true => Root::World(WorldRoot::new(assets.load(file_of(name)))),
            false => Root::Level(LevelRoot::new(assets.load(file_of(name)))),
        },
        is_saved: is_world,
        is_timed: name.starts_with(|first: char| first.is_ascii_digit()),
        replay: replay.and_then(|replay| replay.inspect_err(|error| warn!("{path}: {error}")).ok()),
    }
}

fn follow_tuning(
    _: On<Staged>,
    mut commands: Commands,
    (stage, moves): (Res<Stage>, Res<MoveSet>),
    assets: Res<AssetServer>,
    folder: Res<AssetFolder>,
    followed: Option<Res<DefaultTuningFile>>,
) {
    let path = stage.start.tuning_file.clone().unwrap_or_else(|| TUNING.into());
    let file = assets.load(path.clone());
    if followed.is_some_and(|followed| followed.0 == file) {
        return;
    }
    commands.insert_resource(DefaultTuningFile(file));
    // The asset comes some frames later, and a replay needs it from the first tick. The asset's
    // loader reports what is wrong with it.
    let text = folder.bytes(&path).ok();
    let built_in = EMBEDDED.get_file(&path).map(|file| file.contents());
    let read = |text: &[u8]| Tuning::from_toml_with(text, &moves).ok();
    if let Some(tuning) = text.as_deref().and_then(read).or_else(|| read(built_in?)) {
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
