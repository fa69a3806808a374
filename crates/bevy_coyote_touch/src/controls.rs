//! What a game can set.

use bevy::prelude::*;

/// A stick at the bottom left of the primary window, and buttons at the bottom right.
///
/// The stick's centre is wherever a finger lands in the left half. A finger can slide from one button
/// to another. This entity gets its [`Gamepad`] with the first touch. Despawn it to remove the controls.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[doc(alias = "VirtualJoystick", alias = "VirtualGamepad")]
#[non_exhaustive]
pub struct TouchControls {
    /// The first is the largest, and the next ones go round it. By default there is one, Jump.
    /// No more than [`MAX_BUTTONS`](Self::MAX_BUTTONS) are used.
    pub buttons: Vec<TouchButton>,
    /// The part of the window that they have, in logical pixels from the top left. A touch that
    /// starts outside it is ignored. With `None`, that is all of it.
    pub area: Option<Rect>,
    /// While false, as under a menu, they are hidden and nothing is pressed.
    pub is_enabled: bool,
    /// The width of the first button, in logical pixels. The rest is in proportion.
    pub size: f32,
    /// The font of the labels.
    #[reflect(ignore)]
    pub font: TextFont,
    /// Whether the screen was touched more lately than a key or another gamepad was used. They are
    /// shown only then. Set it to show them before the first touch.
    pub is_in_use: bool,
}

/// A round button on the screen.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct TouchButton {
    /// What it presses.
    pub button: GamepadButton,
    /// The short word that is drawn on it, such as "Jump".
    pub label: String,
}

impl TouchButton {
    /// One that presses this gamepad button.
    pub fn new(button: GamepadButton, label: impl Into<String>) -> Self {
        Self { button, label: label.into() }
    }
}

impl Default for TouchControls {
    fn default() -> Self {
        Self {
            buttons: vec![TouchButton::new(GamepadButton::South, "Jump")],
            area: None,
            is_enabled: true,
            size: 76.0,
            font: TextFont::from_font_size(16.0),
            is_in_use: false,
        }
    }
}

impl TouchControls {
    /// The most buttons that are used, which is as many as one thumb can reach.
    pub const MAX_BUTTONS: usize = 4;

    /// Adds a button. For `PlayerControls`, `West` dashes, `LeftTrigger2` sprints and `RightTrigger2` grabs.
    #[must_use]
    pub fn with_button(mut self, button: GamepadButton, label: impl Into<String>) -> Self {
        self.buttons.push(TouchButton::new(button, label));
        self
    }
}
