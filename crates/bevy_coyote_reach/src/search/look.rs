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

struct Effort {
    /// Into how many a coarse cell is split, on each axis.
    parts: f32,
    ticks: u64,
    /// From how many places a shuttle is waited for.
    waiters: usize,
}

/// The second is spent only while a goal has yet to be reached.
const EFFORTS: [Effort; 2] = [
    Effort { parts: 4.0, ticks: 50_000, waiters: 8 },
    Effort { parts: 9.0, ticks: 400_000, waiters: 32 },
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

pub(super) struct Looks {
    waiting: Vec<(Target, usize)>,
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
    /// How high the body's centre must get.
    height: f32,
    ends_at: u64,
    /// How many states have been in each coarse cell.
    crowds: HashMap<IVec2, u32>,
}

impl Look {
    pub fn is_promising(&self, state: &State, world: &mut World, scale: &Scale) -> bool {
        // A body in the air cannot wait for a shuttle that is elsewhere.
        let area = match self.lattice.grain.track.filter(|_| !state.is_supported()) {
            Some(track) => [0.0, 0.5, 1.0, 1.5]
                .map(|later| world.shuttle_after(track, state, later))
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
        let area = self.lattice.grain.track.map_or(self.area, |track| {
            world.shuttle_after(track, &state, if state.is_supported() { 0.6 } else { 0.2 })
        });
        // Or all the effort would go to the near side of whatever is in the way.
        let crowd = self
            .crowds
            .entry((state.actor.position.0 / scale.unit).floor().as_ivec2())
            .or_default();
        *crowd += 1;
        let crowding = CROWDING * scale.unit * *crowd as f32;
        let priority = (self.distance(&state, area) + crowding).to_bits();
        self.lattice.push(key, state, priority, scale);
    }

    fn distance(&self, state: &State, area: Rect) -> f32 {
        let height = self.height + area.min.y - self.area.min.y;
        gap(state.bounds(), area).length() + (height - state.actor.position.y).max(0.0)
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
        if self.looks.waiting.is_empty() && self.found.wants_goal() {
            self.plan_looks(1);
        }
        let Some((target, effort)) = self.looks.waiting.pop() else { return false };
        if target.is_open(&self.found) && (effort == 0 || self.found.wants_goal()) {
            self.look = Some(self.begin_look(target, effort));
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
        let targets = rows.chain(zones.map(|(number, _)| Target::Zone(number))).filter(|target| {
            target.is_open(found)
                && self.looks.seen[effort][target.slots(found)]
                    .iter()
                    .any(|&seen| seen < self.anchors.len())
        });
        let mut waiting: Vec<_> = targets.map(|target| (target, effort)).collect();
        waiting.sort_by_cached_key(|(target, _)| {
            let distances =
                found.goals.iter().map(|(_, goal)| gap(self.area_of(target), *goal).length());
            std::cmp::Reverse(distances.fold(f32::MAX, f32::min).to_bits())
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

    fn area_of(&self, target: &Target) -> Rect {
        match (target, self.track_of(target)) {
            (_, Some(track)) => self.world.tracks[track].sweep,
            (Target::Zone(number), _) => {
                self.world.zones.iter().nth(*number).map_or(Rect::EMPTY, |(_, area)| area)
            }
            (Target::Footholds(range), _) => self.footholds.all[range.clone()]
                .iter()
                .fold(Rect::EMPTY, |area, foothold| area.union(foothold.bounds())),
        }
    }

    fn begin_look(&mut self, target: Target, effort: usize) -> Look {
        let (area, half) = (self.area_of(&target), 0.5 * self.course.actor.body.size.y);
        let mut grain = Grain::fine(&self.scale, EFFORTS[effort].parts);
        grain.track = self.track_of(&target);
        let seen = &mut self.looks.seen[effort][target.slots(&self.found)];
        let first = seen.iter().copied().min().unwrap_or(0);
        seen.fill(self.anchors.len());
        // Looking through the anchors is work too.
        self.world.steps += (self.anchors.len() - first) as u64 / 16;

        let mut look = Look {
            lattice: Lattice::new(grain),
            is_thorough: effort > 0,
            height: area.min.y + if matches!(target, Target::Zone(_)) { -half } else { half },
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
        let times = if look.lattice.grain.track.is_some() { 5 } else { 1 }
            * (1 + self.options.tolerance.min(3));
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
