//! Keys, gates and burrows. Their `gives`, `needs` and `leads_to` make them work, so this is only the show.

use bevy::prelude::*;
use bevy_coyote::progress::{Collected, Opened};
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Announcement, Cue, Effect, Sheet},
    run::React,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, celebrate.in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    let look = match objects.get(added.entity).map(|object| object.class.as_str()) {
        Ok("key") => Sheet::THINGS.look(&[37]),
        Ok("burrow") => Sheet::THINGS.look(&[38]),
        Ok("gate") => Sheet::GATE.look(&[0]),
        _ => return,
    };
    commands.entity(added.entity).insert(look);
}

fn celebrate(
    mut commands: Commands,
    mut taken: MessageReader<Collected>,
    mut opened: MessageReader<Opened>,
    objects: Query<(&LevelObject, &GlobalTransform)>,
) {
    let keys = objects.iter_many(taken.read().map(|taken| taken.pickup));
    for (key, place) in keys.filter(|(object, _)| object.class == "key") {
        commands.write_message(Effect(Cue::Power, place.translation().xy()));
        if let Some(text) = key.properties.text("text") {
            commands.write_message(Announcement(text.to_owned()));
        }
    }
    for (_, place) in objects.iter_many(opened.read().map(|opened| opened.door)) {
        commands.write_message(Effect(Cue::Door, place.translation().xy()));
    }
}
