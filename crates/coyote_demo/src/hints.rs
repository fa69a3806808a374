//! The controls, on screen, and signs in the world.

use bevy::prelude::*;
use bevy_coyote_egui::{
    bevy_egui::{EguiContexts, EguiPrimaryContextPass},
    egui,
};

const CONTROLS: [(&str, &str); 6] = [
    ("Move", "Arrows, WASD or the left stick"),
    ("Jump", "Space or the bottom face button"),
    ("Dash", "X, Shift or the left face button"),
    ("Respawn", "R or Select"),
    ("Skip ahead", "N"),
    ("Panel", "F1"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_controls);
}

pub fn sign(text: &str, place: Transform) -> impl Bundle {
    // Drawn large and scaled down, so that it stays sharp when the camera zooms in.
    let place = place.with_scale(0.5 * place.scale);
    (
        Text2d::new(text),
        TextFont::from_font_size(26.0),
        TextColor(Color::srgb(0.72, 0.74, 0.85)),
        place,
    )
}

fn show_controls(mut contexts: EguiContexts) -> Result {
    let area = egui::Area::new("controls".into()).fixed_pos([56.0, 12.0]).interactable(false);
    area.show(contexts.ctx_mut()?, |ui| {
        egui::Grid::new("controls").show(ui, |ui| {
            for (action, keys) in CONTROLS {
                ui.strong(action);
                ui.colored_label(egui::Color32::LIGHT_GRAY, keys);
                ui.end_row();
            }
        });
    });
    Ok(())
}
