//! Down falls faster.

use crate::{
    character::{
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::fast_fall::FastFallTuning},
};

impl Move for FastFallTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.holds_down() && mover.velocity().y < 0.0 {
            let usual = mover.rules().tuning().body.max_fall_speed;
            mover.set_fall_cap(usual.max(self.speed) * mover.modifiers().max_fall_speed);
            if mover.gravity() > 0.0 {
                mover.scale_gravity(self.gravity);
            }
        }
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        if mover.velocity().y < 0.0 {
            hints.try_input(Trial::Down, Effort::Thorough);
        }
    }

    fn search_range(&self, _: &Mover, _: &mut MoveRange) {}
}
