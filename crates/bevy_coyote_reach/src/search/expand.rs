//! Going on from one state, with each input that could matter.

use bevy::prelude::*;
use bevy_coyote::MovementState;

use super::{Search, lattice::Key, look::Look, tolerance::Aim};
use crate::{
    state::{Input, State, gap},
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
        let mut state = State::new(self.course.actor.clone());
        // It may be standing, and the first tick will show whether a jump works.
        state.since_floor = 0;
        let key = self.coarse.key(&state, &self.timeline, &self.scale);
        self.checkpoints.insert(state.mark, state.clone());
        self.anchors.push(state.clone());
        self.coarse.push(key, state, 0, &self.scale);
    }

    pub(super) fn expand(&mut self, from: &State, mut look: Option<&mut Look>) {
        let key = self.key(from, look.as_deref());
        let mut is_fair_kick = None;
        for input in self.inputs(from, look.as_deref()) {
            let is_press = input.jump && !from.input.jump;
            if is_press && !*is_fair_kick.get_or_insert_with(|| self.is_fair_so_far(from)) {
                continue;
            }
            let lattice = look.as_deref_mut().map_or(&mut self.coarse, |look| &mut look.lattice);
            let is_air_move = input.dash || is_press && !self.scale.can_take_off(from);
            if (!is_air_move || lattice.claim_move(key, input, from, &self.scale))
                && (!is_press || self.has_time_to_spare(from, input))
            {
                self.hold(from, key, input, look.as_deref_mut());
            }
        }
    }

    fn inputs(&self, state: &State, look: Option<&Look>) -> Vec<Input> {
        let (scale, tuning, actor) = (&self.scale, self.timeline.rules.tuning(), &state.actor);
        let (movement, floor) = (state.movement, actor.grounded.floor());
        let (air_jumps, dashes) = scale.charges(state);
        let can_hold = state.input.jump
            && floor.is_none()
            && actor.velocity.y > -tuning.jump.apex_zone * scale.jump_speed;
        let can_press = !state.input.jump && (scale.can_take_off(state) || air_jumps > 0);
        let can_climb =
            state.is_holding_on() || scale.has_ladders && self.timeline.is_at_ladder(state);
        // Under a low ceiling a body stays crouched by itself, so the coarse pass only ducks in.
        let can_stay_low = look.is_some() && (floor.is_some() || movement == MovementState::Crouch);
        let can_crouch = scale.has_crouch && (can_stay_low || state.is_blocked());
        let can_dive = scale.has_fast_fall
            && look.is_some_and(|look| look.is_thorough)
            && actor.velocity.y < 0.0;
        let can_drop = floor.is_some_and(|floor| floor.is_one_way);

        let mut inputs = Vec::new();
        for x in if tuning.run.auto_run == 0.0 { &[1, -1, 0][..] } else { &[0] }.iter().copied() {
            let plain = Input { x, ..default() };
            // Turning back slows a flight just as letting go does, which is enough for the coarse
            // pass.
            if x != 0 || state.input.x == 0 || state.is_supported() || look.is_some() {
                inputs.extend((can_hold || can_press).then_some(Input { jump: true, ..plain }));
                inputs.push(plain);
            }
            inputs.extend(can_climb.then_some(Input { y: 1, ..plain }));
            inputs
                .extend((can_climb || can_crouch || can_dive).then_some(Input { y: -1, ..plain }));
            let jumps_low = can_press && can_drop
                || can_stay_low && movement == MovementState::Crouch && (can_hold || can_press);
            inputs.extend(jumps_low.then_some(Input { y: -1, jump: true, ..plain }));
            if dashes > 0 && !state.input.dash && state.since_dash > scale.cooldown_ticks {
                let ways =
                    if tuning.dash.eight_way { -i8::from(floor.is_none())..=1 } else { 0..=0 };
                let ways = ways.filter(|&y| x != 0 || y != 0 || tuning.run.auto_run != 0.0);
                inputs.extend(ways.map(|y| Input { y, dash: true, ..plain }));
            }
        }
        inputs
    }

    /// Holds one input until something has changed, and offers the state that that leads to.
    fn hold(&mut self, from: &State, start_key: Key, input: Input, mut look: Option<&mut Look>) {
        let is_waiting =
            input == Input::default() && from.is_supported() && start_key.shuttles() > 0;
        let most =
            self.timeline.rules.ticks_in(if is_waiting { LONGEST_WAIT } else { LONGEST_HOLD });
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
                let key = self.key(&before, look.as_deref()).on_the_brink();
                self.offer(
                    before,
                    key,
                    Leg { ticks: ticks - 1, ..leg },
                    false,
                    look.as_deref_mut(),
                );
            }
            let Some(events) = events else { return };
            let is_wasted_jump =
                input.jump && !from.input.jump && input.y >= 0 && events.jumped.is_none();
            if ticks == 1 && (is_wasted_jump || input.dash && events.dashed.is_none()) {
                return;
            }

            // Judging a flight steps the world again, which would overwrite these.
            let touched = std::mem::take(&mut self.timeline.touched);
            let is_sprung = state.actor.state.is_about_to_launch();
            if is_sprung && !state.is_supported() && !self.is_fair(leg, &state, Aim::Spring) {
                return;
            }
            let key = self.key(&state, look.as_deref());
            if state.is_supported() && !was_supported && self.options.tolerance > 0 {
                let is_wanted =
                    self.is_new(&state, key, look.as_deref()) || self.is_on_new_ground(&state);
                if !is_wanted || !self.is_fair(leg, &state, Aim::Support) {
                    return;
                }
            }
            has_found |= self.note_findings(&state, leg, touched);
            // Nothing can be steered in the middle of a dash, or before a spring has thrown.
            let is_busy = is_sprung
                || state.movement == MovementState::Dash && !self.scale.can_take_off(&state);
            // Two arcs can share their cells at the apex and part again, so a thorough look flies
            // on.
            let flies_on = look.as_ref().is_some_and(|look| look.is_thorough)
                && (input, state.is_supported(), has_found) == (from.input, false, false)
                && state.actor.velocity.y.abs() < NEAR_APEX * self.scale.jump_speed
                && !self.is_new(&state, key, look.as_deref());
            if key != start_key && !is_busy && !flies_on {
                return self.offer(state, key, leg, has_found, look);
            }
            still_for = if state.actor.position == was_at && key.shuttles() == 0 {
                still_for + 1
            } else {
                0
            };
            if still_for > 1
                && (!state.is_supported() || state.since_dash > self.scale.cooldown_ticks)
            {
                break;
            }
        }
    }

    fn key(&self, state: &State, look: Option<&Look>) -> Key {
        look.map_or(&self.coarse, |look| &look.lattice).key(state, &self.timeline, &self.scale)
    }

    fn is_new(&self, state: &State, key: Key, look: Option<&Look>) -> bool {
        look.map_or(&self.coarse, |look| &look.lattice).is_new(key, state, &self.scale)
    }

    /// `leg` leads to `state`. One that has found something is kept, whatever came before it.
    fn offer(
        &mut self,
        mut state: State,
        key: Key,
        leg: Leg,
        has_found: bool,
        look: Option<&mut Look>,
    ) {
        let is_anchor = state.is_supported()
            || state.since_wall == 0 && self.scale.can_kick(&state)
            || has_found;
        let coarse_key = match &look {
            None => Some(key),
            Some(_) => is_anchor.then(|| self.key(&state, None)),
        };
        let coarse_key =
            coarse_key.filter(|&key| has_found || self.coarse.is_new(key, &state, &self.scale));
        let look = look.filter(|look| {
            look.lattice.is_new(key, &state, &self.scale)
                && look.is_promising(&state, &mut self.timeline, &self.scale)
        });
        if coarse_key.is_none() && look.is_none() {
            return;
        }

        state.mark = self.trail.add(leg);
        if self.options.tolerance > 0 && state.is_supported() && coarse_key.is_some() {
            self.checkpoints.insert(state.mark, state.clone());
        }
        if let Some(look) = look {
            look.push(key, state.clone(), &mut self.timeline, &self.scale);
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
            |shuttle| self.timeline.position_of(shuttle, state.tick),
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
