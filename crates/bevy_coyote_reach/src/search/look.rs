//! A closer look at one thing that the coarse pass did not reach.

use std::ops::Range;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::Zone;

use super::{
    Found, Search,
    expand::LONGEST_WAIT,
    lattice::{Grain, Key, Lattice},
};
use crate::{
    scale::Scale,
    state::{State, gap},
    trail::Leg,
    world::World,
};

/// Footholds in a row are looked at together, up to this many.
const MOST_IN_A_ROW: usize = 12;
const MOST_SEEDS: usize = 48;
/// Each state in a coarse cell makes the next one there count as this many cells further off.
const CROWDING: f32 = 0.05;
/// Within this share of a cell of the furthest, a state counts as leading.
const LEAD: f32 = 0.05;

struct Effort {
    /// Into how many a coarse cell is split, on each axis.
    parts: f32,
    ticks: u64,
    /// From how many places a shuttle is waited for.
    waiters: usize,
}

/// Until a search has taken this long, all that needs a shuttle timed gets the second effort.
const TICKS_TO_SPARE: u64 = 2_000_000;
/// Otherwise, the second is spent only while a goal has yet to be reached.
const EFFORTS: [Effort; 2] = [
    Effort { parts: 4.0, ticks: 50_000, waiters: 8 },
    Effort { parts: 9.0, ticks: 600_000, waiters: 32 },
];

#[derive(Clone)]
enum Target {
    Footholds(Range<usize>),
    Zone(usize),
}

impl Target {
    fn is_open(&self, found: &Found) -> bool {
        match self {
            Self::Footholds(range) => found.footholds[range.clone()].iter().all(Option::is_none),
            Self::Zone(number) => found.zones[*number].is_none(),
        }
    }

    /// Its places in a list of every foothold and then every zone.
    fn slots(&self, found: &Found) -> Range<usize> {
        match self {
            Self::Footholds(range) => range.clone(),
            Self::Zone(number) => {
                found.footholds.len() + number..found.footholds.len() + number + 1
            }
        }
    }
}

struct Plan {
    target: Target,
    effort: usize,
    /// A shuttle to wait for: the target's own, or one that may help or hinder.
    track: Option<usize>,
    first_anchor: usize,
}

pub(super) struct Looks {
    waiting: Vec<Plan>,
    /// For each effort and each thing, how many anchors there were at its last look.
    seen: [Vec<usize>; 2],
    /// A round of looks that finds nothing is the last.
    open_when_planned: [usize; 2],
}

impl Looks {
    pub fn new(found: &Found) -> Self {
        let none_seen = vec![0; found.footholds.len() + found.zones.len()];
        Self {
            waiting: Vec::new(),
            seen: [none_seen.clone(), none_seen],
            open_when_planned: [usize::MAX; 2],
        }
    }
}

pub(super) struct Look {
    pub lattice: Lattice,
    pub is_thorough: bool,
    target: Target,
    area: Rect,
    /// The shuttle that the target is on.
    rides: Option<usize>,
    /// How high the body's centre must get.
    height: f32,
    ends_at: u64,
    /// By coarse cell and charges: how many states have been there, and their greatest spare reach.
    crowds: HashMap<(IVec2, (u32, u32)), (f32, f32)>,
}

impl Look {
    pub fn is_promising(&self, state: &State, world: &mut World, scale: &Scale) -> bool {
        // A body in the air cannot wait for a shuttle that is elsewhere.
        let area = match self.rides.filter(|_| !state.is_supported()) {
            Some(track) => [0.0, 0.5, 1.0, 1.5]
                .map(|later| self.area_after(track, state, later, world))
                .into_iter()
                .fold(Rect::EMPTY, |a, b| a.union(b)),
            None => self.area,
        };
        // Walls and ladders on the way can carry a body further than one flight does.
        let has_help = self.is_thorough && (scale.wall_grace_ticks.is_some() || scale.has_ladders);
        scale.may_reach(state, area, self.height + area.min.y - self.area.min.y)
            || has_help && gap(state.bounds(), area).length() < scale.range
    }

