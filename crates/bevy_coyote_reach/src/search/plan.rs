//! What to look at more closely, and in what order.

use std::ops::Range;

use bevy::prelude::*;
use bevy_coyote::{Zone, moves::Effort};

use super::{Findings, Found, Search};
use crate::{footholds::MOST_IN_A_ROW, probe::refinement::Look, state::gap, track::Mover};

/// The nearest so many shuttles are each ridden towards a target.
const MOST_RIDES: usize = 2;
/// Until a search has taken this long, all that needs a shuttle timed gets the second effort.
const TICKS_TO_SPARE: u64 = 2_000_000;
/// A look's waves get one state wider for each so many states, up to so many. A wider look has too
/// few waves to follow a long flight to its end.
const WIDENING: usize = 64;
const WIDEST_LOOK: usize = 32;

#[derive(Clone)]
pub(super) enum Target {
    Footholds(Range<usize>),
    Zone(usize),
}

impl Target {
    pub fn is_open(&self, found: &Found) -> bool {
        match self {
            Self::Footholds(range) => found.footholds[range.clone()].iter().all(Option::is_none),
            Self::Zone(number) => found.zones[*number].is_none(),
        }
    }

    /// Its places in a list of every foothold and then every zone.
    pub fn slots(&self, found: &Found) -> Range<usize> {
        match self {
            Self::Footholds(range) => range.clone(),
            Self::Zone(number) => {
                found.footholds.len() + number..found.footholds.len() + number + 1
            }
        }
    }
}

pub(super) struct Plan {
    pub target: Target,
    pub effort: usize,
    /// A shuttle to wait for: the target's own, or one that may help or hinder.
    pub track: Option<usize>,
    pub first_anchor: usize,
    /// Whether it rides a shuttle from afar in coarse cells, which a fine look has no time for.
    pub is_ride: bool,
}

pub(super) struct Refinements {
    waiting: Vec<Plan>,
    current: Option<Plan>,
    /// How many states that has gone on from.
    expanded: usize,
    /// For each effort and each thing, how many anchors there were at its last look.
    pub seen: [Vec<usize>; 2],
    /// A round of looks that finds nothing is the last.
    open_when_planned: [usize; 2],
}

impl Refinements {
    pub fn new(found: &Found) -> Self {
        let none_seen = vec![0; found.footholds.len() + found.zones.len()];
        Self {
            waiting: Vec::new(),
            current: None,
            expanded: 0,
            seen: [none_seen.clone(), none_seen],
            open_when_planned: [usize::MAX; 2],
        }
    }
}

impl Search {
    /// Does a little of the look in hand, or begins the next. False if there is none left.
    pub(super) fn go_on_refining(&mut self) -> bool {
        if let Some(Plan { target, effort, .. }) = &self.refinements.current {
            if !target.is_open(&self.findings.found) {
                // It was cut short, so what is left of its row has yet to be looked at.
                self.refinements.seen[*effort][target.slots(&self.findings.found)].fill(0);
            } else {
                // A look starts narrow, so that it goes straight for a target that is easy.
                let width = (self.refinements.expanded / WIDENING).clamp(1, WIDEST_LOOK);
                let next = || self.findings.frontier.pop_fine(&self.prober);
                let wave: Vec<_> = std::iter::from_fn(next).take(width).collect();
                self.refinements.expanded += wave.len();
                if !wave.is_empty() {
                    self.run_wave(&wave);
                    return true;
                }
            }
            (self.refinements.current, self.findings.frontier.refinement) = (None, None);
            return true;
        }
        if self.refinements.waiting.is_empty() {
            self.plan_refinements(0);
        }
        if self.refinements.waiting.is_empty() {
            self.plan_refinements(1);
        }
        let Some(plan) = self.refinements.waiting.pop() else { return false };
        let has_time_for_it = plan.track.is_some() && self.prober.timeline.steps < TICKS_TO_SPARE;
        if plan.target.is_open(&self.findings.found)
            && (plan.effort == 0 || self.findings.found.wants_goal() || has_time_for_it)
        {
            self.begin(plan);
        }
        true
    }

