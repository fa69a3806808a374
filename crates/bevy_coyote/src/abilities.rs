//! Moves that a game can lock and unlock.

use std::ops::{BitAnd, BitOr, Not};

use bevy::prelude::*;

use crate::{ParseNameError, parse::by_name};

/// The moves that a character has unlocked. Without this component, it has them all.
///
/// A move works when the tuning turns it on and the character has it.
///
/// ```
/// # use bevy_coyote::prelude::*;
/// let mut abilities = Abilities::ALL.without(Ability::Dash);
/// abilities.set(Ability::Dash, true);
///
/// let claws: Abilities = "wall_slide, wall_jump".parse()?;
/// let at_first = Abilities::ALL & !claws;
/// assert_eq!(at_first | claws, Abilities::ALL);
/// # Ok::<(), bevy_coyote::ParseNameError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default)]
pub struct Abilities(u32);

/// A move that [`Abilities`] can withhold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
pub enum Ability {
    /// Jumping in mid-air.
    AirJump,
    /// Sliding slowly down walls.
    WallSlide,
    /// Jumping off walls.
    WallJump,
    /// Dashing.
    Dash,
    /// Crouching.
    Crouch,
    /// Falling faster with down held.
    FastFall,
    /// Climbing ladders.
    Ladder,
    /// Grabbing ledges.
    LedgeGrab,
}

impl Ability {
    /// Every move that can be withheld.
    pub const ALL: &[Self] = &[
        Self::AirJump,
        Self::WallSlide,
        Self::WallJump,
        Self::Dash,
        Self::Crouch,
        Self::FastFall,
        Self::Ladder,
        Self::LedgeGrab,
    ];

    /// The name that files and the command line use, and that `parse` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::AirJump => "air_jump",
            Self::WallSlide => "wall_slide",
            Self::WallJump => "wall_jump",
            Self::Dash => "dash",
            Self::Crouch => "crouch",
            Self::FastFall => "fast_fall",
            Self::Ladder => "ladder",
            Self::LedgeGrab => "ledge_grab",
        }
    }
}

impl std::str::FromStr for Ability {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        by_name(name, Self::ALL, Self::name)
    }
}

impl Abilities {
    /// Every move.
    pub const ALL: Self = Self((1 << Ability::ALL.len()) - 1);
    /// Only running and jumping.
    pub const NONE: Self = Self(0);

    /// These and one more.
    #[must_use]
    pub const fn with(self, ability: Ability) -> Self {
        Self(self.0 | 1 << ability as u32)
    }

    /// These but for one.
    #[must_use]
    pub const fn without(self, ability: Ability) -> Self {
        Self(self.0 & !(1 << ability as u32))
    }

    /// Whether a move is unlocked.
    pub const fn has(self, ability: Ability) -> bool {
        self.0 & 1 << ability as u32 != 0
    }

    /// Unlocks or locks a move.
    pub const fn set(&mut self, ability: Ability, is_unlocked: bool) {
        *self = if is_unlocked { self.with(ability) } else { self.without(ability) };
    }
}

impl Default for Abilities {
    fn default() -> Self {
        Self::ALL
    }
}

/// Just the moves that are named, with commas or spaces between them.
impl std::str::FromStr for Abilities {
    type Err = ParseNameError;

    fn from_str(names: &str) -> Result<Self, ParseNameError> {
        let names = names.split(|c: char| c == ',' || c.is_whitespace());
        names
            .filter(|name| !name.is_empty())
            .try_fold(Self::NONE, |so_far, name| Ok(so_far.with(name.parse()?)))
    }
}

impl BitOr for Abilities {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Abilities {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Abilities {
    type Output = Self;

    fn not(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }
}
