//! Presets, A/B and locked moves.

use bevy_coyote::prelude::*;
use bevy_coyote_egui::egui::{self, accesskit::Role};
use egui_kittest::kittest::Queryable;

use crate::harness::Panel;

fn with_moves() -> (Panel, Tuning) {
    let mut panel = Panel::new();
    let text = "jump.height = 70\njump.air_jumps = 2\ndash.enabled = true\ndash.time = 0.3\nglide.enabled = true";
    let own = Tuning::from_toml(text).unwrap();
    panel.world().insert_resource(DefaultTuning(own.clone()));
    panel.ui.run();
    (panel, own)
}

#[test]
fn a_preset_says_how_it_feels_and_keeps_the_moves_unless_asked() {
    let (mut panel, own) = with_moves();
    panel.click("Presets");
    assert!(Preset::ALL.iter().all(|preset| panel.shows(preset.description())));
    panel.click("default");
    let tuning = panel.tuning();
    assert_eq!(
        (panel.height(), &tuning.dash, &tuning.glide, tuning.jump.air_jumps),
        (104.0, &own.dash, &own.glide, 2)
    );
    panel.click("Take the preset's moves too");
    panel.click("default");
    assert_eq!(*panel.tuning(), Tuning::default());
}

#[test]
fn the_shipped_tuning_and_a_named_one_outlast_saves_and_restarts() {
    let (mut panel, shipped) = with_moves();
    panel.click("Presets");
    panel.type_in("Gravity", "400");
    let moon = panel.tuning().clone();
    panel.ui.get_by_role_and_label(Role::TextInput, "Name").click();
    panel.ui.run_steps(2);
    panel.ui.event(egui::Event::Text("Moon".into()));
    panel.ui.run();
    panel.click("Keep as a preset");
    for preset in ["arcade", "classic"] {
        panel.click(preset);
        panel.click("Save");
    }

    let mut panel = panel.restart(|_| {});
    panel.click("Presets");
    for (name, tuning) in [("shipped", &shipped), ("Moon", &moon)] {
        panel.click(name);
        assert_eq!(panel.tuning(), tuning);
    }
    panel.click("Make it this");
    panel.click("…");
    panel.click("Delete Moon");
    let mut panel = panel.restart(|_| {});
    panel.click("Presets");
    panel.click("shipped");
    assert!(*panel.tuning() == moon && !panel.shows("Moon"));
}

#[test]
fn a_and_b_show_both_arcs_and_list_their_differences() {
    let mut panel = Panel::new();
    panel.type_in("Jump height", "96");
    panel.click("B");
    assert!(!panel.paints("Running with A"));
    panel.type_in("Jump height", "64");
    assert!(
        panel.paints("Running: 2.0 tiles high") && panel.paints("Running with A: 3.0 tiles high")
    );
    panel.click("A");
    assert!(
        panel.paints("Running with B: 2.0 tiles high") && panel.shows("Jump height: 96 u to 64 u")
    );
}

#[test]
fn a_move_that_the_body_lacks_looks_locked() {
    let (mut panel, _) = with_moves();
    panel.click("Moves");
    assert!(!panel.shows("locked"));
    let player = panel.player;
    panel.world().entity_mut(player).insert(Abilities::NONE.with(Ability::Glide));
    panel.ui.run();
    let (lock, dash) =
        (panel.ui.get_by_label_contains("locked").rect(), panel.ui.get_by_label("Dash").rect());
    assert!(dash.y_range().contains(lock.center().y));
}
