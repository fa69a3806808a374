//! A stick and buttons on a touch screen. They act as a [`Gamepad`], so bevy_coyote's
//! `PlayerControls`, and all else that reads gamepads, need no change.
//!
//! ```no_run
//! use {bevy::prelude::*, bevy_coyote_touch::*};
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn(TouchControls::default().with_button(GamepadButton::West, "Dash"));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, TouchControlsPlugin)).add_systems(Startup, spawn).run();
//! ```
//!
//! They appear with the first touch, and go when a key or another gamepad is used.

mod controls;
mod draw;
mod fingers;
mod layout;

use bevy::{input::InputSystems, prelude::*, ui::UiSystems};

pub use controls::{TouchButton, TouchControls};

/// Reads and draws each [`TouchControls`].
#[derive(Clone, Copy, Debug, Default)]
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
