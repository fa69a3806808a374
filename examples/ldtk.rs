//! bevy_ecs_ldtk draws each room of a world, and the same file gives the collision, outlined here.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_camera::{FollowCamera, FollowCameraPlugin};
use bevy_coyote_levels::{Explorer, LevelPlugin, RoomSpawned, WorldRoot};
use bevy_ecs_ldtk::prelude::{LdtkPlugin, LdtkWorldBundle, LevelSet};

fn main() {
    outlines::app("bevy_ecs_ldtk draws the art. The outlines are the collision.")
        .add_plugins((LdtkPlugin, LevelPlugin::default(), FollowCameraPlugin::default()))
        .add_systems(Startup, setup)
        .add_observer(draw_room)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, camera: Single<Entity, With<Camera>>) {
    commands.spawn(WorldRoot::new(assets.load("examples/mesa.ldtk")));
    commands.spawn((
        Character,
        PlayerControls::default(),
        Body::new(12.0, 16.0),
        Explorer::default(),
    ));
    commands.insert_resource(DefaultTuningFile(assets.load("examples/small.tuning.toml")));
    let mut follow = FollowCamera::players();
    // The panel covers the rest.
    follow.visible.max.x = 0.73;
    commands.entity(*camera).insert((follow, Transform::from_scale(vec3(0.4, 0.4, 1.0))));
}

/// Both have their origin at the bottom left. Its layers count up in z, so it goes behind.
fn draw_room(spawned: On<RoomSpawned>, mut commands: Commands, assets: Res<AssetServer>) {
    // It stands its tiles on the bottom edge, even if that edge cuts the last row.
    let cut_off = (-spawned.level.size.y).rem_euclid(spawned.level.tile_size.y);
    commands.entity(spawned.entity).with_child(LdtkWorldBundle {
        ldtk_handle: assets.load(spawned.room.file.clone()).into(),
        level_set: LevelSet::from_iids([&spawned.room.id]),
        transform: Transform::from_xyz(0.0, -cut_off, -10.0),
        ..default()
    });
}
