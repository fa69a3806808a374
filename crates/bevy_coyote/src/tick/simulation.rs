//! The whole tick, with no `World`.

pub(crate) mod interact;
mod together;

use std::mem::take;

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    body::events::TickEvents,
    character::{
        dispatch::Call,
        hints::{ActiveMove, SearchHints},
    },
    sense::{
        placed_zone::PlacedZone,
        zone::Zone,
        zones::{ZoneTouch, Zones},
    },
    solid::{
        index::{PlacedSolid, Solids},
        placed::Placed,
        turning::Turning,
    },
    tick::{
        actor::Actor,
        simulation::{
            interact::{Catalogue, UsedThings},
            together::{Caches, Roll, step_together},
        },
        step,
    },
    tuning::rules::Rules,
};

/// Solids, zones, rules and any number of actors, advanced as an `App` would advance them, with exactly
/// the same results. The previews, the reach search and the `coyote` command all run on it.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::*, std::time::Duration};
///
/// let mut world = Simulation::new(Rules::new(&Tuning::default(), Duration::from_secs(1) / 64));
/// world.solids.add(Solid::rectangle(800.0, 32.0), vec2(0.0, -16.0))?;
/// world.zones.add(Zone::Hazard, vec2(200.0, 4.0), vec2(32.0, 8.0))?;
/// let hero = world.add(Actor::character(Body::new(24.0, 32.0), vec2(0.0, 16.0)));
///
/// let start = world.snapshot();
/// world.actors[hero].intent.set_movement(Vec2::X);
/// assert!((0..64).any(|_| world.tick()[hero].is_lost()));
///
/// world.restore(&start);
/// assert_eq!((world.ticks(), world.actors[hero].position.x), (0, 0.0));
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias = "headless", alias = "deterministic")]
pub struct Simulation {
    /// How bodies move, and the length of a tick. Change them at any time.
    pub rules: Rules,
    /// What bodies collide with.
    pub solids: Solids,
    /// What bodies pass through.
    pub zones: Zones,
    /// The bodies that [`Self::tick`] advances.
    pub actors: Vec<Actor>,
    /// The box of each [`Room`](crate::progress::Room), for the actors that respawn.
    pub rooms: Vec<Rect>,
    catalogue: Catalogue,
    used: UsedThings,
    ticks: u32,
    /// Each moving solid as it was before its first tick, and how many ticks had run by then.
    starts: Vec<(u32, Placed)>,
    /// How many solids had been added when those were last listed.
    added: u32,
    /// The same two, for the zones that move.
    zone_starts: Vec<(u32, (usize, PlacedZone))>,
    zone_count: usize,
    outcomes: Vec<Outcome>,
    roll: Roll,
    caches: Caches,
}

/// What happened to one actor in a tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What an `App` would send as messages.
    pub events: TickEvents,
    /// Whether it opened a [door](crate::progress::Door).
    pub opened_door: bool,
    /// Whether it ended the tick by going through a [way](Zone::way).
    pub took_way: bool,
    /// Whether it was lost, and is [back](crate::progress::Respawn).
    pub respawned: bool,
    touched: SmallVec<[ZoneTouch; 2]>,
}

/// All of a [`Simulation`] that its ticks change: the actors, the solids and zones that are
/// able to move, and what has been taken or opened.
#[derive(Clone, Debug, Default)]
#[doc(alias = "rollback", alias = "SaveState")]
pub struct Snapshot {
    ticks: u32,
    moving: Vec<Placed>,
    zones: Vec<(usize, PlacedZone)>,
    actors: Vec<Actor>,
    roll: Roll,
    used: UsedThings,
}

const EVERYWHERE: Rect = Rect { min: Vec2::MIN, max: Vec2::MAX };

impl Outcome {
    /// The zones that the actor was in during the tick, earliest first.
    pub fn touched(&self) -> &[ZoneTouch] {
        &self.touched
    }

    /// Whether the actor touched a hazard, was crushed, got stuck, or got a number that is not
    /// finite.
    pub fn is_lost(&self) -> bool {
        let TickEvents { crushed_by, got_stuck, went_non_finite, .. } = self.events;
        let is_hurt = self.touched.iter().any(|touch| touch.zone == Zone::Hazard);
        is_hurt || crushed_by.is_some() || got_stuck || went_non_finite
    }
}

impl Snapshot {
    /// Just the solids in a region that are able to move, such as those around a player in an
    /// `App`.
    pub fn of_solids(solids: &Solids, region: Rect) -> Self {
        Self { moving: solids.moving_in(region), ..default() }
    }

    /// The solids that it holds.
    pub fn solids(&self) -> impl Iterator<Item = PlacedSolid<'_>> {
        self.moving.iter().map(Placed::shown)
    }
}

