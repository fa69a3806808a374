//! The whole plugin, with bevy_egui and a window's input, but no renderer.

use bevy::{
    camera::{ComputedCameraValues, RenderTargetInfo},
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{
    TuningPanel, TuningPanelPlugin,
    bevy_egui::{EguiContext, EguiOutput, EguiPlugin},
    egui::accesskit::Role,
};

use crate::{add_game, tuning};

struct Game {
    app: App,
    player: Entity,
    window: Entity,
    camera: Entity,
}

impl Game {
    fn new<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            InputPlugin,
            WindowPlugin::default(),
        ));
        app.init_asset::<Shader>().init_asset::<Image>();
        let player = add_game(&mut app);
        app.add_plugins(plugins).finish();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut game = Self { app, player, window, camera: Entity::PLACEHOLDER };
        game.spawn_camera();
        game
    }

    fn spawn_camera(&mut self) {
        let target_info =
            Some(RenderTargetInfo { physical_size: uvec2(1280, 720), scale_factor: 1.0 });
        let camera =
            Camera { computed: ComputedCameraValues { target_info, ..default() }, ..default() };
        self.camera = self.app.world_mut().spawn(camera).id();
        self.app.update();
        self.app
            .world_mut()
            .get_mut::<EguiContext>(self.camera)
            .unwrap()
            .get_mut()
            .enable_accesskit();
        self.frames(4);
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.app.world_mut().write_message(message);
        self.frames(2);
    }

    fn press(&mut self, key_code: KeyCode, logical_key: Key) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let text =
                if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
            self.send(KeyboardInput {
                key_code,
                logical_key: logical_key.clone(),
                state,
                text,
                repeat: false,
                window: self.window,
            });
        }
    }

    /// The middle of the topmost widget of a kind, which is gravity's.
    fn gravitys(&self, role: Role) -> Vec2 {
        let output = &self.app.world().get::<EguiOutput>(self.camera).unwrap().platform_output;
        let nodes = output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let bounds =
            nodes.filter(|(_, node)| node.role() == role).filter_map(|(_, node)| node.bounds());
        let top = bounds.min_by(|a, b| a.y0.total_cmp(&b.y0)).unwrap();
        0.5 * vec2((top.x0 + top.x1) as f32, (top.y0 + top.y1) as f32)
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        let window = self.window;
        for (position, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
            self.send(CursorMoved { window, position, delta: None });
            self.send(MouseButtonInput { button: MouseButton::Left, state, window });
        }
    }

    fn position(&self) -> Vec2 {
        self.app.world().get::<Position>(self.player).unwrap().0
    }

    fn area(&self) -> Option<Rect> {
        self.app.world().resource::<TuningPanel>().area()
    }
}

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
fn the_panel_outlives_its_camera() {
    let mut game = Game::new(TuningPanelPlugin::default());
    game.app.world_mut().despawn(game.camera);
    game.frames(2);
    game.spawn_camera();
    let slider = game.gravitys(Role::Slider);
    game.drag(slider, slider + vec2(30.0, 0.0));
    assert!(tuning(&game.app).body.gravity > 4000.0);
}
