//! The panel's own window, and where it goes.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Align2, collapsing_header::CollapsingState},
};

use crate::{TuningPanelUi, cameras::layout::Layout, focus, world::to_points};

const MARGIN: f32 = 8.0;
/// The height of its title and its margins.
const FRAME: f32 = 64.0;
/// In a narrower screen, there is no room for a game beside the panel.
const NARROW: f32 = 600.0;
/// The shorter side of any phone is less than this.
const PHONE: f32 = 500.0;

pub(crate) fn show(
    primary: Single<(Entity, &mut EguiContext), With<PrimaryEguiContext>>,
    layout: Layout,
    mut contents: TuningPanelUi,
    mut was_folded: Local<bool>,
) {
    contents.parts.panel.area = None;
    if !contents.parts.panel.is_visible {
        return;
    }
    let (camera, mut context) = primary.into_inner();
    let context = context.get_mut();
    // A camera that draws later, such as a minimap's, would cover the panel.
    let room = layout.pane(camera).map(|pane| layout.uncovered(pane));
    let room = room.map(|room| to_points(room, context.pixels_per_point()));
    let whole = context.content_rect();
    let mut screen =
        room.filter(|room| room.area() > 0.25 * whole.area()).unwrap_or(whole).intersect(whole);
    let (corner, offset) = if whole.width() < NARROW.min(whole.height()) {
        screen.min.y = screen.center().y;
        (Align2::CENTER_BOTTOM, [0.0, -MARGIN])
    } else {
        (Align2::RIGHT_TOP, [-MARGIN, MARGIN])
    };

    let id = egui::Id::new("bevy_coyote_panel");
    let is_phone = cfg!(target_family = "wasm") && whole.size().min_elem() < PHONE;
    // A page learns its size only after its first frames, so `default_open` would come too early.
    if is_phone && !std::mem::replace(&mut *was_folded, true) {
        fold(context, id, true);
    }
    let is_folded =
        CollapsingState::load(context, id.with("collapsing")).is_some_and(|state| !state.is_open());
    let title = match contents.parts.panel.toggle_key.filter(|_| !is_phone) {
        Some(key) => format!("Tuning  ({key:?} hides)"),
        None => "Tuning".to_owned(),
    };
    let window = egui::Window::new(title)
        .id(id)
        .anchor(corner, offset)
        .constrain_to(screen)
        .resizable(false)
        .default_size([0.0, screen.height()])
        .show(context, |ui| {
            let height = screen.height() - FRAME;
            let scroll =
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| contents.show(ui));
        });
    if let Some(window) = window {
        let (layer, rect) = (window.response.layer_id, window.response.rect);
        focus::leave_keys_to_the_game(context, layer, rect);
        // Its arrow is too small for a finger.
        let is_tapped = |input: &egui::InputState| {
            input.has_touch_screen()
                && input.pointer.primary_clicked()
                && input.pointer.interact_pos().is_some_and(|at| rect.contains(at))
        };
        if is_folded && context.input(is_tapped) {
            fold(context, id, false);
        }
        let egui::Rect { min, max } = rect * context.zoom_factor();
        contents.parts.panel.area = Some(Rect::new(min.x, min.y, max.x, max.y));
    }
}

fn fold(context: &egui::Context, window: egui::Id, is_folded: bool) {
    let mut state =
        CollapsingState::load_with_default_open(context, window.with("collapsing"), true);
    state.set_open(!is_folded);
    state.store(context);
}
