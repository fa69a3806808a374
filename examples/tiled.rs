//! bevy_ecs_tiled draws a map, and the same file gives the collision, outlined here.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::{LevelPlugin, LevelRoot, LevelSpawned};
use bevy_ecs_tiled::prelude::{TiledMap, TiledPlugin, TilemapAnchor};

const FILE: &str = "examples/mesa.tmx";

fn main() {
    outlines::app("bevy_ecs_tiled draws the art. The outlines are the collision.")
        .add_plugins((TiledPlugin::default(), LevelPlugin::default()))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    // With this anchor, both have their origin at the bottom left.
    commands.spawn((TiledMap(assets.load(FILE)), TilemapAnchor::BottomLeft));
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
