//! Going on from one state, with each input that could matter.

use bevy::prelude::*;
use bevy_coyote::moves::Effort;

use super::{Search, lattice::Key, refinement::Refinement, tolerance::Aim};
use crate::{
    hints::JUMP,
    state::{Input, State, gap, has_burst},
    trail::Leg,
};

/// An input is held until the state is in another cell, or for this many seconds.
const LONGEST_HOLD: f32 = 2.0;
/// As a share of a jump's speed.
const NEAR_APEX: f32 = 0.4;
/// Two shuttles may take this long to line up.
pub(super) const LONGEST_WAIT: f32 = 40.0;

impl Search {
    pub(super) fn start(&mut self) {
        let mut state = self.timeline.first_state(&self.course.actor);
        // It may be standing, and the first tick will show whether a jump works.
        state.since_floor = 0;
        let key = self.coarse.key(&state, &self.timeline, &self.scale);
        self.checkpoints.insert(state.mark, state.clone());
        self.anchors.push(state.clone());
        self.coarse.push(key, state, 0, &self.scale);
    }

    pub(super) fn expand(&mut self, from: &State, mut refinement: Option<&mut Refinement>) {
        let key = self.key(from, refinement.as_deref());
        let mut is_fair_kick = None;
        for input in self.inputs(from, effort_of(refinement.as_deref())) {
            let is_press = input.jump && !from.input.jump && !input.is_burst && self.can_jump(from);
            if is_press && !*is_fair_kick.get_or_insert_with(|| self.is_fair_so_far(from)) {
                continue;
            }
            let lattice = refinement
                .as_deref_mut()
                .map_or(&mut self.coarse, |refinement| &mut refinement.lattice);
            let is_air_move = input.is_burst || is_press && !self.scale.can_take_off(from);
            if (!is_air_move || lattice.claim_move(key, input, from, &self.scale))
                && (!is_press || self.has_time_to_spare(from, input))
            {
                self.hold(from, key, input, refinement.as_deref_mut());
            }
        }
    }

    /// Holds one input until something has changed, and offers the state that that leads to.
    fn hold(
        &mut self,
        from: &State,
        start_key: Key,
        input: Input,
        mut refinement: Option<&mut Refinement>,
    ) {
        let is_waiting =
            input == Input::default() && from.is_supported() && start_key.shuttles() > 0;
        let most = self.timeline.world.rules.ticks_in(if is_waiting {
            LONGEST_WAIT
        } else {
            LONGEST_HOLD
        });
        let holding_matters = from.hints.trials(effort_of(refinement.as_deref())).holds & JUMP != 0;
        let needs_jump = input.jump && !from.input.jump && input.y >= 0 && !holding_matters;
        let (mut state, mut has_found, mut still_for) = (from.clone(), false, 0);
        for ticks in 1..=most {
            let leg = Leg { parent: from.mark, input, ticks };
            let could_jump = state.since_floor <= self.scale.coyote_ticks;
            let before = (could_jump && ticks > 1 && !is_waiting).then(|| state.clone());
            let (was_at, was_supported) = (state.actor.position, state.is_supported());
            let events = self.timeline.step(&mut state, input);
            if let Some(before) =
                before.filter(|_| events.is_none() || state.since_floor > self.scale.coyote_ticks)
            {
                let key = self.key(&before, refinement.as_deref()).on_the_brink();
                self.offer(
                    before,
                    key,
                    Leg { ticks: ticks - 1, ..leg },
                    false,
                    refinement.as_deref_mut(),
                );
            }
            let Some(events) = events else { return };
            let is_wasted = if input.is_burst {
                !has_burst(&events)
            } else {
                needs_jump && events.jumped.is_none()
            };
            if ticks == 1 && is_wasted {
                return;
            }

            // Judging a flight steps the world again, which would overwrite these.
            let touched = std::mem::take(&mut self.timeline.touched);
            let is_sprung = state.actor.state.is_about_to_launch();
            if is_sprung && !state.is_supported() && !self.is_fair(leg, &state, Aim::Spring) {
                return;
            }
            state.has_turned = state.falls() != from.falls();
            let key = self.key(&state, refinement.as_deref());
            if state.is_supported() && !was_supported && self.options.tolerance > 0 {
                let is_wanted = self.is_new(&state, key, refinement.as_deref())
                    || self.is_on_new_ground(&state);
                if !is_wanted || !self.is_fair(leg, &state, Aim::Support) {
                    return;
                }
            }
            has_found |= self.note_findings(&state, leg, touched);
            // Nothing can be steered in the middle of a burst, or before a spring has thrown.
            let is_busy = is_sprung || state.hints.is_busy && !self.scale.can_take_off(&state);
            // Two arcs can share their cells at the apex and part again, so a thorough look flies
            // on.
            let flies_on = refinement.as_ref().is_some_and(|refinement| refinement.is_thorough)
                && (input, state.is_supported(), has_found) == (from.input, false, false)
                && state.velocity().y.abs() < NEAR_APEX * self.scale.jump_speed
                && !self.is_new(&state, key, refinement.as_deref());
            if key != start_key && !is_busy && !flies_on {
                return self.offer(state, key, leg, has_found, refinement);
            }
            still_for = if state.actor.position == was_at && key.shuttles() == 0 {
                still_for + 1
            } else {
                0
            };
            if still_for > 1 && !is_busy && !state.hints.is_waiting {
                if from.hints.is_waiting {
                    self.offer(state, key, leg, has_found, refinement);
                }
                break;
            }
        }
    }

