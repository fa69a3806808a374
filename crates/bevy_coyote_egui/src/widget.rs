use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{
    Rules,
    prelude::*,
    tuning::{TuningKey, Unit},
};
use bevy_egui::egui;

use crate::{
    focus, presets,
    slider::{Row, mark_if},
    units,
};

/// What the panel opens on. Every other key is folded away under its table's heading.
const MAIN_KEYS: &[TuningKey] = &[
    TuningKey::BODY_GRAVITY,
    TuningKey::JUMP_HEIGHT,
    TuningKey::JUMP_SPEED,
    TuningKey::JUMP_CUT,
    TuningKey::JUMP_FALL_GRAVITY,
    TuningKey::RUN_SPEED,
    TuningKey::RUN_ACCELERATION,
];

/// Presets, Reset, and a slider for every value of a [`Tuning`]. It needs no `App`.
///
/// ```
/// # use {bevy_coyote::Tuning, bevy_coyote_egui::*};
/// fn edit(ui: &mut egui::Ui, tuning: &mut Tuning) {
///     if ui.add(TuningWidget::new(tuning)).changed() {
///         println!("gravity is {}", tuning.body.gravity);
///     }
/// }
/// ```
#[derive(Debug)]
#[must_use = "add it to a `Ui`"]
pub struct TuningWidget<'a> {
    tuning: &'a mut Tuning,
    baseline: Option<&'a Tuning>,
    tick: Duration,
    abilities: Abilities,
}

impl<'a> TuningWidget<'a> {
    /// Edits this tuning.
    pub fn new(tuning: &'a mut Tuning) -> Self {
        let tick = Time::<Fixed>::default().timestep();
        Self { tuning, baseline: None, tick, abilities: Abilities::ALL }
    }

