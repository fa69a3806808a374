//! A flight that is steered at a place. It needs no exact start, and outlives small changes of the
//! tuning.

use bevy::prelude::*;
use bevy_coyote::moves::{Effort, Trial};

use super::{
    gait::Gait,
    pilot::{Attempt, Pilot},
    state::{Input, JUMP, State},
};
use crate::graph::{Action, Footing, Place, SpotId};

/// In seconds.
const LONGEST_RUN_UP: f32 = 2.5;
const LONGEST_FLIGHT: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leap {
    pub start: Start,
    /// Whether jump is held to the top, and not only for as long as it must be.
    pub is_full: bool,
    /// If not zero, it keeps to this side of the place until it is about level with it.
    pub detour: i8,
    pub tricks: Tricks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Start {
    /// It is in the air already.
    #[default]
    Falling,
    Jump,
    /// Through a one-way, or from what it holds.
    Drop,
    /// It jumps onto a spring, and is thrown when its centre is here.
    Bounce(Vec2),
    /// It runs this way until the floor ends.
    RunOff(i8),
    /// It runs this way, and jumps at this distance from the place.
    RunUp {
        way: i8,
        distance: f32,
    },
    /// It runs until the floor ends, and then it jumps: at the edge, or at the end of the coyote time.
    RunJump {
        way: i8,
        is_late: bool,
    },
}

/// The moves that it uses if it would fall short without them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tricks {
    pub jumps: bool,
    pub bursts: bool,
    pub holds: bool,
    /// It lunges as soon as that takes it most of the way.
    pub hurries: bool,
}

impl Tricks {
    /// The sets that are worth trying, from the smallest.
    pub fn all_of(gait: &Gait) -> impl Iterator<Item = Self> + use<> {
        let jumps = gait.air_jumps > 0 || gait.has_wall_jump;
        let all = Self { jumps, bursts: gait.has_burst, holds: gait.has_hold, hurries: false };
        let least = Self { jumps, bursts: all.bursts && !jumps, ..default() };
        let sets = [Some(least), Some(all).filter(|all| *all != least)];
        sets.into_iter().flatten().filter(|tricks| *tricks != default())
    }
}

impl Start {
    /// The way that it runs first, if it does.
    pub fn run(self) -> Option<f32> {
        if let Self::RunOff(way) | Self::RunUp { way, .. } | Self::RunJump { way, .. } = self {
            Some(way.into())
        } else {
            None
        }
    }
}

