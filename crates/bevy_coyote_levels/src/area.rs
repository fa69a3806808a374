//! How much of a level is solid.
//!
//! This adds up level slices. A polygon union would also build the outline, which takes minutes
//! where a thousand shapes cross.

use bevy::math::DVec2;

use crate::Level;

/// How often a slice is halved to close in on two slanted edges that cross.
const MOST_HALVINGS: u32 = 12;
/// The widths that may be measured for that, in a whole level.
const MOST_PROBES: usize = 20_000_000;

/// A convex piece.
struct Outline {
    corners: Vec<DVec2>,
    bottom: f64,
    top: f64,
    is_box: bool,
}

impl Level {
    /// The area of the union of its solids, where they start. One-ways and ladders have none.
    pub fn solid_area(&self) -> f64 {
        let mut outlines = Vec::new();
        for solid in &self.solids {
            for piece in solid.solid.joined_pieces().into_iter().filter(|piece| !piece.is_one_way) {
                let (origin, bounds) = (solid.position.as_dvec2(), piece.bounds());
                let is_corner = |corner: &bevy::math::Vec2| {
                    (corner.cmpeq(bounds.min) | corner.cmpeq(bounds.max)).all()
                };
                outlines.push(Outline {
                    corners: piece
                        .corners
                        .iter()
                        .map(|corner| origin + corner.as_dvec2())
                        .collect(),
                    bottom: origin.y + f64::from(bounds.min.y),
                    top: origin.y + f64::from(bounds.max.y),
                    is_box: piece.corners.len() == 4 && piece.corners.iter().all(is_corner),
                });
            }
        }
        outlines.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
        let mut heights: Vec<f64> =
            outlines.iter().flat_map(|o| &o.corners).map(|corner| corner.y).collect();
        heights.sort_by(f64::total_cmp);
        heights.dedup();

        let (mut waiting, mut slice, mut area) =
            (outlines.iter().peekable(), Slice::default(), 0.0);
        for pair in heights.windows(2) {
            slice
                .outlines
                .extend(std::iter::from_fn(|| waiting.next_if(|next| next.bottom <= pair[0])));
            slice.outlines.retain(|outline| outline.top > pair[0]);
            area += slice.area(pair[0], pair[1], 0);
        }
        area
    }
}

/// The pieces between two heights, with no corner in between.
#[derive(Default)]
struct Slice<'a> {
    outlines: Vec<&'a Outline>,
    probes: usize,
}

impl Slice<'_> {
    fn area(&mut self, bottom: f64, top: f64, halvings: u32) -> f64 {
        let middle = 0.5 * (bottom + top);
        let width = self.width_at(middle);
        if halvings < MOST_HALVINGS
            && self.probes < MOST_PROBES
            && !self.outlines.iter().all(|o| o.is_box)
        {
            self.probes += 3 * self.outlines.len();
            // The width changes evenly, unless edges cross.
            if (self.width_at(bottom) + self.width_at(top) - 2.0 * width).abs() > 1e-9 * width {
                return self.area(bottom, middle, halvings + 1)
                    + self.area(middle, top, halvings + 1);
            }
        }
        width * (top - bottom)
    }

    fn width_at(&self, y: f64) -> f64 {
        let mut spans: Vec<_> =
            self.outlines.iter().filter_map(|outline| outline.span_at(y)).collect();
        spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let add = |(width, end): (f64, f64), (left, right): (f64, f64)| {
            (width + (right - left.max(end)).max(0.0), right.max(end))
        };
        spans.into_iter().fold((0.0, f64::MIN), add).0
    }
}

impl Outline {
    fn span_at(&self, y: f64) -> Option<(f64, f64)> {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let crossed =
            edges.filter(|(a, b)| a.y != b.y && (a.y.min(b.y)..=a.y.max(b.y)).contains(&y));
        let xs = crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
        xs.map(|x| (x, x)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
