//! What the panel draws over the game, and what a click there does.

use bevy::prelude::*;
use bevy_coyote::Rules;
use bevy_egui::egui;

use super::{Parts, Tool};
use crate::{
    Lab, PanelDrawing,
    keep::worksheet::Worksheet,
    lab::{ghost::Retake, retry, subject::surroundings},
    tabs::Tab,
    world::{
        self, Canvas,
        arcs::Look,
        ghost::{GHOST, Ghost},
        reach::{Marks, ghost_at},
        signs,
    },
};

impl Parts<'_, '_> {
    pub(super) fn show_world(
        &mut self,
        context: &egui::Context,
        kind: &str,
        sheet: &mut Worksheet,
    ) {
        let rules = Rules::new(&sheet.in_play(), self.tick());
        let canvas = Canvas::new(context, &self.world_view, &self.sights.cameras, self.lab.body);
        let direct = self.world_view.route.as_ref().filter(|route| route.screens.is_empty());
        let visible = direct.and_then(|route| self.cameras.visible(route.camera));
        let canvas = canvas.map(|canvas| visible.into_iter().fold(canvas, Canvas::part));
        let canvas = canvas.filter(|_| self.panel.drawing != PanelDrawing::Off);
        match self.lab.playback.cursor(&self.lab.recording) {
            Some(cursor) => self.show_retake(canvas.as_ref(), cursor, &rules),
            None if self.view.overlays.arcs => self.show_arcs(canvas.as_ref(), &rules, sheet),
            None => self.lab.arcs = default(),
        }
        let Some(canvas) = canvas else { return };
        let camera = self.camera().filter(|_| self.view.tab == Tab::Camera);
        if let Some(zones) = camera.and_then(|camera| self.cameras.zones(camera)) {
            world::camera::show(&canvas, zones);
        }
        self.show_marks(&canvas, context.input(|input| input.time));
        self.navigators.show(&canvas, self.view.overlays, self.lab.body);
        self.sights.show(
            &canvas,
            self.view.overlays,
            self.lab.body.zip(self.lab.recording.frames.back()),
        );
        self.show_signs(&canvas, kind, sheet.tuning.tile_size);
        self.use_tool(&canvas);
    }

    fn show_retake(&mut self, canvas: Option<&Canvas>, cursor: usize, rules: &Rules) {
        let zones = self.recorded_zones(rules.tuning());
        let Lab { recording, retake, likeness, .. } = &mut *self.lab;
        Retake::update(retake, recording, cursor, rules, &zones);
        if let Some((canvas, retake)) = canvas.zip(retake.as_ref()) {
            world::trail::show(canvas, recording, cursor, retake, likeness.as_ref());
        }
    }

    fn show_arcs(&mut self, canvas: Option<&Canvas>, rules: &Rules, sheet: &mut Worksheet) {
        let Some(actor) = self.actor() else { return self.lab.arcs = default() };
        let zones = self.zones.around(surroundings(actor.position.0, &sheet.tuning), &actor.body);
        let neighbours =
            self.lab.recording.other_rules.give_to(self.neighbours.of(&actor, &sheet.tuning));
        let other_side = sheet.other_side().filter(|&other| *other != sheet.tuning);
        self.lab.arcs.predict(
            (&actor, &neighbours),
            (rules, other_side),
            &self.sights.solids,
            zones,
        );
        let Some(canvas) = canvas else { return };
        let is_wanted = self.panel.drawing == PanelDrawing::Full || canvas.is_pointer_on_egui();
        let look = Look {
            is_at_rest: self.clock.is_paused()
                || actor.grounded.is_grounded() && actor.velocity.0 == Vec2::ZERO,
            has_legend: is_wanted && self.view.tab != Tab::Camera && self.lab.gaze.is_none(),
            is_on_b: sheet.is_on_b,
        };
        world::arcs::show(canvas, &self.lab.arcs, rules, look, &mut sheet.tuning);
    }

    fn show_marks(&mut self, canvas: &Canvas, time: f64) {
        let Lab { reach: check, likeness, next_gaze, .. } = &mut *self.lab;
        check.ghost_left_at.get_or_insert(time);
        let Some(answer) = &check.answer else { return };
        let canvas = &canvas.with_origin(answer.origin);
        let marks = Marks { canvas, check, answer, solids: Some(&self.sights.solids), weight: 1.0 };
        marks.show(likeness.as_ref());
        if self.view.tab != Tab::Reach {
            check.selection = None;
            return;
        }
        let place = check.selection.as_ref().map(|selection| selection.finding.area.center());
        let place = ghost_at(check, time).map(|(centre, _)| centre).or(place);
        *next_gaze = place.filter(|_| check.is_followed).map(|place| place + answer.origin);
        let hovered = self.view.tool.is_none().then(|| marks.hovered()).flatten();
        if hovered.is_some() && canvas.is_pressed() {
            check.select(hovered);
        }
    }

    fn show_signs(&self, canvas: &Canvas, kind: &str, tile: f32) {
        let playback = &self.lab.playback;
        if playback.has_paused && self.clock.is_paused() {
            let words = match self.lab.rewound_position() {
                _ if playback.waits_for_press => "Paused. Move or jump to play on.".to_owned(),
                Some(_) => format!(
                    "Paused, {:.2} s back",
                    playback.ticks_back as f32 * self.tick().as_secs_f32()
                ),
                None => "Paused".to_owned(),
            };
            signs::paused(canvas, &words);
        }
        if let Some(actor) = self.actor().filter(|_| self.lab.place_to_look_at().is_none()) {
            let body = Rect::from_center_size(actor.position.0, actor.body.world_size());
            signs::point_to(canvas, body, kind, tile);
        }
    }

    fn use_tool(&mut self, canvas: &Canvas) {
        match self.view.tool {
            Some(Tool::Pick) => {
                let Some(body) = self.sights.pick(canvas) else { return };
                self.panel.body = Some(body);
            }
            Some(Tool::Place) => {
                let Some(((point, _), actor)) = canvas.pointer().zip(self.actor()) else { return };
                Ghost { size: actor.body.world_size(), likeness: None }
                    .draw(canvas, point, 1.0, GHOST);
                if !canvas.is_pressed() {
                    return;
                }
                retry::place(&mut self.commands, &mut self.lab, point);
                self.lab.reach.is_followed = false;
            }
            None => {}
        }
        self.view.tool = None;
    }
}
