//! Holding jump falls slowly.

use crate::{
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::glide::GlideTuning},
};

impl Move for GlideTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.is_held(ActionButton::JUMP) && !mover.is_grounded() && !mover.holds_down() {
            mover.limit_fall(self.speed);
            mover.show_in_place_of(MovementState::Fall, MovementState::Glide);
        }
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        if !mover.is_grounded() && !mover.is_controlled() {
            hints.try_input(Trial::Hold(ActionButton::JUMP), Effort::Coarse);
        }
    }

    fn search_range(&self, mover: &Mover, range: &mut MoveRange) {
        range.slowest_fall = self.speed * mover.modifiers().max_fall_speed;
    }
}
