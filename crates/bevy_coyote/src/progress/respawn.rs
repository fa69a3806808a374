//! Coming back to a checkpoint.

use bevy::prelude::*;

use crate::{
    body::{Body, state::BodyState},
    geometry::{cardinal::CardinalDir, tree::overlap},
    position::Stride,
    progress::{room::room_at, used::SaveId},
};

/// Sends a body back to its last [checkpoint](crate::Zone::Checkpoint), or else to where it
/// started. That happens when it touches a hazard, is crushed or stuck, or falls out of its
/// [`Room`](super::Room) into no other. It keeps what it has collected.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "checkpoint", alias = "death")]
pub struct Respawn {
    /// Where its centre comes back to. `None` takes the place where its next tick starts.
    pub position: Option<Vec2>,
    /// The way that it falls there.
    pub falls: CardinalDir,
    /// The checkpoint, if that has a name.
    pub checkpoint: Option<SaveId>,
    /// The last room that it was in.
    room: Option<Rect>,
}

impl Respawn {
    /// Comes back to this place, until it finds a checkpoint.
    pub fn at(position: Vec2, falls: CardinalDir) -> Self {
        Self { position: Some(position), falls, ..default() }
    }

    /// Call it once a tick, before anything else.
    pub(crate) fn start(&mut self, body: &Body, stride: &Stride) {
        if self.position.is_none() {
            (self.position, self.falls) = (Some(stride.from), body.falls);
        }
    }

    /// Whether a body has been lost in any way but by a hazard.
    pub(crate) fn is_lost(
        &mut self,
        (body, position, state): (&Body, Vec2, &BodyState),
        rooms: impl Iterator<Item = Rect> + Clone,
    ) -> bool {
        has_fallen_out(body, position, &mut self.room, rooms)
            || state.is_crushed()
            || state.is_stuck()
    }

    /// The room that it has left says nothing of the place that it goes to.
    pub(crate) fn leave_room(&mut self) {
        self.room = None;
    }
}

/// Whether a body has fallen out of its room, into no other. `room` is the last one that it was in,
/// and is brought up to date.
pub fn has_fallen_out(
    body: &Body,
    position: Vec2,
    room: &mut Option<Rect>,
    mut rooms: impl Iterator<Item = Rect> + Clone,
) -> bool {
    let own = Rect::from_center_size(position, body.world_size());
    let last = room.map(|room| ((), room));
    *room = room_at(position, rooms.clone().map(|room| ((), room)), last).map(|found| found.1);
    let is_below =
        |room: Rect| body.falls.rect_to_body(own).max.y < body.falls.rect_to_body(room).min.y;
    room.is_some_and(is_below) && !rooms.any(|room| overlap(room, own))
}
