use std::ops::ControlFlow;

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    collision::order::by_geometry,
    geometry::{
        cardinal::CardinalDir,
        face::{Face, Side},
        layers::Layers,
        shortlist::Shortlist,
    },
    solid::{
        index::Solids,
        placed::{Ladder, Mobility, Part, Placed, rounding_slack},
    },
};

/// A long move is split into legs with no more parts than this around each.
const PARTS_IN_A_LEG: usize = 32;
/// Overlaps of more tolerances than this are real, and not rounding errors.
pub(crate) const DEEP: f32 = 4.0;

/// Which solids count, and from which way up they are seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    pub layers: Layers,
    /// The body that is looking. It is blocked neither by itself nor by a load that it let go of.
    pub own: Option<Entity>,
    pub except: Option<Entity>,
    /// Solid bodies whose bottom is this high do not count.
    pub blind_from: f32,
    pub frame: CardinalDir,
}

impl Filter {
    #[inline]
    pub fn new(layers: Layers, except: Option<Entity>) -> Self {
        Self { layers, own: None, except, blind_from: f32::INFINITY, frame: CardinalDir::Down }
    }

    #[inline(always)]
    pub fn admits(&self, placed: &Placed) -> bool {
        (placed.solid.layers.intersects(self.layers) && self.except != Some(placed.entity))
            && self.own != Some(placed.entity)
            && match placed.mobility {
                Mobility::Body { last_carrier, .. } => {
                    (last_carrier.is_none() || last_carrier != self.own)
                        && self.frame.rect_to_body(placed.bounds()).min.y < self.blind_from
                }
                _ => true,
            }
    }
}

/// The parts of solids around one box.
#[derive(Clone)]
pub(crate) struct Nearby<'a> {
    pub solids: &'a Solids,
    pub filter: Filter,
    /// A face is a floor if its normal's y is at least this.
    pub floor_normal_y: f32,
    /// Sees moving solids where they stood when the tick began.
    pub rewound: bool,
    /// Sees the whole of each ladder, and not only its top.
    pub sees_ladders: bool,
    pub shortlist: Option<&'a Shortlist>,
    pub size: Vec2,
    /// In an order that depends on geometry alone.
    pub parts: SmallVec<[Part<'a>; 16]>,
    /// False if none of them is a one-way, which saves looking.
    pub has_one_way: bool,
    /// On each axis, the distance within which things touch.
    pub tolerance: Vec2,
    half_size: Vec2,
}

impl<'a> Nearby<'a> {
    #[inline]
    pub fn new(solids: &'a Solids, size: Vec2, filter: Filter, floor_normal_y: f32) -> Self {
        Self {
            solids,
            filter,
            floor_normal_y,
            rewound: false,
            sees_ladders: false,
            shortlist: None,
            size,
            parts: SmallVec::new(),
            has_one_way: false,
            tolerance: Vec2::ZERO,
            half_size: 0.5 * size,
        }
    }

    /// Collects the parts that the box could touch within `reach` of `centre`.
    pub fn gather(&mut self, centre: Vec2, reach: Vec2) {
        self.gather_at_most(centre, reach, usize::MAX);
    }

    /// Gathers for the first leg of a move, and returns that leg's share of `motion`: all of it,
    /// unless the move is long and passes many parts. `reach` says how far a leg may stray.
    pub fn gather_leg(&mut self, from: Vec2, motion: Vec2, reach: impl Fn(Vec2) -> Vec2) -> f32 {
        let shortest = self.size.max_element().max(1e-4 * from.abs().max_element());
        let mut share = 1.0;
        loop {
            let leg = motion * share;
            let is_short = leg.abs().max_element() <= shortest;
            let limit = if is_short { usize::MAX } else { PARTS_IN_A_LEG };
            if self.gather_at_most(from, reach(leg), limit) {
                return share;
            }
            share *= 0.25;
        }
    }

    /// The box that [`Self::gather`] searches.
    #[inline]
    pub fn region(&self, centre: Vec2, reach: Vec2) -> Rect {
        let half_size = 0.5 * self.size;
        let half_region = half_size + reach + rounding_slack(centre.abs() + half_size);
        Rect { min: centre - half_region, max: centre + half_region }
    }

    /// Visits the solids that are able to move, and may be in that region.
    #[inline]
    pub fn visit_moving(&self, centre: Vec2, reach: Vec2, mut visit: impl FnMut(&Placed)) {
        let region = self.filter.frame.rect_to_world(self.region(centre, reach));
        let _ = self.solids.visit_moving(region, self.shortlist, |placed| {
            visit(placed);
            ControlFlow::Continue(())
        });
    }

