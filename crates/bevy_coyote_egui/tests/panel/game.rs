//! The whole plugin, with bevy_egui and a window's input, but no renderer.

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    render::{camera::camera_system, texture::ManualTextureViews},
    window::{PrimaryWindow, WindowEvent},
};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{
    TuningPanel,
    bevy_egui::{EguiContext, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet},
    egui::accesskit::{Node, Role},
};

use crate::add_game;

pub struct Game {
    pub app: App,
    pub player: Entity,
    /// Where input goes. It starts as the primary window, which is 1280 × 720.
    pub window: Entity,
    _user_data: tempfile::TempDir,
}

impl Game {
    pub fn new<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut game = Self::with_no_camera(plugins);
        game.spawn(Camera2d);
        game.frames(5);
        game
    }

    /// It has yet to run a frame.
    pub fn with_no_camera<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), InputPlugin))
            .add_plugins(WindowPlugin::default());
        let name_widgets = |mut contexts: Query<&mut EguiContext>| {
            contexts.iter_mut().for_each(|mut context| context.get_mut().enable_accesskit());
        };
        app.init_asset::<Shader>()
            .init_asset::<Image>()
            .init_resource::<ManualTextureViews>()
            .add_systems(PreUpdate, name_widgets.in_set(EguiPreUpdateSet::ProcessInput))
            .add_systems(PostUpdate, camera_system.after(EguiPostUpdateSet::EndPass));
        let player = add_game(&mut app);
        app.add_plugins(plugins).finish();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let user_data = tempfile::tempdir().unwrap();
        world.resource_mut::<TuningPanel>().notebook = Some(user_data.path().join("notebook.json"));
        Self { app, player, window, _user_data: user_data }
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn panel(&mut self) -> &mut TuningPanel {
        self.app.world_mut().resource_mut::<TuningPanel>().into_inner()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.app.world_mut().write_message(message);
        self.frames(2);
    }

    pub fn press(&mut self, key_code: KeyCode, logical_key: Key) {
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

    /// The middle of the topmost widget that fits, in any context.
    pub fn find(&mut self, fits: impl Fn(&Node) -> bool) -> Option<Vec2> {
        let world = self.app.world_mut();
        let mut outputs = world.query::<&EguiOutput>();
        let updates = outputs.iter(world).flat_map(|out| &out.platform_output.accesskit_update);
        let nodes = updates.flat_map(|update| &update.nodes);
        let bounds = nodes.filter(|(_, node)| fits(node)).filter_map(|(_, node)| node.bounds());
        let top = bounds.min_by(|a, b| a.y0.total_cmp(&b.y0))?;
        Some(0.5 * vec2((top.x0 + top.x1) as f32, (top.y0 + top.y1) as f32))
    }

    /// The topmost widget of a kind is gravity's.
    pub fn gravitys(&mut self, role: Role) -> Vec2 {
        self.find(|node| node.role() == role).unwrap()
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        let window = self.window;
        for (position, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
            self.send(CursorMoved { window, position, delta: None });
            self.send(MouseButtonInput { button: MouseButton::Left, state, window });
        }
    }

    pub fn position(&self) -> Vec2 {
        self.app.world().get::<Position>(self.player).unwrap().0
    }

    pub fn area(&self) -> Option<Rect> {
        self.app.world().resource::<TuningPanel>().area()
    }
}
