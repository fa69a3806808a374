//! Down makes the body shorter.

use bevy::prelude::*;

use crate::{
    character::{
        MovementState,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::crouch::CrouchTuning},
};

impl Move for CrouchTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    /// Whether it is crouched.
    type Memory = bool;

    #[inline]
    fn update(&self, mover: &mut Mover, is_crouched: &mut bool) {
        let is_wanted = mover.holds_down() && !mover.is_holding_on();
        if is_wanted && (*is_crouched || mover.is_grounded()) {
            *is_crouched = true;
            self.stay_low(mover);
        } else if *is_crouched {
            self.wind_down(mover, is_crouched);
        }
    }

    fn wind_down(&self, mover: &mut Mover, is_crouched: &mut bool) {
        *is_crouched = !mover.has_room_to_stand();
        if *is_crouched {
            self.stay_low(mover);
        }
    }

    fn search_hints(&self, mover: &Mover, &is_crouched: &bool, hints: &mut SearchHints) {
        // Under a low ceiling a body stays crouched by itself, so the coarse pass only ducks in.
        let is_blocked = mover.is_grounded() && mover.input().x != 0.0 && mover.velocity().x == 0.0;
        if is_blocked {
            hints.try_input(Trial::Down, Effort::Coarse);
        } else if is_crouched || mover.is_grounded() {
            hints.try_input(Trial::Down, Effort::Close);
        }
        if is_crouched {
            hints.try_input(Trial::DownWithJump, Effort::Close);
        }
        hints.keep_apart(is_crouched);
        hints.keep_apart(is_blocked);
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.least_size.y = self.height;
    }
}

impl CrouchTuning {
    fn stay_low(&self, mover: &mut Mover) {
        mover.resize(vec2(1.0, self.height));
        mover.scale_ground_speed(self.speed);
        mover.show(MovementState::Crouch);
    }
}
