//! Sweeps each body from where it was to where it would be, and finds its floor.

pub(crate) mod footing;
mod impact;
mod ride;
pub(crate) mod solid_bodies;
pub(crate) mod sweep;
pub(crate) mod trap;
mod walk;

use bevy::{ecs::batching::BatchingStrategy, prelude::*, tasks::ComputeTaskPool};

use super::prepare::{is_finite, prepare};
use crate::{
    CarriedBy, Rules, Solid, Solids,
    actor::{BodyQuery, BodyQueryItem, BodyView},
    tuning::rules::RuleBook,
};

/// Fewer bodies than this are not worth handing to other threads.
const BODIES_IN_A_BATCH: usize = 256;

pub(crate) fn floor_resolve(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let mut motion = take_back_move(body, rules, solids);
    ride::follow_solids(body, &mut motion, rules, solids);
    sweep::sweep(body, motion, rules, solids);
}

/// Undoes `Integrate` and returns its move, to be made again as a sweep.
#[inline]
pub(crate) fn take_back_move(body: &mut BodyView, rules: &Rules, solids: &Solids) -> Vec2 {
    if let Some(contacts) = &mut body.contacts {
        contacts.clear();
    }
    body.state.carrier_at = None;
    if body.is_frozen {
        body.stride.from = body.stride.to;
    }

    // If the game has written the position since, that is a teleport, and there is no move.
    let mut motion = Vec2::ZERO;
    if *body.position == body.stride.to {
        if is_finite(*body.position, *body.velocity, *body.acceleration) {
            motion = body.stride.to - body.stride.from;
        }
        *body.position = body.stride.from;
    }
    body.stride.to = body.stride.from;
    prepare(body, rules, solids);
    motion
}

/// Bodies that are also solids have been through [`solid_bodies::system`] by now.
pub(crate) fn system(
    book: RuleBook,
    solids: Res<Solids>,
    mut bodies: Query<BodyQuery, (Without<Solid>, Without<CarriedBy>)>,
) {
    let resolve = |mut body: BodyQueryItem| {
        let rules = book.of(body.own_rules);
        let (size, travel) =
            (body.body.legal_size(), (body.stride.to - body.stride.from).abs().element_sum());
        let reach = 0.8 * size + 1.5 * travel;
        let around = Rect { min: body.stride.from - reach, max: body.stride.from + reach };
        body.shortlist.cover(around, size.max_element() + 4.0 * travel, &solids);
        body.with_view(|body| floor_resolve(body, rules, &solids));
    };
    if bodies.iter().len() >= 2 * BODIES_IN_A_BATCH && ComputeTaskPool::try_get().is_some() {
        let batches =
            BatchingStrategy::new().min_batch_size(BODIES_IN_A_BATCH).batches_per_thread(4);
        bodies.par_iter_mut().batching_strategy(batches).for_each(resolve);
    } else {
        bodies.iter_mut().for_each(resolve);
    }
}
