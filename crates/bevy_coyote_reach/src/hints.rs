//! What the moves say of a state, in a form that is small enough to keep with it.

use bevy_coyote::{
    ActionButton, Rules,
    moves::{Effort, SearchHints, Trial},
};

/// The buttons of a course. A set of them is a mask, with a bit for each. Jump is the first.
#[derive(Clone, Debug)]
pub(crate) struct Buttons(Vec<ActionButton>);

pub(crate) const JUMP: u16 = 1;

impl Buttons {
    pub fn of(rules: &Rules) -> Self {
        Self(rules.tuning().moves().buttons().take(u16::BITS as usize).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, ActionButton)> + '_ {
        self.0.iter().enumerate().map(|(place, button)| (1 << place, *button))
    }

    fn bit(&self, button: ActionButton) -> u16 {
        self.iter().find(|(_, known)| *known == button).map_or(0, |(bit, _)| bit)
    }
}

/// Each bit of a mask, by itself.
pub(crate) fn bits(mask: u16) -> impl Iterator<Item = u16> {
    let without_lowest = |rest: &u16| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(mask), without_lowest).take_while(|rest| *rest != 0);
    rests.map(|rest| 1 << rest.trailing_zeros())
}

/// See [`SearchHints`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub charges: u32,
    pub reach: f32,
    pub kind: u32,
    pub offers_jump: bool,
    pub is_anchor: bool,
    pub is_resting: bool,
    pub is_busy: bool,
    pub is_waiting: bool,
}

/// See [`Trial`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Trials {
    pub up: bool,
    pub down: bool,
    pub up_with_jump: bool,
    pub down_with_jump: bool,
    pub holds: u16,
    /// With down, with neither, and with up.
    pub bursts: [u16; 3],
}

impl Hints {
    pub fn of(hints: &SearchHints) -> Self {
        let SearchHints {
            charges,
            reach,
            offers_jump,
            is_anchor,
            is_resting,
            is_busy,
            is_waiting,
            ..
        } = *hints;
        Self {
            charges,
            reach,
            kind: hints.kind(),
            offers_jump,
            is_anchor,
            is_resting,
            is_busy,
            is_waiting,
        }
    }
}

impl Trials {
    pub fn of(hints: &SearchHints, effort: Effort, buttons: &Buttons) -> Self {
        let mut all = Self::default();
        hints.trials(effort).for_each(|trial| all.add(trial, buttons));
        all
    }

    fn add(&mut self, trial: Trial, buttons: &Buttons) {
        match trial {
            Trial::Up => self.up = true,
            Trial::Down => self.down = true,
            Trial::UpWithJump => self.up_with_jump = true,
            Trial::DownWithJump => self.down_with_jump = true,
            Trial::Hold(button) => self.holds |= buttons.bit(button),
            Trial::Burst(button, y) => {
                self.bursts[(y.signum() + 1) as usize] |= buttons.bit(button)
            }
            _ => {}
        }
    }
}
