//! Steering into a wall slows a fall.

use crate::{
    character::{
        MovementState,
        definition::Move,
        hints::{MoveRange, SearchHints},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::wall_slide::WallSlideTuning},
};

impl Move for WallSlideTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.pressed_wall().is_some() {
            let rise = mover.last_wall().velocity.y * mover.rules().tuning().ground.keep_velocity;
            let cap = self.speed * mover.modifiers().max_fall_speed - rise;
            mover.set_fall_cap(mover.fall_cap().min(cap));
            mover.show_in_place_of(MovementState::Fall, MovementState::WallSlide);
        }
    }

    fn search_hints(&self, _: &Mover, _: &Self::Memory, _: &mut SearchHints) {}

    fn search_range(&self, _: &Mover, _: &mut MoveRange) {}
}
