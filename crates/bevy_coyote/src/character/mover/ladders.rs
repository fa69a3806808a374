//! Finding the ladder at a body.

use bevy::prelude::*;

use crate::{
    character::mover::Mover,
    solid::placed::{Ladder, Part},
};

/// A ladder, measured from a body's centre and feet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderReach {
    /// The sideways distance to its middle.
    pub to_middle: f32,
    /// Its full width.
    pub width: f32,
    /// How far it goes below the feet. It is zero where the ladder ends at them.
    pub below: f32,
    /// How far the part at the body goes above the feet.
    pub above: f32,
    /// Whether `above` is the way to its very top.
    pub has_top: bool,
    /// How fast it moves.
    pub velocity: Vec2,
}

/// # Ladders
impl Mover<'_, '_> {
    /// The ladder that the body's middle is in front of, or that it stands on top of.
    pub fn ladder(&self) -> Option<LadderReach> {
        let (centre, size) = (self.position(), self.size());
        let mut nearby = self.look_with(size);
        nearby.may_have_ladder(centre).then_some(())?;
        nearby.sees_ladders = true;
        nearby.gather(centre, Vec2::ZERO);
        let (feet, tolerance) = (centre.y - 0.5 * size.y, nearby.tolerance);
        let to_middle = |part: &Part| part.bounds.center().x - centre.x;
        nearby.parts.retain(|part| {
            let Rect { min, max } = part.bounds;
            let is_level = max.y >= feet - tolerance.y && min.y < feet + size.y;
            // A running body's centre could pass a thin rope between two ticks.
            let reach = 0.5 * part.bounds.width().max(size.x) + tolerance.x;
            part.ladder != Ladder::No && to_middle(part).abs() <= reach && is_level
        });

        let rank = |part: &Part| {
            (part.bounds.max.y, -to_middle(part).abs(), to_middle(part) * self.facing())
        };
        let highest = nearby.parts.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a })?;
        let bottom = nearby.parts.iter().map(|part| part.bounds.min.y).fold(feet, f32::min);
        let beyond_rounding =
            |distance: f32| if distance > 2.0 * tolerance.y { distance } else { 0.0 };
        Some(LadderReach {
            to_middle: to_middle(highest),
            width: highest.bounds.width(),
            below: beyond_rounding(feet - bottom),
            above: beyond_rounding(highest.bounds.max.y - feet),
            has_top: highest.ladder == Ladder::Top,
            velocity: highest.expected_motion_at(centre) / self.dt(),
        })
    }
}
