//! The things that bodies stand on and run into.

pub(crate) mod drawing;
pub(crate) mod grid;
pub(crate) mod index;
pub(crate) mod moving;
mod outline;
pub(crate) mod placed;
pub(crate) mod shortlist;
pub(crate) mod shuttle;
pub(crate) mod surface;
pub(crate) mod tile;

use bevy::prelude::*;

use crate::{
    geometry::{
        error::{ShapeError, check_size},
        layers::Layers,
        piece::Piece,
    },
    solid::{grid::TileGrid, surface::Surface},
};

/// A box, a convex polygon or a tile grid that blocks bodies.
///
/// It stands at its `Transform`'s translation, through any parents. Rotation and scale are left to
/// the game's art and do not change the shape. Moving it is a teleport, unless it is
/// [`Moving`](crate::Moving).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let floor = Solid::rectangle(800.0, 32.0);
/// let shelf = Solid::rectangle(96.0, 8.0).one_way();
/// let ramp = Solid::polygon([vec2(0.0, 0.0), vec2(64.0, 0.0), vec2(64.0, 32.0)])?;
/// let icy_ramp = ramp.with_surface(Surface::ICE);
/// # Ok::<(), bevy_coyote::ShapeError>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Solid {
    pub(crate) shape: Shape,
    pub(crate) layers: Layers,
    pub(crate) one_way: bool,
    pub(crate) is_ladder: bool,
    pub(crate) surface: Surface,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Convex(Piece),
    Grid(TileGrid),
}

impl Solid {
    /// A box of this full size, centred on its position. A negative size is reported as a
    /// [`Problem`](crate::Problem), and blocks nothing.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::new(Shape::Convex(Piece::centred(vec2(width, height))))
    }

    /// A ladder of this full size, centred on its position. Only its top blocks, as a one-way.
    pub fn ladder(width: f32, height: f32) -> Self {
        Self { is_ladder: true, ..Self::rectangle(width, height).one_way() }
    }

    /// A convex polygon of up to 32 points, relative to its position, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        let points: Vec<_> = points.into_iter().collect();
        Ok(Self::new(Shape::Convex(Piece::polygon(&points)?)))
    }

    /// A tile grid, with its bottom left corner at its position.
    pub fn grid(grid: TileGrid) -> Self {
        Self::new(Shape::Grid(grid))
    }

    fn new(shape: Shape) -> Self {
        Self {
            shape,
            layers: Layers::DEFAULT,
            one_way: false,
            is_ladder: false,
            surface: Surface::DEFAULT,
        }
    }

    /// Blocks only from above. Down with jump drops through it.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Has this surface. In a grid, a [`Tile`](crate::Tile)'s own surface comes first.
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Is on these layers.
    #[must_use]
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Whether it blocks only from above.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Whether it can be climbed.
    pub fn is_ladder(&self) -> bool {
        self.is_ladder
    }

    /// Its surface.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The layers that it is on.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// The box around it, relative to its position.
    pub fn bounds(&self) -> Rect {
        match &self.shape {
            Shape::Convex(piece) => piece.bounds,
            Shape::Grid(grid) => grid.bounds(),
        }
    }

    /// Its tiles, if it is a grid.
    pub fn as_grid(&self) -> Option<&TileGrid> {
        match &self.shape {
            Shape::Grid(grid) => Some(grid),
            Shape::Convex(_) => None,
        }
    }

    /// Its tiles, to change in play, if it is a grid.
    pub fn as_grid_mut(&mut self) -> Option<&mut TileGrid> {
        match &mut self.shape {
            Shape::Grid(grid) => Some(grid),
            Shape::Convex(_) => None,
        }
    }

    /// Makes it a box of this size, as a crate is.
    pub(crate) fn fit_to(&mut self, size: Vec2) {
        self.shape = Shape::Convex(Piece::centred(size));
    }

    fn check(&self) -> Result<(), ShapeError> {
        check_size(self.bounds().size())?;
        self.surface.check()
    }
}
