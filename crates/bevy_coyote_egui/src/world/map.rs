//! The whole level in a widget, to drag, zoom and click.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{LevelStart, PlacedSolid, Zone};
use bevy_egui::egui::{self, Color32, Stroke};

use super::{
    Canvas,
    ghost::GHOST,
    reach::{Marks, REACHED},
    to_feet,
};
use crate::lab::reach::{ReachCheck, findings::Finding, survey::Answer};

const SKY: Color32 = Color32::from_rgb(18, 22, 32);
const ROCK: Color32 = Color32::from_rgb(74, 80, 98);
const THIN: Color32 = Color32::from_rgb(128, 112, 84);
/// A level that has more pieces in view shows only its floors.
const MOST_PIECES: usize = 30_000;

#[derive(Default)]
pub(crate) struct MapView {
    /// The place at its middle, and the points to a unit. With `None`, all of the level is shown.
    pub framing: Option<(Vec2, f32)>,
    drawing: Option<Drawing>,
}

/// What is the same from frame to frame.
struct Drawing {
    of: Arc<LevelStart>,
    shapes: Vec<(Rect, Vec<Vec2>, Color32)>,
    bounds: Rect,
}

impl MapView {
    /// Moves a place into view, if it is zoomed in.
    pub fn look_at(&mut self, place: Vec2) {
        self.framing.iter_mut().for_each(|(centre, _)| *centre = place);
    }

    /// Returns what was clicked. `body` is where the real one is.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        size: egui::Vec2,
        check: &ReachCheck,
        body: Option<Vec2>,
    ) -> Option<Finding> {
        let answer = check.answer.as_ref()?;
        let (response, painter) = ui.allocate_painter(size, egui::Sense::CLICK | egui::Sense::DRAG);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "The level"));
        self.drawing.take_if(|drawing| !Arc::ptr_eq(&drawing.of, &answer.level));
        let drawing = self.drawing.get_or_insert_with(|| Drawing::of(answer));
        let tile = answer.rules.tuning().tile_size;
        let whole =
            (drawing.bounds.center(), (vec2(size.x, size.y) / drawing.bounds.size()).min_element());
        if let Some((centre, scale)) =
            steer(ui, &response, self.framing.unwrap_or(whole), whole.1..=whole.1.max(48.0 / tile))
        {
            let centre = centre.max(drawing.bounds.min).min(drawing.bounds.max);
            self.framing = Some((centre, scale)).filter(|_| scale > whole.1);
        }
        let (centre, scale) = self.framing.unwrap_or(whole);

        painter.rect_filled(response.rect, 3.0, SKY);
        let canvas = Canvas::flat(painter, centre, scale);
        drawing.show(&canvas);
        let marks = Marks { canvas: &canvas, check, answer, solids: None, weight: 0.5 };
        let feet = to_feet(&answer.level.actor.body);
        for stroke in
            answer.trip.iter().filter(|_| check.trip().is_none()).flat_map(|trip| &trip.strokes)
        {
            canvas.line(stroke.iter().map(|point| point + feet), marks.stroke(2.0, GHOST), None);
        }
        let dot = |place: Vec2, radius: f32, color: Color32| {
            let outline = Stroke::new(1.0, Color32::BLACK);
            canvas
                .to_screen(place)
                .map(|place| canvas.painter.circle(place, radius, color, outline));
        };
        for mark in answer.map.zones.iter().filter(|mark| mark.is_reached) {
            dot(mark.bounds.center(), 2.0, marks.stroke(1.0, REACHED).color);
        }
        marks.show(None);
        let goals = answer.map.zones.iter().filter(|mark| mark.zone == Zone::Goal);
        let goals = goals.map(|mark| (mark.bounds.center(), "goal"));
        for (place, name) in goals.take(4).chain([(answer.level.actor.position.0, "start")]) {
            canvas.label(place, name.to_owned(), Color32::LIGHT_GRAY);
        }
        body.into_iter().for_each(|body| dot(body - answer.origin, 4.0, Color32::WHITE));
        marks.hovered().filter(|_| response.clicked())
    }
}

