//! Floors, marked by whether they can be reached, and the route's ghost. The map draws them too.

use bevy::prelude::*;
use bevy_coyote::{PlacedSolid, Solids};
use bevy_coyote_reach::Foothold;
use bevy_egui::egui::{self, Color32, Stroke};

use super::{
    Canvas,
    ghost::{GHOST, Ghost},
    to_feet,
};
use crate::lab::{
    likeness::Likeness,
    reach::{
        ReachCheck,
        findings::{Finding, Names, nearest},
        survey::Answer,
    },
};

pub(crate) const REACHED: Color32 = Color32::from_rgb(90, 230, 130);
pub(crate) const UNREACHED: Color32 = Color32::from_rgb(255, 105, 105);
pub(crate) const LOST: Color32 = Color32::from_rgb(255, 70, 210);
pub(crate) const GAINED: Color32 = Color32::from_rgb(110, 190, 255);
pub(crate) const LOCKED: Color32 = Color32::from_rgb(165, 125, 255);
pub(crate) const STALE: Color32 = Color32::GRAY;

/// An answer on a canvas whose origin is the level's.
pub(crate) struct Marks<'a> {
    pub canvas: &'a Canvas,
    pub check: &'a ReachCheck,
    pub answer: &'a Answer,
    /// The game's own, where floors are to move with them.
    pub solids: Option<&'a Solids>,
    /// Multiplies the width of each line.
    pub weight: f32,
}

