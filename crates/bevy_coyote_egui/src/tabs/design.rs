//! Sliders for what a jump and a run do.

use std::time::Duration;

use bevy_coyote::{
    Tuning,
    tuning::{TuningKey, Unit},
};
use bevy_egui::egui;
use egui_plot::Line;

use crate::{
    lab::{
        design::JumpShape,
        run::{self, RunShape},
    },
    slider::Row,
};

pub(crate) fn show(ui: &mut egui::Ui, tuning: &mut Tuning, tick: Duration) {
    jump(ui, tuning, tick);
    ui.separator();
    running(ui, tuning, tick);
}

fn jump(ui: &mut egui::Ui, tuning: &mut Tuning, tick: Duration) {
    let Some(mut shape) = JumpShape::of(tuning, tick) else {
        ui.label("This jump does not come down within a few seconds. Give it more gravity.");
        return;
    };
    let (before, tile) = (shape, tuning.tile_size);
    let rows = [
        (
            "Height",
            "How high a held jump rises.",
            Unit::Distance,
            0.25 * tile..=10.0 * tile,
            &mut shape.height,
        ),
        (
            "Time to apex",
            "How long it takes to get there.",
            Unit::Time,
            0.1..=1.0,
            &mut shape.time_to_apex,
        ),
        (
            "Distance",
            "How far it goes at top speed, on level ground.",
            Unit::Distance,
            0.5 * tile..=16.0 * tile,
            &mut shape.distance,
        ),
    ];
    for (label, help, unit, range, value) in rows {
        let mut row = Row::plain(label, help, unit, range, *value);
        row.tile = Some(tile);
        row.legal = if unit == Unit::Time { 0.05..=1.5 } else { 0.05 * tile..=100.0 * tile };
        *value = row.show(ui).filter(|new| new.is_finite()).unwrap_or(*value);
    }
    if shape != before {
        shape.apply(tuning, tick);
    }
    ui.label(
        "Move one, and the other two hold still: gravity and the speeds follow. You can \
         also drag the dots on the running arc.",
    );
}

fn running(ui: &mut egui::Ui, tuning: &mut Tuning, tick: Duration) {
    let (shape, tile) = (RunShape::of(tuning, tick), tuning.tile_size);
    let rows: [(_, _, _, fn(&RunShape) -> Option<f32>); 2] = [
        (
            "Time to top speed",
            "From rest, on level ground.",
            TuningKey::RUN_ACCELERATION,
            RunShape::time_to_top_speed,
        ),
        (
            "Time to stop",
            "From top speed. Friction may keep it shorter.",
            TuningKey::RUN_BRAKING,
            RunShape::time_to_stop,
        ),
    ];
    for (label, help, key, measure) in rows {
        let mut row = Row::plain(
            label,
            help,
            Unit::Time,
            0.0..=1.5,
            measure(&shape).unwrap_or(f32::INFINITY),
        );
        row.legal = 0.0..=5.0;
        if let Some(seconds) = row.show(ui) {
            run::solve(&key, measure, seconds, tuning, tick);
        }
    }
    let curve = |speeds: &[f32], first: usize| -> Vec<[f64; 2]> {
        let point = |(index, speed): (usize, &f32)| {
            [index as f64 * tick.as_secs_f64(), f64::from(speed / tile)]
        };
        (first..).zip(speeds).map(point).collect()
    };
    ui.label("Tiles a second, as the key is held and then let go");
    super::plots::plot("run").height(80.0).include_y(0.0).include_x(0.5).show(ui, |plot| {
        plot.line(Line::new("held", curve(&shape.rise, 0)).width(2.0));
        plot.line(Line::new("let go", curve(&shape.fall, shape.rise.len() - 1)).width(2.0));
    });
}
