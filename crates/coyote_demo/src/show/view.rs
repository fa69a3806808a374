//! How large the pixels are, and which part of the window the panel leaves to the game.

use bevy::prelude::*;
use bevy_coyote_egui::TuningPanel;
use bevy_coyote_levels::Level;

use crate::stage::Stage;

/// The least that is shown, in pixels of art, unless the window is smaller still.
const LEAST: Vec2 = vec2(216.0, 224.0);
/// On a phone, less is shown, or the player would be too small to see.
const LEAST_ON_A_PHONE: Vec2 = vec2(192.0, 176.0);
/// In logical pixels, on its shorter side.
const PHONE: f32 = 500.0;
/// The most height for each unit of width. Below that, an upright screen has room for thumbs.
const TALLEST: f32 = 1.2;
const TILE: f32 = 16.0;
const GAP: f32 = 8.0;

/// Sizes are in the screen's own pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub window: Vec2,
    /// What the game has, from the top left.
    pub free: Vec2,
    /// What the panel leaves, from the top left.
    pub uncovered: Vec2,
    /// How much of the game's top right corner a folded panel covers.
    pub notch: f32,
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
        let before = |panel: Rect| ((panel.min - GAP) * scale_factor).floor().max(0.25 * window);
        let (uncovered, notch) = match panel {
            Some(panel) if panel.min.y * scale_factor > 0.4 * window.y => {
                (window.with_y(before(panel).y), 0.0)
            }
            // Folded up to its title, it hides too little to make room for.
            Some(panel) if panel.height() < 80.0 => (window, window.x - before(panel).x),
            Some(panel) => (window.with_x(before(panel).x), 0.0),
            None => (window, 0.0),
        };
        let is_phone = window.min_element() < PHONE * scale_factor;
        let tallest = if is_phone { (TALLEST * window.x).floor() } else { window.y };
        let free = uncovered.min(window.with_y(tallest)).max(Vec2::ONE);
        let zoom =
            (free / if is_phone { LEAST_ON_A_PHONE } else { LEAST }).min_element().floor().max(1.0);
        Self { window, free, uncovered, notch, zoom, per_unit: zoom * TILE / unit, scale_factor }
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
