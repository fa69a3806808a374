//! Gives the game's own moves to every tuning.

use bevy::prelude::*;

use crate::tuning::{DefaultTuning, Tuning, move_set::MoveSet};

pub(crate) fn has_game_moves(moves: Res<MoveSet>) -> bool {
    !(moves.tables.is_empty() && moves.buttons.is_empty())
}

/// A preset, or a tuning that the game has made, knows nothing of them.
pub(crate) fn add_game_moves(
    moves: Res<MoveSet>,
    default_tuning: ResMut<DefaultTuning>,
    mut tunings: Query<&mut Tuning>,
) {
    let default_tuning = default_tuning.map_unchanged(|tuning| &mut tuning.0);
    let complete = |mut tuning: Mut<Tuning>| {
        if (tuning.is_changed() || moves.is_changed()) && !tuning.moves.includes(&moves) {
            *tuning = tuning.clone().with_moves(&moves);
        }
    };
    complete(default_tuning);
    tunings.iter_mut().for_each(complete);
}
