//! The land behind the level, as its `scenery` property says. The farther a layer is, the less it moves.

use std::path::Path;

use bevy::{prelude::*, sprite::Anchor};
use bevy_coyote_levels::SpawnedLevel;

use super::{
    camera::{Corner, place},
    palette,
    view::View,
};
use crate::stage::Current;

/// Of each picture that repeats.
const WIDTH: f32 = 320.0;
const REACH: f32 = 8.0 * WIDTH;
const SECONDS_TO_FADE: f32 = 0.4;

/// Each picture, its rows, and where it goes.
const LAYERS: [(&str, f32, Layer); 5] = [
    ("sky", 256.0, Layer { height: 0.0, nearness: 0.0, wind: 0.0, depth: 1.0 }),
    ("clouds", 64.0, Layer { height: 160.0, nearness: 0.04, wind: 2.0, depth: 3.0 }),
    ("far", 112.0, Layer { height: 62.0, nearness: 0.08, wind: 0.0, depth: 4.0 }),
    ("middle", 96.0, Layer { height: 62.0, nearness: 0.18, wind: 0.0, depth: 5.0 }),
    ("near", 64.0, Layer { height: 48.0, nearness: 0.35, wind: 0.0, depth: 6.0 }),
];

#[derive(Component)]
#[require(Transform, Visibility)]
struct Backdrop {
    /// The bottom of the room. It eases to the next room's.
    ground: f32,
    /// It fades in over the last one, which then goes.
    opacity: f32,
}

#[derive(Component)]
struct Layer {
    /// Its bottom, above the view's.
    height: f32,
    /// The share of the camera's motion that it shows.
    nearness: f32,
    wind: f32,
    depth: f32,
}

#[derive(Component)]
struct Sun;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::INK))
        .add_systems(Update, (change, fade, settle, scroll.after(place)).chain());
}

fn change(
    mut commands: Commands,
    assets: Res<AssetServer>,
    room: Single<
        (&SpawnedLevel, &Transform),
        (With<Current>, Or<(Added<Current>, Changed<SpawnedLevel>)>),
    >,
    mut old: Query<&mut Transform, (With<Backdrop>, Without<Current>)>,
    mut latest: Local<Option<String>>,
) {
    let scenery = room.0.properties.text("scenery").unwrap_or_default().to_owned();
    if latest.replace(scenery.clone()).as_ref() == Some(&scenery) {
        return;
    }
    old.iter_mut().for_each(|mut place| place.translation.z -= 10.0);
    let folder = Path::new("sprites").join(scenery);
    let picture = |name: &str| assets.load::<Image>(folder.join(format!("{name}.png")));
    // One row of a picture, stretched, carries it on to the window's edge.
    let carry_on = |name: &str, row: f32| Sprite {
        rect: Some(Rect::new(0.25, row + 0.25, 0.75, row + 0.75)),
        custom_size: Some(Vec2::splat(REACH)),
        ..Sprite::from_image(picture(name))
    };
    let backdrop = Backdrop { ground: room.1.translation.y, opacity: 0.0 };
    commands.spawn((backdrop, Transform::from_xyz(0.0, 0.0, -200.0))).with_children(|backdrop| {
        for (name, rows, layer) in LAYERS {
            let strip = Sprite {
                custom_size: Some(vec2(REACH, rows)),
                image_mode: SpriteImageMode::Tiled {
                    tile_x: true,
                    tile_y: false,
                    stretch_value: 1.0,
                },
                ..Sprite::from_image(picture(name))
            };
            let behind = |y: f32| Transform::from_xyz(0.0, y, -0.5);
            backdrop.spawn((layer, strip, Anchor::BOTTOM_LEFT)).with_child(match name {
                "sky" => (carry_on(name, 0.0), Anchor::BOTTOM_LEFT, behind(rows - 0.5)),
                _ => (carry_on(name, rows - 1.0), Anchor::TOP_LEFT, behind(0.5)),
            });
        }
        backdrop.spawn((Sun, Sprite::from_image(picture("sun"))));
    });
}

fn fade(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut backdrops: Query<(Entity, &mut Backdrop, &Transform)>,
    children: Query<&Children>,
    mut sprites: Query<&mut Sprite>,
) {
    let mut hidden_below = f32::NEG_INFINITY;
    for (entity, mut backdrop, place) in &mut backdrops {
        if backdrop.opacity >= 1.0 {
            hidden_below = hidden_below.max(place.translation.z);
            continue;
        }
        backdrop.opacity = (backdrop.opacity + time.delta_secs() / SECONDS_TO_FADE).min(1.0);
        let mut own = sprites.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut sprite) = own.fetch_next() {
            sprite.color.set_alpha(backdrop.opacity);
        }
    }
    let hidden = backdrops.iter().filter(|(.., place)| place.translation.z < hidden_below);
    hidden.for_each(|(entity, ..)| commands.entity(entity).despawn());
}

fn settle(
    time: Res<Time<Real>>,
    room: Single<&Transform, With<Current>>,
    mut backdrops: Query<&mut Backdrop>,
) {
    for mut backdrop in &mut backdrops {
        backdrop.ground.smooth_nudge(&room.translation.y, 5.0, time.delta_secs());
    }
}

fn scroll(
    (time, corner, view): (Res<Time>, Res<Corner>, Res<View>),
    backdrops: Query<&Backdrop>,
    mut parts: Query<(Option<&Layer>, &ChildOf, &mut Transform), Or<(With<Layer>, With<Sun>)>>,
) {
    for (layer, backdrop, mut place) in &mut parts {
        let rise = corner.0.y - backdrops.get(backdrop.parent()).map_or(0.0, |own| own.ground);
        let offset = match layer {
            Some(layer) => {
                let across = corner.0.x * layer.nearness + time.elapsed_secs() * layer.wind;
                vec3(
                    -across.rem_euclid(WIDTH),
                    layer.height - 0.5 * rise * layer.nearness,
                    layer.depth,
                )
            }
            None => vec3((0.72 * view.sight().x).round(), 158.0 - 0.02 * rise, 2.0),
        };
        place.translation = corner.0.extend(0.0) + offset;
    }
}
