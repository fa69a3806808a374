//! Lifts and boats. The level's `move_x`, `move_y` and `move_speed` have made each a `Shuttle`
//! already, so they need only a picture, and to start again when the player does.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{cues::Sheet, player::Respawned};

#[derive(Component)]
struct Lift;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_observer(start_again);
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    let Ok(object) = objects.get(added.entity) else { return };
    let sheet = match object.class.as_str() {
        "lift" => Sheet::LIFT,
        "boat" => Sheet::BOAT,
        _ => return,
    };
    commands.entity(added.entity).insert((Lift, sheet.look(&[0]).hanging(object.bounds.height())));
}

fn start_again(_: On<Respawned>, mut lifts: Query<&mut Shuttle, With<Lift>>) {
    lifts.iter_mut().for_each(|mut shuttle| shuttle.reset());
}
