//! What happened to bodies in a tick.

use bevy::prelude::*;

use crate::{
    body::{
        Body, Grounded, Velocity,
        events::{JumpKind, TickEvents},
        state::BodyState,
    },
    character::{MovementState, definition::Move, state::CharacterState},
    ecs::problem::{ProblemKind, Problems},
    tick::parallel,
};

/// A character jumped.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The character that jumped.
    pub entity: Entity,
    /// What it jumped from.
    pub kind: JumpKind,
}

/// A character began a dash.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dashed {
    /// The character that dashed.
    pub entity: Entity,
    /// A unit vector, along the world's axes.
    pub direction: Vec2,
}

/// A move [announced](crate::moves::Mover::announce) itself. The ground pound does so as it starts.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveUsed {
    /// The character that used the move.
    pub entity: Entity,
    /// The move's [`NAME`](crate::moves::Move::NAME).
    pub name: &'static str,
}

impl MoveUsed {
    /// Whether it is about this move.
    pub fn is<M: Move>(&self) -> bool {
        self.name == M::NAME
    }
}

/// A body became grounded.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn fall_damage(mut landings: MessageReader<Landed>) {
///     for landing in landings.read().filter(|landing| landing.speed > 800.0) {
///         info!("{} is hurt", landing.entity);
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// The body that landed.
    pub entity: Entity,
    /// How fast it was falling, relative to the floor. It is zero for a body that was put there.
    pub speed: f32,
}

/// A moving solid squeezed a body against another solid.
///
/// The body stays where it is, overlapping the moving one, and can still move across the squeeze.
/// The game decides what else happens to it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "squish")]
pub struct Crushed {
    /// The body that was squeezed.
    pub entity: Entity,
    /// The moving solid.
    pub by: Entity,
}

/// A body had no room for its load, and [`CarriedBy`](crate::CarriedBy) has been removed from that
/// load. It stays in the last place where it fitted. Loads that carry each other in a loop are
/// dropped too.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dropped {
    /// The body that was being carried.
    pub entity: Entity,
    /// What carried it.
    pub carrier: Entity,
}

pub(crate) fn write_messages(
    mut bodies: Query<(Entity, &mut BodyState)>,
    mut jumps: MessageWriter<Jumped>,
    mut dashes: MessageWriter<Dashed>,
    mut moves: MessageWriter<MoveUsed>,
    mut landings: MessageWriter<Landed>,
    (mut crushes, mut drops): (MessageWriter<Crushed>, MessageWriter<Dropped>),
    mut problems: Problems,
) {
    // This is quicker than a `for` loop, as it goes table by table.
    let eventful = bodies.iter_mut().filter(|(_, state)| state.events != TickEvents::default());
    eventful.for_each(|(entity, mut state)| {
        let events = std::mem::take(&mut state.events);
        if let Some(kind) = events.jumped {
            jumps.write(Jumped { entity, kind });
        }
        if let Some(direction) = events.dashed {
            dashes.write(Dashed { entity, direction });
        }
        moves.write_batch(events.moves_used().map(|name| MoveUsed { entity, name }));
        if let Some(speed) = events.landed {
            landings.write(Landed { entity, speed });
        }
        if let Some(by) = events.crushed_by {
            crushes.write(Crushed { entity, by });
        }
        if let Some(carrier) = events.dropped_by {
            drops.write(Dropped { entity, carrier });
        }
        if events.got_stuck {
            problems.report(entity, ProblemKind::Stuck);
        }
        if events.went_non_finite {
            problems.report(entity, ProblemKind::NonFinite);
        }
    });
}

pub(crate) fn update_movement_states(
    mut characters: Query<(&mut MovementState, &CharacterState, &Body, &Velocity, &Grounded)>,
) {
    parallel::for_each(&mut characters, |(mut state, character, body, velocity, grounded)| {
        state.set_if_neq(character.movement_state(body.falls.to_body(velocity.0), grounded));
    });
}
