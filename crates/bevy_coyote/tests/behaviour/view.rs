//! From a test's own figures to a world that is mirrored, turned, scaled or moved, and back.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub mirror: f32,
    pub scale: f32,
    pub origin: Vec2,
    pub hz: f64,
    pub falls: CardinalDir,
}

impl View {
    pub const PLAIN: Self =
        Self { mirror: 1.0, scale: 1.0, origin: Vec2::ZERO, hz: 60.0, falls: CardinalDir::Down };

    pub fn vector(&self, x: f32, y: f32) -> Vec2 {
        self.direction(x, y) * self.scale
    }

    pub fn direction(&self, x: f32, y: f32) -> Vec2 {
        self.falls.to_world(vec2(x * self.mirror, y))
    }

    pub fn direction_back(&self, direction: Vec2) -> Vec2 {
        self.falls.to_body(direction) * vec2(self.mirror, 1.0)
    }

    pub fn size(&self, width: f32, height: f32) -> Vec2 {
        self.falls.turn_size(vec2(width, height)) * self.scale
    }

    pub fn rectangle(&self, width: f32, height: f32) -> Solid {
        Solid::rectangle(self.size(width, height).x, self.size(width, height).y)
    }

    pub fn ladder(&self, width: f32, height: f32) -> Solid {
        Solid::ladder(self.size(width, height).x, self.size(width, height).y)
    }

    pub fn sensor(&self, width: f32, height: f32) -> Sensor {
        Sensor::rectangle(self.size(width, height).x, self.size(width, height).y)
    }

    /// A vector in a body's own frame, such as the offset of its load.
    pub fn hold(&self, x: f32, y: f32) -> Vec2 {
        vec2(x * self.mirror, y) * self.scale
    }

    pub fn up(&self) -> CardinalDir {
        self.falls.opposite()
    }

    /// The world's name for a side.
    pub fn side(&self, side: CardinalDir) -> CardinalDir {
        let way = self.direction(side.vector().x, side.vector().y);
        CardinalDir::ALL.into_iter().find(|side| side.vector() == way).unwrap()
    }

    pub fn point(&self, x: f32, y: f32) -> Vec2 {
        self.vector(x + self.origin.x, y + self.origin.y)
    }

    pub fn at(&self, x: f32, y: f32) -> Transform {
        Transform::from_translation(self.point(x, y).extend(0.0))
    }

    pub fn body(&self, width: f32, height: f32) -> Body {
        Body::new(width * self.scale, height * self.scale).falling(self.falls)
    }

    /// A box from its left, bottom, right and top.
    pub fn block(&self, [left, bottom, right, top]: [f32; 4]) -> (Solid, Transform) {
        let solid = self.rectangle(right - left, top - bottom);
        (solid, self.at(0.5 * (left + right), 0.5 * (bottom + top)))
    }

    pub fn back(&self, vector: Vec2) -> Vec2 {
        self.falls.to_body(vector) / self.hold(1.0, 1.0)
    }
}

/// A grid turned about its centre, so that its floors face away from this gravity.
pub fn turn_grid(grid: &TileGrid, falls: CardinalDir) -> TileGrid {
    let size = falls.turn_size(grid.size().as_vec2());
    let mut turned = TileGrid::new(size.as_uvec2(), falls.turn_size(grid.cell_size())).unwrap();
    for (cell, tile) in grid.tiles() {
        let from_centre = falls.to_world(cell.as_vec2() + 0.5 - 0.5 * grid.size().as_vec2());
        turned.set((from_centre + 0.5 * size).as_uvec2(), turn_tile(tile, falls)).unwrap();
    }
    turned
}

fn turn_tile(tile: Tile, falls: CardinalDir) -> Tile {
    let mut cell = TileGrid::new(UVec2::ONE, Vec2::ONE).unwrap();
    cell.set(UVec2::ZERO, tile).unwrap();
    let corners = Solid::grid(cell).pieces().remove(0).corners;
    let corners: Vec<_> = corners.iter().map(|at| falls.to_world(at - 0.5) + 0.5).collect();
    let has_side = |base: &CardinalDir| {
        corners.iter().filter(|&&at| (at - 0.5).dot(base.vector()) == 0.5).count() == 2
    };
    let base = [falls, falls.opposite()].into_iter().find(has_side).unwrap();
    let across = usize::from(base.vector().y == 0.0);
    let [first, second] = [0.0, 1.0].map(|end| {
        let at_end = corners.iter().filter(|at| at[across] == end);
        at_end.map(|at| 0.5 - (at - 0.5).dot(base.vector())).fold(0.0, f32::max)
    });
    let mut turned = Tile::slope_on(base, first, second);
    if let Some(side) = tile.one_way_side() {
        turned = turned.one_way_facing(turn_side(side, falls));
    }
    let turned = if tile.is_ladder() { Tile::LADDER } else { turned };
    tile.surface().into_iter().fold(turned, Tile::with_surface)
}

pub fn turn_side(side: CardinalDir, falls: CardinalDir) -> CardinalDir {
    CardinalDir::ALL[(side as usize + falls as usize) % 4]
}
