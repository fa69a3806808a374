//! What the panel draws over the game. It paints with egui, so it needs nothing of the renderer.

pub(crate) mod arcs;
pub(crate) mod camera;
pub(crate) mod ghost;
mod handles;
pub(crate) mod map;
pub(crate) mod navigation;
pub(crate) mod overlays;
pub(crate) mod reach;
pub(crate) mod signs;
pub(crate) mod trail;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Pos2, Stroke};

use crate::cameras::{
    lens::{Cameras, Lens},
    view::WorldView,
};

const SHADOW: Color32 = Color32::from_black_alpha(225);
const PLATE: Color32 = Color32::from_black_alpha(215);

/// Draws in the game's units, and only where the game is seen.
#[derive(Clone)]
pub(crate) struct Canvas {
    pub painter: egui::Painter,
    /// False in a context whose pass is not running, which can be painted on and no more.
    pub takes_widgets: bool,
    /// The context that the panel is in, which may be another.
    panel: egui::Context,
    lens: Lens,
    pixels_per_point: f32,
}

impl Canvas {
    /// For a panel in `panel`, at the depth of `body`.
    pub fn new(
        panel: &egui::Context,
        view: &WorldView,
        cameras: &Cameras,
        body: Option<Entity>,
    ) -> Option<Self> {
        let lens = cameras.lens(view.route.as_ref()?, body)?;
        let (context, takes_widgets) = view.context_for(panel)?;
        let pixels_per_point = context.pixels_per_point();
        let painter = context
            .layer_painter(egui::LayerId::background())
            .with_clip_rect(to_points(lens.area, pixels_per_point));
        Some(Self { painter, takes_widgets, panel: panel.clone(), lens, pixels_per_point })
    }

    /// In a widget, with a place of the world at its middle.
    pub fn flat(painter: egui::Painter, centre: Vec2, points_a_unit: f32) -> Self {
        let egui::Rect { min, max } = painter.clip_rect();
        let lens = Lens::flat(Rect::new(min.x, min.y, max.x, max.y), centre, points_a_unit);
        Self {
            panel: painter.ctx().clone(),
            painter,
            takes_widgets: true,
            lens,
            pixels_per_point: 1.0,
        }
    }

    /// Only a part of it, given in shares from its bottom left.
    pub fn part(mut self, shares: Rect) -> Self {
        let area = self.lens.area;
        let [from, to] =
            [shares.min, shares.max].map(|at| area.min + area.size() * vec2(at.x, 1.0 - at.y));
        self.lens.area = Rect::from_corners(from, to).intersect(area);
        self.painter.set_clip_rect(to_points(self.lens.area, self.pixels_per_point));
        self
    }

    /// For places that are measured from this one.
    pub fn with_origin(&self, origin: Vec2) -> Self {
        Self { lens: self.lens.with_origin(origin), ..self.clone() }
    }

    /// The place under the pointer, and a length that looks small there. `None` over a window.
    pub fn pointer(&self) -> Option<(Vec2, f32)> {
        const SLACK: f32 = 12.0;
        let context = self.painter.ctx();
        let pointer = context.pointer_hover_pos().filter(|&place| self.area().contains(place))?;
        let layer = context.layer_id_at(pointer).unwrap_or(egui::LayerId::background());
        let point = self.to_world(pointer).filter(|_| layer == self.painter.layer_id())?;
        Some((point, self.to_world(pointer + egui::vec2(SLACK, 0.0))?.distance(point)))
    }

    pub fn is_pressed(&self) -> bool {
        self.painter.ctx().input(|input| input.pointer.primary_pressed())
    }

    pub fn is_pointer_on_egui(&self) -> bool {
        [&self.panel, self.painter.ctx()].into_iter().any(|context| {
            let layer = context.pointer_hover_pos().and_then(|place| context.layer_id_at(place));
            layer.is_some_and(|layer| layer != egui::LayerId::background())
                || context.egui_is_using_pointer()
        })
    }

    /// Where on the screen the game is seen.
    pub fn area(&self) -> egui::Rect {
        self.painter.clip_rect()
    }

    pub fn to_screen(&self, point: Vec2) -> Option<Pos2> {
        /// Dashing a line that runs far off the screen would take for ever.
        const FARTHEST: f32 = 2e4;
        let Vec2 { x, y } = self.lens.to_pixels(point)? / self.pixels_per_point;
        (x.abs() < FARTHEST && y.abs() < FARTHEST).then_some(Pos2 { x, y })
    }

    pub fn to_world(&self, place: Pos2) -> Option<Vec2> {
        self.lens.to_world(vec2(place.x, place.y) * self.pixels_per_point)
    }

