//! Whether a flight still arrives when its jumps are pressed early or late.

use bevy::prelude::*;
use bevy_coyote::JumpKind;

use super::Prober;
use crate::{
    state::{Input, State},
    trail::{Leg, inputs_of},
};

/// How long a player has to steer to the aim, once the flight's own inputs are over.
const RECOVERY: f32 = 1.5;

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// Where the flight landed or caught hold.
    Support,
    /// The spring that is about to throw it, after which a player takes aim afresh.
    Spring,
    /// The place where a move offers it a jump, such as a wall, likewise.
    Offer,
    Zone(usize),
}

impl Prober {
    /// A quick test, so that a jump that is too late to be fair takes no cell from one that is not.
    pub(super) fn has_time_to_spare(&mut self, from: &State, press: Input) -> bool {
        if self.tolerance == 0 || press.y < 0 {
            return true;
        }
        let mut late = from.clone();
        (0..self.tolerance)
            .all(|_| self.timeline.step(&mut late, Input { jump: false, ..press }).is_some())
            && self.timeline.step(&mut late, press).is_some_and(|events| events.jumped.is_some())
    }

    /// Judges the flight to a wall before the kick off it. Left until the landing, a long climb
    /// that began unfairly would take every cell on the way from those that did not.
    pub(super) fn is_fair_so_far(&mut self, from: &State) -> bool {
        let is_kick = !from.is_supported()
            && from.since_floor > self.scale.coyote_ticks
            && from.hints.offers_jump;
        let last = self.trail.leg(from.mark).filter(|_| is_kick);
        last.is_none_or(|last| self.is_fair(last, from, Aim::Offer))
    }

    /// `last` is the leg that ends at `end`.
    pub fn is_fair(&mut self, last: Leg, end: &State, aim: Aim) -> bool {
        let tolerance = self.tolerance as usize;
        if tolerance == 0 {
            return true;
        }
        let Some((start, inputs)) = self.run_up_to(last) else { return true };
        // Only the presses since its last support, spring or wall belong to this flight.
        let (mut state, mut presses) = (start.clone(), Vec::new());
        let mut states = Vec::with_capacity(inputs.len());
        for (index, &input) in inputs.iter().enumerate() {
            if state.is_supported() || state.actor.state.is_about_to_launch() {
                presses.clear();
            }
            states.push(state.clone());
            let jumped = self.timeline.step(&mut state, input).and_then(|events| events.jumped);
            if !matches!(jumped, None | Some(JumpKind::Ground | JumpKind::Coyote | JumpKind::Air)) {
                presses.clear();
            }
            presses.extend(jumped.map(|_| index));
        }
        presses.into_iter().all(|press| {
            let first = press.saturating_sub(tolerance);
            let mut shifts = (1..=tolerance as isize).rev().flat_map(|ticks| [ticks, -ticks]);
            shifts.all(|shift| {
                let moved = move_press(&inputs[first..], press - first, shift);
                let mut state = states[first].clone();
                // The earliest press may find the button still down from the jump before.
                if press.saturating_add_signed(shift) == first {
                    state.actor.intent.set_jump(false);
                }
                self.arrives(state, moved.into_iter(), end, aim)
            })
        })
    }

    /// A checkpoint that is early enough before a flight, and the inputs from there to its end.
    fn run_up_to(&self, last: Leg) -> Option<(State, Vec<Input>)> {
        let (mut legs, mut spare) = (Vec::new(), None);
        for leg in self.trail.back_from(Some(last)) {
            legs.push(leg);
            spare = spare.map(|ticks: u32| ticks + leg.ticks);
            if let Some(checkpoint) = self.checkpoints.get(&leg.parent)
                && (*spare.get_or_insert(0) >= self.tolerance || self.trail.is_root(leg.parent))
            {
                return Some((checkpoint.clone(), inputs_of(legs.into_iter())));
            }
        }
        None
    }

