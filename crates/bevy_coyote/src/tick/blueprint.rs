//! A level as it is before any play, for tools.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    body::Body,
    sense::caveat::Caveat,
    tick::{actor::Actor, simulation::Simulation},
    tuning::rules::Rules,
};

/// Makes the whole level that is under this entity, as it starts: with every room, and with nothing
/// taken or opened. The panel's reach check uses it, and so gives the answer of `coyote check`.
///
/// A spawned level or world has one, if it has a spawn. Two are equal if one is a clone of the other.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::*};
///
/// let blueprint = LevelBlueprint::new(|rules, body| {
///     let mut simulation = Simulation::new(rules);
///     simulation.solids.add(Solid::rectangle(800.0, 32.0), vec2(0.0, -16.0)).unwrap();
///     LevelStart::new(simulation, Actor::character(body, vec2(0.0, 16.0)))
/// });
/// ```
#[derive(Component, Clone)]
#[require(Transform)]
pub struct LevelBlueprint(Arc<dyn Fn(Rules, Body) -> LevelStart + Send + Sync>);

/// What a [`LevelBlueprint`] makes. Its places are measured from the blueprint's entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelStart {
    /// The solids, zones and rooms, before any tick.
    pub simulation: Simulation,
    /// The character at its spawn, with the moves that it has there.
    pub actor: Actor,
    /// Whether doors, ways, unlocks or coming back to a checkpoint can be part of a route.
    pub has_progress: bool,
    /// The box and the name of each zone and door that has a name.
    pub names: Vec<(Rect, String)>,
    /// The box and the name of each room, if there are several.
    pub room_names: Vec<(Rect, String)>,
    /// What the simulation leaves out, or may have wrong.
    pub caveats: Vec<Caveat>,
}

impl LevelBlueprint {
    /// From a function that makes the level for a character with these rules and this body.
    pub fn new(make: impl Fn(Rules, Body) -> LevelStart + Send + Sync + 'static) -> Self {
        Self(Arc::new(make))
    }

    /// Calls that function. For a large world, do so on another thread.
    pub fn build(&self, rules: Rules, body: Body) -> LevelStart {
        self.0(rules, body)
    }
}

impl PartialEq for LevelBlueprint {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for LevelBlueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LevelBlueprint").finish_non_exhaustive()
    }
}

impl LevelStart {
    /// A plain course, with no names or caveats.
    pub fn new(simulation: Simulation, actor: Actor) -> Self {
        let (has_progress, names, room_names, caveats) = default();
        Self { simulation, actor, has_progress, names, room_names, caveats }
    }
}