impl Simulation {
    /// A simulation with these rules, and no solids, zones or actors.
    pub fn new(rules: Rules) -> Self {
        Self::of(rules, default(), default())
    }

    /// A simulation with these rules, solids and zones, and no actors.
    pub fn of(rules: Rules, solids: Solids, zones: Zones) -> Self {
        Self {
            rules,
            solids,
            zones,
            actors: Vec::new(),
            rooms: Vec::new(),
            catalogue: default(),
            used: default(),
            ticks: 0,
            starts: Vec::new(),
            added: 0,
            zone_starts: Vec::new(),
            zone_count: 0,
            outcomes: Vec::new(),
            roll: default(),
            caches: default(),
        }
    }

    /// Adds an actor, and returns its index in [`Self::actors`].
    pub fn add(&mut self, actor: Actor) -> usize {
        self.actors.push(actor);
        self.actors.len() - 1
    }

    /// The id of the actor with this index, for [`CarriedBy`](crate::CarriedBy), and to know it in
    /// floors, contacts and events. An actor that was not copied from an entity is given one.
    ///
    /// # Panics
    ///
    /// If there is no such actor.
    pub fn entity_of(&mut self, actor: usize) -> Entity {
        *self.actors[actor].entity.get_or_insert_with(|| self.roll.new_id())
    }

    /// How many ticks it has run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Runs one tick, and returns what happened to each actor.
    pub fn tick(&mut self) -> &[Outcome] {
        self.start_tick(None);
        self.step_actors();
        &self.outcomes
    }

    /// Runs one tick, with one more actor that it does not keep, and returns what happened to that
    /// one.
    pub fn tick_with(&mut self, actor: &mut Actor) -> Outcome {
        self.start_tick(Some(actor));
        self.step_with(actor)
    }

    /// Does the work of [`Self::tick_with`], for a tick in which the shuttles have already moved.
    pub fn step_with(&mut self, actor: &mut Actor) -> Outcome {
        if !actor.is_visitor() && !self.roll.is_needed_for(self.actors.iter().chain([&*actor])) {
            self.step_actors();
            return self.step(actor);
        }
        self.actors.push(std::mem::replace(actor, Actor::new(actor.body, Vec2::ZERO)));
        self.step_actors();
        if let Some(stepped) = self.actors.pop() {
            *actor = stepped;
        }
        self.outcomes.pop().unwrap_or_default()
    }

    /// Takes an actor that it does not keep through the tick that the solids have just made.
    /// Nothing else changes, so it pushes no crate, and a search can try many actors in one tick.
    #[inline]
    pub fn step(&self, actor: &mut Actor) -> Outcome {
        let own = actor.own_rules();
        let events = step(actor, own.as_deref().unwrap_or(&self.rules), &self.solids);
        self.sense(events, actor)
    }

    /// Moves a solid from one place to another in the present tick, for [`Self::step`]. A place that is
    /// not legal changes nothing.
    pub fn move_solid(&mut self, solid: Entity, from: Vec2, to: Vec2) {
        self.solids.set_motion(solid, from, to);
    }

    /// Turns a solid as this `Turning` did in its last tick, for [`Self::step`]. A `Turning` that is
    /// not legal changes nothing.
    pub fn turn_solid(&mut self, solid: Entity, turning: &Turning) {
        self.solids.set_turning(solid, turning);
    }

    /// Starts the shuttle that a character stands on, if that waits for a rider. Each tick begins by
    /// doing so for its own actors.
    pub fn notice_rider(&mut self, actor: &Actor) {
        notice_rider(actor, &mut self.solids, &mut self.zones);
    }