impl Pilot<'_> {
    /// Plays a flight, and returns the spot where it ends, which may not be the one that it aims at.
    pub fn fly(&mut self, attempt: &mut Attempt, action: &Action, to: &Place) -> Option<SpotId> {
        let leap = match action {
            Action::Leap(leap) => *leap,
            Action::Script(inputs) => {
                for &(input, ticks) in inputs.iter() {
                    (0..ticks).try_for_each(|_| self.press(attempt, input))?;
                }
                Leap::default()
            }
            Action::Walk | Action::Ride => return None,
        };
        self.take_off(attempt, leap, to)?;
        let (falls, mut hopeless) = (attempt.state.actor.body.falls, 0);
        for _ in 0..self.ticks_in(LONGEST_FLIGHT) {
            let state = &attempt.state;
            if let Some(spot) = self.landing(state) {
                return Some(spot);
            }
            let input = self.in_flight(state, leap, to);
            let is_below = self.offset(state, to).y > 1.5 * self.gait.unit;
            let is_sinking =
                is_below && state.velocity().y < 0.0 && state.actor.body.falls == falls;
            hopeless = if is_sinking || state.is_grounded() { hopeless + 1 } else { 0 };
            if hopeless > if leap.tricks == default() { 1 } else { self.ticks_in(0.2) } {
                return None;
            }
            self.press(attempt, input)?;
        }
        None
    }

    fn take_off(&mut self, attempt: &mut Attempt, leap: Leap, to: &Place) -> Option<()> {
        let run_buttons = self.gait.run_buttons;
        match (leap.start, leap.start.run().map(|way| Input::new(way, 0.0, run_buttons))) {
            (Start::RunUp { distance, .. }, Some(run)) => {
                self.run_up(attempt, run, to, distance)?
            }
            (start, Some(run)) => self.run_to_edge(attempt, start, run)?,
            (_, None) => {}
        }
        let y = match leap.start {
            Start::Falling | Start::RunOff(_) => return Some(()),
            Start::Bounce(spring) => return self.bounce(attempt, spring),
            Start::Drop => -1.0,
            Start::Jump | Start::RunUp { .. } | Start::RunJump { .. } => 0.0,
        };
        let x =
            leap.start.run().unwrap_or_else(|| self.in_flight(&attempt.state, leap, to).movement.x);
        if attempt.state.input.buttons & JUMP != 0 {
            self.press(attempt, Input::new(x, 0.0, run_buttons))?;
        }
        // Leaving water or a wall takes more than a tick.
        for _ in 0..self.ticks_in(0.2) {
            self.press(attempt, Input::new(x, y, JUMP | run_buttons))?;
            if !attempt.state.is_supported() {
                return Some(());
            }
        }
        None
    }

    pub fn bounce(&mut self, attempt: &mut Attempt, spring: Vec2) -> Option<()> {
        let (falls, beyond) = (attempt.state.actor.body.falls, self.beyond.take());
        let to = Place { position: spring, falls, footing: Footing::Floor, ride: None };
        let hop = Leap { start: Start::Jump, ..default() };
        self.take_off(attempt, hop, &to)?;
        for _ in 0..self.ticks_in(LONGEST_RUN_UP) {
            if attempt.state.actor.state.is_about_to_launch() {
                self.beyond = beyond;
                return Some(());
            }
            let input = self.in_flight(&attempt.state, hop, &to);
            self.press(attempt, input).filter(|()| !attempt.state.is_supported())?;
        }
        None
    }

    fn run_up(
        &mut self,
        attempt: &mut Attempt,
        run: Input,
        to: &Place,
        distance: f32,
    ) -> Option<()> {
        for _ in 0..self.ticks_in(LONGEST_RUN_UP) {
            if self.offset(&attempt.state, to).x * run.movement.x <= distance {
                return Some(());
            }
            self.press(attempt, run)?;
            attempt.state.is_grounded().then_some(())?;
        }
        None
    }

    fn run_to_edge(&mut self, attempt: &mut Attempt, start: Start, run: Input) -> Option<()> {
        let grace = match start {
            Start::RunJump { is_late: true, .. } => self.gait.coyote_ticks,
            Start::RunJump { .. } => 0,
            _ => 1,
        };
        let (mut before, mut blocked) = (attempt.state.clone(), 0);
        for _ in 0..self.ticks_in(LONGEST_RUN_UP) {
            if grace > 0 && attempt.state.air_ticks >= grace {
                return Some(());
            }
            before.clone_from(&attempt.state);
            let is_alive = self.press(attempt, run).is_some();
            if grace == 0 && attempt.state.air_ticks > 0 {
                attempt.state = before;
                return attempt.steps.pop().map(drop);
            }
            blocked += u32::from(attempt.state.position() == before.position());
            if !is_alive || blocked > 1 {
                return None;
            }
        }
        None
    }

    /// To where a place will be, by the time that the character comes down to it.
    fn offset_on_landing(&mut self, state: &State, to: &Place) -> Vec2 {
        let offset = self.offset(state, to);
        if to.ride.is_none() {
            return offset;
        }
        let fall = self.gait.fall_time(state.velocity().y, -offset.y);
        let seconds = fall.max(offset.x.abs() / self.gait.top_speed).min(1.0);
        state.offset_to(self.where_is(to, state, self.ticks_in(seconds)))
    }

    fn in_flight(&mut self, state: &State, leap: Leap, to: &Place) -> Input {
        let (gait, offset, rise) =
            (self.gait, self.offset_on_landing(state, to), state.velocity().y);
        let (unit, size) = (gait.unit, state.actor.body.size);
        let is_level = (-1.2 * unit..0.0).contains(&offset.y) || offset.y < 0.0 && rise > 0.0;
        let aside = f32::from(leap.detour * i8::from(!is_level)) * (0.6 * unit + 0.5 * size.x);
        let ahead = self.beyond.map_or(offset.x, |beyond| self.offset_on_landing(state, &beyond).x);

        // It can land with only a corner on the floor.
        let gap = (offset.x.abs() - 0.5 * unit).max(0.0) * f32::from(ahead * offset.x > 0.0);
        let is_short = |rise: f32| {
            rise.max(0.0) * rise / (2.0 * gait.gravity) < offset.y + 0.1 * unit
                || gap > 0.9 * gait.top_speed * gait.fall_time(rise, -offset.y)
        };
        let holds_jump = match leap.is_full {
            _ if state.input.buttons & JUMP == 0 => false,
            true => rise > 0.0 || is_short(rise) && rise > -0.2 * gait.gravity * gait.rise_time,
            false => rise > 0.0 && is_short(rise.min(gait.cut_speed)),
        };
        let y = match to.footing {
            _ if state.is_suspended() => (offset.y + 0.5 * unit).signum(),
            Footing::Suspended => f32::from(offset.x.abs() < 0.7 * unit && offset.y > -unit),
            _ => 0.0,
        };
        let buttons = gait.run_buttons | if holds_jump { JUMP } else { 0 };
        let input = Input::new(self.push(state, ahead + aside, 0.0), y, buttons);

        let whole_way = offset.with_x(ahead);
        let lunges = leap.tricks.hurries && aside == 0.0 && self.suits_lunge(whole_way);
        match lunges.then(|| self.burst_at(state, whole_way, input)).flatten() {
            Some(burst) => burst,
            None if leap.tricks == default() || state.is_supported() => input,
            None if rise <= 0.0 && is_short(rise) => {
                self.use_trick(state, leap.tricks, offset, input)
            }
            None => input,
        }
    }

    fn suits_lunge(&self, offset: Vec2) -> bool {
        let Some((_, length)) = self.gait.lunge else { return false };
        let highest = if self.is_steep(offset) { 1.2 } else { 0.8 } * length;
        (-offset.x.abs()..highest).contains(&offset.y)
            && offset.x.abs().max(offset.y) > 0.6 * length
    }

    fn is_steep(&self, offset: Vec2) -> bool {
        offset.y > 0.0 && offset.x.abs() < 0.6 * offset.y + self.gait.unit
    }

    fn burst_at(&self, state: &State, offset: Vec2, input: Input) -> Option<Input> {
        let lift = i8::from(offset.y > 0.0);
        let x = if self.is_steep(offset) { 0.0 } else { offset.x.signum() };
        Some(Input::new(x, lift.into(), input.buttons | self.burst(state, lift)?))
    }

    fn use_trick(
        &mut self,
        state: &State,
        tricks: Tricks,
        offset: Vec2,
        mut input: Input,
    ) -> Input {
        let (profile, hints) = (&self.graph.profile, self.timeline.hints(state));
        let is_low = offset.y > -0.5 * self.gait.unit;
        let is_free = |bit: u32| state.input.buttons & bit == 0;
        if tricks.jumps && is_low && (hints.offers_jump || profile.has_air_jump(state)) {
            input.buttons =
                if is_free(JUMP) { input.buttons | JUMP } else { input.buttons & !JUMP };
            return input;
        }
        // A burst upwards, at the last moment, goes further than a level one now.
        let (gait, length) = (self.gait, self.gait.lunge.map_or(0.0, |(_, length)| length));
        let is_enough = offset.x.abs() < length + gait.top_speed * gait.fall_time(0.0, -offset.y);
        let is_due = offset.y > 0.0 || is_enough || self.burst(state, 1).is_none();
        if let Some(burst) =
            (tricks.bursts && is_due).then(|| self.burst_at(state, offset, input)).flatten()
        {
            return burst;
        }
        let trials = hints.trials(Effort::Coarse);
        for trial in trials.filter(|_| tricks.holds) {
            match trial {
                Trial::Hold(button) => input.buttons |= profile.bit_of(button),
                Trial::Up if offset.y > 0.0 => input.movement.y = 1.0,
                _ => {}
            }
        }
        input
    }
}
