//! What the panel draws over the game. It paints with egui, so it needs nothing of the renderer.

pub(crate) mod arcs;
pub(crate) mod overlays;
pub(crate) mod reach;
pub(crate) mod trail;

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};
use bevy_egui::egui::{self, Color32, Pos2, Stroke};

const SHADOW: Color32 = Color32::from_black_alpha(150);
const PLATE: Color32 = Color32::from_black_alpha(215);

#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera)>,
    /// `GlobalTransform` may be a frame behind here, and the drawing would swim.
    transforms: TransformHelper<'w, 's>,
}

impl Cameras<'_, '_> {
    /// Through the wanted camera, or else the first to draw, at the depth of `body`.
    pub fn canvas(
        &self,
        context: &egui::Context,
        wanted: Option<Entity>,
        body: Option<Entity>,
    ) -> Option<Canvas> {
        let active = self.cameras.iter().filter(|(_, camera)| camera.is_active);
        let (entity, camera) =
            active.min_by_key(|(entity, camera)| (Some(*entity) != wanted, camera.order))?;
        Some(Canvas {
            painter: context.layer_painter(egui::LayerId::background()),
            points_a_pixel: camera.target_scaling_factor()? / context.pixels_per_point(),
            camera: camera.clone(),
            eye: self.transforms.compute_global_transform(entity).ok()?,
            depth: body.and_then(|body| self.drawn_at(body)).map_or(0.0, |place| place.z),
        })
    }

    pub fn drawn_at(&self, entity: Entity) -> Option<Vec3> {
        Some(self.transforms.compute_global_transform(entity).ok()?.translation())
    }
}

/// Draws in the game's units.
pub(crate) struct Canvas {
    pub painter: egui::Painter,
    camera: Camera,
    eye: GlobalTransform,
    depth: f32,
    points_a_pixel: f32,
}

impl Canvas {
    pub fn is_pointer_on_egui(&self) -> bool {
        let context = self.painter.ctx();
        let layer = context.pointer_hover_pos().and_then(|place| context.layer_id_at(place));
        layer.is_some_and(|layer| layer != egui::LayerId::background())
            || context.egui_is_using_pointer()
    }

    pub fn to_screen(&self, point: Vec2) -> Option<Pos2> {
        /// Dashing a line that runs far off the screen would take for ever.
        const FARTHEST: f32 = 2e4;
        let place = self.camera.world_to_viewport(&self.eye, point.extend(self.depth)).ok()?;
        let Vec2 { x, y } = place * self.points_a_pixel;
        (x.abs() < FARTHEST && y.abs() < FARTHEST).then_some(Pos2 { x, y })
    }

    pub fn to_world(&self, place: Pos2) -> Option<Vec2> {
        let ray = self
            .camera
            .viewport_to_world(&self.eye, vec2(place.x, place.y) / self.points_a_pixel)
            .ok()?;
        let point = ray.get_point((self.depth - ray.origin.z) / ray.direction.z).xy();
        point.is_finite().then_some(point)
    }

    /// The part of the world that can be seen.
    pub fn view(&self) -> Rect {
        let screen = self.painter.ctx().content_rect();
        let corners =
            [screen.left_top(), screen.right_top(), screen.left_bottom(), screen.right_bottom()];
        corners
            .into_iter()
            .filter_map(|corner| self.to_world(corner))
            .fold(Rect::EMPTY, |view, point| view.union_point(point))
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

    /// Writes on a dark plate above a point, `row` lines up, and kept on the screen.
    pub fn label(&self, point: Vec2, row: usize, text: String, color: Color32) {
        let Some(place) = self.to_screen(point) else { return };
        let text = self.painter.layout_no_wrap(text, egui::FontId::proportional(13.0), color);
        let screen = self.painter.ctx().content_rect().shrink(4.0);
        if screen.expand(40.0).contains(place) {
            let left = (place.x - 0.5 * text.size().x)
                .min(screen.right() - text.size().x)
                .max(screen.left());
            let corner = Pos2::new(left, place.y - 12.0 - (row + 1) as f32 * (text.size().y + 2.0));
            self.painter.rect_filled(
                egui::Rect::from_min_size(corner, text.size()).expand2(egui::vec2(4.0, 1.0)),
                3.0,
                PLATE,
            );
            self.painter.galley(corner, text, color);
        }
    }
}
