//! A replay in place of the player's hands.

use std::path::Path;

use bevy::prelude::*;
use bevy_coyote::{Replay, prelude::*};

use crate::player::Player;

#[derive(Resource)]
struct Playback(std::vec::IntoIter<Intent>);

pub fn open(path: &Path) -> Result<Replay, String> {
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    Replay::from_text(std::fs::read(path).map_err(|error| in_file(&error))?)
        .map_err(|error| in_file(&error))
}

pub(super) fn plugin(replay: Replay) -> impl Plugin {
    move |app: &mut App| {
        if let Some(tick) = replay.tick {
            app.insert_resource(Time::<Fixed>::from_duration(tick));
        }
        let header = replay.clone();
        app.add_observer(move |added: On<Add, Player>, mut commands: Commands| {
            let mut player = commands.entity(added.entity);
            player.insert((header.abilities, header.facing));
            if let Some(start) = header.start {
                player.queue(Teleport::to(start)).insert(Velocity(header.velocity));
            }
        });
        app.insert_resource(Playback(replay.intents().collect::<Vec<_>>().into_iter()))
            .add_systems(FixedUpdate, press.in_set(PlatformerSystems::Input));
    }
}

/// When it runs out, the keys take over.
fn press(mut playback: ResMut<Playback>, mut intent: Single<&mut Intent, With<Player>>) {
    if let Some(next) = playback.0.next() {
        **intent = next;
    }
}
