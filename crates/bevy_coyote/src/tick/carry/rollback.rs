//! Takes back a drop that a rollback has undone. A game that never changes `CarriedBy` does not
//! save it, so nothing else would.

use bevy::prelude::*;

use crate::body::{carry::CarriedBy, state::BodyState};

/// What the plugin took from a load that had no room. This is not rolled back.
#[derive(Component)]
pub(crate) struct LostHold {
    link: CarriedBy,
    pick_ups: u8,
}

impl LostHold {
    pub fn new(link: &CarriedBy, state: &BodyState) -> Self {
        Self { link: link.clone(), pick_ups: state.pick_ups }
    }
}

pub(crate) fn restore_holds(
    mut commands: Commands,
    loads: Query<(Entity, &LostHold, &BodyState, Has<CarriedBy>)>,
    carriers: Query<()>,
) {
    for (entity, lost, state, is_carried) in &loads {
        let is_before_the_drop = state.carrier_at.is_some() && state.pick_ups == lost.pick_ups;
        if is_carried || !carriers.contains(lost.link.carrier) {
            commands.entity(entity).try_remove::<LostHold>();
        } else if is_before_the_drop {
            commands.entity(entity).try_insert(lost.link.clone()).try_remove::<LostHold>();
        }
    }
}
