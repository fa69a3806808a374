//! The panel's window, and sharing the keyboard with the game.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{TuningPanelPlugin, bevy_egui::EguiPlugin, egui::accesskit::Role};

use crate::{game::Game, tuning};

#[test]
fn typing_moves_nothing_and_after_a_drag_the_keys_play_and_leave_the_slider_alone() {
    let mut game = Game::new(TuningPanelPlugin::default());
    let number = game.gravitys(Role::SpinButton);
    game.drag(number, number);
    game.press(KeyCode::KeyD, Key::Character("d".into()));
    game.press(KeyCode::Space, Key::Space);
    game.press(KeyCode::ArrowRight, Key::ArrowRight);
    assert_eq!(game.position(), Vec2::ZERO);

    let slider = game.gravitys(Role::Slider);
    game.drag(slider, slider + vec2(30.0, 0.0));
    let dragged = tuning(&game.app).clone();
    assert!(dragged.body.gravity > 4000.0);
    game.press(KeyCode::ArrowRight, Key::ArrowRight);
    game.press(KeyCode::Space, Key::Space);
    assert!(game.position().cmpgt(Vec2::ZERO).all());
    assert_eq!(*tuning(&game.app), dragged);
}

#[test]
fn a_stray_tab_gives_the_panel_none_of_the_games_keys() {
    let mut game = Game::new(TuningPanelPlugin::default());
    for _ in 0..12 {
        game.press(KeyCode::Tab, Key::Tab);
        let before = game.position().x;
        game.press(KeyCode::ArrowRight, Key::ArrowRight);
        game.press(KeyCode::Space, Key::Space);
        assert!(game.position().x > before);
    }
    assert_eq!(*tuning(&game.app), Tuning::default());
}

#[test]
fn the_panel_fits_the_window_and_its_key_hides_it() {
    let mut game = Game::new(TuningPanelPlugin::default());
    let area = game.area().unwrap();
    assert!(area.min.x > 900.0 && area.max.x <= 1280.0 && area.max.y <= 720.0, "{area:?}");
    game.press(KeyCode::F1, Key::F1);
    assert_eq!(game.area(), None);
    game.press(KeyCode::F1, Key::F1);
    assert_eq!(game.area(), Some(area));
}

#[test]
fn a_game_may_add_egui_itself_before_or_after() {
    assert!(Game::new((EguiPlugin::default(), TuningPanelPlugin::default())).area().is_some());
    assert!(Game::new((TuningPanelPlugin::default(), EguiPlugin::default())).area().is_some());
}

#[test]
fn its_area_is_in_the_windows_pixels_at_any_zoom() {
    let mut game = Game::new(TuningPanelPlugin::default());
    let plain = game.area().unwrap();
    for zoom in [1.5, 0.6] {
        let world = game.app.world_mut();
        let mut contexts = world.query::<&mut bevy_coyote_egui::bevy_egui::EguiContext>();
        contexts.iter_mut(world).for_each(|mut context| context.get_mut().set_zoom_factor(zoom));
        game.frames(10);
        let area = game.area().unwrap();
        assert!((area.width() - zoom * plain.width()).abs() < 10.0, "{area:?}");
        assert!((1260.0..1280.0).contains(&area.max.x) && area.max.y <= 720.0, "{area:?}");
    }
}

#[test]
fn on_a_narrow_upright_screen_it_keeps_to_the_lower_half() {
    let mut game = Game::with_no_camera(TuningPanelPlugin::default());
    game.app.world_mut().get_mut::<Window>(game.window).unwrap().resolution = (390, 720).into();
    game.spawn(Camera2d);
    game.frames(10);
    let area = game.area().unwrap();
    assert_eq!(area.intersect(Rect::new(0.0, 360.0, 390.0, 720.0)), area);
    assert!(area.height() > 300.0);
}
