//! The bevy_coyote playground.

mod blocks;
mod camera;
mod checkpoints;
mod drone;
mod enemies;
mod hints;
mod player;
mod playground;
mod shapes;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;

fn main() -> AppExit {
    let window = Window { title: "bevy_coyote".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PlatformerPlugin::default(), TuningPanelPlugin::default()))
        .add_plugins((
            playground::plugin,
            player::plugin,
            camera::plugin,
            shapes::plugin,
            hints::plugin,
        ))
        .add_plugins((blocks::plugin, checkpoints::plugin, drone::plugin, enemies::plugin))
        .run()
}
