//! Going round a corner that a body only clips.

use bevy::prelude::*;

use crate::{
    body::view::BodyView,
    collision::{
        nearby::Nearby,
        slide::{Hit, Hits},
    },
};

/// The largest nudge that this body gets in this tick.
#[inline]
pub(super) fn distance(body: &BodyView) -> f32 {
    let applies = body.is_character && (body.velocity.y > 0.0 || body.state.is_steered);
    if applies { body.state.corner_nudge } else { 0.0 }
}

/// If a ceiling, or for a steered body a wall, stopped the move to `goal` by an edge only, goes
/// round it.
pub(super) fn round_corner(
    body: &mut BodyView,
    start: Vec2,
    goal: Vec2,
    distance: f32,
    hits: &mut Hits,
    nearby: &Nearby,
) {
    let motion = goal - start;
    let tries = [(1, motion.y > 0.0), (0, body.state.is_steered && motion.x != 0.0)];
    for (axis, _) in tries.into_iter().filter(|(_, applies)| *applies) {
        if let Some((end, new_hits)) = go_round(axis, motion, goal, distance, hits, nearby) {
            (*body.position, *hits) = (end, new_hits);
        }
    }
}

/// `axis` is the one that was blocked. The nudge is along the other.
fn go_round(
    axis: usize,
    motion: Vec2,
    goal: Vec2,
    distance: f32,
    hits: &Hits,
    nearby: &Nearby,
) -> Option<(Vec2, Hits)> {
    let is_blocker = |hit: &&Hit| hit.face.normal[axis] * motion[axis] < 0.0;
    let blockers = || hits.faces.iter().filter(is_blocker);
    let from = blockers().next().filter(|hit| !hit.face.is_slanted())?.position;

    let across = 1 - axis;
    let half_size = 0.5 * nearby.size[across];
    let past = |way: Vec2| {
        blockers()
            .map(|hit| nearby.distance_out(&nearby.parts[hit.part], from, way))
            .fold(0.0, f32::max)
    };
    let (past_max, past_min) = (past(Vec2::AXES[across]), past(-Vec2::AXES[across]));
    // With the same way to go on both sides, it goes with its motion.
    let goes_up = past_max < past_min || past_max == past_min && motion[across] >= 0.0;
    let nudge = if goes_up { past_max } else { -past_min };
    // A square hit is meant, and so is steering further onto the block.
    let limit = distance.min(half_size) + nearby.tolerance[across];
    if nudge.abs() > limit || nudge * motion[across] < 0.0 {
        return None;
    }

    let nudge = Vec2::AXES[across] * nudge;
    if nearby.first_hit(from, nudge, |_| true).is_some() {
        return None;
    }
    let mut rest = goal - from;
    rest[across] = (rest[across].abs() - nudge[across].abs()).max(0.0).copysign(rest[across]);
    let mut new_hits = Hits::default();
    let end = nearby.slide(from + nudge, rest, &mut new_hits);
    let is_clear = !new_hits.wedged && !new_hits.faces.iter().any(|hit| is_blocker(&hit));
    is_clear.then_some((end, new_hits))
}
