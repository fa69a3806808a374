//! Staying on the ground: up small lips, and down slopes and steps.

use bevy::prelude::*;

use crate::{
    Rules,
    collision::{Hit, Hits, Nearby, Side},
    view::BodyView,
};

const AUTO_STEP_SHARE_OF_HEIGHT: f32 = 1.0 / 6.0;

pub(super) fn step_height(body: &BodyView, rules: &Rules) -> f32 {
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
    step_height: f32,
    hits: &mut Hits,
    nearby: &Nearby,
    rules: &Rules,
) {
    let is_wall = |hit: &Hit| nearby.side(&hit.face) == Side::Wall;
    let is_low = |hit: &Hit| {
        let feet = position.y - 0.5 * nearby.size.y;
        let top = nearby.parts[hit.part].bounds.max.y;
        hit.face.is_slanted() || top - feet <= step_height + 2.0 * nearby.tolerance.y
    };
    let is_in_the_way = |hit: &Hit| (goal_x - hit.position.x) * hit.face.normal.x < 0.0;
    let mut walls = hits.faces.iter().filter(|hit| is_wall(hit) && is_in_the_way(hit));
    let Some(wall) = walls.next().filter(|wall| step_height > 0.0 && is_low(wall)) else {
        return;
    };

    let heading = -wall.face.normal.x.signum();
    let distance = ((goal_x - position.x) * heading).max(4.0 * nearby.tolerance.x);
    // A lip with a steep bevel has its top further in.
    let past_bevel = step_height / rules.max_gradient.max(1.0);
    let retry = (wall.face.is_slanted() && past_bevel > distance).then_some(past_bevel);
    let climb = |distance: f32| climb(*position, heading * distance, step_height, nearby);
    if let Some(top) = climb(distance).or_else(|| retry.and_then(climb)) {
        *position = top;
        hits.faces.retain(|hit| !is_wall(hit));
        hits.wedged = false;
    }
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
    // Only real slopes count, or a fast body would snap down off a ledge.
    let faces = nearby.parts.iter().flat_map(|part| nearby.faces(part));
    let floors = faces.filter(|face| nearby.side(face) == Side::Floor);
    let steepest = floors.map(|face| face.gradient().abs()).fold(0.0, f32::max);

    let lowest = start.y - (position.x - start.x).abs() * steepest - step_height;
    let floor = drop_to_floor(*position, position.y - lowest, nearby)?;
    *position = floor.position;
    Some(floor)
}

fn drop_to_floor(from: Vec2, depth: f32, nearby: &Nearby) -> Option<Hit> {
    // Enough to turn a graze at exactly `depth` into a hit, on the steepest floor too.
    let margin = 2.0 * nearby.tolerance.element_sum() / nearby.floor_normal_y;
    let (_, hit) = nearby.first_hit(from, vec2(0.0, -depth.max(0.0) - margin), |_| true)?;
    nearby.floor(hit.position, 0.0)
}
