use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    geometry::{cardinal::CardinalDir, error::ShapeError},
    solid::surface::Surface,
};

/// What fills one cell of a [`TileGrid`](super::TileGrid).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// How far it reaches from its base at each end. The left or the bottom end is first.
    heights: Vec2,
    /// The side of the cell that it grows from.
    base: CardinalDir,
    pub(crate) one_way: Option<CardinalDir>,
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
        Self::slope_on(CardinalDir::Down, left, right)
    }

    /// A ceiling that hangs this far down at the cell's left and right edges.
    pub const fn ceiling_slope(left: f32, right: f32) -> Self {
        Self::slope_on(CardinalDir::Up, left, right)
    }

    /// A slope that grows from any side of its cell, such as a floor for a body that falls left.
    /// `first` is how far it reaches at the left or the bottom end of that side.
    pub const fn slope_on(base: CardinalDir, first: f32, second: f32) -> Self {
        Self { heights: vec2(first, second), base, one_way: None, is_ladder: false, surface: None }
    }

    /// Blocks only from above.
    #[must_use]
    #[doc(alias = "OneWayPlatform", alias = "JumpThrough")]
    pub const fn one_way(self) -> Self {
        self.one_way_facing(CardinalDir::Up)
    }

    /// Blocks only on the side that faces this way.
    #[must_use]
    pub const fn one_way_facing(self, side: CardinalDir) -> Self {
        Self { one_way: Some(side), ..self }
    }

    /// Gives the tile a surface that overrides its solid's.
    #[must_use]
    pub const fn with_surface(self, surface: Surface) -> Self {
        Self { surface: Some(surface), ..self }
    }

    /// Whether it blocks on one side only.
    pub fn is_one_way(&self) -> bool {
        self.one_way.is_some()
    }

    /// The way that its blocking side faces, if it is a one-way.
    pub fn one_way_side(&self) -> Option<CardinalDir> {
        self.one_way
    }

    /// Whether it can be climbed.
    pub fn is_ladder(&self) -> bool {
        self.is_ladder
    }

    /// Whether a row of these is one box.
    pub(super) fn fills_width(&self) -> bool {
        let is_level = matches!(self.base, CardinalDir::Down | CardinalDir::Up);
        self.heights == Vec2::ONE || is_level && self.heights.x == self.heights.y
    }

    /// Whether a column of these is one box.
    pub(super) fn fills_height(&self) -> bool {
        let is_upright = matches!(self.base, CardinalDir::Left | CardinalDir::Right);
        self.heights == Vec2::ONE || is_upright && self.heights.x == self.heights.y
    }

    /// Its own surface, if it has one.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// Its corners, anticlockwise, in a cell from (0, 0) to (1, 1).
    pub(super) fn corners(&self) -> Vec<Vec2> {
        let [first, second] = self.heights.to_array();
        let mut corners = match self.base {
            CardinalDir::Down => vec![Vec2::ZERO, Vec2::X, vec2(1.0, second), vec2(0.0, first)],
            CardinalDir::Up => {
                vec![Vec2::ONE, Vec2::Y, vec2(0.0, 1.0 - first), vec2(1.0, 1.0 - second)]
            }
            CardinalDir::Left => vec![Vec2::Y, Vec2::ZERO, vec2(first, 0.0), vec2(second, 1.0)],
            CardinalDir::Right => {
                vec![Vec2::X, Vec2::ONE, vec2(1.0 - second, 1.0), vec2(1.0 - first, 0.0)]
            }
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
