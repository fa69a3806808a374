//! What a verdict on a level does not account for.

use bevy::prelude::*;

/// Things that a search does not know the true effect of, such as doors.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Caveat {
    /// What they are, in words for people.
    pub text: String,
    /// The boxes around them.
    pub areas: Vec<Rect>,
}

/// The panel's reach check lists these with its verdict, and says which the route meets. Their
/// areas are measured from this entity. A spawned level has them.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::{Caveat, Caveats}};
/// let laser = Caveats(vec![Caveat::new("a laser", vec![Rect::new(0.0, 0.0, 4.0, 96.0)])]);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct Caveats(pub Vec<Caveat>);

impl Caveat {
    /// A caveat with this description, about the things in these areas.
    pub fn new(text: impl Into<String>, areas: Vec<Rect>) -> Self {
        Self { text: text.into(), areas }
    }

    /// The first of its areas that a box of this size enters or touches, as its centre follows a
    /// path.
    pub fn first_met(&self, path: &[Vec2], size: Vec2) -> Option<Rect> {
        const STEPS_AT_ONCE: usize = 64;
        let around = |points: &[Vec2]| {
            let bounds =
                points.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
            Rect { min: bounds.min - 0.501 * size, max: bounds.max + 0.501 * size }
        };
        let meet = |a: Rect, b: Rect| (a.min.cmple(b.max) & a.max.cmpge(b.min)).all();
        (0..path.len()).step_by(STEPS_AT_ONCE).find_map(|first| {
            let part = &path[first..path.len().min(first + STEPS_AT_ONCE + 1)];
            let whole = around(part);
            let near: Vec<_> =
                self.areas.iter().copied().filter(|&area| meet(area, whole)).collect();
            let mut steps = part.windows(part.len().min(2)).map(around);
            steps.find_map(|step| near.iter().copied().find(|&area| meet(area, step)))
        })
    }
}
