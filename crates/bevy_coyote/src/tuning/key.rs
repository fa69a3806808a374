use std::{ops::RangeInclusive, sync::LazyLock};

use super::{JumpPower, Tuning, Unit, key_table};
use crate::moves::*;

/// Far above any real value, and low enough that products of two stay finite.
pub(crate) const HUGE: f32 = 1e9;
pub(crate) const NO_LIMIT: f32 = f32::INFINITY;

static KEYS: LazyLock<Vec<TuningKey>> = LazyLock::new(|| {
    [
        key_table::KEYS,
        wall_slide::KEYS,
        wall_jump::KEYS,
        dash::KEYS,
        crouch::KEYS,
        fast_fall::KEYS,
        ladder::KEYS,
        ledge_grab::KEYS,
        corner_correction::KEYS,
    ]
    .concat()
});

/// One value of a [`Tuning`], described for files, sliders and tools.
///
/// ```
/// use bevy_coyote::{prelude::*, tuning::TuningKey};
///
/// let mut tuning = Tuning::default();
/// TuningKey::named("body.gravity").unwrap().set(&mut tuning, 1800.0).unwrap();
/// assert_eq!(tuning.body.gravity, 1800.0);
/// ```
#[derive(Clone, Debug)]
pub struct TuningKey {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) unit: Unit,
    pub(crate) legal: RangeInclusive<f32>,
    /// Lengths are in tiles here, so that one range suits pixels and metres.
    pub(crate) usual: RangeInclusive<f32>,
    pub(crate) field: Field,
}

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Switch(fn(&mut Tuning) -> &mut bool),
    Number(fn(&mut Tuning) -> &mut f32),
    Count(fn(&mut Tuning) -> &mut u32),
    NumberOrAuto(fn(&mut Tuning) -> &mut Option<f32>),
    JumpHeight,
    JumpSpeed,
}

/// A number that a [`TuningKey`] does not accept.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` must be {expected}, not {value}")]
pub struct ValueError {
    key: &'static str,
    expected: String,
    value: f32,
}

impl TuningKey {
    pub(crate) const fn switch(
        name: &'static str,
        label: &'static str,
        help: &'static str,
        field: fn(&mut Tuning) -> &mut bool,
    ) -> Self {
        Self {
            name,
            label,
            help,
            unit: Unit::Switch,
            legal: 0.0..=1.0,
            usual: 0.0..=1.0,
            field: Field::Switch(field),
        }
    }

    /// Every key, in the order of a written file.
    pub fn all() -> &'static [Self] {
        &KEYS
    }

    /// Finds a key by its full name, such as `jump.height`.
    pub fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }

    /// The full name, such as `jump.height`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The table that the key is in, such as `jump`.
    pub fn table(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(table, _)| table)
    }

    /// A few words for a slider.
    pub fn label(&self) -> &'static str {
        self.label
    }

    /// A sentence or two for a tooltip.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// What the value measures.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The values that the key accepts. It ends at infinity where that means "no limit".
    pub fn legal_range(&self) -> RangeInclusive<f32> {
        self.legal.clone()
    }

    /// The values worth putting on a slider, in a world with tiles of this size.
    pub fn usual_range(&self, tile_size: f32) -> RangeInclusive<f32> {
        let scale = if self.unit.has_length() { tile_size } else { 1.0 };
        self.usual.start() * scale..=self.usual.end() * scale
    }

    /// The value, or `None` where the tuning has no number for it: the value is automatic, or the
    /// jump is given the other way.
    pub fn get(&self, tuning: &Tuning) -> Option<f32> {
        // A copy lets one accessor serve for reading and writing.
        let tuning = &mut tuning.clone();
        match (&self.field, tuning.jump.power) {
            (Field::Number(field), _) => Some(*field(tuning)),
            (Field::Switch(field), _) => Some(f32::from(*field(tuning))),
            (Field::Count(field), _) => Some(*field(tuning) as f32),
            (Field::NumberOrAuto(field), _) => *field(tuning),
            (Field::JumpHeight, JumpPower::Height(height)) => Some(height),
            (Field::JumpSpeed, JumpPower::Speed(speed)) => Some(speed),
            (Field::JumpHeight | Field::JumpSpeed, _) => None,
        }
    }

    /// Sets the value, or leaves the tuning alone and says what is wrong with it.
    pub fn set(&self, tuning: &mut Tuning, value: f32) -> Result<(), ValueError> {
        self.check(value)?;
        self.set_nearest(tuning, value);
        Ok(())
    }

    /// Sets the nearest legal value. NaN changes nothing.
    pub fn set_nearest(&self, tuning: &mut Tuning, value: f32) {
        if value.is_nan() {
            return;
        }
        let value = value.clamp(*self.legal.start(), *self.legal.end());
        match self.field {
            Field::Number(field) => *field(tuning) = value,
            Field::Switch(field) => *field(tuning) = value >= 0.5,
            Field::Count(field) => *field(tuning) = value.round() as u32,
            Field::NumberOrAuto(field) => *field(tuning) = Some(value),
            Field::JumpHeight => tuning.jump.power = JumpPower::Height(value),
            Field::JumpSpeed => tuning.jump.power = JumpPower::Speed(value),
        }
    }

    /// Whether the value can be left to follow the body's size.
    pub fn can_be_auto(&self) -> bool {
        matches!(self.field, Field::NumberOrAuto(_))
    }

    /// Lets the value follow the body's size, if it [can](Self::can_be_auto).
    pub fn set_auto(&self, tuning: &mut Tuning) {
        if let Field::NumberOrAuto(field) = self.field {
            *field(tuning) = None;
        }
    }

    pub(super) fn check(&self, value: f32) -> Result<(), ValueError> {
        let whole = matches!(self.unit, Unit::Count | Unit::Switch);
        if self.legal.contains(&value) && (!whole || value.fract() == 0.0) {
            return Ok(());
        }
        let (least, most) = (self.legal.start(), self.legal.end());
        let expected = match (whole, most.is_finite()) {
            (true, _) => format!("a whole number from {least} to {most}"),
            (false, true) => format!("a number from {least} to {most}"),
            (false, false) => format!("{least} or more (`inf` for no limit)"),
        };
        Err(ValueError { key: self.name, expected, value })
    }
}
