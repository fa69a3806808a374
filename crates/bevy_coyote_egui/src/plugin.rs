use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
};
use bevy_coyote::prelude::*;
use bevy_coyote_camera::FollowCameraSystems;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, EguiStartupSet, PrimaryEguiContext, input::WindowToEguiContextMap,
    setup_primary_egui_context_system,
};

use crate::{
    Lab, TuningPanel,
    cameras::{gaze, host, view},
    focus,
    keep::{self, Worksheets, kinds, notebook::Notebook},
    lab::{likeness, playback, recording, subject},
    window,
};

/// Shows the tuning panel in a window at the top right, or at the bottom of a narrow, upright screen. F1 hides it.
///
/// It adds `EguiPlugin` unless the game does, before or after it.
#[derive(Clone, Debug, Default)]
#[doc(alias = "inspector", alias = "DebugPanel")]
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

    /// Starts each kind of body with the tuning that the panel has saved for it.
    #[must_use]
    pub fn loading_saved_kinds(mut self) -> Self {
        self.panel.loads_saved_kinds = true;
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
        let before_ticks = (
            keep::look_around.run_if(run_once),
            kinds::sort_bodies,
            subject::choose_body,
            playback::run_clock,
            gaze::lead_cameras,
            keep::guard_sheets,
        )
            .chain();
        app.insert_resource(self.panel.clone())
            .init_resource::<Lab>()
            .init_resource::<Worksheets>()
            .init_resource::<kinds::Kinds>()
            .init_resource::<Notebook>()
            .add_systems(
                RunFixedMainLoop,
                before_ticks
                    .after(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                    .before(RunFixedMainLoopSystems::FixedMainLoop),
            )
            .add_systems(Update, (toggle, warn_of_no_context, likeness::copy_sprite))
            .add_systems(EguiPrimaryContextPass, window::show)
            .add_systems(PostUpdate, focus::capture_keyboard.after(EguiPostUpdateSet::EndPass));
        #[cfg(target_family = "wasm")]
        app.add_plugins(crate::web::plugin);
        join_the_cameras(app);
        join_the_game(app);
    }

    /// Only now is it known whether the game adds `EguiPlugin`, which must not be added twice.
    fn finish(&self, app: &mut App) {
        join_the_game(app);
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            renderer
                .add_systems(Render, host::unlink_old_hosts.in_set(RenderSystems::PrepareAssets));
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
            // Bevy does not finish a plugin that is added this late.
            EguiPlugin::default().finish(app);
        } else if !app.world().contains_resource::<EguiGlobalSettings>() {
            // Bevy knows a plugin by its name, so it takes one version's `EguiPlugin` and no other.
            error!(
                "the tuning panel cannot be shown, as the game has added the `EguiPlugin` of \
                 another version of bevy_egui. For bevy-inspector-egui 0.37, turn on the feature \
                 `bevy_egui_0_40` of bevy_coyote_egui"
            );
        }
    }
}

fn join_the_cameras(app: &mut App) {
    let at_start = (
        host::give_way.before(EguiStartupSet::InitContexts),
        host::place.after(EguiStartupSet::InitContexts),
    );
    let on_each_frame = (
        (host::give_way, view::lend_context).before(EguiPreUpdateSet::InitContexts),
        host::place
            .after(setup_primary_egui_context_system)
            .before(WindowToEguiContextMap::on_egui_context_added_system),
    );
    let turn_aside = gaze::turn_aside.before(TransformSystems::Propagate);
    let before_the_pass =
        (host::give_way, turn_aside, view::choose).chain().before(EguiPostUpdateSet::EndPass);
    app.init_resource::<host::Host>()
        .init_resource::<view::WorldView>()
        .init_resource::<gaze::Aside>()
        .add_systems(First, gaze::turn_back)
        .add_systems(PreStartup, at_start.chain())
        .add_systems(PreUpdate, on_each_frame.chain())
        .add_systems(PostUpdate, before_the_pass.after(FollowCameraSystems::Canvas));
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

/// A game that places egui's contexts itself may have made no primary one.
fn warn_of_no_context(
    panel: Res<TuningPanel>,
    settings: If<Res<EguiGlobalSettings>>,
    contexts: Query<Has<PrimaryEguiContext>, With<EguiContext>>,
    cameras: Query<(), With<Camera>>,
) {
    let has_chance = settings.auto_create_primary_context && contexts.is_empty();
    if panel.is_visible && !has_chance && !cameras.is_empty() && !contexts.iter().any(|is| is) {
        warn_once!(
            "the tuning panel is not shown while no camera has a `PrimaryEguiContext`. Give one \
             to a camera, or call `TuningPanelUi::show` in a context of your own"
        );
    }
}
