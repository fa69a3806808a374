//! What bodies remember between ticks, beyond their four public components.

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::{
    body::{Body, Grounded, events::TickEvents, launch::Launch, ride::Ride},
    geometry::cardinal::CardinalDir,
    tuning::rules::Rules,
};

/// What a [`Body`](crate::Body) remembers between ticks. Clone it to save or roll back a game.
#[derive(Component, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component, Default)]
pub struct BodyState {
    /// The way that the body fell in the last tick. All else here is in that frame.
    #[reflect(default)]
    pub(crate) falls: Option<CardinalDir>,
    #[reflect(default)]
    pub(crate) waiting_turn: Option<CardinalDir>,
    /// Counts down from when the body is put somewhere. It is 1 after that tick's move.
    #[reflect(default)]
    pub(crate) newly_placed: u8,
    /// The velocity kept from the last floor. Steering in the air is relative to it.
    pub(crate) momentum: Vec2,
    /// The sideways speed that the last tick left. Any other is the game's doing.
    pub(crate) last_speed: f32,
    /// The size that the last tick left. Any other is the game's doing.
    pub(crate) size: Vec2,
    pub(crate) ride: Option<Ride>,
    pub(crate) trap: Trap,
    /// Whether a character is against an upright wall on its left, and on its right.
    pub(crate) walls: [bool; 2],
    /// Whether a move flies it, so that it may be nudged round the corner of a wall too.
    pub(crate) is_steered: bool,
    /// The largest nudge round a corner.
    pub(crate) corner_nudge: f32,
    /// Whether what it holds on to carries it, at `momentum`.
    pub(crate) is_towed: bool,
    pub(crate) launch: Option<Launch>,
    /// Falling through the one-way that it stood on.
    pub(crate) is_dropping: bool,
    /// Past the top of that one-way, and not yet out of it.
    pub(crate) has_dropped: bool,
    /// Its carrier at the last tick, and where that was.
    pub(crate) carrier_at: Option<(Entity, Vec2)>,
    /// Tells one time of being carried from the next.
    #[reflect(default)]
    pub(crate) pick_ups: u8,
    /// What carries it, or has let go of it. The two pass through each other until they are apart.
    #[reflect(default)]
    pub(crate) last_carrier: Option<Entity>,
    pub(crate) has_been_non_finite: bool,
    pub(crate) events: TickEvents,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Trap {
    #[default]
    Free,
    /// Inside a solid, with no way out near enough.
    Stuck,
    /// Squeezed along this axis (0 is x), and free to move along the other.
    Crushed(usize),
}

impl MapEntities for BodyState {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.last_carrier.map_entities(mapper);
        if let Some((carrier, _)) = &mut self.carrier_at {
            carrier.map_entities(mapper);
        }
    }
}

/// One copy of memory. The derived one goes field by field, and a search makes millions.
impl Clone for BodyState {
    #[inline]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl BodyState {
    /// Whether the body is inside a solid with no way out near enough.
    pub fn is_stuck(&self) -> bool {
        self.trap == Trap::Stuck
    }

    /// Whether a moving solid has squeezed the body, and still overlaps it.
    pub fn is_crushed(&self) -> bool {
        matches!(self.trap, Trap::Crushed(_))
    }

    /// Whether a character is against an upright wall. It is known only while a move that
    /// [feels walls](crate::moves::Move::FEELS_WALLS) is on.
    #[doc(alias = "is_on_wall")]
    pub fn is_against_wall(&self) -> bool {
        self.walls != [false; 2]
    }

    /// Whether a [`Launch`] waits for the next tick.
    pub fn is_about_to_launch(&self) -> bool {
        self.launch.is_some()
    }

    /// Throws the body at the next `Jump` stage, as queueing the [`Launch`] does.
    pub fn launch(&mut self, launch: Launch) {
        self.launch = Some(launch);
    }

    /// The way that the body has been asked to fall, if it has yet to turn. It does so at the start
    /// of the first tick in which it has room.
    pub fn waiting_turn(&self) -> Option<CardinalDir> {
        self.waiting_turn
    }

    /// Drops a [turn that waits](Self::waiting_turn).
    pub fn cancel_turn(&mut self) {
        self.waiting_turn = None;
    }

    /// About how fast a [`Launch`] that waits will throw the body, under this gravity. With none,
    /// that is zero.
    pub fn launch_speed(&self, gravity: f32) -> f32 {
        self.launch.map_or(0.0, |launch| launch.speed(gravity))
    }

    /// Forgets all that would move the body.
    pub(crate) fn stop(&mut self) {
        (self.momentum, self.launch, self.waiting_turn) = (Vec2::ZERO, None, None);
    }

    /// The way that the body really falls, whatever the game has written since the last tick.
    #[inline]
    pub(crate) fn frame(&self, body: &Body) -> CardinalDir {
        self.falls.unwrap_or(body.falls)
    }

    /// Whether the body has to be looked at for a turn.
    #[inline]
    pub(crate) fn may_turn(&self, body: &Body) -> bool {
        self.falls != Some(body.falls) || self.waiting_turn.is_some()
    }

    /// Whether there is a wall to the left, for a negative `side`, or to the right, for a positive
    /// one.
    pub(crate) fn has_wall(&self, side: f32) -> bool {
        side != 0.0 && self.walls[usize::from(side > 0.0)]
    }

    /// The part of a solid's sideways speed that the body has kept from its last floor.
    pub(crate) fn shared_speed(&self, solid_speed: f32) -> f32 {
        solid_speed.clamp(self.momentum.x.min(0.0), self.momentum.x.max(0.0))
    }

    /// Puts a body in the air, with its share of the floor's velocity.
    pub(crate) fn leave_floor(
        &mut self,
        grounded: &mut Grounded,
        velocity: &mut Vec2,
        rules: &Rules,
    ) {
        if let Some(floor) = grounded.0.take() {
            self.momentum = floor.velocity * rules.tuning.ground.keep_velocity;
            self.ride = None;
            *velocity += self.momentum;
        }
    }
}
