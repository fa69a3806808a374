//! Ground that can be built as a grid, as separate solids, and as one outline.

use fastrand::Rng;

use crate::{harness::*, random_world::between};

const ROW: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Grid,
    Separate,
    Outline,
}

pub const FORMS: [Form; 3] = [Form::Grid, Form::Separate, Form::Outline];

/// Columns that stand on a level base, or hang from one.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub base: Vec2,
    pub width: f32,
    /// Each column's height at its left and right edges. Both are in one row of tiles.
    pub columns: Vec<[f32; 2]>,
    pub hangs: bool,
    pub is_one_way: bool,
}

impl Terrain {
    /// One level column, of this height.
    pub fn new(width: f32, height: f32) -> Self {
        let columns = vec![[height; 2]];
        Self { base: Vec2::ZERO, width, columns, hangs: false, is_one_way: false }
    }

    /// Level stretches, slopes, lips and ledges, from 16 to 80 high.
    pub fn random(rng: &mut Rng, width: f32) -> Self {
        let mut terrain = Self::new(width, 32.0);
        while terrain.length() < 400.0 {
            let lip = *rng.choice(&[0.0, 0.0, 0.0, 6.0, 40.0]).unwrap() * between(rng, -1.0, 1.0);
            let gradient = *rng.choice(&[0.0, 0.0, 0.6, 2.0]).unwrap() * between(rng, -1.0, 1.0);
            let start = (terrain.end_height() + lip).clamp(ROW, 80.0);
            let length = f32::from(rng.u8(1..4)) * width;
            let end = (start + gradient * length).clamp(ROW, 80.0);
            terrain.extend(start - terrain.end_height(), (end - start) / length, length);
        }
        terrain
    }

    pub fn length(&self) -> f32 {
        self.columns.len() as f32 * self.width
    }

    pub fn end_height(&self) -> f32 {
        self.columns.last().unwrap()[1]
    }

    /// Adds a lip, and then a slope. That bends where a tile could not hold it.
    pub fn extend(&mut self, lip: f32, gradient: f32, length: f32) {
        let mut left = self.end_height() + lip;
        for _ in 0..(length / self.width).ceil() as usize {
            let (bottom, top) =
                (((left / ROW).ceil() - 1.0) * ROW, ((left / ROW).floor() + 1.0) * ROW);
            let right = (left + gradient * self.width).clamp(bottom.max(1.0), top);
            self.columns.push([left, right]);
            left = right;
        }
    }

    /// The same, from right to left, mirrored about x = 0.
    pub fn mirrored(&self) -> Self {
        let columns = self.columns.iter().rev().map(|&[left, right]| [right, left]).collect();
        Self { base: self.base.with_x(-self.base.x - self.length()), columns, ..*self }
    }

    pub fn build(&self, form: Form) -> Vec<(Solid, Vec2)> {
        let point = |column: usize, height: f32| {
            vec2(column as f32 * self.width, if self.hangs { -height } else { height })
        };
        let top = |column: usize| [0, 1].map(|end| point(column + end, self.columns[column][end]));
        let count = self.columns.len();
        let solids = match form {
            Form::Grid => return vec![self.grid()],
            Form::Separate => {
                let mut first = 0;
                let is_level = |a: &[f32; 2], b: &[f32; 2]| a == b && a[0] == a[1];
                let solid = |run: &[[f32; 2]]| {
                    let (left, right) = (first, first + run.len());
                    first = right;
                    let corners =
                        [top(left)[0], top(right - 1)[1], point(right, 0.0), point(left, 0.0)];
                    Solid::polygon(corners).unwrap()
                };
                self.columns.chunk_by(is_level).map(solid).collect()
            }
            Form::Outline => {
                let base = [point(count, 0.0), point(0, 0.0)];
                Solid::outline((0..count).flat_map(top).chain(base)).unwrap()
            }
        };
        let finish =
            |solid: Solid| (if self.is_one_way { solid.one_way() } else { solid }, self.base);
        solids.into_iter().map(finish).collect()
    }

    fn grid(&self) -> (Solid, Vec2) {
        const ROWS: u32 = 32;
        let size = uvec2(self.columns.len() as u32, ROWS);
        let mut grid = TileGrid::new(size, vec2(self.width, ROW)).unwrap();
        for (column, &[left, right]) in (0..).zip(&self.columns) {
            let top_row = (left.max(right) / ROW).ceil() - 1.0;
            let kind = if self.hangs { Tile::ceiling_slope } else { Tile::slope };
            let top = kind(left / ROW - top_row, right / ROW - top_row);
            let cell = |row: u32| uvec2(column, if self.hangs { ROWS - 1 - row } else { row });
            grid.set(cell(top_row as u32), if self.is_one_way { top.one_way() } else { top })
                .unwrap();
            for row in (0..top_row as u32).filter(|_| !self.is_one_way) {
                grid.set(cell(row), Tile::SOLID).unwrap();
            }
        }
        let below = if self.hangs { ROWS as f32 * ROW } else { 0.0 };
        (Solid::grid(grid), self.base - vec2(0.0, below))
    }
}

/// A ladder from its bottom left corner: a column of tiles in a grid, and otherwise one solid.
pub fn ladder(form: Form, corner: Vec2, width: f32, rows: usize) -> (Solid, Vec2) {
    if form == Form::Grid {
        let tiles =
            TileGrid::from_text(&"H\n".repeat(rows), vec2(width, ROW), |_| Some(Tile::LADDER));
        return (Solid::grid(tiles.unwrap()), corner);
    }
    let size = vec2(width, rows as f32 * ROW);
    (Solid::ladder(size.x, size.y), corner + 0.5 * size)
}
