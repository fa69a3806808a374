//! Hashes of what a graph depends on, to find where a level has changed.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote::{PlacedZone, Solid, Surface, TileGrid, Zone};

/// The same on every platform, which the usual hashers are not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Digest(pub u64);

impl Digest {
    #[must_use]
    pub fn with(self, word: u64) -> Self {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32))
    }

    #[must_use]
    pub fn with_points(self, points: impl IntoIterator<Item = Vec2>) -> Self {
        let word = |at: Vec2| u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
        points.into_iter().map(word).fold(self, Self::with)
    }

    /// All of a zone but its place.
    pub fn of_zone(placed: &PlacedZone) -> Self {
        let setting = match placed.zone {
            Zone::Spring { height, .. } => Vec2::splat(height),
            Zone::Gravity { direction, .. } => direction.vector(),
            _ => Vec2::ZERO,
        };
        let named = placed.zone.name().bytes().map(u64::from).fold(Self::default(), Self::with);
        let points = placed.polygon.iter().flat_map(|polygon| polygon.points()).copied();
        named.with_points([setting, placed.size].into_iter().chain(points))
    }
}

/// One solid or zone, and the box around each of its parts.
#[derive(Clone, Debug)]
pub(crate) struct Feature {
    pub digest: Digest,
    pub parts: Arc<[(Digest, Rect)]>,
}

impl Feature {
    pub fn whole(digest: Digest, bounds: Rect) -> Self {
        Self { digest, parts: [(digest, bounds)].into() }
    }

    pub fn of_solid(solid: &Solid, position: Vec2) -> Self {
        let parts = solid.joined_pieces().into_iter().flat_map(|piece| {
            let Surface { grip, run_speed, conveyor, bounce, .. } = piece.surface;
            let side = piece.one_way_side.map_or(Vec2::ZERO, |side| side.vector());
            let traits = [vec2(grip, run_speed), vec2(conveyor, bounce), side];
            let digest = Digest(solid.layers().0.into()).with(piece.is_ladder.into());
            let digest = digest.with_points(traits.into_iter().chain([position]));
            let parts = match solid
                .as_grid()
                .filter(|grid| piece.bounds().size().cmpgt(1.5 * grid.cell_size()).any())
            {
                Some(grid) => blocks(piece.bounds(), grid)
                    .map(|block| (digest.with_points([block.min, block.max]), block))
                    .collect(),
                None => vec![(digest.with_points(piece.corners.iter().copied()), piece.bounds())],
            };
            parts.into_iter().map(|(digest, bounds)| (digest, bounds.translate(position)))
        });
        let parts: Arc<[_]> = parts.collect();
        Self { digest: parts.iter().fold(default(), |all: Digest, part| all.with(part.0.0)), parts }
    }
}

/// Cuts a box of joined tiles into blocks, so that a hole in a long floor changes only one of them.
fn blocks(area: Rect, grid: &TileGrid) -> impl Iterator<Item = Rect> {
    let side = grid.cell_size() * (grid.size() / 128).max(UVec2::splat(4)).as_vec2();
    let [first, last] = [area.min, area.max].map(|corner| (corner / side).as_uvec2());
    let corners = (first.y..=last.y)
        .flat_map(move |y| (first.x..=last.x).map(move |x| uvec2(x, y).as_vec2() * side));
    corners
        .map(move |min| area.intersect(Rect { min, max: min + side }))
        .filter(|block| !block.is_empty())
}

/// Every feature of a level, at one time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    /// The sum of their digests, which no order changes.
    pub sum: u64,
    pub features: Vec<Feature>,
}

impl Terrain {
    pub fn bounds(&self) -> Rect {
        let parts = self.features.iter().flat_map(|feature| feature.parts.iter());
        parts.fold(Rect::EMPTY, |all, (_, bounds)| all.union(*bounds))
    }

    /// The box around each part that only one of the two has.
    pub fn differences(&self, other: &Self) -> Vec<Rect> {
        let [own, others] = [(self, other), (other, self)].map(|(one, rest)| {
            let known: HashSet<Digest> = rest.features.iter().map(|one| one.digest).collect();
            let new = one.features.iter().filter(|feature| !known.contains(&feature.digest));
            new.flat_map(|feature| feature.parts.iter().copied()).collect::<Vec<_>>()
        });
        let mut parts = [own, others].concat();
        parts.sort_unstable_by_key(|(digest, _)| *digest);
        let runs = parts.chunk_by(|a, b| a.0 == b.0);
        runs.filter(|run| run.len() != 2).map(|run| run[0].1).collect()
    }
}
