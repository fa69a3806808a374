//! Signs that say why the game looks as it does.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Stroke, StrokeKind};

use super::{Canvas, PLATE, ghost::GHOST};

pub(crate) fn paused(canvas: &Canvas, words: &str) {
    let (area, painter) = (canvas.area(), &canvas.painter);
    painter.rect_stroke(area, 0.0, Stroke::new(3.0, GHOST), StrokeKind::Inside);
    let text = painter.layout_no_wrap(words.to_owned(), egui::FontId::proportional(18.0), GHOST);
    let plate = egui::Align2::CENTER_TOP.align_size_within_rect(text.size(), area.shrink(14.0));
    painter.rect_filled(plate.expand(6.0), 4.0, PLATE);
    painter.galley(plate.min, text, GHOST);
}

/// An arrow at the edge of the view, if the body is beyond it.
pub(crate) fn point_to(canvas: &Canvas, body: Rect, name: &str, tile: f32) {
    let view = canvas.view();
    let gap = (body.center() - view.center()).abs() - view.half_size() - body.half_size();
    if !(gap.max_element() > 0.0 && gap.is_finite()) {
        return;
    }
    let within = |share: f32| {
        let room = Rect::from_center_size(view.center(), share * view.size());
        body.center().max(room.min).min(room.max)
    };
    canvas.arrow(within(0.8), within(0.96), Color32::WHITE);
    let tiles = crate::units::format_number((gap.max(Vec2::ZERO).length() / tile).ceil());
    canvas.label(within(0.72), format!("{name}: {tiles} tiles out of view"), Color32::WHITE);
}
