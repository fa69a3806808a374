//! What moving solids do to a body before its own move: carry it, push it, and crush it.

use bevy::prelude::*;

use crate::{
    body::{state::Trap, view::BodyView},
    collision::nearby::Nearby,
    solid::{index::Solids, placed::Part},
    tick::floor_resolve::{
        drop_through, impact,
        press::{Crush, Press, slip},
        trap, walk,
    },
    tuning::rules::Rules,
};

/// A body that is still in a solid's way after this many pushes looks for room, or is crushed.
const MAX_PUSHES: usize = 6;

/// Where moving solids leave a body.
pub(crate) struct Displacement {
    pub position: Vec2,
    /// The part of the way there that was pushing, and not carrying.
    pub pushed: Vec2,
    /// The part that only changed its frame of reference. Its own move takes that back.
    pub drift: Vec2,
    pub crush: Option<Crush>,
}

/// Why a body is displaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// A body that is no solid follows its floor. In the air, it makes this move of its own in the
    /// frame of the solids around it.
    Free(Vec2),
    /// A solid body follows its floor. Other solid bodies block it, and never push it.
    Carried,
    /// A solid body makes way for another.
    Shoved,
}

/// Works out where a body ends that is taken towards `target`, and pushed on the way.
#[inline]
pub(crate) fn displace(
    body: &mut BodyView,
    target: Vec2,
    mode: Mode,
    rules: &Rules,
    solids: &Solids,
) -> Displacement {
    displace_by_up_to(0.0, body, target, mode, rules, solids)
}

/// Looks again at a body that has just been crushed, now that it has made its own move too. If it
/// has room after all, it slips there, and there was no crush.
#[cold]
pub(crate) fn review_crush(body: &mut BodyView, rules: &Rules, solids: &Solids) {
    let Some(by) = body.state.events.crushed_by.and_then(|by| solids.get(by)) else { return };
    let (position, mut nearby) = (*body.position, body.nearby(rules, solids));
    let farthest =
        farthest_move(&nearby, position, Vec2::ZERO, Vec2::ZERO).max(by.motion().length());
    let push = body.frame().to_body(by.motion());
    let mut limit = slip(nearby.size, farthest);
    // A stack that overhangs its pusher comes down on it on a slope, but that is no fall.
    if by.is_body() && push.y.abs() <= push.x.abs() * rules.max_gradient && push.y < 0.0 {
        limit += nearby.size.x * vec2(1.0, rules.max_gradient);
    }
    nearby.gather(position, limit);
    let press = Press { nearby, start: body.stride.from, floor: None, is_free: true, rules };
    if let Some(place) = press.find_room(position, limit) {
        (*body.position, body.stride.to) = (place, place);
        (body.state.trap, body.state.events.crushed_by) = (Trap::Free, None);
        if let Some(ride) = &mut body.state.ride {
            ride.shift(place - position);
        }
        return;
    }
    let squeezes = |part: &&Part| trap::is_squeezed_by(&press.nearby, part, position);
    let mut pressing = press.nearby.parts.iter().filter(squeezes).map(|part| part.placed.entity);
    if !pressing.clone().any(|solid| solid == by.entity) {
        body.state.events.crushed_by = pressing.next().or(Some(by.entity));
    }
}

