//! Boxes that may have no width or no height.

use bevy::prelude::*;

pub(crate) fn touches(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & a.max.cmpge(b.min)).all()
}

pub(crate) fn point(at: Vec2) -> Rect {
    Rect { min: at, max: at }
}

/// Orders places by geometry, as ties must never be broken by `Entity`.
pub(crate) fn order(at: Vec2) -> [u32; 2] {
    at.to_array().map(f32::to_bits)
}
