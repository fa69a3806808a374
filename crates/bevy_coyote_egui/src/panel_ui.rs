//! What the panel shows, and what it does with each click.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::{Actor, ActorQuery, Rules, Zones, prelude::*};
use bevy_coyote_camera::FollowCamera;
use bevy_egui::egui;

use crate::{
    Lab, PanelDrawing, TuningPanel, TuningWidget,
    cameras::view::WorldView,
    focus,
    keep::{Tunings, export::export, worksheet::Worksheet},
    lab::{
        ghost::Retake,
        neighbours::Neighbours,
        subject::{GameZones, surroundings},
    },
    slider::Row,
    tabs::{self, Tab, bodies::Bodies, camera::FollowCameras, readouts::Reading},
    world::{
        self, Canvas,
        navigation::Navigators,
        overlays::{Overlays, Sights},
    },
};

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
    is_picking: bool,
    exported: Option<Result<String, String>>,
}

impl TuningPanelUi<'_, '_> {
    /// Draws the panel's contents, and its predictions over the game.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let Self { tunings, parts } = self;
        let owner = tunings.owner_for(parts.lab.body);
        let name = if owner.is_some() { parts.bodies.name(owner) } else { "default".to_owned() };
        let assets = tunings.asset_folder();
        let contents = ui.vertical(|ui| {
            ui.set_width(Row::width(ui));
            tunings.edit(owner, &name, |sheet| {
                parts.choose_body(ui, sheet, owner.is_some());
                parts.show_controls(ui, sheet, &assets);
                let rules = Rules::new(&sheet.in_play(), parts.tick());
                parts.show_reach(ui, &rules);
                parts.explain_missing_drawing(ui);
                parts.show_world(ui.ctx(), &rules, &mut sheet.tuning);
                if !ui.input(|input| input.pointer.any_down()) {
                    sheet.end_edit();
                }
            });
            tabs::toolbar::orphans(ui, tunings.orphans());
        });
        focus::leave_keys_to_the_game(ui.ctx(), ui.layer_id(), contents.response.rect);
    }
}

impl Parts<'_, '_> {
    fn choose_body(&mut self, ui: &mut egui::Ui, sheet: &Worksheet, has_own_tuning: bool) {
        ui.horizontal(|ui| {
            self.panel.body = self.bodies.choose(ui, self.lab.body).or(self.panel.body);
            ui.toggle_value(&mut self.view.is_picking, "Pick")
                .on_hover_text("Click this, and then a body in the game.");
            if let Some(body) =
                self.lab.body.filter(|_| !has_own_tuning && self.panel.body.is_some())
            {
                let button = ui.button("Tune it alone");
                if button
                    .on_hover_text("It shares the default tuning. This gives it a copy of its own.")
                    .clicked()
                {
                    self.commands.entity(body).try_insert(sheet.tuning.clone());
                }
            } else if has_own_tuning {
                ui.weak("has its own tuning");
            }
        });
    }

