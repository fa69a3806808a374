//! Moves that a game can lock and unlock.

use std::{
    hash::{Hash, Hasher},
    ops::{BitAnd, BitOr, Not},
};

use bevy::prelude::*;

use crate::{
    parse::{ParseNameError, by_name},
    symbol::SymbolSet,
    tuning::move_set::MoveSet,
};

/// The moves that a character has unlocked. Without this component, it has them all.
///
/// A move works when the tuning turns it on and the character has it. A game's own move is locked
/// by its name, with [`Abilities::without_move`]. Two sets are equal if they agree on each
/// [`Ability`], and name the same moves of the game's own.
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
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "unlock", alias = "metroidvania")]
pub struct Abilities {
    built_in: u32,
    /// Its sign says whether it has the game's own moves, but for the exceptions. With no
    /// exceptions it is a zero, so that `==` ignores it: every `Ability` together must equal `ALL`.
    /// A written `PartialEq` could do that too, but then the constants could not be patterns in a
    /// `match`.
    others: f32,
    exceptions: SymbolSet,
}

/// A built-in move that [`Abilities`] can withhold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ability {
    /// Another jump before landing, up to `jump.air_jumps` times.
    #[doc(alias = "DoubleJump")]
    AirJump,
    /// A slower fall, while the character steers into a wall.
    WallSlide,
    /// A jump up and away from a wall, when jump is pressed beside it.
    WallJump,
    /// A burst of speed in a straight line, when dash is pressed.
    Dash,
    /// A shorter body, while down is held on a floor.
    Crouch,
    /// Falling faster with down held.
    FastFall,
    /// Climbing, with up or down held at a ladder.
    Ladder,
    /// Hanging from the top of a wall that the character steers into.
    LedgeGrab,
    /// A faster run, while sprint is held.
    Sprint,
    /// A slow fall, while jump is held.
    Glide,
    /// Holding on to a wall and climbing it, while grab is held and stamina lasts.
    WallClimb,
    /// A fast drop straight down, when jump is pressed in the air with down held.
    GroundPound,
    /// Steering up and down in a water zone.
    Swim,
}

impl Ability {
    /// Every built-in move that can be withheld.
    pub const ALL: &[Self] = &[
        Self::AirJump,
        Self::WallSlide,
        Self::WallJump,
        Self::Dash,
        Self::Crouch,
        Self::FastFall,
        Self::Ladder,
        Self::LedgeGrab,
        Self::Sprint,
        Self::Glide,
        Self::WallClimb,
        Self::GroundPound,
        Self::Swim,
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
            Self::Sprint => "sprint",
            Self::Glide => "glide",
            Self::WallClimb => "wall_climb",
            Self::GroundPound => "ground_pound",
            Self::Swim => "swim",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ability| ability.name() == name)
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
    pub const ALL: Self =
        Self { built_in: (1 << Ability::ALL.len()) - 1, others: 0.0, ..Self::NONE };
    /// Only running and jumping.
    pub const NONE: Self = Self { built_in: 0, others: -0.0, exceptions: SymbolSet::EMPTY };

    /// A copy with this ability unlocked.
    #[must_use]
    pub const fn with(self, ability: Ability) -> Self {
        Self { built_in: self.built_in | 1 << ability as u32, ..self }
    }

    /// A copy with this ability locked.
    #[must_use]
    pub const fn without(self, ability: Ability) -> Self {
        Self { built_in: self.built_in & !(1 << ability as u32), ..self }
    }

    /// Whether a move is unlocked.
    pub const fn has(self, ability: Ability) -> bool {
        self.built_in & 1 << ability as u32 != 0
    }

    /// Unlocks or locks a move.
    pub const fn set(&mut self, ability: Ability, is_unlocked: bool) {
        *self = if is_unlocked { self.with(ability) } else { self.without(ability) };
    }

    /// A copy with the named move unlocked. It may be a game's own move.
    #[must_use]
    pub fn with_move(mut self, name: &'static str) -> Self {
        self.set_move(name, true);
        self
    }

    /// A copy with the named move locked. It may be a game's own move.
    #[must_use]
    pub fn without_move(mut self, name: &'static str) -> Self {
        self.set_move(name, false);
        self
    }

    /// Whether the move that has this name is unlocked.
    pub fn has_move(self, name: &str) -> bool {
        Ability::named(name).map_or_else(|| self.has_game_move(name), |ability| self.has(ability))
    }

    /// Unlocks or locks the move that has this name.
    pub fn set_move(&mut self, name: &'static str, is_unlocked: bool) {
        match Ability::named(name) {
            Some(ability) => self.set(ability, is_unlocked),
            None => {
                self.exceptions.set(name, is_unlocked != self.has_others());
                *self = Self::new(self.built_in, self.has_others(), self.exceptions);
            }
        }
    }

    /// Reads a list of names as `parse` does, and also accepts the names of a game's own moves.
    pub fn parse_with(names: &str, moves: &MoveSet) -> Result<Self, ParseNameError> {
        let names = names.split(|c: char| c == ',' || c.is_whitespace());
        names
            .filter(|name| !name.is_empty())
            .try_fold(Self::NONE, |so_far, name| Ok(so_far.with_move(moves.ability(name)?)))
    }

    pub(crate) fn has_game_move(self, name: &str) -> bool {
        self.has_others() != self.exceptions.contains(name)
    }

    /// The locked moves that it can name.
    pub(crate) fn locked(self) -> impl Iterator<Item = &'static str> {
        let built_in = Ability::ALL.iter().map(|ability| ability.name());
        built_in.chain(self.exceptions.iter()).filter(move |name| !self.has_move(name))
    }

    fn combine(self, other: Self, built_in: u32, rule: fn(bool, bool) -> bool) -> Self {
        let has_others = rule(self.has_others(), other.has_others());
        let is_exception =
            |name: &&str| rule(self.has_game_move(name), other.has_game_move(name)) != has_others;
        let named = self.exceptions.iter().chain(other.exceptions.iter());
        Self::new(built_in, has_others, named.filter(is_exception).collect())
    }

    fn new(built_in: u32, has_others: bool, exceptions: SymbolSet) -> Self {
        let size = f32::from(!exceptions.is_empty());
        Self { built_in, others: if has_others { size } else { -size }, exceptions }
    }

    fn has_others(self) -> bool {
        self.others.is_sign_positive()
    }
}

impl MoveSet {
    /// The names of all that [`Abilities`] can withhold: each [`Ability`], and then its own moves.
    pub fn abilities(&self) -> impl Iterator<Item = &'static str> + Clone + '_ {
        Ability::ALL.iter().map(|ability| ability.name()).chain(self.names())
    }

    /// The one of its [abilities](Self::abilities) that a person means by this text.
    pub fn ability(&self, text: &str) -> Result<&'static str, ParseNameError> {
        by_name(text, &self.abilities().collect::<Vec<_>>(), |name| name)
    }
}

impl Eq for Abilities {}

impl Hash for Abilities {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.built_in, self.exceptions).hash(hasher);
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
        Self::parse_with(names, &MoveSet::default())
    }
}

impl BitOr for Abilities {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, self.built_in | other.built_in, BitOr::bitor)
    }
}

impl BitAnd for Abilities {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, self.built_in & other.built_in, BitAnd::bitand)
    }
}

impl Not for Abilities {
    type Output = Self;

    fn not(self) -> Self {
        Self { built_in: Self::ALL.built_in & !self.built_in, others: -self.others, ..self }
    }
}
