//! One value: its label, its slider, and a box to type it in.

use std::{cell::OnceCell, ops::RangeInclusive};

use bevy_coyote::{
    Tuning,
    tuning::{TuningKey, Unit},
};
use bevy_egui::egui;

use crate::units::Measure;

pub(crate) const CHANGED: egui::Color32 = egui::Color32::from_rgb(255, 190, 80);
const LABEL_WIDTH: f32 = 112.0;
const SLIDER_WIDTH: f32 = 120.0;
const NUMBER_WIDTH: f32 = 76.0;

pub(crate) struct Row {
    name: &'static str,
    label: &'static str,
    help: &'static str,
    unit: Unit,
    range: RangeInclusive<f32>,
    /// What a typed value is brought into. If it has no end, the slider's right end means that.
    pub legal: RangeInclusive<f32>,
    /// With it, a length can be shown and typed in tiles.
    pub tile: Option<f32>,
    is_logarithmic: bool,
    /// `None` is automatic.
    pub value: Option<f32>,
    /// Whether the value only follows from others.
    pub is_derived: bool,
    pub is_changed: bool,
    /// Whether it is of a move that the body lacks.
    pub is_locked: bool,
}

impl Row {
    pub fn plain(
        label: &'static str,
        help: &'static str,
        unit: Unit,
        range: RangeInclusive<f32>,
        value: f32,
    ) -> Self {
        Self {
            name: "",
            label,
            help,
            unit,
            range,
            legal: f32::MIN..=f32::MAX,
            tile: None,
            is_logarithmic: false,
            value: Some(value),
            is_derived: false,
            is_changed: false,
            is_locked: false,
        }
    }

    pub fn for_key(key: &TuningKey, tuning: &Tuning) -> Self {
        Self {
            name: key.name(),
            legal: key.legal_range(),
            tile: Some(tuning.tile_size),
            value: key.get(tuning),
            ..Self::plain(
                key.label(),
                key.help(),
                key.unit(),
                key.usual_range(tuning.tile_size),
                0.0,
            )
        }
    }

    pub fn for_tile_size(tuning: &Tuning) -> Self {
        let help =
            "Scales every distance and speed to suit tiles of this size, keeping the timing.";
        let row = Self::plain("Tile size", help, Unit::Distance, 0.25..=256.0, tuning.tile_size);
        Self { name: "tile_size", is_logarithmic: true, legal: 0.01..=4096.0, ..row }
    }

    pub fn width(ui: &egui::Ui) -> f32 {
        LABEL_WIDTH + SLIDER_WIDTH + NUMBER_WIDTH + 2.0 * ui.spacing().item_spacing.x
    }

    /// Draws the row, and returns the new value if the user gave one.
    pub fn show(&self, ui: &mut egui::Ui) -> Option<f32> {
        let row = ui.horizontal(|ui| {
            let height = ui.spacing().interact_size.y;
            let text = egui::RichText::new(self.label);
            let text = if self.is_locked { text.weak() } else { text };
            let label = ui.allocate_ui(egui::vec2(LABEL_WIDTH, height), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let label = ui.label(if self.is_derived { text.weak().italics() } else { text });
                mark_if(self.is_changed, ui, self.label);
                label
            });
            let (slider, dragged) = self.slider(ui);
            let (number, typed, remark) = self.number(ui, height);

            // A drag ends any typing, so that the keys play again.
            if slider.is_pointer_button_down_on() {
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            let label_id = label.inner.id;
            for response in
                [label.inner, slider.labelled_by(label_id), number.labelled_by(label_id)]
            {
                response.on_hover_ui(|ui| self.tooltip(ui));
            }
            (dragged.or(typed), remark)
        });
        let ((value, remark), id) = (row.inner, ui.id().with((self.name, self.label)));
        if remark.is_some() || value.is_some() {
            ui.data_mut(|data| data.insert_temp(id, remark));
        }
        if let Some(Some(remark)) = ui.data(|data| data.get_temp::<Option<String>>(id)) {
            ui.colored_label(ui.visuals().warn_fg_color, remark);
        }
        value
    }

    fn ends_unlimited(&self) -> bool {
        self.legal.end().is_infinite()
    }

    fn slider(&self, ui: &mut egui::Ui) -> (egui::Response, Option<f32>) {
        let (least, most) = (*self.range.start(), *self.range.end());
        let mut dragged = None;
        let slider = egui::Slider::from_get_set(f64::from(least)..=f64::from(most), |new| {
            dragged = new.map(|new| new as f32).or(dragged);
            f64::from(dragged.or(self.value).unwrap_or(least).max(least).min(most))
        });
        let slider = slider
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(self.is_logarithmic)
            .show_value(false)
            .trailing_fill(!self.is_derived);
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let response = ui.add(if self.unit == Unit::Count { slider.integer() } else { slider });
        let is_unlimited = |value: f32| self.ends_unlimited() && value >= most;
        (response, dragged.map(|value| if is_unlimited(value) { f32::INFINITY } else { value }))
    }

    /// Typing is not held to the slider's range. The last part says why it was not taken as typed.
    fn number(
        &self,
        ui: &mut egui::Ui,
        height: f32,
    ) -> (egui::Response, Option<f32>, Option<String>) {
        let measure = Measure::new(ui.ctx(), self.unit, self.tile);
        let (shown, remark) = (f64::from(self.value.unwrap_or(0.0)), OnceCell::new());
        let text = self.value.map_or_else(|| "auto".to_owned(), |value| measure.number(value));
        let parse = |typed: &str| {
            // Leaving the box untouched must not round the value to what it shows.
            let value = measure.parse(Some(typed).filter(|&typed| typed != text)?);
            let value = value.map_err(|fault| remark.set(fault)).ok()?;
            let nearest = value.max(*self.legal.start()).min(*self.legal.end());
            if nearest != value {
                let end = if nearest < value { "most" } else { "least" };
                _ = remark.set(format!("{} is at {end} {}.", self.label, measure.text(nearest)));
            }
            Some(f64::from(nearest))
        };
        let mut value = shown;
        let number = egui::DragValue::new(&mut value)
            .speed((self.range.end() - self.range.start()) / 500.0)
            .suffix(self.value.map(|value| measure.suffix(value)).unwrap_or_default())
            .custom_formatter(|_, _| text.clone())
            .custom_parser(parse)
            .update_while_editing(false);
        // In a `Ui` of its own, no number can make the panel wider.
        let (_, place) = ui.allocate_space(egui::vec2(NUMBER_WIDTH, height));
        let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
        let response =
            ui.new_child(egui::UiBuilder::new().max_rect(place).layout(layout)).add(number);
        (response, (value != shown && !value.is_nan()).then_some(value as f32), remark.into_inner())
    }

    fn tooltip(&self, ui: &mut egui::Ui) {
        ui.label(self.help);
        if self.is_derived {
            ui.label("Now it follows from the jump and gravity. Drag it to make it hold still.");
        }
        if self.ends_unlimited() {
            ui.label("All the way right, there is no limit.");
        }
        if !self.name.is_empty() {
            ui.monospace(self.name);
        }
    }
}

/// A dot after the label of a value that is not as it was last saved.
pub(crate) fn mark_if(is_changed: bool, ui: &mut egui::Ui, label: &str) {
    if is_changed {
        let (rect, dot) = ui.allocate_exact_size(egui::Vec2::ZERO, egui::Sense::hover());
        ui.painter().circle_filled(rect.center(), 2.5, CHANGED);
        dot.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{label} is changed"))
        });
    }
}
