//! Running by its results: from rest to top speed, and to rest again, on level ground.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{Rules, prelude::*, tuning::TuningKey};

use super::design::on_level_ground;

const LONGEST: f32 = 10.0;
/// Under friction, a speed only ever gets nearer to its end. This much of the way counts as there.
const NEARLY: f32 = 0.99;

pub(crate) struct RunShape {
    /// The speed at the start and after each tick, with the key held.
    pub rise: Vec<f32>,
    /// The same from top speed, with no key held.
    pub fall: Vec<f32>,
    tick: f32,
}

impl RunShape {
    pub fn of(tuning: &Tuning, tick: Duration) -> Self {
        let rules = Rules::new(tuning, tick);
        let (mut runner, world) = on_level_ground(&rules, Surface::DEFAULT);
        let [rise, fall] = [Vec2::X, Vec2::ZERO].map(|movement| {
            runner.intent.set_movement(movement);
            let mut speeds = vec![runner.velocity.x.abs()];
            for _ in 0..rules.ticks_in(LONGEST) {
                let before = runner.velocity.x;
                world.step(&mut runner);
                if (runner.velocity.x - before).abs() <= 1e-5 * tuning.run.speed {
                    break;
                }
                speeds.push(runner.velocity.x.abs());
            }
            speeds
        });
        Self { rise, fall, tick: tick.as_secs_f32() }
    }

    fn top_speed(&self) -> f32 {
        self.fall[0]
    }

    /// `None` if it does not run.
    pub fn time_to_top_speed(&self) -> Option<f32> {
        self.time_for(self.rise.iter().map(|speed| speed / self.top_speed()))
    }

    /// `None` if it does not stop.
    pub fn time_to_stop(&self) -> Option<f32> {
        self.time_for(self.fall.iter().map(|speed| 1.0 - speed / self.top_speed()))
    }

    /// It is between ticks, so that any time can be solved for. Within one tick, it is zero.
    fn time_for(&self, shares: impl Iterator<Item = f32>) -> Option<f32> {
        let shares: Vec<f32> = shares.collect();
        let Some(before) = shares.iter().position(|&share| share >= NEARLY)?.checked_sub(2) else {
            return Some(0.0);
        };
        let (last, pace) = (shares[before + 1], shares[before + 1] - shares[before]);
        let ticks = (before + 1) as f32 + ((NEARLY - last) / pace).min(1.0);
        Some(ticks * self.tick / NEARLY)
    }
}

/// Sets a rate of running, so that what `measure` reads comes as near to `seconds` as it can.
pub(crate) fn solve(
    key: &TuningKey,
    measure: fn(&RunShape) -> Option<f32>,
    seconds: f32,
    tuning: &mut Tuning,
    tick: Duration,
) {
    if seconds <= tick.as_secs_f32() {
        return key.set_nearest(tuning, f32::INFINITY);
    }
    let textbook = tuning.run.speed / seconds.min(0.5 * LONGEST);
    let error_of = |tuning: &Tuning| {
        measure(&RunShape::of(tuning, tick)).map_or(f32::INFINITY, |now| now / seconds - 1.0)
    };
    let (mut too_weak, mut enough) = (textbook / 1024.0, textbook * 1024.0);
    for _ in 0..20 {
        let middle = too_weak.sqrt() * enough.sqrt();
        key.set_nearest(tuning, middle);
        match error_of(tuning) {
            error if error.abs() < 1e-4 => return,
            error if error > 0.0 => too_weak = middle,
            _ => enough = middle,
        }
    }
    key.set_nearest(tuning, enough);
}
