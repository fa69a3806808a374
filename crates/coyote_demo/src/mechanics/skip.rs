//! N skips to the next checkpoint, where no best time or saved game is at stake.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_coyote::{KeyboardCaptured, prelude::*};
use bevy_coyote_levels::{Role, SpawnedLevel};

use crate::{
    player::{Player, Respawned},
    run::{Levels, Run, is_moving},
    stage::Current,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, skip.run_if(input_just_pressed(KeyCode::KeyN)).run_if(is_moving));
}

fn skip(
    mut commands: Commands,
    typing: Res<KeyboardCaptured>,
    levels: Res<Levels>,
    mut run: ResMut<Run>,
    room: Single<(&SpawnedLevel, &Transform), With<Current>>,
    player: Single<(Entity, &Position), With<Player>>,
) {
    let (level, corner) = (room.0, room.1.translation.xy());
    let (player, position, size) = (player.0, player.1.0 - corner, level.character_size);
    let flags = level.objects_with(Role::Checkpoint).map(|flag| flag.standing_position(size));
    let next = flags.filter(|place| place.x > position.x).min_by(|a, b| a.x.total_cmp(&b.x));
    if let Some(place) = next.or(level.spawn_position(size))
        && !(typing.0 || run.is_over || levels[run.level].is_timed || levels[run.level].is_saved)
    {
        run.was_interrupted = true;
        commands.entity(player).queue(Teleport::to(corner + place));
        commands.trigger(Respawned);
    }
}
