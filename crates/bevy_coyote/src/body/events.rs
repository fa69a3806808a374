//! What happened to a body in a tick.

use bevy::prelude::*;

use crate::{geometry::cardinal::CardinalDir, symbol::SymbolSet};

/// What happened in one [`step`](crate::step). In an `App`, these become messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TickEvents {
    /// What it jumped from, if it jumped. See [`Jumped`](crate::Jumped).
    pub jumped: Option<JumpKind>,
    /// The [direction](crate::Dashed::direction) of a dash that began.
    pub dashed: Option<Vec2>,
    /// The [speed](crate::Landed::speed) of its fall, if it landed.
    pub landed: Option<f32>,
    /// The moving solid that [crushed](crate::Crushed) it, if one did.
    pub crushed_by: Option<Entity>,
    /// The carrier that [dropped](crate::Dropped) it, if one did.
    pub dropped_by: Option<Entity>,
    /// Whether it became [stuck](crate::ProblemKind::Stuck) inside a solid.
    pub got_stuck: bool,
    /// Whether its motion became [NaN or infinite](crate::ProblemKind::NonFinite).
    pub went_non_finite: bool,
    /// The way that it fell before this tick turned it.
    #[reflect(default)]
    pub(crate) turned_from: Option<CardinalDir>,
    pub(crate) announced: SymbolSet,
}

impl TickEvents {
    /// The names of the moves that [announced](crate::MoveUsed) themselves, in alphabetical order.
    pub fn moves_used(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.announced.iter()
    }
}

/// What a jump started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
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
    /// The surface of water.
    Water,
    /// A floor, at the end of a ground pound.
    Rebound,
    /// Whatever a game's own move offered.
    Custom,
}
