//! What the panel shows, and what it does with each click.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{Actor, ActorQuery, Rules, Zones, prelude::*, tuning::TuningKey};
use bevy_coyote_camera::FollowCamera;
use bevy_egui::egui;

use crate::{
    Lab, PanelDrawing, TuningPanel, TuningWidget,
    cameras::view::WorldView,
    focus,
    keep::{export::export, group::Tunings, notebook::Notebook, worksheet::Worksheet},
    lab::{
        neighbours::Neighbours,
        reach::source::Levels,
        retry,
        subject::{GameZones, surroundings},
    },
    slider::Row,
    tabs::{self, Tab, bodies::Bodies, camera::FollowCameras, map::MapWindow, readouts::Reading},
    world::{
        navigation::Navigators,
        overlays::{Overlays, Sights},
    },
};

mod over_the_game;

/// All that the panel shows, to put in a window of your own.
///
/// For a player with no [`Tuning`] of its own, it edits [`DefaultTuning`]. For any other body, it edits
/// the tunings of all of its kind.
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
    tunings: Tunings<'w, 's>,
    pub(crate) parts: Parts<'w, 's>,
}

#[derive(SystemParam)]
pub(crate) struct Parts<'w, 's> {
    pub panel: ResMut<'w, TuningPanel>,
    commands: Commands<'w, 's>,
    lab: ResMut<'w, Lab>,
    clock: ResMut<'w, Time<Virtual>>,
    fixed: Res<'w, Time<Fixed>>,
    bodies: Bodies<'w, 's>,
    actors: Query<'w, 's, ActorQuery>,
    neighbours: Neighbours<'w, 's>,
    levels: Levels<'w, 's>,
    readings: Query<'w, 's, Reading>,
    zones: GameZones<'w, 's>,
    sights: Sights<'w, 's>,
    navigators: Navigators<'w, 's>,
    world_view: Res<'w, WorldView>,
    cameras: FollowCameras<'w, 's>,
    view: Local<'s, View>,
}

#[derive(Default)]
pub(crate) struct View {
    tab: Tab,
    overlays: Overlays,
    tool: Option<Tool>,
    map: MapWindow,
    preset_name: String,
    exported: Option<Result<String, String>>,
}

/// What a click in the game does.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Pick,
    Place,
}

impl TuningPanelUi<'_, '_> {
    /// Draws the panel's contents, and its predictions over the game.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let Self { tunings, parts } = self;
        let (group, kind) = parts.bodies.identify(tunings, parts.lab.body);
        tunings.forgive_all_but(&group);
        let (assets, settings) = (tunings.asset_folder(), parts.panel.clone());
        let contents = ui.vertical(|ui| {
            ui.set_width(Row::width(ui));
            parts.choose_body(ui, tunings);
            tunings.edit(&group, &settings, |sheet, notebook| {
                parts.show_controls(ui, sheet, notebook, &assets);
                parts.show_reach(ui, sheet);
                parts.explain_missing_drawing(ui);
                parts.show_world(ui.ctx(), &kind, sheet);
                if !ui.input(|input| input.pointer.any_down()) {
                    sheet.end_edit();
                }
            });
            parts.bodies.unsaved_elsewhere(ui, tunings, &mut parts.panel);
        });
        focus::leave_keys_to_the_game(ui.ctx(), ui.layer_id(), contents.response.rect);
    }
}

impl Parts<'_, '_> {
    fn choose_body(&mut self, ui: &mut egui::Ui, tunings: &mut Tunings) {
        ui.horizontal(|ui| {
            self.panel.body = self.bodies.choose(ui, &tunings.kinds).or(self.panel.body);
            let tools = [
                (Tool::Pick, "Pick", "Click this, and then a body in the game."),
                (Tool::Place, "Place", "Click this, and then where the body should be."),
            ];
            for (tool, name, help) in tools {
                let is_in_use = self.view.tool == Some(tool);
                if ui.add(egui::Button::new(name).selected(is_in_use)).on_hover_text(help).clicked()
                {
                    self.view.tool = Some(tool).filter(|_| !is_in_use);
                }
            }
        });
        ui.horizontal_wrapped(|ui| self.bodies.affected(ui, tunings, &self.panel, self.lab.body));
    }

