use bevy::prelude::*;

use crate::{geometry::error::ShapeError, solid::surface::Surface};

/// What fills one cell of a [`TileGrid`](super::TileGrid).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// How much of the cell's left and right edges the tile covers.
    heights: Vec2,
    hangs: bool,
    pub(crate) one_way: bool,
    pub(crate) is_ladder: bool,
    pub(crate) surface: Option<Surface>,
}

impl Tile {
    /// Fills its cell.
    pub const SOLID: Self = Self::slope(1.0, 1.0);
    /// Blocks only at the top of its cell, and only from above.
    pub const ONE_WAY: Self = Self::SOLID.one_way();

    /// Can be climbed. The top of a column of these is a one-way.
    pub const LADDER: Self = Self { is_ladder: true, ..Self::ONE_WAY };

    /// A floor with these heights at the cell's left and right edges, as shares of the cell.
    pub const fn slope(left: f32, right: f32) -> Self {
        Self {
            heights: vec2(left, right),
            hangs: false,
            one_way: false,
            is_ladder: false,
            surface: None,
        }
    }

    /// A ceiling that hangs this far down at the cell's left and right edges.
    pub const fn ceiling_slope(left: f32, right: f32) -> Self {
        Self { hangs: true, ..Self::slope(left, right) }
    }

    /// Blocks only from above.
    #[must_use]
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Has this surface, in place of its solid's.
    #[must_use]
    pub const fn with_surface(self, surface: Surface) -> Self {
        Self { surface: Some(surface), ..self }
    }

    /// Whether it blocks only from above.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Whether it can be climbed.
    pub fn is_ladder(&self) -> bool {
        self.is_ladder
    }

    pub(super) fn is_level(&self) -> bool {
        self.heights.x == self.heights.y
    }

    pub(super) fn fills_cell(&self) -> bool {
        self.heights == Vec2::ONE
    }

    /// Its own surface, if it has one.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// Its corners, anticlockwise, in a cell from (0, 0) to (1, 1).
    pub(super) fn corners(&self) -> Vec<Vec2> {
        let [left, right] = self.heights.to_array();
        let mut corners = if self.hangs {
            vec![Vec2::ONE, Vec2::Y, vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right)]
        } else {
            vec![Vec2::ZERO, Vec2::X, vec2(1.0, right), vec2(0.0, left)]
        };
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        corners
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        let in_range = self.heights.clamp(Vec2::ZERO, Vec2::ONE) == self.heights;
        if !in_range || self.heights == Vec2::ZERO {
            return Err(ShapeError::SlopeHeights(self.heights));
        }
        self.surface.as_ref().map_or(Ok(()), Surface::check)
    }
}
