//! The navigation overlays.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_nav::{Destination, NavigationPlugin};

use crate::harness::Panel;

fn shapes(panel: &Panel) -> usize {
    let shapes = panel.ui.output().shapes.iter();
    shapes.filter(|shape| shape.shape.visual_bounding_rect().max.y > 800.0).count()
}

#[test]
fn the_graph_and_the_paths_are_offered_and_drawn_once_a_character_navigates() {
    let mut panel = Panel::new();
    panel.click("Overlays");
    panel.click("Jump arcs");
    assert!(!panel.shows("Navigation graph"));

    panel.ui.state_mut().add_plugins(NavigationPlugin::default());
    let chase = Destination::entity(panel.player);
    panel.world().spawn((Character, Body::new(24.0, 32.0), Position(vec2(-600.0, 0.0)), chase));
    panel.play("60");
    let bare = shapes(&panel);
    for (overlay, least) in [("Paths", 10), ("Navigation graph", 100)] {
        panel.click(overlay);
        assert!(shapes(&panel) > bare + least, "{overlay}");
        panel.click(overlay);
    }
    panel.click("Navigation graph");
    assert!(panel.shows("places and"));
}
