//! One value: its label, its slider, and a box to type it in.

use std::ops::RangeInclusive;

use bevy_coyote::{
    Tuning,
    tuning::{TuningKey, Unit},
};
use bevy_egui::egui;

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
    /// Whether the slider's right end means "no limit".
    ends_unlimited: bool,
    is_logarithmic: bool,
    /// `None` is automatic.
    pub value: Option<f32>,
    /// Whether the value only follows from others.
    pub is_derived: bool,
    pub is_changed: bool,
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
            ends_unlimited: false,
            is_logarithmic: false,
            value: Some(value),
            is_derived: false,
            is_changed: false,
        }
    }

    pub fn for_key(key: &TuningKey, tuning: &Tuning) -> Self {
        Self {
            name: key.name(),
            ends_unlimited: key.legal_range().end().is_infinite(),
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
        Self { name: "tile_size", is_logarithmic: true, ..row }
    }

    pub fn width(ui: &egui::Ui) -> f32 {
        LABEL_WIDTH + SLIDER_WIDTH + NUMBER_WIDTH + 2.0 * ui.spacing().item_spacing.x
    }

    /// Draws the row, and returns the new value if the user gave one.
    pub fn show(&self, ui: &mut egui::Ui) -> Option<f32> {
        let row = ui.horizontal(|ui| {
            let height = ui.spacing().interact_size.y;
            let text = egui::RichText::new(self.label);
            let label = ui.allocate_ui(egui::vec2(LABEL_WIDTH, height), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let label = ui.label(if self.is_derived { text.weak().italics() } else { text });
                mark_if(self.is_changed, ui, self.label);
                label
            });
            let (slider, dragged) = self.slider(ui);
            let (number, typed) = self.number(ui, height);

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
            dragged.or(typed)
        });
        row.inner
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
        let is_unlimited = |value: f32| self.ends_unlimited && value >= most;
        (response, dragged.map(|value| if is_unlimited(value) { f32::INFINITY } else { value }))
    }

    /// Typing is not held to the slider's range.
    fn number(&self, ui: &mut egui::Ui, height: f32) -> (egui::Response, Option<f32>) {
        let shown = f64::from(self.value.unwrap_or(0.0));
        let text = self.value.map_or_else(|| "auto".to_owned(), format_number);
        let has_unit = self.value.is_some_and(f32::is_finite) && self.unit != Unit::Count;
        let mut value = shown;
        let number = egui::DragValue::new(&mut value)
            .speed((self.range.end() - self.range.start()) / 500.0)
            .suffix(if has_unit { format!(" {}", self.unit.symbol()) } else { String::new() })
            .custom_formatter(|_, _| text.clone())
            // Leaving the box untouched must not round the value to what it shows.
            .custom_parser(|typed| parse_number(typed).filter(|_| typed != text))
            .update_while_editing(false);
        let response = ui.add_sized([NUMBER_WIDTH, height], number);
        (response, (value != shown && !value.is_nan()).then_some(value as f32))
    }

    fn tooltip(&self, ui: &mut egui::Ui) {
        ui.label(self.help);
        if self.is_derived {
            ui.label("Now it follows from the jump and gravity. Drag it to make it hold still.");
        }
        if self.ends_unlimited {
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

/// Four significant digits.
fn format_number(value: f32) -> String {
    if value == f32::INFINITY {
        return "no limit".to_owned();
    }
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

fn parse_number(text: &str) -> Option<f64> {
    match text.trim() {
        "no limit" | "∞" => Some(f64::INFINITY),
        number => number.parse().ok().filter(|number: &f64| !number.is_nan()),
    }
}
