//! One upright box against the solids near it. Nothing here knows about velocity.
//!
//! Each convex part of a solid is grown by the box's half size, which turns the box into a point
//! and the part into a few faces. A point is inside a part when it is behind all of them.
//!
//! The parts are turned into the frame of the box as they are gathered, so y is always up here.

mod escape;
mod motion;
pub(crate) mod nearby;
mod one_way;
mod order;
pub(crate) mod slide;
mod touch;
