//! A solid as the index holds it, and its convex parts as collision sees them.

use std::ops::ControlFlow;

use bevy::prelude::*;

use crate::{
    geometry::{
        error::{ShapeError, check_point},
        piece::{Piece, Slant, Top},
        tree::FatAabb,
    },
    solid::{Shape, Solid, shuttle::Shuttle, surface::Surface},
};

/// A solid in its place.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub entity: Entity,
    pub solid: Solid,
    /// Where it stood when this tick began.
    pub previous: Vec2,
    pub position: Vec2,
    pub mobility: Mobility,
}

#[derive(Clone, Debug)]
pub(crate) enum Mobility {
    Still,
    MovedByGame,
    Shuttle(Shuttle),
    /// A solid that is also a body.
    Body {
        pushable: bool,
        /// The body that has let go of it, and that it does not block yet.
        last_carrier: Option<Entity>,
        /// How far it went in the tick before this one.
        last_motion: Vec2,
    },
}

/// One convex part of a placed solid: the whole of it, or one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub placed: &'a Placed,
    pub cell: Option<UVec2>,
    /// In world space.
    pub bounds: Rect,
    pub slants: &'a [Slant],
    pub top: Top,
    pub one_way: bool,
    pub ladder: Ladder,
    pub surface: &'a Surface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ladder {
    No,
    /// Has more ladder above it, and blocks nothing.
    Shaft,
    Top,
}

impl Mobility {
    /// Whether both are solid bodies, and alike.
    #[inline]
    pub(super) fn is_same_body(&self, other: &Self) -> bool {
        let body = |mobility: &Self| match *mobility {
            Self::Body { pushable, last_carrier, last_motion } => {
                Some((pushable, last_carrier, last_motion))
            }
            _ => None,
        };
        body(self).is_some() && body(self) == body(other)
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        match self {
            Self::Shuttle(shuttle) => shuttle.check(),
            _ => Ok(()),
        }
    }
}

impl Placed {
    /// How far it has moved in this tick.
    pub fn motion(&self) -> Vec2 {
        self.position - self.previous
    }

    /// The same, as a move sees it. A solid body has yet to move then, so its last move stands in.
    pub fn expected_motion(&self) -> Vec2 {
        match self.mobility {
            Mobility::Body { last_motion, .. } => last_motion,
            _ => self.motion(),
        }
    }

    pub fn is_still(&self) -> bool {
        matches!(self.mobility, Mobility::Still)
    }

    pub fn is_body(&self) -> bool {
        matches!(self.mobility, Mobility::Body { .. })
    }

    pub fn is_pushable(&self) -> bool {
        matches!(self.mobility, Mobility::Body { pushable: true, .. })
    }

    /// Whether it is a load that has been let go, and may still be around other bodies.
    pub fn is_let_go(&self) -> bool {
        matches!(self.mobility, Mobility::Body { last_carrier: Some(_), .. })
    }

    /// Its box, where it stands now.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let bounds = self.solid.bounds();
        Rect { min: bounds.min + self.position, max: bounds.max + self.position }
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        self.solid.check()?;
        check_point(self.previous)?;
        check_point(self.position)?;
        self.mobility.check()
    }

    /// One that moves is given room to, so that most ticks leave the trees alone: all of a
    /// shuttle's path, unless that is so long that it would be in every search.
    pub(super) fn fat_aabb(&self) -> FatAabb {
        const TICKS_OF_ROOM: f32 = 16.0;
        const LONGEST_PATH_IN_SIZES: f32 = 12.0;
        let (envelope, size) = (self.envelope(), self.solid.bounds().size());
        let mut room = match &self.mobility {
            Mobility::Still => return FatAabb { is_still: true, room: envelope },
            _ => {
                envelope.inflate(0.25 * size.min_element() + TICKS_OF_ROOM * self.motion().length())
            }
        };
        if let Mobility::Shuttle(shuttle) = &self.mobility {
            let back = shuttle.origin(self.position) - self.position;
            let at = |stop: &Vec2| Rect {
                min: envelope.min + back + stop,
                max: envelope.max + back + stop,
            };
            let path = shuttle.stops().iter().map(at).fold(envelope, |path, stop| path.union(stop));
            if path.size().max_element() <= LONGEST_PATH_IN_SIZES * size.max_element() {
                room = path.inflate(0.01 * size.max_element());
            }
        }
        FatAabb { is_still: false, room }
    }

    /// Covers the whole of this tick's motion, and the rounding errors of its coordinates.
    pub(super) fn envelope(&self) -> Rect {
        let bounds = self.solid.bounds();
        let min = bounds.min + self.previous.min(self.position);
        let max = bounds.max + self.previous.max(self.position);
        let slack = rounding_slack(min.abs().max(max.abs()));
        Rect { min: min - slack, max: max + slack }
    }

    /// Visits the parts that are in `region` at any time in this tick, as they stand at `origin`.
    #[inline]
    pub fn visit_parts<'a>(
        &'a self,
        region: Rect,
        origin: Vec2,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let solid = &self.solid;
        let part = |bounds: Rect, piece: &'a Piece| Part {
            placed: self,
            cell: None,
            bounds: Rect { min: origin + bounds.min, max: origin + bounds.max },
            slants: &piece.slants,
            top: piece.top,
            one_way: solid.one_way,
            ladder: if solid.is_ladder { Ladder::Top } else { Ladder::No },
            surface: &solid.surface,
        };
        match &solid.shape {
            Shape::Convex(piece) => visit(part(piece.bounds, piece)),
            Shape::Grid(grid) => {
                let slack = rounding_slack(origin.abs() + grid.cell_size());
                let local = Rect {
                    min: region.min - self.previous.max(self.position) - slack,
                    max: region.max - self.previous.min(self.position) + slack,
                };
                grid.visit(local, |cell, bounds, kind| {
                    let is_ladder_above =
                        || grid.get(cell + UVec2::Y).is_some_and(|tile| tile.is_ladder);
                    visit(Part {
                        cell: Some(cell),
                        ladder: match kind.tile.is_ladder {
                            false => Ladder::No,
                            true if is_ladder_above() => Ladder::Shaft,
                            true => Ladder::Top,
                        },
                        one_way: solid.one_way || kind.tile.one_way,
                        surface: kind.tile.surface.as_ref().unwrap_or(&solid.surface),
                        ..part(bounds, &kind.piece)
                    })
                })
            }
        }
    }
}

/// More than any contact tolerance at coordinates of this size.
pub(crate) fn rounding_slack(magnitude: Vec2) -> Vec2 {
    magnitude * (64.0 * f32::EPSILON)
}
