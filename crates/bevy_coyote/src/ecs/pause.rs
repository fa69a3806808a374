//! Noticing a pause, whether the game stops virtual time or skips the tick's parent set.

use bevy::prelude::*;

/// Whether the game skipped [`PlatformerSystems::Tick`](crate::PlatformerSystems::Tick) the last
/// time that its schedule ran.
#[derive(Resource, Default)]
pub(crate) struct TickSkipped(pub bool);

pub(crate) fn assume_skipped(mut skipped: ResMut<TickSkipped>) {
    skipped.0 = true;
}

pub(crate) fn note_tick(mut skipped: ResMut<TickSkipped>) {
    skipped.0 = false;
}

pub(crate) fn is_paused(skipped: Res<TickSkipped>, time: Res<Time<Virtual>>) -> bool {
    skipped.0 || time.is_paused() || time.was_paused()
}
