//! Rollback with bevy_ggrs: game.rs has the set-up, and this file reads the keys.
//!
//! The tuning is not rolled back, so moving a slider here is a desync, as it would be online.

mod game;
#[path = "../outlines/mod.rs"]
#[expect(dead_code, reason = "this example brings its own `PlatformerPlugin`")]
mod outlines;

use bevy::prelude::*;
use bevy_ggrs::{LocalInputs, ReadInputs};

fn main() {
    let caption = "WASD, Space and Left Shift; the arrows, Enter and Right Shift";
    outlines::with_platformer(caption, game::platformer())
        .add_plugins(game::plugin)
        .add_systems(ReadInputs, read_keys)
        .run();
}

fn read_keys(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    use {KeyCode::*, game::*};
    let layouts = [
        [KeyA, KeyD, KeyW, KeyS, Space, ShiftLeft],
        [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Enter, ShiftRight],
    ];
    let input = |layout: [KeyCode; 6]| {
        let buttons = layout.into_iter().zip([LEFT, RIGHT, UP, DOWN, JUMP, DASH]);
        buttons.filter(|(key, _)| keys.pressed(*key)).map(|(_, button)| button).sum()
    };
    commands.insert_resource(LocalInputs::<Config>(
        layouts.map(input).into_iter().enumerate().collect(),
    ));
}