/// The new framing, if the pointer changes it. A zoom holds still the place that is under it.
fn steer(
    ui: &egui::Ui,
    response: &egui::Response,
    (centre, scale): (Vec2, f32),
    scales: std::ops::RangeInclusive<f32>,
) -> Option<(Vec2, f32)> {
    let upright = |offset: egui::Vec2| vec2(offset.x, -offset.y);
    let pointer =
        upright(response.hover_pos().or(response.interact_pointer_pos())? - response.rect.center());
    let zoom = ui.input(|input| input.zoom_delta() * ops::exp(0.004 * input.smooth_scroll_delta.y));
    let new_scale = (scale * zoom).max(*scales.start()).min(*scales.end());
    let shift = (pointer - upright(response.drag_delta())) / scale - pointer / new_scale;
    (zoom != 1.0 || response.dragged()).then_some((centre + shift, new_scale))
}

impl Drawing {
    fn of(answer: &Answer) -> Self {
        let (level, tile) = (&answer.level, answer.rules.tuning().tile_size);
        let floors = answer.surfaces.iter().filter(|surface| !surface.is_walled_off);
        let areas = floors.map(|surface| Rect::from_corners(surface.from, surface.to));
        let areas = areas.chain(answer.map.zones.iter().map(|mark| mark.bounds));
        let start = Rect::from_center_size(level.actor.position.0, Vec2::splat(tile));
        let bounds = areas.fold(start, |all, area| all.union(area)).inflate(3.0 * tile);

        let mut shapes = Vec::new();
        let mut add = |corners: Vec<Vec2>, color: Color32| {
            let area = corners.iter().fold(Rect::EMPTY, |all, &corner| all.union_point(corner));
            shapes.push((area, corners, color));
        };
        for placed in level.simulation.zones.placed() {
            match placed.zone {
                Zone::Hazard => add(placed.corners(), Color32::from_rgb(130, 45, 50)),
                Zone::Water => add(placed.corners(), Color32::from_rgb(35, 70, 120)),
                _ => {}
            }
        }
        for PlacedSolid { solid, position, .. } in level.simulation.solids.iter() {
            for piece in solid.joined_pieces_in(bounds.translate(-position)) {
                let color = if piece.is_one_way || piece.is_ladder { THIN } else { ROCK };
                add(piece.corners.iter().map(|corner| corner + position).collect(), color);
            }
        }
        Self { of: level.clone(), shapes, bounds }
    }

    fn show(&self, canvas: &Canvas) {
        let view = canvas.view();
        let is_in_view = |area: &Rect| (area.min.cmple(view.max) & area.max.cmpge(view.min)).all();
        let shapes: Vec<_> = self.shapes.iter().filter(|(area, ..)| is_in_view(area)).collect();
        // One mesh has no seams between its pieces.
        let mut mesh = egui::Mesh::default();
        for (_, corners, color) in shapes.iter().filter(|_| shapes.len() <= MOST_PIECES) {
            let first = mesh.vertices.len() as u32;
            let near = view.inflate(view.size().max_element());
            let corners = corners.iter().map(|corner| corner.max(near.min).min(near.max));
            corners
                .filter_map(|corner| canvas.to_screen(corner))
                .for_each(|place| mesh.colored_vertex(place, *color));
            (first + 2..mesh.vertices.len() as u32)
                .for_each(|last| mesh.add_triangle(first, last - 1, last));
        }
        canvas.painter.add(mesh);
        for (room, name) in self.of.room_names.iter().filter(|(room, _)| is_in_view(room)) {
            canvas.rectangle(room.center(), room.size(), Stroke::new(0.5, Color32::GRAY), None);
            let corners = [room.min, room.max].map(|corner| canvas.to_screen(corner));
            if let [Some(from), Some(to)] = corners {
                let (area, font) =
                    (egui::Rect::from_two_pos(from, to), egui::FontId::proportional(11.0));
                let painter = canvas.painter.with_clip_rect(area);
                painter.text(
                    area.min + egui::vec2(3.0, 2.0),
                    egui::Align2::LEFT_TOP,
                    name,
                    font,
                    Color32::LIGHT_GRAY,
                );
            }
        }
    }
}
