use bevy::prelude::*;
use bevy_coyote::{
    prelude::*,
    tuning::{TuningKey, Unit},
};
use bevy_coyote_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::harness::Panel;

#[test]
fn dragging_gravity_quickens_the_next_jump_and_keeps_its_height() {
    let mut panel = Panel::new();
    let (height, ticks) = panel.jump();
    panel.drag("Gravity", 0.9);
    let gravity = panel.tuning().body.gravity;
    assert!(gravity > 5500.0, "{gravity}");

    let (new_height, new_ticks) = panel.jump();
    assert!((new_height - height).abs() < 0.01);
    let expected = ticks as f32 * (2200.0 / gravity).sqrt();
    assert!((new_ticks as f32 - expected).abs() < 1.5, "{new_ticks} ticks, not {expected}");
}

#[test]
fn dragging_jump_height_sets_the_height_of_the_next_jump() {
    let mut panel = Panel::new();
    panel.drag("Jump height", 0.7);
    let JumpPower::Height(asked) = panel.tuning().jump.power else { panic!("not by height") };
    assert!(asked > 200.0);
    assert!((panel.jump().0 - asked).abs() < 0.01);
}

#[test]
fn after_dragging_jump_speed_more_gravity_lowers_the_jump() {
    let mut panel = Panel::new();
    panel.drag("Jump speed", 0.6);
    let (power, (height, _)) = (panel.tuning().jump.power, panel.jump());
    assert!(matches!(power, JumpPower::Speed(_)));
    panel.drag("Gravity", 0.9);
    assert_eq!(panel.tuning().jump.power, power);
    assert!(panel.jump().0 < 0.4 * height);
}

#[test]
fn it_opens_on_a_few_sliders_and_every_key_has_one_that_works() {
    let mut panel = Panel::new();
    assert_eq!(panel.ui.query_all_by_role(Role::Slider).count(), 7);
    for heading in ["Body", "Jump", "Run", "Friction", "Ground", "Moves"] {
        panel.click(heading);
    }
    assert_eq!(*panel.tuning(), Tuning::default(), "looking changes nothing");

    for key in TuningKey::all() {
        if key.unit() == Unit::Switch {
            let was_on = key.get(panel.tuning()) == Some(1.0);
            panel.click(key.label());
            assert_eq!(key.get(panel.tuning()), Some(f32::from(!was_on)), "{}", key.name());
            if was_on {
                panel.click(key.label());
            }
            continue;
        }
        let range = key.usual_range(32.0);
        panel.drag(key.label(), -0.2);
        assert_eq!(key.get(panel.tuning()), Some(*range.start()), "{}", key.name());
        panel.drag(key.label(), 1.2);
        let most = if key.legal_range().end().is_finite() { *range.end() } else { f32::INFINITY };
        assert_eq!(key.get(panel.tuning()), Some(most), "{}", key.name());
    }
}

#[test]
fn hovering_shows_the_help_and_the_files_key() {
    let mut panel = Panel::new();
    panel.ui.get_by_role_and_label(Role::Slider, "Gravity").hover();
    panel.ui.run_steps(8);
    assert!(panel.ui.query_by_label_contains("Downward acceleration").is_some());
    assert!(panel.ui.query_by_label("body.gravity").is_some());
}

#[test]
fn a_typed_value_may_pass_the_slider_but_not_the_legal_range() {
    let mut panel = Panel::new();
    for (typed, gravity) in
        [("-50000", -50000.0), ("heavy", -50000.0), ("nan", -50000.0), ("inf", 1e9)]
    {
        panel.type_in("Gravity", typed);
        assert_eq!(panel.tuning().body.gravity, gravity);
    }
}

#[test]
fn a_preset_fits_the_games_tiles_and_reset_goes_back_to_the_games_tuning() {
    let mut panel = Panel::new();
    let mut games_own = Tuning::default().scaled_to(18.0);
    games_own.jump.air_jumps = 3;
    panel.world().insert_resource(DefaultTuning(games_own.clone()));
    panel.ui.run();
    panel.click("Presets");
    panel.click("arcade");
    assert_eq!(panel.tuning().body.gravity, 1800.0);
    panel.drag("Run speed", 0.1);
    panel.click("Reset");
    assert_eq!(*panel.tuning(), games_own);
}

#[test]
fn a_players_own_tuning_is_the_one_that_is_edited() {
    let mut panel = Panel::new();
    let player = panel.player;
    panel.world().entity_mut(player).insert(Tuning::default());
    panel.drag("Jump height", 0.7);
    assert!(panel.jump().0 > 200.0);
    assert_eq!(*panel.tuning(), Tuning::default());
}

#[test]
fn the_readouts_follow_the_body() {
    let mut panel = Panel::new();
    let player = panel.player;
    panel.ui.state_mut().update();
    panel.ui.run();
    assert!(panel.ui.query_by_label_contains("  yes").is_some());

    let state = (
        Position(vec2(123.0, 456.0)),
        Velocity(vec2(0.0, -77.0)),
        Acceleration(vec2(9.5, 0.0)),
        Grounded::default(),
    );
    panel.world().entity_mut(player).insert(state);
    panel.ui.run();
    for reading in ["123.0     456.0", "-77.0 u/s", "9.5  ", "  no"] {
        assert!(panel.ui.query_by_label_contains(reading).is_some(), "{reading}");
    }
}
