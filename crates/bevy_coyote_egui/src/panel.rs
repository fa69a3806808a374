//! What a game can set of the panel.

use std::path::PathBuf;

use bevy::prelude::*;

/// The state of the panel.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote_egui::TuningPanel};
///
/// fn tune_the_boss(boss: Single<Entity, Added<Boss>>, mut panel: ResMut<TuningPanel>) {
///     panel.body = Some(*boss);
///     panel.is_visible = true;
/// }
/// # #[derive(Component)] struct Boss;
/// ```
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct TuningPanel {
    /// Whether its window, and all that it draws in the world, is shown.
    pub is_visible: bool,
    /// How much it draws over the game while it is shown.
    pub drawing: PanelDrawing,
    /// The key that shows and hides it.
    pub toggle_key: Option<KeyCode>,
    /// The body to tune, with the others of its kind. With `None`, that is a player, else a
    /// character, else any.
    pub body: Option<Entity>,
    /// The camera that shows the world. With `None`, that is the one with the best view of the body.
    pub camera: Option<Entity>,
    /// Where that camera's image is shown, if it draws to one, in logical pixels from the top left
    /// of the panel's window. With `None`, the panel looks for a sprite, UI node or mesh that shows it.
    pub canvas_area: Option<Rect>,
    /// Where exported replays go.
    pub export_folder: PathBuf,
    /// Where Save writes the default tuning while there is no `DefaultTuningFile`, for a game that
    /// reads that file itself. A relative path starts in the asset folder.
    pub default_file: Option<PathBuf>,
    /// Whether a kind of body starts with the tuning that the panel has saved for it. A build
    /// without the panel needs a `TuningFile` for that.
    pub loads_saved_kinds: bool,
    /// The file for unsaved changes and your own presets, which is read in the first frame. With
    /// `None`, it is in the user's data folder.
    pub notebook: Option<PathBuf>,
    pub(crate) area: Option<Rect>,
}

/// The panel has put a body in another place, or has set it back in time. A game may want to
/// forget its timer, or that the body was dying.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MovedByPanel {
    /// The body that the panel moved.
    pub entity: Entity,
}

/// How much the panel draws over the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PanelDrawing {
    /// Arcs with their labels, ghosts and overlays.
    #[default]
    Full,
    /// Arcs, ghosts and overlays. Arcs have labels only while the pointer is on the panel or a handle.
    Quiet,
    /// Nothing, as while a menu of the game's covers the world.
    Off,
}

impl Default for TuningPanel {
    fn default() -> Self {
        Self {
            is_visible: true,
            drawing: PanelDrawing::Full,
            toggle_key: Some(KeyCode::F1),
            body: None,
            camera: None,
            canvas_area: None,
            export_folder: "recordings".into(),
            default_file: None,
            loads_saved_kinds: false,
            notebook: None,
            area: None,
        }
    }
}

impl TuningPanel {
    /// What its window covers, in logical pixels from the top left, unless it is hidden.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }
}