    /// Lists all that is open and has new anchors to be tried from, with what is nearest a goal
    /// last.
    fn plan_refinements(&mut self, effort: usize) {
        if std::mem::replace(&mut self.refinements.open_when_planned[effort], self.findings.open)
            == self.findings.open
        {
            return;
        }
        let (all, found) = (&self.findings.footholds.all, &self.findings.found);
        let open: Vec<usize> =
            (0..all.len()).filter(|&index| self.findings.is_sought[index]).collect();
        let rows = open
            .chunk_by(|&a, &b| {
                a + 1 == b && (all[a].to, all[a].falls) == (all[b].from, all[b].falls)
            })
            .flat_map(|row| row.chunks(MOST_IN_A_ROW));
        let rows = rows.map(|row| Target::Footholds(row[0]..row[0] + row.len()));
        let zones = self.course.zones.iter().enumerate().filter(|&(number, (zone, _))| {
            self.findings.is_sought[all.len() + number]
                && (effort == 0
                    || matches!(zone, Zone::Goal | Zone::Spring { .. } | Zone::Gravity { .. }))
        });
        let mut waiting = Vec::new();
        for target in rows.chain(zones.map(|(number, _)| Target::Zone(number))) {
            let first_anchor = self.refinements.seen[effort][target.slots(found)]
                .iter()
                .copied()
                .min()
                .unwrap_or(0);
            if first_anchor < self.findings.frontier.anchors.len() {
                let tracks = match self.track_of(&target) {
                    None => {
                        [self.prober.timeline.track_by(self.area_of(&target)).map(Some), Some(None)]
                    }
                    own => [Some(own), None],
                };
                waiting.extend(tracks.into_iter().flatten().map(|track| Plan {
                    target: target.clone(),
                    effort,
                    track,
                    first_anchor,
                    is_ride: false,
                }));
                let rides = self
                    .prober
                    .timeline
                    .tracks_within(self.area_of(&target), self.prober.scale.range);
                waiting.extend(
                    rides.into_iter().take(if effort == 0 { MOST_RIDES } else { 0 }).map(|track| {
                        Plan {
                            target: target.clone(),
                            effort,
                            track: Some(track),
                            first_anchor,
                            is_ride: true,
                        }
                    }),
                );
            }
        }
        waiting.sort_by_cached_key(|plan| {
            let distances =
                found.goals.iter().map(|(_, goal)| gap(self.area_of(&plan.target), *goal).length());
            let is_timed = plan.track != self.track_of(&plan.target);
            std::cmp::Reverse((
                plan.is_ride,
                is_timed,
                distances.fold(f32::MAX, f32::min).to_bits(),
            ))
        });
        self.refinements.waiting = waiting;
    }

    fn track_of(&self, target: &Target) -> Option<usize> {
        self.prober.timeline.track_of(match target {
            Target::Footholds(range) => {
                Mover::Solid(self.findings.footholds.all[range.start].solid)
            }
            Target::Zone(number) => Mover::Zone(*number),
        })
    }

    fn begin(&mut self, plan: Plan) {
        let scale = &self.prober.scale;
        let effort = if plan.is_ride {
            Effort::Coarse
        } else {
            [Effort::Close, Effort::Thorough][plan.effort]
        };
        let has_help = plan.is_ride || effort == Effort::Thorough && scale.moves.climbs;
        let look = Look {
            area: self.area_of(&plan.target),
            is_floor: matches!(plan.target, Target::Footholds(_)),
            rides: self.track_of(&plan.target),
            track: plan.track,
            effort,
            times: if plan.is_ride { 3 } else { 1 },
            help: if has_help { scale.range } else { 0.0 },
        };
        let Findings { frontier, found, .. } = &mut self.findings;
        self.refinements.seen[plan.effort][plan.target.slots(found)].fill(frontier.anchors.len());
        let anchors = &frontier.anchors[plan.first_anchor..];
        frontier.refinement = Some(self.prober.begin_refinement(look, anchors));
        (self.refinements.current, self.refinements.expanded) = (Some(plan), 0);
    }

    /// All that it ever covers.
    fn area_of(&self, target: &Target) -> Rect {
        let area = match target {
            Target::Zone(number) => {
                self.course.zones.iter().nth(*number).map_or(Rect::EMPTY, |(_, area)| area)
            }
            Target::Footholds(range) => self.findings.footholds.all[range.clone()]
                .iter()
                .fold(Rect::EMPTY, |area, foothold| area.union(foothold.bounds())),
        };
        self.prober.timeline.swept(area, self.track_of(target))
    }
}
