//! Where the value of a key is kept.

use std::panic::RefUnwindSafe;

use crate::tuning::{JumpPower, Tuning};

/// Reads and writes one value of a tuning, as a number. `None` is "auto", or not in use.
pub(crate) trait Access: Sync + RefUnwindSafe {
    /// It takes `&mut`, so that one accessor serves for reading and writing.
    fn get(&self, tuning: &mut Tuning) -> Option<f32>;
    fn set(&self, tuning: &mut Tuning, value: Option<f32>);
    fn can_be_auto(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub(crate) enum Field<T> {
    Switch(fn(&mut T) -> &mut bool),
    Number(fn(&mut T) -> &mut f32),
    Count(fn(&mut T) -> &mut u32),
    NumberOrAuto(fn(&mut T) -> &mut Option<f32>),
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    fn read(self, table: &mut T) -> Option<f32> {
        match self {
            Self::Switch(field) => Some(f32::from(*field(table))),
            Self::Number(field) => Some(*field(table)),
            Self::Count(field) => Some(*field(table) as f32),
            Self::NumberOrAuto(field) => *field(table),
        }
    }

    fn write(self, table: &mut T, value: Option<f32>) {
        match (self, value) {
            (Self::NumberOrAuto(field), _) => *field(table) = value,
            (Self::Switch(field), Some(value)) => *field(table) = value >= 0.5,
            (Self::Number(field), Some(value)) => *field(table) = value,
            (Self::Count(field), Some(value)) => *field(table) = value.round() as u32,
            (_, None) => {}
        }
    }
}

impl Access for Field<Tuning> {
    fn get(&self, tuning: &mut Tuning) -> Option<f32> {
        self.read(tuning)
    }

    fn set(&self, tuning: &mut Tuning, value: Option<f32>) {
        self.write(tuning, value);
    }

    fn can_be_auto(&self) -> bool {
        matches!(self, Self::NumberOrAuto(_))
    }
}

/// A field of a move's table, which a tuning may lack.
pub(crate) struct InTable<T> {
    pub table: fn(&mut Tuning) -> Option<&mut T>,
    pub field: Field<T>,
}

impl<T> Access for InTable<T> {
    fn get(&self, tuning: &mut Tuning) -> Option<f32> {
        self.field.read((self.table)(tuning)?)
    }

    fn set(&self, tuning: &mut Tuning, value: Option<f32>) {
        if let Some(table) = (self.table)(tuning) {
            self.field.write(table, value);
        }
    }

    fn can_be_auto(&self) -> bool {
        matches!(self.field, Field::NumberOrAuto(_))
    }
}

/// One of the two ways to give a jump's strength.
pub(crate) enum PowerField {
    Height,
    Speed,
}

impl Access for PowerField {
    fn get(&self, tuning: &mut Tuning) -> Option<f32> {
        match (self, tuning.jump.power) {
            (Self::Height, JumpPower::Height(value)) | (Self::Speed, JumpPower::Speed(value)) => {
                Some(value)
            }
            _ => None,
        }
    }

    fn set(&self, tuning: &mut Tuning, value: Option<f32>) {
        let power = match self {
            Self::Height => JumpPower::Height,
            Self::Speed => JumpPower::Speed,
        };
        tuning.jump.power = value.map_or(tuning.jump.power, power);
    }
}
