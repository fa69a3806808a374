//! A load that has been let go passes through its carrier, until it can do that carrier no harm.

use bevy::prelude::*;

use crate::{
    body::{
        carry::CarriedBy, modifier_stack::ModifierStack, modifiers::Modifiers, state::BodyState,
        view::BodyView,
    },
    geometry::{box_list::BoxList, swept_box::SweptBox},
    solid::{index::Solids, placed::rounding_slack},
    tick::bodies::{Bodies, Kind, WorldBodies},
    tuning::rules::Rules,
};

/// Ends the passing of each of these loads that is ready for it.
pub(crate) fn release(
    loads: &[(Entity, Modifiers)],
    bodies: &mut impl Bodies,
    solids: &mut Solids,
) {
    let mut plain_bodies: Option<BoxList> = None;
    for (entity, modifiers) in loads {
        let carrier = bodies.with(*entity, |load, _| load.state.last_carrier).flatten();
        let carrier =
            carrier.and_then(|carrier| bodies.with(carrier, |body, _| box_of(carrier, body)));
        let is_solid = solids.get(*entity).is_some();
        let can_be_hurt = |carrier: &SweptBox| is_solid && solids.get(carrier.entity).is_none();
        let area = bodies.with(*entity, |load, rules| {
            let area = box_of(*entity, load);
            let is_clear = |carrier: SweptBox| {
                !overlap(&area, &carrier)
                    && (!can_be_hurt(&carrier) || has_landed(load, carrier.to, modifiers, rules))
            };
            (carrier.is_none_or(is_clear) && !is_in_a_solid_body(load, rules, solids))
                .then_some(area)
        });
        let Some(area) = area.flatten() else { continue };

        let mut is_around_any = false;
        if is_solid {
            let list = plain_bodies.get_or_insert_with(|| list_plain_bodies(bodies));
            let layers = solids.get(*entity).map_or(default(), |placed| placed.solid.layers);
            list.search(area.bounds(), |other| {
                is_around_any |= other.layers.intersects(layers) && overlap(&area, other);
            });
        }
        if !is_around_any {
            bodies.with(*entity, |load, _| load.state.last_carrier = None);
            solids.forget_carrier(*entity);
        }
    }
}

/// Whether a load can no longer fall on a carrier there, or slide into it.
fn has_landed(load: &BodyView, carrier: Vec2, modifiers: &Modifiers, rules: &Rules) -> bool {
    let floats = rules.tuning.body.gravity * modifiers.gravity <= load.acceleration.y;
    let way = load.frame().to_body(carrier) - *load.position;
    let approaches = !load.is_character && load.velocity.dot(way) > 0.0;
    load.is_frozen || (load.grounded.is_grounded() || floats) && !approaches
}

fn is_in_a_solid_body(load: &BodyView, rules: &Rules, solids: &Solids) -> bool {
    let mut nearby = load.nearby(rules, solids);
    nearby.gather(*load.position, Vec2::ZERO);
    nearby.parts.iter().any(|part| part.placed.is_body() && nearby.is_inside(part, *load.position))
}

/// In the world's frame. Its `layers` are those that block it.
fn box_of(entity: Entity, body: &BodyView) -> SweptBox {
    let (size, at) = (body.world_size(), body.frame().to_world(*body.position));
    SweptBox { entity, layers: body.body.blocked_by, size, from: at, to: at }
}

fn overlap(a: &SweptBox, b: &SweptBox) -> bool {
    let reach = 0.5 * (a.size + b.size);
    (a.to - b.to).abs().cmplt(reach - rounding_slack(a.to.abs() + reach) / 32.0).all()
}

fn list_plain_bodies(bodies: &mut impl Bodies) -> BoxList {
    let mut list = BoxList::default();
    bodies.for_each(Kind::Plain, |entity, body, _| list.add(box_of(entity, body)));
    list
}

type Load =
    (Entity, &'static BodyState, Option<&'static Modifiers>, Option<&'static ModifierStack>);

pub(crate) fn system(
    mut bodies: ParamSet<(Query<Load, Without<CarriedBy>>, WorldBodies)>,
    mut solids: ResMut<Solids>,
) {
    let all = bodies.p0();
    let passing = all.iter().filter(|(_, state, ..)| state.last_carrier.is_some());
    // Unlike `collect`, `for_each` goes through a query table by table.
    let mut loads = Vec::new();
    passing.for_each(|(entity, _, own, stack)| loads.push((entity, Modifiers::of(own, stack))));
    if !loads.is_empty() {
        release(&loads, &mut bodies.p1(), &mut solids);
    }
}
