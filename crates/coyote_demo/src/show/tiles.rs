//! bevy_ecs_tiled draws the tile layers of the file that gives the collision.

use bevy::prelude::*;
use bevy_coyote_levels::{LevelRoot, RoomSpawned};
use bevy_ecs_tiled::prelude::*;

const IN_FRONT: [&str; 2] = ["water", "foreground"];

/// The map that a level or a room is to be drawn from.
#[derive(Component)]
struct Art(Handle<TiledMapAsset>);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TiledPlugin::default())
        .add_systems(PreUpdate, draw)
        .add_observer(load_level)
        .add_observer(load_room)
        .add_observer(arrange);
}

fn load_level(
    added: On<Add, LevelRoot>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    roots: Query<&LevelRoot>,
) {
    if let Some(path) = roots.get(added.entity).ok().and_then(|root| root.file.path()) {
        commands.entity(added.entity).insert(Art(assets.load(path)));
    }
}

fn load_room(spawned: On<RoomSpawned>, mut commands: Commands, assets: Res<AssetServer>) {
    commands.entity(spawned.entity).insert(Art(assets.load(spawned.room.file.clone())));
}

/// It waits for the file, as bevy_ecs_tiled despawns a map that fails to load.
fn draw(
    mut commands: Commands,
    levels: Query<(Entity, &Art)>,
    drawn: Query<&ChildOf, With<TiledMap>>,
    assets: Res<AssetServer>,
) {
    for (level, Art(file)) in &levels {
        if drawn.iter().all(|map| map.parent() != level) && assets.is_loaded_with_dependencies(file)
        {
            let map =
                (TiledMap(file.clone()), TilemapAnchor::BottomLeft, TiledMapLayerZOffset(1.0));
            commands.spawn((map, Transform::from_xyz(0.0, 0.0, -10.0), ChildOf(level)));
        }
    }
}

/// Objects have pictures in the map only for the editor's sake.
fn arrange(
    added: On<Add, TiledLayer>,
    mut layers: Query<(&TiledLayer, &TiledName, &mut Transform, &mut Visibility)>,
) {
    let Ok((layer, name, mut place, mut visibility)) = layers.get_mut(added.entity) else { return };
    if matches!(layer, TiledLayer::Objects) {
        *visibility = Visibility::Hidden;
    } else if IN_FRONT.contains(&name.0.as_str()) {
        place.translation.z += 30.0;
    }
}
