//! Moves that change the body's size.

use bevy::prelude::*;

use crate::character::{MovementState, mover::Mover};

/// A body that a move has given another size.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Resized {
    pub full: Vec2,
    /// Any other size is the game's doing.
    given: Vec2,
}

impl Resized {
    /// What a character shows while no move asks for this size.
    pub fn pose(self) -> Option<MovementState> {
        (self.given.y < self.full.y).then_some(MovementState::Crouch)
    }
}

/// # Size
impl Mover<'_, '_> {
    /// Asks for this share of the body's full width and height. The feet stay in place.
    ///
    /// The body grows only when there is room. So it gets its full size back at the first tick in
    /// which it has room, and no move asks for another.
    pub fn resize(&mut self, share: Vec2) {
        self.turn.size =
            Some(share).filter(|share| share.is_finite() && share.min_element() >= 0.0);
    }

    /// The size that it has when no move changes it.
    pub fn full_size(&self) -> Vec2 {
        self.character.resized.map_or(self.size(), |resized| resized.full)
    }

    /// Whether it has its full size, or has room for that.
    pub fn has_room_to_stand(&self) -> bool {
        self.shift_for(self.full_size()).is_some()
    }

    /// A width or a height that the game has given since the last tick is now the full one.
    #[inline]
    pub(crate) fn notice_new_size(&mut self) {
        if let Some(resized) = &mut self.character.resized {
            let size = self.body.body.legal_size();
            (resized.full, resized.given) =
                (Vec2::select(size.cmpeq(resized.given), resized.full, size), size);
        }
    }

    #[inline]
    pub(crate) fn apply_size(&mut self) {
        if self.turn.size.is_none() && self.character.resized.is_none() {
            return;
        }
        let full = self.full_size();
        let wanted = full * self.turn.size.unwrap_or(Vec2::ONE);
        if wanted != self.size()
            && let Some(shift) = self.shift_for(wanted)
        {
            self.body.body.size = wanted;
            self.body.fit_size(shift);
        }
        self.character.resized =
            (self.size() != full).then_some(Resized { full, given: self.size() });
        let pose =
            self.character.resized.filter(|_| self.turn.size.is_none()).and_then(Resized::pose);
        self.character.effects.shown = self.character.effects.shown.or(pose);
    }

    /// How far the centre must move for the body to have a size, if there is room. At a wall or on
    /// a slope, it widens on one side only.
    fn shift_for(&self, size: Vec2) -> Option<Vec2> {
        let growth = 0.5 * (size - self.size());
        let ahead = self.facing() * growth.x;
        let shifts = [0.0, -ahead, ahead].map(|x| growth.with_x(x));
        let fits = |shift: &Vec2| {
            growth.max_element() <= 0.0 || self.has_room(self.position() + shift, size)
        };
        shifts.into_iter().take(if growth.x > 0.0 { 3 } else { 1 }).find(fits)
    }
}
