//! Springs. `Zone::Spring` throws by itself, so this is only the show.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Look, Sheet},
    run::React,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, stretch.in_set(React));
}

fn look(object: &LevelObject, frames: &'static [usize]) -> Option<Look> {
    let is_spring = matches!(object.zone, Some(Zone::Spring { .. }));
    is_spring.then(|| Sheet::THINGS.look(frames).once().standing(object.bounds.height()))
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Some(look) = objects.get(added.entity).ok().and_then(|object| look(object, &[12])) {
        commands.entity(added.entity).insert(look);
    }
}

fn stretch(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    objects: Query<(&LevelObject, &GlobalTransform)>,
) {
    for entry in entries.read() {
        if let Ok((object, place)) = objects.get(entry.sensor)
            && let Some(look) = look(object, &[13, 13, 12])
        {
            commands.entity(entry.sensor).insert(look);
            commands.write_message(Effect(Cue::Spring, place.translation().xy()));
        }
    }
}
