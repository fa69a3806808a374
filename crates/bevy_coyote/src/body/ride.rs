//! A body's place on a floor that moves, turns or conveys. It is all in the body's frame.

use bevy::prelude::*;

use crate::{
    collision::{nearby::Nearby, slide::Hit},
    geometry::cardinal::CardinalDir,
    solid::{
        placed::{Placed, rounding_slack},
        turn::inverse,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ride {
    /// If the solid starts a tick anywhere else, it has been teleported.
    pub solid_at: Vec2,
    /// From the solid to the body. Adding up the solid's moves instead would drift. On a solid that
    /// turns, it is to the place under the body, at an angle of zero.
    pub offset: Vec2,
    /// The cosine and sine of the solid's angle, if it turns.
    #[reflect(default)]
    pub rotation: Option<Vec2>,
}

impl Ride {
    /// For a body that stands at `floor.position`, and that had the place `old`.
    #[inline]
    pub fn new(floor: &Hit, old: Option<Self>, nearby: &Nearby) -> Self {
        let part = &nearby.parts[floor.part];
        let solid_at = if nearby.rewound { part.previous() } else { part.position() };
        let rotation = part.placed.rotations().map(|both| both[usize::from(!nearby.rewound)]);
        // Working it out afresh would round it a little differently on each tick.
        let kept = old.filter(|old| {
            let place = Self { solid_at, rotation, ..*old }.place();
            // Over a corner or a small wheel, that place is in the air, and swings away.
            let is_underfoot = || {
                let slack = 0.03 * old.offset.length() + nearby.skin().y;
                (place.y - nearby.contact_point(floor).y).abs() <= slack
            };
            place.x == floor.position.x && (rotation.is_none() || is_underfoot())
        });
        let offset = match (rotation, kept) {
            (None, None) => floor.position - solid_at,
            (None, Some(old)) => vec2(old.offset.x, floor.position.y - solid_at.y),
            (Some(_), Some(old)) => old.offset,
            (Some(rotation), None) => {
                inverse(rotation).rotate(nearby.contact_point(floor) - solid_at)
            }
        };
        Self { solid_at, offset, rotation }
    }

    /// The same place, on the floor as it stands now.
    #[inline]
    pub fn follow(self, floor: &Placed, frame: CardinalDir) -> Self {
        let rotation = floor.rotations().map(|[_, now]| now);
        Self { solid_at: frame.to_body(floor.position), rotation, ..self }
    }

    /// Where the offset leads.
    #[inline]
    pub fn place(&self) -> Vec2 {
        self.solid_at + self.rotation.map_or(self.offset, |rotation| rotation.rotate(self.offset))
    }

    /// Whether the floor began this tick where the body last saw it.
    #[inline]
    pub fn is_on(&self, floor: &Placed, frame: CardinalDir) -> bool {
        // A crate that settles after its rider does shifts by a rounding error, which is no teleport.
        let slack = rounding_slack(self.solid_at.abs() + self.offset.abs());
        (frame.to_body(floor.previous) - self.solid_at).abs().cmple(slack).all()
            && self.rotation == floor.rotations().map(|[before, _]| before)
    }

    /// Keeps up with a body whose centre has been moved.
    pub fn shift(&mut self, by: Vec2) {
        self.offset +=
            self.rotation.map_or(by, |rotation| inverse(rotation).rotate(by.with_y(0.0)));
    }
}
