//! The desert behind the level. The farther a layer is, the less it moves.

use bevy::{prelude::*, sprite::Anchor};

use super::{
    View,
    camera::{Corner, place},
    palette,
};
use crate::game::Run;

/// Of each picture that repeats.
const WIDTH: f32 = 320.0;
const REACH: f32 = 24.0 * WIDTH;

#[derive(Component)]
struct Layer {
    /// Its bottom, above the window's.
    height: f32,
    /// The share of the camera's motion that it shows.
    nearness: f32,
    wind: f32,
}

#[derive(Component)]
struct Sun;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::SAND))
        .add_systems(Startup, spawn)
        .add_systems(Update, scroll.after(place));
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let picture = |name: &str| assets.load::<Image>(format!("sprites/{name}.png"));
    // One row of a picture, stretched, carries it on to the window's edge.
    let carry_on = |name: &str, row: f32| Sprite {
        rect: Some(Rect::new(0.25, row + 0.25, 0.75, row + 0.75)),
        custom_size: Some(Vec2::splat(REACH)),
        ..Sprite::from_image(picture(name))
    };
    let layers = [
        ("sky", 256.0, Layer { height: 22.0, nearness: 0.0, wind: 0.0 }),
        ("clouds", 64.0, Layer { height: 172.0, nearness: 0.04, wind: 2.0 }),
        ("far", 112.0, Layer { height: 86.0, nearness: 0.08, wind: 0.0 }),
        ("middle", 96.0, Layer { height: 88.0, nearness: 0.18, wind: 0.0 }),
        ("near", 64.0, Layer { height: 76.0, nearness: 0.35, wind: 0.0 }),
    ];
    for ((name, rows, layer), z) in layers.into_iter().zip([-200.0, -180.0, -170.0, -160.0, -150.0])
    {
        let strip = Sprite {
            custom_size: Some(vec2(REACH, rows)),
            image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: false, stretch_value: 1.0 },
            ..Sprite::from_image(picture(name))
        };
        let mut layer =
            commands.spawn((layer, strip, Anchor::BOTTOM_LEFT, Transform::from_xyz(0.0, 0.0, z)));
        let behind = |y: f32| Transform::from_xyz(0.0, y, -1.0);
        if name == "sky" {
            layer.with_child((carry_on(name, 0.0), Anchor::BOTTOM_LEFT, behind(rows - 0.5)));
        } else {
            layer.with_child((carry_on(name, rows - 1.0), Anchor::TOP_LEFT, behind(0.5)));
        }
    }
    commands.spawn((Sun, Sprite::from_image(picture("sun"))));
}

fn scroll(
    time: Res<Time>,
    corner: Res<Corner>,
    view: Res<View>,
    run: Res<Run>,
    mut layers: Query<(&Layer, &mut Transform), Without<Sun>>,
    mut sun: Single<&mut Transform, With<Sun>>,
) {
    for (layer, mut place) in &mut layers {
        let across = (corner.0.x * layer.nearness + time.elapsed_secs() * layer.wind) % WIDTH;
        let up = layer.height - 0.5 * corner.0.y * layer.nearness;
        place.translation = (corner.0 + vec2(-across, up)).extend(place.translation.z);
    }
    // It sets as the levels go by.
    let height = 174.0 - 9.0 * (run.level % 5) as f32 - 0.02 * corner.0.y;
    sun.translation = (corner.0 + vec2((0.72 * view.sight().x).round(), height)).extend(-190.0);
}
