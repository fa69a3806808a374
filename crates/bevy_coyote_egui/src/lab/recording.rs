//! The last ten seconds of one body, and of the solids around it.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_coyote::{
    Actor, ActorQuery, Outcome, PlacedZone, Rules, Simulation, Snapshot, Solids, Zones, prelude::*,
};

use super::{
    neighbours::{Neighbours, OtherRules, reuse},
    retry::{Mover, Movers},
    subject::{GameZones, surroundings, with_zones},
};
use crate::Lab;

const LENGTH: Duration = Duration::from_secs(10);
/// A world that keeps changing is copied no faster than this many solids a tick.
const COPIES_A_TICK: usize = 100;

#[derive(Default)]
pub(crate) struct Recording {
    pub frames: VecDeque<Frame>,
    /// How many there have ever been.
    pub count: u64,
    pub other_rules: OtherRules,
    /// It may be longer ago than the first frame.
    pub last_stood_at: Option<Vec2>,
    copies_allowed: usize,
}

/// One tick.
pub(crate) struct Frame {
    /// The body as `step` would have been given it.
    pub before: Actor,
    pub neighbours: Vec<Actor>,
    pub rules: Arc<Rules>,
    still: Arc<Solids>,
    pub moving: Snapshot,
    pub moving_zones: Vec<PlacedZone>,
    pub movers: Vec<Mover>,
    /// Whether its keys meant directions on the screen.
    pub is_by_screen: bool,
    pub position: Vec2,
    pub velocity: Vec2,
    pub is_grounded: bool,
    pub jumped: bool,
    pub dashed: bool,
    /// Whether any move announced itself.
    pub used_move: bool,
}

/// The bodies that are played again.
pub(crate) struct Take {
    pub body: Actor,
    pub neighbours: Vec<Actor>,
}

impl Frame {
    pub fn take(&self) -> Take {
        Take { body: self.before.clone(), neighbours: self.neighbours.clone() }
    }

    /// Where the body ended, in its own frame.
    pub fn own_position(&self) -> Vec2 {
        self.before.body.falls.to_body(self.position)
    }

    pub fn own_velocity(&self) -> Vec2 {
        self.before.body.falls.to_body(self.velocity)
    }

    pub fn landed(&self) -> bool {
        self.is_grounded && !self.before.grounded.is_grounded()
    }

    pub fn seconds(&self) -> f32 {
        self.rules.timestep().as_secs_f32()
    }
}

/// The world of one frame after another, with no more copying than is needed.
pub(crate) struct Stage {
    copy_of: Option<Arc<Solids>>,
    still_zones: Zones,
    world: Simulation,
}

impl Stage {
    pub fn new(rules: &Rules, zones: &Zones) -> Self {
        Self {
            copy_of: None,
            still_zones: zones.clone(),
            world: Simulation::of(rules.clone(), default(), zones.clone()),
        }
    }

    /// The solids have made that frame's move.
    pub fn set(&mut self, frame: &Frame, rules: &Rules) -> &Simulation {
        if !self.copy_of.as_ref().is_some_and(|still| Arc::ptr_eq(still, &frame.still)) {
            (self.copy_of, self.world.solids) =
                (Some(frame.still.clone()), Solids::clone(&frame.still));
        }
        if !frame.moving_zones.is_empty()
            || self.world.zones.iter().len() != self.still_zones.iter().len()
        {
            self.world.zones =
                with_zones(self.still_zones.clone(), frame.moving_zones.iter().cloned());
        }
        self.world.rules.clone_from(rules);
        self.world.restore(&frame.moving);
        &self.world
    }

    /// Gives a body the gravity that a zone has asked for. A frame is recorded just after that.
    pub fn turn(&mut self, frame: &Frame, rules: &Rules, body: &mut Actor) {
        if body.state.waiting_turn().is_some() {
            body.settle(rules, &self.set(frame, rules).solids);
        }
    }

