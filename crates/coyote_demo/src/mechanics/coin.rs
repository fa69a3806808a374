//! Coins to collect.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Sheet},
    run::{React, Run},
    stage::is_coin,
};

#[derive(Component)]
struct Coin;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, collect.in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if objects.get(added.entity).is_ok_and(is_coin) {
        commands.entity(added.entity).insert((Coin, Sheet::THINGS.look(&[0, 1, 2, 3])));
    }
}

fn collect(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    coins: Query<&GlobalTransform, With<Coin>>,
    mut run: ResMut<Run>,
) {
    for entry in entries.read() {
        if let Ok(place) = coins.get(entry.sensor) {
            run.coins += 1;
            commands.entity(entry.sensor).despawn();
            commands.write_message(Effect(Cue::Coin, place.translation().xy()));
        }
    }
}
