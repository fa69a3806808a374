//! The two games that the program can be, with no window.

use bevy::prelude::*;
use bevy_coyote::{moves::MoveSet, prelude::*};
use bevy_coyote_levels::LevelPlugin;

use crate::{
    campaign, enemy, journal, mechanics, menu,
    own_level::{self, OwnLevel},
    playback, player, run, stage,
};

/// The five levels, the playground and the world.
pub fn campaign(app: &mut App) {
    app.add_plugins((frame(mechanics::moves()), campaign::plugin, journal::plugin))
        .add_plugins((enemy::plugin, mechanics::things));
}

/// A user's file plays with the built-in moves alone, as it does in `coyote check`.
pub fn own_level(own: OwnLevel) -> impl Plugin {
    move |app: &mut App| _ = app.add_plugins((frame(default()), own_level::plugin(own.clone())))
}

fn frame(moves: MoveSet) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((
            PlatformerPlugin::default().with_moves(moves.clone()),
            LevelPlugin::default(),
        ))
        .add_plugins((stage::plugin, run::plugin, player::plugin, playback::plugin))
        .add_plugins((mechanics::zones, menu::plugin));
    }
}
