//! The jumps, and their legend.

use bevy::prelude::*;
use bevy_coyote::{Rules, Tuning, tuning::TuningKey};
use bevy_egui::egui::{Color32, Stroke};

use super::{Canvas, handles, to_feet};
use crate::lab::arcs::{Arcs, End, Flight, Jump};

pub(super) const RUNNING: Color32 = Color32::from_rgb(255, 214, 102);
const MOVES: [Color32; 3] = [
    Color32::from_rgb(240, 160, 255),
    Color32::from_rgb(120, 240, 235),
    Color32::from_rgb(255, 170, 150),
];

#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// While the character moves, the arcs are faint and bare, to stay out of the way.
    pub is_at_rest: bool,
    pub has_legend: bool,
    pub is_on_b: bool,
}

pub(crate) fn show(canvas: &Canvas, arcs: &Arcs, rules: &Rules, look: Look, tuning: &mut Tuning) {
    let (Some(anchor), Some(running)) = (&arcs.anchor, arcs.running()) else { return };
    let (feet, size) = (to_feet(&anchor.body), anchor.body.world_size());
    let (mut legend, mut covered) = (Vec::new(), Rect::from_center_size(running.start, size));
    for (row, flight) in arcs.flights.iter().enumerate() {
        let (name, color, dashes) = match flight.jump {
            Jump::Tap => ("Tap", Color32::from_rgb(150, 230, 170), Some([3.0, 4.0])),
            Jump::Full => ("Full", Color32::from_rgb(140, 200, 255), Some([7.0, 5.0])),
            Jump::Running => ("Running", RUNNING, None),
            Jump::OtherSide if look.is_on_b => ("Running with A", Color32::WHITE, None),
            Jump::OtherSide => ("Running with B", Color32::WHITE, None),
            Jump::Move(name) => (
                rules.tuning().move_switch(name).map_or(name, TuningKey::label),
                MOVES[row % MOVES.len()],
                Some([10.0, 3.0]),
            ),
        };
        let stroke =
            Stroke::new(2.5, color.gamma_multiply(if look.is_at_rest { 1.0 } else { 0.4 }));
        let points = [&flight.start].into_iter().chain(&flight.path).map(|point| point + feet);
        covered = points.clone().fold(covered, |all, point| all.union_point(point));
        canvas.line(points, stroke, dashes);
        legend.push((format!("{name}: {}", describe(flight, rules)), color));
    }
    if !look.is_at_rest {
        return;
    }
    canvas.rectangle(running.last(), size, Stroke::new(1.0, RUNNING.gamma_multiply(0.6)), None);
    if look.has_legend {
        canvas.legend(legend, covered);
    }
    if canvas.takes_widgets {
        handles::show(canvas, anchor, running, rules, tuning);
    }
}

fn describe(flight: &Flight, rules: &Rules) -> String {
    let tiles = |point: Vec2| flight.seen(point) / rules.tuning().tile_size;
    let (high, end) = (tiles(flight.apex()).y, tiles(flight.last()));
    let (across, seconds) =
        (end.x.abs(), flight.path.len() as f32 * rules.timestep().as_secs_f32());
    let shape = match flight.end {
        End::Landed => format!("{high:.1} tiles high, {across:.1} across, {seconds:.2} s"),
        End::Hazard => format!("{high:.1} tiles high, into a hazard"),
        End::Water => format!("{high:.1} tiles high, {across:.1} across, into water"),
        End::Never => format!("{high:.1} tiles high, and no landing in {seconds:.0} s"),
    };
    let is_on_a_ledge = flight.end == End::Landed && end.y >= 0.1;
    match flight.cut_by.or(is_on_a_ledge.then_some("higher ground")) {
        Some(barrier) => format!("{shape}, cut short by {barrier}"),
        None => shape,
    }
}
