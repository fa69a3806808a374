//! Where the stick and the buttons are, in logical pixels from the top left.

use bevy::prelude::*;

use crate::controls::TouchControls;

/// Each button's centre from the bottom right corner, and its radius, in widths of the first.
const BUTTONS: [(Vec2, f32); TouchControls::MAX_BUTTONS] = [
    (vec2(-0.75, -0.85), 0.5),
    (vec2(-1.8, -0.65), 0.42),
    (vec2(-0.65, -1.9), 0.42),
    (vec2(-1.6, -1.65), 0.42),
];
/// A thumb that misses a button by this share of its radius still presses it.
const SLACK: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Layout {
    pub area: Rect,
    /// At rest. Its radius is how far a finger moves for a full tilt.
    pub stick: Disc,
    pub buttons: Vec<Disc>,
}

impl Layout {
    pub fn new(controls: &TouchControls, window: &Window) -> Self {
        let whole = Rect::from_corners(Vec2::ZERO, window.size());
        let area = controls.area.map_or(whole, |area| area.intersect(whole));
        // In a small area they shrink, so that the two halves never meet.
        let size = controls.size.min(area.width() / 4.6).min(area.height() / 2.4).max(1.0);
        let button = |&(offset, radius): &(Vec2, f32)| Disc {
            centre: area.max + size * offset,
            radius: size * radius,
        };
        Self {
            area,
            stick: Disc {
                centre: vec2(area.min.x, area.max.y) + size * vec2(1.05, -1.05),
                radius: 0.5 * size,
            },
            buttons: BUTTONS.iter().take(controls.buttons.len()).map(button).collect(),
        }
    }

    pub fn is_on_stick_side(&self, point: Vec2) -> bool {
        point.x < self.area.center().x
    }

    pub fn button_at(&self, point: Vec2) -> Option<usize> {
        let misses = self.buttons.iter().map(|disc| point.distance(disc.centre) / disc.radius);
        let nearest = misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(_, miss)| miss <= 1.0 + SLACK).map(|(index, _)| index)
    }
}
