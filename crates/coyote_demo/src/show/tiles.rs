//! bevy_ecs_tiled draws the tile layers of the file that gives the collision.

use bevy::prelude::*;
use bevy_coyote_levels::LevelRoot;
use bevy_ecs_tiled::prelude::*;

const IN_FRONT: [&str; 2] = ["water", "foreground"];

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TiledPlugin::default()).add_systems(PreUpdate, draw).add_observer(arrange);
}

/// It waits for the file, as bevy_ecs_tiled despawns a map that fails to load.
fn draw(
    mut commands: Commands,
    level: Single<(Entity, &LevelRoot)>,
    drawn: Query<(), With<TiledMap>>,
    assets: Res<AssetServer>,
    mut file: Local<Handle<TiledMapAsset>>,
) {
    let (level, root) = *level;
    if let Some(path) = root.file.path().filter(|&path| file.path() != Some(path)) {
        *file = assets.load(path);
    }
    if drawn.is_empty() && assets.is_loaded_with_dependencies(&*file) {
        let map = (TiledMap(file.clone()), TilemapAnchor::BottomLeft, TiledMapLayerZOffset(1.0));
        commands.spawn((map, Transform::from_xyz(0.0, 0.0, -10.0), ChildOf(level)));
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
