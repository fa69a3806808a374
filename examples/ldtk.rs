//! bevy_ecs_ldtk draws a level, and the same file gives the collision, outlined here.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::{LevelPlugin, LevelRoot, LevelSpawned};
use bevy_ecs_ldtk::prelude::{LdtkPlugin, LdtkWorldBundle, LevelSelection};

const FILE: &str = "examples/mesa.ldtk";

fn main() {
    outlines::app("bevy_ecs_ldtk draws the art. The outlines are the collision.")
        .add_plugins((LdtkPlugin, LevelPlugin::default()))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    // Both have their origin at the bottom left. Its layers count up in z, so it goes behind.
    commands.insert_resource(LevelSelection::index(0));
    commands.spawn(LdtkWorldBundle {
        ldtk_handle: assets.load(FILE).into(),
        transform: Transform::from_xyz(0.0, 0.0, -10.0),
        ..default()
    });
    commands.spawn(LevelRoot::new(assets.load(FILE))).observe(start);
    commands.insert_resource(DefaultTuningFile(assets.load("examples/small.tuning.toml")));
}

fn start(
    spawned: On<LevelSpawned>,
    mut commands: Commands,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let (level, size) = (&spawned.level, spawned.level.character_size);
    camera.translation = (0.5 * level.size + vec2(80.0, 0.0)).extend(0.0);
    camera.scale = vec3(0.5, 0.5, 1.0);
    if let (false, Some(start)) = (spawned.is_reload, level.spawn_position(size)) {
        commands.spawn((
            Character,
            PlayerControls::default(),
            Body::new(size.x, size.y),
            Position(start),
        ));
    }
}
