//! One moment of one attempt, and the buttons that lead to the next.

use bevy::prelude::*;
use bevy_coyote::{Actor, Intent, MovementState, TickEvents};

use crate::trail::Mark;

const NEVER: u32 = u32::MAX;

/// What is held for a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub x: i8,
    pub y: i8,
    pub jump: bool,
    pub dash: bool,
}

impl Input {
    pub fn apply(self, intent: &mut Intent) {
        intent.set_movement(vec2(self.x.into(), self.y.into()));
        intent.set_jump(self.jump);
        intent.set_dash(self.dash);
    }
}

#[derive(Clone)]
pub(crate) struct State {
    pub actor: Actor,
    pub tick: u32,
    /// Of the last tick.
    pub input: Input,
    pub mark: Mark,
    /// Ticks, with extra for each press, so that the routes that are found are plain ones.
    pub cost: u32,
    /// These three tell which presses are worth trying. `step` has the say on what they do.
    pub since_floor: u32,
    pub since_wall: u32,
    pub since_dash: u32,
    pub movement: MovementState,
}

impl State {
    pub fn new(actor: Actor) -> Self {
        let since_floor = if actor.grounded.is_grounded() { 0 } else { NEVER };
        let movement = actor.movement_state().unwrap_or_default();
        Self {
            actor,
            movement,
            tick: 0,
            input: default(),
            mark: Mark::START,
            cost: 0,
            since_floor,
            since_wall: NEVER,
            since_dash: NEVER,
        }
    }

    pub fn note_tick(&mut self, input: Input, events: &TickEvents) {
        let presses = u32::from(events.jumped.is_some() || events.dashed.is_some());
        self.cost += 1 + 8 * presses + u32::from(input.x != self.input.x);
        (self.tick, self.input) = (self.tick + 1, input);
        let count = |ticks: u32, is_now: bool| match is_now {
            true => 0,
            false if events.jumped.is_some() => NEVER,
            false => ticks.saturating_add(1),
        };
        let is_grounded = self.actor.grounded.is_grounded();
        self.since_floor = count(self.since_floor, is_grounded);
        self.since_wall =
            count(self.since_wall, !is_grounded && self.actor.state.is_against_wall());
        self.movement = self.actor.movement_state().unwrap_or_default();
        let is_dashing = self.movement == MovementState::Dash;
        self.since_dash = if is_dashing { 0 } else { self.since_dash.saturating_add(1) };
    }

    pub fn is_blocked(&self) -> bool {
        self.input.x != 0 && self.actor.velocity.x == 0.0 && self.actor.grounded.is_grounded()
    }

    /// On a floor, a ladder or a ledge, where a player can stop and take aim.
    pub fn is_supported(&self) -> bool {
        self.actor.grounded.is_grounded() || self.is_holding_on()
    }

    pub fn is_holding_on(&self) -> bool {
        matches!(self.movement, MovementState::Climb | MovementState::Hang)
    }

    pub fn bounds(&self) -> Rect {
        let (centre, half) = (self.actor.position.0, 0.5 * self.actor.body.size);
        Rect { min: centre - half, max: centre + half }
    }
}

/// How far apart two boxes are on each axis.
pub(crate) fn gap(a: Rect, b: Rect) -> Vec2 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO)
}
