//! Follows the player, in the part of the window that the panel leaves free.

use bevy::prelude::*;
use bevy_coyote_egui::{Lab, TuningPanel};

use crate::{player::Player, stage::Stage};

/// In the stage's units.
const VIEW_HEIGHT: f32 = 18.0;
/// How quickly the camera closes in on its target, per second.
const EAGERNESS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.13, 0.14, 0.22)))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(Update, follow.run_if(resource_exists::<Stage>));
}

fn follow(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    panel: Res<TuningPanel>,
    lab: Res<Lab>,
    window: Single<&Window>,
    player: Single<(&Transform, Ref<Player>)>,
    camera: Single<(&mut Transform, &mut Projection), Without<Player>>,
) {
    let ((player, marker), (mut camera, mut projection)) =
        (player.into_inner(), camera.into_inner());
    let height = VIEW_HEIGHT * stage.unit;
    let units_a_pixel = height / window.height().max(1.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = units_a_pixel;
    }
    let width = window.width() * units_a_pixel;
    let free_width = panel.area().map_or(width, |area| area.min.x * units_a_pixel);

    let focus = lab.rewound_position().unwrap_or(player.translation.xy());
    let left = (focus.x - 0.5 * free_width).min(stage.size.x - free_width).max(0.0);
    let bottom = (focus.y - 0.6 * height).max(0.0);
    let target = vec3(left + 0.5 * width, bottom + 0.5 * height, 0.0);
    if marker.is_added() {
        camera.translation = target;
    }
    camera.translation.smooth_nudge(&target, EAGERNESS, time.delta_secs());
}
