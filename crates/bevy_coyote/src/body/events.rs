//! What happened to a body in a tick.

use bevy::prelude::*;

use crate::{geometry::cardinal::CardinalDir, symbol::SymbolSet};

/// What happened in one [`step`](crate::step). In an `App`, these become messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TickEvents {
    /// See [`Jumped`](crate::Jumped).
    pub jumped: Option<JumpKind>,
    /// See [`Dashed::direction`](crate::Dashed::direction).
    pub dashed: Option<Vec2>,
    /// See [`Landed::speed`](crate::Landed::speed).
    pub landed: Option<f32>,
    /// See [`Crushed::by`](crate::Crushed::by).
    pub crushed_by: Option<Entity>,
    /// See [`Dropped::carrier`](crate::Dropped::carrier).
    pub dropped_by: Option<Entity>,
    /// See [`ProblemKind::Stuck`](crate::ProblemKind::Stuck).
    pub got_stuck: bool,
    /// See [`ProblemKind::NonFinite`](crate::ProblemKind::NonFinite).
    pub went_non_finite: bool,
    /// The way that it fell before this tick turned it.
    #[reflect(default)]
    pub(crate) turned_from: Option<CardinalDir>,
    pub(crate) announced: SymbolSet,
}

impl TickEvents {
    /// See [`MoveUsed::name`](crate::MoveUsed::name). They are in alphabetical order.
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