    /// The part of the world that can be seen.
    pub fn view(&self) -> Rect {
        self.lens.view()
    }

    /// A dark edge keeps it in sight on any game's colours. `dashes` is a dash's length and a
    /// gap's.
    pub fn line(
        &self,
        points: impl IntoIterator<Item = Vec2>,
        stroke: Stroke,
        dashes: Option<[f32; 2]>,
    ) {
        let mut points: Vec<Pos2> =
            points.into_iter().filter_map(|point| self.to_screen(point)).collect();
        points.dedup();
        let shadow = Stroke::new(stroke.width + 2.0, SHADOW.gamma_multiply_u8(stroke.color.a()));
        for stroke in [shadow, stroke] {
            match dashes {
                Some([dash, gap]) => {
                    self.painter.extend(egui::Shape::dashed_line(&points, stroke, dash, gap))
                }
                None => drop(self.painter.line(points.clone(), stroke)),
            }
        }
    }

    pub fn polygon(
        &self,
        corners: &[Vec2],
        origin: Vec2,
        stroke: Stroke,
        dashes: Option<[f32; 2]>,
    ) {
        let closing = corners.first().filter(|_| corners.len() > 2);
        self.line(corners.iter().chain(closing).map(|corner| origin + corner), stroke, dashes);
    }

    pub fn rectangle(&self, centre: Vec2, size: Vec2, stroke: Stroke, dashes: Option<[f32; 2]>) {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        self.polygon(&corners.map(|corner| corner * size), centre, stroke, dashes);
    }

    pub fn arrow(&self, from: Vec2, to: Vec2, color: Color32) {
        if let Some((from, to)) =
            self.to_screen(from).zip(self.to_screen(to)).filter(|(from, to)| from != to)
        {
            self.painter.arrow(from, to - from, Stroke::new(2.0, color));
        }
    }

    /// Writes lines on a dark plate, in a left corner that is clear of a part of the world.
    pub fn legend(&self, lines: impl IntoIterator<Item = (String, Color32)>, clear_of: Rect) {
        let font = egui::FontId::proportional(13.0);
        let lay_out = |(text, color)| self.painter.layout_no_wrap(text, font.clone(), color);
        let lines: Vec<_> = lines.into_iter().map(lay_out).collect();
        let size = lines.iter().fold(egui::Vec2::ZERO, |all, line| {
            egui::vec2(all.x.max(line.size().x), all.y + line.size().y)
        });
        let play: Vec<_> = [clear_of.min, clear_of.max]
            .into_iter()
            .filter_map(|corner| self.to_screen(corner))
            .collect();
        let [low, high] = [egui::Align2::LEFT_BOTTOM, egui::Align2::LEFT_TOP]
            .map(|corner| corner.align_size_within_rect(size, self.area().shrink(10.0)));
        let hides_play = |plate: egui::Rect| plate.intersects(egui::Rect::from_points(&play));
        let plate = if hides_play(low) && !hides_play(high) { high } else { low };
        self.painter.rect_filled(plate.expand(4.0), 3.0, PLATE);
        lines.into_iter().fold(plate.min, |corner, line| {
            let next = corner + egui::vec2(0.0, line.size().y);
            self.painter.galley(corner, line, Color32::WHITE);
            next
        });
    }

    /// Writes on a dark plate above a point, and kept on the screen.
    pub fn label(&self, point: Vec2, text: String, color: Color32) {
        let Some(place) = self.to_screen(point) else { return };
        let text = self.painter.layout_no_wrap(text, egui::FontId::proportional(13.0), color);
        let screen = self.area().shrink(4.0);
        if screen.expand(40.0).contains(place) {
            let left = (place.x - 0.5 * text.size().x)
                .min(screen.right() - text.size().x)
                .max(screen.left());
            let corner = Pos2::new(left, (place.y - 14.0 - text.size().y).max(screen.top()));
            self.painter.rect_filled(
                egui::Rect::from_min_size(corner, text.size()).expand2(egui::vec2(4.0, 1.0)),
                3.0,
                PLATE,
            );
            self.painter.galley(corner, text, color);
        }
    }
}

/// From a body's centre to its feet.
fn to_feet(body: &bevy_coyote::Body) -> Vec2 {
    0.5 * body.size.y * body.falls.vector()
}

/// From physical pixels to egui's points.
pub(crate) fn to_points(Rect { min, max }: Rect, pixels_per_point: f32) -> egui::Rect {
    egui::Rect::from_min_max(Pos2::new(min.x, min.y), Pos2::new(max.x, max.y)) / pixels_per_point
}
