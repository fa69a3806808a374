//! Flags that the player comes back to.

use bevy::prelude::*;
use bevy_coyote::{
    prelude::*,
    progress::{Respawn, SaveId},
};
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Look, Sheet},
    player::Player,
    run::React,
    stage::{Corners, Stage},
};

#[derive(Component)]
struct Checkpoint {
    is_lit: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(
        FixedUpdate,
        ((heighten, light_saved).in_set(PlatformerSystems::Input), reach.in_set(React)),
    );
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && object.zone == Some(Zone::Checkpoint)
    {
        commands.entity(added.entity).insert((Checkpoint { is_lit: false }, look(object, false)));
    }
}

/// A flag is taller than it looks, so that it is not jumped over.
fn heighten(
    stage: If<Res<Stage>>,
    mut flags: Query<(&LevelObject, &mut Sensor), Added<Checkpoint>>,
) {
    for (object, mut sensor) in flags.iter_mut().filter(|_| !stage.has_kit_rules()) {
        sensor.size = Some(object.bounds.size() * vec2(1.0, 3.0));
    }
}

/// The checkpoint of a saved game, or of a room that has come back.
fn light_saved(
    mut commands: Commands,
    respawn: Single<&Respawn, With<Player>>,
    mut flags: Query<(Entity, &mut Checkpoint, &SaveId, &LevelObject)>,
) {
    for (entity, mut flag, id, object) in &mut flags {
        if !flag.is_lit && respawn.checkpoint.as_ref() == Some(id) {
            flag.is_lit = true;
            commands.entity(entity).insert(look(object, true));
        }
    }
}

fn look(object: &LevelObject, is_lit: bool) -> Look {
    let frames: &[usize] = if is_lit { &[1, 2] } else { &[0] };
    Sheet::FLAG.look(frames).at_rate(5.0).standing(object.bounds.height())
}

fn reach(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    mut flags: Query<(&mut Checkpoint, &LevelObject)>,
    corners: Corners,
    stage: If<Res<Stage>>,
    player: Single<(&mut Player, &Body)>,
) {
    let (mut player, &(mut body)) = player.into_inner();
    for entry in entries.read() {
        let Ok((mut flag, object)) = flags.get_mut(entry.sensor) else { continue };
        let corner = corners.of(entry.sensor);
        // By the level's size for it, as the player may be crouching.
        body.size = stage.start.character_size;
        (player.respawn_at, player.respawn_falls) =
            (corner + object.standing_position_for(&body), body.falls);
        if !flag.is_lit {
            flag.is_lit = true;
            commands.entity(entry.sensor).insert(look(object, true));
            commands.write_message(Effect(Cue::Checkpoint, corner + object.bounds.center()));
        }
    }
}
