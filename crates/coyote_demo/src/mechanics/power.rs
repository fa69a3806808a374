//! Pickups that unlock moves. The tuning has the moves on, and `Abilities` withholds them.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::Gives};
use bevy_coyote_levels::{LevelObject, SpawnedLevel};

use crate::{
    cues::{Announcement, Cue, Effect, Sheet},
    game::React,
    player::Player,
};

#[derive(Component)]
struct Power(Abilities);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_observer(withhold).add_systems(FixedUpdate, take.in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    let Some(object) = objects.get(added.entity).ok().filter(|object| object.class == "power")
    else {
        return;
    };
    let names = object.properties.text("unlocks").unwrap_or_default();
    match names.parse::<Abilities>() {
        Ok(moves) => {
            let look = Sheet::THINGS.look(if moves.has(Ability::Dash) { &[20] } else { &[21] });
            // This tells the panel's reach check what the pickup is for.
            let gives = Gives::new(names.split(','));
            commands.entity(added.entity).insert((Power(moves), gives, look));
        }
        Err(error) => error!("in `unlocks` of object {}, {error}", object.id),
    }
}

fn withhold(
    _: On<Add, Player>,
    level: Single<&SpawnedLevel>,
    powers: Query<&Power>,
    mut abilities: Single<&mut Abilities, With<Player>>,
) {
    **abilities = powers.iter().fold(level.abilities, |left, power| left & !power.0);
}

fn take(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    powers: Query<(&Power, &LevelObject)>,
    mut abilities: Single<&mut Abilities, With<Player>>,
) {
    for entry in entries.read() {
        let Ok((power, object)) = powers.get(entry.sensor) else { continue };
        **abilities = **abilities | power.0;
        commands.entity(entry.sensor).despawn();
        commands.write_message(Effect(Cue::Power, object.bounds.center()));
        if let Some(text) = object.properties.text("text") {
            commands.write_message(Announcement(text.to_owned()));
        }
    }
}
