//! A burst of speed in a straight line.

use bevy::prelude::*;

use crate::{
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        memory::{MemoryFields, MoveMemory},
        mover::Mover,
        stopwatch::Stopwatch,
    },
    tuning::{move_key::MoveKey, moves::dash::DashTuning},
};

/// What the dash remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DashMemory {
    /// The direction of the last dash.
    pub direction: Vec2,
    /// The dashes since the last refill.
    pub used: u32,
    ticks: u32,
    since_dash: Stopwatch,
}

impl MoveMemory for DashMemory {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields
            .add(&mut self.direction)
            .add(&mut self.used)
            .add(&mut self.ticks)
            .add(&mut self.since_dash);
    }
}

impl Move for DashTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const BUTTONS: &[ActionButton] = &[ActionButton::DASH];
    const FEELS_WALLS: bool = false;
    type Memory = DashMemory;

    #[inline]
    fn update(&self, mover: &mut Mover, dash: &mut DashMemory) {
        self.wind_down(mover, dash);
        if self.is_ready(mover, dash) && mover.take_press(ActionButton::DASH) {
            *dash =
                DashMemory { direction: self.aim(mover), ticks: 0, used: dash.used + 1, ..*dash };
            if dash.direction.y > 0.0 {
                mover.leave_floor();
            }
            mover.face(dash.direction.x);
            mover.announce_dash(dash.direction);
            self.drive(mover, dash);
        }
    }

    /// A dash that has started goes on to its end.
    #[inline]
    fn wind_down(&self, mover: &mut Mover, dash: &mut DashMemory) {
        dash.since_dash.tick();
        if !mover.has_control() {
            return;
        }
        let has_bounced = mover.own_velocity().dot(dash.direction) < 0.0;
        if dash.ticks < mover.ticks_in(self.time) && !has_bounced {
            return self.drive(mover, dash);
        }
        mover.release_control();
        let kept = mover.carried_velocity().with_y(0.0);
        mover.set_velocity((mover.velocity() - kept) * self.exit + kept);
    }

    fn refill(dash: &mut DashMemory) {
        dash.used = 0;
    }

    fn search_hints(&self, mover: &Mover, dash: &DashMemory, hints: &mut SearchHints) {
        let charges = self.charges.saturating_sub(dash.used);
        if self.is_ready(mover, dash) {
            let lowest = -i8::from(!mover.is_grounded());
            for y in if self.eight_way { lowest..=1 } else { 0..=0 } {
                hints.try_input(Trial::Burst(ActionButton::DASH, y), Effort::Coarse);
            }
        }
        hints.charges += charges;
        hints.reach += charges as f32 * self.distance(mover);
        hints.is_busy |= mover.has_control();
        hints.is_waiting |= dash.since_dash.is_within(mover.ticks_in(self.cooldown));
    }

    fn search_range(&self, mover: &Mover, range: &mut MoveRange) {
        if self.charges > 0 {
            (range.top_speed, range.flight) =
                (self.speed, self.distance(mover) * self.charges.min(2) as f32);
        }
    }
}

impl DashTuning {
    #[inline]
    fn is_ready(&self, mover: &Mover, dash: &DashMemory) -> bool {
        dash.used < self.charges && !dash.since_dash.is_within(mover.ticks_in(self.cooldown))
    }

    fn drive(&self, mover: &mut Mover, dash: &mut DashMemory) {
        (dash.ticks, dash.since_dash) = (dash.ticks + 1, Stopwatch::NOW);
        // Like all steering, it is relative to the sideways speed that was kept from the last
        // floor.
        let carried = mover.carried_velocity().with_y(0.0);
        mover.take_control();
        mover.set_carried_velocity(carried);
        mover.set_velocity(dash.direction * self.speed + carried);
        mover.show(MovementState::Dash);
    }

    /// The nearest of the allowed directions to the one that is held.
    fn aim(&self, mover: &Mover) -> Vec2 {
        const TAN_22_5_DEGREES: f32 = 0.414_213_57;
        let held = if self.eight_way { mover.input() } else { mover.input().with_y(0.0) };
        let counts = held.abs().cmpgt(held.yx().abs() * TAN_22_5_DEGREES);
        let direction = Vec2::select(counts, held.signum(), Vec2::ZERO);
        direction.normalize_or(vec2(mover.facing(), 0.0))
    }

    /// With the speed that it leaves behind.
    fn distance(&self, mover: &Mover) -> f32 {
        self.speed * (self.time + (1.0 / mover.rules().tuning().friction.overspeed).min(0.5))
    }
}
