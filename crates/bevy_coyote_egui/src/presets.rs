//! The built-in presets.

use bevy_coyote::{prelude::*, tuning::TuningKey};
use bevy_egui::egui;

use crate::changes;

const NAME_WIDTH: f32 = 72.0;

pub(crate) fn show(ui: &mut egui::Ui, tuning: &mut Tuning) {
    let id = ui.id().with("takes_moves");
    let mut takes_moves = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.strong("Start from a known feel");
    for preset in Preset::ALL {
        let fitted = fit(&preset.tuning(), tuning, takes_moves);
        ui.horizontal(|ui| {
            offer(ui, preset.name(), fitted, tuning);
            ui.label(preset.description());
        });
    }
    ui.checkbox(&mut takes_moves, "Take the preset's moves too")
        .on_hover_text("Otherwise your dash, wall jump and other moves stay as they are.");
    ui.data_mut(|data| data.insert_temp(id, takes_moves));
}

/// A button that sets a tuning, and is lit while that is in use.
pub(crate) fn offer(ui: &mut egui::Ui, name: &str, offered: Tuning, tuning: &mut Tuning) {
    let button = egui::Button::selectable(*tuning == offered, name).frame_when_inactive(true);
    if ui.add(button.truncate().min_size(egui::vec2(NAME_WIDTH, 0.0))).clicked() {
        *tuning = offered;
    }
}

/// Unscaled, a preset in metres would leave a game in pixels unplayable.
fn fit(preset: &Tuning, own: &Tuning, takes_moves: bool) -> Tuning {
    let mut fitted = preset.scaled_to(own.tile_size).with_tables_of(own);
    let is_of_a_move = |key: &&TuningKey| ability_of(key, own).is_some();
    for key in own.keys().filter(|_| !takes_moves).filter(is_of_a_move) {
        changes::copy(key, own, &mut fitted);
    }
    fitted
}

/// The move that a key belongs to, if that is one which a game can lock.
pub(crate) fn ability_of(key: &TuningKey, tuning: &Tuning) -> Option<&'static str> {
    let is_air_jump = *key == TuningKey::JUMP_AIR_JUMPS;
    let name = if is_air_jump { Ability::AirJump.name() } else { key.table() };
    tuning.moves().abilities().find(|&ability| ability == name)
}
