//! A replay in place of the player's hands.

use std::{io::Read, path::Path};

use bevy::prelude::*;
use bevy_coyote::{Replay, prelude::*};

use crate::{
    player::Player,
    run::{Finished, Play},
    stage::Stage,
};

/// It is gone when the presses run out, and then the keys take over.
#[derive(Resource)]
pub struct Playback {
    /// Until its header has been applied.
    header: Option<Replay>,
    presses: std::vec::IntoIter<Intent>,
}

pub fn open(path: &Path) -> Result<Replay, String> {
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let mut bytes = Vec::new();
    let enough = Replay::MAX_FILE_BYTES as u64 + 4;
    let read = std::fs::File::open(path).and_then(|file| file.take(enough).read_to_end(&mut bytes));
    read.map_err(|error| in_file(&error))?;
    Replay::from_text(bytes).map_err(|error| in_file(&error))
}

pub(super) fn plugin(app: &mut App) {
    let play_back = (set_the_scene, press).chain().run_if(resource_exists::<Playback>);
    app.add_systems(FixedUpdate, play_back.in_set(PlatformerSystems::Input))
        .add_observer(load)
        .add_observer(|_: On<Finished>, mut commands: Commands| {
            commands.remove_resource::<Playback>();
        });
}

fn load(play: On<Play>, mut commands: Commands, mut clock: ResMut<Time<Fixed>>) {
    let tick = play.replay.as_ref().and_then(|replay| replay.timestep);
    clock.set_timestep(tick.unwrap_or(Time::<Fixed>::default().timestep()));
    match play.replay.clone() {
        Some(replay) => {
            let presses = replay.intents().collect::<Vec<_>>().into_iter();
            commands.insert_resource(Playback { header: Some(replay), presses });
        }
        None => commands.remove_resource::<Playback>(),
    }
}

fn set_the_scene(
    mut commands: Commands,
    time: Res<Time>,
    mut playback: ResMut<Playback>,
    stage: If<Res<Stage>>,
    player: Single<(Entity, &mut Player, &mut Body, &mut Abilities)>,
    mut shuttles: Query<(&mut Shuttle, &mut Position)>,
    mut turnings: Query<&mut Turning>,
) {
    let Some(header) = playback.header.take() else { return };
    let (player, mut own, mut body, mut abilities) = player.into_inner();
    (body.size, body.falls) =
        (header.size.unwrap_or(body.size), header.falls.unwrap_or(body.falls));
    // One that starts part of the way in may have found the level's powers already.
    *abilities = header.abilities
        & if header.elapsed_ticks > 0 { stage.start.abilities } else { *abilities };
    if let Some(start) = header.start {
        commands.entity(player).queue(Teleport::to(start));
        if stage.is_recording() {
            (own.respawn_at, own.respawn_falls) = (start, body.falls);
        }
    }
    commands.entity(player).insert((Velocity(header.velocity), header.facing));
    for mut turning in &mut turnings {
        (0..header.elapsed_ticks).for_each(|_| turning.advance(time.delta()));
    }
    for (mut shuttle, mut position) in &mut shuttles {
        for _ in 0..header.elapsed_ticks {
            position.0 = shuttle.advance(position.0, time.delta());
        }
    }
}

fn press(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    mut clock: ResMut<Time<Fixed>>,
    player: Single<(&mut Intent, &mut PlayerControls), With<Player>>,
) {
    let ((mut intent, mut controls), next) = (player.into_inner(), playback.presses.next());
    // A replay's directions are the body's own, so they must not be turned when its gravity is.
    controls.is_body_relative = next.is_some();
    *intent = next.unwrap_or_else(|| {
        commands.remove_resource::<Playback>();
        clock.set_timestep(Time::<Fixed>::default().timestep());
        Intent::default()
    });
}
