//! What moves tell the tools. None of it changes what happens in a tick.

use std::{fmt, sync::Arc};

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    character::{
        button::ActionButton, definition::Move, effects::MoveId, intent::Intent, mover::Mover,
    },
    geometry::cardinal::CardinalDir,
};

/// What the reach search should know of a character's next tick. Each move adds to it, in
/// [`Move::search_hints`].
///
/// The search always tries left, right and jump. A wrong hint can hide a route. It cannot give a
/// false one, as each route is played back.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchHints {
    /// How many more bursts there are before a refill. Add to it. A state with some is preferred.
    pub charges: u32,
    /// How much further than a plain flight the character might go from here, in any direction. Add
    /// to it. Too much is only slow.
    pub reach: f32,
    /// A move [offers a jump](Mover::offer_jump) here.
    pub offers_jump: bool,
    /// This is a good place for a closer look to start from, as a floor is.
    pub is_anchor: bool,
    /// A player could stop here and take aim, as on a floor. Holding on counts already.
    pub is_resting: bool,
    /// No input can change anything just now.
    pub is_busy: bool,
    /// Standing still will change something, as it does in a cooldown.
    pub is_waiting: bool,
    trials: SmallVec<[(Trial, Effort); 4]>,
    kind: u32,
    pub(super) asked: MoveId,
}

/// An input for the search to try, together with each of left, right and neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trial {
    /// Holding up.
    Up,
    /// Holding down.
    Down,
    /// Holding up, and jump.
    UpWithJump,
    /// Holding down, and jump.
    DownWithJump,
    /// Holding a button, and letting it go, together with every other input.
    Hold(ActionButton),
    /// A press that replaces the velocity, as a dash does, with down (-1), up (1) or neither (0)
    /// held. The search drops it unless a move [announces](Mover::announce) itself in that tick.
    Burst(ActionButton, i8),
}

/// How hard the search is looking. Each pass also tries the inputs of the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// The first pass, over the whole level.
    Coarse,
    /// A closer look at one thing that the first pass did not reach.
    Close,
    /// The last look, for a goal.
    Thorough,
}

impl SearchHints {
    /// Makes the search try an input, at this effort and at each higher one.
    pub fn try_input(&mut self, trial: Trial, effort: Effort) {
        self.trials.push((trial, effort));
    }

    /// Of the states with about the same place and velocity, the search keeps one. It keeps one for
    /// each value that is given here, so give few different ones.
    pub fn keep_apart(&mut self, value: impl Into<u32>) {
        self.kind =
            (self.kind.rotate_left(13) ^ self.asked.0 ^ value.into()).wrapping_mul(0x9e37_79b1);
    }

    /// The inputs to try at an effort.
    pub fn trials(&self, effort: Effort) -> impl Iterator<Item = Trial> + Clone + '_ {
        self.trials.iter().filter(move |(_, least)| *least <= effort).map(|(trial, _)| *trial)
    }

    /// A hash of all that is [kept apart](Self::keep_apart).
    pub fn kind(&self) -> u32 {
        self.kind
    }
}

/// What one move can add to a character's range, anywhere. It starts as nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveRange {
    /// The most that it multiplies the run speed by.
    pub run_speed: f32,
    /// The highest speed that it gives.
    pub top_speed: f32,
    /// The lowest fall cap that it sets.
    pub slowest_fall: f32,
    /// About how much longer it makes one flight.
    pub flight: f32,
    /// How much higher a floor can be, and still be reached from a jump.
    pub height: f32,
    /// The smallest share of the body's size that it [asks for](Mover::resize).
    pub least_size: Vec2,
    /// Whether it can go on from one thing to the next with no floor, as a wall jump can.
    pub climbs: bool,
    /// Whether the move says nothing of its range.
    pub is_unknown: bool,
    gravities: [bool; 4],
}

impl MoveRange {
    /// Says that the move can make the character [fall this way](Mover::fall_towards).
    pub fn add_gravity(&mut self, direction: CardinalDir) {
        self.gravities[direction as usize] = true;
    }

    /// The ways that the move can make the character fall.
    pub fn gravities(&self) -> impl Iterator<Item = CardinalDir> + use<> {
        let gravities = self.gravities;
        CardinalDir::ALL.into_iter().filter(move |&direction| gravities[direction as usize])
    }
}

impl Default for MoveRange {
    fn default() -> Self {
        Self {
            run_speed: 1.0,
            top_speed: 0.0,
            slowest_fall: f32::INFINITY,
            flight: 0.0,
            height: 0.0,
            least_size: Vec2::ONE,
            climbs: false,
            is_unknown: false,
            gravities: [false; 4],
        }
    }
}

/// A move that a character can use: it is on, and unlocked.
#[derive(Clone)]
#[non_exhaustive]
pub struct ActiveMove {
    /// The name of the move's table and ability: its [`Move::NAME`].
    pub name: &'static str,
    /// The buttons that it reads, apart from jump: its [`Move::BUTTONS`].
    pub buttons: &'static [ActionButton],
    /// What it adds to the character's range, from [`Move::search_range`].
    pub range: MoveRange,
    preview: Arc<dyn Fn(Option<f32>, &mut Intent) + Send + Sync>,
}

impl ActiveMove {
    pub(super) fn of<M: Move>(values: &M, mover: &Mover) -> Self {
        let (mut range, copy) = (MoveRange::default(), values.clone());
        values.search_range(mover, &mut range);
        let preview =
            Arc::new(move |since_apex, intent: &mut Intent| copy.preview(since_apex, intent));
        Self { name: M::NAME, buttons: M::BUTTONS, range, preview }
    }

    /// Runs its [`Move::preview`].
    pub fn preview(&self, since_apex: Option<f32>, intent: &mut Intent) {
        (self.preview)(since_apex, intent);
    }
}

impl fmt::Debug for ActiveMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActiveMove").field(&self.name).field(&self.range).finish()
    }
}
