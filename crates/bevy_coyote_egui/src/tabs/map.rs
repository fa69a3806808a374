//! The map's window: the level, a list of what broke, and what would mend it.

use bevy::prelude::*;
use bevy_coyote::{Tuning, tuning::Unit};
use bevy_egui::egui::{self, Color32};

use crate::{
    lab::reach::{
        ReachCheck, findings::Finding, limit::Limit, search::Target, selection::Selection,
    },
    units::Measure,
    world::{
        map::MapView,
        reach::{GAINED, LOCKED, LOST, REACHED, STALE, UNREACHED},
    },
};

const LIST_WIDTH: f32 = 220.0;
const HEIGHT: f32 = 270.0;
const MOST_ROWS: usize = 100;
const MARGIN: f32 = 8.0;

#[derive(Default)]
pub(crate) struct MapWindow {
    pub is_hidden: bool,
    view: MapView,
}

impl MapWindow {
    /// It opens at the top, on the wider side of the panel.
    pub fn show(
        &mut self,
        panel: &egui::Ui,
        check: &mut ReachCheck,
        body: Option<Vec2>,
        tuning: &mut Tuning,
    ) {
        let (screen, taken) = (panel.ctx().content_rect(), panel.min_rect().expand(2.0 * MARGIN));
        let sides = [screen.with_max_x(taken.left()), screen.with_min_x(taken.right())];
        let room = sides[usize::from(sides[1].width() > sides[0].width())].shrink(MARGIN);
        let mut is_open = !self.is_hidden && check.answer.is_some();
        if !is_open {
            return;
        }
        egui::Window::new("Map")
            .id(egui::Id::new("bevy_coyote_map"))
            .open(&mut is_open)
            .default_pos(room.min)
            .default_size([(room.width() - 2.0 * MARGIN).max(2.0 * LIST_WIDTH), HEIGHT])
            .min_size([2.0 * LIST_WIDTH, 160.0])
            .show(panel.ctx(), |ui| {
                self.contents(ui, check, body, tuning);
                crate::focus::leave_keys_to_the_game(ui.ctx(), ui.layer_id(), screen);
            });
        self.is_hidden = !is_open;
    }

    fn contents(
        &mut self,
        ui: &mut egui::Ui,
        check: &mut ReachCheck,
        body: Option<Vec2>,
        tuning: &mut Tuning,
    ) {
        const DETAILS_HEIGHT: f32 = 80.0;
        let height = ui.available_height();
        let area = |id: &str, height: f32| {
            let scroll = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
            scroll.max_height(height).min_scrolled_height(height)
        };
        ui.horizontal_top(|ui| {
            let listed = ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH);
                choose_comparison(ui, &mut check.comparison.is_with_saved);
                let height = height - ui.min_rect().height() - ui.spacing().item_spacing.y;
                area("list", height).show(ui, |ui| list(ui, check)).inner
            });
            listed.inner.iter().for_each(|finding| self.view.look_at(finding.area.center()));
            ui.vertical(|ui| {
                let height = height - DETAILS_HEIGHT - ui.spacing().item_spacing.y;
                let size = egui::vec2(ui.available_width(), height.max(60.0));
                if let Some(clicked) = self.view.show(ui, size, check, body).or(listed.inner) {
                    check.select(Some(clicked));
                }
                area("details", DETAILS_HEIGHT).show(ui, |ui| match check.selection.is_some() {
                    true => details(ui, check, tuning),
                    false => legend(ui),
                });
            });
        });
    }
}

fn choose_comparison(ui: &mut egui::Ui, is_with_saved: &mut bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label("Since the last ");
        ui.selectable_value(is_with_saved, false, "change");
        ui.selectable_value(is_with_saved, true, "save");
    });
}

/// Returns the row that was clicked.
fn list(ui: &mut egui::Ui, check: &ReachCheck) -> Option<Finding> {
    let answer = check.answer.as_ref()?;
    if check.progress().is_some() {
        ui.colored_label(STALE, "Out of date. Searching again.");
        return None;
    }
    let mut clicked = None;
    let mut section = |ui: &mut egui::Ui, heading: &str, color: Color32, findings: &[Finding]| {
        if !findings.is_empty() {
            ui.colored_label(color, format!("{heading}: {}", findings.len()));
        }
        for finding in findings.iter().take(MOST_ROWS) {
            let is_selected =
                check.selection.as_ref().is_some_and(|own| own.finding.text == finding.text);
            if ui.add(egui::Button::selectable(is_selected, &finding.text).wrap()).clicked() {
                clicked = Some(finding.clone());
            }
        }
        if findings.len() > MOST_ROWS {
            ui.label(format!("and {} more, on the map", findings.len() - MOST_ROWS));
        }
    };
    section(ui, "Likely in the way of the goal", UNREACHED, &answer.obstacles);
    let mut lost: &[Finding] = &[];
    match &check.comparison.result {
        Some(Some(both)) if both.lost.is_empty() && both.gained.is_empty() => {
            ui.label("Nothing was lost or gained.");
        }
        Some(Some(both)) => {
            lost = &both.lost;
            section(ui, "Lost", LOST, lost);
            section(ui, "Gained", GAINED, &both.gained);
        }
        Some(None) => _ = ui.label("What was lost is not known: out of budget."),
        None if check.comparison.is_busy() => _ = ui.label("Comparing…"),
        None => _ = ui.label("Move a slider, to see what that loses."),
    }
    match &answer.locks {
        Some(Some(locks)) if locks.is_empty() => _ = ui.label("No soft lock was found."),
        Some(Some(locks)) => section(ui, "Soft locks", LOCKED, locks),
        Some(None) => _ = ui.label("Soft locks are not known."),
        None if check.is_looking_deeper() => _ = ui.label("Looking for obstacles and soft locks…"),
        None => {}
    }
    let is_listed = |finding: &Finding| lost.iter().any(|own| own.target == finding.target);
    let others: Vec<_> =
        answer.missed.iter().filter(|finding| !is_listed(finding)).cloned().collect();
    section(
        ui,
        if lost.is_empty() { "Out of reach" } else { "Also out of reach" },
        UNREACHED,
        &others,
    );
    clicked
}

