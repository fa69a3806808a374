//! The value of a key at which something starts to work.

use bevy::prelude::*;
use bevy_coyote::tuning::{TuningKey, Unit};

/// A binary search to three digits, between a value that fails and one that passes. Either may be
/// the larger. It assumes that the result changes only once between them.
///
/// ```
/// use {bevy_coyote::tuning::TuningKey, bevy_coyote_reach::Bisection};
///
/// let mut heights = Bisection::new(&TuningKey::JUMP_HEIGHT, 30.0, 60.0);
/// while let Some(height) = heights.to_try() {
///     heights.record(height > 47.25);
/// }
/// assert_eq!((heights.failing(), heights.passing()), (47.2, 47.3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bisection {
    /// The failing one and the passing one, each with its count of steps.
    ends: [(f32, i64); 2],
    /// A step is ten to this power.
    power: i32,
}

impl Bisection {
    /// For a key that counts something, it tries only whole numbers.
    pub fn new(key: &TuningKey, failing: f32, passing: f32) -> Self {
        if !(failing - passing).is_normal() {
            return Self { ends: [(failing, 0), (passing, 0)], power: 0 };
        }
        let power = match key.unit() {
            Unit::Count | Unit::Switch => 0,
            _ => ops::log10(failing.abs().max(passing.abs())).floor() as i32 - 2,
        };
        let end = |value: f32| {
            let steps = f64::from(value) / 10_f64.powi(power);
            (value, if value < failing.max(passing) { steps.floor() } else { steps.ceil() } as i64)
        };
        Self { ends: [failing, passing].map(end), power }
    }

    /// The next value to try, or `None` once the two are one step apart.
    pub fn to_try(&self) -> Option<f32> {
        self.middle().map(|(value, _)| value)
    }

    /// Takes the result of that try.
    pub fn record(&mut self, has_passed: bool) {
        if let Some(middle) = self.middle() {
            self.ends[usize::from(has_passed)] = middle;
        }
    }

    /// Of the values that failed, the nearest to one that passed.
    pub fn failing(&self) -> f32 {
        self.ends[0].0
    }

    /// Of the values that passed, the nearest to one that failed.
    pub fn passing(&self) -> f32 {
        self.ends[1].0
    }

    fn middle(&self) -> Option<(f32, i64)> {
        let [(_, failing), (_, passing)] = self.ends;
        let steps = Some(failing.midpoint(passing)).filter(|_| failing.abs_diff(passing) > 1)?;
        // Read from decimals, it prints as those again.
        Some((format!("{steps}e{}", self.power).parse().ok()?, steps))
    }
}
