//! The arc preview, design by result, and picking a body.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::egui;
use egui_kittest::kittest::Queryable;

use crate::harness::{ORIGIN, Panel};

fn arc(panel: &Panel, index: usize) -> Vec<Vec2> {
    panel.lab().arcs().nth(index).unwrap().to_vec()
}

fn obstacle_course(preset: Preset) -> Panel {
    let mut panel = Panel::new();
    panel.world().insert_resource(DefaultTuning(preset.tuning().scaled_to(32.0)));
    panel.block([20.0, 110.0, 60.0, 120.0]);
    let ramp = Solid::polygon([vec2(0.0, 0.0), vec2(90.0, 0.0), vec2(90.0, 37.0)]).unwrap();
    panel.world().spawn((ramp, Transform::from_xyz(130.0, -16.0, 0.0)));
    panel.block([70.0, 0.0, 130.0, 8.0]).insert(Shuttle::new(vec2(33.0, 20.0), 41.0));
    panel
}

#[test]
fn the_tap_and_the_full_jump_are_flown_as_previewed_bit_for_bit() {
    for &preset in Preset::ALL.iter().filter(|&&preset| preset != Preset::Runner) {
        for (index, presses) in
            ["1 right jump\n300 right", "300 right jump"].into_iter().enumerate()
        {
            let mut panel = obstacle_course(preset);
            panel.play("17");
            let preview = arc(&panel, index);
            assert!(preview.len() > 5, "{preset:?}");
            assert_eq!(panel.play(presses)[..preview.len()], preview, "{preset:?}");
        }
    }
}

#[test]
fn a_jump_is_flown_as_previewed_onto_a_sliding_stack_with_a_tuning_of_its_own() {
    let mut panel = Panel::new();
    let mut slippery = Tuning::default();
    slippery.friction.plain_ground = 0.5;
    let lower =
        (Crate, Body::new(60.0, 20.0), Position(vec2(300.0, -6.0)), Velocity(vec2(-260.0, 0.0)));
    panel.world().spawn((lower, slippery));
    panel.world().spawn((Crate, Body::new(90.0, 20.0), Position(vec2(300.0, 14.0))));
    panel.play("3");
    let preview = arc(&panel, 1);
    assert_eq!(preview.last().unwrap().y, 40.0);
    assert_eq!(panel.play("300 right jump")[..preview.len()], preview);
}

#[test]
fn the_running_jump_is_flown_as_previewed_under_modifiers_and_onto_a_spring() {
    for preset in [Preset::Default, Preset::Slippery, Preset::Classic, Preset::Runner] {
        let mut panel = Panel::new();
        let player = panel.player;
        panel.world().insert_resource(DefaultTuning(preset.tuning().scaled_to(32.0)));
        panel
            .world()
            .entity_mut(player)
            .insert(Modifiers::NONE.with_gravity(0.8).with_run_speed(0.9));
        panel.play("400 right");
        let plain = arc(&panel, 2);
        let spring = Transform::from_translation(plain[plain.len() - 4].extend(0.0));
        panel.world().spawn((Sensor::rectangle(40.0, 4.0), Zone::spring(50.0), spring));
        panel.play("1 right");
        let preview = arc(&panel, 2);
        assert!(preview.len() > plain.len());
        assert_eq!(panel.play("300 right jump")[..preview.len()], preview, "{preset:?}");
    }
}

#[test]
fn the_arc_is_redrawn_as_a_slider_moves_and_ends_without_gravity() {
    let mut panel = Panel::new();
    let apex =
        |panel: &Panel| arc(panel, 1).iter().map(|point| point.y).fold(0.0, f32::max).round();
    assert_eq!(apex(&panel), 104.0);
    panel.type_in("Jump height", "200");
    assert_eq!(apex(&panel), 200.0);
    panel.type_in("Gravity", "0");
    assert_eq!(arc(&panel, 1).len(), 4 * 64);
    panel.click("Design");
    assert!(panel.shows("does not come down"));
}

