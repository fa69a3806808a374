//! Keeps carried bodies with their carriers.

pub(crate) mod placement;
pub(crate) mod release;
pub(crate) mod rollback;

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, Velocity, carry::CarriedBy, state::Trap, view::BodyView},
    character::state::CharacterState,
    geometry::cardinal::CardinalDir,
    position::{Stride, space::Placement},
    solid::index::Solids,
    tick::{
        body_query::BodyQuery, carry::rollback::LostHold, floor_resolve::floor_resolve,
        gravity_turn,
    },
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// Where and how a load is held in this tick, in the world's frame.
pub(crate) struct Hold {
    pub chain: Chain,
    pub position: Vec2,
    pub motion: Option<Vec2>,
    pub velocity: Option<Vec2>,
    /// The body that the carrier is, or is a part of, and that body's centre.
    pub body: Option<(Entity, Vec2)>,
}

/// A load, the load that carries it, and so on.
pub(crate) struct Chain {
    /// The carrier at the end.
    pub carrier: Entity,
    pub offset: Vec2,
    /// The first character on the way there.
    pub character: Option<Entity>,
}

impl Chain {
    /// `None` if it runs into a loop. `count` is the number of loads.
    pub fn follow<'a>(
        link: &'a CarriedBy,
        count: usize,
        link_of: impl Fn(Entity) -> Option<&'a CarriedBy>,
        is_character: impl Fn(Entity) -> bool,
        frame_of: impl Fn(Entity) -> CardinalDir,
    ) -> Option<Self> {
        let mut chain = Self { carrier: link.carrier, offset: Vec2::ZERO, character: None };
        for link in std::iter::successors(Some(link), |link| link_of(link.carrier)).take(count) {
            let offset = frame_of(link.carrier).to_world(link.offset);
            (chain.carrier, chain.offset) = (link.carrier, chain.offset + offset);
            chain.character =
                chain.character.or(Some(link.carrier).filter(|&one| is_character(one)));
        }
        link_of(chain.carrier).is_none().then_some(chain)
    }
}

/// Moves a load, and says whether it is still held. A body drops a load that has no room.
#[must_use]
pub(crate) fn carry(load: &mut BodyView, hold: &Hold, rules: &Rules, solids: &Solids) -> bool {
    let frame = load.frame();
    let to_body = |vector: Vec2| frame.to_body(vector);
    let (held_at, target) = (to_body(hold.position), to_body(hold.position + hold.chain.offset));
    let (body, origin) = hold.body.map_or((None, held_at), |(body, at)| (Some(body), to_body(at)));
    if !(target - origin).is_finite() {
        return true;
    }
    let mut nearby = load.nearby(rules, solids);
    nearby.filter.except = body.or(Some(hold.chain.carrier));
    let holder = hold.chain.character.or(body);
    let place = placement::place(nearby, origin, target, *load.position, rules);
    if place.is_none() && body.is_some() {
        (*load.velocity, load.state.momentum) = (Vec2::ZERO, Vec2::ZERO);
        load.stride.from = load.stride.to;
        // Even a pick-up that fails at once has let others into its place.
        load.state.last_carrier = load.state.last_carrier.or(holder);
        floor_resolve(load, rules, solids);
        return false;
    }

    *load.grounded = Grounded::default();
    (load.state.ride, load.state.trap) = (None, Trap::Free);
    (load.state.launch, load.state.walls) = (None, [false; 2]);
    (load.state.last_carrier, load.state.is_towed) = (holder, false);
    let last = load.state.carrier_at.replace((hold.chain.carrier, held_at));
    load.state.pick_ups = load.state.pick_ups.wrapping_add(last.is_none().into());
    let last = last.filter(|(carrier, _)| *carrier == hold.chain.carrier);
    let motion =
        hold.motion.map(to_body).or(last.map(|(_, last)| held_at - last)).unwrap_or_default();
    *load.position = place.unwrap_or(*load.position);
    *load.velocity = hold.velocity.map_or(motion / rules.dt, to_body);
    load.state.momentum = *load.velocity;
    load.state.size = load.body.legal_size();
    load.stride.rest_at(*load.position);
    load.stride.from -= place.map_or(Vec2::ZERO, |_| motion);
    if let Some(contacts) = &mut load.contacts {
        contacts.clear();
    }
    true
}

/// A load misses the rest of `Prepare`, but its gravity can change.
pub(crate) fn turn_load(load: &mut BodyView, rules: &Rules, solids: &Solids) {
    if load.state.may_turn(load.body) {
        gravity_turn::turn(load, rules, solids);
    }
}

pub(crate) fn turn_loads(
    book: RuleBook,
    solids: Res<Solids>,
    mut loads: Query<BodyQuery, With<CarriedBy>>,
) {
    for mut load in &mut loads {
        let rules = book.of(load.own_rules);
        load.with_view(|load| turn_load(load, rules, &solids));
    }
}

type Carrier = (Option<&'static Stride>, Option<(&'static Velocity, &'static Grounded)>);

pub(crate) fn system(
    mut commands: Commands,
    (book, solids): (RuleBook, Res<Solids>),
    loads: Query<(Entity, &CarriedBy), With<Body>>,
    parents: Query<&ChildOf>,
    mut world: ParamSet<((Placement, Query<Carrier>, Query<&Body>), Query<BodyQuery>)>,
    mut characters: Query<&mut CharacterState>,
) {
    for (entity, link) in &loads {
        let link_of = |entity: Entity| loads.get(entity).ok().map(|(_, link)| link);
        let (placement, carriers, bodies) = world.p0();
        let frame_of = |entity: Entity| bodies.get(entity).map_or(default(), |body| body.falls);
        let is_character = |entity: Entity| characters.contains(entity);
        let chain = Chain::follow(link, loads.iter().len(), link_of, is_character, frame_of);
        let hold = chain.map(|chain| {
            let mut owners =
                std::iter::once(chain.carrier).chain(parents.iter_ancestors(chain.carrier));
            let owner = owners.find(|&owner| bodies.contains(owner));
            // A hand jumps when its body turns round, and that must not throw the load.
            let (stride, body) = carriers.get(owner.unwrap_or(chain.carrier)).unwrap_or_default();
            Hold {
                position: placement.of(chain.carrier),
                motion: stride.map(|stride| stride.to - stride.from),
                velocity: body.map(|(velocity, grounded)| velocity.0 + grounded.velocity()),
                body: owner.map(|owner| (owner, placement.of(owner))),
                chain,
            }
        });
        if let Ok(mut load) = world.p1().get_mut(entity) {
            let (rules, was_held) = (book.of(load.own_rules), load.state.carrier_at.is_some());
            if !hold.is_some_and(|hold| load.with_view(|load| carry(load, &hold, rules, &solids))) {
                load.state.events.dropped_by = Some(link.carrier);
                commands.entity(entity).try_remove::<CarriedBy>();
                if was_held && load.state.carrier_at.is_none() {
                    commands.entity(entity).try_insert(LostHold::new(link, &load.state));
                }
            }
        }
        if let Ok(mut character) = characters.get_mut(entity) {
            character.interrupt();
        }
    }
}
