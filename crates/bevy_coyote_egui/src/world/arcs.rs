//! The jumps, and the handles that reshape them.

use bevy::prelude::*;
use bevy_coyote::{Rules, Tuning, tuning::TuningKey};
use bevy_egui::egui::{self, Color32, Stroke};

use super::{Canvas, to_feet};
use crate::lab::{
    arcs::{Arcs, End, Flight, Jump},
    design::{JumpShape, set_distance, set_rise},
};

const RUNNING: Color32 = Color32::from_rgb(255, 214, 102);
const MOVES: [Color32; 3] = [
    Color32::from_rgb(240, 160, 255),
    Color32::from_rgb(120, 240, 235),
    Color32::from_rgb(255, 170, 150),
];

#[derive(Clone, Copy, PartialEq, Hash, Debug)]
enum Handle {
    Apex,
    Landing,
}

/// A drag works from how things were when it began, as the arc moves under the pointer.
#[derive(Clone)]
struct Drag {
    from: Vec2,
    tuning: Tuning,
    shape: JumpShape,
}

/// While the character moves, the arcs are faint and bare, to stay out of the way.
pub(crate) fn show(
    canvas: &Canvas,
    arcs: &Arcs,
    rules: &Rules,
    is_at_rest: bool,
    has_labels: bool,
    tuning: &mut Tuning,
) {
    let (Some(anchor), Some(running)) = (&arcs.anchor, arcs.running()) else { return };
    let feet = to_feet(&anchor.body);
    for (row, flight) in arcs.flights.iter().enumerate() {
        let (name, color, dashes) = match flight.jump {
            Jump::Tap => ("Tap", Color32::from_rgb(150, 230, 170), Some([2.0, 4.0])),
            Jump::Full => ("Full", Color32::from_rgb(140, 200, 255), Some([7.0, 5.0])),
            Jump::Running => ("Running", RUNNING, None),
            Jump::Move(name) => (
                rules.tuning().move_switch(name).map_or(name, TuningKey::label),
                MOVES[row % MOVES.len()],
                Some([10.0, 3.0]),
            ),
        };
        let stroke = Stroke::new(1.5, color.gamma_multiply(if is_at_rest { 1.0 } else { 0.3 }));
        canvas.line(
            [&flight.start].into_iter().chain(&flight.path).map(|point| point + feet),
            stroke,
            dashes,
        );
        if is_at_rest && has_labels {
            canvas.label(
                running.apex() + feet,
                row,
                format!("{name}: {}", describe(flight, rules)),
                color,
            );
        }
    }
    if is_at_rest {
        canvas.rectangle(
            running.last(),
            anchor.body.world_size(),
            Stroke::new(1.0, RUNNING.gamma_multiply(0.6)),
            None,
        );
    }
    if is_at_rest && canvas.takes_widgets {
        let forwards = running.seen(running.last()).x.signum();
        let axes = [vec2(forwards, 0.0), Vec2::Y].map(|axis| running.falls.to_world(axis));
        for (handle, place) in [(Handle::Apex, running.apex()), (Handle::Landing, running.last())] {
            drag(canvas, handle, place + feet, axes, rules, tuning);
        }
    }
}

fn describe(flight: &Flight, rules: &Rules) -> String {
    let tiles = |distance: f32| distance.abs() / rules.tuning().tile_size;
    let (high, across) = (tiles(flight.seen(flight.apex()).y), tiles(flight.seen(flight.last()).x));
    let seconds = flight.path.len() as f32 * rules.timestep().as_secs_f32();
    match flight.end {
        End::Landed => format!("{high:.1} tiles high, {across:.1} across, {seconds:.2} s"),
        End::Hazard => format!("{high:.1} tiles high, into a hazard"),
        End::Water => format!("{high:.1} tiles high, {across:.1} across, into water"),
        End::Never => format!("{high:.1} tiles high, and no landing in {seconds:.0} s"),
    }
}

fn drag(
    canvas: &Canvas,
    handle: Handle,
    place: Vec2,
    forwards_and_up: [Vec2; 2],
    rules: &Rules,
    tuning: &mut Tuning,
) {
    const RADIUS: f32 = 10.0;
    let (context, id) = (canvas.painter.ctx(), egui::Id::new(("bevy_coyote_handle", handle)));
    let pointer = context.pointer_latest_pos();
    let held: Option<Drag> = context.data(|data| data.get_temp(id));
    // An arc's end can leap out of sight in mid-drag, and the drag must go on.
    let in_sight = canvas.to_screen(place).filter(|&place| canvas.area().contains(place));
    let Some(centre) = in_sight.or(pointer.filter(|_| held.is_some())) else { return };
    let area = egui::Area::new(id).order(egui::Order::Background).constrain(false).fade_in(false);
    let response = area.fixed_pos(centre - egui::Vec2::splat(RADIUS)).show(context, |ui| {
        ui.allocate_response(egui::Vec2::splat(2.0 * RADIUS), egui::Sense::DRAG)
    });
    let (name, help) = match handle {
        Handle::Apex => (
            "Apex",
            "Drag up for the jump's height, and along for its time to apex. Gravity follows.",
        ),
        Handle::Landing => {
            ("Landing", "Drag along for the jump's distance. The run speed follows.")
        }
    };
    let response = response.inner.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text(help);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
    let radius = if response.hovered() || response.dragged() { 7.0 } else { 5.0 };
    canvas.painter.circle(centre, radius, RUNNING, Stroke::new(1.5, Color32::BLACK));

    let Some(to) =
        pointer.and_then(|pointer| canvas.to_world(pointer)).filter(|_| response.dragged())
    else {
        return context.data_mut(|data| data.remove::<Drag>(id));
    };
    let begin = || {
        let from = canvas.to_world(context.input(|input| input.pointer.press_origin())?)?;
        Some(Drag { from, tuning: tuning.clone(), shape: JumpShape::of(tuning, rules.timestep())? })
    };
    let Some(drag) = held.or_else(begin) else { return };
    let (Drag { shape, .. }, by) =
        (&drag, Vec2::from(forwards_and_up.map(|axis| axis.dot(to - drag.from))));
    *tuning = drag.tuning.clone();
    match handle {
        _ if by == Vec2::ZERO => {}
        Handle::Landing => set_distance(tuning, rules.timestep(), shape.distance + by.x),
        Handle::Apex => {
            let time = shape.time_to_apex + by.x / tuning.run.speed.max(tuning.tile_size);
            set_rise(tuning, rules.timestep(), shape.height + by.y, time);
        }
    }
    context.data_mut(|data| data.insert_temp(id, drag));
}
