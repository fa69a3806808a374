//! The handles that reshape the running jump.

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, Tuning};
use bevy_egui::egui::{self, Color32, Stroke};

use super::{Canvas, arcs::RUNNING, to_feet};
use crate::{
    lab::{
        arcs::Flight,
        design::{JumpShape, level_flight, set_distance, set_rise},
    },
    units,
};

/// In tiles.
const SNAP: f32 = 0.25;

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

/// They are on the jump as it would be on level ground. One on an arc that ends at a ledge could not
/// follow the pointer.
pub(super) fn show(
    canvas: &Canvas,
    anchor: &Actor,
    running: &Flight,
    rules: &Rules,
    tuning: &mut Tuning,
) {
    let Some(level) = level_flight(rules) else { return };
    let axes = [vec2(anchor.facing.sign(), 0.0), Vec2::Y].map(|axis| running.falls.to_world(axis));
    let feet = to_feet(&anchor.body);
    let place = |point: Vec2| running.start + feet + point.x.abs() * axes[0] + point.y * axes[1];
    if place(level.last()).distance(running.last() + feet) > 0.1 * tuning.tile_size {
        let stroke = Stroke::new(1.0, RUNNING.gamma_multiply(0.7));
        canvas.line(level.path.iter().copied().map(place), stroke, Some([2.0, 4.0]));
    }
    for (handle, point) in [(Handle::Apex, level.apex()), (Handle::Landing, level.last())] {
        drag(canvas, handle, place(point), axes, rules, tuning);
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
    let step = SNAP * tuning.tile_size;
    let snap = |length: f32| match units::is_in_tiles(&canvas.panel) {
        true => (length / step).round().max(1.0) * step,
        false => length,
    };
    match handle {
        _ if by == Vec2::ZERO => {}
        Handle::Landing => set_distance(tuning, rules.timestep(), snap(shape.distance + by.x)),
        Handle::Apex => {
            let time = shape.time_to_apex + by.x / tuning.run.speed.max(tuning.tile_size);
            set_rise(tuning, rules.timestep(), snap(shape.height + by.y), time);
        }
    }
    context.data_mut(|data| data.insert_temp(id, drag));
}
