//! Stops the bodies whose rooms are not there.

use bevy::prelude::*;
use bevy_coyote::{Frozen, tuning::DefaultTuning};

use super::{
    explorer::Explorer,
    stream::{Traveller, from_corner},
    world_root::{SpawnedWorld, WorldRoot},
};

/// Marks a body whose [`Frozen`] is this crate's, and not the game's.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub(super) struct Held;

pub(super) fn hold_bodies(
    mut commands: Commands,
    worlds: Query<Option<&SpawnedWorld>, With<WorldRoot>>,
    bodies: Query<(Entity, Traveller, Option<&Explorer>, Has<Frozen>, Has<Held>)>,
    (time, tuning): (Res<Time>, Res<DefaultTuning>),
) {
    for (entity, body, explorer, is_frozen, is_held) in &bodies {
        let reach = body.reach(0.0, time.delta_secs(), &tuning.0);
        let lacks_room = |world: &SpawnedWorld| {
            let mut near = world.indices_near(from_corner(reach, world.origin()));
            near.any(|index| !world.live.spawned.contains_key(&index))
        };
        let must_wait = worlds.iter().any(|world| match explorer {
            Some(explorer) => world.is_none() || !explorer.has_started(),
            None => world.is_none_or(lacks_room),
        });
        if must_wait && !is_frozen {
            commands.entity(entity).try_insert((Frozen, Held));
        } else if !must_wait && is_held {
            commands.entity(entity).try_remove::<(Frozen, Held)>();
        }
    }
}
