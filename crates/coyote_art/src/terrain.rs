//! The 47 tiles of a terrain, put together from the quarters of ten.

use crate::{Result, source::Frame};

const NORTH: u8 = 1;
const EAST: u8 = 1 << 2;
const SOUTH: u8 = 1 << 4;
const WEST: u8 = 1 << 6;
/// Each corner's own bit, and those of the sides that meet there.
const CORNERS: [(u8, u8, u8); 4] =
    [(1 << 7, NORTH, WEST), (1 << 1, NORTH, EAST), (1 << 5, SOUTH, WEST), (1 << 3, SOUTH, EAST)];
/// Before it come the nine tiles of a block, row by row.
const INNER_CORNERS: usize = 9;

/// Replaces the first ten frames with one for each set of neighbours that looks different.
pub fn expand(frames: &[Frame]) -> Result<Vec<Frame>> {
    let (pieces, rest) =
        frames.split_at_checked(INNER_CORNERS + 1).ok_or("a terrain needs ten frames")?;
    let is_distinct = |&neighbours: &u8| {
        let has = |bits: u8| neighbours & bits == bits;
        CORNERS.iter().all(|&(corner, end, side)| !has(corner) || has(end | side))
    };
    let tiles = (0..=u8::MAX).filter(is_distinct).map(|neighbours| tile(pieces, neighbours));
    Ok(tiles.chain(rest.iter().cloned()).collect())
}

fn tile(pieces: &[Frame], neighbours: u8) -> Frame {
    let (width, height) = pieces[0].size();
    let has = |bits: u8| neighbours & bits == bits;
    let pixel = |x: usize, y: usize| {
        let (right, down) = (2 * x / width, 2 * y / height);
        let (corner, end, side) = CORNERS[2 * down + right];
        let row = if has(end) { 1 } else { 2 * down };
        let column = if has(side) { 1 } else { 2 * right };
        let piece = if has(end | side) && !has(corner) { INNER_CORNERS } else { 3 * row + column };
        pieces[piece].rows[y][x]
    };
    let rows = (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect();
    Frame { name: "terrain".to_owned(), rows }
}
