//! Crates to push. `Crate` does that; this brings back one that is lost or stuck.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{cues::Sheet, game::React, player::Respawned};

/// Narrower than a tile, so that it drops into a hole of one.
pub const SIZE: Vec2 = vec2(14.0, 16.0);

#[derive(Component)]
struct Home(Vec2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make)
        .add_observer(send_all_home)
        .add_systems(FixedUpdate, rescue.in_set(React));
}

pub fn wooden_crate() -> impl Bundle {
    (Name::new("Crate"), Crate, Body::new(SIZE.x, SIZE.y), Sheet::THINGS.look(&[7]))
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && object.class == "crate"
    {
        commands
            .entity(added.entity)
            .insert((wooden_crate(), Home(object.standing_position(SIZE))));
    }
}

fn send_all_home(_: On<Respawned>, mut commands: Commands, crates: Query<(Entity, &Home)>) {
    for (entity, home) in &crates {
        commands.entity(entity).queue(Teleport::to(home.0));
    }
}

fn rescue(mut commands: Commands, crates: Query<(Entity, &Home, &Position)>) {
    for (entity, home, _) in crates.iter().filter(|(.., position)| position.y < -SIZE.y) {
        commands.entity(entity).queue(Teleport::to(home.0));
    }
}
