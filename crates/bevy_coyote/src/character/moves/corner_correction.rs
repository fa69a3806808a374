//! A jump or a dash that only clips an edge is nudged past it.

use crate::{
    character::{
        definition::Move,
        hints::{MoveRange, SearchHints},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::corner_correction::CornerCorrectionTuning},
};

impl Move for CornerCorrectionTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        mover.slip_past_corners(self.distance.unwrap_or(0.25 * mover.size().x));
    }

    fn search_hints(&self, _: &Mover, _: &Self::Memory, _: &mut SearchHints) {}

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.height = self.distance.unwrap_or(0.0);
    }
}
