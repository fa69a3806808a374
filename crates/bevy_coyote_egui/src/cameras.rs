//! Fitting in with whatever cameras the game has. The panel spawns none of its own, as that would
//! break a game's `Single<&Camera>`, and take over its UI.

pub(crate) mod gaze;
pub(crate) mod host;
pub(crate) mod layout;
pub(crate) mod lens;
#[cfg(feature = "bevy_ui")]
mod nodes;
mod screens;
pub(crate) mod view;

use bevy::{math::Affine2, prelude::*};

/// The smallest box around a box's corners, once they are mapped.
fn map_rect(rect: Rect, map: impl Fn(Vec2) -> Option<Vec2>) -> Rect {
    let corners = [rect.min, rect.max, vec2(rect.min.x, rect.max.y), vec2(rect.max.x, rect.min.y)];
    corners.into_iter().filter_map(map).fold(Rect::EMPTY, |all, corner| all.union_point(corner))
}

/// Takes a box to one of this centre and size. A negative size flips it.
fn stretch(from: Rect, centre: Vec2, size: Vec2) -> Affine2 {
    Affine2::from_scale_angle_translation(size / from.size(), 0.0, centre)
        * Affine2::from_translation(-from.center())
}

fn area_of(rect: Rect) -> f32 {
    rect.size().max(Vec2::ZERO).element_product()
}
