//! The parts of the panel. One tab shows at a time, under the main sliders.

pub(crate) mod bodies;
pub(crate) mod camera;
pub(crate) mod design;
pub(crate) mod map;
pub(crate) mod notices;
pub(crate) mod own_presets;
pub(crate) mod plots;
pub(crate) mod reach;
pub(crate) mod readouts;
pub(crate) mod rewind;
pub(crate) mod toolbar;

use bevy_coyote_nav::NavGraph;
use bevy_egui::egui;

use crate::world::overlays::Overlays;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Values,
    Design,
    Rewind,
    Plots,
    Reach,
    Overlays,
    Camera,
}

impl Tab {
    pub fn choose(&mut self, ui: &mut egui::Ui, has_camera: bool) {
        if *self == Self::Camera && !has_camera {
            *self = Self::default();
        }
        let tabs = [
            (Self::Values, "Values", "Every other value, and the body's state"),
            (Self::Design, "Design", "Set the jump and the run by their results"),
            (Self::Rewind, "Rewind", "Pause, go back, and retune a jump that you missed"),
            (Self::Plots, "Plots", "Height and speed over the last ten seconds"),
            (
                Self::Reach,
                "Reach",
                "A map of what can be reached, and of what a change has put out of reach",
            ),
            (Self::Overlays, "Overlays", "What is drawn over the game"),
            (Self::Camera, "Camera", "How the camera follows"),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = if has_camera { 0.0 } else { 4.0 };
            ui.spacing_mut().button_padding.x = if has_camera { 2.5 } else { 4.0 };
            for (tab, name, help) in
                tabs.into_iter().filter(|(tab, ..)| has_camera || *tab != Self::Camera)
            {
                ui.selectable_value(self, tab, name).on_hover_text(help);
            }
        });
    }
}

pub(crate) fn overlays(ui: &mut egui::Ui, shown: &mut Overlays, graph: Option<&NavGraph>) {
    ui.checkbox(&mut shown.arcs, "Jump arcs");
    ui.checkbox(&mut shown.boxes, "Boxes").on_hover_text("Bodies and solids. One-ways are dashed.");
    ui.checkbox(&mut shown.contacts, "Contacts")
        .on_hover_text("This body's, and those of any with `Contacts`.");
    ui.checkbox(&mut shown.sensors, "Sensors").on_hover_text("Bold while a body is inside.");
    ui.checkbox(&mut shown.velocity, "Velocity");
    let Some(graph) = graph else { return };
    ui.checkbox(&mut shown.paths, "Paths").on_hover_text("Where each character means to go.");
    ui.checkbox(&mut shown.graph, "Navigation graph").on_hover_text(
        "This body's, or else the one that most characters share. Walks are green, flights blue, \
         and rides purple.",
    );
    if shown.graph {
        let state = if graph.is_complete() { "complete" } else { "not complete" };
        ui.weak(format!(
            "{} places and {} links, {state}",
            graph.places().count(),
            graph.links().count()
        ));
    }
}

pub(crate) fn status(ui: &mut egui::Ui, status: &Result<String, String>) {
    match status {
        Ok(news) => ui.label(news),
        Err(fault) => ui.colored_label(ui.visuals().error_fg_color, fault),
    };
}