    pub fn push(&mut self, key: Key, state: State, world: &mut World, scale: &Scale) {
        let area = self.rides.map_or(self.area, |track| {
            self.area_after(track, &state, if state.is_supported() { 0.6 } else { 0.2 }, world)
        });
        // Or all the effort would go to the near side of whatever is in the way. The state that
        // could go furthest is spared, or a late start could never overtake an early one.
        let cell = (state.actor.position.0 / scale.unit).floor().as_ivec2();
        let (crowd, furthest) =
            self.crowds.entry((cell, scale.charges(&state))).or_insert((0.0, f32::MIN));
        let spare = scale.spare_reach(&state, area, self.height + area.min.y - self.area.min.y);
        let crowding = if spare > *furthest - LEAD * scale.unit {
            0.0
        } else {
            CROWDING * scale.unit * *crowd
        };
        (*crowd, *furthest) = (*crowd + 1.0, furthest.max(spare));
        let priority = (self.distance(&state, area) + crowding).to_bits();
        self.lattice.push(key, state, priority, scale);
    }

    /// Where a target on a shuttle is some seconds after a state.
    fn area_after(&self, track: usize, state: &State, seconds: f32, world: &mut World) -> Rect {
        let (sweep, now) = (world.tracks[track].sweep, world.shuttle_after(track, state, seconds));
        Rect { min: self.area.min + now.min - sweep.min, max: self.area.max + now.max - sweep.max }
    }

    fn distance(&self, state: &State, area: Rect) -> f32 {
        let height = self.height + area.min.y - self.area.min.y;
        // Its near end may be no use, as just past spikes, so the middle draws a little too.
        let to_middle = 0.3 * (area.center().x - state.actor.position.x).abs();
        gap(state.bounds(), area).length() + (height - state.actor.position.y).max(0.0) + to_middle
    }
}

impl Search {
    /// Does a little of the look in hand, or begins the next. False if there is none left.
    pub(super) fn go_on_looking(&mut self) -> bool {
        if let Some(mut look) = self.look.take() {
            if !look.target.is_open(&self.found) {
                // It was cut short, so what is left of its row has yet to be looked at.
                self.looks.seen[usize::from(look.is_thorough)][look.target.slots(&self.found)]
                    .fill(0);
            } else if self.world.steps < look.ends_at
                && let Some(state) = look.lattice.pop()
            {
                self.expand(&state, Some(&mut look));
                self.look = Some(look);
            }
            return true;
        }
        if self.looks.waiting.is_empty() {
            self.plan_looks(0);
        }
        if self.looks.waiting.is_empty() {
            self.plan_looks(1);
        }
        let Some(plan) = self.looks.waiting.pop() else { return false };
        let has_time_for_it = plan.track.is_some() && self.world.steps < TICKS_TO_SPARE;
        if plan.target.is_open(&self.found)
            && (plan.effort == 0 || self.found.wants_goal() || has_time_for_it)
        {
            self.look = Some(self.begin_look(plan));
        }
        true
    }

    /// Lists all that is open and has new anchors to be tried from, with what is nearest a goal last.
    fn plan_looks(&mut self, effort: usize) {
        if std::mem::replace(&mut self.looks.open_when_planned[effort], self.open) == self.open {
            return;
        }
        let (all, found) = (&self.footholds.all, &self.found);
        let open: Vec<usize> = (0..all.len()).filter(|&index| self.is_sought[index]).collect();
        let rows = open
            .chunk_by(|&a, &b| a + 1 == b && all[a].to == all[b].from)
            .flat_map(|row| row.chunks(MOST_IN_A_ROW));
        let rows = rows.map(|row| Target::Footholds(row[0]..row[0] + row.len()));
        let zones = self.world.zones.iter().enumerate().filter(|&(number, (zone, _))| {
            self.is_sought[all.len() + number]
                && (effort == 0 || matches!(zone, Zone::Goal | Zone::Spring(_)))
        });
        let mut waiting = Vec::new();
        for target in rows.chain(zones.map(|(number, _)| Target::Zone(number))) {
            let first_anchor =
                self.looks.seen[effort][target.slots(found)].iter().copied().min().unwrap_or(0);
            if first_anchor < self.anchors.len() {
                let tracks = match self.track_of(&target) {
                    None => [self.track_near(&target).map(Some), Some(None)],
                    own => [Some(own), None],
                };
                waiting.extend(tracks.into_iter().flatten().map(|track| Plan {
                    target: target.clone(),
                    effort,
                    track,
                    first_anchor,
                }));
            }
        }
        waiting.sort_by_cached_key(|plan| {
            let distances =
                found.goals.iter().map(|(_, goal)| gap(self.area_of(&plan.target), *goal).length());
            let is_timed = plan.track != self.track_of(&plan.target);
            std::cmp::Reverse((is_timed, distances.fold(f32::MAX, f32::min).to_bits()))
        });
        self.looks.waiting = waiting;
    }

