//! How a camera moves.

mod file;

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_coyote::tuning::Unit;

/// How a [`FollowCamera`](crate::FollowCamera) moves. Sizes are shares of what it shows, so they
/// suit any unit and any window. Across and up are as the body sees them, under its gravity.
///
/// A value that is not [legal](CameraKey::legal_range) counts as the nearest that is.
#[derive(Component, Asset, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct CameraTuning {
    /// The share of the view in which the body moves across and the camera does not.
    pub dead_zone_width: f32,
    /// The share of the view in which the body moves up and down and the camera does not.
    pub dead_zone_height: f32,
    /// The share of the view's height that the body can rise in the air before the camera does.
    pub jump_hold: f32,
    /// It looks to where the body will have run after this long.
    pub look_ahead: f32,
    /// How slowly it turns to look the other way.
    pub look_ahead_damping: f32,
    /// The seconds by which it trails a body that moves sideways at a steady speed.
    #[doc(alias = "smoothing")]
    pub damping_across: f32,
    /// The seconds by which it trails a body that moves up or down at a steady speed.
    pub damping_up: f32,
    /// The share of the view's width that the body never leaves, however fast it is.
    pub limit_width: f32,
    /// The share of the view's height that the body never leaves, however fast it is.
    pub limit_height: f32,
    /// How long it takes to slide to the next room.
    pub room_transition: f32,
    /// How far it zooms out to keep several bodies in view. At 1, it never does.
    pub zoom_out: f32,
    /// The share of the view's height by which the strongest shake moves it.
    pub shake_size: f32,
    /// How long the strongest shake lasts.
    pub shake_time: f32,
    /// How many times a second it shakes.
    pub shake_rate: f32,
}

impl Default for CameraTuning {
    fn default() -> Self {
        Self {
            dead_zone_width: 0.05,
            dead_zone_height: 0.0,
            jump_hold: 0.25,
            look_ahead: 0.45,
            look_ahead_damping: 0.6,
            damping_across: 0.14,
            damping_up: 0.2,
            limit_width: 0.5,
            limit_height: 0.6,
            room_transition: 0.4,
            zoom_out: 2.0,
            shake_size: 0.04,
            shake_time: 0.5,
            shake_rate: 14.0,
        }
    }
}

/// One value of a [`CameraTuning`], for a file or a slider.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CameraKey {
    /// Its field's name, which files use too.
    pub name: &'static str,
    /// A few words to put beside it.
    pub label: &'static str,
    /// What it does, in a sentence.
    pub help: &'static str,
    /// What it is measured in.
    pub unit: Unit,
    /// What a slider should cover.
    pub usual_range: RangeInclusive<f32>,
    /// What a file may hold.
    pub legal_range: RangeInclusive<f32>,
    field: fn(&mut CameraTuning) -> &mut f32,
}

macro_rules! key {
    ($field:ident, $label:literal, $unit:ident, $least:literal..=$usual:literal, $most:literal, $help:literal) => {
        CameraKey {
            name: stringify!($field),
            label: $label,
            help: $help,
            unit: Unit::$unit,
            usual_range: $least..=$usual,
            legal_range: $least..=$most,
            field: |tuning| &mut tuning.$field,
        }
    };
}

#[rustfmt::skip]
const KEYS: &[CameraKey] = &[
    key!(dead_zone_width, "Dead zone width", Factor, 0.0..=0.5, 1.0,
        "The share of the view in which the body moves across and the camera does not."),
    key!(dead_zone_height, "Dead zone height", Factor, 0.0..=0.5, 1.0,
        "The share of the view in which the body moves up and down and the camera does not."),
    key!(jump_hold, "Jump hold", Factor, 0.0..=0.5, 1.0,
        "The share of the view's height that the body can rise in the air before the camera does."),
    key!(look_ahead, "Look-ahead", Time, 0.0..=1.5, 60.0,
        "It looks to where the body will have run after this long."),
    key!(look_ahead_damping, "Look-ahead lag", Time, 0.0..=2.0, 60.0,
        "How slowly it turns to look the other way."),
    key!(damping_across, "Lag across", Time, 0.0..=1.0, 60.0,
        "The seconds by which it trails a body at a steady speed."),
    key!(damping_up, "Lag up", Time, 0.0..=1.0, 60.0,
        "The seconds by which it trails a body that moves up or down at a steady speed."),
    key!(limit_width, "Limit width", Factor, 0.0..=1.0, 1.0,
        "The share of the view that the body never leaves, however fast it is."),
    key!(limit_height, "Limit height", Factor, 0.0..=1.0, 1.0,
        "The share of the view's height that the body never leaves."),
    key!(room_transition, "Room transition", Time, 0.0..=2.0, 60.0,
        "How long it takes to slide to the next room."),
    key!(zoom_out, "Most zoom out", Factor, 1.0..=4.0, 16.0,
        "How far it zooms out to keep several bodies in view. At 1, it never does."),
    key!(shake_size, "Shake size", Factor, 0.0..=0.2, 1.0,
        "The share of the view's height by which the strongest shake moves it."),
    key!(shake_time, "Shake time", Time, 0.0..=2.0, 60.0,
        "How long the strongest shake lasts."),
    key!(shake_rate, "Shake rate", Rate, 0.0..=30.0, 1000.0,
        "How many times a second it shakes."),
];

impl CameraKey {
    /// Its value in a tuning.
    pub fn get(&self, mut tuning: CameraTuning) -> f32 {
        *(self.field)(&mut tuning)
    }

    /// Sets it to the nearest legal value.
    pub fn set(&self, tuning: &mut CameraTuning, value: f32) {
        *(self.field)(tuning) = value.max(*self.legal_range.start()).min(*self.legal_range.end());
    }
}

impl CameraTuning {
    /// Every value, in the order of the fields.
    pub const KEYS: &[CameraKey] = KEYS;

    pub(crate) fn legal(mut self) -> Self {
        for key in KEYS {
            let value = key.get(self);
            key.set(&mut self, value);
        }
        self
    }
}
