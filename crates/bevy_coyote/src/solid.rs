//! The things that bodies stand on and run into.

pub(crate) mod drawing;
pub(crate) mod grid;
pub(crate) mod index;
pub(crate) mod moving;
mod outline;
pub(crate) mod placed;
pub(crate) mod shuttle;
pub(crate) mod surface;
pub(crate) mod tile;
pub(crate) mod turn;
pub(crate) mod turning;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    geometry::{
        cardinal::CardinalDir,
        error::{ShapeError, check_point, check_size},
        layers::Layers,
        piece::Piece,
    },
    solid::{grid::TileGrid, surface::Surface},
};

/// A box, a circle, a convex polygon or a tile grid that blocks bodies.
///
/// It stands at its `Transform`'s translation, through any parents. Rotation and scale are left to
/// the game's art and do not change the shape, unless it is [`Turning`](crate::Turning). Moving it
/// is a teleport, unless it is [`Moving`](crate::Moving).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let floor = Solid::rectangle(800.0, 32.0);
/// let shelf = Solid::rectangle(96.0, 8.0).one_way();
/// let ramp = Solid::polygon([vec2(0.0, 0.0), vec2(64.0, 0.0), vec2(64.0, 32.0)])?;
/// let icy_ramp = ramp.with_surface(Surface::ICE);
/// # Ok::<(), bevy_coyote::ShapeError>(())
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[require(Transform)]
#[doc(alias = "Collider", alias = "StaticBody", alias = "StaticBody2D")]
#[doc(alias = "CollisionShape2D")]
pub struct Solid {
    pub(crate) shape: Shape,
    pub(crate) layers: Layers,
    /// The way that its blocking side faces.
    pub(crate) one_way: Option<CardinalDir>,
    pub(crate) is_ladder: bool,
    pub(crate) surface: Surface,
}

#[derive(Clone, Debug, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Serialize, Deserialize)]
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

    /// A circle around its position. It collides as a polygon of 32 sides, whose corners are 0.5 %
    /// further out. That polygon stays as it is when the circle turns, so a wheel has no bumps.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Convex(Piece::circle(radius)))
    }

    /// False if no part of it is a ladder.
    #[inline]
    pub(crate) fn has_ladder(&self) -> bool {
        match &self.shape {
            Shape::Convex(_) => self.is_ladder,
            Shape::Grid(grid) => grid.has_had_ladder,
        }
    }

    /// A ladder of this full size, centred on its position. Only its top blocks, as a one-way. Its
    /// top is the end that is uppermost to each body.
    pub fn ladder(width: f32, height: f32) -> Self {
        Self { is_ladder: true, ..Self::rectangle(width, height).one_way() }
    }

    /// A convex polygon of up to 32 points, relative to its position, in either winding.
    #[doc(alias = "convex_hull", alias = "slope")]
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
            one_way: None,
            is_ladder: false,
            surface: Surface::DEFAULT,
        }
    }

    /// Blocks only from above. Down with jump drops through it.
    #[must_use]
    #[doc(alias = "OneWayPlatform", alias = "JumpThrough")]
    #[doc(alias = "PlatformEffector2D", alias = "semisolid")]
    pub fn one_way(self) -> Self {
        self.one_way_facing(CardinalDir::Up)
    }

    /// Blocks only on the side that faces this way in the world, even while it turns.
    #[must_use]
    pub fn one_way_facing(self, side: CardinalDir) -> Self {
        Self { one_way: Some(side), ..self }
    }

    /// Offsets its shape from its position, which is the point that it would turn about. A grid stays
    /// as it is.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::prelude::*};
    /// let seat = Solid::rectangle(96.0, 8.0).moved_by(vec2(0.0, -160.0));
    /// let swing = (seat, Turning::swinging(0.5, 0.8));
    /// ```
    #[must_use]
    pub fn moved_by(self, offset: Vec2) -> Self {
        match self
            .piece()
            .filter(|piece| offset != Vec2::ZERO && check_size(piece.bounds.size()).is_ok())
        {
            Some(piece) => {
                Self { shape: Shape::Convex(piece.map(|corner| corner + offset)), ..self }
            }
            None => self,
        }
    }

    /// Sets its grip, conveyor speed and bounce. In a grid, a [`Tile`](crate::Tile)'s own surface comes
    /// first.
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Puts it on these layers. It blocks only the bodies whose `blocked_by` has one of them.
    #[must_use]
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Whether it blocks on one side only.
    pub fn is_one_way(&self) -> bool {
        self.one_way.is_some()
    }

    /// The way that its blocking side faces, if it is a one-way.
    pub fn one_way_side(&self) -> Option<CardinalDir> {
        self.one_way
    }

    /// Whether it is a circle around its position.
    pub fn is_circle(&self) -> bool {
        self.piece().is_some_and(Piece::is_round)
    }

    /// Whether it can be climbed.
    pub fn is_ladder(&self) -> bool {
        self.is_ladder
    }

    /// Its grip, conveyor speed and bounce. In a grid, a tile may have its own.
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

    pub(crate) fn piece(&self) -> Option<&Piece> {
        match &self.shape {
            Shape::Convex(piece) => Some(piece),
            Shape::Grid(_) => None,
        }
    }

    /// Makes it a box of this size, as a crate is.
    pub(crate) fn fit_to(&mut self, size: Vec2) {
        self.shape = Shape::Convex(Piece::centred(size));
    }

    fn check(&self) -> Result<(), ShapeError> {
        check_size(self.bounds().size()).and(check_point(self.bounds().min))?;
        self.surface.check()
    }
}
