//! Geometry in f64, by separating axes, that shares no code with the plugin's collision.

use bevy::math::DVec2;

use crate::harness::*;

/// A convex part of a solid, relative to its position.
pub struct Contour {
    pub solid: Entity,
    pub corners: Vec<DVec2>,
    pub is_one_way: bool,
    pub one_way_side: Option<CardinalDir>,
    is_ladder: bool,
}

pub fn outlines(game: &Game) -> Vec<Contour> {
    let mut outlines = outlines_of(game.app.world().resource());
    // A ladder blocks only at its top, which is a matter for the ladder tests.
    outlines.retain(|outline| !outline.is_ladder);
    outlines
}

pub fn outlines_of(solids: &Solids) -> Vec<Contour> {
    let mut outlines = Vec::new();
    for PlacedSolid { entity, solid, .. } in solids.iter() {
        outlines.extend(solid.pieces().into_iter().map(|piece| Contour {
            solid: entity,
            corners: piece.corners.into_iter().map(Vec2::as_dvec2).collect(),
            is_one_way: piece.is_one_way || piece.is_ladder,
            one_way_side: piece.one_way_side,
            is_ladder: piece.is_ladder,
        }));
    }
    outlines
}

impl Contour {
    pub fn span(&self, axis: DVec2) -> (f64, f64) {
        let along = self.corners.iter().map(|corner| corner.dot(axis));
        along.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
    }

    fn axes(&self) -> impl Iterator<Item = DVec2> {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        DVec2::AXES.into_iter().chain(edges.map(|(from, to)| (to - from).normalize().perp()))
    }

    /// Whether a box that goes straight from one place to another gets deeper in than `depth`.
    pub fn is_crossed(&self, from: DVec2, to: DVec2, half_size: DVec2, depth: f64) -> bool {
        let (mut enter, mut exit) = (0.0_f64, 1.0_f64);
        self.axes().all(|axis| {
            let ((least, most), reach) = (self.span(axis), half_size.dot(axis.abs()) - depth);
            let (start, speed) = (from.dot(axis), (to - from).dot(axis));
            let (a, b) = ((least - reach - start) / speed, (most + reach - start) / speed);
            (enter, exit) = (enter.max(a.min(b)), exit.min(a.max(b)));
            least - reach < most + reach && enter < exit
        })
    }

    /// How far a box would have to move to be clear, by separating axes.
    pub fn overlap(&self, centre: DVec2, half_size: DVec2) -> f64 {
        let mut depth = f64::MAX;
        for axis in self.axes() {
            let ((least, most), middle, reach) =
                (self.span(axis), centre.dot(axis), half_size.dot(axis.abs()));
            depth = depth.min(most - (middle - reach)).min(middle + reach - least);
            if depth < 0.0 {
                break;
            }
        }
        depth
    }
}

#[test]
fn joined_pieces_are_blocks_of_solids_rows_of_one_ways_and_columns_of_ladders() {
    let tile = |symbol| match symbol {
        '#' => Some(Tile::SOLID),
        '-' => Some(Tile::ONE_WAY),
        'H' => Some(Tile::LADDER),
        _ => Some(Tile::slope(0.0, 1.0)),
    };
    let grid = TileGrid::from_text("##--HH//\n##--HH##", Vec2::ONE, tile).unwrap();
    let sizes =
        Solid::grid(grid).joined_pieces().into_iter().map(|piece| piece.bounds().size().as_uvec2());
    let expected = [(2, 2), (2, 1), (1, 2), (1, 2), (2, 1), (2, 1), (1, 1), (1, 1)];
    assert_eq!(sizes.collect::<Vec<_>>(), expected.map(UVec2::from));
}
