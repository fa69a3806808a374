//! A character, what it remembers, and what an animation needs to know of it.

use bevy::prelude::*;

use crate::{
    Grounded, Intent, Velocity,
    moves::{crouch::Crouch, ledge_grab::Grip},
};

/// Marks a [`Body`](crate::Body) that runs and jumps as its [`Intent`] asks. With no `Body`, it
/// does nothing.
///
/// ```
/// # use bevy_coyote::prelude::*;
/// let player = (Character, Body::new(24.0, 32.0), PlayerControls::default());
/// let enemy_for_an_ai = (Character, Body::new(24.0, 16.0));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Intent, CharacterState, Facing, MovementState)]
pub struct Character;

/// The way that a [`Character`] last steered. A dash with no direction goes this way. The game may
/// write it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default)]
pub enum Facing {
    /// Towards negative x.
    Left,
    /// Towards positive x.
    #[default]
    Right,
}

impl Facing {
    /// -1 for left, and 1 for right.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub(crate) fn turn_to(&mut self, x: f32) {
        if x != 0.0 {
            *self = if x < 0.0 { Self::Left } else { Self::Right };
        }
    }
}

/// What a [`Character`] is doing, for choosing an animation. It is marked as changed only when it
/// changes. For the pace of a run, read [`Velocity`], which is relative to the floor.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum MovementState {
    /// Standing still on its floor.
    #[default]
    Idle,
    /// Moving along its floor.
    Run,
    /// Moving along its floor, against the input.
    Skid,
    /// In the air, going up.
    Rise,
    /// In the air, going down.
    Fall,
    /// Sliding down a wall.
    WallSlide,
    /// Dashing.
    Dash,
    /// Crouched, moving or not.
    Crouch,
    /// On a ladder, or climbing up from a ledge.
    Climb,
    /// Hanging from a ledge.
    Hang,
}

impl MovementState {
    /// Its name in lower case, such as `wall_slide`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Skid => "skid",
            Self::Rise => "rise",
            Self::Fall => "fall",
            Self::WallSlide => "wall_slide",
            Self::Dash => "dash",
            Self::Crouch => "crouch",
            Self::Climb => "climb",
            Self::Hang => "hang",
        }
    }
}

/// What a [`Character`] remembers between ticks. Clone it to save or roll back a game.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct CharacterState {
    /// The direction that this tick obeys, after auto-run and locks.
    pub(crate) input: Vec2,
    pub(crate) action: Action,
    pub(crate) jump: JumpPhase,
    pub(crate) crouch: Option<Crouch>,
    pub(crate) is_wall_sliding: bool,
    pub(crate) is_fast_falling: bool,
    /// Has jumped off the ladder that it is still in front of, with up held since.
    pub(crate) has_left_ladder: bool,

    /// Since it stood on a floor, unless it has jumped since.
    pub(crate) since_floor: Stopwatch,
    /// Since it was against a wall in the air, unless it has jumped since.
    pub(crate) since_wall: Stopwatch,
    /// The side that that wall was on: -1 or 1.
    pub(crate) wall_side: f32,
    /// The share of that wall's velocity that a slide or a jump gets.
    pub(crate) wall_velocity: Vec2,
    /// Since a press that has not yet led to a jump.
    pub(crate) since_jump_press: Stopwatch,
    pub(crate) since_dash_press: Stopwatch,
    pub(crate) since_dash: Stopwatch,
    pub(crate) since_launch: Stopwatch,

    pub(crate) air_jumps_used: u32,
    pub(crate) dashes_used: u32,
    /// The ticks left, with this one, in which the run input does nothing.
    pub(crate) steering_lock: u32,
    /// The ticks left, with this one, in which no input does anything.
    pub(crate) control_lock: u32,
}

/// A move that sets the velocity by itself, in place of friction and gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) enum Action {
    #[default]
    None,
    Dash {
        direction: Vec2,
        ticks: u32,
    },
    Ladder,
    Ledge(Grip),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) enum JumpPhase {
    #[default]
    None,
    /// Not yet past its apex, with the button down since the launch, `ticks` ago.
    Held { launch_speed: f32, ticks: u32 },
    /// Still rising, with the button up.
    Released,
}

/// Ticks since something happened. Counting up lets a changed window apply in mid-air.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Stopwatch(u32);

impl Stopwatch {
    pub const NOW: Self = Self(0);
    pub const NEVER: Self = Self(u32::MAX);

    pub fn tick(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    pub fn is_within(self, ticks: u32) -> bool {
        self.0 <= ticks && self != Self::NEVER
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self::NEVER
    }
}

impl CharacterState {
    /// How many air jumps it has made since it last landed or was refilled.
    pub fn air_jumps_used(&self) -> u32 {
        self.air_jumps_used
    }

    /// How many dashes it has made since it last landed or was refilled.
    pub fn dashes_used(&self) -> u32 {
        self.dashes_used
    }

    /// Gives back its air jumps and dashes, as a pickup might.
    pub fn refill(&mut self) {
        (self.air_jumps_used, self.dashes_used) = (0, 0);
    }

    /// Whether a [`Launch`](crate::Launch) has taken control away.
    pub fn is_locked(&self) -> bool {
        self.control_lock > 0
    }

    pub(crate) fn is_acting(&self) -> bool {
        !matches!(self.action, Action::None)
    }

    pub(crate) fn is_holding_on(&self) -> bool {
        matches!(self.action, Action::Ladder | Action::Ledge(_))
    }

    pub(crate) fn is_dashing(&self) -> bool {
        matches!(self.action, Action::Dash { .. })
    }

    /// Starts an action or ends one. No jump, and no grace for one, outlives that.
    pub(crate) fn switch_to(&mut self, action: Action) {
        (self.action, self.jump, self.steering_lock) = (action, JumpPhase::None, 0);
        (self.since_floor, self.since_wall) = (Stopwatch::NEVER, Stopwatch::NEVER);
    }

    /// Ends whatever it was doing or about to do, as the game takes hold of it.
    pub(crate) fn interrupt(&mut self) {
        self.switch_to(Action::None);
        (self.since_jump_press, self.since_dash_press) = (Stopwatch::NEVER, Stopwatch::NEVER);
        (self.is_wall_sliding, self.is_fast_falling) = (false, false);
    }

    pub(crate) fn movement_state(&self, velocity: Vec2, grounded: &Grounded) -> MovementState {
        match self.action {
            Action::Dash { .. } => MovementState::Dash,
            Action::Ledge(grip) if grip.is_hanging() => MovementState::Hang,
            Action::Ledge(_) | Action::Ladder => MovementState::Climb,
            Action::None if self.crouch.is_some() => MovementState::Crouch,
            Action::None => match (grounded.is_grounded(), velocity) {
                (true, Vec2 { x: 0.0, .. }) => MovementState::Idle,
                (true, Vec2 { x, .. }) if x * self.input.x < 0.0 => MovementState::Skid,
                (true, _) => MovementState::Run,
                (false, Vec2 { y, .. }) if y > 0.0 => MovementState::Rise,
                (false, _) if self.is_wall_sliding => MovementState::WallSlide,
                (false, _) => MovementState::Fall,
            },
        }
    }
}

pub(crate) fn update_movement_states(
    mut characters: Query<(&mut MovementState, &CharacterState, &Velocity, &Grounded)>,
) {
    for (mut state, character, velocity, grounded) in &mut characters {
        state.set_if_neq(character.movement_state(velocity.0, grounded));
    }
}
