//! A solid as convex pieces, for drawing and for tools.

use std::ops::ControlFlow;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    geometry::{cardinal::CardinalDir, piece::edges},
    solid::{Shape, Solid, grid::TileGrid, surface::Surface, tile::Tile},
};

/// One convex piece of a [`Solid`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidPiece {
    /// Anticlockwise, and relative to the solid's position. A line has two.
    pub corners: Vec<Vec2>,
    /// Its bottom left cell, if the solid is a grid.
    pub cell: Option<UVec2>,
    /// Whether it blocks on one side only.
    pub is_one_way: bool,
    /// The direction that its blocking side faces, if it is a one-way.
    pub one_way_side: Option<CardinalDir>,
    /// Whether it can be climbed.
    pub is_ladder: bool,
    /// The grip, conveyor speed and bounce of this piece.
    pub surface: Surface,
}

impl SolidPiece {
    /// The box around it.
    pub fn bounds(&self) -> Rect {
        self.corners.iter().fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(corner))
    }

    /// Each corner with the next one, all the way round.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        edges(&self.corners)
    }
}

/// A block of equal tiles.
struct Block {
    cell: UVec2,
    cells: UVec2,
    tile: Tile,
}

impl Solid {
    /// Its convex pieces: one, or one for each tile of a grid.
    pub fn pieces(&self) -> Vec<SolidPiece> {
        self.pieces_of(|grid| {
            grid.tiles().map(|(cell, tile)| Block { cell, cells: UVec2::ONE, tile }).collect()
        })
    }

    /// Its convex pieces, with equal tiles joined into rectangles so that there are fewer.
    pub fn joined_pieces(&self) -> Vec<SolidPiece> {
        self.joined_pieces_in(self.bounds())
    }

    /// The joined pieces that are in a region, which is relative to the solid's position.
    pub fn joined_pieces_in(&self, region: Rect) -> Vec<SolidPiece> {
        let bounds = self.bounds();
        let is_near = (region.min.cmple(bounds.max) & region.max.cmpge(bounds.min)).all();
        if is_near { self.pieces_of(|grid| join(grid, region)) } else { Vec::new() }
    }

    fn pieces_of(&self, blocks: impl Fn(&TileGrid) -> Vec<Block>) -> Vec<SolidPiece> {
        let grid = match &self.shape {
            Shape::Grid(grid) => grid,
            Shape::Convex(piece) => {
                return vec![SolidPiece {
                    corners: piece.corners(),
                    cell: None,
                    is_one_way: self.is_one_way(),
                    one_way_side: self.one_way,
                    is_ladder: self.is_ladder,
                    surface: self.surface,
                }];
            }
        };
        let pieces = blocks(grid).into_iter().map(|Block { cell, cells, tile }| {
            let place =
                |corner: Vec2| (cell.as_vec2() + corner * cells.as_vec2()) * grid.cell_size();
            SolidPiece {
                corners: tile.corners().into_iter().map(place).collect(),
                cell: Some(cell),
                is_one_way: self.is_one_way() || tile.is_one_way(),
                one_way_side: tile.one_way.or(self.one_way),
                is_ladder: tile.is_ladder,
                surface: tile.surface.unwrap_or(self.surface),
            }
        });
        pieces.collect()
    }
}

fn join(grid: &TileGrid, region: Rect) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut latest_in_column = HashMap::<u32, usize>::new();
    let [first, last] = [region.min.y, region.max.y].map(|y| (y / grid.cell_size().y) as u32);
    for run in (first..last.saturating_add(1).min(grid.size().y))
        .flat_map(|row| runs_in(grid, row, region))
    {
        // Each row of one-ways is a floor of its own.
        let is_shelf = matches!(run.tile.one_way, Some(CardinalDir::Up | CardinalDir::Down));
        let stacks = run.tile.fills_height() && (run.tile.is_ladder || !is_shelf);
        match latest_in_column.get(&run.cell.x).map(|&index| &mut blocks[index]) {
            Some(below)
                if stacks
                    && (below.tile, below.cells.x) == (run.tile, run.cells.x)
                    && below.cell.y + below.cells.y == run.cell.y =>
            {
                below.cells.y += 1;
            }
            _ => {
                latest_in_column.insert(run.cell.x, blocks.len());
                blocks.push(run);
            }
        }
    }
    blocks
}

fn runs_in(grid: &TileGrid, row: u32, region: Rect) -> Vec<Block> {
    let y = (row as f32 + 0.5) * grid.cell_size().y;
    let mut runs: Vec<Block> = Vec::new();
    let _ = grid.visit(Rect::new(region.min.x, y, region.max.x, y), |cell, _, kind| {
        let tile = kind.tile;
        match runs.last_mut() {
            // A climber lines up with one column of a ladder.
            Some(run)
                if run.tile == tile
                    && run.cell.x + run.cells.x == cell.x
                    && tile.fills_width()
                    && !matches!(tile.one_way, Some(CardinalDir::Left | CardinalDir::Right))
                    && !tile.is_ladder =>
            {
                run.cells.x += 1;
            }
            _ => runs.push(Block { cell, cells: UVec2::ONE, tile }),
        }
        ControlFlow::Continue(())
    });
    runs
}
