//! Leaps from a spot at the spots around it, unless the graph gets there nearly as fast.

use bevy::prelude::*;
use bevy_coyote::Zone;

use super::{
    Surveyor,
    hop::{Hop, Spring},
    link::{LIKELY_WAIT, Trial},
};
use crate::{
    area::{point, touches},
    graph::{Action, Footing, Place, SpotId},
    trial::pilot::Pilot,
};

/// In units, the most that a leap is aimed to the side, up and down. The search finds the rest.
const WIDEST: f32 = 14.0;
const HIGHEST: f32 = 10.0;
const DEEPEST: f32 = 10.0;
/// An edge is worth having if every other way takes this many times as long, and these seconds more.
const STRETCH: (f32, f32) = (1.15, 0.1);

impl Surveyor<'_> {
    pub(super) fn aim_area(&self, spot: SpotId) -> Rect {
        let (place, gait) = (&self.graph[spot].place, &self.graph.profile.gait);
        let deepest = DEEPEST * gait.unit;
        let side = (gait.span(-deepest) + gait.extra.x).min(WIDEST * gait.unit)
            + gait.run_up.min(WIDEST * gait.unit);
        let top = (gait.jump_height
            + gait.extra.y
            + gait.unit
            + self.boost(place).max(self.spring_by(place).map_or(0.0, |spring| spring.peak.y)))
        .min(HIGHEST * gait.unit);
        place.falls.rect_to_world(Rect::new(-side, -deepest, side, top)).translate(place.position)
    }

    pub(super) fn list_aims(&mut self, from: SpotId) {
        let source = self.graph[from].place;
        self.survey.spring = self.spring_by(&source).filter(|spring| {
            let bounces = |pilot: &mut Pilot| {
                pilot
                    .stand(&source, 0)
                    .and_then(|mut start| pilot.bounce(&mut start, spring.position))
            };
            source.ride.is_none()
                && (spring.side.is_some() || self.with_pilot(from, false, bounces).is_some())
        });
        let is_apart = |place: &Place| source.ride.is_none() || place.mover() != source.mover();
        let others = self.graph.spots_in(self.aim_area(from));
        let mut targets: Vec<_> = others
            .filter(|&(id, place)| id != from && place.falls == source.falls && is_apart(place))
            .map(|(id, place)| (source.offset_to(place).length().to_bits(), id))
            .collect();
        targets.sort_unstable();
        self.survey.aims = targets.into_iter().rev().map(|(_, to)| (from, to)).collect();
    }

    pub(super) fn aim(&mut self, from: SpotId, to: SpotId) {
        let Some(hop) = self.hop(from, to) else { return };
        let leaps = hop.leaps(&self.graph.profile.gait);
        let seconds = self.graph.profile.gait.travel_time(hop.offset);
        if leaps.is_empty() || !self.is_worth_having(from, to, seconds) {
            return;
        }
        for action in leaps.into_iter().map(Action::Leap) {
            match self.prove(from, &action, to) {
                Trial::Works(edge) => {
                    if self.is_worth_having(from, to, edge.seconds - STRETCH.1) {
                        self.connect(from, edge);
                    }
                    return;
                }
                Trial::Strays(landing, seconds) => {
                    self.keep_if_useful(from, &action, landing, seconds)
                }
                Trial::Fails => {}
            }
        }
    }

    fn keep_if_useful(&mut self, from: SpotId, action: &Action, to: SpotId, seconds: f32) {
        if self.is_worth_having(from, to, seconds)
            && let Trial::Works(edge) = self.prove(from, action, to)
        {
            self.connect(from, edge);
        }
    }

    pub(super) fn is_worth_having(&mut self, from: SpotId, to: SpotId, seconds: f32) -> bool {
        self.overhead += 3;
        let (place, timeline) = (&self.graph[to].place, &self.timelines[1]);
        let boards = place.mover().filter(|_| self.graph[from].place.ride.is_none());
        let wait = boards
            .and_then(|id| timeline.track_of(id))
            .map_or(0.0, |track| LIKELY_WAIT * timeline.tracks[track].mover.period);
        self.graph.edge(from, to).is_none()
            && !self.graph.is_within(from, to, STRETCH.0 * seconds + STRETCH.1 + wait)
    }

    /// `None` if the target is no place to aim at from there.
    fn hop(&self, from: SpotId, to: SpotId) -> Option<Hop> {
        let [source, target] = [from, to].map(|spot| &self.graph[spot].place);
        let (gait, offset) = (&self.graph.profile.gait, source.offset_to(target));
        let way = if offset.x < 0.0 { -1 } else { 1 };
        let runs: Vec<i8> =
            [way, -way].into_iter().filter(|&way| self.is_run_up(from, way)).collect();
        let is_higher = offset.y > 0.3 * gait.unit;
        if !is_higher && runs.is_empty() && source.footing == Footing::Floor && !gait.needs_run_up {
            return None;
        }
        let open_sides: Vec<i8> =
            [-way, way].into_iter().filter(|&side| self.is_end(target, side)).collect();
        let is_in_line = offset.x.abs() < if is_higher { 0.6 } else { 1.6 } * gait.unit;
        let is_solid = target.footing == Footing::Floor;
        let is_entry = !open_sides.is_empty() || is_in_line && !(is_higher && is_solid);
        is_entry.then_some(Hop {
            offset,
            way,
            source: source.footing,
            runs,
            open_sides,
            is_solid,
            boost: self.boost(source),
            spring: self.survey.spring,
        })
    }

    /// The nearest that one jump can get to.
    fn spring_by(&self, place: &Place) -> Option<Spring> {
        let (gait, body) = (&self.graph.profile.gait, self.graph.body_at(place));
        let springs = self.timelines[0].world.zones.iter().filter_map(|(zone, area)| {
            let Zone::Spring { height, .. } = zone else { return None };
            let own = place.falls.rect_to_body(area);
            let top = vec2(own.center().x, own.max.y + 0.5 * self.graph.profile.build.body.size.y);
            let offset = top - place.falls.to_body(place.position);
            let side = touches(area, body.inflate(gait.unit)).then_some(offset.x.signum() as i8);
            let is_near =
                offset.y.abs() < gait.jump_height && offset.x.abs() < 0.7 * gait.span(offset.y);
            let (position, peak) = (place.falls.to_world(top), offset + height * Vec2::Y);
            (is_near || side.is_some()).then_some(Spring { position, peak, side })
        });
        springs.min_by_key(|spring| spring.position.distance(place.position).to_bits())
    }

    fn boost(&self, place: &Place) -> f32 {
        let (gait, timeline) = (&self.graph.profile.gait, &self.timelines[1]);
        let track = place.mover().and_then(|id| timeline.track_of(id));
        track.map_or(0.0, |track| timeline.tracks[track].mover.speed * gait.rise_time + gait.unit)
    }

    /// Whether no spot follows on from a place, on one side.
    fn is_end(&self, place: &Place, side: i8) -> bool {
        let unit = self.graph.profile.gait.unit;
        let next = place.position + place.falls.to_world(vec2(f32::from(side) * unit, 0.0));
        !self.graph.spots_in(point(next).inflate(0.6 * unit)).any(|(_, other)| {
            other.is_with(place)
                && (other.footing == Footing::Suspended) == (place.footing == Footing::Suspended)
        })
    }

    /// Whether a spot is at the end of its floor, or just far enough from it to get to top speed.
    fn is_run_up(&self, spot: SpotId, way: i8) -> bool {
        let (place, gait) = (&self.graph[spot].place, &self.graph.profile.gait);
        let next = |spot: &SpotId, way: i8| {
            let (from, edges) = (&self.graph[*spot].place, self.graph[*spot].edges.iter());
            let mut walks = edges.filter(|edge| matches!(edge.action, Action::Walk));
            let leads_on = |to: &Place| {
                from.offset_to(to).x * f32::from(way) > 0.0 && to.footing != Footing::Suspended
            };
            walks.find(|edge| leads_on(&self.graph[edge.to].place)).map(|edge| edge.to)
        };
        let needed = (gait.run_up / gait.unit - 0.3).clamp(0.0, WIDEST) as usize;
        let ahead = std::iter::successors(next(&spot, way), |spot| next(spot, way))
            .take(needed + 1)
            .count();
        place.footing != Footing::Suspended
            && (ahead == 0 || ahead == needed || ahead < needed && next(&spot, -way).is_none())
    }
}
