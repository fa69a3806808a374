//! One file for each thing in a level. Each finds its objects by their class or their zone.

mod blocks;
mod checkpoint;
mod coin;
mod crates;
mod crumble;
mod drone;
mod enemy;
mod goal;
mod hazard;
mod lift;
mod power;
mod skip;
mod spring;
mod vulture;
mod walker;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::player::PLAYER;

/// What any level may have.
pub(super) fn zones(app: &mut App) {
    app.add_plugins((checkpoint::plugin, coin::plugin, goal::plugin, hazard::plugin))
        .add_plugins((skip::plugin, spring::plugin))
        .add_observer(notice_only_the_player);
}

/// What only the game's own levels have.
pub(super) fn things(app: &mut App) {
    app.add_plugins((blocks::plugin, crates::plugin, crumble::plugin, drone::plugin))
        .add_plugins((enemy::plugin, lift::plugin, power::plugin, vulture::plugin, walker::plugin));
}

pub fn gives_coin(object: &LevelObject) -> bool {
    coin::is_coin(object) || object.class == "bonus"
}

/// Or a beetle would take coins, and be thrown by springs.
fn notice_only_the_player(added: On<Add, Zone>, mut zones: Query<&mut Sensor>) {
    if let Ok(mut sensor) = zones.get_mut(added.entity) {
        sensor.detects = PLAYER;
    }
}
