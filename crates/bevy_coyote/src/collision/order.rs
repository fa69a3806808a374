//! The order of the parts around a box, which settles every tie between them.

use std::cmp::Ordering;

use bevy::math::vec2;
use smallvec::SmallVec;

use crate::solid::placed::Part;

/// Depends on geometry alone, and is the same in a mirror. Left comes before right only for two
/// parts that are each other's image about `centre_x`.
#[inline]
pub(super) fn by_geometry(a: &Part, b: &Part, centre_x: f32) -> Ordering {
    let place = |part: &Part| {
        let [left, right] = [part.bounds.min.x, part.bounds.max.x].map(|x| (x - centre_x).abs());
        [part.bounds.min.y, part.bounds.max.y, left.min(right), left.max(right)].map(f32::to_bits)
    };
    place(a).cmp(&place(b)).then_with(|| by_details(a, b, centre_x))
}

#[cold]
fn by_details(a: &Part, b: &Part, centre_x: f32) -> Ordering {
    // Each part is seen as if it were on the right of the box.
    let side = |part: &Part| (part.bounds.center().x - centre_x).signum();
    let slants = |part: &Part| -> SmallVec<[[u32; 4]; 4]> {
        let slants = part.slants.iter().map(|slant| {
            [slant.normal.x * side(part), slant.normal.y, slant.run, slant.upper_end.y]
        });
        slants.map(|numbers| numbers.map(f32::to_bits)).collect()
    };
    let nature = |part: &Part| {
        let (motion, surface) = (part.motion(), part.surface);
        let motion = [motion.x * side(part) + 0.0, motion.y].map(f32::to_bits);
        let surface = surface.with_conveyor(surface.conveyor * side(part) + 0.0).sort_key();
        let kind = (part.placed.is_still(), part.placed.is_body());
        let facing = (part.facing.vector() * vec2(side(part), 1.0)).as_ivec2().to_array();
        let spin = part.turn().map(|turn| (turn.step.y * side(part)).to_bits());
        (part.one_way, part.ladder, motion, kind, surface, facing, spin)
    };
    (slants(a).cmp(&slants(b)))
        .then_with(|| nature(a).cmp(&nature(b)))
        .then_with(|| a.bounds.min.x.total_cmp(&b.bounds.min.x))
        .then_with(|| a.bounds.max.x.total_cmp(&b.bounds.max.x))
}