    /// Sets what Reset goes back to, and marks the values that differ from it. Otherwise Reset
    /// goes to the default preset.
    pub fn reset_to(self, baseline: &'a Tuning) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// Sets the tick length by which a jump's height and speed follow from each other.
    pub fn timestep(self, timestep: Duration) -> Self {
        Self { tick: timestep, ..self }
    }

    /// Marks each move that these lack as locked.
    pub fn abilities(self, abilities: Abilities) -> Self {
        Self { abilities, ..self }
    }

    /// Returns whether the presets are open.
    fn top_row(&mut self, ui: &mut egui::Ui) -> bool {
        let id = ui.id().with("presets");
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        ui.horizontal(|ui| {
            is_open ^= ui.add(egui::Button::new("Presets").selected(is_open)).clicked();
            let baseline = self.baseline.cloned().unwrap_or_else(|| {
                Tuning::default().scaled_to(self.tuning.tile_size).with_moves(self.tuning.moves())
            });
            let reset = ui.add_enabled(*self.tuning != baseline, egui::Button::new("Reset"));
            if reset.on_hover_text("Undoes every change since the last save.").clicked() {
                *self.tuning = baseline;
            }
            ui.separator();
            ui.label("Show in");
            units::choose(ui);
        });
        ui.data_mut(|data| data.insert_temp(id, is_open));
        is_open
    }

    fn key(&mut self, ui: &mut egui::Ui, key: &TuningKey) {
        if key.unit() == Unit::Switch {
            let mut is_on = key.get(self.tuning) == Some(1.0);
            let switch = ui.horizontal(|ui| {
                let label = egui::RichText::new(key.label());
                let label = if self.is_locked(key) { label.weak() } else { label };
                let switch = ui.checkbox(&mut is_on, label);
                mark_if(self.is_changed(key), ui, key.label());
                self.mark_if_locked(ui, key);
                switch
            });
            key.set_nearest(self.tuning, f32::from(is_on));
            switch.inner.on_hover_ui(|ui| {
                ui.label(key.help());
                ui.monospace(key.name());
            });
            return;
        }
        let mut row = Row::for_key(key, self.tuning);
        row.is_locked = self.is_locked(key);
        row.is_changed = self.is_changed(key);
        if row.value.is_none() && !key.can_be_auto() {
            // The jump is given the other way. Dragging this slider makes it the one that holds.
            let rules = Rules::new(self.tuning, self.tick);
            (row.is_derived, row.is_changed) = (true, false);
            row.value = Some(match self.tuning.jump.power {
                JumpPower::Height(_) => rules.jump_speed(),
                _ => rules.jump_height(),
            });
        }
        if let Some(value) = row.show(ui) {
            key.set_nearest(self.tuning, value);
        }
        self.mark_if_locked(ui, key);
        if key.can_be_auto() {
            let mut is_auto = key.get(self.tuning).is_none();
            let label = format!("{} follows the body's size", key.label());
            match (ui.checkbox(&mut is_auto, label).changed(), is_auto) {
                (true, true) => key.set_auto(self.tuning),
                (true, false) => key.set_nearest(self.tuning, 0.0),
                (false, _) => {}
            }
        }
    }

    fn is_changed(&self, key: &TuningKey) -> bool {
        self.baseline.is_some_and(|baseline| key.get(baseline) != key.get(self.tuning))
    }

    fn is_locked(&self, key: &TuningKey) -> bool {
        presets::ability_of(key, self.tuning).is_some_and(|name| !self.abilities.has_move(name))
    }

    fn mark_if_locked(&self, ui: &mut egui::Ui, key: &TuningKey) {
        let turns_on = key.turns_move_on() || *key == TuningKey::JUMP_AIR_JUMPS;
        if turns_on && self.is_locked(key) && key.get(self.tuning) != Some(0.0) {
            ui.colored_label(ui.visuals().warn_fg_color, "🔒 locked").on_hover_text(
                "The tuning has this move on, but the game has not given it to this body.",
            );
        }
    }

    /// `more_presets` adds to the built-in ones.
    pub(crate) fn main_keys(
        &mut self,
        ui: &mut egui::Ui,
        more_presets: impl FnOnce(&mut egui::Ui, &mut Tuning),
    ) {
        if self.top_row(ui) {
            presets::show(ui, self.tuning);
            more_presets(ui, self.tuning);
        }
        ui.separator();
        for key in MAIN_KEYS {
            self.key(ui, key);
        }
        self.what_holds(ui);
    }

    fn what_holds(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.label("When gravity moves, keep the jump's");
            let is_height = matches!(self.tuning.jump.power, JumpPower::Height(_));
            let (height, speed) = (
                ui.selectable_label(is_height, "height"),
                ui.selectable_label(!is_height, "speed"),
            );
            let rules = || Rules::new(self.tuning, self.tick);
            if height.clicked() && !is_height {
                let height = Some(rules().jump_height()).filter(|height| height.is_finite());
                self.tuning.jump.power = height.map_or(self.tuning.jump.power, JumpPower::Height);
            } else if speed.clicked() {
                self.tuning.jump.power = JumpPower::Speed(rules().jump_speed());
            }
        });
    }

    /// A fold that hides a changed value is marked too.
    fn heading<'k>(
        &self,
        name: &str,
        mut keys: impl Iterator<Item = &'k TuningKey>,
    ) -> egui::CollapsingHeader {
        let is_changed = keys.any(|key| !MAIN_KEYS.contains(key) && self.is_changed(key));
        let text = egui::RichText::new(name);
        egui::CollapsingHeader::new(if is_changed {
            text.color(crate::slider::CHANGED)
        } else {
            text
        })
        .id_salt(name)
    }

    pub(crate) fn folded_keys(&mut self, ui: &mut egui::Ui) {
        let all: Vec<TuningKey> = self.tuning.keys().cloned().collect();
        let tables = all.chunk_by(|a, b| a.table() == b.table());
        let is_move = |keys: &&[TuningKey]| keys[0].turns_move_on();
        for keys in tables.clone().filter(|keys| !is_move(keys)) {
            let table = keys[0].table();
            let (initial, rest) = table.split_at(1);
            self.heading(&(initial.to_uppercase() + rest), keys.iter()).show_unindented(ui, |ui| {
                for key in keys.iter().filter(|key| !MAIN_KEYS.contains(key)) {
                    self.key(ui, key);
                }
                if keys.contains(&TuningKey::BODY_GRAVITY)
                    && let Some(tile_size) = Row::for_tile_size(self.tuning).show(ui)
                {
                    *self.tuning = self.tuning.scaled_to(tile_size);
                }
            });
        }
        self.heading("Moves", tables.clone().filter(is_move).flatten()).show_unindented(ui, |ui| {
            for keys in tables.filter(is_move) {
                let shown = if keys[0].get(self.tuning) == Some(1.0) { keys.len() } else { 1 };
                keys[..shown].iter().for_each(|key| self.key(ui, key));
            }
        });
    }
}

impl egui::Widget for TuningWidget<'_> {
    fn ui(mut self, ui: &mut egui::Ui) -> egui::Response {
        let before = self.tuning.clone();
        let contents = ui.vertical(|ui| {
            ui.set_width(Row::width(ui));
            self.main_keys(ui, |_, _| {});
            ui.separator();
            self.folded_keys(ui);
        });
        let mut response = contents.response;
        focus::leave_keys_to_the_game(ui.ctx(), ui.layer_id(), response.rect);
        if *self.tuning != before {
            response.mark_changed();
        }
        response
    }
}
