//! A closer look at one thing that the coarse pass did not reach.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::moves::Effort;

use super::{
    Prober,
    expand::LONGEST_WAIT,
    lattice::{Key, Lattice, Resolution},
};
use crate::{
    scale::Scale,
    state::{State, cell_of, gap},
    timeline::Timeline,
    trail::Leg,
};

const MOST_SEEDS: usize = 48;
/// Nothing is waited for longer than this many seconds.
const LONGEST_ROUND_TRIP: f32 = 600.0;
/// Each state in a coarse cell makes the next one there count as this many cells further off.
const CROWDING: f32 = 0.05;
/// Within this share of a cell of the furthest, a state counts as leading.
const LEAD: f32 = 0.05;

/// To come within this many units of a target is a near miss, which is worth the finest look.
pub(crate) const FINE_MISS: f32 = 0.6;
/// Unless it has had a near miss, a look ends after so many ticks in which it gets no nearer, by so
/// many units.
const PATIENCE: u64 = 60_000;
const GAIN: f32 = 0.05;
/// A close look that comes within so many units gets so many times its ticks.
const GRAZE: f32 = 0.2;
const GRAZING_TIMES: u64 = 3;

struct Allowance {
    /// Into how many a coarse cell is split, on each axis.
    parts: f32,
    ticks: u64,
    /// From how many places a shuttle is waited for.
    waiters: usize,
}

/// For a first try that goes straight for a target, with no coarse pass before it.
const DIRECT: Allowance = Allowance { parts: 1.0, ticks: 15_000, waiters: 4 };
const CLOSE: Allowance = Allowance { parts: 4.0, ticks: 50_000, waiters: 8 };
/// For a goal that has yet to be reached, and for shuttles while there is time.
const THOROUGH: Allowance = Allowance { parts: 9.0, ticks: 600_000, waiters: 32 };

/// What to look at, and how.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// All that the target ever covers.
    pub area: Rect,
    /// Whether it is to be stood on, or only touched.
    pub is_floor: bool,
    /// The shuttle that the target is on.
    pub rides: Option<usize>,
    /// A shuttle to wait for: the target's own, or one that may help or hinder.
    pub track: Option<usize>,
    pub effort: Effort,
    /// How many times its usual ticks it gets.
    pub times: u32,
    /// Within this of the target, something may carry a body further than one flight does.
    pub help: f32,
}

/// How a state stands to the target.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    /// See [`Scale::spare_reach`].
    spare: f32,
    shortfall: f32,
    distance: f32,
}

pub(crate) struct Refinement {
    pub lattice: Lattice,
    pub effort: Effort,
    area: Rect,
    rides: Option<usize>,
    /// How far above the bottom of that the body's centre must get.
    above: f32,
    help: f32,
    began_at: u64,
    ticks: u64,
    /// How many ticks it may go on for while it gets no nearer.
    patience: u64,
    /// A climb from wall to wall may start far from where it leads, and so may a move that says
    /// nothing of itself. Such a look gets all of its ticks.
    may_climb: bool,
    /// When it last got nearer, and to what.
    gain: (u64, f32),
    /// The least that any state has been short by.
    pub nearest: f32,
    /// By coarse cell and charges: how many states have been there, and their greatest spare reach.
    crowds: HashMap<(IVec2, (u32, u32)), (f32, f32)>,
}

impl Refinement {
    pub fn has_time(&self, Prober { timeline, scale, .. }: &Prober) -> bool {
        let nearest = self.nearest / scale.unit;
        let is_grazing = self.effort == Effort::Close && nearest < GRAZE;
        let ticks = self.ticks * if is_grazing { GRAZING_TIMES } else { 1 };
        let has_stalled =
            timeline.steps - self.gain.0 > self.patience && nearest > FINE_MISS && !self.may_climb;
        timeline.steps - self.began_at < ticks && !has_stalled
    }

    pub fn is_promising(&self, state: &State, timeline: &mut Timeline, scale: &Scale) -> bool {
        // A body in the air cannot wait for a shuttle that is elsewhere.
        let area = match self.rides.filter(|_| !state.is_supported()) {
            Some(track) => [0.0, 0.5, 1.0, 1.5]
                .map(|later| self.area_after(track, state, later, timeline))
                .into_iter()
                .fold(Rect::EMPTY, |a, b| a.union(b)),
            None => self.area,
        };
        scale.may_reach(state, area, self.above) || gap(state.bounds(), area).length() < self.help
    }

    pub fn prospect(&self, state: &State, timeline: &mut Timeline, scale: &Scale) -> Prospect {
        let area = self.rides.map_or(self.area, |track| {
            self.area_after(track, state, if state.is_supported() { 0.6 } else { 0.2 }, timeline)
        });
        Prospect {
            spare: scale.spare_reach(state, area, self.above),
            shortfall: self.shortfall(state, area),
            distance: self.distance(state, area),
        }
    }

    pub fn push(&mut self, key: Key, state: Arc<State>, prospect: Prospect, prober: &Prober) {
        let (Prospect { spare, shortfall, distance }, Prober { scale, timeline, .. }) =
            (prospect, prober);
        // Or all the effort would go to the near side of whatever is in the way. The state that
        // could go furthest is spared, or a late start could never overtake an early one.
        let cell = cell_of(state.position() / scale.unit);
        let (crowd, furthest) =
            self.crowds.entry((cell, scale.charges(&state))).or_insert((0.0, f32::MIN));
        let crowding = if spare > *furthest - LEAD * scale.unit {
            0.0
        } else {
            CROWDING * scale.unit * *crowd
        };
        (*crowd, *furthest) = (*crowd + 1.0, furthest.max(spare));
        self.may_climb |= state.hints.offers_jump && !state.is_supported();
        self.nearest = self.nearest.min(shortfall);
        if self.nearest < self.gain.1 - GAIN * scale.unit {
            self.gain = (timeline.steps, self.nearest);
        }
        let priority = (distance + crowding).to_bits();
        self.lattice.push(key, state, priority, scale);
    }

