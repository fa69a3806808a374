//! Resolves bodies that are also solids, such as crates. They go first, one by one from the bottom
//! up, so that to every other body they are moving solids that have already moved.

use std::cmp::Ordering;

use bevy::prelude::*;

use crate::{
    body::{carry::CarriedBy, state::Trap},
    solid::{Solid, index::Solids},
    tick::{
        body_query::BodyQuery,
        floor_resolve::{
            ride::{self, Mode},
            sweep::sweep,
            take_back_move, trap,
        },
    },
    tuning::rule_book::RuleBook,
};

/// A push can pass along a row of this many crates in one tick, whichever way it goes.
const MAX_PASSES: usize = 32;

type SolidBodies<'w, 's> = Query<'w, 's, BodyQuery, (With<Solid>, Without<CarriedBy>)>;

/// One body's turn. The list of them is kept between ticks only for its memory.
pub(crate) struct Turn {
    entity: Entity,
    number: usize,
    /// Bottom, middle, width and height.
    place: [f32; 4],
    /// The move that it means to make by itself, and later the one that it made.
    motion: Vec2,
}

pub(crate) fn system(
    book: RuleBook,
    mut solids: ResMut<Solids>,
    mut bodies: SolidBodies,
    mut turns: Local<Vec<Turn>>,
) {
    turns.clear();
    for mut body in &mut bodies {
        let rules = book.of(body.own_rules);
        let motion = body.with_view(|body| take_back_move(body, rules, &solids));
        let (start, size) = (body.stride.from, body.body.legal_size());
        let place = [start.y - 0.5 * size.y, start.x, size.x, size.y];
        let number = turns.len();
        turns.push(Turn { entity: body.entity, number, place, motion });
    }
    for body in &bodies {
        solids.set_motion(body.entity, body.stride.from, body.stride.from);
    }
    // A stable sort would allocate.
    turns.sort_unstable_by(|a, b| {
        a.place.partial_cmp(&b.place).unwrap_or(Ordering::Equal).then(a.number.cmp(&b.number))
    });

    // Pushes first pass through crates, or a stack would block the lift under it. Then crates
    // that could not give way push back.
    if find_displacements(&turns, Mode::Shoving, &mut bodies, &book, &mut solids) {
        find_displacements(&turns, Mode::Solid, &mut bodies, &book, &mut solids);
    }
    for turn in &mut *turns {
        let Ok(mut body) = bodies.get_mut(turn.entity) else { continue };
        let rules = book.of(body.own_rules);
        body.with_view(|body| {
            ride::follow_solids(body, &mut turn.motion, Mode::Solid, rules, &solids)
        });
        solids.set_motion(turn.entity, body.stride.from, body.position.0);
        // Two crates that overlap are both crushed.
        if let (Some(by), Trap::Crushed(axis)) = (body.state.events.crushed_by, body.state.trap)
            && let Ok(mut other) = bodies.get_mut(by)
        {
            trap::crush(&mut other.state, turn.entity, axis);
        }
    }

    for index in 0..turns.len() {
        let Ok(mut body) = bodies.get_mut(turns[index].entity) else { continue };
        // A stack goes along with the crate under it.
        let floor = body.grounded.entity().filter(|_| body.state.ride.is_some());
        let below = turns[..index].iter().rfind(|turn| Some(turn.entity) == floor);
        let motion = turns[index].motion + below.map_or(Vec2::ZERO, |turn| turn.motion);

        let (rules, start) = (book.of(body.own_rules), body.position.0);
        body.with_view(|body| sweep(body, motion, rules, &solids));
        solids.set_motion(body.entity, body.stride.from, body.position.0);
        turns[index].motion = body.position.0 - start;
    }
}

/// Puts in the index where moving solids take each body, and says whether they move any.
fn find_displacements(
    turns: &[Turn],
    mode: Mode,
    bodies: &mut SolidBodies,
    book: &RuleBook,
    solids: &mut Solids,
) -> bool {
    for pass in 0..MAX_PASSES {
        let mut is_settled = true;
        for turn in turns {
            let Ok(mut body) = bodies.get_mut(turn.entity) else { continue };
            let rules = book.of(body.own_rules);
            let end = body.with_view(|body| {
                body.contacts = None;
                ride::displace(body, mode, rules, solids).position
            });
            is_settled &= !solids.set_motion(turn.entity, body.stride.from, end);
        }
        if is_settled {
            return pass > 0;
        }
    }
    true
}
