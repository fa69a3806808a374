//! What the examples share: a window, the panel, and an outline of everything.

use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_coyote::{prelude::*, progress::Used};
use bevy_coyote_egui::TuningPanelPlugin;

/// An app that is ready for an example's scene, with a caption at the top.
pub fn app(caption: &'static str) -> App {
    with_platformer(caption, PlatformerPlugin::default())
}

pub fn with_platformer(caption: &'static str, platformer: PlatformerPlugin) -> App {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((platformer, TuningPanelPlugin::default()))
        .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    // The origin is the middle of what the panel leaves free.
    app.world_mut().spawn((Camera2d, Transform::from_xyz(170.0, 100.0, 0.0))).with_child((
        Text2d::new(caption),
        TextFont::from_font_size(16.0),
        Transform::from_xyz(-170.0, 310.0, 0.0),
    ));
    app
}

fn draw(
    mut gizmos: Gizmos,
    solids: Query<(&Solid, &GlobalTransform), Without<Used>>,
    bodies: Query<(&Body, &GlobalTransform), Without<Solid>>,
    zones: Query<(&Sensor, &GlobalTransform), (With<Zone>, Without<Used>)>,
) {
    for (solid, transform) in &solids {
        let place = |point: Vec2| transform.transform_point(point.extend(0.0)).xy();
        for piece in solid.joined_pieces() {
            let color = if piece.is_one_way { SKY_400 } else { STONE_300 };
            let corners = piece.corners.iter().chain(piece.corners.first());
            gizmos.linestrip_2d(corners.copied().map(place), color);
        }
        // A spoke shows that a wheel turns.
        if solid.is_circle() {
            gizmos.line_2d(place(Vec2::ZERO), place(solid.bounds().max.with_y(0.0)), STONE_300);
        }
    }
    for (sensor, transform) in &zones {
        let angle = Rot2::radians(transform.rotation().to_euler(EulerRot::ZYX).0);
        let place = Isometry2d::new(transform.translation().xy(), angle);
        gizmos.rect_2d(place, sensor.size.unwrap_or_default(), PINK_400);
    }
    for (body, transform) in &bodies {
        let size = if body.size == Vec2::ZERO { Vec2::splat(4.0) } else { body.world_size() };
        gizmos.rect_2d(transform.translation().xy(), size, AMBER_400);
    }
}
