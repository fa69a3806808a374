//! The zones of a following camera.

use bevy::prelude::*;
use bevy_coyote_camera::CameraZones;
use bevy_egui::egui::{Color32, Stroke};

use super::Canvas;

pub(crate) fn show(canvas: &Canvas, zones: CameraZones) {
    let (green, blue) = (Color32::from_rgb(120, 240, 140), Color32::from_rgb(130, 200, 255));
    let boxes = [
        (zones.limit, "limit", Color32::from_rgb(255, 130, 110)),
        (zones.jump_zone, "jump hold", blue),
        (zones.dead_zone, "dead zone", green),
    ];
    for (area, _, color) in boxes {
        canvas.rectangle(area.center(), area.size(), Stroke::new(1.5, color), None);
    }
    canvas.legend(boxes.map(|(_, name, color)| (name.to_owned(), color)), zones.limit);
    canvas.arrow(zones.dead_zone.center(), zones.target, green);
    if let Some(room) = zones.room {
        canvas.rectangle(
            room.center(),
            room.size(),
            Stroke::new(1.5, Color32::WHITE),
            Some([8.0, 6.0]),
        );
    }
}
