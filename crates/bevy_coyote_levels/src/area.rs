//! How much of a level is solid.

use bevy::prelude::*;
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::overlay::FloatOverlay,
    i_shape::flat::float::FloatFlatContoursBuffer,
};
use rstar::{RTree, RTreeObject, primitives::Rectangle};

use crate::{Level, LevelSolid};

type Outline = Vec<[f64; 2]>;

impl Level {
    /// The area of the union of its solids, where they start. One-ways and ladders have none.
    pub fn solid_area(&self) -> f64 {
        let cells =
            |solid: &LevelSolid| solid.solid.as_grid().map(|grid| grid.size().element_product());
        let largest_grid =
            self.solids.iter().filter(|solid| cells(solid).is_some()).max_by_key(|s| cells(s));
        let is_other =
            |solid: &&LevelSolid| largest_grid.is_none_or(|grid| !std::ptr::eq(grid, *solid));
        let mut overlapping: Vec<Outline> =
            self.solids.iter().filter(is_other).flat_map(outlines).collect();

        // A grid's tiles never overlap each other, so most need no clipping.
        let others = RTree::bulk_load(overlapping.iter().map(|outline| bounds(outline)).collect());
        let mut area = 0.0;
        for outline in largest_grid.into_iter().flat_map(outlines) {
            if others.locate_in_envelope_intersecting(bounds(&outline).envelope()).next().is_some()
            {
                overlapping.push(outline);
            } else {
                area += signed_area(&outline);
            }
        }
        // Holes wind the other way, so their areas cancel with no need to find whose they are.
        let mut union = FloatFlatContoursBuffer::default();
        if !overlapping.is_empty() {
            FloatOverlay::with_subj(&overlapping).overlay_into(
                OverlayRule::Subject,
                FillRule::NonZero,
                &mut union,
            );
        }
        area + union
            .ranges
            .into_iter()
            .map(|range| signed_area(&union.points[range]))
            .sum::<f64>()
            .abs()
    }
}

fn outlines(solid: &LevelSolid) -> impl Iterator<Item = Outline> {
    let place = |corner: &Vec2| (solid.position.as_dvec2() + corner.as_dvec2()).to_array();
    let pieces = solid.solid.joined_pieces().into_iter();
    let full = pieces.filter(|piece| !piece.is_one_way && piece.corners.len() > 2);
    full.map(move |piece| piece.corners.iter().map(place).collect())
}

fn bounds(outline: &[[f64; 2]]) -> Rectangle<[f64; 2]> {
    Rectangle::from_aabb(rstar::AABB::from_points(outline))
}

fn signed_area(outline: &[[f64; 2]]) -> f64 {
    let next = outline.iter().cycle().skip(1);
    0.5 * outline.iter().zip(next).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>()
}
