//! What a character remembers on its way.

use std::{mem::Discriminant, sync::Arc};

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use bevy_coyote::Intent;

use crate::{
    destination::Aim,
    graph::{Place, SpotId},
    trial::{pilot::Step, state::Input},
};

/// The state of a character that finds its own way. A [`Destination`](crate::Destination) adds it.
///
/// Add it alone to have the character's graph built, so that [`NavRoutes`](crate::NavRoutes) can answer
/// for it. Clone it to roll back a game. A scene does not keep it, and need not.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[component(on_remove = release_intent)]
#[doc(alias = "agent", alias = "NavigationAgent")]
#[doc(alias = "NavigationAgent2D", alias = "NavMeshAgent")]
pub struct Navigator {
    pub(crate) status: NavStatus,
    #[reflect(ignore)]
    pub(crate) memory: Memory,
}

/// How a [`Navigator`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum NavStatus {
    /// It has no destination.
    #[default]
    Idle,
    /// It knows no way yet, and its graph is not complete. It goes nearer where it can come back.
    Searching,
    /// It is on its way.
    Moving,
    /// It is on its way, but waits for a lift, or for something to pass. Or it is frozen, or carried.
    Waiting,
    /// It was thrown, or is in danger, and is getting to a safe place.
    Recovering,
    /// It is there. One that flees is far enough away, and one that wanders is resting.
    Arrived,
    /// No way was found, so it goes as near as is safe. One that flees is cornered.
    Unreachable,
    /// Its target has been despawned, or is at no finite place. It stays where it is.
    TargetLost,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// The id of its graph.
    pub graph: Option<u32>,
    pub plan: Plan,
    /// Whether something has changed since it made that plan.
    pub is_doubtful: bool,
    /// What it held in the last tick.
    pub input: Input,
    pub path: Vec<SpotId>,
    pub points: Vec<Vec2>,
    pub seconds: Option<f32>,
    /// Where it is going. This stays while a target is in the air.
    pub goal: Option<Place>,
    /// The tick at which the goal was last set.
    pub goal_tick: u32,
    /// What it was asked for in the last tick.
    pub order: Option<Request>,
    /// Where its way was first blocked, and for how many seconds it has waited since.
    pub blocked: Option<(Vec2, f32)>,
    /// The tick at which it last looked for a jump that is not in the graph.
    pub improvised_at: u32,
    /// The middle of where it wanders.
    pub home: Option<Vec2>,
}

/// A destination with no entity in it, so that a rollback need not map it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub kind: Discriminant<Aim>,
    pub place: Vec2,
    pub distance: f32,
}

/// Inputs that have been tried, and end somewhere safe.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub steps: Arc<[Step]>,
    /// How many have been played.
    pub done: usize,
    /// Whether it must be played to its end, and exactly.
    pub is_flight: bool,
    /// The place where it ends.
    pub end: Option<Place>,
}

/// Or the character would run on for ever.
fn release_intent(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let is_driving =
        world.get::<Navigator>(entity).is_some_and(|own| own.status != NavStatus::Idle);
    world
        .get_mut::<Intent>(entity)
        .filter(|_| is_driving)
        .iter_mut()
        .for_each(|intent| intent.clear());
}

impl Plan {
    pub fn rest(&self) -> &[Step] {
        &self.steps[self.done..]
    }

    /// Plays a step. With none left, nothing is pressed.
    pub fn advance(&mut self) -> Input {
        let input = self.rest().first().map(|step| step.input);
        self.done += usize::from(input.is_some());
        input.unwrap_or_default()
    }

    /// Where the character should be now.
    pub fn expected(&self) -> Option<Vec2> {
        Some(self.steps[self.done.checked_sub(1)?].position)
    }
}

impl Navigator {
    /// Whether it is searching, moving, waiting or has arrived, or why it cannot arrive.
    pub fn status(&self) -> NavStatus {
        self.status
    }

    /// The character's centre at each place that it means to pass, up to where it will stop.
    pub fn path(&self) -> &[Vec2] {
        &self.memory.points
    }

    /// Its centre after each of the next ticks, as far as it has decided them. That is a few steps,
    /// or a whole flight.
    pub fn trajectory(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.memory.plan.rest().iter().map(|step| step.position)
    }

    /// About how many seconds are left, if it knows a way to its destination.
    pub fn seconds_left(&self) -> Option<f32> {
        self.memory.seconds
    }
}
