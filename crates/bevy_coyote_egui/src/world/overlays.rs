//! Boxes, contacts, sensors and velocity, and picking a body by clicking it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{Contact, PlacedSolid, PlacedZone, Solids, prelude::*, step};
use bevy_egui::egui::{self, Color32, Stroke};

use super::Canvas;
use crate::{cameras::lens::Cameras, lab::recording::Frame};

/// A crowd, or a level seen from afar, must not stall the frame.
pub(super) const MOST_SHAPES: usize = 4000;
/// A velocity's arrow reaches to where the body would be after this long.
const ARROW_TIME: f32 = 0.15;

#[derive(Clone, Copy)]
pub(crate) struct Overlays {
    pub arcs: bool,
    pub boxes: bool,
    pub contacts: bool,
    pub sensors: bool,
    pub velocity: bool,
    pub graph: bool,
    pub paths: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        let (boxes, contacts, sensors, velocity, graph, paths) = default();
        Self { arcs: true, boxes, contacts, sensors, velocity, graph, paths }
    }
}

#[derive(SystemParam)]
pub(crate) struct Sights<'w, 's> {
    pub solids: Res<'w, Solids>,
    pub cameras: Cameras<'w, 's>,
    bodies: Query<
        'w,
        's,
        (Entity, &'static Body, &'static Position, &'static Velocity, Option<&'static Contacts>),
    >,
    sensors: Query<
        'w,
        's,
        (Entity, &'static Sensor, &'static Sensed, &'static GlobalTransform, Option<&'static Body>),
    >,
    shapes: Query<'w, 's, (Option<&'static SensorPolygon>, Option<&'static Turning>)>,
}

impl Sights<'_, '_> {
    /// `subject` is the body that is being tuned, with its last tick.
    pub fn show(&self, canvas: &Canvas, shown: Overlays, subject: Option<(Entity, &Frame)>) {
        let view = canvas.view();
        if shown.boxes {
            self.show_solids(canvas, view);
        }
        if shown.sensors {
            self.show_sensors(canvas, view);
        }
        if !(shown.boxes || shown.velocity || shown.contacts) {
            return;
        }
        let in_view = self.bodies.iter().filter(|(_, body, position, ..)| {
            view.inflate(body.size.max_element()).contains(position.0)
        });
        for (entity, body, position, velocity, contacts) in in_view.take(MOST_SHAPES) {
            let centre = self.cameras.drawn_at(entity).map_or(position.0, |place| place.xy());
            if shown.boxes {
                canvas.rectangle(
                    centre,
                    body.world_size(),
                    Stroke::new(1.0, Color32::from_rgb(255, 190, 80)),
                    None,
                );
            }
            if shown.velocity {
                canvas.arrow(
                    centre,
                    centre + velocity.0 * ARROW_TIME,
                    Color32::from_rgb(120, 240, 140),
                );
            }
            if shown.contacts {
                let frame =
                    subject.filter(|(subject, _)| *subject == entity).map(|(_, frame)| frame);
                let contacts = contacts
                    .map(|contacts| contacts.to_vec())
                    .or_else(|| frame.map(|frame| self.contacts_in(frame)));
                for Contact { normal, .. } in contacts.unwrap_or_default() {
                    let place = centre
                        - 0.5
                            * body.world_size()
                            * Vec2::select(normal.cmpeq(Vec2::ZERO), Vec2::ZERO, normal.signum());
                    canvas.arrow(
                        place,
                        place + 0.6 * body.size.max_element() * normal,
                        Color32::from_rgb(255, 90, 90),
                    );
                }
            }
        }
    }

    /// For a body that does not ask for its contacts, its last tick is played again with them on.
    fn contacts_in(&self, frame: &Frame) -> Vec<Contact> {
        let mut actor = frame.before.clone();
        actor.contacts = Some(default());
        step(&mut actor, &frame.rules, &self.solids);
        actor.contacts.unwrap_or_default().to_vec()
    }

    fn show_solids(&self, canvas: &Canvas, view: Rect) {
        let pieces = self.solids.iter().flat_map(|PlacedSolid { solid, position, .. }| {
            let pieces =
                solid.joined_pieces_in(Rect { min: view.min - position, max: view.max - position });
            pieces.into_iter().map(move |piece| (piece, position))
        });
        for (piece, position) in pieces.take(MOST_SHAPES) {
            let dashes = piece.is_one_way.then_some([4.0, 3.0]);
            canvas.polygon(
                &piece.corners,
                position,
                Stroke::new(1.0, Color32::from_rgb(190, 200, 220)),
                dashes,
            );
        }
    }

    fn show_sensors(&self, canvas: &Canvas, view: Rect) {
        let sensors = self.sensors.iter().filter_map(|(entity, sensor, sensed, place, body)| {
            let (polygon, turning) = self.shapes.get(entity).ok()?;
            let size = sensor.size.or(body.map(Body::world_size)).or(polygon.map(|_| Vec2::ZERO))?;
            // Only its shape is wanted.
            let mut shape = PlacedZone::new(Zone::Pickup, place.translation().xy(), size);
            (shape.polygon, shape.turning) = (polygon.cloned(), turning.copied());
            let reach = view.inflate(shape.bounds().size().max_element());
            reach
                .contains(shape.bounds().center())
                .then(|| (entity, shape.corners(), sensed.is_empty()))
        });
        for (entity, corners, is_empty) in sensors.take(MOST_SHAPES) {
            let stroke =
                Stroke::new(if is_empty { 1.0 } else { 2.5 }, Color32::from_rgb(220, 140, 255));
            let position = self.cameras.drawn_at(entity).unwrap_or_default().xy();
            canvas.polygon(&corners, position, stroke, is_empty.then_some([2.0, 3.0]));
        }
    }

    /// Outlines the body under the pointer, and returns it if it is clicked.
    pub fn pick(&self, canvas: &Canvas) -> Option<Entity> {
        let (point, slack) = canvas.pointer()?;
        canvas.painter.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);

        let gap = |body: &Body, centre: Vec2| {
            ((point - centre).abs() - 0.5 * body.world_size()).max_element()
        };
        let bodies = self
            .bodies
            .iter()
            .map(|(entity, body, position, ..)| (gap(body, position.0), entity, body, position));
        let (_, entity, body, position) =
            bodies.filter(|(gap, ..)| *gap < slack).min_by(|a, b| a.0.total_cmp(&b.0))?;
        canvas.rectangle(position.0, body.world_size(), Stroke::new(2.5, Color32::WHITE), None);
        canvas.is_pressed().then_some(entity)
    }
}
