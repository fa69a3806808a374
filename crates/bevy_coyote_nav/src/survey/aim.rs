//! Leaps from a spot at the spots around it, unless the graph gets there nearly as fast.

use bevy::prelude::*;
use bevy_coyote::Zone;

use super::{Surveyor, link::Trial};
use crate::{
    area::{point, touches},
    graph::{Action, Footing, Place, SpotId},
    trial::{
        gait::Gait,
        leap::{Leap, Start, Tricks},
        pilot::Pilot,
    },
};

/// In units, the most that a leap is aimed to the side, up and down. The search finds the rest.
const WIDEST: f32 = 14.0;
const HIGHEST: f32 = 10.0;
const DEEPEST: f32 = 10.0;
/// An edge is worth having if every other way takes this many times as long, and these seconds more.
const STRETCH: (f32, f32) = (1.15, 0.1);

/// One that a character can jump onto from a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    /// The centre of a character that lands on it.
    position: Vec2,
    /// The same at the top of the throw, from the spot.
    peak: Vec2,
    /// The way to run onto it, if it is next to the spot.
    side: Option<i8>,
}

/// What decides the leaps that are worth trying from one spot to another.
struct Hop {
    offset: Vec2,
    /// Towards the target: -1 or 1.
    way: i8,
    source: Footing,
    /// The ways in which a run from the source is the right one to its floor's end.
    runs: Vec<i8>,
    /// The sides on which the target's floor ends, the nearer first.
    open_sides: Vec<i8>,
    is_solid: bool,
    /// How much higher a jump may go, from a source that moves.
    boost: f32,
    spring: Option<Spring>,
}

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

    pub(super) fn keep_if_useful(
        &mut self,
        from: SpotId,
        action: &Action,
        to: SpotId,
        seconds: f32,
    ) {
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
            .map_or(0.0, |track| 0.1 * timeline.tracks[track].mover.period);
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

impl Hop {
    /// The ways to set off, each with whether its jump is a full one. The longest come last.
    fn starts(&self, gait: &Gait) -> Vec<(Start, bool)> {
        let (across, up, way) = (self.offset.x.abs(), self.offset.y, self.way);
        let (can_run, mut starts) = (self.runs.contains(&way), Vec::new());
        if up < -0.3 * gait.unit {
            starts.extend((self.source != Footing::Floor).then_some((Start::Drop, false)));
            let can_turn_back = across < gait.top_speed * gait.fall_time(0.0, -up);
            let runs = self.runs.iter().filter(|&&run| run == way || can_turn_back);
            starts.extend(runs.map(|&run| (Start::RunOff(run), false)));
        }
        let is_gap = can_run && across > 1.3 * gait.unit;
        if up > 0.3 * gait.unit || is_gap || self.source == Footing::Suspended {
            starts.extend([(Start::Jump, false), (Start::Jump, true)]);
        }
        if gait.needs_run_up && self.source != Footing::Suspended {
            let distances = [1.0, 0.75].map(|share| share * gait.top_speed * gait.flight_time(up));
            let has_room = |distance: &f32| {
                (0.5 * gait.run_up..gait.run_up + gait.unit).contains(&(across - distance))
            };
            starts.extend(
                distances
                    .into_iter()
                    .filter(has_room)
                    .map(|distance| (Start::RunUp { way, distance }, true)),
            );
        }
        if can_run && across > 2.0 * gait.unit {
            starts.extend(run_jumps(gait, way));
        }
        starts
    }

    /// The quickest come first, and then the plainest.
    fn leaps(&self, gait: &Gait) -> Vec<Leap> {
        let (starts, mut leaps) = (self.starts(gait), Vec::new());
        let mut add = |(start, is_full): (Start, bool), detour: i8, tricks: Tricks| {
            leaps.push(Leap { start, is_full, detour, tricks });
        };
        let (across, up) =
            (self.offset.x.abs() - gait.unit - gait.run_up, self.offset.y - self.boost);
        let is_plain = up <= gait.jump_height + 0.3 * gait.unit && across <= gait.span(up);
        let is_in_range =
            up <= gait.jump_height + gait.extra.y && across <= gait.span(up) + gait.extra.x;
        let must_go_round = self.is_solid && self.offset.y.abs() > gait.unit;
        let detours = self.open_sides.iter().copied().filter(|_| must_go_round);

        if let Some(&first) = starts.first().filter(|_| is_plain && gait.lunge.is_some()) {
            add(first, 0, Tricks { hurries: true, ..default() });
        }
        if is_plain {
            starts.iter().for_each(|&start| add(start, 0, default()));
            for side in detours.clone() {
                let is_apt = |&(start, is_full): &(Start, bool)| match start {
                    Start::Jump => is_full && up > 0.0,
                    Start::RunUp { .. } | Start::RunJump { .. } => false,
                    _ => true,
                };
                // From under a ledge or a wall, it must be on its way out before it jumps.
                let is_under = up > gait.unit && across < gait.unit;
                let outwards =
                    self.runs.iter().flat_map(|&run| run_jumps(gait, run)).filter(|_| is_under);
                starts
                    .iter()
                    .copied()
                    .filter(is_apt)
                    .chain(outwards)
                    .for_each(|start| add(start, side, default()));
            }
        }
        let longest = starts
            .iter()
            .rfind(|(start, _)| !matches!(start, Start::RunJump { is_late: true, .. }));
        let is_near = self.runs.contains(&self.way) || across < 2.0 * gait.unit;
        if let Some(&start) = longest.filter(|_| is_in_range && is_near) {
            for side in [0].into_iter().chain(detours.take(usize::from(up > 0.0))) {
                // Some moves help by themselves, as a ledge grab does.
                let none =
                    (!is_plain && Tricks::all_of(gait).next().is_none()).then(Tricks::default);
                none.into_iter()
                    .chain(Tricks::all_of(gait))
                    .for_each(|tricks| add(start, side, tricks));
            }
        }
        let is_thrown_there = |spring: &Spring| {
            let left = self.offset - spring.peak;
            left.y < 0.3 * gait.unit
                && left.x.abs() < gait.span(left.y.min(0.0)) + gait.top_speed * gait.rise_time
        };
        if let Some(spring) = self.spring.filter(is_thrown_there) {
            let starts =
                spring.side.map(Start::RunOff).into_iter().chain([Start::Bounce(spring.position)]);
            for start in starts {
                let sides = [0].into_iter().chain(self.open_sides.iter().copied());
                sides.for_each(|side| add((start, false), side, default()));
            }
        }
        leaps
    }
}

fn run_jumps(gait: &Gait, way: i8) -> impl Iterator<Item = (Start, bool)> + use<> {
    let lates = [false, true].into_iter().take(1 + usize::from(gait.coyote_ticks > 0));
    lates.map(move |is_late| (Start::RunJump { way, is_late }, true))
}