    fn show_controls(&mut self, ui: &mut egui::Ui, sheet: &mut Worksheet, assets: &Path) {
        let tick = self.tick();
        TuningWidget::new(&mut sheet.tuning).reset_to(&sheet.baseline).timestep(tick).main_keys(ui);
        let action = tabs::toolbar::show(ui, sheet);
        ui.separator();
        let camera = self.camera();
        self.view.tab.choose(ui, camera.is_some());
        ui.add_space(2.0);
        match self.view.tab {
            Tab::Values => {
                TuningWidget::new(&mut sheet.tuning)
                    .reset_to(&sheet.baseline)
                    .timestep(tick)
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
            Tab::Reach => tabs::reach::show(ui, &mut self.lab.reach),
            Tab::Overlays => {
                tabs::overlays(ui, &mut self.view.overlays, self.navigators.graph(self.lab.body))
            }
            Tab::Camera => {
                if let Some(camera) = camera.filter(|&camera| self.cameras.show(ui, camera, assets))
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

    fn show_reach(&mut self, ui: &mut egui::Ui, rules: &Rules) {
        if !self.lab.reach.is_on {
            return;
        }
        if let Some(actor) = self.actor().filter(|actor| actor.character_state().is_some()) {
            let everywhere = Rect { min: Vec2::MIN, max: Vec2::MAX };
            let zones = || (self.zones.around(everywhere, &actor.body), self.zones.caveats());
            self.lab.reach.update(
                &actor,
                rules,
                &self.sights.solids,
                self.zones.fingerprint(),
                zones,
            );
        }
        tabs::reach::verdict(ui, &self.lab.reach);
    }

    fn show_rewind(&mut self, ui: &mut egui::Ui, tuning: &Tuning) {
        if tabs::rewind::show(ui, &mut self.lab, &mut self.clock) {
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

    fn show_world(&mut self, context: &egui::Context, rules: &Rules, tuning: &mut Tuning) {
        let canvas = Canvas::new(context, &self.world_view, &self.sights.cameras, self.lab.body);
        let canvas = canvas.filter(|_| self.panel.drawing != PanelDrawing::Off);
        match self.lab.playback.cursor(&self.lab.recording) {
            Some(cursor) => self.show_retake(canvas.as_ref(), cursor, rules),
            None if self.view.overlays.arcs => self.show_arcs(canvas.as_ref(), rules, tuning),
            None => self.lab.arcs = default(),
        }
        let Some(canvas) = canvas else { return };
        let camera = self.camera().filter(|_| self.view.tab == Tab::Camera);
        if let Some(zones) = camera.and_then(|camera| self.cameras.zones(camera)) {
            world::camera::show(&canvas, zones);
        }
        world::reach::show(&canvas, &self.lab.reach, &self.sights.solids, rules);
        self.navigators.show(&canvas, self.view.overlays, self.lab.body);
        self.sights.show(
            &canvas,
            self.view.overlays,
            self.lab.body.zip(self.lab.recording.frames.back()),
        );
        if let Some(body) = self.view.is_picking.then(|| self.sights.pick(&canvas)).flatten() {
            (self.panel.body, self.view.is_picking) = (Some(body), false);
        }
    }

    fn show_retake(&mut self, canvas: Option<&Canvas>, cursor: usize, rules: &Rules) {
        let zones = self.recorded_zones(rules.tuning());
        let Lab { recording, retake, .. } = &mut *self.lab;
        Retake::update(retake, recording, cursor, rules, &zones);
        if let Some((canvas, retake)) = canvas.zip(retake.as_ref()) {
            world::trail::show(canvas, recording, cursor, retake);
        }
    }

    fn show_arcs(&mut self, canvas: Option<&Canvas>, rules: &Rules, tuning: &mut Tuning) {
        let Some(actor) = self.actor() else { return self.lab.arcs = default() };
        let zones = self.zones.around(surroundings(actor.position.0, tuning), &actor.body);
        let neighbours = self.lab.recording.other_rules.give_to(self.neighbours.of(&actor, tuning));
        self.lab.arcs.predict((&actor, &neighbours), rules, &self.sights.solids, zones);
        let is_at_rest = self.clock.is_paused()
            || actor.grounded.is_grounded() && actor.velocity.0 == Vec2::ZERO;
        if let Some(canvas) = canvas {
            let has_labels =
                self.panel.drawing == PanelDrawing::Full || canvas.is_pointer_on_egui();
            world::arcs::show(canvas, &self.lab.arcs, rules, is_at_rest, has_labels, tuning);
        }
    }

    fn camera(&self) -> Option<Entity> {
        self.cameras.choose(self.world_view.route.as_ref().map(|route| route.camera), self.lab.body)
    }

    fn actor(&self) -> Option<Actor> {
        Some(self.actors.get(self.lab.body?).ok()?.to_actor())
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