    fn show_controls(
        &mut self,
        ui: &mut egui::Ui,
        sheet: &mut Worksheet,
        notebook: &mut Notebook,
        assets: &Path,
    ) {
        let (tick, abilities, file) = (self.tick(), self.abilities(), sheet.file());
        TuningWidget::new(&mut sheet.tuning).reset_to(&sheet.baseline).timestep(tick).main_keys(
            ui,
            |ui, tuning| {
                tabs::own_presets::show(
                    ui,
                    tuning,
                    (file, &sheet.baseline),
                    notebook,
                    &mut self.view.preset_name,
                );
            },
        );
        let action = tabs::toolbar::show(ui, sheet);
        tabs::notices::show(ui, sheet, notebook);
        if tabs::notices::weightless(ui, sheet) {
            TuningKey::BODY_GRAVITY.set_nearest(&mut sheet.tuning, sheet.baseline.body.gravity);
            if let Some(place) = self.lab.recording.last_stood_at {
                retry::place(&mut self.commands, &mut self.lab, place);
            }
        }
        ui.separator();
        let camera = self.camera();
        self.view.tab.choose(ui, camera.is_some());
        ui.add_space(2.0);
        match self.view.tab {
            Tab::Values => {
                TuningWidget::new(&mut sheet.tuning)
                    .reset_to(&sheet.baseline)
                    .timestep(tick)
                    .abilities(abilities)
                    .folded_keys(ui);
                tabs::toolbar::file(ui, sheet);
                ui.separator();
                let reading = self.lab.body.and_then(|body| self.readings.get(body).ok());
                tabs::readouts::show(ui, reading, sheet.tuning.tile_size);
            }
            Tab::Design => tabs::design::show(ui, &mut sheet.tuning, tick),
            Tab::Rewind => self.show_rewind(ui, &sheet.tuning),
            Tab::Plots => {
                tabs::plots::show(ui, &self.lab);
                tabs::plots::last_miss(ui, &self.lab);
            }
            Tab::Reach => tabs::reach::show(ui, &mut self.lab.reach, &mut self.view.map.is_hidden),
            Tab::Overlays => {
                tabs::overlays(ui, &mut self.view.overlays, self.navigators.graph(self.lab.body))
            }
            Tab::Camera => {
                if let Some(camera) =
                    camera.filter(|&camera| self.cameras.show(ui, camera, assets, notebook))
                {
                    self.commands
                        .entity(camera)
                        .entry::<FollowCamera>()
                        .and_modify(|mut camera| camera.shake(1.0));
                }
            }
        }
        action.into_iter().for_each(|action| action.apply(ui.ctx(), sheet));
    }

    fn show_reach(&mut self, ui: &mut egui::Ui, sheet: &mut Worksheet) {
        if !self.lab.reach.is_on {
            return;
        }
        let (actor, abilities) = (self.actor(), self.abilities());
        let (rules, check) = (Rules::new(&sheet.in_play(), self.tick()), &mut self.lab.reach);
        let is_dragging = ui.input(|input| input.pointer.any_down());
        check.comparison.notice(rules.tuning(), &sheet.as_played(&sheet.baseline), is_dragging);
        check.update(
            actor.as_ref().filter(|own| own.character_state().is_some()),
            &rules,
            &self.levels,
        );
        tabs::reach::verdict(ui, check, abilities);
        if self.view.tab == Tab::Reach && self.panel.drawing != PanelDrawing::Off {
            self.view.map.show(ui, check, actor.map(|actor| actor.position.0), &mut sheet.tuning);
        }
    }

    fn show_rewind(&mut self, ui: &mut egui::Ui, tuning: &Tuning) {
        if tabs::rewind::show(ui, &mut self.lab, &mut self.clock, &mut self.commands) {
            let (Lab { recording, playback, body, .. }, zones) =
                (&*self.lab, self.recorded_zones(tuning));
            let folder = &self.panel.export_folder;
            self.view.exported =
                Some(export(recording, playback.cursor(recording), *body, &zones, folder));
        }
        self.view.exported.iter().for_each(|status| tabs::status(ui, status));
        tabs::plots::last_miss(ui, &self.lab);
    }

    fn explain_missing_drawing(&self, ui: &mut egui::Ui) {
        if self.world_view.is_lost && self.panel.drawing != PanelDrawing::Off {
            let text = "The arcs are not drawn. The game draws to an image, and the panel cannot \
                        find where that is shown. Set TuningPanel::canvas_area.";
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
    }

    fn camera(&self) -> Option<Entity> {
        self.cameras.choose(self.world_view.route.as_ref().map(|route| route.camera), self.lab.body)
    }

    fn actor(&self) -> Option<Actor> {
        Some(self.actors.get(self.lab.body?).ok()?.to_actor())
    }

    fn abilities(&self) -> Abilities {
        self.actor().map_or(Abilities::ALL, |actor| actor.abilities)
    }

    fn recorded_zones(&self, tuning: &Tuning) -> Zones {
        let region = self
            .lab
            .recorded_path()
            .fold(Rect::EMPTY, |region, place| region.union(surroundings(place, tuning)));
        self.lab
            .recording
            .frames
            .back()
            .map_or_else(default, |frame| self.zones.still_around(region, &frame.before.body))
    }

    /// A game may tick on a clock of its own.
    fn tick(&self) -> std::time::Duration {
        self.lab
            .recording
            .frames
            .back()
            .map_or(self.fixed.timestep(), |frame| frame.rules.timestep())
    }
}