fn legend(ui: &mut egui::Ui) {
    ui.horizontal_wrapped(|ui| {
        let colors = [
            (REACHED, "Solid: reached."),
            (UNREACHED, "Hatched: not reached."),
            (LOST, "Pink: lost."),
            (GAINED, "Blue: gained."),
            (LOCKED, "Purple: soft lock."),
        ];
        colors.into_iter().for_each(|(color, words)| _ = ui.colored_label(color, words));
    });
    ui.label("Click a floor or a thing, to see how it is reached, or what change would reach it.");
    ui.label("Scroll to zoom the map, and drag to move it.");
}

fn details(ui: &mut egui::Ui, check: &mut ReachCheck, tuning: &mut Tuning) {
    let is_stale = check.progress().is_some();
    let (Some(selection), Some(answer)) = (&mut check.selection, &check.answer) else { return };
    let is_closed = ui.horizontal_wrapped(|ui| {
        let is_closed = ui.button("Back to the player").clicked();
        ui.strong(&selection.finding.text);
        match (selection.is_reached, &selection.finding.trip) {
            _ if is_stale => ui.colored_label(STALE, "is being checked again."),
            (Some(true), _) if selection.finding.target == Some(Target::Goal) => {
                ui.colored_label(REACHED, "no longer keeps the goal out of reach.")
            }
            (Some(true), Some(trip)) => {
                let seconds = trip.ticks() as f32 * answer.rules.timestep().as_secs_f32();
                ui.colored_label(REACHED, format!("is reached in {seconds:.1} s."))
            }
            (Some(true), None) if selection.is_finding_route() => ui.label("Finding the route…"),
            (Some(true), None) => ui.label("is reached, but no route to it could be played."),
            (Some(false), _) if selection.finding.target == Some(Target::Goal) => {
                ui.colored_label(UNREACHED, "may be what keeps the goal out of reach.")
            }
            (Some(false), _) => ui.colored_label(UNREACHED, "is out of reach."),
            (None, Some(_)) => ui.label("The ghost shows the way in."),
            (None, None) => ui.label(""),
        };
        if selection.is_reached == Some(true) && !selection.wants_limits {
            selection.wants_limits =
                ui.button("Find the highest jump that does not reach it").clicked();
        }
        if selection.is_finding_limits() {
            ui.label("Trying values…");
        }
        is_closed
    });
    limits(ui, selection, tuning);
    if is_closed.inner {
        check.select(None);
    }
}

fn limits(ui: &mut egui::Ui, selection: &Selection, tuning: &mut Tuning) {
    let subject = if selection.finding.target == Some(Target::Goal) { "The goal" } else { "It" };
    for &Limit { key, between, farthest, is_unsure } in &selection.limits {
        let measure = Measure::new(ui.ctx(), key.unit(), Some(tuning.tile_size));
        ui.horizontal_wrapped(|ui| {
            let mut offer = |ui: &mut egui::Ui, value: f32| {
                if ui.button(format!("{} {}", key.label(), measure.text(value))).clicked() {
                    key.set_nearest(tuning, value);
                }
            };
            match between {
                None => {
                    let (label, end) = (key.label(), measure.text(farthest));
                    ui.label(format!("{label} alone makes no difference, as far as {end}."));
                }
                Some(between) if key.unit() == Unit::Switch => {
                    ui.label(format!("{subject} is reached with"));
                    offer(ui, between.passing());
                }
                Some(between) => {
                    let is_narrow = between.to_try().is_none();
                    let just = if is_narrow { "just " } else { "" };
                    ui.label(format!("{subject} is {just}reached with"));
                    offer(ui, between.passing());
                    ui.label(if is_narrow { "and just out of reach with" } else { "and not with" });
                    offer(ui, between.failing());
                }
            }
            if is_unsure {
                ui.colored_label(ui.visuals().warn_fg_color, "A search ran out of budget.");
            }
        });
    }
}
