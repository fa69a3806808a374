//! Staying on the ground: up small lips, and down slopes and steps.

use bevy::prelude::*;

use crate::{
    body::view::BodyView,
    collision::{
        nearby::{DEEP, Nearby},
        slide::{Hit, Hits},
    },
    geometry::face::Side,
    solid::placed::{Ladder, Part},
    tuning::rules::Rules,
};

const AUTO_STEP_SHARE_OF_HEIGHT: f32 = 1.0 / 6.0;

/// What a body can step onto.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub height: f32,
    /// How far the body is carried sideways in this tick.
    pub pace: f32,
}

pub(crate) fn step_height(body: &BodyView, rules: &Rules) -> f32 {
    if !body.is_character {
        return 0.0;
    }
    let auto = body.body.legal_size().y * AUTO_STEP_SHARE_OF_HEIGHT;
    rules.tuning.ground.step_height.unwrap_or(auto)
}

/// If a wall stopped the body short of `goal_x`, tries going up, across and down instead.
#[inline]
pub(super) fn step_up(
    position: &mut Vec2,
    goal_x: f32,
    Step { height: step_height, pace }: Step,
    hits: &mut Hits,
    nearby: &Nearby,
    rules: &Rules,
) {
    let is_wall = |hit: &Hit| nearby.side(&hit.face) == Side::Wall;
    let is_low = |hit: &Hit| {
        let lip = || nearby.distance_out(&nearby.parts[hit.part], hit.position, Vec2::Y);
        hit.face.is_slanted()
            || hit.position.y + lip() - position.y <= step_height + nearby.skin().y
    };
    // A crate that is pushed down a slope is lower than its pusher, but is no step.
    let is_pushed = |hit: &Hit| {
        let part @ Part { placed, bounds, .. } = &nearby.parts[hit.part];
        (placed.is_pushable() && bounds.height() > step_height)
            && (pace - part.motion().x) * hit.face.normal.x > nearby.skin().x
    };
    let is_in_the_way = |hit: &Hit| (goal_x - hit.position.x) * hit.face.normal.x < 0.0;
    let mut walls = hits.faces.iter().filter(|hit| is_wall(hit) && is_in_the_way(hit));
    let Some(wall) =
        walls.next().filter(|wall| step_height > 0.0 && is_low(wall) && !is_pushed(wall))
    else {
        return;
    };

    let heading = -wall.face.normal.x.signum();
    let distance = ((goal_x - position.x) * heading).max(4.0 * nearby.tolerance.x);
    // A lip with a steep bevel has its top further in.
    let past_bevel = step_height / rules.max_gradient.max(1.0);
    let retry = (wall.face.is_slanted() && past_bevel > distance).then_some(past_bevel);
    let climb = |distance: f32| climb(*position, heading * distance, step_height, nearby);
    // A slope on top of a lip must not count as part of its height.
    let at_edge = || climb(DEEP * nearby.tolerance.x).map(|top| (top, (goal_x - top.x) * heading));
    let whole = climb(distance).or_else(|| retry.and_then(climb));
    if let Some((top, rest)) = whole.map(|top| (top, 0.0)).or_else(at_edge) {
        hits.faces.retain(|hit| !is_wall(hit));
        hits.wedged = false;
        *position =
            if rest > 0.0 { nearby.slide(top, vec2(heading * rest, 0.0), hits) } else { top };
    }
}

/// How much of a move `across` comes before the side of a one-way that may be a step. A one-way
/// does not stop the body as a lip does, so the move is split there.
pub(super) fn share_to_one_way(from: Vec2, across: f32, step_height: f32, nearby: &Nearby) -> f32 {
    let mut share = 1.0_f32;
    for part in nearby.parts.iter().filter(|part| part.is_shelf()) {
        let gap = gap_to_side(from, across.signum(), part, nearby);
        if gap > nearby.tolerance.x && gap < across.abs() {
            let (feet, slack) = (from.y - 0.5 * nearby.size.y, gap * steepest_floor(nearby));
            let Rect { min, max } = part.bounds;
            let lowest_top = if part.slants.is_empty() { max.y } else { min.y };
            if max.y + slack > feet + nearby.skin().y
                && lowest_top - slack <= feet + step_height + nearby.skin().y
            {
                share = share.min(gap / across.abs());
            }
        }
    }
    share
}

