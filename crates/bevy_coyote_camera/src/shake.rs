use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::CameraTuning;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shake {
    /// From 0 to 1.
    strength: f32,
    cycles: f32,
}

impl Shake {
    pub fn add(&mut self, strength: f32) {
        self.strength = (self.strength + strength.max(0.0)).min(1.0);
    }

    /// Returns an offset, as a share of the view's height.
    pub fn advance(&mut self, tuning: &CameraTuning, seconds: f32) -> Vec2 {
        self.strength =
            (self.strength - seconds / tuning.shake_time.max(f32::MIN_POSITIVE)).max(0.0);
        self.cycles =
            if self.strength > 0.0 { self.cycles + tuning.shake_rate * seconds } else { 0.0 };
        // Waves whose rates have no simple ratio do not seem to repeat.
        let wave = |rate: f32| (TAU * rate * self.cycles).sin();
        let noise = vec2(0.6 * wave(1.0) + 0.4 * wave(0.43), 0.6 * wave(0.81) - 0.4 * wave(1.27));
        tuning.shake_size * self.strength.powi(2) * noise
    }
}
