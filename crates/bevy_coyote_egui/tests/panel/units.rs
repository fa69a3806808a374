//! Tiles, seconds and typed values.

use bevy::prelude::*;
use bevy_coyote_egui::egui::{self, accesskit::Role};
use egui_kittest::kittest::Queryable;

use crate::harness::Panel;

#[test]
fn a_typed_value_is_taken_with_its_unit_or_refused_in_words() {
    let mut panel = Panel::new();
    for (typed, height) in [("4 tiles", 128.0), (" 1.5T ", 48.0), ("70 px", 70.0), ("1e2", 100.0)] {
        panel.type_in("Jump height", typed);
        assert!(panel.height() == height && !panel.shows("not understood"), "{typed}");
    }
    for typed in ["high", "3 s", "1,5", "2 tiles/s", "é"] {
        panel.type_in("Jump height", typed);
        assert!(
            panel.height() == 100.0 && panel.shows(&format!("\"{typed}\" is not understood")),
            "{typed}"
        );
    }
    panel.type_in("Jump height", "-3");
    assert!(panel.shows("Jump height is at least 0 u") && !panel.shows("not understood"));

    panel.click("tiles");
    panel.type_in("Jump height", "2");
    panel.type_in("Run speed", "100 u/s");
    assert_eq!((panel.height(), panel.tuning().run.speed), (64.0, 100.0));
    assert!(panel.paints("3.125") && panel.paints("t/s"));
}

#[test]
fn no_number_makes_the_panel_wider() {
    let mut panel = Panel::new();
    let edge = |panel: &Panel| {
        let shapes =
            panel.ui.output().shapes.iter().map(|shape| shape.shape.visual_bounding_rect());
        let in_panel =
            shapes.filter(|rect| rect.min.x < 400.0 && rect.max.y < 700.0 && rect.is_finite());
        in_panel.map(|rect| rect.max.x).fold(0.0, f32::max)
    };
    let before = edge(&panel);
    for (label, typed) in [("Jump height", "1e9"), ("Run speed", "999999999"), ("Gravity", "-1e9")]
    {
        panel.type_in(label, typed);
        panel.play("30 right jump");
        assert!(edge(&panel) <= before + 1.0, "{label}: {} from {before}", edge(&panel));
    }
    assert_eq!(panel.tuning().body.gravity, -1e9);
}

#[test]
fn in_tiles_the_handles_snap_to_quarters() {
    let mut panel = Panel::new();
    panel.click("tiles");
    let from = panel.ui.get_by_label("Apex").rect().center();
    panel.drag_between(from, from - egui::vec2(0.0, 21.0));
    assert_eq!(panel.height(), 128.0);
    let from = panel.ui.get_by_label("Landing").rect().center();
    panel.drag_between(from, from + egui::vec2(37.0, 0.0));
    let distance = panel.lab().arcs().nth(2).unwrap().last().unwrap().x;
    assert!((distance - (distance / 8.0).round() * 8.0).abs() < 0.1, "{distance}");
}

#[test]
fn a_run_takes_the_seconds_that_are_asked_for() {
    let mut panel = Panel::new();
    panel.click("Design");
    panel.type_in("Time to top speed", "0.5");
    panel.type_in("Time to stop", "250 ms");
    let mut ticks_until = |presses: &str, speed: f32| {
        let path: Vec<Vec2> = [panel.position()].into_iter().chain(panel.play(presses)).collect();
        path.windows(2)
            .position(|pair| (64.0 * (pair[1].x - pair[0].x) - speed).abs() < 0.1)
            .unwrap()
    };
    assert!((31..=33).contains(&ticks_until("64 right", 280.0)));
    assert!((15..=17).contains(&ticks_until("64", 0.0)));
    let shown = panel.ui.get_by_role_and_label(Role::SpinButton, "Time to stop").value();
    assert!(shown.unwrap().starts_with("0.25") && panel.shows("as the key is held"));
}

#[test]
fn the_tile_size_and_the_jumps_results_have_limits_too() {
    let mut panel = Panel::new();
    panel.click("Design");
    panel.type_in("Time to apex", "-1");
    assert!(panel.shows("Time to apex is at least 0.05 s"));
    panel.click("Values");
    panel.click("Body");
    panel.type_in("Tile size", "inf");
    assert!(panel.shows("Tile size is at most 4096 u") && panel.tuning().tile_size == 4096.0);
}
