//! Pickups that unlock moves. The tuning has the moves on, and `Abilities` withholds them.
//!
//! With `gives`, the kit does that. With `unlocks`, this file does, and the level keeps the game's own
//! rules for dying.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::Gives};
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Announcement, Cue, Effect, Sheet},
    player::Player,
    run::React,
    stage::Stage,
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
    let names = ["unlocks", "gives"].iter().find_map(|name| object.properties.text(name));
    let names = names.unwrap_or_default();
    match names.parse::<Abilities>() {
        Ok(moves) => {
            let look = Sheet::THINGS.look(if moves.has(Ability::Dash) { &[20] } else { &[21] });
            // This tells the panel's reach check what the pickup is for.
            let gives = Gives::new(names.split(','));
            commands.entity(added.entity).insert((Power(moves), gives, look));
        }
        Err(error) => error!("in the moves of object {}, {error}", object.id),
    }
}

fn withhold(
    _: On<Add, Player>,
    stage: Res<Stage>,
    powers: Query<&Power>,
    mut abilities: Single<&mut Abilities, With<Player>>,
) {
    if !stage.is_world {
        **abilities = powers.iter().fold(stage.start.abilities, |left, power| left & !power.0);
    }
}

fn take(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    powers: Query<(&Power, &LevelObject, &GlobalTransform)>,
    mut abilities: Single<&mut Abilities, With<Player>>,
) {
    for entry in entries.read() {
        let Ok((power, object, place)) = powers.get(entry.sensor) else { continue };
        **abilities = **abilities | power.0;
        commands.entity(entry.sensor).despawn();
        commands.write_message(Effect(Cue::Power, place.translation().xy()));
        if let Some(text) = object.properties.text("text") {
            commands.write_message(Announcement(text.to_owned()));
        }
    }
}
