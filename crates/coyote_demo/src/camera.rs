//! Follows the player, in the part of the window that the panel leaves free.

use bevy::{camera::ScalingMode, prelude::*};
use bevy_coyote_egui::TuningPanel;

use crate::{player::Player, playground};

const VIEW_HEIGHT: f32 = 18.0 * playground::TILE;
/// How quickly the camera closes in on its target, per second.
const EAGERNESS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.13, 0.14, 0.22)))
        .add_systems(Startup, spawn)
        .add_systems(Update, follow);
}

fn spawn(mut commands: Commands) {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: VIEW_HEIGHT };
    commands.spawn((
        Camera2d,
        Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        Transform::from_xyz(VIEW_HEIGHT * 8.0 / 9.0, 0.5 * VIEW_HEIGHT, 0.0),
    ));
}

fn follow(
    time: Res<Time>,
    panel: Res<TuningPanel>,
    window: Single<&Window>,
    player: Single<&Transform, With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
) {
    let units_a_pixel = VIEW_HEIGHT / window.height().max(1.0);
    let width = window.width() * units_a_pixel;
    let free_width = panel.area().map_or(width, |area| area.min.x * units_a_pixel);

    let left =
        (player.translation.x - 0.5 * free_width).min(playground::SIZE.x - free_width).max(0.0);
    let bottom = (player.translation.y - 0.7 * VIEW_HEIGHT).max(0.0);
    let target = vec3(left + 0.5 * width, bottom + 0.5 * VIEW_HEIGHT, 0.0);
    camera.translation.smooth_nudge(&target, EAGERNESS, time.delta_secs());
}
