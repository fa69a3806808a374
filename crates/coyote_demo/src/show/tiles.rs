//! bevy_ecs_tiled draws the tile layers of the file that gives the collision.

use bevy::prelude::*;
use bevy_coyote_levels::LevelRoot;
use bevy_ecs_tiled::prelude::*;

const IN_FRONT: [&str; 2] = ["water", "foreground"];

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TiledPlugin::default()).add_observer(draw).add_observer(arrange);
}

fn draw(
    added: On<Add, LevelRoot>,
    mut commands: Commands,
    roots: Query<&LevelRoot>,
    assets: Res<AssetServer>,
    mut last_drawn: Local<Handle<TiledMapAsset>>,
) {
    if let Some(path) = roots.get(added.entity).ok().and_then(|root| root.file.path()) {
        // Kept, so that a restart does not wait for the file.
        *last_drawn = assets.load(path);
        let map =
            (TiledMap(last_drawn.clone()), TilemapAnchor::BottomLeft, TiledMapLayerZOffset(1.0));
        commands.spawn((map, Transform::from_xyz(0.0, 0.0, -10.0), ChildOf(added.entity)));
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
