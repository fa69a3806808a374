use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::prelude::*;
use bevy_egui::egui;

use crate::{TuningWidget, readouts};

/// The state of the panel.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct TuningPanel {
    /// Whether its window is shown.
    pub is_visible: bool,
    /// The key that shows and hides it.
    pub toggle_key: Option<KeyCode>,
    /// The body to read out and tune. With `None`, that is a player, else a character, else any.
    pub body: Option<Entity>,
    pub(crate) area: Option<Rect>,
}

impl Default for TuningPanel {
    fn default() -> Self {
        Self { is_visible: true, toggle_key: Some(KeyCode::F1), body: None, area: None }
    }
}

impl TuningPanel {
    /// What its window covers, in logical pixels from the top left, unless it is hidden.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }
}

/// All that the panel shows, to put in a window of your own.
///
/// It edits the body's own [`Tuning`] if there is one, and otherwise [`DefaultTuning`].
///
/// ```no_run
/// use {bevy::prelude::*, bevy_coyote_egui::{bevy_egui::*, *}};
///
/// fn my_tools(mut contexts: EguiContexts, mut tuning: TuningPanelUi) -> Result {
///     egui::Window::new("My tools").show(contexts.ctx_mut()?, |ui| tuning.show(ui));
///     Ok(())
/// }
///
/// App::new()
///     .add_plugins(TuningPanelPlugin::default().hidden().with_toggle_key(None))
///     .add_systems(EguiPrimaryContextPass, my_tools);
/// ```
#[derive(SystemParam)]
pub struct TuningPanelUi<'w, 's> {
    pub(crate) panel: ResMut<'w, TuningPanel>,
    time: Res<'w, Time<Fixed>>,
    default_tuning: ResMut<'w, DefaultTuning>,
    own_tunings: Query<'w, 's, &'static mut Tuning>,
    bodies: Query<'w, 's, (Entity, Has<PlayerControls>, Has<Character>), With<Body>>,
    readings: Query<'w, 's, readouts::Reading>,
    history: Local<'s, Option<History>>,
}

/// What Reset goes back to: the tuning as the game or a file last set it.
struct History {
    baseline: Tuning,
    last_shown: Tuning,
}

impl TuningPanelUi<'_, '_> {
    /// Draws the sliders and the readouts.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let body = self.chosen_body();
        let mut source = match body.and_then(|body| self.own_tunings.get_mut(body).ok()) {
            Some(own) => own,
            None => self.default_tuning.reborrow().map_unchanged(|tuning| &mut tuning.0),
        };

        // Editing a copy marks the tuning as changed only when it is.
        let mut tuning = source.clone();
        let history = self.history.take().filter(|history| history.last_shown == tuning);
        let baseline = history.map_or_else(|| tuning.clone(), |history| history.baseline);
        let widget = TuningWidget::new(&mut tuning).reset_to(&baseline).tick(self.time.timestep());
        if ui.add(widget).changed() {
            *source = tuning.clone();
        }

        ui.separator();
        readouts::show(ui, body.and_then(|body| self.readings.get(body).ok()), tuning.tile_size);
        *self.history = Some(History { baseline, last_shown: tuning });
    }

    fn chosen_body(&self) -> Option<Entity> {
        let likeliest = || {
            let rank = |&(entity, is_player, is_character): &(Entity, bool, bool)| {
                (!is_player, !is_character, entity.index())
            };
            self.bodies.iter().min_by_key(rank).map(|(entity, ..)| entity)
        };
        self.panel.body.filter(|&body| self.bodies.contains(body)).or_else(likeliest)
    }
}