    fn track_of(&self, target: &Target) -> Option<usize> {
        let Target::Footholds(range) = target else { return None };
        self.world
            .tracks
            .iter()
            .position(|track| track.entity == self.footholds.all[range.start].solid)
    }

    fn track_near(&self, target: &Target) -> Option<usize> {
        let area = self.area_of(target);
        let distances =
            self.world.tracks.iter().map(|track| gap(track.sweep, area).length()).enumerate();
        let near = distances.filter(|(_, distance)| *distance < 5.0 * self.scale.unit);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(track, _)| track)
    }

    /// All that it ever covers.
    fn area_of(&self, target: &Target) -> Rect {
        let area = match target {
            Target::Zone(number) => {
                self.world.zones.iter().nth(*number).map_or(Rect::EMPTY, |(_, area)| area)
            }
            Target::Footholds(range) => self.footholds.all[range.clone()]
                .iter()
                .fold(Rect::EMPTY, |area, foothold| area.union(foothold.bounds())),
        };
        let Some(track) = self.track_of(target).map(|track| &self.world.tracks[track]) else {
            return area;
        };
        Rect {
            min: area.min + track.sweep.min - track.bounds(0).min,
            max: area.max + track.sweep.max - track.bounds(0).max,
        }
    }

    fn begin_look(&mut self, Plan { target, effort, track, first_anchor: first }: Plan) -> Look {
        let (area, half) = (self.area_of(&target), 0.5 * self.course.actor.body.size.y);
        let mut grain = Grain::fine(&self.scale, EFFORTS[effort].parts);
        grain.track = track;
        self.looks.seen[effort][target.slots(&self.found)].fill(self.anchors.len());
        // Looking through the anchors is work too.
        self.world.steps += (self.anchors.len() - first) as u64 / 16;

        let mut look = Look {
            lattice: Lattice::new(grain),
            is_thorough: effort > 0,
            height: area.min.y + if matches!(target, Target::Zone(_)) { -half } else { half },
            rides: self.track_of(&target),
            ends_at: 0,
            crowds: default(),
            target,
            area,
        };
        let anchors = self.anchors[first..].iter().filter(|anchor| {
            self.scale.may_reach(anchor, area, look.height)
                || look.is_thorough && gap(anchor.bounds(), area).length() < self.scale.range
        });
        let mut anchors: Vec<_> = anchors.collect();
        anchors.sort_by_cached_key(|anchor| look.distance(anchor, area).to_bits());
        // The nearest may all be on the wrong side of a wall, so the rest are sampled too.
        let stride = anchors.len() / MOST_SEEDS + 1;
        let sample = anchors
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index < MOST_SEEDS || index % stride == 0);
        let mut seeds: Vec<State> = sample.map(|(_, anchor)| anchor.clone()).collect();
        if let Some(track) = look.lattice.grain.track {
            let supported: Vec<State> =
                seeds.iter().filter(|seed| seed.is_supported()).cloned().collect();
            for seed in supported.iter().step_by(supported.len() / EFFORTS[effort].waiters + 1) {
                self.wait_for(track, seed, &mut seeds);
            }
        }
        for seed in seeds {
            let key = look.lattice.key(&seed, &self.world, &self.scale);
            if look.lattice.is_new(key, &seed, &self.scale) {
                look.push(key, seed, &mut self.world, &self.scale);
            }
        }
        // Timing a shuttle, and trying each jump early and late, both take more.
        let times = if look.rides.is_some() { 5 } else { 1 } * (1 + self.options.tolerance.min(3));
        look.ends_at = self.world.steps + EFFORTS[effort].ticks * u64::from(times);
        look
    }

    /// Stands still for a shuttle's round trip, or for long enough on another to meet it, and adds
    /// the states along the way.
    fn wait_for(&mut self, track: usize, from: &State, seeds: &mut Vec<State>) {
        let longest = self.world.rules.ticks(LONGEST_WAIT);
        let is_riding = from.actor.grounded.velocity() != Vec2::ZERO;
        let round_trip = self.world.tracks[track].round_trip_ticks();
        let (mut state, every) = (from.clone(), (round_trip / 48).max(2));
        for ticks in 1..=if is_riding { longest.max(round_trip) } else { round_trip } {
            if self.world.step(&mut state, default()).is_none() || !state.is_supported() {
                return;
            }
            if ticks % every == 0 {
                let mark = self.trail.add(Leg { parent: from.mark, input: default(), ticks });
                seeds.push(State { mark, ..state.clone() });
                if self.options.tolerance > 0 {
                    self.checkpoints.insert(mark, State { mark, ..state.clone() });
                }
            }
        }
    }
}
