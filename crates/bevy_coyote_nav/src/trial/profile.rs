//! All that decides where a character can go. Those with equal profiles share a graph.

use std::{fmt::Debug, time::Duration};

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, prelude::*};

use super::{gait::Gait, state::State};

/// The parts of a profile that are quick to compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Build {
    /// At its full size, and falling down.
    pub body: Body,
    pub abilities: Abilities,
    pub modifiers: Modifiers,
    pub wind: Vec2,
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub build: Build,
    /// As the game gave it. That in the rules has been made legal.
    pub tuning: Tuning,
    pub rules: Rules,
    pub buttons: Vec<ActionButton>,
    pub gait: Gait,
    /// The length of a tick, in seconds.
    pub dt: f32,
}

impl Build {
    /// Rounds to twentieths, so that a modifier that fades, or a small random difference between
    /// enemies, does not need a graph for each value. Modifiers round towards the weaker character.
    pub fn new(
        body: Body,
        abilities: Abilities,
        mut modifiers: Modifiers,
        wind: Vec2,
        tuning: &Tuning,
    ) -> Self {
        let steps = |value: f32| if value < 0.25 { 100.0 } else { 20.0 };
        let down =
            |value: &mut f32| *value = (*value * steps(*value) + 1e-3).floor() / steps(*value);
        let up = |value: &mut f32| *value = (*value * steps(*value) - 1e-3).ceil() / steps(*value);
        let Modifiers {
            gravity,
            max_fall_speed,
            run_speed,
            jump_speed,
            drag,
            air_control,
            braking,
            ..
        } = &mut modifiers;
        [run_speed, jump_speed, air_control, braking].into_iter().for_each(down);
        [gravity, max_fall_speed, drag].into_iter().for_each(up);
        let step = (0.05 * tuning.body.gravity.abs()).max(tuning.tile_size);
        Self { body, abilities, modifiers, wind: (wind / step).round() * step }
    }

    pub fn state_at(&self, position: Vec2, falls: CardinalDir) -> State {
        let mut actor = Actor::character(self.body.falling(falls), position);
        (actor.abilities, actor.modifiers) = (self.abilities, self.modifiers);
        actor.acceleration.0 = self.wind;
        State::new(actor)
    }
}

impl Profile {
    pub fn new(build: Build, tuning: &Tuning, timestep: Duration) -> Self {
        let rules = Rules::new(tuning, timestep);
        let buttons: Vec<_> = tuning.moves().buttons().take(u32::BITS as usize).collect();
        let gait = Gait::measure(&build, &rules, &buttons);
        Self { build, tuning: tuning.clone(), rules, buttons, gait, dt: timestep.as_secs_f32() }
    }

    /// A rollback library's tick may change by a nanosecond from one to the next.
    pub fn has_timestep(&self, timestep: Duration) -> bool {
        self.rules.timestep().abs_diff(timestep) < Duration::from_micros(1)
    }

    pub fn has_build(&self, build: &Build) -> bool {
        is_same(&self.build, build)
    }

    pub fn has_tuning(&self, tuning: &Tuning) -> bool {
        is_same(&self.tuning, tuning)
    }

    pub fn ticks_in(&self, seconds: f32) -> u32 {
        self.rules.ticks_in(seconds)
    }

    pub fn bit_of(&self, button: ActionButton) -> u32 {
        bit_of(&self.buttons, button)
    }

    /// Whether it has a jump left that needs nothing to jump from.
    pub fn has_air_jump(&self, state: &State) -> bool {
        state.actor.character_state().is_some_and(|own| own.air_jumps_used() < self.gait.air_jumps)
    }
}

/// A value with a NaN in it equals nothing, and must not get a new graph on each tick.
fn is_same<T: PartialEq + Debug>(known: &T, value: &T) -> bool {
    let has_nan = |one: &T| !one.eq(one);
    known == value || has_nan(known) && format!("{known:?}") == format!("{value:?}")
}

pub(super) fn bit_of(buttons: &[ActionButton], button: ActionButton) -> u32 {
    buttons.iter().position(|known| *known == button).map_or(0, |place| 1 << place)
}
