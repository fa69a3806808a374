use std::{fmt, ops::RangeInclusive, sync::LazyLock};

use crate::tuning::{Tuning, field::Access, key_table, moves::built_in_move_keys, unit::Unit};

/// Far above any real value, and low enough that products of two stay finite.
pub(crate) const HUGE: f32 = 1e9;
pub(crate) const NO_LIMIT: f32 = f32::INFINITY;

static KEYS: LazyLock<Vec<TuningKey>> =
    LazyLock::new(|| key_table::KEYS.iter().cloned().chain(built_in_move_keys()).collect());

/// One value of a [`Tuning`], described for files, sliders and tools.
///
/// ```
/// use bevy_coyote::{prelude::*, tuning::TuningKey};
///
/// let mut tuning = Tuning::default();
/// TuningKey::BODY_GRAVITY.set(&mut tuning, 1800.0).unwrap();
/// assert_eq!(tuning.body.gravity, 1800.0);
/// ```
#[derive(Clone)]
pub struct TuningKey {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) unit: Unit,
    pub(crate) legal: RangeInclusive<f32>,
    /// Lengths are in tiles here, so that one range suits pixels and metres.
    pub(crate) usual: RangeInclusive<f32>,
    pub(crate) turns_move_on: bool,
    pub(crate) field: &'static dyn Access,
}

/// Two keys are equal if they have the same name.
impl PartialEq for TuningKey {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for TuningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TuningKey").field(&self.name).finish()
    }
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
    /// Every built-in key, in the order of a written file. [`Tuning::keys`] has a game's own too.
    pub fn all() -> &'static [Self] {
        &KEYS
    }

    /// Finds a built-in key by its full name, such as `jump.height`.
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

    /// Whether it is the `enabled` key of a move. Such a key is the first of its table.
    pub fn turns_move_on(&self) -> bool {
        self.turns_move_on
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
        self.field.get(&mut tuning.clone())
    }

    /// Sets the value, or leaves the tuning alone and says what is wrong with it.
    pub fn set(&self, tuning: &mut Tuning, value: f32) -> Result<(), ValueError> {
        self.check(value)?;
        self.set_nearest(tuning, value);
        Ok(())
    }

    /// Sets the nearest legal value. NaN changes nothing.
    pub fn set_nearest(&self, tuning: &mut Tuning, value: f32) {
        if !value.is_nan() {
            self.field.set(tuning, Some(value.max(*self.legal.start()).min(*self.legal.end())));
        }
    }

    /// Whether the value can be left to follow the body's size.
    pub fn can_be_auto(&self) -> bool {
        self.field.can_be_auto()
    }

    /// Lets the value follow the body's size, if it [can](Self::can_be_auto).
    pub fn set_auto(&self, tuning: &mut Tuning) {
        self.field.set(tuning, None);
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

impl Tuning {
    /// Every key that it has, in the order of a written file: the built-in ones, and then those of
    /// the game's own moves.
    pub fn keys(&self) -> impl Iterator<Item = &'static TuningKey> + Clone + '_ {
        KEYS.iter().chain(self.moves.tables.iter().flat_map(|table| &table.kind.keys))
    }

    /// Finds one of its [keys](Self::keys) by its full name.
    pub fn key(&self, name: &str) -> Option<&'static TuningKey> {
        self.keys().find(|key| key.name == name)
    }

    /// The `enabled` key of the move that has this name.
    pub fn move_switch(&self, name: &str) -> Option<&'static TuningKey> {
        self.keys().find(|key| key.turns_move_on && key.table() == name)
    }
}
