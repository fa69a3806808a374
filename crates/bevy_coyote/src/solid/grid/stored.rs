//! A grid in a scene.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::TileGrid;
use crate::{geometry::error::ShapeError, solid::tile::Tile};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGrid {
    size: UVec2,
    cell_size: Vec2,
    /// Each kind of tile, with the rows that it fills: their first cells and their lengths.
    tiles: Vec<(Tile, Vec<(UVec2, u32)>)>,
}

impl From<TileGrid> for StoredGrid {
    fn from(grid: TileGrid) -> Self {
        let mut tiles: Vec<(Tile, Vec<(UVec2, u32)>)> = Vec::new();
        for (cell, tile) in grid.tiles() {
            match tiles.iter_mut().find(|(known, _)| *known == tile).map(|(_, runs)| runs) {
                Some(runs) => match runs.last_mut() {
                    Some((first, length)) if *first + uvec2(*length, 0) == cell => *length += 1,
                    _ => runs.push((cell, 1)),
                },
                None => tiles.push((tile, vec![(cell, 1)])),
            }
        }
        Self { size: grid.size, cell_size: grid.cell_size, tiles }
    }
}

impl TryFrom<StoredGrid> for TileGrid {
    type Error = ShapeError;

    fn try_from(stored: StoredGrid) -> Result<Self, ShapeError> {
        let mut grid = Self::new(stored.size, stored.cell_size)?;
        for (tile, runs) in stored.tiles {
            for (first, length) in runs {
                (0..length).try_for_each(|step| grid.set(first + uvec2(step, 0), tile))?;
            }
        }
        Ok(grid)
    }
}
