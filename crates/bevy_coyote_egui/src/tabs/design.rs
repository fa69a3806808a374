//! Sliders for what a jump does.

use std::time::Duration;

use bevy_coyote::{Tuning, tuning::Unit};
use bevy_egui::egui;

use crate::{lab::design::JumpShape, slider::Row};

pub(crate) fn show(ui: &mut egui::Ui, tuning: &mut Tuning, tick: Duration) {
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
        *value = Row::plain(label, help, unit, range, *value)
            .show(ui)
            .filter(|new| new.is_finite())
            .unwrap_or(*value);
    }
    if shape != before {
        shape.apply(tuning, tick);
    }
    ui.label(
        "Move one, and the other two hold still: gravity and the speeds follow. You can \
         also drag the dots on the running arc.",
    );
}
