//! Starting from nothing.

use bevy::prelude::*;
use bevy_coyote::{
    Abilities,
    moves::MoveSet,
    progress::{Inventory, Progress},
};

use super::restore::Waiting;
use crate::{Explorer, ecs::explorer::found_moves};

/// A command that forgets all progress, and any loaded game that still waits for its world. Each
/// body loses its items and the moves that it found, and each [`Explorer`] starts again, with the
/// moves that its world starts with. No file is changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct NewGame;

impl Command for NewGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.remove_resource::<Waiting>();
        world.insert_resource(Progress::default());
        let moves = world.get_resource::<MoveSet>().cloned().unwrap_or_default();
        let mut players =
            world.query::<(&mut Inventory, Option<&mut Abilities>, Option<&mut Explorer>)>();
        for (mut inventory, abilities, explorer) in players.iter_mut(world) {
            let found = found_moves(&std::mem::take(&mut *inventory), &moves);
            if let Some(mut own) = abilities {
                *own = if explorer.is_some() { Abilities::ALL } else { *own } & !found;
            }
            explorer.into_iter().for_each(|mut explorer| explorer.restart());
        }
    }
}
