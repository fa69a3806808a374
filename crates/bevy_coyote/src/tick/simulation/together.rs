//! A tick for actors that act on each other. As in an `App`, each stage runs for all of them before
//! the next one does.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    body::view::BodyView,
    solid::{
        Solid,
        index::Solids,
        placed::{Mobility, Placed},
    },
    tick::{
        Setting,
        actor::Actor,
        bodies::{Bodies, Kind},
        carry::{Chain, Hold, carry, release::release, turn_load},
        clamp::clamp,
        floor_resolve::floor_resolve,
        friction::friction,
        gravity::gravity,
        integrate::integrate,
        jump::jump,
        prepare::prepare,
        push::Pushes,
        soft_push::{self, Crowd},
        solver::{Solver, settle::settle_solid_bodies},
    },
    tuning::rules::Rules,
};

/// Ids for actors count up from here, clear of those of a `World` and of added solids.
const FIRST_ID: u32 = u32::MAX / 2;

/// What such ticks remember.
#[derive(Clone, Debug, Default)]
pub(super) struct Roll {
    /// How many ids have been given out.
    named: u32,
    /// The actors whose solids are in the index.
    indexed: Vec<Entity>,
}

/// What they keep only for speed.
#[derive(Clone, Debug, Default)]
pub(super) struct Caches {
    index_of: EntityHashMap<usize>,
    pushes: Pushes,
    crowd: Crowd,
    solver: Solver,
}

struct Cast<'a> {
    actors: &'a mut [Actor],
    index_of: &'a EntityHashMap<usize>,
    rules: &'a Rules,
}

impl Roll {
    #[inline]
    pub fn is_needed_for<'a>(&self, mut actors: impl Iterator<Item = &'a Actor>) -> bool {
        !self.indexed.is_empty()
            || actors.any(|actor| {
                actor.state.last_carrier.is_some()
                    || actor.role.get().is_some_and(|role| role.meets_others())
            })
    }

    pub fn new_id(&mut self) -> Entity {
        self.named += 1;
        Entity::from_raw_u32(FIRST_ID + self.named).unwrap_or(Entity::PLACEHOLDER)
    }

    /// Gives an id to each actor that has none, or that is a clone of another.
    fn call(&mut self, actors: &mut [Actor], index_of: &mut EntityHashMap<usize>) {
        index_of.clear();
        for (index, actor) in actors.iter_mut().enumerate() {
            actor.entity = actor.entity.filter(|&id| *index_of.entry(id).or_insert(index) == index);
        }
        for (index, actor) in actors.iter_mut().enumerate() {
            while actor.entity.is_none() {
                let id = self.new_id();
                actor.entity = (*index_of.entry(id).or_insert(index) == index).then_some(id);
            }
        }
    }

    fn index_solids(&mut self, cast: &mut Cast, solids: &mut Solids) {
        let is_gone = |id: &Entity| cast.actor(*id).is_none_or(|actor| !actor.is_solid());
        self.indexed.drain(..).filter(is_gone).for_each(|id| solids.remove(id));
        for actor in cast.actors.iter_mut() {
            self.indexed.extend(index_solid(actor, solids));
        }
    }
}

/// Puts an actor's solid where the actor is, and returns its id if it has one.
fn index_solid(actor: &mut Actor, solids: &mut Solids) -> Option<Entity> {
    let (entity, size) =
        (actor.entity?, actor.state.frame(&actor.body).turn_size(actor.body.legal_size()));
    let role = actor.role.0.as_mut().filter(|role| role.is_solid)?;
    let known = || {
        solids.get(entity).map_or(Solid::rectangle(size.x, size.y), |placed| placed.solid.clone())
    };
    let solid = role.solid.get_or_insert_with(known);
    if role.carried_by.is_some() {
        solids.remove(entity);
        return None;
    }
    if role.is_crate && solid.bounds().size() != size {
        solid.fit_to(size);
        role.is_reshaped = true;
    }
    let position = if actor.position.is_finite() { actor.position.0 } else { actor.stride.to };
    let mobility = Mobility::Body {
        pushable: role.is_crate,
        last_carrier: actor.state.last_carrier,
        last_motion: actor.stride.motion_to(position),
    };
    if std::mem::take(&mut role.is_reshaped)
        || !solids.update(entity, [position; 2], &mobility, None)
    {
        solids.insert(Placed::new(entity, solid.clone(), [position; 2], mobility)).ok()?;
    }
    Some(entity)
}

