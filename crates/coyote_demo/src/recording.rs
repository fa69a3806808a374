//! Writes the player's presses as a replay.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_coyote::{
    PlatformerSystems::{Jump, Prepare, Tick},
    Replay,
    prelude::*,
};

use crate::{
    player::Player,
    run::{Finished, Play, Run},
};

#[derive(Resource)]
struct Recording {
    path: PathBuf,
    level: usize,
    replay: Replay,
}

pub(super) fn plugin(path: PathBuf, level: usize) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Recording { path: path.clone(), level, replay: default() })
            .add_systems(FixedUpdate, record.in_set(Tick).after(Prepare).before(Jump))
            .add_observer(|_: On<Play>, mut recording: If<ResMut<Recording>>| {
                recording.replay = default();
            })
            .add_observer(write);
    }
}

fn record(
    time: Res<Time>,
    mut recording: If<ResMut<Recording>>,
    intent: Single<&Intent, With<Player>>,
) {
    recording.replay.timestep = Some(time.delta());
    recording.replay.push(&intent);
}

fn write(_: On<Finished>, mut commands: Commands, run: Res<Run>, recording: If<Res<Recording>>) {
    let path = recording.path.display();
    if run.is_replay || run.level != recording.level {
        return;
    }
    if run.was_interrupted {
        return warn!(
            "{path} is not written, as a replay cannot hold a retry, skip, reload or saved game"
        );
    }
    match std::fs::write(&recording.path, recording.replay.to_string()) {
        Ok(()) => {
            info!("wrote {path}");
            commands.remove_resource::<Recording>();
        }
        Err(error) => error!("{path}: {error}"),
    }
}
