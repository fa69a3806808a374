//! Which moving boxes met in a tick.

use bevy::prelude::*;

use crate::geometry::layers::Layers;

/// A sensor or a body, over one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptBox {
    pub entity: Entity,
    pub layers: Layers,
    pub size: Vec2,
    pub from: Vec2,
    pub to: Vec2,
}

pub(crate) struct Crossing {
    pub sensor: SweptBox,
    pub body: SweptBox,
    /// The side where the body came in. `None` if it only grazes, which keeps it in but does not
    /// bring it in, so that rounding cannot make it flicker.
    pub normal: Option<Vec2>,
    pub starts_outside: bool,
    pub ends_inside: bool,
    share_of_tick: f32,
}

impl SweptBox {
    fn left(&self) -> f32 {
        self.from.x.min(self.to.x) - 0.5 * self.size.x
    }

    fn right(&self) -> f32 {
        self.from.x.max(self.to.x) + 0.5 * self.size.x
    }

    /// An order that does not depend on entities.
    pub fn sort_key(&self) -> [[u32; 2]; 3] {
        [self.to, self.from, self.size].map(|pair| pair.to_array().map(f32::to_bits))
    }
}

/// Lists the crossings, earliest first.
pub(crate) fn cross_all(
    sensors: &mut [SweptBox],
    bodies: &mut [SweptBox],
    found: &mut Vec<Crossing>,
) {
    let mut test = |sensor: &SweptBox, body: &SweptBox| found.extend(cross(sensor, body));
    if sensors.len() < bodies.len() {
        pair_up(sensors, bodies, test);
    } else {
        pair_up(bodies, sensors, |body, sensor| test(sensor, body));
    }
    found.sort_unstable_by_key(|c| {
        (c.share_of_tick.to_bits(), c.sensor.sort_key(), c.body.sort_key())
    });
}

/// Visits the pairs that overlap on x. Only the shorter list is sorted.
fn pair_up(few: &mut [SweptBox], many: &[SweptBox], mut visit: impl FnMut(&SweptBox, &SweptBox)) {
    few.sort_unstable_by(|a, b| a.left().total_cmp(&b.left()));
    let widest = few.iter().map(|one| one.right() - one.left()).fold(0.0, f32::max);
    for other in many {
        let first = few.partition_point(|one| one.left() < other.left() - widest);
        for one in few[first..].iter().take_while(|one| one.left() <= other.right()) {
            if one.layers.intersects(other.layers) && one.right() >= other.left() {
                visit(one, other);
            }
        }
    }
}

pub(crate) fn cross(sensor: &SweptBox, body: &SweptBox) -> Option<Crossing> {
    let (start, end) = (body.from - sensor.from, body.to - sensor.to);
    let reach = 0.5 * (sensor.size + body.size);
    // Boxes that only touch, as a body does a sensor sunk into the floor, have not met.
    let tolerance = (sensor.to.abs() + reach) * (4.0 * f32::EPSILON);
    let ends_inside = end.abs().cmplt(reach - tolerance).all();
    let entry = enter_box(start, end - start, reach - 2.0 * tolerance);
    (entry.is_some() || ends_inside).then(|| Crossing {
        sensor: *sensor,
        body: *body,
        normal: entry.map(|(_, normal)| normal),
        starts_outside: !start.abs().cmplt(reach - 2.0 * tolerance).all(),
        ends_inside,
        share_of_tick: entry.map_or(0.0, |(share, _)| share),
    })
}

/// The share of `motion` at which a point gets inside a box around the origin, and on which side.
pub(crate) fn enter_box(start: Vec2, motion: Vec2, half_size: Vec2) -> Option<(f32, Vec2)> {
    let depth = half_size - start.abs();
    let (mut enter, mut exit) = (0.0_f32, 1.0_f32);
    let mut side = usize::from(depth.y <= depth.x);
    for axis in 0..2 {
        let (outward, speed) = (motion[axis] * start[axis].signum(), motion[axis].abs());
        if depth[axis] <= 0.0 {
            if outward >= 0.0 {
                return None;
            }
            let share = depth[axis].abs() / speed;
            if share >= enter {
                (enter, side) = (share, axis);
            }
        }
        if speed > 0.0 {
            exit = exit.min((half_size[axis] - start[axis] * motion[axis].signum()) / speed);
        }
    }
    (enter < exit).then(|| (enter, Vec2::AXES[side] * start[side].signum() + 0.0))
}
