//! A camera that follows [`bevy_coyote`]'s bodies, and a canvas for pixel art: [`FollowCamera`] and
//! [`PixelCanvas`]. Each works without the other.
//!
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/links.md"))]
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("../guide/camera.md"))]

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
