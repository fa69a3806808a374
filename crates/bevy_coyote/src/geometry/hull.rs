//! The shape of a sensor that is not an upright box.

use std::sync::Arc;

use bevy::prelude::*;

use crate::geometry::{
    cardinal::CardinalDir,
    piece::{bounds_of, edges},
    swept_box::{Crossing, SweptBox},
};

/// A convex polygon, and the box around it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hull {
    /// From the sensor's position to the centre of that box.
    pub centre: Vec2,
    pub size: Vec2,
    /// Anticlockwise, and from that centre.
    corners: Arc<[Vec2]>,
    /// The same, before this tick turned it.
    earlier: Arc<[Vec2]>,
}

/// A box or a hull, around the origin.
#[derive(Clone, Copy)]
struct Convex<'a> {
    size: Vec2,
    corners: Option<&'a [Vec2]>,
}

impl Hull {
    /// `points` go anticlockwise. Each rotation is a cosine and a sine.
    pub fn new(points: &[Vec2], [from, to]: [Vec2; 2]) -> Self {
        let turned = |by: Vec2| points.iter().map(move |&point| by.rotate(point));
        let bounds = bounds_of(&turned(to).collect::<Vec<_>>());
        let centre = bounds.center();
        let [earlier, corners] = [from, to].map(|by| turned(by).map(|at| at - centre).collect());
        Self { centre, size: bounds.size(), corners, earlier }
    }

    /// Its corners, from the sensor's position.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.corners.iter().map(|corner| corner + self.centre)
    }

    /// Its bottom and top, at a place across it. All are from its centre, and in a body's frame.
    pub fn span_at(&self, x: f32, frame: CardinalDir) -> Option<(f32, f32)> {
        let x = x.clamp(-0.5 * frame.turn_size(self.size).x, 0.5 * frame.turn_size(self.size).x);
        let edges = edges(&self.corners).map(|(from, to)| (frame.to_body(from), frame.to_body(to)));
        let crossed = edges.filter(|(a, b)| a.x != b.x && (a.x - x) * (b.x - x) <= 0.0);
        let heights = crossed.map(|(a, b)| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
        heights.map(|y| (y, y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// As [`enter_box`](super::swept_box::enter_box), for a box of this size that enters the hull.
    pub fn enter(&self, size: Vec2, start: Vec2, motion: Vec2) -> Option<(f32, Vec2)> {
        let hull = Convex { size: self.size, corners: Some(&self.corners) };
        enter([hull, Convex { size, corners: None }], start, motion, Vec2::ZERO)
    }
}

/// Looks again at two things whose boxes met, where either may be a hull.
pub(crate) fn narrow(crossing: Crossing, hulls: [Option<&Hull>; 2]) -> Option<Crossing> {
    if hulls == [None; 2] {
        return Some(crossing);
    }
    let Crossing { sensor, body, .. } = crossing;
    let pair = |corners: fn(&Hull) -> &[Vec2]| {
        let convex =
            |SweptBox { size, .. }, hull: Option<_>| Convex { size, corners: hull.map(corners) };
        [convex(sensor, hulls[0]), convex(body, hulls[1])]
    };
    let (earlier, now) = (pair(|hull| &hull.earlier), pair(|hull| &hull.corners));
    let (start, end) = (body.from - sensor.from, body.to - sensor.to);
    let tolerance = (sensor.to.abs() + sensor.size + body.size) * (4.0 * f32::EPSILON);
    let ends_inside = enter(now, end, Vec2::ZERO, tolerance).is_some();
    let entry = enter(now, start, end - start, 2.0 * tolerance);
    (entry.is_some() || ends_inside).then(|| Crossing {
        normal: entry.map(|(_, normal)| normal),
        starts_outside: enter(earlier, start, Vec2::ZERO, 2.0 * tolerance).is_none(),
        ends_inside,
        share_of_tick: entry.map_or(0.0, |(share, _)| share),
        ..crossing
    })
}

/// The share of `motion` at which the second shape is `depth` into the first, and on which side.
fn enter(
    [still, moving]: [Convex; 2],
    start: Vec2,
    motion: Vec2,
    depth: Vec2,
) -> Option<(f32, Vec2)> {
    let sides = [Vec2::Y, Vec2::NEG_X, Vec2::X, Vec2::NEG_Y].into_iter();
    let normals = sides.chain(still.normals()).chain(moving.normals().map(|normal| 0.0 - normal));
    let gaps = normals.map(|normal| {
        let reach = still.reach(normal) + moving.reach(-normal) - normal.abs().dot(depth);
        (normal, normal.dot(start) - reach)
    });
    enter_faces(gaps, motion)
}

/// The share of `motion` at which a point gets behind all of some faces, and the normal of the last
/// one. Each is given as its normal, and how far in front of it the point starts.
pub(crate) fn enter_faces(
    faces: impl Iterator<Item = (Vec2, f32)>,
    motion: Vec2,
) -> Option<(f32, Vec2)> {
    let (mut enter, mut exit) = ((0.0, f32::MIN, Vec2::Y), 1.0_f32);
    for (normal, gap) in faces {
        let closing = -motion.dot(normal);
        if gap >= 0.0 && closing <= 0.0 {
            return None;
        }
        let share = if gap > 0.0 { gap / closing } else { 0.0 };
        if (share, gap) > (enter.0, enter.1) {
            enter = (share, gap, normal);
        }
        if closing < 0.0 {
            exit = exit.min(gap / closing);
        }
    }
    (enter.0 < exit).then_some((enter.0, enter.2))
}

impl Convex<'_> {
    fn normals(self) -> impl Iterator<Item = Vec2> {
        let edges = edges(self.corners.unwrap_or_default());
        edges.filter_map(|(from, to)| Some(0.0 - (to - from).try_normalize()?.perp()))
    }

    /// How far it goes in a direction.
    fn reach(self, direction: Vec2) -> f32 {
        match self.corners {
            Some(corners) => corners.iter().map(|at| at.dot(direction)).fold(f32::MIN, f32::max),
            None => 0.5 * self.size.dot(direction.abs()),
        }
    }
}
