//! What all enemies share: from above they are stomped, and from any other side they hurt.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{
    cues::{Cue, Effect},
    player::{Hurt, Player},
    run::React,
};

const BOUNCE: Launch = Launch::height(48.0).refilling();

/// Give it a `Sensor` that detects the player.
#[derive(Component)]
pub struct Enemy {
    pub can_be_stomped: bool,
}

#[derive(EntityEvent)]
pub struct Stomped(pub Entity);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, meet.in_set(React));
}

fn meet(
    mut commands: Commands,
    mut touches: MessageReader<Entered>,
    enemies: Query<(&Enemy, &Position)>,
    player: Single<(&Position, &Body), With<Player>>,
) {
    let (position, body) = *player;
    let feet = position.y - 0.5 * body.size.y;
    for touch in touches.read() {
        let Ok((enemy, place)) = enemies.get(touch.sensor) else { continue };
        // Clipping its upper half from the side counts too, which feels fair.
        if enemy.can_be_stomped && (touch.normal == Vec2::Y || feet > place.y) {
            commands.entity(touch.body).queue(BOUNCE);
            commands.write_message(Effect(Cue::Stomp, place.0));
            commands.trigger(Stomped(touch.sensor));
        } else {
            commands.trigger(Hurt);
        }
    }
}
