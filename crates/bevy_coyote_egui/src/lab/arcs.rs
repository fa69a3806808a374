//! The jumps that a character could make from where it stands.

use bevy::prelude::*;
use bevy_coyote::{
    Actor, Rules, Simulation, Snapshot, Solids, Zones, moves::ActiveMove, prelude::*,
};

use super::{design::top_speed, subject::surroundings};

/// With no gravity, a jump would never end.
const LONGEST: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jump {
    Tap,
    Full,
    Running,
    /// A running jump, with the preview of the move that has this name.
    Move(&'static str),
    /// A running jump under the other side of the A/B switch.
    OtherSide,
}

pub(crate) struct Flight {
    pub jump: Jump,
    /// The gravity that it starts under.
    pub falls: CardinalDir,
    pub start: Vec2,
    pub path: Vec<Vec2>,
    pub end: End,
    /// The first thing that it ran into.
    pub cut_by: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Landed,
    Hazard,
    Water,
    Never,
}

impl Flight {
    pub fn apex(&self) -> Vec2 {
        self.path.iter().fold(self.start, |apex, &point| {
            if self.seen(point).y > self.seen(apex).y { point } else { apex }
        })
    }

    /// How far across and how far up from the start a point is.
    pub fn seen(&self, point: Vec2) -> Vec2 {
        self.falls.to_body(point - self.start)
    }

    pub fn last(&self) -> Vec2 {
        self.path.last().copied().unwrap_or(self.start)
    }
}

#[derive(Default)]
pub(crate) struct Arcs {
    pub flights: Vec<Flight>,
    /// The character as it last stood.
    pub anchor: Option<Actor>,
    /// A copy of the game's, in which shuttles and crates can be run on.
    world: Option<Simulation>,
}

impl Arcs {
    pub fn running(&self) -> Option<&Flight> {
        self.flights.iter().find(|flight| flight.jump == Jump::Running)
    }

    pub fn predict(
        &mut self,
        (actor, neighbours): (&Actor, &[Actor]),
        (rules, other_side): (&Rules, Option<&Tuning>),
        live: &Solids,
        zones: Zones,
    ) {
        // A floor that moves will not be there when the jump that left it is over.
        let is_stale = |anchor: &Actor| anchor.grounded.velocity() != Vec2::ZERO;
        if actor.grounded.is_grounded() || self.anchor.as_ref().is_some_and(is_stale) {
            self.anchor = Some(actor.clone()).filter(|actor| actor.grounded.is_grounded());
        }
        self.flights.clear();
        let Some(anchor) = self.anchor.as_ref().filter(|actor| actor.character_state().is_some())
        else {
            return;
        };
        self.world.take_if(|copy| copy.solids.revision() != live.revision());
        let world = self
            .world
            .get_or_insert_with(|| Simulation::of(rules.clone(), live.clone(), default()));
        world.rules = rules.clone();
        let now = Snapshot::of_solids(live, surroundings(anchor.position.0, rules.tuning()));
        let reset = |world: &mut Simulation| {
            world.restore(&now);
            world.zones.clone_from(&zones);
            world.actors.extend_from_slice(neighbours);
        };
        for jump in [Jump::Tap, Jump::Full, Jump::Running] {
            reset(world);
            self.flights.push(fly(anchor.clone(), jump, None, world));
        }
        for active in world.moves_of(anchor).iter().filter(|active| has_preview(active)) {
            reset(world);
            let flight = fly(anchor.clone(), Jump::Move(active.name), Some(active), world);
            if self.flights.iter().all(|other| other.path != flight.path) {
                self.flights.push(flight);
            }
        }
        if let Some(tuning) = other_side {
            reset(world);
            world.rules = Rules::new(tuning, rules.timestep());
            self.flights.push(fly(anchor.clone(), Jump::OtherSide, None, world));
        }
    }
}

/// Most moves press nothing, and flying their arcs in each frame would be wasted.
fn has_preview(active: &ActiveMove) -> bool {
    let mut intent = Intent::default();
    let moments = (0..=(30.0 * LONGEST) as u16).map(|step| Some(f32::from(step) / 30.0));
    [None].into_iter().chain(moments).any(|since_apex| {
        active.preview(since_apex, &mut intent);
        intent != Intent::default()
    })
}

/// Each jump steers the way that the character faces. Only the running ones start at speed.
pub(crate) fn fly(
    mut actor: Actor,
    jump: Jump,
    with: Option<&ActiveMove>,
    world: &mut Simulation,
) -> Flight {
    let is_running = !matches!(jump, Jump::Tap | Jump::Full);
    let speed = if is_running { top_speed(&actor, with, &world.rules) } else { 0.0 };
    let mut falls = actor.body.falls;
    actor.velocity.0 = falls.to_world(falls.to_body(actor.velocity.0).with_x(speed));
    (actor.intent, actor.is_frozen, actor.contacts) = (Intent::default(), false, Some(default()));
    actor.intent.set_movement(vec2(actor.facing.sign(), 0.0));
    actor.intent.set_jump(true);

    let mut flight = Flight {
        jump,
        falls,
        start: actor.position.0,
        path: Vec::new(),
        end: End::Never,
        cut_by: None,
    };
    let (mut apex_tick, dt) = (None, world.rules.timestep().as_secs_f32());
    for tick in 0..world.rules.ticks_in(LONGEST) {
        if let Some(active) = with {
            active.preview(apex_tick.map(|apex| (tick - apex) as f32 * dt), &mut actor.intent);
        }
        let outcome = world.tick_with(&mut actor);
        flight.path.push(actor.position.0);
        flight.cut_by = flight.cut_by.or_else(|| barrier(&actor));
        let is_swimming = actor.movement_state() == Some(MovementState::Swim);
        flight.end = match () {
            () if outcome.touched().iter().any(|touch| touch.zone == Zone::Hazard) => End::Hazard,
            () if actor.grounded.is_grounded() => End::Landed,
            () if is_swimming && apex_tick.is_some() => End::Water,
            () => End::Never,
        };
        if flight.end != End::Never {
            break;
        }
        let rise = actor.body.falls.to_body(actor.velocity.0).y;
        apex_tick = apex_tick.or((rise <= 0.0).then_some(tick + 1));
        // Under a new gravity, a player goes on holding the same keys.
        let next = actor.state.waiting_turn().unwrap_or(actor.body.falls);
        actor.intent.turn(std::mem::replace(&mut falls, next), next);
        if jump == Jump::Tap {
            actor.intent.set_jump(false);
        }
    }
    flight
}

fn barrier(actor: &Actor) -> Option<&'static str> {
    actor.contacts.as_ref()?.iter().find_map(|contact| {
        match actor.body.falls.to_body(contact.normal) {
            Vec2 { y, .. } if y < -0.5 => Some("a ceiling"),
            Vec2 { x, .. } if x * actor.facing.sign() < -0.9 => Some("a wall"),
            _ => None,
        }
    })
}
