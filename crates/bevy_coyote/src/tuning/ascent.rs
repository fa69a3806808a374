//! From a height to a launch speed and back, by the real gravity rule. √(2gh) falls 16 % short at
//! 30 Hz.

use crate::tuning::{
    JumpTuning, Tuning,
    jump_phase::{JumpPhase, character_scale},
    rules::whole_ticks,
};

/// A rise of more ticks than this is flown in longer ones, which costs under 0.1 %.
const MOST_TICKS: u32 = 2048;

/// The way up to an apex.
pub(super) struct Ascent<'a> {
    tuning: &'a JumpTuning,
    gravity: f32,
    dt: f32,
    is_held: bool,
}

impl<'a> Ascent<'a> {
    /// A jump with its button down all the way.
    pub fn held(tuning: &'a Tuning, dt: f32) -> Self {
        Self { tuning: &tuning.jump, gravity: tuning.body.gravity.abs(), dt, is_held: true }
    }

    /// A flight that the jump button has no say in.
    pub fn thrown(tuning: &'a Tuning, dt: f32) -> Self {
        Self { is_held: false, ..Self::held(tuning, dt) }
    }

    pub fn speed_for(&self, height: f32) -> f32 {
        if height <= 0.0 || self.is_endless() {
            // With nothing to end the rise, cover the height in a second.
            return height.max(0.0);
        }
        let strongest = self.gravity * self.tuning.apex_gravity.max(1.0);
        let mut too_slow = 0.0;
        let mut enough = 1.01 * ((2.0 * strongest * height).sqrt() + strongest * self.dt);
        for _ in 0..28 {
            let middle = 0.5 * (too_slow + enough);
            if self.height(middle) < height { too_slow = middle } else { enough = middle }
        }
        enough
    }

    /// The speed that goes higher than `speed` does, by this share.
    pub fn speed_with_bonus(&self, speed: f32, bonus: f32) -> f32 {
        if bonus == 0.0 || self.is_endless() {
            speed
        } else {
            self.speed_for(self.height(speed) * (1.0 + bonus))
        }
    }

    pub fn height(&self, launch_speed: f32) -> f32 {
        let (phase, hold_ticks) = if self.is_held {
            (
                JumpPhase::Held { launch_speed, ticks: 0 },
                whole_ticks(self.tuning.hold_time, self.dt),
            )
        } else {
            (JumpPhase::None, 0)
        };
        let weakest = self.gravity * self.tuning.apex_gravity.min(1.0);
        let dt = self.dt.max(launch_speed / weakest / MOST_TICKS as f32);
        let (mut speed, mut height) = (launch_speed, launch_speed * self.dt * hold_ticks as f32);
        for _ in 0..MOST_TICKS {
            speed -=
                self.gravity * character_scale(speed, phase, self.gravity * dt, self.tuning) * dt;
            if speed <= 0.0 {
                break;
            }
            height += speed * dt;
        }
        height
    }

    fn is_endless(&self) -> bool {
        self.gravity < 1e-9
    }
}
