//! One moment of one attempt, and the buttons that lead to the next.

use bevy::prelude::*;
use bevy_coyote::{Actor, CardinalDir, CharacterState, Intent, TickEvents};

use crate::{
    hints::{Buttons, Hints, JUMP},
    trail::Mark,
};

const NEVER: u32 = u32::MAX;

/// What is held for a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub x: i8,
    pub y: i8,
    pub jump: bool,
    /// The other buttons.
    pub buttons: u16,
    /// Whether the press is a [burst](bevy_coyote::moves::Trial::Burst).
    pub is_burst: bool,
}

impl Input {
    pub fn apply(self, intent: &mut Intent, buttons: &Buttons) {
        intent.set_movement(vec2(self.x.into(), self.y.into()));
        for (bit, button) in buttons.iter() {
            intent.set_button(button, self.all_buttons() & bit != 0);
        }
    }

    /// The input that gives this intent, with any tilt taken as full.
    pub fn of(intent: &Intent, buttons: &Buttons) -> Self {
        let held = buttons.iter().filter(|(_, button)| intent.held(*button));
        let held = held.fold(0, |all, (bit, _)| all | bit);
        let [x, y] =
            intent.movement().to_array().map(|tilt| i8::from(tilt > 0.0) - i8::from(tilt < 0.0));
        Self { x, y, jump: held & JUMP != 0, buttons: held & !JUMP, is_burst: false }
    }

    pub fn all_buttons(self) -> u16 {
        self.buttons | if self.jump { JUMP } else { 0 }
    }

    /// The other buttons that are held because holding them does something.
    pub fn holds(self) -> u16 {
        if self.is_burst { 0 } else { self.buttons }
    }
}

#[derive(Clone)]
pub(crate) struct State {
    pub actor: Actor,
    pub tick: u32,
    /// For how many ticks each shuttle that needs a rider has run.
    pub clocks: Vec<u32>,
    /// Of the last tick.
    pub input: Input,
    pub mark: Mark,
    /// Ticks, with extra for each press, so that the routes that are found are plain ones.
    pub cost: u32,
    /// These two tell which presses are worth trying. The simulation has the say on what they do.
    pub since_floor: u32,
    pub hints: Hints,
    /// Whether its last input led to another gravity.
    pub has_turned: bool,
    /// In a game, the things that it has touched, as an index into [`Labels`](crate::labels::Labels).
    pub label: u32,
    /// In a game, the last room that it was in.
    pub room: Option<Rect>,
    /// For the pass that it is in: the spot that it set out from, or how far along a path it is.
    pub tag: u32,
}

impl State {
    pub fn new(actor: Actor, hints: Hints, clocks: Vec<u32>) -> Self {
        let since_floor = if actor.grounded.is_grounded() { 0 } else { NEVER };
        Self {
            actor,
            tick: 0,
            clocks,
            input: default(),
            mark: Mark::START,
            cost: 0,
            since_floor,
            hints,
            has_turned: false,
            label: 0,
            room: None,
            tag: 0,
        }
    }

    pub fn note_tick(&mut self, input: Input, events: &TickEvents) {
        let is_new_hold = input.holds() & !self.input.holds() != 0;
        let presses = u32::from(events.jumped.is_some() || has_burst(events) || is_new_hold);
        self.cost += 1 + 8 * presses + u32::from(input.x != self.input.x);
        (self.tick, self.input) = (self.tick + 1, input);
        self.since_floor = match self.actor.grounded.is_grounded() {
            true => 0,
            false if events.jumped.is_some() => NEVER,
            false => self.since_floor.saturating_add(1),
        };
    }

    /// On a floor or a ladder, or anywhere else that a player can stop and take aim.
    pub fn is_supported(&self) -> bool {
        self.actor.grounded.is_grounded() || self.is_holding_on()
    }

    pub fn is_holding_on(&self) -> bool {
        self.hints.is_resting
            || self.actor.character_state().is_some_and(CharacterState::is_holding_on)
    }

    pub fn falls(&self) -> CardinalDir {
        self.actor.body.falls
    }

    /// In the character's own frame, as the next two are.
    pub fn position(&self) -> Vec2 {
        self.falls().to_body(self.actor.position.0)
    }

    pub fn velocity(&self) -> Vec2 {
        self.falls().to_body(self.actor.velocity.0)
    }

    pub fn floor_velocity(&self) -> Vec2 {
        self.falls().to_body(self.actor.grounded.velocity())
    }

    /// In the world's frame.
    pub fn bounds(&self) -> Rect {
        bounds_of(&self.actor)
    }
}

pub(crate) fn bounds_of(actor: &Actor) -> Rect {
    let (centre, half) = (actor.position.0, 0.5 * actor.body.world_size());
    Rect { min: centre - half, max: centre + half }
}

/// Whether a move has said that it started.
pub(crate) fn has_burst(events: &TickEvents) -> bool {
    events.dashed.is_some() || events.moves_used().next().is_some()
}

/// Rounds down. Unlike `floor`, it calls no function on a plain x86-64.
#[inline]
pub(crate) fn cell_of(point: Vec2) -> IVec2 {
    let near = point.as_ivec2();
    near.saturating_sub(IVec2::from(near.as_vec2().cmpgt(point)))
}

/// How far apart two boxes are on each axis.
pub(crate) fn gap(a: Rect, b: Rect) -> Vec2 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO)
}
