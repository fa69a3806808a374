//! Follows the player in the part of the window that the panel leaves free.

use bevy::prelude::*;
use bevy_coyote_camera::{CameraTuningFile, FollowCamera, FollowCameraPlugin, FollowCameraSystems};

use super::{
    palette,
    view::{View, measure},
};
use crate::{
    player::{Dying, Player},
    run::Run,
    stage::Stage,
};

/// The share of the view that is below the player at a goal, where the results are above it.
const AT_THE_GOAL: f32 = 0.2;

/// The bottom left corner of what is seen, in the level.
#[derive(Resource, Default)]
pub struct Corner(pub Vec2);

/// Covers what the game does not have of the window, on this side.
#[derive(Component)]
pub(super) struct Dock(Vec2);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(FollowCameraPlugin::default());
    let file = CameraTuningFile(app.world().load_asset("demo.camera.toml"));
    let mut camera = FollowCamera::players();
    camera.small_room_anchor = Vec2::ZERO;
    // Smoothed edges would show a line between tiles.
    app.world_mut().spawn((Camera2d, Msaa::Off, camera, file));
    for side in [Vec2::X, Vec2::NEG_Y] {
        app.world_mut().spawn((Dock(side), Sprite::from_color(palette::INK, Vec2::ONE)));
    }
    app.init_resource::<Corner>()
        .add_systems(RunFixedMainLoop, frame.after(measure).before(FollowCameraSystems::Follow))
        .add_systems(Update, (place, shake));
}

fn frame(
    (view, run, time): (Res<View>, Res<Run>, Res<Time<Real>>),
    camera: Single<(&mut FollowCamera, &mut Projection)>,
    player: Query<Entity, With<Player>>,
    stage: Option<Res<Stage>>,
    mut horizon: Local<f32>,
) {
    let (mut camera, mut projection) = camera.into_inner();
    // At the goal, the player loses its controls, and is still followed.
    camera.bodies = player.iter().collect();
    camera.keeps_to_rooms = !stage.as_ref().is_some_and(|stage| stage.is_recording());

    // With the player in the middle, half of the view would be earth. So the camera is told of only
    // the lower part, and the sky above that is extra.
    let usual = stage.and_then(|stage| stage.start.properties.number("horizon"));
    match (run.is_over, usual) {
        (true, Some(_)) => horizon.smooth_nudge(&AT_THE_GOAL, 3.0, time.delta_secs()),
        _ => *horizon = usual.unwrap_or(0.5).clamp(AT_THE_GOAL, 0.5),
    }
    let share = view.free / view.window.max(view.free);
    let bottom = 1.0 - share.y;
    camera.visible = Rect::new(0.0, bottom, share.x, bottom + 2.0 * *horizon * share.y);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.scale_factor / view.per_unit;
    }
}

pub(super) fn place(
    view: Res<View>,
    mut corner: ResMut<Corner>,
    camera: Single<(&mut Transform, &FollowCamera), Without<Dock>>,
    mut docks: Query<(&Dock, &mut Transform)>,
) {
    let ((mut transform, camera), window) = (camera.into_inner(), view.window / view.per_unit);
    corner.0 = off_the_line(camera.view().min * view.per_unit) / view.per_unit;
    let centre = corner.0 + vec2(0.5 * window.x, view.sight().y - 0.5 * window.y);
    transform.translation = centre.extend(0.0);
    for (Dock(side), mut dock) in &mut docks {
        dock.translation = (centre + *side * view.sight()).extend(100.0);
        dock.scale = window.extend(1.0);
    }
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
