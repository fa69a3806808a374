//! The two commonest moves, which need no sweep: through empty air, and along a level floor.
//!
//! Wherever a rounding error could matter, the move is left to the sweep. So is every move of a body
//! with `Contacts`, which lets a test hold the two ways to the same bits.

use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::{
    body::{Floor, state::Trap, view::BodyView},
    collision::nearby::Nearby,
    geometry::{piece::Top, tree::overlap},
    solid::{
        index::Solids,
        placed::{Ladder, Part, Placed, rounding_slack},
    },
    tick::floor_resolve::{nudge, sweep::reach, walk},
    tuning::rules::Rules,
};

/// Makes the move if it is one of those, and says whether it did.
#[inline(always)]
pub(super) fn take(body: &mut BodyView, motion: Vec2, rules: &Rules, solids: &Solids) -> bool {
    let (state, size, from) = (&*body.state, body.state.size, *body.position);
    let is_plain = !(body.is_frozen | state.is_dropping | state.has_dropped | state.is_towed)
        && (state.trap == Trap::Free && state.ride.is_none() && body.contacts.is_none())
        && (from == body.stride.from && motion.abs().max_element() <= size.max_element());
    if !is_plain {
        return false;
    }
    let step_height = walk::step_height(body, rules);
    let reach = reach(motion, step_height.max(nudge::distance(body)), rules);
    let nearby = body.nearby(rules, solids);
    if let Some(old) = body.grounded.floor() {
        let stays_down = motion.y <= 0.0 && body.velocity.y <= 0.0 && step_height <= size.y;
        let is_still = old.velocity == Vec2::ZERO && old.surface.conveyor == 0.0;
        let floor = (stays_down && is_still).then(|| level_floor(&nearby, from, motion.x, reach));
        let Some(floor) = floor.flatten() else { return false };
        body.grounded.0 = Some(floor);
        (body.velocity.y, body.state.momentum) = (0.0, Vec2::ZERO);
        *body.position += motion.with_y(0.0);
    } else if is_in_the_clear(&nearby, from, motion, reach) {
        *body.position += motion;
    } else {
        return false;
    }
    body.stride.to = *body.position;
    (body.state.walls, body.state.last_speed) = ([false; 2], body.velocity.x);
    true
}

/// Whether a flight meets nothing.
#[inline(always)]
fn is_in_the_clear(nearby: &Nearby, from: Vec2, motion: Vec2, reach: Vec2) -> bool {
    let margin_of = |part: &Part| {
        let is_open = part.is_shelf() && part.slants.is_empty();
        let under_top = nearby.face(part, 0).point.y - from.y.max(from.y + motion.y);
        clearance(nearby, part, from, motion).max(if is_open { under_top } else { 0.0 })
    };
    survey(nearby, from, [motion.abs(), reach], margin_of).is_some()
}

/// The floor at the end of a walk, if that starts on one, and meets only floors of the same height.
#[inline(always)]
fn level_floor(nearby: &Nearby, from: Vec2, across: f32, reach: Vec2) -> Option<Floor> {
    let (motion, mut support) = (vec2(across, 0.0), f32::MIN);
    let (mut best, mut is_tied) = (None, false);
    let depth_over = |part: &Part, at: Vec2| -nearby.side_gaps(part, at).yz().max_element();
    let slack = survey(
        nearby,
        from,
        [Vec2::ZERO, reach],
        #[inline(always)]
        |part| {
            if !part.slants.is_empty() {
                return 0.0;
            }
            if nearby.face(part, 0).point.y != from.y {
                return clearance(nearby, part, from, motion);
            }
            let is_plain =
                (part.top == Top::Level && part.ladder == Ladder::No && part.placed.is_still())
                    && (part.surface.conveyor == 0.0 && part.one_way == part.is_shelf());
            let depth = depth_over(part, from + motion);
            support = support.max(depth_over(part, from));
            if depth > 0.0 {
                let rank = (!part.one_way, nearby.shared_size(part, from + motion).x);
                match best {
                    Some((other, _)) if rank <= other => is_tied |= rank == other,
                    _ => {
                        (best, is_tied) =
                            (Some((rank, Floor::on(part, Vec2::Y, Vec2::ZERO))), false)
                    }
                }
            }
            if is_plain { depth.abs() } else { 0.0 }
        },
    )?;
    best.filter(|_| !is_tied && support > slack).map(|(_, floor)| floor)
}

/// Shows `margin_of` each part within `reach`, which the sweep would gather. If every margin is beyond
/// any rounding error, and nothing that moves is within `ahead`, this returns a bound on those errors.
#[inline(always)]
fn survey(
    nearby: &Nearby,
    from: Vec2,
    [ahead, reach]: [Vec2; 2],
    mut margin_of: impl FnMut(&Part) -> f32,
) -> Option<f32> {
    let (filter, half_size) = (&nearby.filter, 0.5 * nearby.size);
    let region = filter.frame.rect_to_world(nearby.region(from, reach));
    let (mut least, mut largest) = (half_size.min_element(), from.abs() + half_size);
    let may_push = |placed: &Placed| {
        let near = filter.frame.rect_to_world(nearby.region(from, ahead));
        placed.is_body() || placed.turn.is_some() || overlap(placed.envelope(), near)
    };
    let search = nearby.solids.visit(
        region,
        nearby.shortlist,
        #[inline(always)]
        |placed| match filter.admits(placed) {
            false => ControlFlow::Continue(()),
            true if !placed.is_still() && may_push(placed) => ControlFlow::Break(()),
            true => placed.visit_parts(
                region,
                (filter.frame, false),
                #[inline(always)]
                |part| {
                    if part.ladder != Ladder::Shaft {
                        let Rect { min, max } = part.bounds;
                        largest = largest.max(min.abs().max(max.abs()).max(part.position().abs()));
                        least = least.min(margin_of(&part));
                    }
                    if least > 0.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            ),
        },
    );
    // Below this, a tolerance shrinks no further.
    let slack = rounding_slack(largest).max_element().max(1e-10);
    (search.is_continue() && least > slack).then_some(slack)
}

/// How far a box stays from a part, on a straight move.
#[inline(always)]
fn clearance(nearby: &Nearby, part: &Part, from: Vec2, motion: Vec2) -> f32 {
    let sides = nearby.side_gaps(part, from).min(nearby.side_gaps(part, from + motion));
    let slants = nearby.slants(part).map(|(_, face)| face.gap(from).min(face.gap(from + motion)));
    slants.fold(sides.max_element(), f32::max)
}
