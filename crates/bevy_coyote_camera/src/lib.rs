//! A camera that follows [`bevy_coyote`]'s bodies, and a canvas for pixel art.
//!
//! ```no_run
//! use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_camera::*};
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Camera2d, FollowCamera::players(), PixelCanvas::new(320, 180)));
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, PlatformerPlugin::default(), FollowCameraPlugin))
//!     .add_systems(Startup, spawn)
//!     .run();
//! ```
//!
//! A [`FollowCamera`] moves as its [`CameraTuning`] says, and keeps to each
//! [`Room`](bevy_coyote::progress::Room). It and [`PixelCanvas`] each work without the other.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `serialize` | `Serialize` and `Deserialize` on the components that hold no asset |

mod asset;
mod canvas;
mod follow;
mod plugin;
mod rig;
mod shake;
mod subject;
mod tuning;

pub use {
    asset::CameraTuningFile,
    canvas::PixelCanvas,
    follow::FollowCamera,
    plugin::{FollowCameraPlugin, FollowCameraSystems},
    rig::CameraZones,
    tuning::{CameraKey, CameraTuning},
};