    /// Whether these inputs, and then a player's steering, get as far as `end` did.
    pub fn arrives(
        &mut self,
        mut state: State,
        inputs: impl Iterator<Item = Input>,
        end: &State,
        aim: Aim,
    ) -> bool {
        let (mut inputs, mut has_jumped) = (inputs.fuse(), false);
        let mut recovery = self.timeline.world.rules.ticks_in(RECOVERY);
        loop {
            let planned = inputs.next();
            recovery = recovery.saturating_sub(planned.is_none().into());
            let offset = self.offset_to(&state, end);
            let input = planned.unwrap_or_else(|| steer(&state, end, offset, self.scale.top_speed));
            let Some(events) = self.timeline.step(&mut state, input).filter(|_| recovery > 0)
            else {
                return false;
            };
            has_jumped |= events.jumped.is_some();
            let is_there = match aim {
                Aim::Zone(number) => self.timeline.touched.contains(&number),
                Aim::Spring => {
                    state.actor.state.is_about_to_launch()
                        && self.offset_to(&state, end).length() < 2.0 * self.scale.unit
                }
                Aim::Offer => {
                    let short = self.offset_to(&state, end) / self.scale.unit;
                    has_jumped
                        && state.hints.offers_jump
                        && short.x.abs() < 0.5
                        && (-1.0..0.25).contains(&short.y)
                }
                Aim::Support => {
                    let near = vec2(
                        0.25 * self.scale.unit,
                        if end.is_holding_on() { 2.0 } else { 0.3 } * self.scale.unit,
                    );
                    planned.is_none()
                        && state.is_supported()
                        && self.offset_to(&state, end).abs().cmple(near).all()
                }
            };
            if is_there {
                return true;
            }
        }
    }

    /// The way to where `end` is, which on a shuttle goes along with it. It is in the frame of
    /// `state`.
    fn offset_to(&mut self, state: &State, end: &State) -> Vec2 {
        let mut floor_at =
            |state: &State| self.timeline.position_of(end.actor.grounded.entity()?, state);
        let carried = floor_at(state).zip(floor_at(end)).map(|(now, then)| now - then);
        state
            .falls()
            .to_body(end.actor.position.0 + carried.unwrap_or_default() - state.actor.position.0)
    }
}

/// The same steering, with one press of jump, and its release, some ticks later.
pub(crate) fn move_press(inputs: &[Input], press: usize, shift: isize) -> Vec<Input> {
    let release = press + inputs[press..].iter().take_while(|input| input.jump).count();
    let next_press = (release..inputs.len()).find(|&tick| inputs[tick].jump).unwrap_or(usize::MAX);
    let start = press.saturating_add_signed(shift);
    let held = start..start + release - press;
    let ticks = 0..inputs.len().max(held.end);
    let moved = ticks.map(|tick| {
        let input = inputs[tick.min(inputs.len() - 1)];
        let is_down = held.contains(&tick)
            || input.jump && !(press..release).contains(&tick) && tick < inputs.len();
        // A press needs the button to be up first.
        Input { jump: is_down && tick + 1 != start && tick + 1 != next_press, ..input }
    });
    moved.collect()
}

fn steer(state: &State, end: &State, offset: Vec2, top_speed: f32) -> Input {
    const LOOK_AHEAD: f32 = 0.05;
    let ahead = offset.x - LOOK_AHEAD * state.velocity().x;
    let x = match () {
        () if ahead.abs() >= 0.01 * top_speed => ahead.signum() as i8,
        // To take hold of something, it has to touch it.
        () if end.is_holding_on() && !state.is_supported() => end.actor.facing.sign() as i8,
        () => 0,
    };
    let y = if state.hints.is_resting { offset.y.signum() as i8 } else { end.input.y.max(0) };
    let jump = state.input.jump && !state.is_supported();
    Input { x, y, jump, buttons: end.input.holds(), is_burst: false }
}
