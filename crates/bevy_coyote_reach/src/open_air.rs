//! The space that joins on to the start. No move gets to anything outside it, so that needs no
//! search.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;
use bevy_coyote::PlacedSolid;

use crate::{
    Course,
    scale::Scale,
    state::{bounds_of, cell_of},
};

/// In a world with more cells than this, nothing counts as walled off.
const MOST_CELLS: f32 = 4e6;
const AROUND: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Blocked,
    Joined,
}

pub(crate) struct OpenAir {
    origin: Vec2,
    /// Half the body's least side, so that any gap that it fits has free cells all the way through.
    side: f32,
    size: IVec2,
    cells: Vec<Cell>,
}

impl OpenAir {
    /// `arrivals` are the places that ways lead to.
    pub fn of(course: &Course, scale: &Scale, bounds: Rect, arrivals: &[Rect]) -> Option<Self> {
        let side = 0.5 * scale.least_size.min_element();
        let size = (bounds.size() / side).ceil();
        // A move that says nothing of itself might make the body small enough for any gap.
        if scale.moves.is_unknown || !(1.0..MOST_CELLS).contains(&size.element_product()) {
            return None;
        }
        let cells = vec![Cell::Free; size.element_product() as usize];
        let mut air = Self { origin: bounds.min, side, size: size.as_ivec2(), cells };
        for PlacedSolid { solid, position, shuttle, turning, .. } in course.solids.iter() {
            if shuttle.is_none()
                && turning.is_none()
                && solid.layers().intersects(course.actor.body.blocked_by)
            {
                for piece in solid
                    .joined_pieces()
                    .iter()
                    .filter(|piece| !piece.is_one_way && piece.corners.len() > 2)
                {
                    let Rect { min, max } = piece.bounds();
                    air.block(Rect { min: position + min, max: position + max }, |point| {
                        piece
                            .edges()
                            .all(|(from, to)| (to - from).perp_dot(point - position - from) >= 0.0)
                    });
                }
            }
        }
        for hazard in course.still_hazards() {
            let corners = hazard.corners();
            let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
            let area = hazard.bounds();
            air.block(area, |point| {
                edges()
                    .all(|(from, to)| (to - from).perp_dot(point - hazard.position - from) >= 0.0)
                    && area.contains(point)
            });
        }
        air.flood(bounds_of(&course.actor));
        arrivals.iter().for_each(|&body| air.flood(body));
        Some(air)
    }

    /// Air with nothing in it, in cells as small as the limit allows.
    pub fn everywhere(bounds: Rect, least_side: f32) -> Self {
        let side = (4.0 * bounds.size().element_product() / MOST_CELLS).sqrt();
        let side = side.max(least_side).max(bounds.size().max_element() / MOST_CELLS);
        let size = (bounds.size() / side).ceil().max(Vec2::ONE);
        let cells = vec![Cell::Joined; size.element_product() as usize];
        Self { origin: bounds.min, side, size: size.as_ivec2(), cells }
    }

    /// Gives each cell to the area that is nearest through the air, and lists for each area those
    /// that its cells border on. No wall is between two such areas, and no third area.
    pub fn neighbours(&self, areas: &[Rect]) -> Vec<Vec<u32>> {
        let (mut owners, mut pairs) = (vec![u32::MAX; self.cells.len()], BTreeSet::new());
        // The later areas come first, and so keep the cells that they share.
        let starts = (0..areas.len()).rev().flat_map(|owner| {
            self.cells_in(areas[owner].inflate(0.5 * self.side))
                .map(move |cell| (cell, owner as u32))
        });
        let mut waiting: VecDeque<_> = starts.collect();
        while let Some((cell, owner)) = waiting.pop_front() {
            if !self.has(cell, Cell::Joined) {
                continue;
            }
            match owners[self.index(cell)] {
                u32::MAX => {
                    owners[self.index(cell)] = owner;
                    waiting.extend(AROUND.map(|way| (cell + way, owner)));
                }
                other if other != owner => pairs.extend([(owner, other), (other, owner)]),
                _ => {}
            }
        }
        let mut neighbours = vec![Vec::new(); areas.len()];
        pairs.into_iter().for_each(|(one, other)| neighbours[one as usize].push(other));
        neighbours
    }

    fn has(&self, cell: IVec2, kind: Cell) -> bool {
        cell.cmpge(IVec2::ZERO).all()
            && cell.cmplt(self.size).all()
            && self.cells[self.index(cell)] == kind
    }

    pub fn touches(&self, area: Rect) -> bool {
        self.cells_in(area.inflate(self.side))
            .any(|cell| self.cells[self.index(cell)] == Cell::Joined)
    }

    fn block(&mut self, area: Rect, contains: impl Fn(Vec2) -> bool) {
        for cell in self.cells_in(area) {
            if contains(self.origin + (cell.as_vec2() + 0.5) * self.side) {
                let index = self.index(cell);
                self.cells[index] = Cell::Blocked;
            }
        }
    }

    fn flood(&mut self, body: Rect) {
        let is_free = |cell: IVec2| self.cells[self.index(cell)] != Cell::Blocked;
        let is_embedded = !self.cells_in(body.inflate(-0.5 * self.side)).all(is_free);
        // A body that starts in a wall is pushed out, by up to its own size.
        let start = if is_embedded { body.inflate(body.size().max_element()) } else { body };
        let mut waiting: Vec<IVec2> = self.cells_in(start).collect();
        // A row at a time, as the sky has most of the cells.
        while let Some(cell) = waiting.pop() {
            if !self.has(cell, Cell::Free) {
                continue;
            }
            let (row, x) = (self.index(cell.with_x(0)), cell.x as usize);
            let cells = &mut self.cells[row..row + self.size.x as usize];
            let is_end = |cell: &Cell| *cell != Cell::Free;
            let from = cells[..x].iter().rposition(is_end).map_or(0, |end| end + 1);
            let to = cells[x..].iter().position(is_end).map_or(cells.len(), |length| x + length);
            cells[from..to].fill(Cell::Joined);
            for y in [cell.y - 1, cell.y + 1].into_iter().filter(|y| (0..self.size.y).contains(y)) {
                let beside = &self.cells[self.index(ivec2(0, y))..];
                let begins =
                    |&x: &usize| !is_end(&beside[x]) && (x == from || is_end(&beside[x - 1]));
                waiting.extend((from..to).filter(begins).map(|x| ivec2(x as i32, y)));
            }
        }
    }

    fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let cell = |point: Vec2| cell_of((point - self.origin) / self.side);
        let (first, last) = (cell(area.min).max(IVec2::ZERO), cell(area.max).min(self.size - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}
