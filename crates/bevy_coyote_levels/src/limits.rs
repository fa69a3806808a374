//! How much one file, with all that it refers to, may ask for.

use crate::error::{LevelError, Result};

pub(crate) const FILE_BYTES: usize = 256 << 20;
pub(crate) const FILES: usize = 10_000;
pub(crate) const XML_DEPTH: usize = 128;
/// A Tiled layer's plain tiles past this many are not told apart.
pub(crate) const NUMBERED_TILES: usize = 4096;
const CELLS: u64 = 1 << 26;
const ITEMS: u64 = 1 << 23;

/// What has been used so far. Each thing is paid for before it is allocated.
#[derive(Default)]
pub(crate) struct Budget {
    cells: u64,
    items: u64,
}

impl Budget {
    pub fn spend_cells(&mut self, count: u64) -> Result<()> {
        spend(&mut self.cells, count, CELLS, "cells in all its layers")
    }

    pub fn is_spent(&self) -> bool {
        self.cells > CELLS || self.items > ITEMS
    }

    /// For objects, separate shapes, their points and their properties.
    pub fn spend_items(&mut self, count: usize) -> Result<()> {
        spend(&mut self.items, count as u64, ITEMS, "objects, shapes, points and properties")
    }
}

fn spend(used: &mut u64, count: u64, limit: u64, what: &str) -> Result<()> {
    *used = used.saturating_add(count);
    if *used > limit {
        return Err(LevelError::new(format!("a file may have {limit} {what} at most; split it")));
    }
    Ok(())
}
