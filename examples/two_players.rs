//! Two players on one keyboard, or with a gamepad each, and a crate to fight over.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

fn main() {
    outlines::app("Red: WASD and Space.  Blue: the arrows and Enter")
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands) {
    let players = [
        (PlayerControls::wasd(), Color::srgb(0.9, 0.3, 0.3), -200.0),
        (PlayerControls::arrows(), Color::srgb(0.3, 0.5, 0.9), 200.0),
    ];
    for (number, (controls, color, x)) in players.into_iter().enumerate() {
        commands.spawn((
            Character,
            controls.with_gamepad(GamepadChoice::Nth(number)),
            Body::new(24.0, 32.0),
            Sprite::from_color(color, vec2(24.0, 32.0)),
            Transform::from_xyz(x, 0.0, 0.0),
        ));
    }
    commands.spawn((Crate, Body::new(48.0, 48.0)));
    commands.spawn((Solid::rectangle(4000.0, 32.0), Transform::from_xyz(0.0, -100.0, 0.0)));
}
