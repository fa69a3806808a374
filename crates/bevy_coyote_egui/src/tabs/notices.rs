//! What the user must be told, or asked, about a tuning.

use bevy_coyote::Tuning;
use bevy_egui::egui;

use crate::{
    changes::{self, Changes},
    keep::{notebook::Notebook, worksheet::Worksheet},
    units::value_of,
};

const MOST_LISTED: usize = 12;

fn warn(ui: &mut egui::Ui, text: impl Into<egui::RichText>) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
}

pub(crate) fn show(ui: &mut egui::Ui, sheet: &mut Worksheet, notebook: &mut Notebook) {
    if let Some(changes) = offers(ui, &sheet.file(), notebook, |ui, changes| {
        differences(ui, &sheet.baseline, &changes::applied(changes, &sheet.baseline))
    }) {
        // An offer is one tuning, so it goes over the saved values, and not over other edits.
        if let Some(changes) = changes {
            sheet.end_edit();
            sheet.tuning = changes::applied(&changes, &sheet.baseline);
        }
        sheet.note_unsaved(notebook);
    }
    if sheet.unloaded.is_some() {
        warn(ui, format!("{} was saved earlier, and is not in use.", sheet.file()));
        if ui.button("Load it now").clicked() {
            sheet.load_saved();
        }
    }
    if let Some((lead, line)) = sheet.advice() {
        warn(ui, lead);
        let code = ui.add(egui::Button::new(egui::RichText::new(&line).monospace()).wrap());
        if code.on_hover_text("Click to copy it.").clicked()
            && let Err(cause) = super::toolbar::copy(ui.ctx(), line)
        {
            sheet.status = Some(Err(cause));
        }
    }
    if let Some(other) = sheet.other_side().filter(|&other| *other != sheet.tuning) {
        let (a, b) = if sheet.is_on_b { (other, &sheet.tuning) } else { (&sheet.tuning, other) };
        let heading = egui::CollapsingHeader::new("From A to B").default_open(true);
        heading.show_unindented(ui, |ui| differences(ui, a, b));
    }
    notebook.fault.iter().for_each(|fault| warn(ui, fault));
}

/// Offers what an earlier run left unsaved. If one is settled, it returns that, with the changes if
/// they are to be restored.
pub(crate) fn offers(
    ui: &mut egui::Ui,
    file: &str,
    notebook: &mut Notebook,
    describe: impl Fn(&mut egui::Ui, &Changes),
) -> Option<Option<Changes>> {
    let (offer, earlier) = notebook.offers(file).split_last()?;
    let more =
        if earlier.is_empty() { String::new() } else { format!(" (1 of {})", earlier.len() + 1) };
    warn(ui, format!("These changes were not saved last time{more}:"));
    describe(ui, offer);
    let [restore, discard] =
        ui.horizontal(|ui| ["Restore", "Discard"].map(|name| ui.button(name).clicked())).inner;
    let offer = (restore || discard).then(|| offer.clone())?;
    notebook.withdraw(file, &offer);
    Some(restore.then_some(offer))
}

fn differences(ui: &mut egui::Ui, old: &Tuning, new: &Tuning) {
    let keys = changes::differing(old, new);
    for key in keys.iter().take(MOST_LISTED) {
        let [old, new] = [old, new].map(|tuning| value_of(ui.ctx(), key, tuning));
        ui.label(format!("{}: {old} to {new}", key.label()));
    }
    if keys.len() > MOST_LISTED {
        let rest: Vec<_> = keys[MOST_LISTED..].iter().map(|key| key.label()).collect();
        ui.weak(format!("and {} more", rest.len())).on_hover_text(rest.join(", "));
    }
}

/// For a gravity that lets nothing land. Returns whether the user asks for the way back.
pub(crate) fn weightless(ui: &mut egui::Ui, sheet: &Worksheet) -> bool {
    if !(sheet.tuning.body.gravity <= 0.0 && sheet.baseline.body.gravity > 0.0) {
        return false;
    }
    warn(ui, "With this gravity, nothing comes down.");
    let button = ui.button("Bring it back");
    button
        .on_hover_text("Sets gravity as it was saved, and puts the body where it last stood.")
        .clicked()
}

/// For unsaved changes that no body leads to any more.
pub(crate) fn orphan(ui: &mut egui::Ui, name: &str, is_default: bool, sheet: &mut Worksheet) {
    let state = if is_default { "is not shown" } else { "is gone" };
    warn(ui, format!("{name} {state}, and its changes are not saved."));
    let (save, discard) =
        ui.horizontal(|ui| (ui.button("Save them"), ui.button("Discard them"))).inner;
    if save.on_hover_text(format!("Writes {}", sheet.path)).clicked() {
        sheet.save();
    } else if discard.clicked() {
        sheet.discard();
    }
}
