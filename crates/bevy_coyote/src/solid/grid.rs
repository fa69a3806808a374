mod stored;

use std::{ops::ControlFlow, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    geometry::{
        error::{MOST_CELLS, ShapeError, check_size},
        piece::Piece,
    },
    solid::tile::Tile,
};

/// Cells along each side of a chunk: one bit each in a `u32`.
const CHUNK: u32 = 32;
/// Chunks in a page.
const PAGE: usize = 128;

/// Rows and columns of [`Tile`]s that make one [`Solid`](super::Solid). Cell (0, 0) is at the
/// bottom left.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let mut grid = TileGrid::new(uvec2(40, 20), Vec2::splat(32.0))?;
/// for x in 0..40 {
///     grid.set(uvec2(x, 0), Tile::SOLID)?;
/// }
/// grid.set(uvec2(5, 1), Tile::slope(0.0, 0.5))?;
/// grid.set(uvec2(9, 0), None)?;
/// let level = Solid::grid(grid);
/// # Ok::<(), bevy_coyote::ShapeError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "stored::StoredGrid", into = "stored::StoredGrid")]
#[doc(alias = "Tilemap", alias = "TilemapCollider2D")]
#[doc(alias = "TileMapLayer")]
pub struct TileGrid {
    size: UVec2,
    cell_size: Vec2,
    /// Shared between clones, so that setting a cell copies one page and one chunk. `None` is
    /// empty.
    pages: Vec<Arc<[Option<Arc<Chunk>>; PAGE]>>,
    kinds: Arc<Vec<TileKind>>,
    pub(super) has_had_ladder: bool,
}

#[derive(Clone, Debug)]
struct Chunk {
    /// A bit for each filled cell, so that searches skip the empty ones.
    filled: [u32; CHUNK as usize],
    kinds: [[u16; CHUNK as usize]; CHUNK as usize],
}

/// A tile, with its shape worked out for one grid.
#[derive(Clone, Debug)]
pub(crate) struct TileKind {
    pub tile: Tile,
    pub piece: Piece,
    /// The piece's bounds as shares of a cell.
    shares: Rect,
}

impl TileGrid {
    /// The most cells that a grid may have, with its sides rounded up to multiples of 32.
    pub const MAX_CELLS: u64 = MOST_CELLS;

    /// An empty grid with this many columns and rows.
    pub fn new(size: UVec2, cell_size: Vec2) -> Result<Self, ShapeError> {
        let chunks = size.map(|cells| cells.div_ceil(CHUNK)).as_u64vec2().element_product();
        if chunks > Self::MAX_CELLS / u64::from(CHUNK * CHUNK) {
            return Err(ShapeError::TooManyCells(size));
        }
        if !cell_size.cmpgt(Vec2::ZERO).all() {
            return Err(ShapeError::CellSize(cell_size));
        }
        check_size(size.as_vec2() * cell_size)?;
        let empty = Arc::new([const { None }; PAGE]);
        let pages = std::iter::repeat_n(empty, (chunks as usize).div_ceil(PAGE)).collect();
        Ok(Self { size, cell_size, pages, kinds: Arc::default(), has_had_ladder: false })
    }

    /// A grid from a picture: a line of text a row, top row first, and a character a cell.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::prelude::*};
    /// let grid = TileGrid::from_text("..#\n###", Vec2::splat(16.0), |symbol| {
    ///     (symbol == '#').then_some(Tile::SOLID)
    /// })?;
    /// assert_eq!(grid.get(uvec2(2, 1)), Some(Tile::SOLID));
    /// # Ok::<(), bevy_coyote::ShapeError>(())
    /// ```
    pub fn from_text(
        text: &str,
        cell_size: Vec2,
        mut tile_for: impl FnMut(char) -> Option<Tile>,
    ) -> Result<Self, ShapeError> {
        let columns = text.lines().map(|line| line.chars().count()).max();
        let size = [columns.unwrap_or(0), text.lines().count()];
        let size = size.map(|cells| u32::try_from(cells).unwrap_or(u32::MAX));
        let mut grid = Self::new(size.into(), cell_size)?;
        for (y, line) in (0..).zip(text.lines().rev()) {
            for (x, symbol) in (0..).zip(line.chars()) {
                grid.set(uvec2(x, y), tile_for(symbol))?;
            }
        }
        Ok(grid)
    }

    /// The number of columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The size of one cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The tile in a cell. Outside the grid there is none.
    pub fn get(&self, cell: UVec2) -> Option<Tile> {
        let chunk = self.chunk(self.chunk_index(cell).ok()?)?;
        let (x, y) = (cell.x % CHUNK, (cell.y % CHUNK) as usize);
        let is_filled = chunk.filled[y] & (1 << x) != 0;
        is_filled.then(|| self.kinds[usize::from(chunk.kinds[y][x as usize])].tile)
    }

