//! The real widgets under egui_kittest, over a real `App`.

use bevy::{
    camera::{ComputedCameraValues, RenderTargetInfo},
    prelude::*,
};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::{
    Lab, TuningPanel, TuningPanelPlugin, TuningPanelUi, egui, egui::accesskit::Role,
};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

use crate::{add_game, tuning};

pub const ORIGIN: egui::Pos2 = egui::pos2(640.0, 1000.0);

pub const NOTEBOOK: &str = "user/notebook.json";

fn show(InMut(ui): InMut<egui::Ui>, mut panel: TuningPanelUi) {
    panel.show(ui);
}

pub struct Panel {
    pub ui: Harness<'static, App>,
    pub player: Entity,
    /// The game's assets, and its exports.
    pub folder: tempfile::TempDir,
}

impl Panel {
    /// A world's unit is a point of the screen, and its origin is at [`ORIGIN`].
    pub fn new() -> Self {
        Self::start(tempfile::tempdir().unwrap(), |_| {})
    }

    /// Quits, and starts the game again with the same files.
    pub fn restart(self, prepare: impl FnOnce(&mut World)) -> Self {
        drop(self.ui);
        Self::start(self.folder, prepare)
    }

    pub fn start(folder: tempfile::TempDir, prepare: impl FnOnce(&mut World)) -> Self {
        let mut app = App::new();
        let file_path = folder.path().canonicalize().unwrap().to_str().unwrap().to_owned();
        let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets));
        let player = add_game(&mut app);
        app.add_plugins(TuningPanelPlugin::default());
        let world = app.world_mut();
        world.entity_mut(player).remove::<PlayerControls>();
        world.resource_mut::<TuningPanel>().export_folder = folder.path().to_owned();
        world.resource_mut::<TuningPanel>().notebook = Some(folder.path().join(NOTEBOOK));
        prepare(world);
        let computed = ComputedCameraValues {
            target_info: Some(RenderTargetInfo {
                physical_size: uvec2(1280, 2000),
                scale_factor: 1.0,
            }),
            clip_from_view: Mat4::from_translation(0.5 * Vec3::Z)
                * Mat4::from_scale(vec3(640.0, 1000.0, 2000.0).recip()),
            ..default()
        };
        world.spawn((Camera { computed, ..default() }, Transform::default()));
        (0..3).for_each(|_| app.update());
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.world_mut().run_system_cached_with(show, ui).unwrap()
        };
        let ui = Harness::builder().with_size([1280.0, 2000.0]).build_ui_state(frame, app);
        Self { ui, player, folder }
    }

    pub fn lab(&self) -> &Lab {
        self.ui.state().world().resource()
    }

    pub fn position(&self) -> Vec2 {
        self.ui.state().world().get::<Position>(self.player).unwrap().0
    }

    /// Plays a replay's text, and returns where the player was after each tick.
    pub fn play(&mut self, replay: &str) -> Vec<Vec2> {
        let replay = bevy_coyote::Replay::from_text_with(replay, self.tuning().moves()).unwrap();
        let player = self.player;
        let tick = |intent: Intent| {
            self.world().entity_mut(player).insert(intent);
            self.ui.state_mut().update();
            self.position()
        };
        let path = replay.intents().map(tick).collect();
        self.ui.run();
        path
    }

    pub fn block(&mut self, [left, bottom, right, top]: [f32; 4]) -> EntityWorldMut<'_> {
        let place = Transform::from_xyz(0.5 * (left + right), 0.5 * (bottom + top), 0.0);
        self.world().spawn((Solid::rectangle(right - left, top - bottom), place))
    }

    pub fn remove_floor(&mut self) {
        let world = self.world();
        let floor = world.query_filtered::<Entity, With<Solid>>().single(world).unwrap();
        world.despawn(floor);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether words are painted anywhere, in a widget or over the game.
    pub fn paints(&self, words: &str) -> bool {
        let mut shapes = self.ui.output().shapes.iter().map(|clipped| &clipped.shape);
        shapes.any(
            |shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().contains(words)),
        )
    }

    /// Waits for the searches to end with these words on show.
    #[track_caller]
    pub fn until_it_says(&mut self, words: &str) {
        for _ in 0..3000 {
            self.ui.run_steps(2);
            // A result that comes later would move the rows while a test clicks one.
            let work = ["Searching", "Trying values", "Comparing…", "Looking for obstacles"];
            if self.shows(words) && !work.iter().any(|label| self.shows(label)) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let texts = self.ui.query_all_by_label_contains("").map(|node| node.accesskit_node());
        let texts: Vec<_> = texts.filter_map(|node| node.label().or(node.value())).collect();
        panic!("it never said {words:?}, but {texts:?}");
    }

    /// Clicks the first widget whose label starts with these words, and returns the rest of it.
    pub fn click_first(&mut self, words: &str) -> String {
        let rest = |node: &egui_kittest::Node| {
            Some(node.accesskit_node().label()?.strip_prefix(words)?.to_owned())
        };
        let mut buttons = self.ui.get_all_by_role(Role::Button);
        let (button, rest) = buttons.find_map(|node| Some((node, rest(&node)?))).unwrap();
        button.click();
        drop(buttons);
        self.ui.run_steps(3);
        rest
    }

    pub fn click_in_world(&mut self, place: Vec2) {
        let place = ORIGIN + egui::vec2(place.x, -place.y);
        self.drag_between(place, place);
    }

    pub fn choose(&mut self, kind: &str) {
        self.ui.get_by_role(Role::ComboBox).click();
        self.ui.run();
        self.click(kind);
        self.play("2");
    }

    pub fn height(&self) -> f32 {
        match self.tuning().jump.power {
            JumpPower::Height(height) => height,
            _ => f32::NAN,
        }
    }

    pub fn drag_between(&mut self, from: egui::Pos2, to: egui::Pos2) {
        self.ui.hover_at(from);
        self.ui.drag_at(from);
        self.ui.hover_at(from.lerp(to, 0.5));
        self.ui.hover_at(to);
        self.ui.drop_at(to);
        self.ui.run();
    }

    pub fn tuning(&self) -> &Tuning {
        tuning(self.ui.state())
    }

    pub fn world(&mut self) -> &mut World {
        self.ui.state_mut().world_mut()
    }

    pub fn click(&mut self, label: &str) {
        self.ui.get_by_label(label).click();
        self.ui.run();
    }

    /// Drags a slider from its middle to a share of its length.
    pub fn drag(&mut self, label: &str, share: f32) {
        let rail = self.ui.get_by_role_and_label(Role::Slider, label).rect();
        self.drag_between(rail.center(), rail.lerp_inside(egui::vec2(share, 0.5)));
    }

    pub fn type_in(&mut self, label: &str, text: &str) {
        self.ui.get_by_role_and_label(Role::SpinButton, label).click();
        self.ui.run_steps(2);
        self.ui.event(egui::Event::Text(text.into()));
        self.ui.key_press(egui::Key::Enter);
        self.ui.run();
    }

    /// The height of a held jump, and the ticks that it spends in the air.
    pub fn jump(&mut self) -> (f32, usize) {
        let (app, player) = (self.ui.state_mut(), self.player);
        let mut intent = app.world_mut().get_mut::<Intent>(player).unwrap();
        intent.set_jump(false);
        intent.set_jump(true);
        let fly = |_| {
            app.update();
            app.world().get::<Position>(player).unwrap().y
        };
        let heights: Vec<f32> = (0..1000).map(fly).take_while(|&y| y > 0.0).collect();
        (heights.iter().copied().fold(0.0, f32::max), heights.len())
    }
}
