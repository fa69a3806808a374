//! Keys and gamepads, as presses for the menu.

use bevy::prelude::*;
use bevy_coyote::KeyboardCaptured;

/// What a key, a gamepad or the mouse asks of the menu.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Press {
    /// Opens it, or goes back.
    Pause,
    Back,
    Choose,
    Down(isize),
    Right(i8),
}

const BINDINGS: [(Press, &[KeyCode], GamepadButton); 7] = {
    use {GamepadButton::*, KeyCode::*};
    [
        (Press::Pause, &[Escape, KeyP], Start),
        (Press::Back, &[Backspace], East),
        (Press::Choose, &[Enter, NumpadEnter, Space], South),
        (Press::Down(-1), &[ArrowUp, KeyW], DPadUp),
        (Press::Down(1), &[ArrowDown, KeyS], DPadDown),
        (Press::Right(-1), &[ArrowLeft, KeyA], DPadLeft),
        (Press::Right(1), &[ArrowRight, KeyD], DPadRight),
    ]
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (read_buttons, read_sticks));
}

fn read_buttons(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    typing: Res<KeyboardCaptured>,
    pads: Query<&Gamepad>,
) {
    for (press, bound_keys, button) in BINDINGS {
        if !typing.0 && keys.any_just_pressed(bound_keys.iter().copied())
            || pads.iter().any(|pad| pad.just_pressed(button))
        {
            commands.trigger(press);
        }
    }
}

/// A push counts once, until the stick is back near its centre.
fn read_sticks(mut commands: Commands, pads: Query<&Gamepad>, mut is_pushed: Local<bool>) {
    let stick: Vec2 = pads.iter().map(Gamepad::left_stick).sum();
    let was_pushed = *is_pushed;
    *is_pushed = stick.length() > if was_pushed { 0.3 } else { 0.6 };
    if *is_pushed && !was_pushed {
        commands.trigger(if stick.x.abs() > stick.y.abs() {
            Press::Right(stick.x.signum() as i8)
        } else {
            Press::Down(-stick.y.signum() as isize)
        });
    }
}
