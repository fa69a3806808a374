//! A body's own move.

use bevy::prelude::*;

use crate::{
    body::view::BodyView,
    character::dispatch::feels_walls,
    collision::{
        nearby::{DEEP, Nearby},
        slide::{Hit, Hits},
    },
    geometry::error::FARTHEST,
    solid::{index::Solids, placed::Part},
    tick::floor_resolve::{drop_through, footing, impact, nudge, trap, walk},
    tuning::rules::Rules,
};

/// After this many legs, the rest of a move is dropped.
const MAX_LEGS: usize = 4096;

pub(crate) fn sweep(body: &mut BodyView, motion: Vec2, rules: &Rules, solids: &Solids) {
    if body.is_frozen {
        // Its floor may have changed, but it must carry on at the same velocity.
        let kept = (*body.velocity, body.state.momentum);
        sweep_legs(body, Vec2::ZERO, rules, solids);
        (*body.velocity, body.state.momentum) = kept;
    } else {
        sweep_legs(body, motion, rules, solids);
    }
    body.state.last_speed = body.velocity.x;
}

fn sweep_legs(body: &mut BodyView, mut motion: Vec2, rules: &Rules, solids: &Solids) {
    // No solid is farther away than this, and a longer move would overflow the sums.
    let longest = motion.abs().max_element();
    if longest > 8.0 * FARTHEST {
        motion *= 8.0 * FARTHEST / longest;
    }
    let mut nearby = body.nearby(rules, solids);
    trap::restrain(body, &mut motion, &mut nearby);
    if body.state.is_dropping || body.state.has_dropped {
        drop_through::stay_under_slopes(body, &mut motion, &mut nearby, rules);
    }

    let arrival = *body.velocity;
    let step_height = walk::step_height(body, rules);
    let nudge = nudge::distance(body);
    let reach = |leg: Vec2| reach(leg, step_height.max(nudge), rules);
    let mut is_walking =
        body.grounded.is_grounded() && arrival.y <= 0.0 && !body.state.is_crushed();
    let (mut floor, mut has_escaped) = (None, false);
    for _ in 0..MAX_LEGS {
        let mut share = nearby.gather_leg(*body.position, motion, reach);
        pass_through(body, &mut nearby);
        if !has_escaped && (body.state.is_stuck() || nearby.is_embedded(*body.position)) {
            (floor, has_escaped) = (None, trap::escape(body, &mut nearby));
            if has_escaped {
                continue;
            }
            break;
        }

        if nearby.parts.is_empty() && share == 1.0 {
            *body.position += motion;
            floor = is_walking.then(|| follow_turning_floor(body, &mut nearby, rules)).flatten();
            break;
        }

        if nearby.has_one_way && is_walking && step_height > 0.0 && motion.x != 0.0 {
            walk::step_onto_one_way(body.position, motion.x.signum(), step_height, &nearby);
            share *= walk::share_to_one_way(*body.position, motion.x * share, step_height, &nearby);
        }
        let (start, leg) = (*body.position, motion * share);
        let mut hits = Hits::default();
        *body.position = nearby.slide(start, leg, &mut hits);
        if is_walking && leg.x != 0.0 && !hits.faces.is_empty() {
            let step = walk::Step { height: step_height, pace: floor_motion(body, rules, solids) };
            walk::step_up(body.position, start.x + leg.x, step, &mut hits, &nearby, rules);
        }
        if nudge > 0.0 && !hits.faces.is_empty() {
            nudge::round_corner(body, start, start + leg, nudge, &mut hits, &nearby);
        }
        impact::respond(body, &mut hits, arrival, &nearby, rules);

        floor = nearby.floor(*body.position, heading(body, &nearby, rules));
        if is_walking && floor.is_none() && body.velocity.y <= 0.0 {
            floor = walk::follow_ground(body.position, start, step_height, &nearby)
                .or_else(|| follow_turning_floor(body, &mut nearby, rules));
        }
        is_walking &= floor.is_some();
        if share == 1.0 || hits.wedged {
            break;
        }
        motion = hits.faces.iter().fold(motion - leg, |left, hit| nearby.spend(left, &hit.face));
    }

    footing::finish(body, floor, arrival, &nearby, rules);
    body.stride.to = *body.position;
    let needs_walls = body.is_character && feels_walls(&rules.tuning);
    let has_any = needs_walls && !nearby.parts.is_empty();
    body.state.walls = if has_any { nearby.wall_sides(*body.position) } else { [false; 2] };
}

/// A body that was pushed or held back on a turning floor is no longer over the place that it rode,
/// and its new place may have sunk. This brings it down there, or into the wedge that it was in.
#[cold]
fn follow_turning_floor(body: &mut BodyView, nearby: &mut Nearby, rules: &Rules) -> Option<Hit> {
    let has_turned = |part: &Part| part.turn().is_some();
    let floor = body.grounded.entity().and_then(|floor| nearby.solids.get(floor))?;
    if floor.turn.is_none() && !nearby.parts.iter().any(has_turned) {
        return None;
    }
    let (from, carried) = (*body.position, body.grounded.velocity() * rules.dt);
    let moved = (from - body.stride.from).abs() + carried.abs();
    let down = vec2(0.0, -moved.y - moved.x * rules.max_gradient.max(1.0));
    nearby.gather(from, reach(down, 0.0, rules));
    pass_through(body, nearby);
    let straight = nearby.first_hit(from, down, |_| true)?.1.position;
    let floor = nearby
        .floor(straight, 0.0)
        .or_else(|| nearby.floor(nearby.slide(from, down, &mut Hits::default()), 0.0));
    let floor = floor.filter(|floor| {
        nearby
            .parts
            .iter()
            .any(|part| has_turned(part) && nearby.touched_faces(part, floor.position) != 0)
    })?;
    *body.position = floor.position;
    Some(floor)
}

/// How far a sweep looks around a move. A step or a nudge may take it `aside`.
#[inline]
pub(crate) fn reach(motion: Vec2, aside: f32, rules: &Rules) -> Vec2 {
    let Vec2 { x, y } = motion.abs();
    vec2(x + y, y + x * rules.max_gradient.max(1.0)) + aside
}

/// How far the body's floor takes it sideways in this tick.
#[inline]
fn floor_motion(body: &BodyView, rules: &Rules, solids: &Solids) -> f32 {
    let floor = body.state.ride.and(body.grounded.entity()).and_then(|floor| solids.get(floor));
    floor.map_or(0.0, |floor| body.frame().to_body(floor.motion()).x)
        + body.grounded.surface().conveyor * rules.dt
}

/// Forgets the parts that do not block this body just now.
#[inline(always)]
fn pass_through(body: &mut BodyView, nearby: &mut Nearby) {
    let position = *body.position;
    if body.state.is_crushed() {
        nearby.forget(|nearby, part| trap::is_squeezed_by(nearby, part, position));
    }
    if nearby.solids.has_bodies() {
        trap::pass_loads(body, nearby);
    }
    if nearby.has_one_way && nearby.solids.has_moving() {
        nearby.forget(|nearby, part| {
            drop_through::was_inside(nearby, part, body.stride.from)
                && !nearby.overlaps(part, position, DEEP)
        });
    }
    drop_through::open_floor(body, nearby);
}

/// The way that a body is going by itself: -1, 0 or 1. Keeping a floor's speed leaves rounding
/// errors.
fn heading(body: &BodyView, nearby: &Nearby, rules: &Rules) -> f32 {
    let speed = body.velocity.x - body.state.momentum.x;
    if speed.abs() * rules.dt <= nearby.tolerance.x { 0.0 } else { speed.signum() }
}
