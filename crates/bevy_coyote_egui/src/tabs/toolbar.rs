//! Undo, the A/B switch, and saving.

use bevy_egui::egui;

use crate::{keep::worksheet::Worksheet, slider::CHANGED};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Edit(fn(&mut Worksheet)),
    Copy,
}

impl Action {
    /// Call this after every row is drawn, as a click also ends the typing in one.
    pub fn apply(self, context: &egui::Context, sheet: &mut Worksheet) {
        match self {
            Self::Edit(edit) => edit(sheet),
            Self::Copy => {
                let copied = copy(context, sheet.tuning.to_toml());
                sheet.status = Some(copied.map(|()| "Copied as TOML".to_owned()));
            }
        }
    }
}

pub(crate) fn copy(context: &egui::Context, text: String) -> Result<(), String> {
    #[cfg(target_family = "wasm")]
    if !web_sys::window().is_some_and(|window| window.is_secure_context()) {
        return Err("Not copied: a browser allows that only on https pages.".to_owned());
    }
    context.copy_text(text);
    Ok(())
}

pub(crate) fn show(ui: &mut egui::Ui, sheet: &mut Worksheet) -> Option<Action> {
    let mut clicks: Vec<(bool, Action)> = Vec::new();
    ui.horizontal(|ui| {
        let undo = ui.add_enabled(sheet.can_undo(), egui::Button::new("Undo"));
        let redo = ui.add_enabled(sheet.can_redo(), egui::Button::new("Redo"));
        clicks.extend([
            (undo.clicked(), Action::Edit(Worksheet::undo)),
            (redo.clicked(), Action::Edit(Worksheet::redo)),
        ]);
        for (name, is_b) in [("A", false), ("B", true)] {
            let side = ui.selectable_label(sheet.is_on_b == is_b, name);
            let side = side.on_hover_text("Two tunings to compare. B starts as a copy of A.");
            clicks.push((
                side.clicked() && sheet.is_on_b != is_b,
                Action::Edit(Worksheet::switch_sides),
            ));
        }
        ui.checkbox(&mut sheet.is_forgiving, "Forgive").on_hover_text(
            "Turn off to feel the game with no coyote time, jump buffer, wall grace, corner \
             correction or step-up. The values stay, and so does what Save writes.",
        );
        let save = egui::RichText::new("Save");
        let save = ui.button(if sheet.is_unsaved() { save.color(CHANGED) } else { save });
        let save = save.on_hover_text(format!("Writes {}", sheet.path));
        let copy = ui.button("Copy").on_hover_text("Copies the tuning as TOML.");
        clicks.extend([
            (save.clicked(), Action::Edit(Worksheet::save)),
            (copy.clicked(), Action::Copy),
        ]);
    });
    #[cfg(target_family = "wasm")]
    crate::web::file_buttons(ui, sheet);
    let clicked = clicks.into_iter().find(|(is_clicked, _)| *is_clicked);
    news(ui, sheet).or(clicked.map(|(_, action)| action))
}

pub(crate) fn news(ui: &mut egui::Ui, sheet: &Worksheet) -> Option<Action> {
    if sheet.conflict.is_none() {
        sheet.status.iter().for_each(|status| super::status(ui, status));
        return None;
    }
    let warning = format!("{} has other values, and you have unsaved changes.", sheet.path);
    ui.colored_label(ui.visuals().warn_fg_color, warning);
    let choice = ui.horizontal(|ui| {
        let load = ui.button("Load the file").on_hover_text("Undo brings your changes back.");
        let keep =
            ui.button("Keep mine").on_hover_text("The next Save replaces the file's values.");
        let load = load.clicked().then_some(Action::Edit(Worksheet::take_theirs));
        load.or(keep.clicked().then_some(Action::Edit(Worksheet::keep_mine)))
    });
    choice.inner
}

pub(crate) fn file(ui: &mut egui::Ui, sheet: &mut Worksheet) {
    egui::CollapsingHeader::new("File").show_unindented(ui, |ui| {
        let label = ui.label("Save writes to");
        let path = egui::TextEdit::singleline(&mut sheet.path).desired_width(f32::INFINITY);
        ui.add(path).labelled_by(label.id);
    });
}
