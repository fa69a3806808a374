//! What is in view.

use super::*;
use crate::show::View;

#[test]
fn any_window_has_whole_pixels_and_leaves_the_panel_its_side() {
    for (width, height, scale) in
        [(1280.0, 720.0, 1.0), (801.0, 599.0, 1.0), (3840.0, 2160.0, 1.5), (900.0, 2000.0, 1.25)]
    {
        let panel = Rect::new(width / scale - 340.0, 8.0, width / scale - 8.0, 500.0);
        let view = View::new(vec2(width, height), Some(panel), 16.0, scale);
        assert_eq!(view.per_unit.fract(), 0.0);
        assert!(view.free.x <= panel.min.x * scale && view.sight().min_element() >= 216.0);
    }
    let minimised = View::new(Vec2::ZERO, Some(Rect::new(-340.0, 8.0, -8.0, 500.0)), 16.0, 1.0);
    assert_eq!(minimised.sight(), Vec2::ONE);
}
