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

#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub sensor: SweptBox,
    pub body: SweptBox,
    pub met: Met,
    /// The side where the body came in. `None` if it only grazes, which keeps it in but does not
    /// bring it in, so that rounding cannot make it flicker.
    pub normal: Option<Vec2>,
    pub starts_outside: bool,
    pub ends_inside: bool,
    pub share_of_tick: f32,
}

/// What a crossing's `body` really is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Met {
    Body,
    Sensor,
    /// With its cell, if it is a grid.
    Solid(Option<UVec2>),
}

impl SweptBox {
    /// Covers the whole move, and its rounding errors.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let reach = 0.5 * self.size + (self.to.abs() + self.size) * (8.0 * f32::EPSILON);
        Rect { min: self.from.min(self.to) - reach, max: self.from.max(self.to) + reach }
    }

    /// An order that does not depend on entities.
    #[inline]
    pub fn sort_key(&self) -> [[u32; 2]; 3] {
        [self.to, self.from, self.size].map(|pair| pair.to_array().map(f32::to_bits))
    }
}

impl Crossing {
    /// Earliest first, and then in an order that does not depend on entities.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let place = |one: &Self| (one.sensor.sort_key(), one.body.sort_key());
        self.share_of_tick
            .total_cmp(&other.share_of_tick)
            .then_with(|| place(self).cmp(&place(other)))
    }

    pub fn cell(&self) -> Option<UVec2> {
        if let Met::Solid(cell) = self.met { cell } else { None }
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
        met: Met::Body,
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
