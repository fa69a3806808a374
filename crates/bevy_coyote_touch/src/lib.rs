//! A stick and buttons on a touch screen, which act as a [`Gamepad`]. Start at [`TouchControls`].
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/touch.md"))]

mod controls;
mod draw;
mod fingers;
mod layout;

use bevy::{input::InputSystems, prelude::*, ui::UiSystems};

pub use controls::{TouchButton, TouchControls};

/// Reads and draws each [`TouchControls`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TouchControlsPlugin;

/// Where touches are turned into a gamepad's state, in `PreUpdate`, just after Bevy's own input.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TouchControlsSystems;

impl Plugin for TouchControlsPlugin {
    fn build(&self, app: &mut App) {
        let read = (fingers::notice_device, fingers::press).chain();
        app.register_type::<TouchControls>()
            .configure_sets(PreUpdate, TouchControlsSystems.after(InputSystems))
            .add_systems(PreUpdate, read.in_set(TouchControlsSystems))
            .add_systems(PostUpdate, draw::draw.before(UiSystems::Prepare));
    }
}
