//! The den that ends a level.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Sheet},
    run::{Finished, React, Run},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, reach.in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && object.zone == Some(Zone::Goal)
    {
        let look = Sheet::DEN.look(&[0]).standing(object.bounds.height());
        commands.entity(added.entity).insert(look);
    }
}

fn reach(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    zones: Query<(&Zone, &GlobalTransform)>,
    mut run: ResMut<Run>,
) {
    for entry in entries.read() {
        if let (Ok((Zone::Goal, place)), false) = (zones.get(entry.sensor), run.is_over) {
            run.is_over = true;
            commands.trigger(Finished);
            commands.entity(entry.body).remove::<PlayerControls>();
            commands.write_message(Effect(Cue::Goal, place.translation().xy()));
        }
    }
}
