//! Down with jump, in the air, drops straight down.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        intent::Intent,
        memory::{MemoryFields, MoveMemory},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::ground_pound::GroundPoundTuning},
};

/// Below this share of its speed, a drop has bounced or is caught between walls.
const STOPPED: f32 = 0.05;

/// What the ground pound remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub struct GroundPoundMemory {
    ticks: u32,
    ticks_on_floor: u32,
}

impl MoveMemory for GroundPoundMemory {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields.add(&mut self.ticks).add(&mut self.ticks_on_floor);
    }
}

impl Move for GroundPoundTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    type Memory = GroundPoundMemory;

    fn update(&self, mover: &mut Mover, pound: &mut GroundPoundMemory) {
        if !mover.has_control() {
            *pound = default();
            if !(can_start(mover) && mover.holds_down() && mover.take_press(ActionButton::JUMP)) {
                return;
            }
            mover.announce();
        }
        let hang_ticks = mover.ticks_in(self.hang_time);
        if mover.is_grounded() {
            pound.ticks_on_floor += 1;
            if pound.ticks_on_floor > mover.ticks_in(self.recovery_time) {
                return;
            }
            mover.set_velocity(Vec2::ZERO);
            mover.offer_jump_at(JumpKind::Rebound, self.rebound * mover.rules().jump_speed());
        } else {
            // If the floor has gone, as a block that it broke might, it drops on.
            let was_dropping = pound.ticks > hang_ticks && pound.ticks_on_floor == 0;
            let is_stopped = was_dropping && mover.velocity().y >= -STOPPED * self.speed;
            if is_stopped || mover.water_depth().is_some() {
                return;
            }
            (pound.ticks, pound.ticks_on_floor) = (pound.ticks.saturating_add(1), 0);
            // Over a moving floor that it has jumped from, it comes down on the same place.
            let carried = mover.carried_velocity().with_y(0.0);
            mover.fly_at(carried.with_y(if pound.ticks > hang_ticks { -self.speed } else { 0.0 }));
            mover.set_carried_velocity(carried);
        }
        mover.take_control();
        mover.show(MovementState::GroundPound);
    }

    fn search_hints(&self, mover: &Mover, _: &GroundPoundMemory, hints: &mut SearchHints) {
        if can_start(mover) {
            hints.try_input(Trial::Burst(ActionButton::JUMP, -1), Effort::Coarse);
        }
        hints.is_busy |= mover.has_control() && !mover.is_grounded();
        hints.is_waiting |= mover.has_control();
    }

    fn search_range(&self, mover: &Mover, range: &mut MoveRange) {
        let gain = (self.rebound * self.rebound - 1.0).max(0.0);
        (range.top_speed, range.height) = (self.speed, gain * mover.rules().jump_height());
    }

    fn preview(&self, since_apex: Option<f32>, intent: &mut Intent) {
        if since_apex == Some(0.0) {
            intent.set_movement(Vec2::NEG_Y);
            intent.set_jump(false);
            intent.set_jump(true);
        }
    }
}

fn can_start(mover: &Mover) -> bool {
    !mover.is_grounded() && !mover.is_controlled() && mover.water_depth().is_none()
}
