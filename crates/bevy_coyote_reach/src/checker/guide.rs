//! Finds inputs that follow a known path from a state that is not quite at its start.
//!
//! An edge was played from rest at tick 0. In a route the character arrives with some speed, at some
//! time, so the same inputs would go astray.

use bevy::prelude::*;
use bevy_coyote::{CardinalDir, moves::Effort};

use crate::{
    atlas::Atlas,
    labels::Label,
    probe::{
        Finding, Pass, Prober,
        lattice::{Claim, Key, Lattice, Resolution},
        tolerance::Aim,
    },
    state::{Input, State},
    trail::{Leg, inputs_of},
};

/// For each try: into how many a coarse cell is split, and the most ticks.
const TRIES: [(Effort, f32, u64); 3] = [
    (Effort::Coarse, 1.0, 30_000),
    (Effort::Close, 4.0, 150_000),
    (Effort::Thorough, 9.0, 600_000),
];
/// A hop is first tried with this tolerance, so that no jump of a route is tight for no reason.
const EASY: u32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Standing(Vec2, CardinalDir),
    Touching(u32),
    Dying,
}

/// What a hop makes of the things that an attempt has touched.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Touches {
    Wrong,
    /// It lacks what the path touches at this index, so it has got no further than that.
    TooFew(usize),
    Right,
}

pub(super) struct Guide<'a> {
    pub atlas: &'a Atlas,
    /// One point for each tick.
    pub path: &'a [Vec2],
    pub arrival: Arrival,
    pub judge: &'a mut dyn FnMut(&Label) -> Touches,
}

struct Attempt<'a, 'b> {
    guide: &'a mut Guide<'b>,
    lattice: Lattice,
    effort: Effort,
    last_judged: (u32, Touches),
    found: Option<Leg>,
}

impl Arrival {
    pub fn is_made(self, atlas: &Atlas, state: &State, zones: &[usize]) -> bool {
        match self {
            Self::Standing(position, falls) => {
                state.is_supported()
                    && state.falls() == falls
                    && (state.actor.position.0 - position).abs().max_element() < 0.6 * atlas.cell
            }
            Self::Touching(_) => self.zone_among(atlas, zones).is_some(),
            Self::Dying => false,
        }
    }

    fn zone_among(self, atlas: &Atlas, zones: &[usize]) -> Option<usize> {
        let Self::Touching(thing) = self else { return None };
        zones.iter().copied().find(|&zone| atlas.catalogue.of_zone[zone] == Some(thing))
    }
}

impl Guide<'_> {
    pub fn find(&mut self, prober: &mut Prober, from: &State, budget: u64) -> Option<Vec<Input>> {
        let asked = prober.tolerance;
        prober.tolerance = EASY;
        let easy = (asked < EASY).then(|| self.search(prober, from, budget.min(2 * TRIES[0].2)));
        prober.tolerance = asked;
        easy.flatten().or_else(|| self.search(prober, from, budget))
    }

    fn search(&mut self, prober: &mut Prober, from: &State, budget: u64) -> Option<Vec<Input>> {
        let area = self.path.iter().fold(Rect::EMPTY, |area, &point| area.union_point(point));
        let (track, last) =
            (prober.timeline.track_by(area), prober.timeline.steps.saturating_add(budget));
        let timings = [Some(None), track.map(Some)].into_iter().flatten();
        let mut tries =
            TRIES.into_iter().flat_map(|one| timings.clone().map(move |track| (one, track)));
        tries.find_map(|((effort, parts, ticks), track)| {
            prober.forget();
            let scale = &prober.scale;
            let mut resolution = if effort == Effort::Coarse {
                Resolution::coarse(scale)
            } else {
                Resolution::fine(scale, parts)
            };
            resolution.track = track;
            let times =
                if track.is_some() { 5 } else { 1 } * u64::from(1 + prober.tolerance.min(3));
            let ends_at = last.min(prober.timeline.steps + ticks * times);
            let last_judged = (0, (self.judge)(&default()));
            let mut attempt = Attempt {
                guide: self,
                lattice: Lattice::new(resolution),
                effort,
                last_judged,
                found: None,
            };
            let mut starts = vec![prober.root(State { tag: 0, label: 0, ..from.clone() })];
            track
                .into_iter()
                .for_each(|track| prober.wait_for(track, &starts[0].clone(), &mut starts));
            for start in starts {
                let key = prober.key(&start, &attempt.lattice);
                attempt.push(prober, key, State { cost: 0, ..start });
            }
            while attempt.found.is_none()
                && prober.timeline.steps < ends_at
                && let Some(state) = attempt.lattice.pop()
            {
                prober.expand(&state, &mut attempt);
            }
            attempt.found.map(|leg| inputs_of(prober.trail.back_from(Some(leg))))
        })
    }
}

impl Attempt<'_, '_> {
    fn judge(&mut self, prober: &Prober, state: &State) -> Touches {
        if self.last_judged.0 != state.label {
            self.last_judged = (state.label, (self.guide.judge)(&prober.label(state.label)));
        }
        self.last_judged.1
    }

    fn push(&mut self, prober: &Prober, key: Key, mut state: State) {
        let (path, scale) = (self.guide.path, &prober.scale);
        let last = match self.judge(prober, &state) {
            Touches::TooFew(index) => index.max(state.tag as usize),
            _ => path.len() - 1,
        };
        let left = prober.advance_along(path, last, &mut state);
        // A finer try would otherwise spend all its time on the start of a long path.
        let come = if self.effort == Effort::Coarse { state.cost } else { state.cost / 4 };
        self.lattice.push(key, state.into(), left.saturating_add(come), scale);
    }
}

impl Pass for Attempt<'_, '_> {
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    fn claim_move(&mut self, claim: Claim) -> bool {
        self.lattice.claim_move(claim)
    }

    fn effort(&self) -> Effort {
        self.effort
    }

    fn note(&mut self, prober: &mut Prober, state: &State, leg: Leg, zones: &[usize]) -> Finding {
        match self.judge(prober, state) {
            Touches::Wrong => Finding::End,
            Touches::Right if self.guide.arrival.is_made(self.guide.atlas, state, zones) => {
                let zone = self.guide.arrival.zone_among(self.guide.atlas, zones);
                let is_fair = state.is_supported()
                    || zone.is_some_and(|zone| prober.is_fair(leg, state, Aim::Zone(zone)));
                self.found = self.found.or(is_fair.then_some(leg));
                Finding::End
            }
            _ => Finding::Nothing,
        }
    }

    fn note_death(&mut self, prober: &mut Prober, state: &State, leg: Leg) {
        if matches!(self.guide.arrival, Arrival::Dying)
            && self.judge(prober, state) == Touches::Right
        {
            self.found.get_or_insert(leg);
        }
    }

    fn is_on_new_ground(&self, _: &mut Prober, state: &State) -> bool {
        self.guide.arrival.is_made(self.guide.atlas, state, &[])
    }

    fn offer(&mut self, prober: &mut Prober, state: &State, key: Key, leg: Leg, _: bool) {
        if self.lattice.is_new(key, state, &prober.scale) {
            let state = State { mark: prober.trail.add(leg), ..state.clone() };
            prober.remember(&state);
            self.push(prober, key, state);
        }
    }
}
