//! Follows the player in the part of the window that the panel leaves free.

use bevy::prelude::*;
use bevy_coyote_camera::{CameraTuningFile, FollowCamera, FollowCameraPlugin, FollowCameraSystems};

use super::{View, palette, view::measure};
use crate::{
    player::{Dying, Player},
    stage::Stage,
};

/// The bottom left corner of the window, in the level.
#[derive(Resource, Default)]
pub struct Corner(pub Vec2);

/// Covers the panel's side of the window.
#[derive(Component)]
pub(super) struct Dock;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(FollowCameraPlugin);
    let file = CameraTuningFile(app.world().load_asset("demo.camera.toml"));
    let mut camera = FollowCamera::players();
    camera.small_room_anchor = Vec2::ZERO;
    // Smoothed edges would show a line between tiles.
    app.world_mut().spawn((Camera2d, Msaa::Off, camera, file));
    app.world_mut().spawn((Dock, Sprite::from_color(palette::INK, Vec2::ONE)));
    app.init_resource::<Corner>()
        .add_systems(RunFixedMainLoop, frame.after(measure).before(FollowCameraSystems::Follow))
        .add_systems(Update, (place, shake));
}

fn frame(
    view: Res<View>,
    camera: Single<(&mut FollowCamera, &mut Projection)>,
    player: Query<Entity, With<Player>>,
    stage: Option<Res<Stage>>,
) {
    let (mut camera, mut projection) = camera.into_inner();
    // At the goal, the player loses its controls, and is still followed.
    camera.bodies = player.iter().collect();
    camera.keeps_to_rooms = !stage.is_some_and(|stage| stage.is_recording());
    camera.visible.max = view.free / view.window.max(view.free);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.scale_factor / view.per_unit;
    }
}

pub(super) fn place(
    view: Res<View>,
    mut corner: ResMut<Corner>,
    camera: Single<(&mut Transform, &FollowCamera), Without<Dock>>,
    mut dock: Single<&mut Transform, With<Dock>>,
) {
    let ((mut transform, camera), window) = (camera.into_inner(), view.window / view.per_unit);
    corner.0 = off_the_line(camera.view().min * view.per_unit) / view.per_unit;
    transform.translation = (corner.0 + 0.5 * window).extend(0.0);
    let covered = Rect::from_corners(corner.0 + view.sight().with_y(0.0), corner.0 + window);
    dock.translation = covered.center().extend(100.0);
    dock.scale = covered.size().extend(1.0);
}

/// An edge that runs through the very centres of screen pixels may go to either side, as a seam.
fn off_the_line(pixels: Vec2) -> Vec2 {
    let halves = 2.0 * pixels;
    0.5 * (halves.floor() + halves.fract_gl().clamp(Vec2::splat(0.06), Vec2::splat(0.94)))
}

fn shake(mut camera: Single<&mut FollowCamera>, hurt: Query<(), Added<Dying>>) {
    if !hurt.is_empty() {
        camera.shake(0.6);
    }
}
