//! One file for each thing in a level. Each finds its objects by their class or their zone, and none
//! imports another.

mod blocks;
mod carry;
mod chaser;
mod checkpoint;
mod cling;
mod coin;
mod crates;
mod crumble;
mod door;
mod drone;
mod goal;
mod hazard;
mod lift;
mod power;
mod skip;
mod spring;
mod vulture;
mod walker;

use bevy::prelude::*;
use bevy_coyote::{moves::MoveSet, prelude::*};

use crate::player::PLAYER;

/// What any level may have.
pub(super) fn zones(app: &mut App) {
    app.add_plugins((checkpoint::plugin, coin::plugin, goal::plugin, hazard::plugin))
        .add_plugins((skip::plugin, spring::plugin))
        .add_observer(notice_only_the_player);
}

/// What only the game's own levels have.
pub(super) fn things(app: &mut App) {
    app.add_plugins((
        blocks::plugin,
        carry::plugin,
        chaser::plugin,
        crates::plugin,
        crumble::plugin,
    ))
    .add_plugins((door::plugin, drone::plugin, lift::plugin, power::plugin))
    .add_plugins((vulture::plugin, walker::plugin));
}

/// The game's own moves.
pub fn moves() -> MoveSet {
    MoveSet::default().with::<cling::Cling>().expect("its name is free, and its defaults are legal")
}

/// Or a beetle would take coins, and be thrown by springs.
fn notice_only_the_player(added: On<Add, Zone>, mut zones: Query<&mut Sensor>) {
    if let Ok(mut sensor) = zones.get_mut(added.entity) {
        sensor.detects = PLAYER;
    }
}
