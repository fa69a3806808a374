//! The inputs that are worth trying from one state.

use bevy::prelude::*;
use bevy_coyote::moves::Effort;

use super::Prober;
use crate::{
    hints::{JUMP, Trials, bits},
    state::{Input, State},
};

impl Prober {
    /// Whether a press of jump would start a jump, as far as the search can tell.
    pub(super) fn can_jump(&self, state: &State) -> bool {
        self.scale.can_take_off(state) || self.scale.charges(state).0 > 0
    }

    pub(super) fn inputs(&self, state: &State, effort: Effort, trials: Trials) -> Vec<Input> {
        let tuning = self.timeline.world.rules.tuning();
        let floor = state.actor.grounded.floor();
        let can_hold = state.input.jump
            && floor.is_none()
            && state.velocity().y > -tuning.jump.apex_zone * self.scale.jump_speed;
        let can_press = !state.input.jump && self.can_jump(state);
        let tries_jump = can_hold || can_press || trials.holds & JUMP != 0;
        let can_drop = can_press && floor.is_some_and(|floor| floor.is_one_way);
        // Turning back slows a flight just as letting go does, which is enough for the coarse pass.
        let tries_letting_go =
            state.input.x == 0 || state.is_supported() || trials.up || effort > Effort::Coarse;
        let steers = tuning.run.auto_run == 0.0;
        // One button changes at a time. A second can follow in the next tick.
        let (holds, held) = (trials.holds & !JUMP, state.input.holds() & trials.holds);

        let mut inputs = Vec::with_capacity(16);
        for x in if steers { &[1, -1, 0][..] } else { &[0] }.iter().copied() {
            for buttons in [held].into_iter().chain(bits(holds).map(|bit| held ^ bit)) {
                let choices = [
                    (0, true, tries_jump && (x != 0 || tries_letting_go)),
                    (0, false, x != 0 || tries_letting_go),
                    (1, false, trials.up),
                    (-1, false, trials.down),
                    (-1, true, can_drop || trials.down_with_jump && tries_jump),
                    (1, true, trials.up_with_jump && tries_jump),
                ];
                let chosen = choices.into_iter().filter(|(.., is_tried)| *is_tried);
                inputs.extend(chosen.map(|(y, jump, _)| Input {
                    x,
                    y,
                    jump,
                    buttons,
                    is_burst: false,
                }));
            }
            // With no direction, a burst goes the way that the character faces, which is tried
            // anyway.
            for (y, bursts) in
                (-1..).zip(trials.bursts).filter(|&(y, _)| x != 0 || y != 0 || !steers)
            {
                let burst = |bit: u16| Input {
                    x,
                    y,
                    jump: bit == JUMP,
                    buttons: bit & !JUMP,
                    is_burst: true,
                };
                inputs.extend(bits(bursts & !state.input.all_buttons()).map(burst));
            }
        }
        inputs
    }
}
