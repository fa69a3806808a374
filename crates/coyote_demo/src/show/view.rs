//! How large the pixels are, and which part of the window the panel leaves to the game.

use bevy::prelude::*;
use bevy_coyote_egui::TuningPanel;
use bevy_coyote_levels::Level;

use crate::stage::Stage;

/// The least that is shown, in pixels of art, unless the window is smaller still.
const LEAST: Vec2 = vec2(216.0, 224.0);
const TILE: f32 = 16.0;

/// Sizes are in the screen's own pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub window: Vec2,
    /// What is left of the panel.
    pub free: Vec2,
    /// Screen pixels to one of art. It is whole, so that all of those are the same size.
    pub zoom: f32,
    /// Screen pixels to one of the level's units.
    pub per_unit: f32,
    /// Screen pixels to one logical pixel.
    pub scale_factor: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(View::new(vec2(1280.0, 720.0), None, TILE, 1.0))
        .add_systems(RunFixedMainLoop, measure.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

impl View {
    pub fn new(window: Vec2, panel: Option<Rect>, unit: f32, scale_factor: f32) -> Self {
        // Folded up to its title, the panel hides too little to make room for.
        let open = panel.filter(|panel| panel.height() > 80.0);
        let edge = open.map_or(window.x, |panel| ((panel.min.x - 8.0) * scale_factor).floor());
        let free = window.with_x(edge.max(0.25 * window.x)).max(Vec2::ONE);
        let zoom = (free / LEAST).min_element().floor().max(1.0);
        Self { window, free, zoom, per_unit: zoom * TILE / unit, scale_factor }
    }

    /// The size in a level that is shown as large as one of the game's tiles.
    pub fn unit(level: &Level) -> f32 {
        level.tile_size.y.max(level.character_size.y)
    }

    /// The size of the free part, in the level's units.
    pub fn sight(&self) -> Vec2 {
        self.free / self.per_unit
    }
}

pub(super) fn measure(
    window: Single<&Window>,
    panel: Res<TuningPanel>,
    stage: Option<Res<Stage>>,
    mut view: ResMut<View>,
) {
    let unit = stage.map_or(TILE, |stage| View::unit(&stage.start));
    let size = window.physical_size().as_vec2();
    view.set_if_neq(View::new(size, panel.area(), unit, window.scale_factor()));
}
