//! Going on from many states at once, on several threads.
//!
//! The threads only read what the search knows, and report what looks new. Their reports are then
//! taken in, in the order of the states. So the number of threads changes nothing.

use std::{mem::take, sync::Arc};

use bevy_coyote::moves::Effort;

use super::{Findings, Search};
use crate::{
    probe::{
        Finding, Pass, Prober,
        frontier::Takers,
        lattice::{Claim, Key, Lattice, Node},
        tolerance::Aim,
    },
    state::{Input, State, gap},
    threads,
    trail::Leg,
};

/// How many a thread takes at a time.
const SHARE: usize = 4;

enum Report {
    /// A foothold or a zone, by its place in [`Findings::is_sought`].
    Reached(usize, Leg),
    NearGoal(f32, Leg),
    State(Arc<State>, Takers, Leg),
    /// A move in the air has been made. If an earlier state has made it, what it led to is dropped.
    Move(Claim),
}

struct Scout<'a> {
    findings: &'a Findings,
    reports: Vec<Report>,
}

impl Search {
    pub(super) fn run_wave(&mut self, wave: &[Node]) {
        let shares: Vec<_> = wave.chunks(SHARE).collect();
        while self.scouts.len() < threads::count_for(shares.len()) {
            self.scouts.push(Prober::new(&self.course, self.options.tolerance));
        }
        self.scouts.iter_mut().for_each(|scout| scout.share_attempts(&self.prober));
        let reports = threads::share_out(&mut self.scouts, &shares, |nodes, prober| {
            let reports = Vec::with_capacity(4 * SHARE);
            let mut scout = Scout { findings: &self.findings, reports };
            nodes.iter().for_each(|node| prober.expand(node, &mut scout));
            scout.reports
        });
        for scout in &mut self.scouts {
            scout.forget();
            self.prober.timeline.steps += take(&mut scout.timeline.steps);
            self.prober.timeline.has_run_out |= scout.timeline.has_run_out;
        }
        self.take_in(reports.into_iter().flatten());
    }

    /// Plays inputs from the start, and takes in all that they reach.
    pub(super) fn adopt(&mut self, inputs: &[Input]) {
        let mut state = self.prober.timeline.first_state(&self.course.actor);
        self.findings.frontier.refinement = None;
        for &input in inputs {
            let (prober, leg) = (&mut self.prober, Leg { parent: state.mark, input, ticks: 1 });
            if prober.timeline.step(&mut state, input).is_none() {
                return;
            }
            // They have been judged by the tolerance already.
            let (zones, tolerance) =
                (take(&mut prober.timeline.touched), take(&mut prober.tolerance));
            let mut scout = Scout { findings: &self.findings, reports: Vec::new() };
            let has_found = matches!(scout.note(prober, &state, leg, &zones), Finding::Something);
            if has_found {
                let key = prober.key(&state, scout.lattice());
                scout.offer(prober, &state, key, leg, true);
            }
            (state.mark, prober.tolerance) = (prober.trail.add(leg), tolerance);
            prober.remember(&state);
            let reports = scout.reports;
            self.take_in(reports.into_iter());
        }
    }

    fn take_in(&mut self, reports: impl Iterator<Item = Report>) {
        let (findings, prober) = (&mut self.findings, &mut self.prober);
        let (mut finder, mut refused) = (None, None);
        for report in reports {
            match report {
                Report::Move(claim) => {
                    let is_made = findings.frontier.lattice_mut().claim_move(claim);
                    refused = (!is_made).then_some(claim.origin);
                }
                Report::Reached(_, leg) | Report::NearGoal(_, leg) | Report::State(.., leg)
                    if refused == Some((leg.parent, leg.input)) => {}
                Report::Reached(slot, leg) if findings.mark_of(slot).is_none() => {
                    *findings.mark_of(slot) = Some(prober.trail.add(leg));
                    findings.open -= usize::from(take(&mut findings.is_sought[slot]));
                    finder = Some((leg.parent, leg.input));
                }
                Report::NearGoal(distance, leg) if findings.found.is_closest(distance) => {
                    findings.found.closest = Some((distance, prober.trail.add(leg)));
                }
                Report::State(state, takers, leg) => {
                    let has_found = finder == Some((leg.parent, leg.input));
                    if let Some(takers) =
                        findings.frontier.confirm(takers, &state, has_found, &prober.scale)
                    {
                        findings.frontier.keep(prober, state, leg, takers);
                    }
                }
                Report::Reached(..) | Report::NearGoal(..) => {}
            }
        }
    }
}

fn visit_new_footholds(
    Findings { footholds, found, .. }: &Findings,
    prober: &mut Prober,
    state: &State,
    mut visit: impl FnMut(usize),
) {
    footholds.under(
        &state.actor,
        |shuttle| prober.timeline.position_of(shuttle, state),
        |index| {
            if found.footholds[index].is_none() {
                visit(index);
            }
        },
    );
}

impl Pass for Scout<'_> {
    fn lattice(&self) -> &Lattice {
        self.findings.frontier.lattice()
    }

    fn claim_move(&mut self, claim: Claim) -> bool {
        let is_new = self.lattice().is_new_move(claim);
        self.reports.extend(is_new.then_some(Report::Move(claim)));
        is_new
    }

    fn effort(&self) -> Effort {
        self.findings.frontier.effort()
    }

    fn offer(&mut self, prober: &mut Prober, state: &State, key: Key, leg: Leg, has_found: bool) {
        if let Some(takers) = self.findings.frontier.takers(prober, state, key, has_found) {
            self.reports.push(Report::State(Arc::new(state.clone()), takers, leg));
        }
    }

    fn is_on_new_ground(&self, prober: &mut Prober, state: &State) -> bool {
        let mut is_new = false;
        visit_new_footholds(self.findings, prober, state, |_| is_new = true);
        is_new
    }

    #[inline]
    fn note(&mut self, prober: &mut Prober, state: &State, leg: Leg, zones: &[usize]) -> Finding {
        let Self { findings, reports } = self;
        let known = reports.len();
        visit_new_footholds(findings, prober, state, |index| {
            reports.push(Report::Reached(index, leg))
        });
        let found = &findings.found;
        for &number in zones.iter().filter(|&&number| found.zones[number].is_none()) {
            if state.is_supported() || prober.is_fair(leg, state, Aim::Zone(number)) {
                reports.push(Report::Reached(found.footholds.len() + number, leg));
            }
        }
        let has_found = reports.len() > known;
        let distances = found.goals.iter().map(|(_, goal)| gap(state.bounds(), *goal).length());
        let distance = distances.reduce(f32::min).filter(|&distance| found.is_closest(distance));
        reports.extend(distance.map(|distance| Report::NearGoal(distance, leg)));
        if has_found { Finding::Something } else { Finding::Nothing }
    }
}
