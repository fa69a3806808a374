/// What a [`TuningKey`](super::TuningKey) measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// The game's units.
    Distance,
    /// Units a second.
    Speed,
    /// Units a second, each second.
    Acceleration,
    /// Seconds.
    Time,
    /// A rate of decay, per second.
    Rate,
    /// Degrees.
    Angle,
    /// A multiplier.
    Factor,
    /// A whole number.
    Count,
    /// On or off: `true` or `false` in a file, and 1 or 0 as a number.
    Switch,
}

impl Unit {
    /// A short form to put after a number, where `u` is the game's unit.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Distance => "u",
            Self::Speed => "u/s",
            Self::Acceleration => "u/s²",
            Self::Time => "s",
            Self::Rate => "/s",
            Self::Angle => "°",
            Self::Factor => "×",
            Self::Count | Self::Switch => "",
        }
    }

    pub(super) fn has_length(self) -> bool {
        matches!(self, Self::Distance | Self::Speed | Self::Acceleration)
    }
}
