//! Floors, marked by whether they can be reached, and the route's ghost.

use bevy::prelude::*;
use bevy_coyote::{Rules, Solids};
use bevy_coyote_reach::ZoneReach;
use bevy_egui::egui::{Color32, Stroke};

use super::{Canvas, to_feet, trail::GHOST};
use crate::lab::reach::ReachCheck;

pub(crate) const REACHED: Color32 = Color32::from_rgb(90, 230, 130);
pub(crate) const UNREACHED: Color32 = Color32::from_rgb(255, 105, 105);
const HATCHING: Option<[f32; 2]> = Some([2.0, 5.0]);

pub(crate) fn show(canvas: &Canvas, check: &ReachCheck, solids: &Solids, rules: &Rules) {
    let Some(answer) = &check.answer else { return };
    let (view, strength) = (canvas.view(), if check.progress().is_some() { 0.45 } else { 1.0 });
    for surface in &answer.surfaces {
        let then = answer.shuttles.get(&surface.solid);
        let place = |point: Vec2| match then.zip(solids.find(surface.solid)) {
            Some((&(position, angle), now)) => {
                let turn = now.turning.filter(|_| !now.solid.is_circle());
                let turn = turn.map_or(0.0, |turning| turning.world_angle() - angle);
                now.position + Vec2::from_angle(turn).rotate(point - position)
            }
            None => point,
        };
        let (falls, view) = (surface.falls, surface.falls.rect_to_body(view));
        let [from, to] = [surface.from, surface.to].map(|end| falls.to_body(place(end)));
        let (left, right) = (from.x.min(to.x).max(view.min.x), from.x.max(to.x).min(view.max.x));
        if left < right {
            let ends = [left, right]
                .map(|x| falls.to_world(from.lerp(to, (x - from.x) / (to.x - from.x))));
            let (width, color, dashes) =
                if surface.is_reached { (3.0, REACHED, None) } else { (9.0, UNREACHED, HATCHING) };
            canvas.line(ends, Stroke::new(width, color.gamma_multiply(strength)), dashes);
        }
    }
    for ZoneReach { bounds: area, is_reached, .. } in
        answer.reach.zones().filter(ZoneReach::is_destination)
    {
        if !is_reached && !view.intersect(area).is_empty() {
            canvas.rectangle(
                area.center(),
                area.size(),
                Stroke::new(5.0, UNREACHED.gamma_multiply(strength)),
                HATCHING,
            );
        }
    }

    let Some((route, shown_at)) = answer.route.as_ref().zip(check.route_shown_at) else { return };
    let feet = to_feet(&answer.body);
    canvas.line(
        route.path.iter().map(|point| point + feet),
        Stroke::new(1.5, GHOST),
        Some([6.0, 4.0]),
    );
    let seconds = canvas.painter.ctx().input(|input| input.time) - shown_at;
    let tick = (seconds / rules.timestep().as_secs_f64()) as usize
        % (route.path.len() + rules.ticks_in(1.0) as usize);
    canvas.rectangle(
        route.path[tick.min(route.path.len() - 1)],
        answer.body.world_size(),
        Stroke::new(2.5, GHOST),
        None,
    );
}
