//! Where a load fits.

use bevy::prelude::*;

use crate::{
    collision::{nearby::Nearby, slide::Hits},
    tuning::rules::Rules,
};

/// The free place that is closest to `target` on the way from the carrier's centre at `origin`,
/// with no solid between the two centres. `nearby` is for the load's box, which is at `last`.
pub(crate) fn place(
    mut nearby: Nearby,
    origin: Vec2,
    target: Vec2,
    last: Vec2,
    rules: &Rules,
) -> Option<Vec2> {
    nearby.gather(origin, Vec2::ZERO);
    let is_embedded = nearby.is_embedded(origin);
    let leash = if is_embedded { nearby.size + (target - origin).abs() } else { Vec2::ZERO };
    let way = ((target - origin).abs() + leash).element_sum() * rules.max_gradient.max(1.0);
    nearby.gather(origin, leash + way);
    nearby.parts.retain(|part| !part.one_way);

    let centre = nearby.for_a_point();
    let is_in_sight = |place: Vec2| centre.first_hit(origin, place - origin, |_| true).is_none();
    let start =
        if is_embedded { nearby.nearest_free(origin, leash, last, is_in_sight)? } else { origin };
    let slid = nearby.slide(start, target - start, &mut Hits::default());
    // A slide can go round a corner.
    let straight =
        || nearby.first_hit(start, target - start, |_| true).map(|(_, hit)| hit.position);
    let end = Some(slid).filter(|&end| is_in_sight(end));
    Some(end.or_else(|| straight().filter(|&end| is_in_sight(end))).unwrap_or(start))
}
