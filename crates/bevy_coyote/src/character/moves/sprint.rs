//! A button that runs faster.

use crate::{
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        intent::Intent,
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::sprint::SprintTuning},
};

impl Move for SprintTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const BUTTONS: &[ActionButton] = &[ActionButton::SPRINT];
    const FEELS_WALLS: bool = false;
    /// Whether it was sprinting when it was last on a floor, or in water.
    type Memory = bool;

    #[inline]
    fn update(&self, mover: &mut Mover, is_sprinting: &mut bool) {
        if can_change(mover) {
            *is_sprinting = mover.is_held(ActionButton::SPRINT);
        }
        *is_sprinting &= !mover.is_holding_on();
        if *is_sprinting {
            mover.scale_run_speed(self.speed);
            mover.show_in_place_of(MovementState::Run, MovementState::Sprint);
        }
    }

    fn search_hints(&self, mover: &Mover, &is_sprinting: &bool, hints: &mut SearchHints) {
        if can_change(mover) {
            hints.try_input(Trial::Hold(ActionButton::SPRINT), Effort::Coarse);
        }
        hints.keep_apart(is_sprinting);
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.run_speed = self.speed.max(1.0);
    }

    fn preview(&self, _: Option<f32>, intent: &mut Intent) {
        intent.set_button(ActionButton::SPRINT, true);
    }
}

#[inline]
fn can_change(mover: &Mover) -> bool {
    mover.is_grounded() || mover.water_depth().is_some()
}
