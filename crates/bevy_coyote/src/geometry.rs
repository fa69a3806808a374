//! Shapes, faces and trees of boxes. Nothing here is a component.

pub(crate) mod box_list;
pub(crate) mod bvh;
pub(crate) mod cardinal;
pub(crate) mod crossing_finder;
pub(crate) mod error;
pub(crate) mod face;
pub(crate) mod hull;
pub(crate) mod layers;
pub(crate) mod piece;
pub(crate) mod shortlist;
pub(crate) mod slabs;
pub(crate) mod swept_box;
pub(crate) mod tree;
