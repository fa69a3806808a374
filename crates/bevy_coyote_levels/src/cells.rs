//! A tile layer's cells, in the level, and what a game can ask about them.

use std::sync::{Arc, OnceLock};

use bevy::{
    math::{DVec2, I64Vec2, dvec2},
    platform::collections::HashMap,
    prelude::*,
};

use crate::{
    Level, Properties, Role,
    draft::{Chunk, Draft, Label, Layer, Tiles},
    figure::to_rect,
};

/// Chunks are looked up by squares of this many cells.
const BLOCK: i64 = 64;

/// Here, cells count from the top left, as in the editors.
pub(crate) struct Cells {
    /// The top left corner of the cell (0, 0), in the level.
    origin: DVec2,
    size: DVec2,
    chunks: Arc<[Chunk]>,
    by_block: OnceLock<HashMap<I64Vec2, Vec<usize>>>,
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cells").field("chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}

impl Cells {
    pub fn of(draft: &Draft, layer: &Layer, tiles: &Tiles) -> Self {
        let (origin, chunks) = (draft.to_level(layer.offset), tiles.chunks.clone());
        Self { origin, size: tiles.cell_size, chunks, by_block: OnceLock::new() }
    }

    pub fn bounds(&self, cell: I64Vec2) -> Rect {
        let min = self.origin + dvec2(cell.x as f64, -1.0 - cell.y as f64) * self.size;
        to_rect((min, min + self.size))
    }

    /// Each cell that is filled, with the index of its stamp.
    pub fn all(&self) -> impl Iterator<Item = (I64Vec2, usize)> {
        self.rows().flat_map(|(first, row)| {
            let filled = (0..).zip(row).filter(|(_, number)| **number != 0);
            filled.map(move |(x, number)| (first + I64Vec2::new(x, 0), *number as usize - 1))
        })
    }

    /// The boxes around cells that are side by side, and whose stamps are wanted.
    pub fn runs(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Rect> {
        let mut cells = self.all().filter(move |(_, stamp)| is_wanted(*stamp)).peekable();
        std::iter::from_fn(move || {
            let (first, _) = cells.next()?;
            let mut last = first;
            while let Some((next, _)) = cells.next_if(|(next, _)| *next == last + I64Vec2::X) {
                last = next;
            }
            Some(self.bounds(first).union(self.bounds(last)))
        })
    }

    /// As [`Self::all`], for the one cell that has this point.
    pub fn at(&self, point: Vec2) -> impl Iterator<Item = (I64Vec2, usize)> {
        let place = ((point.as_dvec2() - self.origin) / self.size).floor();
        let cell = dvec2(place.x, -1.0 - place.y).as_i64vec2();
        let by_block = self.by_block.get_or_init(|| self.index());
        let near = by_block.get(&block_of(cell)).filter(|_| point.is_finite());
        near.into_iter().flatten().filter_map(move |&index| {
            let Chunk { corner, size, cells } = &self.chunks[index];
            let within = cell - *corner;
            let is_inside = within.cmpge(I64Vec2::ZERO).all() && within.cmplt(*size).all();
            let number = is_inside.then(|| cells[(within.y * size.x + within.x) as usize])?;
            Some((cell, number.checked_sub(1)? as usize))
        })
    }

    fn rows(&self) -> impl Iterator<Item = (I64Vec2, &[u32])> {
        self.chunks.iter().filter(|chunk| !chunk.cells.is_empty()).flat_map(|chunk| {
            let rows = (chunk.corner.y..).zip(chunk.cells.chunks(chunk.size.x as usize));
            rows.map(|(y, row)| (chunk.corner.with_y(y), row))
        })
    }

    fn index(&self) -> HashMap<I64Vec2, Vec<usize>> {
        let mut by_block = HashMap::<_, Vec<_>>::new();
        for (index, chunk) in self.chunks.iter().enumerate().filter(|(_, c)| !c.cells.is_empty()) {
            let [first, last] = [chunk.corner, chunk.corner + chunk.size - 1].map(block_of);
            for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
                by_block.entry(I64Vec2::new(x, y)).or_default().push(index);
            }
        }
        by_block
    }
}

fn block_of(cell: I64Vec2) -> I64Vec2 {
    cell.div_euclid(I64Vec2::splat(BLOCK))
}

#[derive(Debug)]
pub(crate) struct TileLayer {
    pub name: String,
    pub cells: Arc<Cells>,
    /// One for each stamp.
    pub kinds: Vec<TileKind>,
    /// Its categories, until they are ranked.
    pub categories: std::ops::Range<usize>,
}

#[derive(Debug)]
pub(crate) struct TileKind {
    pub label: Arc<Label>,
    pub number: String,
    pub role: Option<Role>,
    pub own_roles: Arc<[String]>,
}

/// One tile of a layer, or one cell of an IntGrid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelTile<'a> {
    /// The name of its layer.
    pub layer: &'a str,
    /// Its cell, in the level.
    pub bounds: Rect,
    /// Tiled's class, or the name of an IntGrid's value.
    pub class: &'a str,
    /// `tileset=id` in Tiled, or its id or value in LDtk. A mapping can name it after its layer.
    pub number: &'a str,
    /// What it was taken for, if anything. If its shapes differ in that, this is the first one's.
    pub role: Option<Role>,
    /// What the mapping's `[own_roles]` call it.
    pub own_roles: &'a [String],
    /// Those that it has in its tileset.
    pub properties: &'a Properties,
}

impl LevelTile<'_> {
    /// Whether one of its [`own_roles`](Self::own_roles) has exactly this name.
    pub fn is(&self, own_role: &str) -> bool {
        self.own_roles.iter().any(|role| role == own_role)
    }
}

impl TileLayer {
    fn tile(&self, (cell, stamp): (I64Vec2, usize)) -> LevelTile<'_> {
        let TileKind { label, number, role, own_roles } = &self.kinds[stamp];
        LevelTile {
            layer: &self.name,
            bounds: self.cells.bounds(cell),
            class: if label.class.is_empty() { &label.name } else { &label.class },
            number,
            role: *role,
            own_roles,
            properties: &label.properties,
        }
    }
}

impl Level {
    /// The tiles whose cells have this point, from every layer. Art is among them.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_levels::*};
    /// fn hide(level: Single<&SpawnedLevel>, player: Single<&Position, With<Character>>) {
    ///     if level.tiles_at(player.0).any(|tile| tile.is("tall_grass")) {
    ///         info!("nobody can see the player");
    ///     }
    /// }
    /// ```
    pub fn tiles_at(&self, point: Vec2) -> impl Iterator<Item = LevelTile<'_>> {
        let layers = self.tile_layers.iter();
        layers.flat_map(move |layer| layer.cells.at(point).map(|cell| layer.tile(cell)))
    }

    /// Every tile, layer by layer.
    pub fn tiles(&self) -> impl Iterator<Item = LevelTile<'_>> {
        self.tile_layers.iter().flat_map(|layer| layer.cells.all().map(|cell| layer.tile(cell)))
    }
}
