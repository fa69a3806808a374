//! What moving solids do to a body before its own move: carry it, push it, and crush it.

use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::{
    body::{state::Trap, view::BodyView},
    collision::{
        nearby::Nearby,
        slide::{Hit, Hits},
    },
    geometry::face::Face,
    solid::{
        index::Solids,
        placed::{Part, rounding_slack},
    },
    tick::floor_resolve::{drop_through, impact, trap},
    tuning::rules::Rules,
};

/// A body that is still in a solid's way after this many pushes is crushed.
const MAX_PUSHES: usize = 6;

/// Where moving solids leave a body.
pub(crate) struct Displacement {
    pub position: Vec2,
    /// The part of the way there that was pushing, and not carrying.
    pushed: Vec2,
    /// The part that only changed its frame of reference. Its own move takes that back.
    drift: Vec2,
    /// What crushed it, and in which direction.
    crush: Option<(Entity, Vec2)>,
}

/// How a body is displaced.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// A body that is no solid, with the move that it means to make. In the air, it makes that in
    /// the frame of the solids around it.
    Free(Vec2),
    /// A solid body, whose displacement other bodies see.
    Solid,
    /// The same, and a push goes on into crates, which will be pushed in their turn.
    Shoving,
}

/// Moves the body with the solids, and adjusts its own `motion` to suit.
#[inline]
pub(crate) fn follow_solids(
    body: &mut BodyView,
    motion: &mut Vec2,
    mode: Mode,
    rules: &Rules,
    solids: &Solids,
) {
    if body.state.ride.is_some() && ride_target(body, solids).is_none() {
        // A floor that vanished or was teleported gives no speed.
        body.state.ride = None;
        if let Some(floor) = &mut body.grounded.0 {
            (floor.velocity, floor.surface.conveyor) = (Vec2::ZERO, 0.0);
        }
    }
    motion.x += body.grounded.surface().conveyor * rules.dt;
    if !solids.has_moving() {
        return;
    }

    let Displacement { position, pushed, drift, crush } = displace(body, mode, rules, solids);
    *body.position = position;
    *motion -= drift;
    // A push has already taken the body some of the way that it was going.
    *motion -= pushed.clamp(motion.min(Vec2::ZERO), motion.max(Vec2::ZERO));
    if let Some((solid, normal)) = crush {
        trap::crush(body.state, solid, usize::from(normal.y.abs() > normal.x.abs()));
    }
}

fn ride_target(body: &BodyView, solids: &Solids) -> Option<Vec2> {
    let ride = body.state.ride?;
    let floor = solids.get(body.grounded.entity()?)?;
    let target =
        if floor.motion() == Vec2::ZERO { body.stride.from } else { floor.position + ride.offset };
    // A crate that settles after its rider does shifts by a rounding error, which is no teleport.
    let slack = rounding_slack(ride.solid_at.abs() + ride.offset.abs());
    (floor.previous - ride.solid_at).abs().cmple(slack).all().then_some(target)
}

/// Works out where the solids leave a body that starts at `stride.from`.
pub(crate) fn displace(
    body: &mut BodyView,
    mode: Mode,
    rules: &Rules,
    solids: &Solids,
) -> Displacement {
    displace_by_up_to(0.0, body, mode, rules, solids)
}

