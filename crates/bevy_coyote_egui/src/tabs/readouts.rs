//! The four components of one body, live.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_coyote::prelude::*;
use bevy_egui::egui;

#[derive(QueryData)]
pub(crate) struct Reading {
    body: &'static Body,
    position: &'static Position,
    velocity: &'static Velocity,
    acceleration: &'static Acceleration,
    grounded: &'static Grounded,
}

pub(crate) fn show(ui: &mut egui::Ui, body: Option<ReadingItem>, tile_size: f32) {
    let Some(body) = body else {
        ui.weak("There is no body to read out yet.");
        return;
    };
    let decimals = if tile_size < 4.0 { 3 } else { 1 };
    let number = |value: f32| match format!("{value:>9.decimals$}") {
        text if text.len() > 9 => format!("{value:>9.1e}"),
        text => text,
    };
    let pair = |Vec2 { x, y }: Vec2| format!("{} {}", number(x), number(y));
    let floor = match body.grounded.normal().map(|normal| body.body.falls.to_body(normal)) {
        Some(Vec2::Y) => "yes".to_owned(),
        Some(normal) => format!("yes, on {:.0}°", normal.angle_to(Vec2::Y).abs().to_degrees()),
        None => "no".to_owned(),
    };
    let rows = [
        ("Position", pair(body.position.0) + " u"),
        ("Velocity", pair(body.velocity.0) + " u/s"),
        ("Acceleration", pair(body.acceleration.0) + " u/s²"),
        ("Grounded", format!("{floor:>9}")),
    ];

    let falls = Some(body.body.falls).filter(|&falls| falls != CardinalDir::Down);
    let gravity = falls.map(|falls| ("Falls", format!("{:>9}", falls.name())));

    egui::Grid::new("readouts").show(ui, |ui| {
        for (label, value) in rows.into_iter().chain(gravity) {
            ui.label(label);
            ui.add(egui::Label::new(egui::RichText::new(value).monospace()).extend());
            ui.end_row();
        }
    });
}
