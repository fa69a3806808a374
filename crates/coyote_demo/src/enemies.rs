//! A beetle that patrols, hurts from the side, and can be stomped.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{
    player::{PLAYER, Respawn},
    shapes::Paint,
};

/// As a share of the run speed.
const PACE: f32 = 0.25;

#[derive(Component)]
struct Enemy {
    heading: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (patrol.in_set(PlatformerSystems::Input), meet.after(PlatformerSystems::Tick)),
    );
}

pub fn enemy() -> impl Bundle {
    (
        Enemy { heading: -1.0 },
        Character,
        Body::new(28.0, 20.0),
        Sensor::body().detecting(PLAYER),
        Paint(Color::srgb(0.75, 0.3, 0.75)),
    )
}

fn patrol(space: SpatialQuery, mut enemies: Query<(Entity, &mut Enemy, &mut Intent)>) {
    for (entity, mut enemy, mut intent) in &mut enemies {
        if space.is_ledge_ahead(entity, enemy.heading) || space.is_wall_ahead(entity, enemy.heading)
        {
            enemy.heading = -enemy.heading;
        }
        intent.set_movement(vec2(PACE * enemy.heading, 0.0));
    }
}

fn meet(
    mut commands: Commands,
    mut touches: MessageReader<Entered>,
    enemies: Query<(), With<Enemy>>,
) {
    for touch in touches.read().filter(|touch| enemies.contains(touch.sensor)) {
        if touch.normal != Vec2::Y {
            commands.trigger(Respawn);
        } else {
            commands.entity(touch.body).queue(Launch::height(64.0).refilling());
            commands.entity(touch.sensor).try_despawn();
        }
    }
}
