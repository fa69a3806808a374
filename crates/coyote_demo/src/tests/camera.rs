//! What is in view.

use super::*;
use crate::show::view::View;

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

#[test]
fn on_a_phone_the_game_is_clear_of_the_panel_and_the_player_is_large() {
    let (upright, level) = (vec2(390.0, 720.0), vec2(844.0, 390.0));
    let cases = [
        (upright, Rect::new(30.0, 368.0, 360.0, 712.0)),
        (upright, Rect::new(140.0, 680.0, 250.0, 712.0)),
        (level, Rect::new(506.0, 8.0, 836.0, 382.0)),
    ];
    for ((window, panel), scale) in cases.into_iter().flat_map(|case| [(case, 1.0), (case, 3.0)]) {
        let view = View::new(window * scale, Some(panel), 16.0, scale);
        assert!(Rect::from_corners(Vec2::ZERO, view.uncovered / scale).intersect(panel).is_empty());
        assert!(view.free.cmple(view.uncovered).all() && view.free.x / scale >= 390.0);
        assert!(view.zoom / scale >= 2.0 && view.sight().min_element() >= 176.0, "{view:?}");
    }
}
