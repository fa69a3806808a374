//! A solid as the index holds it, and its convex parts as collision sees them.

use std::{ops::ControlFlow, sync::Arc};

use bevy::prelude::*;

use crate::{
    geometry::{
        cardinal::CardinalDir,
        error::{ShapeError, check_point},
        piece::{Piece, Slant, Top},
        tree::FatAabb,
    },
    solid::{
        Shape, Solid, grid::TileKind, shuttle::Shuttle, surface::Surface, turn::Turn,
        turning::Turning,
    },
};

/// A solid in its place.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub entity: Entity,
    /// If it turns, this is the shape that it has now.
    pub solid: Solid,
    /// Where it stood when this tick began.
    pub previous: Vec2,
    pub position: Vec2,
    pub mobility: Mobility,
    pub turn: Option<Arc<Turn>>,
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
    /// The frame that all else here is in.
    pub frame: CardinalDir,
    pub bounds: Rect,
    pub slants: &'a [Slant],
    /// What is at the side that `facing` names.
    pub top: Top,
    pub one_way: bool,
    /// The side of a one-way that blocks. For any other part, it is `Up`.
    pub facing: CardinalDir,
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

impl<'a> Part<'a> {
    /// How far its solid's position has moved in this tick.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        self.frame.to_body(self.placed.motion())
    }

    #[inline]
    pub fn previous(&self) -> Vec2 {
        self.frame.to_body(self.placed.previous)
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.frame.to_body(self.placed.position)
    }

    /// See [`Placed::expected_motion_at`].
    pub fn expected_motion_at(&self, point: Vec2) -> Vec2 {
        self.placed.expected_motion_at(point, self.frame)
    }

    /// Its turn in this tick, if it has made one.
    #[inline]
    pub fn turn(&self) -> Option<&'a Turn> {
        self.placed.turn.as_deref().filter(|turn| turn.has_turned())
    }

    /// Whether it is a one-way that blocks from above.
    #[inline]
    pub fn is_shelf(&self) -> bool {
        self.one_way && self.facing == CardinalDir::Up
    }

    /// A part of a solid that turns, as it was when the tick began.
    pub fn rewound(&self) -> Self {
        let Placed { turn, previous, solid, .. } = self.placed;
        turn.as_ref().map_or(*self, |turn| {
            self.placed.part(&turn.before, turn.before.bounds, *previous, solid.one_way, self.frame)
        })
    }
}

impl Placed {
    pub fn new(
        entity: Entity,
        solid: Solid,
        [previous, position]: [Vec2; 2],
        mobility: Mobility,
    ) -> Self {
        Self { entity, solid, previous, position, mobility, turn: None }
    }

    /// Has it make the last tick of this turning. An error changes nothing.
    pub fn set_turning(&mut self, turning: Turning) -> Result<(), ShapeError> {
        let unturned = self.turn.as_ref().map_or(&self.solid, |turn| &turn.unturned);
        let (turn, solid) = Turn::new(unturned.clone(), turning)?;
        (self.turn, self.solid) = (Some(Arc::new(turn)), solid);
        Ok(())
    }

    #[inline]
    pub fn turning(&self) -> Option<&Turning> {
        self.turn.as_ref().map(|turn| &turn.turning)
    }

    /// See [`Turn::rotations`].
    #[inline]
    pub fn rotations(&self) -> Option<[Vec2; 2]> {
        self.turn.as_ref().map(|turn| turn.rotations)
    }

    #[inline]
    pub fn has_moved(&self) -> bool {
        self.position != self.previous || self.turn.as_ref().is_some_and(|turn| turn.has_turned())
    }

    /// No point of it has moved further than this in this tick, on its two axes together.
    #[inline]
    pub fn travel(&self) -> f32 {
        self.motion().abs().element_sum()
            + self.turn.as_ref().map_or(0.0, |turn| 1.5 * turn.travel())
    }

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

    /// The same for the point that is here as the tick begins, with both in a body's frame.
    pub fn expected_motion_at(&self, point: Vec2, frame: CardinalDir) -> Vec2 {
        let (motion, arm) =
            (frame.to_body(self.expected_motion()), point - frame.to_body(self.previous));
        self.turn.as_ref().map_or(motion, |turn| motion + turn.motion_from(arm))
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
    pub fn envelope(&self) -> Rect {
        let bounds = match &self.turn {
            Some(turn) => Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(turn.radius)),
            None => self.solid.bounds(),
        };
        let min = bounds.min + self.previous.min(self.position);
        let max = bounds.max + self.previous.max(self.position);
        let slack = rounding_slack(min.abs().max(max.abs()));
        Rect { min: min - slack, max: max + slack }
    }

    /// Visits the parts that are in a region of the world at any time in this tick. They are seen
    /// in `frame`, as they stand now, or as they stood when the tick began.
    #[inline(always)]
    pub fn visit_parts<'a>(
        &'a self,
        region: Rect,
        (frame, rewound): (CardinalDir, bool),
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (solid, origin) = (&self.solid, if rewound { self.previous } else { self.position });
        // A ladder has its top wherever up is.
        let ladder_side = Some(frame.opposite());
        match &solid.shape {
            Shape::Convex(piece) if solid.is_ladder => visit(Part {
                ladder: Ladder::Top,
                ..self.part(piece, piece.bounds, origin, ladder_side, frame)
            }),
            Shape::Convex(piece) => {
                let piece =
                    self.turn.as_ref().filter(|_| rewound).map_or(piece, |turn| &turn.before);
                visit(self.part(piece, piece.bounds, origin, solid.one_way, frame))
            }
            Shape::Grid(grid) => {
                let slack = rounding_slack(origin.abs() + grid.cell_size());
                let local = Rect {
                    min: region.min - self.previous.max(self.position) - slack,
                    max: region.max - self.previous.min(self.position) + slack,
                };
                grid.visit(
                    local,
                    #[inline(always)]
                    |cell, bounds, TileKind { tile, piece, .. }| {
                        let is_ladder_above = || {
                            let above = cell.wrapping_add_signed(-frame.vector().as_ivec2());
                            grid.get(above).is_some_and(|tile| tile.is_ladder)
                        };
                        let (ladder, one_way) = match tile.is_ladder {
                            false => (Ladder::No, tile.one_way.or(solid.one_way)),
                            true if is_ladder_above() => (Ladder::Shaft, ladder_side),
                            true => (Ladder::Top, ladder_side),
                        };
                        visit(Part {
                            cell: Some(cell),
                            ladder,
                            surface: tile.surface.as_ref().unwrap_or(&solid.surface),
                            ..self.part(piece, bounds, origin, one_way, frame)
                        })
                    },
                )
            }
        }
    }

    #[inline(always)]
    fn part<'a>(
        &'a self,
        piece: &'a Piece,
        bounds: Rect,
        origin: Vec2,
        one_way: Option<CardinalDir>,
        frame: CardinalDir,
    ) -> Part<'a> {
        let (slants, top) = piece.facets(frame);
        Part {
            placed: self,
            cell: None,
            frame,
            bounds: frame.rect_to_body(Rect { min: origin + bounds.min, max: origin + bounds.max }),
            slants,
            top: one_way.map_or(top, |side| piece.facets(side.opposite()).1),
            one_way: one_way.is_some(),
            facing: one_way.map_or(CardinalDir::Up, |side| side.seen_by(frame)),
            ladder: Ladder::No,
            surface: &self.solid.surface,
        }
    }
}

/// More than any contact tolerance at coordinates of this size.
pub(crate) fn rounding_slack(magnitude: Vec2) -> Vec2 {
    magnitude * (64.0 * f32::EPSILON)
}