impl Marks<'_> {
    pub fn show(&self, likeness: Option<&Likeness>) {
        let Self { canvas, check, answer, .. } = *self;
        let difference = check.comparison.result.as_ref().and_then(Option::as_ref);
        let locks = answer.locks.iter().flatten().flatten();
        for surface in answer.surfaces.iter().filter(|surface| !surface.is_walled_off) {
            match surface.is_reached {
                true => self.floor(surface, 3.0, REACHED, None),
                false => self.floor(surface, 9.0, UNREACHED, Some([2.0, 5.0])),
            }
        }
        answer.missed.iter().for_each(|finding| self.finding(finding, UNREACHED));
        difference.iter().flat_map(|own| &own.lost).for_each(|lost| self.finding(lost, LOST));
        difference.iter().flat_map(|own| &own.gained).for_each(|won| self.finding(won, GAINED));
        locks.for_each(|lock| self.finding(lock, LOCKED));
        answer.obstacles.iter().for_each(|obstacle| self.ring(obstacle.area, UNREACHED));
        check
            .selection
            .iter()
            .for_each(|selection| self.ring(selection.finding.area, Color32::WHITE));

        let body = &answer.level.actor.body;
        for stroke in check.trip().iter().flat_map(|trip| &trip.strokes) {
            let points = stroke.iter().map(|point| point + to_feet(body));
            canvas.line(points, self.stroke(2.0, GHOST), Some([6.0, 4.0]));
        }
        if let Some((centre, step)) = ghost_at(check, canvas.panel.input(|input| input.time)) {
            Ghost { size: body.world_size(), likeness }.draw(canvas, centre, step.x, GHOST);
        }
    }

    /// Rings the thing or the floor that is under the pointer, and returns it.
    pub fn hovered(&self) -> Option<Finding> {
        let (point, slack) = self.canvas.pointer().filter(|_| self.check.progress().is_none())?;
        let (map, names) = (&self.answer.map, Names::new(&self.answer.level));
        let gap = |area: Rect| point.distance(point.max(area.min).min(area.max));
        let zone = map.zones.iter().min_by_key(|mark| gap(mark.bounds).to_bits());
        let door = map.doors.iter().min_by_key(|mark| gap(mark.bounds).to_bits());
        let floor = nearest(&map.footholds, point);
        let near = [
            zone.map(|mark| (gap(mark.bounds), names.zone(mark))),
            door.map(|mark| (gap(mark.bounds), names.door(mark))),
            floor.map(|(distance, foothold)| (distance, names.foothold(foothold))),
        ];
        let near = near.into_iter().flatten().filter(|(distance, _)| *distance < slack);
        let (_, finding) = near.min_by_key(|(distance, _)| distance.to_bits())?;
        self.ring(finding.area, Color32::WHITE);
        self.canvas.label(
            finding.area.center().with_y(finding.area.max.y),
            finding.text.clone(),
            Color32::WHITE,
        );
        self.canvas.painter.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        Some(finding)
    }

    /// What is stale has no colour.
    pub fn stroke(&self, width: f32, color: Color32) -> Stroke {
        Stroke::new((width * self.weight).max(1.0), self.check.progress().map_or(color, |_| STALE))
    }

    fn finding(&self, finding: &Finding, color: Color32) {
        finding.floors.iter().for_each(|floor| self.floor(floor, 7.0, color, None));
        if finding.floors.is_empty() && !self.canvas.view().intersect(finding.area).is_empty() {
            self.canvas.rectangle(
                finding.area.center(),
                finding.area.size(),
                self.stroke(3.0, color),
                None,
            );
        }
    }

    pub fn ring(&self, area: Rect, color: Color32) {
        if let [Some(from), Some(to)] =
            [area.min, area.max].map(|corner| self.canvas.to_screen(corner))
        {
            let area = egui::Rect::from_two_pos(from, to).expand(7.0);
            for stroke in [Stroke::new(4.5, super::SHADOW), Stroke::new(2.0, color)] {
                self.canvas.painter.rect_stroke(area, 6.0, stroke, egui::StrokeKind::Middle);
            }
        }
    }

    fn floor(&self, surface: &Foothold, width: f32, color: Color32, dashes: Option<[f32; 2]>) {
        let moved = self.answer.movers.get(&surface.solid).zip(self.mover_now(surface.solid));
        let place = |point: Vec2| match moved {
            Some((&(position, angle), now)) => {
                let turn = now.turning.filter(|_| !now.solid.is_circle());
                let turn = turn.map_or(0.0, |turning| turning.world_angle() - angle);
                now.position - self.answer.origin + Vec2::from_angle(turn).rotate(point - position)
            }
            None => point,
        };
        let (falls, view) = (surface.falls, surface.falls.rect_to_body(self.canvas.view()));
        let [from, to] = [surface.from, surface.to].map(|end| falls.to_body(place(end)));
        let (left, right) = (from.x.min(to.x).max(view.min.x), from.x.max(to.x).min(view.max.x));
        if left < right && from.y.max(to.y) >= view.min.y && from.y.min(to.y) <= view.max.y {
            let ends = [left, right]
                .map(|x| falls.to_world(from.lerp(to, (x - from.x) / (to.x - from.x))));
            self.canvas.line(ends, self.stroke(width, color), dashes);
        }
    }

    /// The game's own copy of a solid that moves. One from a file is known by where its path starts.
    fn mover_now(&self, solid: Entity) -> Option<PlacedSolid<'_>> {
        let (solids, &(start, _)) = self.solids.zip(self.answer.movers.get(&solid))?;
        if !self.check.uses_file() {
            return solids.find(solid);
        }
        let near = 0.01 * self.answer.rules.tuning().tile_size;
        solids.iter().filter(|own| own.shuttle.is_some() || own.turning.is_some()).find(|own| {
            let origin = own.shuttle.map_or(own.position, |shuttle| shuttle.origin(own.position));
            origin.distance(start + self.answer.origin) < near
        })
    }
}

/// Where the route's ghost is at a time of egui's, and its last step.
pub(crate) fn ghost_at(check: &ReachCheck, time: f64) -> Option<(Vec2, Vec2)> {
    let rules = &check.answer.as_ref()?.rules;
    let ticks = (time - check.ghost_left_at?) / rules.timestep().as_secs_f64();
    check.trip()?.at(ticks as usize, rules.ticks_in(1.0) as usize)
}
