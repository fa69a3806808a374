//! A playable game with sliders. Arrows or WASD run, and Space jumps.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PlatformerPlugin::default(), TuningPanelPlugin::default()))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((
        Character,
        PlayerControls::default(),
        Body::new(24.0, 32.0),
        Sprite::from_color(Color::srgb(1.0, 0.6, 0.2), vec2(24.0, 32.0)),
        Transform::from_xyz(0.0, 100.0, 0.0),
    ));
    for (width, x, y) in [(4000.0, 0.0, -150.0), (160.0, -200.0, -70.0)] {
        commands.spawn((
            Solid::rectangle(width, 32.0),
            Sprite::from_color(Color::srgb(0.45, 0.35, 0.3), vec2(width, 32.0)),
            Transform::from_xyz(x, y, 0.0),
        ));
    }
}