/// `expected` is the move of a solid that is known to push the body, or zero.
fn displace_by_up_to(
    expected: f32,
    body: &mut BodyView,
    goal: Vec2,
    mode: Mode,
    rules: &Rules,
    solids: &Solids,
) -> Displacement {
    let (start, position, mut target) = (body.stride.from, *body.position, goal);
    let mut result = Displacement { position, pushed: Vec2::ZERO, drift: Vec2::ZERO, crush: None };
    let mut nearby = body.nearby(rules, solids);
    let is_held = body.grounded.is_grounded() || body.state.is_towed || body.is_frozen;
    let flight = match mode {
        Mode::Free(motion) if !is_held && body.state.trap == Trap::Free => Some(motion),
        _ => None,
    };
    let ahead = flight.unwrap_or_default().abs().min(Vec2::splat(4.0 * nearby.size.max_element()));
    let carry = (target - start).abs().max((position - start).abs());
    let farthest = farthest_move(&nearby, start, carry, ahead).max(expected);
    if farthest == 0.0 {
        return result;
    }
    let step_height =
        if body.grounded.is_grounded() { walk::step_height(body, rules) } else { 0.0 };
    // Slopes can turn a carry and a push into this much.
    let reach = 2.0 * farthest * (1.0 + rules.max_gradient);
    nearby.gather(start, ahead + reach + vec2(0.0, step_height));
    let clearance = clearance(&nearby, start);
    let (start, position) = (start + clearance, position + clearance);
    (target, result.position) = (target + clearance, position);
    if let Some(motion) = flight {
        result.drift = drift(&nearby, motion, &mut target);
    }
    nearby.forget(|nearby, part| {
        let start_by_part = nearby.start_by(part, start);
        nearby.is_inside(part, start_by_part)
            || body.state.is_crushed() && trap::is_squeezed_by(nearby, part, start_by_part)
            || drop_through::was_inside(nearby, part, start)
            || body.state.is_dropping && drop_through::is_at_top(nearby, part, start)
    });
    let floor = body.grounded.entity();
    let mut press = Press { nearby, start, floor, is_free: matches!(mode, Mode::Free(_)), rules };

    if target != position {
        let skin = press.nearby.skin();
        let comes_along = |part: &Part| {
            let keeps_pace = (part.motion() - (target - start)).abs().cmple(skin).all();
            (mode != Mode::Shoved && press.can_push(part))
                && (Some(part.placed.entity) == floor || keeps_pace && !part.placed.is_still())
        };
        let step_height = if mode == Mode::Shoved { step_height } else { 0.0 };
        result.position = press.shove(position, target, step_height, comes_along);
    }
    let carried_to = result.position;
    for _ in 0..MAX_PUSHES {
        let Some(hit) = press.first_overrun(result.position, |_| true) else { break };
        let push = press.nearby.parts[hit.part].placed.travel();
        if push > farthest {
            // It has been moved into the way of something faster, which can push it further.
            return displace_by_up_to(push, body, goal, mode, rules, solids);
        }
        impact::record(body, &hit, *body.velocity, &press.nearby, rules);
        let pushed_to = press.shove(result.position, hit.position, step_height, |_| false);
        if pushed_to == result.position && press.nearby.parts[hit.part].one_way {
            // A one-way that cannot lift the body passes through it.
            press.nearby.parts.remove(hit.part);
        }
        result.position = pushed_to;
    }
    if let Some(crush) = press.crush(result.position) {
        let way = crush.shortfall.abs().min(Vec2::splat(2.0 * farthest));
        match press.find_room(result.position, way + slip(press.nearby.size, farthest)) {
            Some(place) => result.position = place,
            None => result.crush = Some(crush),
        }
    }
    result.pushed = result.position - carried_to;
    result
}

/// The longest move of the body's floor, and of the solids that come within `ahead` of it.
fn farthest_move(nearby: &Nearby, start: Vec2, carry: Vec2, ahead: Vec2) -> f32 {
    let mut farthest = carry.element_sum();
    nearby.visit_moving(start, carry + ahead, |placed| {
        if nearby.filter.admits(placed) {
            farthest = farthest.max(placed.travel());
        }
    });
    farthest
}

/// The breadth that a point is given grows with the tolerance, which can leave it inside what it
/// only touched. This is the way back out, unless that leads into another part. For a box, it is
/// zero.
#[inline]
fn clearance(nearby: &Nearby, start: Vec2) -> Vec2 {
    let way_out = |part: &Part| {
        let at = Some(nearby.start_by(part, start)).filter(|&at| nearby.is_inside(part, at))?;
        let face = nearby.faces(part).max_by(|a, b| a.gap(at).total_cmp(&b.gap(at)))?;
        (-face.gap(at) < face.normal.abs().dot(nearby.skin())).then(|| face.normal * -face.gap(at))
    };
    let is_open = |way: &Vec2| {
        !nearby.parts.iter().any(|part| {
            let at = nearby.start_by(part, start);
            nearby.is_inside(part, at + *way) && !nearby.is_inside(part, at)
        })
    };
    if nearby.size.min_element() > 0.0 {
        return Vec2::ZERO;
    }
    nearby.parts.iter().filter_map(way_out).find(is_open).unwrap_or_default()
}

/// Moves `target` with the parts around a body in the air, and returns how much of `motion` that is.
fn drift(nearby: &Nearby, motion: Vec2, target: &mut Vec2) -> Vec2 {
    let shared = shared_motion(nearby);
    // A body that only keeps pace with a wall must not part from it by rounding errors.
    let keeps_pace = (motion - shared).abs().cmple(nearby.skin()) & shared.cmpne(Vec2::ZERO);
    *target += shared;
    if keeps_pace.x {
        let sides = nearby.parts.iter().flat_map(|part| [1, 2].map(|side| nearby.face(part, side)));
        let mut touched = sides.filter(|side| side.gap(*target).abs() <= nearby.skin().x);
        target.x = touched.next().map_or(target.x, |side| side.point.x);
    }
    Vec2::select(keeps_pace, motion, shared)
}

/// How far the parts around have moved, if they all move as one. Sweeping a body relative to them
/// gives the path that it would take among still ones, which a push and then a move would not.
fn shared_motion(nearby: &Nearby) -> Vec2 {
    let motions = || nearby.parts.iter().map(Part::motion);
    let (least, most) = motions()
        .map(|motion| (motion, motion))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    let is_shared = (most - least).cmple(nearby.skin()).all()
        && !nearby.parts.iter().any(|part| part.placed.is_body() || part.turn().is_some());
    if is_shared { least.midpoint(most) } else { Vec2::ZERO }
}
