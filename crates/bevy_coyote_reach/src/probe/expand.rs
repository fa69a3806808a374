//! Going on from one state, with each input that could matter.

use bevy_coyote::moves::Effort;

use super::{Finding, Pass, Prober, lattice::Node, tolerance::Aim};
use crate::{
    hints::JUMP,
    state::{Input, State, has_burst},
    trail::Leg,
};

/// An input is held until the state is in another cell, or for this many seconds.
const LONGEST_HOLD: f32 = 2.0;
/// As a share of a jump's speed.
const NEAR_APEX: f32 = 0.4;
/// Two shuttles may take this long to line up.
pub(super) const LONGEST_WAIT: f32 = 40.0;

impl Prober {
    pub fn expand(&mut self, node: &Node, pass: &mut impl Pass) {
        let (from, mut is_fair_kick) = (&*node.state, None);
        let trials = self.timeline.trials(&from.actor, pass.effort());
        for input in self.inputs(from, pass.effort(), trials) {
            let is_press = input.jump && !from.input.jump && !input.is_burst && self.can_jump(from);
            if is_press && !*is_fair_kick.get_or_insert_with(|| self.is_fair_so_far(from)) {
                continue;
            }
            let is_air_move = input.is_burst || is_press && !self.scale.can_take_off(from);
            if (!is_air_move || pass.claim_move(node.claim(input, &self.scale)))
                && (!is_press || self.has_time_to_spare(from, input))
            {
                self.hold(node, input, trials.holds & JUMP != 0, pass);
            }
        }
    }

    /// Holds one input until something has changed, and offers the state that that leads to.
    fn hold(&mut self, node: &Node, input: Input, holding_matters: bool, pass: &mut impl Pass) {
        let (from, start_key) = (&*node.state, node.key);
        let is_waiting =
            input == Input::default() && from.is_supported() && start_key.shuttles() > 0;
        let most = self.timeline.world.rules.ticks_in(if is_waiting {
            LONGEST_WAIT
        } else {
            LONGEST_HOLD
        });
        let needs_jump = input.jump && !from.input.jump && input.y >= 0 && !holding_matters;
        let (mut state, mut has_found, mut still_for) = (from.clone(), false, 0);
        for ticks in 1..=most {
            let leg = Leg { parent: from.mark, input, ticks };
            let could_jump = state.since_floor <= self.scale.coyote_ticks;
            let (was_at, was_supported) = (state.actor.position, state.is_supported());
            let events = self.timeline.step(&mut state, input);
            if self.timeline.has_died {
                pass.note_death(self, &state, leg);
            }
            let has_left = events.is_none() || state.since_floor > self.scale.coyote_ticks;
            if could_jump && has_left && ticks > 1 && !is_waiting {
                let before = self.play_again(from, input, ticks - 1);
                let key = self.key(&before, pass.lattice()).on_the_brink();
                pass.offer(self, &before, key, Leg { ticks: ticks - 1, ..leg }, false);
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
            let key = self.key(&state, pass.lattice());
            if state.is_supported() && !was_supported && self.tolerance > 0 {
                let is_wanted = pass.lattice().is_new(key, &state, &self.scale)
                    || pass.is_on_new_ground(self, &state);
                if !is_wanted || !self.is_fair(leg, &state, Aim::Support) {
                    return;
                }
            }
            match pass.note(self, &state, leg, &touched) {
                Finding::Nothing => {}
                Finding::Something => has_found = true,
                Finding::End => return,
            }
            // Nothing can be steered in the middle of a burst, or before a spring has thrown.
            let is_busy = is_sprung || state.hints.is_busy && !self.scale.can_take_off(&state);
            // Two arcs can share their cells at the apex and part again, so a thorough look flies
            // on.
            let flies_on = pass.effort() == Effort::Thorough
                && (input, state.is_supported(), has_found) == (from.input, false, false)
                && state.velocity().y.abs() < NEAR_APEX * self.scale.jump_speed
                && !pass.lattice().is_new(key, &state, &self.scale);
            if key != start_key && !is_busy && !flies_on {
                return pass.offer(self, &state, key, leg, has_found);
            }
            still_for = if state.actor.position == was_at && key.shuttles() == 0 {
                still_for + 1
            } else {
                0
            };
            if still_for > 1 && !is_busy && !state.hints.is_waiting {
                if from.hints.is_waiting {
                    pass.offer(self, &state, key, leg, has_found);
                }
                break;
            }
        }
    }

    /// Few holds end on a brink, so this is quicker than a copy before each tick.
    fn play_again(&mut self, from: &State, input: Input, ticks: u32) -> State {
        let (mut state, steps) = (from.clone(), self.timeline.steps);
        let touched = std::mem::take(&mut self.timeline.touched);
        (0..ticks).for_each(|_| _ = self.timeline.step(&mut state, input));
        (self.timeline.touched, self.timeline.steps) = (touched, steps);
        state.has_turned = state.falls() != from.falls();
        state
    }
}
