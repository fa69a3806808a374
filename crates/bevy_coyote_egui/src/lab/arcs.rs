//! The jumps that a character could make from where it stands.

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, Solids, ZoneTouch, Zones, prelude::*, step};

use super::{design::top_speed, subject::surroundings};

/// With no gravity, a jump would never end.
const LONGEST: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jump {
    Tap,
    Full,
    Running,
}

pub(crate) struct Flight {
    pub jump: Jump,
    pub start: Vec2,
    pub path: Vec<Vec2>,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Landed,
    Hazard,
    Never,
}

impl Flight {
    pub fn apex(&self) -> Vec2 {
        self.path
            .iter()
            .fold(self.start, |apex, &point| if point.y > apex.y { point } else { apex })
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
    /// A copy of the game's, in which shuttles can be run on.
    solids: Option<Solids>,
}

impl Arcs {
    pub fn predict(&mut self, actor: &Actor, rules: &Rules, live: &Solids, zones: &Zones) {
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
        self.solids.take_if(|copy| copy.revision() != live.revision());
        let solids = self.solids.get_or_insert_with(|| live.clone());
        let moving = live.moving_in(surroundings(anchor.position.0, rules.tuning()));
        for jump in [Jump::Tap, Jump::Full, Jump::Running] {
            solids.set_moving(&moving);
            self.flights.push(fly(anchor.clone(), jump, rules, solids, zones));
        }
    }
}

/// Each jump steers the way that the character faces. Only the running one starts at speed.
pub(crate) fn fly(
    mut actor: Actor,
    jump: Jump,
    rules: &Rules,
    solids: &mut Solids,
    zones: &Zones,
) -> Flight {
    actor.velocity.x = if jump == Jump::Running { top_speed(&actor, rules) } else { 0.0 };
    (actor.intent, actor.is_frozen, actor.contacts) = (Intent::default(), false, None);
    actor.intent.set_movement(vec2(actor.facing.sign(), 0.0));
    actor.intent.set_jump(true);

    let mut flight = Flight { jump, start: actor.position.0, path: Vec::new(), end: End::Never };
    while flight.end == End::Never && flight.path.len() < rules.ticks_in(LONGEST) as usize {
        solids.advance(rules.timestep());
        step(&mut actor, rules, solids);
        if actor.grounded.is_grounded() {
            flight.end = End::Landed;
        }
        zones.sense(&mut actor, |ZoneTouch { zone, .. }| {
            if zone == Zone::Hazard {
                flight.end = End::Hazard;
            }
        });
        flight.path.push(actor.position.0);
        actor.intent.set_jump(jump != Jump::Tap);
    }
    flight
}
