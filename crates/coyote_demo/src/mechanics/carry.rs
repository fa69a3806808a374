//! Grab picks up the crate in front of the player, and then throws it, or puts it down with down held.

use bevy::prelude::*;
use bevy_coyote::{Carrying, moves::ActionButton, prelude::*};

use crate::{
    cues::{Cue, Effect},
    player::Player,
};

const ARM: f32 = 12.0;
const THROW: Vec2 = vec2(130.0, 140.0);
const PUT_DOWN: Vec2 = vec2(90.0, 0.0);

pub(super) fn plugin(app: &mut App) {
    // Here it sees each press once, from the keys or from a replay.
    app.add_systems(FixedUpdate, grab.in_set(PlatformerSystems::MoveSolids));
}

fn grab(
    mut commands: Commands,
    space: SpatialQuery,
    player: Single<(Entity, &Intent, &Position, &Body, &Facing, Option<&Carrying>), With<Player>>,
    crates: Query<&Body, (With<Crate>, Without<CarriedBy>)>,
) {
    let (player, intent, position, body, facing, carrying) = *player;
    if !intent.pressed(ActionButton::GRAB) {
        return;
    }
    let ahead = |offset: Vec2| body.falls.to_world(offset * vec2(facing.sign(), 1.0));
    if let Some(&load) = carrying.and_then(|loads| loads.first()) {
        let velocity = ahead(if intent.movement().y < -0.5 { PUT_DOWN } else { THROW });
        commands.entity(load).remove::<CarriedBy>().queue(Launch::velocity(velocity));
        commands.write_message(Effect(Cue::Dash, position.0));
    } else if let Ok(direction) = Dir2::new(ahead(Vec2::X))
        && let Some(hit) = space.cast_ray(position.0, direction, ARM, default())
        && let Ok(load) = crates.get(hit.entity)
    {
        let overhead = CarriedBy::new(player, vec2(0.0, 0.5 * (body.size.y + load.size.y) + 4.0));
        if space.has_room_to_carry(hit.entity, &overhead) {
            commands.entity(hit.entity).insert(overhead);
            commands.write_message(Effect(Cue::Land, hit.position));
        }
    }
}
