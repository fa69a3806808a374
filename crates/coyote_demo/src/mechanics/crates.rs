//! Crates to push. `Crate` does that; this brings back one that is lost or stuck.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::Rooms};
use bevy_coyote_levels::LevelObject;

use crate::{cues::Sheet, player::Respawned, run::React, stage::Corners};

/// Narrower than a tile, so that it drops into a hole of one.
const SIZE: Vec2 = vec2(14.0, 16.0);

#[derive(Component)]
struct Home(Vec2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make)
        .add_observer(send_all_home)
        .add_systems(FixedUpdate, rescue.in_set(React));
}

fn make(
    added: On<Add, LevelObject>,
    mut commands: Commands,
    objects: Query<&LevelObject>,
    corners: Corners,
) {
    if let Ok(object) = objects.get(added.entity)
        && object.class == "crate"
    {
        let home = Home(corners.of(added.entity) + object.standing_position(SIZE));
        let body = (Crate, Body::new(SIZE.x, SIZE.y));
        commands.entity(added.entity).insert((
            Name::new("Crate"),
            body,
            home,
            Sheet::THINGS.look(&[7]),
        ));
    }
}

fn send_home(commands: &mut Commands, entity: Entity, home: &Home) {
    let upright = Body::new(SIZE.x, SIZE.y);
    commands.entity(entity).remove::<CarriedBy>().insert(upright).queue(Teleport::to(home.0));
}

fn send_all_home(_: On<Respawned>, mut commands: Commands, crates: Query<(Entity, &Home)>) {
    crates.iter().for_each(|(entity, home)| send_home(&mut commands, entity, home));
}

fn rescue(mut commands: Commands, rooms: Rooms, crates: Query<(Entity, &Home, &Position)>) {
    let bottom = rooms.iter().map(|(_, room)| room.min.y).fold(0.0, f32::min);
    for (entity, home, _) in crates.iter().filter(|(.., position)| position.y < bottom - SIZE.y) {
        send_home(&mut commands, entity, home);
    }
}
