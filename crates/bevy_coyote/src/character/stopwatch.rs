use bevy::prelude::*;

/// Ticks since something happened. Counting up lets a changed time apply in the middle of a move.
///
/// ```
/// # use bevy_coyote::moves::Stopwatch;
/// let mut since_kick = Stopwatch::NOW;
/// since_kick.tick();
/// assert!(since_kick.is_within(1) && !since_kick.is_within(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub struct Stopwatch(pub(super) u32);

impl Stopwatch {
    /// It happened in this tick.
    pub const NOW: Self = Self(0);
    /// It has not happened. This is the default.
    pub const NEVER: Self = Self(u32::MAX);

    /// Counts one more tick.
    #[inline]
    pub fn tick(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// Whether it happened this many ticks ago, or fewer.
    #[inline]
    pub fn is_within(self, ticks: u32) -> bool {
        self.0 <= ticks && self != Self::NEVER
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self::NEVER
    }
}