    /// Saves all that ticks change.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            ticks: self.ticks,
            moving: self.solids.moving_in(EVERYWHERE),
            zones: self.zones.moving(),
            actors: self.actors.clone(),
            roll: self.roll.clone(),
            used: self.used.clone(),
        }
    }

    /// Goes back to a snapshot. The rules stay as they are, and so do the solids and zones that stand
    /// still, except for doors and pickups.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.set_used(&snapshot.used);
        self.solids.set_moving(&snapshot.moving);
        for (index, placed) in &snapshot.zones {
            self.zones.edit(*index, |zone| zone.clone_from(placed));
        }
        self.actors.clone_from(&snapshot.actors);
        self.roll.clone_from(&snapshot.roll);
        self.ticks = snapshot.ticks;
    }

    /// Puts the solids and zones where they are after this many ticks, earlier or later. The actors
    /// stay. A shuttle waits at its start if it was added in a later tick, or if it needs a rider.
    pub fn seek(&mut self, ticks: u32) {
        self.note_starts();
        if ticks < self.ticks {
            self.ticks = 0;
            self.hold_at_starts();
        }
        (self.ticks..ticks).for_each(|_| self.advance_solids());
    }

    /// The moves that a character can use, in the order that they run.
    pub fn moves_of(&self, actor: &Actor) -> Vec<ActiveMove> {
        let mut list = Vec::new();
        self.ask(actor, &mut Call::List(&mut list));
        list
    }

    /// What a character's moves tell the reach search about its next tick.
    pub fn search_hints(&self, actor: &Actor) -> SearchHints {
        let mut hints = SearchHints::default();
        self.ask(actor, &mut Call::Hints(&mut hints));
        hints
    }

    /// Calls the moves of a copy, whose clocks are where the next tick would put them.
    #[inline(always)]
    fn ask(&self, actor: &Actor, call: &mut Call) {
        let mut copy = actor.clone();
        copy.with_views(
            #[inline(always)]
            |body, controls| {
                let Some(controls) = controls else { return };
                let own = actor.own_rules();
                let rules = own.as_deref().unwrap_or(&self.rules);
                let mut mover = controls.mover(body, &actor.modifiers, rules, &self.solids);
                mover.character.count_tick(mover.is_grounded());
                mover.call_moves(call);
            },
        );
    }

    fn step_actors(&mut self) {
        let (mut actors, mut outcomes) = (take(&mut self.actors), take(&mut self.outcomes));
        outcomes.clear();
        if self.roll.is_needed_for(actors.iter()) {
            step_together(
                &mut actors,
                &self.rules,
                &mut self.solids,
                &mut self.roll,
                &mut self.caches,
            );
            outcomes.extend(actors.iter_mut().map(|actor| {
                actor.intent.forget_taps();
                self.sense(take(&mut actor.state.events), actor)
            }));
        } else {
            outcomes.extend(actors.iter_mut().map(|actor| self.step(actor)));
        }
        (self.actors, self.outcomes) = (actors, outcomes);
        self.interact();
    }

    #[inline]
    fn sense(&self, events: TickEvents, actor: &mut Actor) -> Outcome {
        let mut outcome = Outcome { events, ..default() };
        self.zones.sense_among(
            actor,
            |touch| self.is_there(touch),
            |touch| outcome.touched.push(touch),
        );
        outcome
    }

    fn start_tick(&mut self, guest: Option<&Actor>) {
        self.note_starts();
        for actor in self.actors.iter().chain(guest) {
            notice_rider(actor, &mut self.solids, &mut self.zones);
        }
        self.advance_solids();
    }

    fn advance_solids(&mut self) {
        self.zones.advance(self.rules.timestep());
        self.solids.advance(self.rules.timestep());
        self.ticks = self.ticks.saturating_add(1);
        self.hold_at_starts();
    }

    fn note_starts(&mut self) {
        if self.ticks == 0 || self.added != self.solids.added {
            let kept: Vec<_> =
                self.starts.drain(..).filter(|(tick, _)| *tick > 0 || self.ticks > 0).collect();
            let start_of = |placed: Placed| {
                let known = kept.iter().find(|(_, known)| known.entity == placed.entity);
                known.cloned().unwrap_or((self.ticks, placed))
            };
            let moving = self.solids.moving_in(EVERYWHERE).into_iter();
            self.starts = moving.filter(|placed| !placed.is_body()).map(start_of).collect();
            self.added = self.solids.added;
        }
        if self.ticks == 0 || self.zone_count != self.zones.placed().len() {
            self.zone_starts.retain(|(tick, _)| *tick > 0 || self.ticks > 0);
            for zone in self.zones.moving() {
                if self.zone_starts.iter().all(|(_, (index, _))| *index != zone.0) {
                    self.zone_starts.push((self.ticks, zone));
                }
            }
            self.zone_count = self.zones.placed().len();
        }
    }

    /// Puts back each solid and zone whose first tick has yet to come.
    fn hold_at_starts(&mut self) {
        for (_, (index, placed)) in self.zone_starts.iter().filter(|(tick, _)| *tick >= self.ticks)
        {
            self.zones.edit(*index, |zone| zone.clone_from(placed));
        }
        for (_, placed) in self.starts.iter().filter(|(tick, _)| *tick >= self.ticks) {
            if self.solids.get(placed.entity).is_some() {
                // It came out of an index, so it is legal.
                let _ = self.solids.insert(placed.clone());
            }
        }
    }
}

#[inline]
fn notice_rider(actor: &Actor, solids: &mut Solids, zones: &mut Zones) {
    let floor =
        actor.grounded.entity().filter(|_| actor.character.is_some() && solids.has_moving());
    if let Some((floor, (ridden, at))) =
        floor.zip(floor.and_then(|floor| solids.awaiting_rider(floor)))
    {
        solids.stand_on(floor);
        zones.start_with(&ridden, at);
    }
}
