//! The size of whatever level is being played.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy)]
pub struct Stage {
    pub size: Vec2,
    /// What the view, and the thickness of a plank, are measured in.
    pub unit: f32,
}