/// Lifts a body that is at the side of a low one-way onto it.
pub(super) fn step_onto_one_way(
    position: &mut Vec2,
    heading: f32,
    step_height: f32,
    nearby: &Nearby,
) {
    let (from, skin) = (*position, nearby.skin());
    let one_ways = || nearby.parts.iter().filter(|part| part.is_shelf());
    // A body that is under one tile of a one-way stays under the next.
    let is_under = |part: &Part| {
        let is_joined = |other: &Part| {
            (other.bounds.min - skin).cmple(part.bounds.max).all()
                && (part.bounds.min - skin).cmple(other.bounds.max).all()
        };
        one_ways()
            .filter(|other| other.ladder == Ladder::No)
            .any(|other| is_joined(other) && nearby.overlaps(other, from, DEEP))
    };
    let is_step = |part: &Part| {
        gap_to_side(from, heading, part, nearby).abs() <= skin.x
            && part.bounds.max.y > from.y - 0.5 * nearby.size.y + skin.y
            && nearby.touched_faces(part, from) == 0
            && !is_under(part)
    };
    if one_ways().any(is_step)
        && let Some(top) = climb(from, heading * 2.0 * skin.x, step_height, nearby)
    {
        *position = top;
    }
}

/// How far ahead of a body the near side of a part's bounds is.
fn gap_to_side(position: Vec2, heading: f32, part: &Part, nearby: &Nearby) -> f32 {
    nearby.face(part, if heading > 0.0 { 1 } else { 2 }).gap(position)
}

/// The rise over the run of the steepest floor around.
fn steepest_floor(nearby: &Nearby) -> f32 {
    let tops = nearby.parts.iter().flat_map(|part| nearby.tops(part));
    let floors = tops.filter(|top| nearby.side(top) == Side::Floor);
    floors.map(|face| face.gradient().abs()).fold(0.0, f32::max)
}

fn climb(from: Vec2, across: f32, step_height: f32, nearby: &Nearby) -> Option<Vec2> {
    let tolerance = nearby.tolerance.y;
    let up = vec2(0.0, step_height);
    let raised = nearby.first_hit(from, up, |_| true).map_or(from + up, |(_, hit)| hit.position);
    let over = nearby.slide(raised, vec2(across, 0.0), &mut Hits::default());
    let top = drop_to_floor(over, over.y - from.y, nearby)?.position;
    let rise = top.y - from.y;
    let is_step = rise > 0.0 && rise <= step_height + 2.0 * tolerance;
    (is_step && (top.x - from.x) * across > 0.0).then_some(top)
}

/// Brings a body that walked from `start` back down to a floor that fell away under it.
pub(super) fn follow_ground(
    position: &mut Vec2,
    start: Vec2,
    step_height: f32,
    nearby: &Nearby,
) -> Option<Hit> {
    let lowest = start.y - descent(start, *position, step_height, nearby) - step_height;
    let floor = drop_to_floor(*position, position.y - lowest, nearby)?;
    *position = floor.position;
    Some(floor)
}

/// How far the slopes that a body has walked over go down. No other slope counts, or a body would
/// snap down off a ledge.
fn descent(start: Vec2, end: Vec2, step_height: f32, nearby: &Nearby) -> f32 {
    let (heading, distance) = ((end.x - start.x).signum(), (end.x - start.x).abs());
    let lowest = start.y - step_height - distance * steepest_floor(nearby);
    let heights = lowest - nearby.skin().y
        ..=start.y.max(end.y) + nearby.skin().element_sum() / nearby.floor_normal_y;
    let mut descent = 0.0;
    for part in &nearby.parts {
        for (slant, (_, face)) in part.slants.iter().zip(nearby.slants(part)) {
            if slant.is_outer && face.normal.x * heading > 0.0 && nearby.side(&face) == Side::Floor
            {
                let fall_at = |x: f32| {
                    ((x - face.point.x) * heading).clamp(0.0, slant.run) * face.gradient().abs()
                };
                if heights.contains(&(face.point.y - fall_at(start.x))) {
                    descent += fall_at(end.x) - fall_at(start.x);
                }
            }
        }
    }
    descent
}

fn drop_to_floor(from: Vec2, depth: f32, nearby: &Nearby) -> Option<Hit> {
    // Enough to turn a graze at exactly `depth` into a hit, on the steepest floor too.
    let margin = 2.0 * nearby.tolerance.element_sum() / nearby.floor_normal_y;
    let (_, hit) = nearby.first_hit(from, vec2(0.0, -depth.max(0.0) - margin), |_| true)?;
    nearby.floor(hit.position, 0.0)
}