    /// Takes a body and its neighbours through a frame.
    pub fn play(&mut self, frame: &Frame, rules: &Rules, take: &mut Take) -> Outcome {
        self.set(frame, rules);
        std::mem::swap(&mut self.world.actors, &mut take.neighbours);
        let outcome = self.world.step_with(&mut take.body);
        std::mem::swap(&mut self.world.actors, &mut take.neighbours);
        outcome
    }
}

pub(crate) fn begin_frame(
    mut lab: ResMut<Lab>,
    time: Res<Time>,
    solids: Res<Solids>,
    default_tuning: Res<DefaultTuning>,
    bodies: Query<(ActorQuery, Option<&Tuning>)>,
    (neighbours, zones): (Neighbours, GameZones),
    controls: Query<&PlayerControls>,
) {
    let Some((body, own_tuning)) = lab.body.and_then(|body| bodies.get(body).ok()) else { return };
    let (before, tuning, tick) =
        (body.to_actor(), own_tuning.unwrap_or(&default_tuning), time.delta());
    let Recording { frames, count, other_rules, copies_allowed, .. } = &mut lab.recording;

    let last = frames.back();
    let rules = reuse(last.map(|last| &last.rules), tuning, tick);
    let neighbours = neighbours.of(&before, tuning);
    other_rules.update(&neighbours, tick, |entity| {
        bodies.get(entity).ok()?.1.or(own_tuning.and(Some(&default_tuning.0)))
    });
    *copies_allowed = (*copies_allowed + COPIES_A_TICK).min(16 * solids.len());
    let still = match last.map(|last| &last.still) {
        Some(still) if still.revision() == solids.revision() || *copies_allowed < solids.len() => {
            still.clone()
        }
        _ => {
            *copies_allowed = copies_allowed.saturating_sub(solids.len());
            Arc::new(solids.clone())
        }
    };
    frames.push_back(Frame {
        rules,
        still,
        neighbours: other_rules.give_to(neighbours),
        moving: Snapshot::of_solids(&solids, surroundings(before.position.0, tuning)),
        moving_zones: zones.moving_around(surroundings(before.position.0, tuning), &before.body),
        movers: Vec::new(),
        is_by_screen: before
            .entity()
            .and_then(|body| controls.get(body).ok())
            .is_some_and(|controls| !controls.is_body_relative),
        position: before.position.0,
        velocity: before.velocity.0,
        is_grounded: before.grounded.is_grounded(),
        jumped: false,
        dashed: false,
        used_move: false,
        before,
    });
    *count += 1;
    let most = LENGTH.div_duration_f64(tick.max(Duration::from_millis(1))).ceil() as usize;
    frames.drain(..frames.len().saturating_sub(most));
}

pub(crate) fn end_frame(
    mut lab: ResMut<Lab>,
    bodies: Query<(&Position, &Velocity, &Grounded)>,
    movers: Movers,
    mut jumps: MessageReader<Jumped>,
    mut dashes: MessageReader<Dashed>,
    mut moves: MessageReader<MoveUsed>,
) {
    let Lab { body, recording, .. } = &mut *lab;
    let jumped = jumps.read().filter(|jump| Some(jump.entity) == *body).count() > 0;
    let dashed = dashes.read().filter(|dash| Some(dash.entity) == *body).count() > 0;
    let used_move = moves.read().filter(|used| Some(used.entity) == *body).count() > 0;
    if let Some((position, velocity, grounded)) = body.and_then(|body| bodies.get(body).ok())
        && let Some(frame) = recording.frames.back_mut()
    {
        (frame.position, frame.velocity, frame.is_grounded) =
            (position.0, velocity.0, grounded.is_grounded());
        (frame.jumped, frame.dashed, frame.used_move) = (jumped, dashed, used_move);
        frame.movers = movers.within(surroundings(position.0, frame.rules.tuning()));
        if frame.is_grounded {
            recording.last_stood_at = Some(position.0);
        }
    }
}
