//! Hanging from a ledge, and climbing onto it.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{
        MovementState,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        memory::{MemoryFields, MoveMemory},
        mover::{
            Mover,
            feel::{Ledge, Wall},
        },
    },
    tuning::{move_key::MoveKey, moves::ledge_grab::LedgeGrabTuning},
};

/// As shares of the body's size: how far the hands go onto a ledge, and how far the feet clear it.
const HANDS: Vec2 = vec2(0.1, 0.02);

/// A hold on a ledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LedgeHold {
    /// Where the hands are.
    pub corner: Vec2,
    /// The side that the ledge is on: -1 or 1.
    pub side: f32,
    /// Ticks into the climb. Zero is hanging.
    climbed: u32,
    /// How fast the ledge was expected to move, in the last tick.
    expected: Vec2,
}

impl LedgeHold {
    fn is_hanging(self) -> bool {
        self.climbed == 0
    }

    /// A crate may not have gone as was expected. The body went with it, and so must the hands.
    fn catch_up(&mut self, mover: &Mover) {
        self.corner += (mover.carried_velocity() - self.expected) * mover.dt();
    }

    fn follow(&mut self, mover: &Mover, motion: Vec2) {
        (self.corner, self.expected) = (self.corner + motion, motion / mover.dt());
    }
}

impl MoveMemory for LedgeHold {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields
            .add(&mut self.corner)
            .add(&mut self.side)
            .add(&mut self.climbed)
            .add(&mut self.expected);
    }
}

impl Move for LedgeGrabTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    type Memory = Option<LedgeHold>;

    #[inline]
    fn update(&self, mover: &mut Mover, memory: &mut Option<LedgeHold>) {
        let hold = match *memory {
            Some(hold) if mover.has_control() => self.keep_hold(mover, hold),
            _ => self.grab(mover),
        };
        *memory = hold.and_then(|(hold, motion)| self.hold(mover, hold, motion));
    }

    fn while_frozen(&self, mover: &Mover, memory: &mut Option<LedgeHold>) -> Option<Vec2> {
        let hold = memory.as_mut()?;
        hold.catch_up(mover);
        let ledge = feel_again(mover, *hold)?;
        hold.corner = ledge.corner;
        hold.follow(mover, ledge.motion);
        Some(ledge.motion / mover.dt())
    }

    fn search_hints(&self, mover: &Mover, hold: &Option<LedgeHold>, hints: &mut SearchHints) {
        if let Some(hold) = hold.filter(|_| mover.has_control()) {
            hints.try_input(Trial::Up, Effort::Coarse);
            hints.try_input(Trial::Down, Effort::Coarse);
            hints.keep_apart(hold.is_hanging());
        }
    }

    fn search_range(&self, mover: &Mover, range: &mut MoveRange) {
        range.height = mover.size().y + self.reach_of(mover);
    }
}

impl LedgeGrabTuning {
    fn reach_of(&self, mover: &Mover) -> f32 {
        self.reach.unwrap_or(0.25 * mover.size().y)
    }

    /// A hold on the ledge that the head is about to fall past, and how far that ledge moves.
    #[inline]
    fn grab(&self, mover: &Mover) -> Option<(LedgeHold, Vec2)> {
        let Wall { side, velocity } =
            mover.pressed_wall().filter(|_| !mover.holds_down() && mover.has_free_hands())?;
        let rise = Some(mover.velocity().y - velocity.y).filter(|&y| y <= 0.0)?;
        let (size, reach) = (mover.size(), self.reach_of(mover));
        let fall = -rise * mover.dt() + HANDS.y * size.y;
        let hands = mover.position() + vec2(0.5 * side * size.x, 0.5 * size.y + reach);
        let Ledge { corner, motion } = mover.ledge(hands, side, reach + fall)?;
        Some((LedgeHold { corner, side, climbed: 0, expected: Vec2::ZERO }, motion))
    }

    fn keep_hold(&self, mover: &Mover, mut hold: LedgeHold) -> Option<(LedgeHold, Vec2)> {
        hold.catch_up(mover);
        let size = mover.size();
        let is_in_place =
            (self.place(mover, hold)? - mover.position()).abs().cmple(0.25 * size).all();
        let is_leaving = mover.holds_down() || mover.holds_towards(-hold.side);
        if !is_in_place || mover.is_grounded() || hold.is_hanging() && is_leaving {
            return None;
        }
        let Ledge { corner, motion } = feel_again(mover, hold)?;
        hold.corner = corner;

        let on_top = corner + vec2(hold.side * (HANDS.x - 0.5), 0.5 + HANDS.y) * size;
        if !hold.is_hanging() || mover.holds_up() && mover.has_room(on_top, size) {
            hold.climbed += 1;
        }
        Some((hold, motion))
    }

    /// Steers by a velocity relative to the ledge, so that the sweep keeps the body out of solids.
    fn hold(&self, mover: &mut Mover, mut hold: LedgeHold, motion: Vec2) -> Option<LedgeHold> {
        hold.follow(mover, motion);
        let place = self.place(mover, hold)?;
        mover.tow((place - motion - mover.position()) / mover.dt(), motion / mover.dt());
        mover.face(hold.side);
        mover.refill();
        if hold.is_hanging() {
            mover.offer_jump(JumpKind::Ledge);
        }
        mover.show(if hold.is_hanging() { MovementState::Hang } else { MovementState::Climb });
        Some(hold)
    }

    /// Where the body's centre belongs, or `None` once the climb is over. A climb goes up and
    /// then across, so that it never cuts the corner.
    fn place(&self, mover: &Mover, hold: LedgeHold) -> Option<Vec2> {
        let ticks = mover.ticks_in(self.climb_time).max(2);
        let ticks_up = ticks - ticks.div_ceil(3);
        let up = hold.climbed.min(ticks_up) as f32 / ticks_up as f32 * (1.0 + HANDS.y);
        let across = hold.climbed.saturating_sub(ticks_up) as f32 / (ticks - ticks_up) as f32;
        (hold.climbed <= ticks)
            .then(|| hold.corner + vec2(hold.side * (across - 0.5), up - 0.5) * mover.size())
    }
}

fn feel_again(mover: &Mover, hold: LedgeHold) -> Option<Ledge> {
    let slack = HANDS.y * mover.size().y;
    mover.ledge(hold.corner + Vec2::Y * slack, hold.side, 2.0 * slack)
}