    /// False if no ladder is at the box. This is quicker than to gather.
    #[inline]
    pub fn may_have_ladder(&self, centre: Vec2) -> bool {
        let region = self.filter.frame.rect_to_world(self.region(centre, Vec2::ZERO));
        let stop = |placed: &Placed| match placed.solid.has_ladder() {
            true => placed.visit_parts(region, default(), |_| ControlFlow::Break(())),
            false => ControlFlow::Continue(()),
        };
        self.solids.visit(region, self.shortlist, stop).is_break()
    }

    fn gather_at_most(&mut self, centre: Vec2, reach: Vec2, limit: usize) -> bool {
        let region = self.region(centre, reach);
        let mut has_one_way = false;
        let mut largest = centre.abs() + 0.5 * self.size;
        let Self { solids, parts, filter, rewound, sees_ladders, .. } = self;
        parts.clear();
        let (frame, in_world) = (filter.frame, filter.frame.rect_to_world(region));
        let search = solids.visit(in_world, self.shortlist, |placed| {
            if !filter.admits(placed) {
                return ControlFlow::Continue(());
            }
            let origin = frame.to_body(if *rewound { placed.previous } else { placed.position });
            placed.visit_parts(
                in_world,
                (frame, *rewound),
                #[inline(always)]
                |mut part| {
                    if part.ladder == Ladder::Top && goes_on_above(&part, solids, filter, *rewound)
                    {
                        part.ladder = Ladder::Shaft;
                    }
                    if part.ladder == Ladder::Shaft && !*sees_ladders {
                        return ControlFlow::Continue(());
                    }
                    // The far ends of a long floor are out of play, and so are their rounding errors.
                    let Rect { min, max } = part.bounds;
                    let is_in_play = min.cmpge(region.min) | max.cmple(region.max);
                    let is_in_play = is_in_play | BVec2::splat(!part.slants.is_empty());
                    let magnitude = min.abs().max(max.abs()).max(origin.abs());
                    largest = Vec2::select(is_in_play, largest.max(magnitude), largest);
                    has_one_way |= part.one_way;
                    parts.push(part);
                    if parts.len() > limit {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            )
        });
        if search.is_break() {
            return false;
        }
        if parts.len() > 1 {
            parts.sort_unstable_by(|a, b| by_geometry(a, b, centre.x));
        }
        self.set_tolerance(largest.map(four_ulps));
        self.has_one_way = has_one_way;
        if has_one_way {
            self.hide_seams();
        }
        true
    }

    #[inline]
    pub(super) fn set_tolerance(&mut self, tolerance: Vec2) {
        self.tolerance = tolerance;
        // A point needs some breadth, or it would slip between two solids that meet.
        self.half_size = (0.5 * self.size).max(2.0 * DEEP * tolerance);
    }

    /// The same parts, as the centre of the box sees them.
    pub fn for_a_point(&self) -> Self {
        self.for_size(Vec2::ZERO)
    }

    /// The same parts, as a box of another size sees them.
    pub fn for_size(&self, size: Vec2) -> Self {
        let mut other = Self { size, ..self.clone() };
        other.set_tolerance(self.tolerance);
        other
    }

    /// Drops the parts that should not count.
    pub fn forget(&mut self, is_unwanted: impl Fn(&Self, &Part) -> bool) {
        for index in (0..self.parts.len()).rev() {
            if is_unwanted(self, &self.parts[index]) {
                self.parts.remove(index);
            }
        }
    }

    /// How far into a one-way the box may be and still be on top. The breadth given to a point
    /// changes from one gather to the next, so it must not count as depth.
    #[inline]
    pub fn skin(&self) -> Vec2 {
        DEEP * self.tolerance + (self.half_size - 0.5 * self.size)
    }

    /// The contact tolerance across a face.
    #[inline]
    pub fn tolerance_of(&self, face: &Face) -> f32 {
        face.normal.abs().dot(self.tolerance)
    }

    #[inline]
    pub fn side(&self, face: &Face) -> Side {
        match face.normal.y {
            y if y >= self.floor_normal_y => Side::Floor,
            y if y <= -0.7 => Side::Ceiling,
            _ => Side::Wall,
        }
    }

    /// One face of a part: its top, left, right and bottom, and then its slants.
    #[inline]
    pub fn face(&self, part: &Part, index: usize) -> Face {
        let (low, high) = (part.bounds.min - self.half_size, part.bounds.max + self.half_size);
        let (normal, point) = match index {
            0 => (Vec2::Y, high),
            1 => (Vec2::NEG_X, low),
            2 => (Vec2::X, high),
            3 => (Vec2::NEG_Y, low),
            _ => {
                let slant = part.slants[index - 4];
                let corner = self.half_size.copysign(slant.normal);
                (slant.normal, slant.point(part.bounds) + corner)
            }
        };
        Face { normal, point }
    }

    #[inline]
    pub fn faces(&self, part: &Part) -> impl Iterator<Item = Face> {
        (0..4 + part.slants.len()).map(|index| self.face(part, index))
    }

    /// [`Face::gap`] for a part's first four faces at once.
    #[inline]
    pub fn side_gaps(&self, part: &Part, position: Vec2) -> Vec4 {
        let low = (part.bounds.min - self.half_size) - position;
        let high = position - (part.bounds.max + self.half_size);
        vec4(high.y, low.x, high.x, low.y)
    }

    #[inline]
    pub(super) fn side_tolerances(&self) -> Vec4 {
        self.tolerance.yxxy()
    }

    /// The faces after the first four, with their indices.
    #[inline]
    pub fn slants(&self, part: &Part) -> impl Iterator<Item = (usize, Face)> {
        (4..4 + part.slants.len()).map(|index| (index, self.face(part, index)))
    }

    /// Whether the box at `position` is well inside a part. A one-way has no inside.
    #[inline]
    pub fn is_inside(&self, part: &Part, position: Vec2) -> bool {
        !part.one_way && self.overlaps(part, position, DEEP)
    }

    /// Whether the box at `position` is more than `depth` tolerances into a part.
    #[inline]
    pub fn overlaps(&self, part: &Part, position: Vec2, depth: f32) -> bool {
        self.side_gaps(part, position).cmplt(-depth * self.side_tolerances()).all()
            && self
                .slants(part)
                .all(|(_, face)| face.gap(position) < -depth * self.tolerance_of(&face))
    }

    /// How far a box that touches a part can go in a direction before it is past that part.
    pub fn distance_out(&self, part: &Part, position: Vec2, direction: Vec2) -> f32 {
        let ahead = self.faces(part).filter(|face| face.normal.dot(direction) > 0.0);
        ahead.map(|face| -face.gap(position) / face.normal.dot(direction)).fold(f32::MAX, f32::min)
    }

    /// The share of `motion` at which the box meets a part, and the face that it meets. Grazing
    /// within the tolerance is no meeting, and that is why seams do not catch.
    #[inline]
    pub fn cast(&self, part: &Part, from: Vec2, motion: Vec2) -> Option<(f32, Face)> {
        let gaps = self.side_gaps(part, from);
        if gaps.min(gaps + along_sides(motion)).cmpge(-self.side_tolerances()).any() {
            return None;
        }
        let (mut enter, mut exit, mut met) = (f32::NEG_INFINITY, 1.0_f32, None);
        for face in self.faces(part) {
            let (gap, closing) = (face.gap(from), -motion.dot(face.normal));
            let tolerance = self.tolerance_of(&face);
            if gap >= -tolerance && gap - closing >= -tolerance {
                return None;
            }
            if closing < 0.0 {
                exit = exit.min(gap / closing);
            } else if closing > 0.0 && gap >= -DEEP * tolerance && gap / closing > enter {
                (enter, met) = (gap / closing, Some(face));
            }
        }
        let met = met.filter(|_| enter <= exit)?;
        let share = enter.max(0.0);
        let face = if part.one_way {
            self.top_met(part, met, from + motion * share, motion)?
        } else {
            met
        };
        Some((share, face))
    }
}

/// Whether a ladder of cells goes on in another grid, as it does from one room to the next.
#[cold]
fn goes_on_above(part: &Part, solids: &Solids, filter: &Filter, rewound: bool) -> bool {
    let Rect { min, max } = part.bounds;
    let slack = rounding_slack(min.abs().max(max.abs()));
    let seam = Rect::from_center_half_size(vec2(part.bounds.center().x, max.y), slack);
    let in_world = filter.frame.rect_to_world(seam);
    let is_next = |other: Part| {
        let is_ladder_cell = other.ladder != Ladder::No && other.cell.is_some();
        let meets = seam.contains(vec2(other.bounds.center().x, other.bounds.min.y));
        if is_ladder_cell && meets { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let has_next = |placed: &Placed| match filter.admits(placed) {
        true => placed.visit_parts(in_world, (filter.frame, rewound), is_next),
        false => ControlFlow::Continue(()),
    };
    part.cell.is_some() && solids.visit(in_world, None, has_next).is_break()
}

/// A motion along the normals of a part's first four faces.
#[inline]
pub(super) fn along_sides(motion: Vec2) -> Vec4 {
    vec4(motion.y, -motion.x, motion.x, -motion.y)
}

/// Steps with the exponent, so that it holds still while a body moves a little.
fn four_ulps(magnitude: f32) -> f32 {
    const EXPONENT: u32 = 0x7f80_0000;
    let power_of_two = f32::from_bits(magnitude.max(1e-6).to_bits() & EXPONENT);
    4.0 * f32::EPSILON * power_of_two
}