/// The height, the ticks to the apex, and the distance of a real jump at top speed.
fn fly_running(panel: &mut Panel) -> (f32, usize, f32) {
    let start = *panel.play("300 right").last().unwrap();
    let path = panel.play("200 right jump");
    let path = &path[..=path.iter().position(|point| point.y == start.y).unwrap()];
    let top = path.iter().map(|point| point.y).fold(0.0, f32::max);
    (
        top,
        1 + path.iter().position(|point| point.y == top).unwrap(),
        path[path.len() - 1].x - start.x,
    )
}

#[test]
fn a_jump_that_is_asked_to_go_96_far_does_under_every_preset() {
    for &preset in Preset::ALL {
        let mut panel = Panel::new();
        let mut tuning = preset.tuning().scaled_to(32.0);
        tuning.jump.run_bonus = 0.0;
        panel.world().insert_resource(DefaultTuning(tuning));
        panel.click("Design");
        panel.type_in("Time to apex", "0.35");
        panel.type_in("Distance", "96");
        panel.type_in("Height", "70");
        let (height, ticks, distance) = fly_running(&mut panel);
        assert!(
            (distance - 96.0).abs() < 1.0 && (height - 70.0).abs() < 0.1,
            "{preset:?}: {distance}, {height}"
        );
        assert!((ticks as f32 - 0.35 * 64.0).abs() < 1.0, "{preset:?}: {ticks}");
    }
}

#[test]
fn dragging_the_apex_and_the_landing_moves_them_with_the_pointer() {
    let mut panel = Panel::new();
    let mut drag = |name: &str, by: egui::Vec2| {
        let from = panel.ui.get_by_label(name).rect().center();
        panel.drag_between(from, from + by);
        panel.ui.run_steps(2);
        let miss = panel.ui.get_by_label(name).rect().center() - from - by;
        assert!(miss.x.abs() < 5.0 && miss.y.abs() <= 1.0, "{name} is off by {miss}");
    };
    drag("Apex", egui::vec2(30.0, -40.0));
    drag("Landing", egui::vec2(-80.0, 0.0));
    let landing = panel.ui.get_by_label("Landing").rect().center().x - ORIGIN.x;
    let (height, _, distance) = fly_running(&mut panel);
    assert!(
        (height - 144.0).abs() < 0.1 && (distance - landing).abs() <= 1.0,
        "{height}, {distance}"
    );
}

#[test]
fn the_panel_says_what_holds_still_and_switching_it_keeps_the_jump() {
    let mut panel = Panel::new();
    panel.click("speed");
    assert!(matches!(panel.tuning().jump.power, JumpPower::Speed(_)));
    assert!((panel.jump().0 - 104.0).abs() < 0.01);
    panel.click("height");
    assert!(
        matches!(panel.tuning().jump.power, JumpPower::Height(height) if (height - 104.0).abs() < 0.01)
    );
}

#[test]
fn an_enemy_is_picked_by_name_or_by_a_click_and_has_sliders_of_its_own() {
    let mut panel = Panel::new();
    let [bat, toad] = [("Bat", 200.0), ("Toad", 300.0)].map(|(name, x)| {
        panel
            .world()
            .spawn((Name::new(name), Character, Body::new(20.0, 32.0), Position(vec2(x, 0.0))))
            .id()
    });
    panel.play("2");
    assert_eq!(panel.lab().body(), Some(panel.player));

    panel.ui.get_by_role(egui::accesskit::Role::ComboBox).click();
    panel.ui.run();
    panel.click("Bat");
    panel.play("2");
    assert_eq!((panel.lab().body(), panel.lab().recorded_path().len()), (Some(bat), 2));

    panel.click("Pick");
    let place = ORIGIN + egui::vec2(305.0, 10.0);
    panel.drag_between(place, place);
    panel.play("2");
    assert_eq!(panel.lab().body(), Some(toad));
    panel.type_in("Jump height", "20");
    assert_eq!(panel.world().get::<Tuning>(toad).unwrap().jump.power, JumpPower::Height(20.0));
    assert_eq!(*panel.tuning(), Tuning::default());
}

