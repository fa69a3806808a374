//! The keys of one move's table.

use std::ops::RangeInclusive;

use crate::tuning::{
    Tuning,
    field::{Field, InTable},
    key::{HUGE, TuningKey},
    unit::Unit,
};

/// One value of a [`Move`](crate::moves::Move), described for files, sliders and tools. `T` is the
/// move.
///
/// ```
/// # use bevy_coyote::{moves::MoveKey, tuning::Unit};
/// struct Hover {
///     time: f32,
/// }
/// const TIME: MoveKey<Hover> =
///     MoveKey::number("time", "Hover time", Unit::Time, |hover: &mut Hover| &mut hover.time)
///         .help("How long a hover lasts.")
///         .usual(0.0..=3.0);
/// ```
#[derive(Debug)]
pub struct MoveKey<T> {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) unit: Unit,
    pub(crate) legal: RangeInclusive<f32>,
    pub(crate) usual: RangeInclusive<f32>,
    pub(crate) field: Field<T>,
}

impl<T> MoveKey<T> {
    /// A number that is zero or more. `name` is its key in the move's table, and `label` is for its
    /// slider. Distances, speeds and accelerations scale with the tile size.
    pub const fn number(
        name: &'static str,
        label: &'static str,
        unit: Unit,
        field: fn(&mut T) -> &mut f32,
    ) -> Self {
        Self::new(name, label, unit, Field::Number(field))
    }

    /// A number that can also be `"auto"`, which is `None`. Use it for a value that follows the
    /// body's size by default.
    pub const fn number_or_auto(
        name: &'static str,
        label: &'static str,
        unit: Unit,
        field: fn(&mut T) -> &mut Option<f32>,
    ) -> Self {
        Self::new(name, label, unit, Field::NumberOrAuto(field))
    }

    /// A whole number.
    pub const fn count(
        name: &'static str,
        label: &'static str,
        field: fn(&mut T) -> &mut u32,
    ) -> Self {
        Self::new(name, label, Unit::Count, Field::Count(field))
    }

    /// `true` or `false`.
    pub const fn switch(
        name: &'static str,
        label: &'static str,
        field: fn(&mut T) -> &mut bool,
    ) -> Self {
        Self::new(name, label, Unit::Switch, Field::Switch(field))
    }

    /// Sets a sentence or two for the slider's tooltip.
    #[must_use]
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Sets the values that a file may give.
    #[must_use]
    pub const fn legal(self, legal: RangeInclusive<f32>) -> Self {
        Self { legal, ..self }
    }

    /// Sets the range of the slider. Lengths are in tiles here, so that one range suits pixels and
    /// metres.
    #[must_use]
    pub const fn usual(self, usual: RangeInclusive<f32>) -> Self {
        Self { usual, ..self }
    }

    const fn new(name: &'static str, label: &'static str, unit: Unit, field: Field<T>) -> Self {
        let (most, usual) = match unit {
            Unit::Distance => (HUGE, 10.0),
            Unit::Speed => (HUGE, 50.0),
            Unit::Acceleration => (HUGE, 300.0),
            Unit::Time => (60.0, 2.0),
            Unit::Rate => (HUGE, 20.0),
            Unit::Angle => (360.0, 90.0),
            Unit::Factor => (100.0, 4.0),
            Unit::Count => (1e6, 5.0),
            Unit::Switch => (1.0, 1.0),
        };
        Self { name, label, help: "", unit, legal: 0.0..=most, usual: 0.0..=usual, field }
    }
}

/// A move's table in a tuning file.
pub(crate) struct MoveTable<T: 'static> {
    pub name: &'static str,
    /// The label and the help of its `enabled` key.
    pub label: &'static str,
    pub help: &'static str,
    pub keys: &'static [MoveKey<T>],
}

impl<T> MoveTable<T> {
    /// Its `enabled` key and then the others, given where a tuning keeps them. What they borrow is
    /// never freed, so call this once for each move.
    pub fn tuning_keys(
        &self,
        switch: fn(&mut Tuning) -> Option<&mut bool>,
        values: fn(&mut Tuning) -> Option<&mut T>,
    ) -> Vec<TuningKey> {
        let enabled = MoveKey::switch("enabled", self.label, |is_on| is_on).help(self.help);
        let first = TuningKey { turns_move_on: true, ..self.full_key(&enabled, switch) };
        [first].into_iter().chain(self.keys.iter().map(|key| self.full_key(key, values))).collect()
    }

    fn full_key<U: 'static>(
        &self,
        key: &MoveKey<U>,
        table: fn(&mut Tuning) -> Option<&mut U>,
    ) -> TuningKey {
        TuningKey {
            name: format!("{}.{}", self.name, key.name).leak(),
            label: key.label,
            help: key.help,
            unit: key.unit,
            legal: key.legal.clone(),
            usual: key.usual.clone(),
            turns_move_on: false,
            field: Box::leak(Box::new(InTable { table, field: key.field })),
        }
    }
}
