//! Keeps carried bodies with their carriers.

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, Velocity, carry::CarriedBy, state::Trap, view::BodyView},
    character::state::CharacterState,
    collision::slide::Hits,
    position::{Stride, space::Placement},
    solid::index::Solids,
    tick::body_query::BodyQuery,
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// Where and how a load is held in this tick.
struct Hold {
    carrier: Entity,
    position: Vec2,
    offset: Vec2,
    motion: Option<Vec2>,
    velocity: Option<Vec2>,
}

type Carrier = (Option<&'static Stride>, Option<(&'static Velocity, &'static Grounded)>);

pub(crate) fn carry_bodies(
    book: RuleBook,
    solids: Res<Solids>,
    loads: Query<(Entity, &CarriedBy), With<Body>>,
    mut world: ParamSet<((Placement, Query<Carrier>), Query<BodyQuery>)>,
    mut characters: Query<&mut CharacterState>,
) {
    for (entity, link) in &loads {
        // A load may carry another. The limit ends a loop of them.
        let above = |link: &&CarriedBy| loads.get(link.carrier).ok().map(|(_, link)| link);
        let chain = std::iter::successors(Some(link), above).take(loads.iter().len());
        let (carrier, offset) = chain
            .fold((entity, Vec2::ZERO), |(_, offset), link| (link.carrier, offset + link.offset));

        let (placement, carriers) = world.p0();
        let (stride, body) = carriers.get(carrier).unwrap_or_default();
        let hold = Hold {
            carrier,
            position: placement.of(carrier),
            offset,
            motion: stride.map(|stride| stride.to - stride.from),
            velocity: body.map(|(velocity, grounded)| velocity.0 + grounded.velocity()),
        };
        if let Ok(mut load) = world.p1().get_mut(entity) {
            let rules = book.of(load.own_rules);
            load.with_view(|load| carry(load, &hold, rules, &solids));
        }
        if let Ok(mut character) = characters.get_mut(entity) {
            character.interrupt();
        }
    }
}

fn carry(load: &mut BodyView, hold: &Hold, rules: &Rules, solids: &Solids) {
    if !(hold.position + hold.offset).is_finite() {
        return;
    }
    let mut nearby = load.nearby(rules, solids);
    nearby.filter.except = Some(hold.carrier);
    nearby.gather(hold.position, Vec2::ZERO);
    let is_embedded = nearby.is_embedded(hold.position);
    let start = if is_embedded { nearby.escape(hold.position) } else { Some(hold.position) };
    let target = hold.position + hold.offset;
    *load.position = start.map_or(target, |start| {
        let reach = (target - start).abs().element_sum() * rules.max_gradient.max(1.0);
        nearby.gather(start, Vec2::splat(reach));
        nearby.forget(|_, part| part.one_way);
        nearby.slide(start, target - start, &mut Hits::default())
    });

    let last = load.state.carrier_at.replace(hold.position);
    let motion = hold.motion.or(last.map(|last| hold.position - last)).unwrap_or_default();
    *load.velocity = hold.velocity.unwrap_or(motion / rules.dt);
    *load.grounded = Grounded::default();
    (load.state.ride, load.state.trap) = (None, Trap::Free);
    (load.state.launch, load.state.walls) = (None, [false; 2]);
    load.state.momentum = *load.velocity;
    load.stride.rest_at(*load.position);
    load.stride.from -= motion;
    if let Some(contacts) = &mut load.contacts {
        contacts.clear();
    }
}
