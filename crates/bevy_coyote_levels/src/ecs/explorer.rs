//! The bodies that rooms are spawned for.

use bevy::prelude::*;
use bevy_coyote::{
    Abilities, Body, Teleport,
    moves::MoveSet,
    progress::{InRoom, Inventory, Respawn},
};

use super::world_root::SpawnedWorld;

/// Keeps the rooms near this body spawned, and lets it take pickups, open doors and use ways.
///
/// When a [`WorldRoot`](crate::WorldRoot)'s world starts, the body is put at its spawn, and loses
/// the moves that it has yet to find there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Inventory, InRoom, Abilities)]
#[doc(alias = "player", alias = "streaming")]
pub struct Explorer {
    /// How near a room must be, in tiles, from 1 to a million. Make it more than a camera shows to each
    /// side. A room is despawned at 1.5 times this distance.
    pub range: f32,
    keeps_place: bool,
    has_started: bool,
}

impl Default for Explorer {
    fn default() -> Self {
        Self::with_range(40.0)
    }
}

impl Explorer {
    /// An explorer that keeps the rooms within this many tiles spawned. The default is 40.
    pub const fn with_range(range: f32) -> Self {
        Self { range, keeps_place: false, has_started: false }
    }

    /// Starts where it is, and not at the spawn.
    #[must_use]
    pub const fn keeping_place(self) -> Self {
        Self { keeps_place: true, ..self }
    }

    /// Makes it start again in the next frame. It keeps what it has collected.
    pub fn restart(&mut self) {
        self.has_started = false;
    }

    pub(super) fn legal_range(&self) -> f32 {
        if self.range >= 1.0 { self.range.min(1e6) } else { 1.0 }
    }

    pub(crate) fn has_started(&self) -> bool {
        self.has_started
    }
}

/// The moves that pickups have given.
pub(crate) fn found_moves(inventory: &Inventory, moves: &MoveSet) -> Abilities {
    let found = moves.abilities().filter(|name| inventory.count(name) > 0);
    found.fold(Abilities::NONE, Abilities::with_move)
}

pub(super) fn start_explorers(
    mut commands: Commands,
    worlds: Query<&SpawnedWorld>,
    mut explorers: Query<(
        Entity,
        &mut Explorer,
        &mut Body,
        &mut Abilities,
        &Inventory,
        Option<&mut Respawn>,
    )>,
    moves: Option<Res<MoveSet>>,
) {
    let Some((world, room)) = worlds.iter().find_map(|world| Some((world, world.start_room()?)))
    else {
        return;
    };
    for (entity, mut explorer, mut body, mut abilities, inventory, respawn) in &mut explorers {
        if explorer.has_started {
            continue;
        }
        explorer.has_started = true;
        let found = moves.as_ref().map_or(Abilities::NONE, |moves| found_moves(inventory, moves));
        *abilities = *abilities & (world.abilities() | found);
        if !explorer.keeps_place {
            let (start, position) = room.start_for(*body);
            *body = start;
            commands.entity(entity).queue_silenced(Teleport::to(position + world.origin()));
            respawn.into_iter().for_each(|mut respawn| *respawn = default());
        }
    }
}
