//! Sweeps each body from where it was to where it would be, and finds its floor.

pub(crate) mod displace;
mod drop_through;
pub(crate) mod footing;
mod impact;
mod nudge;
pub(crate) mod press;
pub(crate) mod ride;
mod shortcut;
pub(crate) mod sweep;
pub(crate) mod trap;
pub(crate) mod walk;

use bevy::prelude::*;

use crate::{
    body::{carry::CarriedBy, view::BodyView},
    solid::{Solid, index::Solids},
    tick::{
        body_query::BodyQuery,
        parallel,
        prepare::{is_finite, recover, take_in_moves},
    },
    tuning::{rule_book::RuleBook, rules::Rules},
};

#[inline(always)]
pub(crate) fn floor_resolve(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let motion = take_back_move(body, rules, solids);
    if !shortcut::take(body, motion, rules, solids) {
        move_among_solids(body, motion, rules, solids);
    }
}

#[inline(never)]
fn move_among_solids(body: &mut BodyView, mut motion: Vec2, rules: &Rules, solids: &Solids) {
    if let Some(crush) = ride::follow_solids(body, &mut motion, rules, solids) {
        trap::crush(body.state, crush);
    }
    sweep::sweep(body, motion, rules, solids);
    if body.state.events.crushed_by.is_some() {
        displace::review_crush(body, rules, solids);
    }
}

/// Undoes `Integrate` and returns its move, to be made again as a sweep.
#[inline(always)]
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
    let is_finite = is_finite(*body.position, *body.velocity, *body.acceleration);
    if *body.position == body.stride.to {
        if is_finite {
            motion = body.stride.to - body.stride.from;
        }
        *body.position = body.stride.from;
    }
    body.stride.to = body.stride.from;
    if !is_finite {
        recover(body);
    }
    take_in_moves(body, rules, solids);
    body.state.newly_placed = body.state.newly_placed.saturating_sub(1);
    motion
}

/// Bodies that are also solids have been through the [solver](super::solver) by now.
pub(crate) fn system(
    book: RuleBook,
    solids: Res<Solids>,
    mut bodies: Query<BodyQuery, (Without<Solid>, Without<CarriedBy>)>,
) {
    parallel::for_each_costly(
        &mut bodies,
        #[inline(always)]
        |mut body| {
            let rules = book.of(body.own_rules);
            solids.cover(&mut body.shortlist, body.body.world_size(), &body.stride);
            let (from, changed_at) = (body.stride.from, body.position.last_changed());
            body.with_view(
                #[inline(always)]
                |body| floor_resolve(body, rules, &solids),
            );
            // `Integrate` has left the mark to this stage, if the body stood still.
            match body.position.0 == from {
                true => body.position.set_last_changed(changed_at),
                false => body.position.set_changed(),
            }
        },
    );
}
