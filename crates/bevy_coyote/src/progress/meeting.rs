//! What a zone does to a body that has an inventory, or that respawns.

use bevy::prelude::*;

use crate::{
    body::Body,
    geometry::{cardinal::CardinalDir, swept_box::Crossing},
    progress::{respawn::Respawn, used::SaveId},
    sense::zone::Zone,
};

pub(crate) enum Meeting {
    Take,
    /// Ends the body's tick. The zones that are further along its path do not count.
    Leave(Departure),
}

#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub to: Vec2,
    pub falls: CardinalDir,
    pub is_respawn: bool,
}

impl Departure {
    pub fn respawn(respawn: &mut Respawn) -> Option<Self> {
        respawn.leave_room();
        Some(Self { to: respawn.position?, falls: respawn.falls, is_respawn: true })
    }
}

/// `body` is at the size that it would arrive with.
pub(crate) fn meet(
    (zone, id): (Zone, Option<&SaveId>),
    crossing: &Crossing,
    body: &Body,
    has_inventory: bool,
    respawn: Option<&mut Respawn>,
) -> Option<Meeting> {
    crossing.normal?;
    let centre = crossing.sensor.to;
    match (zone, respawn) {
        (Zone::Pickup, _) if has_inventory => Some(Meeting::Take),
        // A body that has just arrived in a way must leave it before it can take it.
        (Zone::Way { to }, respawn) if has_inventory && crossing.starts_outside => {
            respawn.into_iter().for_each(Respawn::leave_room);
            let to = body.standing_in(Rect { min: centre + to.min, max: centre + to.max });
            Some(Meeting::Leave(Departure { to, falls: body.falls, is_respawn: false }))
        }
        (Zone::Hazard, Some(respawn)) => Departure::respawn(respawn).map(Meeting::Leave),
        (Zone::Checkpoint, Some(respawn)) => {
            let area = Rect::from_center_size(centre, crossing.sensor.size);
            (respawn.position, respawn.falls) = (Some(body.standing_in(area)), body.falls);
            if respawn.checkpoint.as_ref() != id {
                respawn.checkpoint = id.cloned();
            }
            None
        }
        _ => None,
    }
}
