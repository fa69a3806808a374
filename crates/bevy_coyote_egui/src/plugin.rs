use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use crate::{
    Lab, TuningPanel, TuningPanelUi, focus,
    keep::{self, Worksheets},
    lab::{playback, recording, subject},
};

/// Shows the tuning panel in a window at the top right. F1 hides it.
///
/// It adds `EguiPlugin` unless the game does, before or after it.
#[derive(Clone, Debug, Default)]
pub struct TuningPanelPlugin {
    panel: TuningPanel,
}

impl TuningPanelPlugin {
    /// Shows and hides the panel with this key, or with none.
    #[must_use]
    pub fn with_toggle_key(mut self, key: impl Into<Option<KeyCode>>) -> Self {
        self.panel.toggle_key = key.into();
        self
    }

    /// Starts with the panel hidden.
    #[must_use]
    pub fn hidden(mut self) -> Self {
        self.panel.is_visible = false;
        self
    }
}

impl Plugin for TuningPanelPlugin {
    fn build(&self, app: &mut App) {
        let before_ticks = (subject::choose_body, playback::run_clock, keep::guard_sheets).chain();
        app.insert_resource(self.panel.clone())
            .init_resource::<Lab>()
            .init_resource::<Worksheets>()
            .add_systems(
                RunFixedMainLoop,
                before_ticks
                    .after(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                    .before(RunFixedMainLoopSystems::FixedMainLoop),
            )
            .add_systems(PreUpdate, keep_egui_on_a_camera.before(EguiPreUpdateSet::InitContexts))
            .add_systems(Update, toggle)
            .add_systems(EguiPrimaryContextPass, show_window)
            .add_systems(PostUpdate, focus::capture_keyboard.after(EguiPostUpdateSet::EndPass));
        join_the_game(app);
    }

    /// Only now is it known whether the game adds `EguiPlugin`, which must not be added twice.
    fn finish(&self, app: &mut App) {
        join_the_game(app);
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
            // Bevy does not finish a plugin that is added this late.
            EguiPlugin::default().finish(app);
        }
    }
}

/// Learns what it needs of the other plugins, which may come before this one or after it.
fn join_the_game(app: &mut App) {
    #[derive(Resource)]
    struct IsRecording;

    #[cfg(not(target_family = "wasm"))]
    {
        let assets =
            app.get_added_plugins::<AssetPlugin>().first().map(|plugin| plugin.file_path.clone());
        let reader = bevy::asset::io::file::FileAssetReader::new(assets.unwrap_or_default());
        let folder = reader.root_path().components().collect();
        app.world_mut().resource_mut::<Worksheets>().asset_folder = folder;
    }

    let schedule =
        app.get_added_plugins::<PlatformerPlugin>().first().map(|plugin| plugin.schedule());
    if let Some(schedule) = schedule.filter(|_| !app.world().contains_resource::<IsRecording>()) {
        use PlatformerSystems::*;
        let record = (
            recording::begin_frame.after(Prepare).before(Jump),
            recording::end_frame.after(Messages),
        );
        // They only watch, so their order among the game's systems changes nothing in the game.
        app.insert_resource(IsRecording)
            .add_systems(schedule, record.in_set(Tick).ambiguous_with_all());
    }
}

fn toggle(
    keys: Option<Res<ButtonInput<KeyCode>>>,
    captured: Res<bevy_coyote::KeyboardCaptured>,
    mut panel: ResMut<TuningPanel>,
) {
    let is_pressed = keys.zip(panel.toggle_key).is_some_and(|(keys, key)| keys.just_pressed(key));
    if is_pressed && !captured.0 {
        panel.is_visible = !panel.is_visible;
    }
}

fn show_window(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut contents: TuningPanelUi,
) {
    const MARGIN: f32 = 8.0;
    contents.parts.panel.area = None;
    if !contents.parts.panel.is_visible {
        return;
    }
    let context = context.get_mut();
    let screen = context.content_rect();
    let title = match contents.parts.panel.toggle_key {
        Some(key) => format!("Tuning  ({key:?} hides)"),
        None => "Tuning".to_owned(),
    };
    let window = egui::Window::new(title)
        .id(egui::Id::new("bevy_coyote_panel"))
        .anchor(egui::Align2::RIGHT_TOP, [-MARGIN, MARGIN])
        .resizable(false)
        .default_size([0.0, screen.height()])
        .show(context, |ui| {
            let height = screen.bottom() - ui.cursor().top() - 2.0 * MARGIN;
            let scroll =
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| contents.show(ui));
        });
    if let Some(window) = window {
        let (layer, rect) = (window.response.layer_id, window.response.rect);
        focus::leave_keys_to_the_game(context, layer, rect);
        contents.parts.panel.area = Some(Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y));
    }
}

/// bevy_egui takes the first camera, once. A game that respawns it would lose the panel.
fn keep_egui_on_a_camera(
    mut commands: Commands,
    settings: If<Res<EguiGlobalSettings>>,
    contexts: Query<(), With<PrimaryEguiContext>>,
    cameras: Query<(Entity, &Camera), Without<EguiContext>>,
) {
    if settings.auto_create_primary_context
        && contexts.is_empty()
        && let Some((camera, _)) =
            cameras.iter().max_by_key(|(_, camera)| (camera.is_active, camera.order))
    {
        commands.entity(camera).try_insert((EguiContext::default(), PrimaryEguiContext));
    }
}
