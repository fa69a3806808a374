//! What happened to bodies in a tick.

use bevy::prelude::*;

use crate::{BodyState, ProblemKind, problem::Problems};

/// A character jumped.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The character.
    pub entity: Entity,
    /// What it jumped from.
    pub kind: JumpKind,
}

/// What a jump started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
pub enum JumpKind {
    /// A floor.
    Ground,
    /// The air, within coyote time of leaving a floor.
    Coyote,
    /// The air, using up an air jump.
    Air,
    /// A wall.
    Wall,
    /// A ladder.
    Ladder,
    /// Hanging from a ledge.
    Ledge,
}

/// A character began a dash.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dashed {
    /// The character.
    pub entity: Entity,
    /// A unit vector.
    pub direction: Vec2,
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
    /// The body.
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
pub struct Crushed {
    /// The body.
    pub entity: Entity,
    /// The moving solid.
    pub by: Entity,
}

/// What happened in one [`step`](crate::step). In an `App`, these become messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[non_exhaustive]
pub struct TickEvents {
    /// See [`Jumped`].
    pub jumped: Option<JumpKind>,
    /// See [`Dashed::direction`].
    pub dashed: Option<Vec2>,
    /// See [`Landed::speed`].
    pub landed: Option<f32>,
    /// See [`Crushed::by`].
    pub crushed_by: Option<Entity>,
    /// See [`ProblemKind::Stuck`].
    pub got_stuck: bool,
    /// See [`ProblemKind::NonFinite`].
    pub went_non_finite: bool,
}

pub(crate) fn write_messages(
    mut bodies: Query<(Entity, &mut BodyState)>,
    mut jumps: MessageWriter<Jumped>,
    mut dashes: MessageWriter<Dashed>,
    mut landings: MessageWriter<Landed>,
    mut crushes: MessageWriter<Crushed>,
    mut problems: Problems,
) {
    for (entity, mut state) in &mut bodies {
        if state.events == TickEvents::default() {
            continue;
        }
        let events = std::mem::take(&mut state.events);
        if let Some(kind) = events.jumped {
            jumps.write(Jumped { entity, kind });
        }
        if let Some(direction) = events.dashed {
            dashes.write(Dashed { entity, direction });
        }
        if let Some(speed) = events.landed {
            landings.write(Landed { entity, speed });
        }
        if let Some(by) = events.crushed_by {
            crushes.write(Crushed { entity, by });
        }
        if events.got_stuck {
            problems.report(entity, ProblemKind::Stuck);
        }
        if events.went_non_finite {
            problems.report(entity, ProblemKind::NonFinite);
        }
    }
}
