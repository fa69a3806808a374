//! Undo, the A/B switch, and saving.

use bevy_egui::egui;

use crate::keep::session::Session;

pub(crate) fn show(ui: &mut egui::Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        if ui.add_enabled(session.can_undo(), egui::Button::new("Undo")).clicked() {
            session.undo();
        }
        if ui.add_enabled(session.can_redo(), egui::Button::new("Redo")).clicked() {
            session.redo();
        }
        for (name, is_b) in [("A", false), ("B", true)] {
            let side = ui.selectable_label(session.is_on_b == is_b, name);
            if side.on_hover_text("Two tunings to compare. B starts as a copy of A.").clicked()
                && session.is_on_b != is_b
            {
                session.switch_sides();
            }
        }
        ui.checkbox(&mut session.is_forgiving, "Forgive").on_hover_text(
            "Turn off to feel the game with no coyote time, jump buffer, wall grace, corner \
             correction or step-up. The values stay, and so does what Save writes.",
        );
        let save = egui::RichText::new("Save");
        let save =
            ui.button(if session.is_unsaved() { save.color(crate::slider::CHANGED) } else { save });
        if save.on_hover_text(format!("Writes {}", session.path)).clicked() {
            session.save();
        }
        if ui.button("Copy").on_hover_text("Copies the tuning as TOML.").clicked() {
            ui.ctx().copy_text(session.tuning.to_toml());
            session.status = Some(Ok("Copied as TOML".to_owned()));
        }
    });
    if session.conflict.is_some() {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("{} has other values, and you have unsaved changes.", session.path),
        );
        ui.horizontal(|ui| {
            if ui.button("Load the file").on_hover_text("Undo brings your changes back.").clicked()
            {
                session.take_theirs();
            }
            if ui
                .button("Keep mine")
                .on_hover_text("The next Save replaces the file's values.")
                .clicked()
            {
                session.keep_mine();
            }
        });
    } else if let Some(status) = &session.status {
        super::status(ui, status);
    }
}

pub(crate) fn file(ui: &mut egui::Ui, session: &mut Session) {
    egui::CollapsingHeader::new("File").show_unindented(ui, |ui| {
        let label = ui.label("Save writes to");
        ui.add(egui::TextEdit::singleline(&mut session.path).desired_width(f32::INFINITY))
            .labelled_by(label.id);
    });
}