/// The stages of [`step`](crate::step), and those between them in which bodies meet.
pub(super) fn step_together(
    actors: &mut [Actor],
    rules: &Rules,
    solids: &mut Solids,
    roll: &mut Roll,
    Caches { index_of, pushes, crowd, solver }: &mut Caches,
) {
    roll.call(actors, index_of);
    let cast = &mut Cast { actors, index_of, rules };
    cast.let_go_of_missing_carriers(solids);
    roll.index_solids(cast, solids);
    let passing = cast.actors.iter().filter(|actor| actor.state.last_carrier.is_some());
    let loads: Vec<_> =
        passing.filter_map(|actor| Some((actor.entity?, actor.modifiers))).collect();
    release(&loads, cast, solids);
    settle_solid_bodies(cast, solids);
    cast.for_each(Kind::Plain, |_, body, rules| prepare(body, rules, solids));
    for load in cast.actors.iter_mut().filter(|actor| actor.carried_by().is_some()) {
        let own = load.own_rules();
        load.with_view(|load| turn_load(load, own.as_deref().unwrap_or(rules), solids));
    }

    cast.for_each_free(|actor, rules| {
        let modifiers = actor.modifiers;
        actor.with_views(|body, controls| jump(body, controls, &modifiers, rules, solids));
        if !actor.is_frozen {
            let Actor { body, velocity, acceleration, grounded, state, character, .. } = actor;
            let setting =
                Setting { character: character.as_ref(), modifiers, rules, falls: body.falls };
            friction(velocity, **acceleration, grounded, state, &setting);
            if let Some(input) = character.as_ref().map(|character| character.input.x) {
                actor.with_view(|body| pushes.add(body, input, rules, solids));
            }
        }
    });
    pushes.apply(cast, solids);

    crowd.clear();
    cast.for_each_free(|actor, rules| {
        if !actor.is_frozen {
            let Actor { position, velocity, acceleration, stride, character, .. } = actor;
            let (modifiers, falls) = (actor.modifiers, actor.body.falls);
            let setting = Setting { character: character.as_ref(), modifiers, rules, falls };
            gravity(velocity, **acceleration, &setting);
            clamp(velocity, &setting);
            integrate(position, **velocity, stride, rules);
        }
        if let Some((id, push)) = actor.entity.zip(actor.role.get().and_then(|role| role.soft_push))
        {
            actor.with_view(|body| crowd.add(id, body, &push, rules));
        }
    });
    for (id, across) in crowd.moves() {
        cast.with(id, |body, _| soft_push::redirect(body, across));
    }

    solver.resolve(cast, solids);
    cast.for_each(Kind::Plain, |_, body, rules| floor_resolve(body, rules, solids));
    cast.carry_loads(solids);
}

impl Cast<'_> {
    fn actor(&self, id: Entity) -> Option<&Actor> {
        Some(&self.actors[*self.index_of.get(&id)?])
    }

    fn for_each_free(&mut self, mut rule: impl FnMut(&mut Actor, &Rules)) {
        for actor in self.actors.iter_mut().filter(|actor| actor.carried_by().is_none()) {
            let own = actor.own_rules();
            rule(actor, own.as_deref().unwrap_or(self.rules));
        }
    }

    fn let_go_of_missing_carriers(&mut self, solids: &Solids) {
        let is_there = |id: Entity| self.index_of.contains_key(&id) || solids.get(id).is_some();
        for actor in self.actors.iter_mut() {
            if actor.carried_by().is_some_and(|link| !is_there(link.carrier)) {
                actor.set_carried_by(None);
            }
        }
    }

    fn carry_loads(&mut self, solids: &Solids) {
        let count = self.actors.iter().filter_map(Actor::carried_by).count();
        let holds = self.actors.iter().enumerate().filter_map(|(index, actor)| {
            let link_of = |id: Entity| self.actor(id)?.carried_by();
            let is_character =
                |id: Entity| self.actor(id).is_some_and(|one| one.character.is_some());
            let frame_of = |id: Entity| self.actor(id).map_or(default(), |one| one.body.falls);
            let chain = Chain::follow(actor.carried_by()?, count, link_of, is_character, frame_of);
            Some((index, chain.and_then(|chain| self.hold(chain, solids))))
        });
        for (index, hold) in holds.collect::<Vec<_>>() {
            let (own, actor) = (self.actors[index].own_rules(), &mut self.actors[index]);
            let rules = own.as_deref().unwrap_or(self.rules);
            if !hold.is_some_and(|hold| actor.with_view(|load| carry(load, &hold, rules, solids))) {
                actor.state.events.dropped_by = actor.carried_by().map(|link| link.carrier);
                actor.set_carried_by(None);
            }
            if let Some(character) = &mut actor.character {
                character.interrupt();
            }
        }
    }

    fn hold(&self, chain: Chain, solids: &Solids) -> Option<Hold> {
        let carrier = chain.carrier;
        let (position, motion, velocity) = match self.actor(carrier) {
            Some(Actor { position, stride, velocity, grounded, .. }) => {
                (position.0, stride.to - stride.from, Some(velocity.0 + grounded.velocity()))
            }
            None => solids.get(carrier).map(|solid| (solid.position, solid.motion(), None))?,
        };
        let body = velocity.map(|_| (carrier, position));
        Some(Hold { chain, position, motion: Some(motion), velocity, body })
    }
}

impl Bodies for Cast<'_> {
    fn with<T>(
        &mut self,
        entity: Entity,
        rule: impl FnOnce(&mut BodyView, &Rules) -> T,
    ) -> Option<T> {
        let actor = &mut self.actors[*self.index_of.get(&entity)?];
        let own = actor.own_rules();
        actor
            .carried_by()
            .is_none()
            .then(|| actor.with_view(|body| rule(body, own.as_deref().unwrap_or(self.rules))))
    }

    fn for_each(&mut self, kind: Kind, mut rule: impl FnMut(Entity, &mut BodyView, &Rules)) {
        self.for_each_free(|actor, rules| {
            if let Some(id) = actor.entity.filter(|_| actor.is_solid() == (kind == Kind::Solid)) {
                actor.with_view(|body| rule(id, body, rules));
            }
        });
    }
}
