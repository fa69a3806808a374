//! Thorns, water, being crushed, and falling out of the level.

use bevy::prelude::*;
use bevy_coyote::{
    prelude::*,
    progress::{InRoom, Respawn, Rooms},
};

use crate::{
    player::{Hurt, Player},
    run::React,
    stage::Stage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, harm.in_set(React));
}

fn harm(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    mut crushes: MessageReader<Crushed>,
    zones: Query<&Zone>,
    (rooms, stage): (Rooms, Option<Res<Stage>>),
    player: Single<(Entity, &Position, &Body, &InRoom), (With<Player>, Without<Respawn>)>,
) {
    let (player, position, body, room) = *player;
    let bottom = match stage.filter(|stage| stage.is_recording()) {
        Some(stage) => stage.bottom(),
        None => room.and_then(|room| rooms.bounds(room)).map_or(0.0, |room| room.min.y),
    };
    let touches = entries.read().filter(|entry| zones.get(entry.sensor) == Ok(&Zone::Hazard));
    let crushes = crushes.read().filter(|crush| crush.entity == player);
    if touches.count() + crushes.count() > 0 || position.y < bottom - body.size.y {
        commands.trigger(Hurt);
    }
}