    fn key(&self, state: &State, refinement: Option<&Refinement>) -> Key {
        refinement.map_or(&self.coarse, |refinement| &refinement.lattice).key(
            state,
            &self.timeline,
            &self.scale,
        )
    }

    fn is_new(&self, state: &State, key: Key, refinement: Option<&Refinement>) -> bool {
        refinement.map_or(&self.coarse, |refinement| &refinement.lattice).is_new(
            key,
            state,
            &self.scale,
        )
    }

    /// `leg` leads to `state`. One that has found something is kept, whatever came before it.
    fn offer(
        &mut self,
        mut state: State,
        key: Key,
        leg: Leg,
        has_found: bool,
        refinement: Option<&mut Refinement>,
    ) {
        let is_anchor =
            state.is_supported() || state.hints.is_anchor || state.has_turned || has_found;
        let coarse_key = match &refinement {
            None => Some(key),
            Some(_) => is_anchor.then(|| self.key(&state, None)),
        };
        let coarse_key =
            coarse_key.filter(|&key| has_found || self.coarse.is_new(key, &state, &self.scale));
        let refinement = refinement.filter(|refinement| {
            refinement.lattice.is_new(key, &state, &self.scale)
                && refinement.is_promising(&state, &mut self.timeline, &self.scale)
        });
        if coarse_key.is_none() && refinement.is_none() {
            return;
        }

        state.mark = self.trail.add(leg);
        if self.options.tolerance > 0 && state.is_supported() && coarse_key.is_some() {
            self.checkpoints.insert(state.mark, state.clone());
        }
        if let Some(refinement) = refinement {
            refinement.push(key, state.clone(), &mut self.timeline, &self.scale);
        }
        if let Some(key) = coarse_key {
            self.anchors.extend(is_anchor.then(|| state.clone()));
            let cost = state.cost;
            self.coarse.push(key, state, cost, &self.scale);
        }
    }

    fn visit_footholds(&self, state: &State, visit: impl FnMut(usize)) {
        self.footholds.under(
            &state.actor,
            |shuttle| self.timeline.position_of(shuttle, state),
            visit,
        );
    }

    fn is_on_new_ground(&self, state: &State) -> bool {
        let mut is_new = false;
        self.visit_footholds(state, |index| is_new |= self.found.footholds[index].is_none());
        is_new
    }

    /// Returns whether this tick, which touched `zones`, got to anything for the first time.
    fn note_findings(&mut self, state: &State, leg: Leg, mut zones: Vec<usize>) -> bool {
        let mut footholds = Vec::new();
        self.visit_footholds(state, |index| {
            footholds.extend(self.found.footholds[index].is_none().then_some(index))
        });
        zones.retain(|&number| self.found.zones[number].is_none());
        zones.sort_unstable();
        zones.retain(|&number| state.is_supported() || self.is_fair(leg, state, Aim::Zone(number)));

        let has_found = !(footholds.is_empty() && zones.is_empty());
        let distances =
            self.found.goals.iter().map(|(_, goal)| gap(state.bounds(), *goal).length());
        let distance = distances
            .reduce(f32::min)
            .filter(|&distance| self.found.closest.is_none_or(|(least, _)| distance < least));
        if has_found || distance.is_some() {
            let mark = self.trail.add(leg);
            let first_zone = self.found.footholds.len();
            for slot in
                footholds.into_iter().chain(zones.into_iter().map(|number| first_zone + number))
            {
                self.open -= usize::from(std::mem::take(&mut self.is_sought[slot]));
                match slot.checked_sub(first_zone) {
                    Some(number) => self.found.zones[number] = Some(mark),
                    None => self.found.footholds[slot] = Some(mark),
                }
            }
            self.found.closest = distance.map(|distance| (distance, mark)).or(self.found.closest);
        }
        has_found
    }
}

fn effort_of(refinement: Option<&Refinement>) -> Effort {
    refinement.map_or(Effort::Coarse, |refinement| {
        if refinement.is_thorough { Effort::Thorough } else { Effort::Close }
    })
}