/// `expected` is the move of a solid that is known to push the body, or zero.
fn displace_by_up_to(
    expected: f32,
    body: &mut BodyView,
    mode: Mode,
    rules: &Rules,
    solids: &Solids,
) -> Displacement {
    let start = body.stride.from;
    let tow = if body.state.is_towed { body.state.momentum * rules.dt } else { Vec2::ZERO };
    let mut target = ride_target(body, solids).unwrap_or(start + tow);
    let mut result =
        Displacement { position: start, pushed: Vec2::ZERO, drift: Vec2::ZERO, crush: None };
    let mut nearby = body.nearby(rules, solids);
    let is_held = body.grounded.is_grounded() || body.state.is_towed || body.is_frozen;
    let flight = match mode {
        Mode::Free(motion) if !is_held && body.state.trap == Trap::Free => Some(motion),
        _ => None,
    };
    let ahead = flight.unwrap_or_default().abs().min(Vec2::splat(4.0 * nearby.size.max_element()));
    let farthest = farthest_move(&nearby, start, target - start, ahead).max(expected);
    if farthest == 0.0 {
        return result;
    }
    // Slopes can turn a carry and a push into this much.
    nearby.gather(start, ahead + 2.0 * farthest * (1.0 + rules.max_gradient));
    if let Some(motion) = flight {
        let shared = shared_motion(&nearby);
        // A body that only keeps pace with a wall must not part from it by rounding errors.
        let keeps_pace = (motion - shared).abs().cmple(nearby.skin()) & shared.cmpne(Vec2::ZERO);
        result.drift = Vec2::select(keeps_pace, motion, shared);
        target += shared;
        if keeps_pace.x {
            let sides =
                nearby.parts.iter().flat_map(|part| [1, 2].map(|side| nearby.face(part, side)));
            let mut touched = sides.filter(|side| side.gap(target).abs() <= nearby.skin().x);
            target.x = touched.next().map_or(target.x, |side| side.point.x);
        }
    }
    // Relative to a part as it stands now, the body started at `start` plus that part's motion.
    nearby.forget(|nearby, part| {
        let start_by_part = start + part.placed.motion();
        nearby.is_inside(part, start_by_part)
            || body.state.is_crushed() && trap::is_squeezed_by(nearby, part, start_by_part)
            || drop_through::was_inside(nearby, part, start)
            || body.state.is_dropping && drop_through::is_at_top(nearby, part, start)
    });

    if target != start {
        let floor = body.grounded.entity();
        let comes_along = |part: &Part| {
            Some(part.placed.entity) == floor
                || (part.placed.motion() - (target - start)).abs().cmple(nearby.skin()).all()
                    && !part.placed.is_still()
        };
        result.position = shove(&nearby, start, start, target, comes_along);
    }
    let carried_to = result.position;
    for _ in 0..MAX_PUSHES {
        let Some(hit) = first_overrun(&nearby, start, result.position, |_| true) else { break };
        let push = nearby.parts[hit.part].placed.motion().abs().element_sum();
        if push > farthest {
            // It has been moved into the way of something faster, which can push it further.
            return displace_by_up_to(push, body, mode, rules, solids);
        }
        impact::record(body, &hit, *body.velocity, &nearby, rules);
        let gives_way = |part: &Part| mode == Mode::Shoving && part.placed.is_body();
        let pushed_to = shove(&nearby, start, result.position, hit.position, gives_way);
        if pushed_to == result.position && nearby.parts[hit.part].one_way {
            // A one-way that cannot lift the body passes through it.
            nearby.parts.remove(hit.part);
        }
        result.position = pushed_to;
    }
    result.pushed = result.position - carried_to;

    let is_deep = |face: &Face| face.gap(result.position) < -2.0 * nearby.tolerance_of(face);
    result.crush = first_overrun(&nearby, start, result.position, |part| !part.one_way)
        .filter(|hit| is_deep(&hit.face))
        .map(|hit| (nearby.parts[hit.part].placed.entity, hit.face.normal));
    result
}

/// The longest move of the body's floor, and of the solids that come within `ahead` of it.
fn farthest_move(nearby: &Nearby, start: Vec2, carry: Vec2, ahead: Vec2) -> f32 {
    let mut farthest = carry.abs().element_sum();
    let _ = nearby.solids.visit_moving(
        nearby.region(start, carry.abs() + ahead),
        nearby.shortlist,
        |placed| {
            if nearby.filter.admits(placed) {
                farthest = farthest.max(placed.motion().abs().element_sum());
            }
            ControlFlow::Continue(())
        },
    );
    farthest
}

/// How far the parts around have moved, if they all move as one. Sweeping a body relative to them
/// gives the path that it would take among still ones, which a push and then a move would not.
fn shared_motion(nearby: &Nearby) -> Vec2 {
    let motions = || nearby.parts.iter().map(|part| part.placed.motion());
    let (least, most) = motions()
        .map(|motion| (motion, motion))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    let is_shared = (most - least).cmple(nearby.skin()).all()
        && !nearby.parts.iter().any(|part| part.placed.is_body());
    if is_shared { least.midpoint(most) } else { Vec2::ZERO }
}

/// The face of a part that has moved into or through a body that went from `start` to `position`.
fn overrun(nearby: &Nearby, part: &Part, start: Vec2, position: Vec2) -> Option<(f32, Face)> {
    let motion = part.placed.motion();
    let from = (motion != Vec2::ZERO).then_some(start + motion)?;
    nearby.cast(part, from, position - from)
}

/// The first face to overrun the body, with the place that it pushes the body to.
fn first_overrun(
    nearby: &Nearby,
    start: Vec2,
    position: Vec2,
    counts: impl Fn(&Part) -> bool,
) -> Option<Hit> {
    let parts = nearby.parts.iter().enumerate().filter(|(_, part)| counts(part));
    let overruns =
        parts.filter_map(|(index, part)| Some((index, overrun(nearby, part, start, position)?)));
    let (part, (_, face)) = overruns.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
    Some(Hit { part, face, position: face.place(position, nearby.side(&face)) })
}

/// Slides the body from `position` towards `target`. Parts that have yet to push it do not block.
fn shove(
    nearby: &Nearby,
    start: Vec2,
    position: Vec2,
    target: Vec2,
    gives_way: impl Fn(&Part) -> bool,
) -> Vec2 {
    let mut blockers = nearby.clone();
    blockers
        .forget(|nearby, part| gives_way(part) || overrun(nearby, part, start, position).is_some());
    let motion = target - position;
    let end = blockers.slide(position, motion, &mut Hits::default());
    // An axis that was not blocked lands on the target exactly.
    Vec2::select(end.cmpeq(position + motion), target, end)
}