    /// Puts a tile in a cell, or empties it with `None`.
    pub fn set(&mut self, cell: UVec2, tile: impl Into<Option<Tile>>) -> Result<(), ShapeError> {
        let index = self.chunk_index(cell)?;
        let (x, y) = (cell.x % CHUNK, (cell.y % CHUNK) as usize);
        if let Some(tile) = tile.into() {
            let kind = self.kind_of(tile)?;
            let chunk =
                Arc::make_mut(self.chunk_mut(index).get_or_insert_with(|| {
                    Arc::new(Chunk { filled: default(), kinds: default() })
                }));
            chunk.filled[y] |= 1 << x;
            chunk.kinds[y][x as usize] = kind;
        } else if let Some(chunk) = self.chunk_mut(index) {
            Arc::make_mut(chunk).filled[y] &= !(1 << x);
        }
        Ok(())
    }

    /// Every filled cell.
    pub fn tiles(&self) -> impl Iterator<Item = (UVec2, Tile)> + use<> {
        let mut tiles = Vec::new();
        let _ = self.visit(self.bounds(), |cell, _, kind| {
            tiles.push((cell, kind.tile));
            ControlFlow::Continue(())
        });
        tiles.into_iter()
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size.as_vec2() * self.cell_size)
    }

    /// Visits each filled cell in `region`, with its tile's bounds. Both are relative to the grid.
    #[inline(always)]
    pub(crate) fn visit<'a>(
        &'a self,
        region: Rect,
        mut visit: impl FnMut(UVec2, Rect, &'a TileKind) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.pages.is_empty() || region.max.min_element() < 0.0 {
            return ControlFlow::Continue(());
        }
        let first = (region.min / self.cell_size).as_uvec2();
        let last = (region.max / self.cell_size).as_uvec2().min(self.size - 1);
        if first.cmpgt(last).any() {
            return ControlFlow::Continue(());
        }
        let chunks_across = self.size.x.div_ceil(CHUNK);
        for chunk_y in first.y / CHUNK..last.y / CHUNK + 1 {
            for chunk_x in first.x / CHUNK..last.x / CHUNK + 1 {
                let Some(chunk) = self.chunk((chunk_y * chunks_across + chunk_x) as usize) else {
                    continue;
                };
                let corner = uvec2(chunk_x, chunk_y) * CHUNK;
                let from = first.saturating_sub(corner);
                let to = (last - corner).min(UVec2::splat(CHUNK - 1));
                let columns = (u32::MAX << from.x) & (u32::MAX >> (CHUNK - 1 - to.x));
                for y in from.y..to.y + 1 {
                    let mut filled = chunk.filled[y as usize] & columns;
                    while filled != 0 {
                        let x = filled.trailing_zeros();
                        filled &= filled - 1;
                        let cell = corner + uvec2(x, y);
                        let kind = &self.kinds[usize::from(chunk.kinds[y as usize][x as usize])];
                        // Neighbours compute their shared edge alike, so there is no seam.
                        let bounds = Rect {
                            min: (cell.as_vec2() + kind.shares.min) * self.cell_size,
                            max: (cell.as_vec2() + kind.shares.max) * self.cell_size,
                        };
                        visit(cell, bounds, kind)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn chunk(&self, index: usize) -> Option<&Chunk> {
        self.pages[index / PAGE][index % PAGE].as_deref()
    }

    fn chunk_mut(&mut self, index: usize) -> &mut Option<Arc<Chunk>> {
        &mut Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }

    fn chunk_index(&self, cell: UVec2) -> Result<usize, ShapeError> {
        if cell.cmpge(self.size).any() {
            return Err(ShapeError::OutsideGrid { cell, size: self.size });
        }
        Ok((cell.y / CHUNK * self.size.x.div_ceil(CHUNK) + cell.x / CHUNK) as usize)
    }

    fn kind_of(&mut self, tile: Tile) -> Result<u16, ShapeError> {
        let known = self.kinds.iter().position(|kind| kind.tile == tile);
        let index = u16::try_from(known.unwrap_or(self.kinds.len()))
            .ok()
            .filter(|&index| index < u16::MAX)
            .ok_or(ShapeError::TooManyTiles)?;
        if known.is_none() {
            tile.check()?;
            self.has_had_ladder |= tile.is_ladder;
            let corners = tile.corners();
            let scaled = corners.iter().map(|&corner| corner * self.cell_size).collect();
            Arc::make_mut(&mut self.kinds).push(TileKind {
                tile,
                piece: Piece::from_convex(scaled),
                shares: Piece::from_convex(corners).bounds,
            });
        }
        Ok(index)
    }
}
