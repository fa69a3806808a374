//! The shipped tuning, and presets that the user names.

use bevy_coyote::Tuning;
use bevy_egui::egui;

use crate::{keep::notebook::Notebook, presets::offer};

const MOST: usize = 50;
const LONGEST_NAME: usize = 32;

/// `file` is the tuning's name in the notebook, and `name` is what is being typed.
pub(crate) fn show(
    ui: &mut egui::Ui,
    tuning: &mut Tuning,
    (file, saved): (String, &Tuning),
    notebook: &mut Notebook,
    name: &mut String,
) {
    // Until the first Save, the file is as it was shipped.
    let shipped = notebook.contents.shipped.get(&file);
    let shipped = shipped.and_then(|text| Tuning::from_toml_with(text, tuning.moves()).ok());
    let shipped = shipped.unwrap_or_else(|| saved.clone());
    ui.strong("Yours");
    ui.horizontal(|ui| {
        let is_shipped = *tuning == shipped;
        offer(ui, "shipped", shipped, tuning);
        ui.label("As the game came");
        let mark = ui.add_enabled(!is_shipped, egui::Button::new("Make it this").small());
        if mark
            .on_hover_text("From now on, \"shipped\" means the values as they are now.")
            .clicked()
        {
            notebook.contents.shipped.insert(file, tuning.to_toml());
        }
    });
    let presets = &mut notebook.contents.presets;
    presets.retain(|own, text| {
        let row = ui.horizontal(|ui| {
            match Tuning::from_toml_with(text, tuning.moves()) {
                Ok(preset) => offer(ui, own, preset.scaled_to(tuning.tile_size), tuning),
                Err(error) => {
                    _ = ui.label(own).on_hover_text(format!("It cannot be used: {}", error.cause))
                }
            }
            // Two steps, as Undo does not bring a preset back.
            ui.menu_button("…", |ui| ui.button(format!("Delete {own}")).clicked()).inner
        });
        row.inner != Some(true)
    });
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        let field = egui::TextEdit::singleline(name).char_limit(LONGEST_NAME).desired_width(130.0);
        ui.add(field).labelled_by(label.id);
        let is_known = presets.contains_key(name.trim());
        let button =
            egui::Button::new(if is_known { "Replace preset" } else { "Keep as a preset" });
        let button =
            ui.add_enabled(!name.trim().is_empty() && (is_known || presets.len() < MOST), button);
        if button
            .on_disabled_hover_text(format!("Type a name. There can be {MOST} presets."))
            .clicked()
        {
            presets.insert(std::mem::take(name).trim().to_owned(), tuning.to_toml());
        }
    });
}
