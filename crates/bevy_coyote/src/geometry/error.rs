use bevy::prelude::*;

/// The largest size or coordinate that a shape may have.
pub(crate) const FARTHEST: f32 = 1e9;
pub(crate) const MOST_CELLS: u64 = 1 << 28;

/// Why a shape cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size is negative, not a number, or too large.
    #[error("a size must be from 0 to {FARTHEST} on each axis, not {0}")]
    Size(Vec2),
    /// A point or a position is not a number, or is too far out.
    #[error("a coordinate must be within {FARTHEST} of the origin, not {0}")]
    Coordinate(Vec2),
    /// The points are too few, or all on one line.
    #[error("the shape is degenerate: its points enclose no area")]
    Degenerate,
    /// A polygon turns inwards at this point.
    #[error("the polygon is concave at {0}; `Solid::outline` splits it into convex solids")]
    Concave(Vec2),
    /// Two edges of an outline cross; one of them starts at this point.
    #[error("the outline crosses itself on the edge from {0}")]
    SelfCrossing(Vec2),
    /// A shape has more points than its limit.
    #[error("the shape has {count} points, and the limit is {limit}")]
    TooManyPoints {
        /// How many it has.
        count: usize,
        /// How many it may have.
        limit: usize,
    },
    /// A grid's cells have no area.
    #[error("a grid's cell size must be above 0 on each axis, not {0}")]
    CellSize(Vec2),
    /// A grid has more cells than the limit.
    #[error("a grid of {0} cells is over the limit of {limit}", limit = MOST_CELLS)]
    TooManyCells(UVec2),
    /// A grid has more different tiles than the limit.
    #[error("a grid can hold {} different tiles at most", u16::MAX)]
    TooManyTiles,
    /// A cell is not in its grid.
    #[error("the cell {cell} is outside a grid of {size} cells")]
    OutsideGrid {
        /// The cell that was asked for.
        cell: UVec2,
        /// The grid's columns and rows.
        size: UVec2,
    },
    /// A slope tile's edge heights are not shares of a cell.
    #[error("a slope's edge heights must be from 0 to 1, and not both 0; these are {0}")]
    SlopeHeights(Vec2),
    /// A [`Surface`](crate::Surface) holds a value that it cannot.
    #[error("a surface's `{field}` cannot be {value}")]
    Surface {
        /// The field's name.
        field: &'static str,
        /// What it holds.
        value: f32,
    },
    /// A [`Shuttle`](crate::Shuttle)'s speed is negative or not finite.
    #[error("a shuttle's speed must be from 0 to {FARTHEST}, not {0}")]
    ShuttleSpeed(f32),
    /// A [`Shuttle`](crate::Shuttle)'s pause is negative or not finite.
    #[error("a shuttle's pause must be from 0 to {FARTHEST} seconds, not {0}")]
    ShuttlePause(f32),
    /// A [`Turning`](crate::Turning) holds a number that is too large, or not finite.
    #[error("an angle, a swing or a speed of turning must be within a million of 0, not {0}")]
    Turning(f32),
    /// A grid or a ladder has a [`Turning`](crate::Turning).
    #[error("a grid or a ladder cannot turn")]
    CannotTurn,
}

pub(crate) fn check_size(size: Vec2) -> Result<(), ShapeError> {
    let is_legal = size.cmpge(Vec2::ZERO).all() && size.cmple(Vec2::splat(FARTHEST)).all();
    is_legal.then_some(()).ok_or(ShapeError::Size(size))
}

pub(crate) fn check_point(point: Vec2) -> Result<(), ShapeError> {
    let is_legal = point.abs().cmple(Vec2::splat(FARTHEST)).all();
    is_legal.then_some(()).ok_or(ShapeError::Coordinate(point))
}
