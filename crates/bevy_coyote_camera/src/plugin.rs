use bevy::{camera::CameraUpdateSystems, prelude::*};
use bevy_coyote::PlatformerSystems;

use crate::{CameraTuning, FollowCamera, PixelCanvas, asset, canvas, follow};

/// Runs each [`FollowCamera`] and each [`PixelCanvas`]. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FollowCameraPlugin;

/// The camera's system sets. Each runs once a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FollowCameraSystems {
    /// Moves each [`FollowCamera`]. It is in `RunFixedMainLoop`, so all of `Update` sees the result.
    Follow,
    /// Puts each [`PixelCanvas`] on whole pixels, and zooms out for several bodies, in `PostUpdate`.
    Canvas,
}

impl Plugin for FollowCameraPlugin {
    fn build(&self, app: &mut App) {
        use FollowCameraSystems::*;
        let after_ticks = Follow.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        let present =
            (follow::zoom, canvas::tear_down, canvas::set_up, canvas::snap, canvas::fit).chain();
        app.register_type::<(FollowCamera, CameraTuning, PixelCanvas)>()
            .configure_sets(RunFixedMainLoop, after_ticks.after(PlatformerSystems::Interpolate))
            .configure_sets(
                PostUpdate,
                Canvas.before(CameraUpdateSystems).before(TransformSystems::Propagate),
            )
            .add_systems(First, (canvas::unsnap, follow::unzoom).chain())
            .add_systems(RunFixedMainLoop, (follow::aim, follow::place).chain().in_set(Follow))
            .add_systems(PostUpdate, present.in_set(Canvas));
        asset::register(app);
    }

    /// For an app that adds `AssetPlugin` after this plugin.
    fn finish(&self, app: &mut App) {
        asset::register(app);
    }
}
