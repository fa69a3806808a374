//! Geometry: one upright box against the solids near it. Nothing here knows about velocity.
//!
//! Each convex part of a solid is grown by the box's half size, which turns the box into a point
//! and the part into a few [`Face`]s. A point is inside a part when it is behind all of them.

mod escape;
mod face;
mod nearby;
mod one_way;
mod order;
mod slide;
mod touch;

pub(crate) use face::{Face, Side};
pub(crate) use nearby::{DEEP, Filter, Nearby};
pub(crate) use slide::{Hit, Hits};