    /// Where a target on a shuttle is some seconds after a state.
    fn area_after(
        &self,
        track: usize,
        state: &State,
        seconds: f32,
        timeline: &mut Timeline,
    ) -> Rect {
        let (sweep, now) =
            (timeline.tracks[track].sweep, timeline.shuttle_after(track, state, seconds));
        Rect { min: self.area.min + now.min - sweep.min, max: self.area.max + now.max - sweep.max }
    }

    fn shortfall(&self, state: &State, area: Rect) -> f32 {
        let below = state.falls().rect_to_body(area).min.y + self.above - state.position().y;
        gap(state.bounds(), area).length() + below.max(0.0)
    }

    fn distance(&self, state: &State, area: Rect) -> f32 {
        // Its near end may be no use, as just past spikes, so the middle draws a little too.
        let to_middle = state.falls().to_body(area.center()).x - state.position().x;
        self.shortfall(state, area) + 0.3 * to_middle.abs()
    }
}

impl Prober {
    pub fn begin_refinement(&mut self, look: Look, anchors: &[Arc<State>]) -> Refinement {
        let Look { area, is_floor, rides, track, effort, times, help } = look;
        let allowance = match effort {
            Effort::Coarse => DIRECT,
            Effort::Close => CLOSE,
            _ => THOROUGH,
        };
        let half = 0.5 * self.scale.size.y;
        let mut resolution = match effort {
            Effort::Coarse => Resolution::coarse(&self.scale),
            _ => Resolution::fine(&self.scale, allowance.parts),
        };
        resolution.track = track;
        // Looking through the anchors is work too.
        self.timeline.steps += anchors.len() as u64 / 16;

        let mut refinement = Refinement {
            lattice: Lattice::new(resolution),
            effort,
            above: if is_floor { half } else { -half },
            rides,
            help,
            began_at: 0,
            ticks: 0,
            patience: 0,
            may_climb: self.scale.moves.is_unknown,
            gain: (0, f32::MAX),
            nearest: f32::MAX,
            crowds: default(),
            area,
        };
        let near = if effort == Effort::Thorough { help.max(self.scale.range) } else { help };
        let anchors = anchors.iter().filter(|anchor| {
            self.scale.may_reach(anchor, area, refinement.above)
                || gap(anchor.bounds(), area).length() < near
        });
        let mut anchors: Vec<_> = anchors.collect();
        anchors.sort_by_cached_key(|anchor| refinement.distance(anchor, area).to_bits());
        // The nearest may all be on the wrong side of a wall, so the rest are sampled too.
        let stride = anchors.len() / MOST_SEEDS + 1;
        let sample = anchors
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index < MOST_SEEDS || index % stride == 0);
        let mut seeds: Vec<State> = sample.map(|(_, anchor)| State::clone(anchor)).collect();
        if let Some(track) = refinement.lattice.resolution.track {
            let supported: Vec<State> =
                seeds.iter().filter(|seed| seed.is_supported()).cloned().collect();
            for seed in supported.iter().step_by(supported.len() / allowance.waiters + 1) {
                self.wait_for(track, seed, &mut seeds);
            }
        }
        for seed in seeds {
            let key = refinement.lattice.key(&seed, &mut self.timeline, &self.scale);
            if refinement.lattice.is_new(key, &seed, &self.scale) {
                let prospect = refinement.prospect(&seed, &mut self.timeline, &self.scale);
                refinement.push(key, Arc::new(seed), prospect, self);
            }
        }
        // Timing a shuttle, and trying each jump early and late, both take more.
        let times =
            times * if refinement.rides.is_some() { 5 } else { 1 } * (1 + self.tolerance.min(3));
        refinement.began_at = self.timeline.steps;
        refinement.ticks = allowance.ticks * u64::from(times);
        refinement.patience = PATIENCE * u64::from(times);
        refinement.gain.0 = self.timeline.steps;
        refinement
    }

    /// Stands still for a shuttle's round trip, or for long enough on another to meet it, and adds
    /// the states along the way.
    pub fn wait_for(&mut self, track: usize, from: &State, seeds: &mut Vec<State>) {
        let longest = self.timeline.world.rules.ticks_in(LONGEST_WAIT);
        let is_riding = from.actor.grounded.velocity() != Vec2::ZERO;
        let round_trip = self.timeline.tracks[track]
            .round_trip_ticks()
            .min(self.timeline.world.rules.ticks_in(LONGEST_ROUND_TRIP));
        let (mut state, every) = (from.clone(), (round_trip / 48).max(2));
        for ticks in 1..=if is_riding { longest.max(round_trip) } else { round_trip } {
            if self.timeline.step(&mut state, default()).is_none() || !state.is_supported() {
                return;
            }
            if ticks % every == 0 {
                let mark = self.trail.add(Leg { parent: from.mark, input: default(), ticks });
                let seed = State { mark, ..state.clone() };
                self.remember(&seed);
                seeds.push(seed);
            }
        }
    }
}