#[test]
fn each_overlay_draws_something() {
    let mut panel = Panel::new();
    panel.world().spawn(Sensor::rectangle(50.0, 50.0));
    panel.play("5 right");
    panel.click("Overlays");
    let drawn = |panel: &Panel| {
        panel
            .ui
            .output()
            .shapes
            .iter()
            .filter(|shape| shape.shape.visual_bounding_rect().max.y > 800.0)
            .count()
    };
    panel.click("Jump arcs");
    let bare = drawn(&panel);
    for overlay in ["Jump arcs", "Boxes", "Contacts", "Sensors", "Velocity"] {
        panel.click(overlay);
        assert!(drawn(&panel) > bare, "{overlay}");
        panel.click(overlay);
    }
}

#[test]
fn a_game_can_quieten_the_arcs_or_turn_them_off() {
    use bevy_coyote_egui::{PanelDrawing, TuningPanel, egui::epaint::Shape};

    let mut panel = Panel::new();
    panel.play("30");
    let mut drawn = |drawing| {
        panel.world().resource_mut::<TuningPanel>().drawing = drawing;
        panel.ui.run_steps(3);
        let is_label = |shape: &Shape| matches!(shape, Shape::Text(text) if text.galley.text().starts_with("Running: "));
        (
            panel.ui.output().shapes.iter().any(|clipped| is_label(&clipped.shape)),
            panel.shows("Apex"),
        )
    };
    assert_eq!(drawn(PanelDrawing::Full), (true, true));
    assert_eq!(drawn(PanelDrawing::Quiet), (false, true));
    assert_eq!(drawn(PanelDrawing::Off), (false, false));
}

#[test]
fn a_jump_is_flown_as_previewed_under_each_gravity_onto_a_see_saw_and_a_spring_that_moves() {
    for falls in CardinalDir::ALL {
        let mut panel = Panel::new();
        let (player, at) = (panel.player, |x, y| Position(falls.to_world(vec2(x, y))));
        let slab = |width, height| {
            let size = falls.turn_size(vec2(width, height));
            Solid::rectangle(size.x, size.y)
        };
        panel.remove_floor();
        let world = panel.world();
        world.get_mut::<Body>(player).unwrap().falls = falls;
        world.spawn((slab(40.0, 8.0), Moving, at(0.0, -24.0)));
        world.spawn((slab(400.0, 8.0), Turning::swinging(0.2, 0.3), at(330.0, -40.0)));
        let path = Shuttle::new(falls.to_world(vec2(0.0, 200.0)), 150.0);
        world.spawn((Sensor::rectangle(60.0, 60.0), Zone::spring(40.0), path, at(120.0, -60.0)));
        panel.play("1\n1 right\n19");
        let preview = arc(&panel, 1);
        assert_eq!(panel.play("300 right jump")[..preview.len()], preview, "{falls}");
        assert!(
            falls.to_body(preview[preview.len() - 1]).x > 220.0 && preview.len() < 100,
            "{preview:?}"
        );
    }
}

#[test]
fn an_arc_that_is_cut_short_says_so_and_its_handle_still_follows_the_pointer() {
    let blocks = [
        ([120.0, -16.0, 900.0, 50.0], "cut short by higher ground"),
        ([120.0, -16.0, 900.0, 300.0], "cut short by a wall"),
        ([-100.0, 70.0, 900.0, 90.0], "cut short by a ceiling"),
    ];
    for (block, words) in blocks {
        let mut panel = Panel::new();
        panel.play("2");
        assert!(!panel.paints("cut short"));
        panel.block(block);
        panel.play("2");
        assert!(panel.paints(words), "{words}");
        let from = panel.ui.get_by_label("Landing").rect().center();
        panel.drag_between(from, from + egui::vec2(60.0, 0.0));
        panel.ui.run_steps(2);
        let moved = panel.ui.get_by_label("Landing").rect().center() - from;
        assert!((moved.x - 60.0).abs() <= 1.0 && moved.y == 0.0, "{words}: {moved}");
    }
}

#[test]
fn the_legend_is_clear_of_the_arcs() {
    let mut panel = Panel::new();
    panel.play("2");
    let shapes = panel.ui.output().shapes.iter().map(|clipped| &clipped.shape);
    let texts = shapes.filter(|shape| matches!(shape, egui::Shape::Text(_)));
    let play = egui::Rect::from_center_size(ORIGIN, egui::vec2(500.0, 400.0));
    assert!(panel.paints("Running: "));
    assert_eq!(texts.filter(|text| text.visual_bounding_rect().intersects(play)).count(), 0);
}
